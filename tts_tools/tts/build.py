"""The main job: from a game to sheets, saved objects and a save, replaced as a whole."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tts_tools.files import digest, distinct_names, safe_name
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.output import Output
from tts_tools.problems import Problem, ProblemError, error, has_errors, warning
from tts_tools.progress import Progress, no_progress
from tts_tools.render import Renderer
from tts_tools.rules import deck_warnings
from tts_tools.tts import lockfile, thumbnails
from tts_tools.tts.cache import Entry, PictureCache, cache_file, cache_key
from tts_tools.tts.checks import setup_problems
from tts_tools.tts.grid import LONGEST_SIDE
from tts_tools.tts.images import ImageStore, base_url_problems
from tts_tools.tts.kit import Kit
from tts_tools.tts.objects import assign_guids, encode, saved_object
from tts_tools.tts.painting import paint_sheet
from tts_tools.tts.saved_objects import SavedObject, deck_objects, tool_objects
from tts_tools.tts.sheets import Sheet, plan_sheets
from tts_tools.tts.table import build_table, draw_table
from tts_tools.workers import Crew, process_count

_TABLE_PICTURE = "table.jpg"
_TABLE_PICTURE_WIDTH = 1600


@dataclass(frozen=True, slots=True)
class BuildOptions:
    base_url: str | None = None
    jobs: int | None = 1
    """The most processes to use; None is one for each core."""
    cache: bool = True


@dataclass(frozen=True, slots=True)
class Built:
    """What a build made. Each JSON file has a thumbnail beside it, with the suffix `.png`."""

    game: Game
    folder: Path
    cards: int
    """Distinct cards."""
    objects: tuple[Path, ...]
    """A saved object for each deck."""
    tools: tuple[Path, ...]
    """The scripted saved objects that are not decks."""
    save: Path
    table_picture: Path
    addresses: Mapping[Path, str]
    """Each image, and the address by which the JSON names it."""
    problems: tuple[Problem, ...]
    """Warnings."""

    @property
    def images(self) -> tuple[Path, ...]:
        return tuple(self.addresses)

    @property
    def local_images(self) -> tuple[Path, ...]:
        """The images that only this computer can see."""
        return tuple(path for path, url in self.addresses.items() if url.startswith("file:"))


def build_game(
    game: Game,
    output_root: Path,
    options: BuildOptions = BuildOptions(),
    progress: Progress = no_progress,
) -> Built:
    """Build into `output_root/<game>/`. On any error, raise them all and change nothing."""
    known = lockfile.known_addresses(game)
    base_url = options.base_url or (None if known else game.settings.hosting.base_url)
    folder = output_root / game.key
    with ExitStack() as stack:
        crew = stack.enter_context(Crew(paint_sheet))
        if not (options.cache and cache_file(folder).exists()):
            crew.hire(process_count(options.jobs, len(game.cards_in_play)))
        renderer = Renderer(game)
        problems = _warnings_or_raise(game, renderer, base_url)
        sheets = plan_sheets(renderer, game.cards_in_play, game.settings.sheets)
        problems += _size_warnings(game, sheets)

        output = stack.enter_context(GameOutput(game, folder, "build"))
        problems += output.problems
        cache = PictureCache(output, reuse=options.cache)
        images = ImageStore(game, output, cache, base_url, known)
        kit = Kit(game, renderer, images)
        pictures = [picture for sheet in sheets for picture in (sheet.faces, sheet.backs)]
        entries = images.sheets(pictures, crew, options.jobs, progress)
        for sheet, faces, backs in zip(sheets, entries[::2], entries[1::2], strict=True):
            kit.add_sheet(sheet, faces, backs)
            problems += _card_problems(sheet, faces, backs)
        problems = list(dict.fromkeys(problems))
        if has_errors(problems):
            raise ProblemError(*problems)

        writer = _Writer(kit, images, output, cache)
        objects = writer.saved_objects("decks", list(deck_objects(kit)))
        tools = writer.saved_objects("tools", list(tool_objects(kit)))
        save = writer.save()
        cache.save()
    return Built(
        game=game,
        folder=output.root,
        cards=len(game.cards_in_play),
        objects=objects,
        tools=tools,
        save=save,
        table_picture=output.root / _TABLE_PICTURE,
        addresses=images.files,
        problems=tuple(problems),
    )


def _warnings_or_raise(game: Game, renderer: Renderer, base_url: str | None) -> list[Problem]:
    """With an error, the cards are measured too, so that one run lists every problem."""
    problems = [*setup_problems(game), *renderer.problems, *deck_warnings(game)]
    problems += base_url_problems(base_url) if base_url else []
    if not game.cards_in_play and not has_errors(problems):
        message = "Every card has count 0, so there is nothing to build. Give some a count."
        problems.append(error("no-cards", message, game.cards[0].file if game.cards else None))
    if has_errors(problems):
        raise ProblemError(*dict.fromkeys([*problems, *renderer.check()]))
    return problems


@dataclass(frozen=True, slots=True)
class _Writer:
    kit: Kit
    images: ImageStore
    output: Output
    cache: PictureCache

    def saved_objects(self, folder: str, items: Sequence[SavedObject]) -> tuple[Path, ...]:
        names = distinct_names(safe_name(item.name) for item in items)
        pairs = zip(names, items, strict=True)
        return tuple(self._saved_object(f"{folder}/{name}", item) for name, item in pairs)

    def save(self) -> Path:
        root = build_table(self.kit)
        root["LuaScript"] += lockfile.stamp(path.name for path in self.images.files)
        assign_guids(root, self.kit.game.name)
        name, data = safe_name(self.kit.game.name), encode(root)

        def draw_from_above() -> bytes:
            picture = draw_table(root, self.kit.picture, _TABLE_PICTURE_WIDTH)
            return thumbnails.encoded(picture, "JPEG")

        key = digest(data)
        self._picture(_TABLE_PICTURE, key, draw_from_above)
        picture = self.output.readable(_TABLE_PICTURE)
        self._picture(f"{name}.png", key, lambda: thumbnails.of_file(picture))
        return self.output.write(f"{name}.json", data)

    def _saved_object(self, name: str, item: SavedObject) -> Path:
        root = saved_object(item.objects)
        assign_guids(root, f"{self.kit.game.name}/{name}")
        if item.cover:
            faces = [self.kit.renderer.scene(card, "face") for card in item.cover]
            settings = self.kit.game.settings.sheets
            key = [face.key for face in faces], settings
            self._picture(f"{name}.png", key, lambda: thumbnails.of_cards(faces, settings))
        else:
            self._picture(f"{name}.png", item.name, lambda: thumbnails.of_words(item.name))
        return self.output.write(f"{name}.json", encode(root))

    def _picture(self, name: str, inputs: object, draw: Callable[[], bytes]) -> None:
        key = cache_key(name, inputs)
        if not self.cache.get(key):
            data = draw()
            self.output.write(name, data)
            self.cache.put(key, Entry(name, digest(data)))


def _card_problems(sheet: Sheet, faces: Entry, backs: Entry) -> Iterator[Problem]:
    """What resolving and measuring found. A picture that rows share is blamed on the first."""
    for picture, entry in ((sheet.faces, faces), (sheet.backs, backs)):
        for slot, scene in picture.cells:
            card = sheet.slots[min(slot, len(sheet.slots) - 1)][0]
            measured = (finding.problem() for finding in entry.findings.get(scene.key, ()))
            for problem in (*scene.problems, *measured):
                yield problem if problem.file else card.blame(problem)


def _size_warnings(game: Game, sheets: Sequence[Sheet]) -> list[Problem]:
    longest = max(max(sheet.faces.grid.pixels) for sheet in sheets)
    if longest <= LONGEST_SIDE:
        return []
    message = (
        f"A sheet is {longest} px long, and over {LONGEST_SIDE} px it does not load on every "
        "computer. Use a smaller grid or cell width."
    )
    return [warning("sheet-too-large", message, game.settings_file)]
