"""The main job: from a game to sheets, saved objects and a save, replaced as a whole."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tts_tools.base.digests import digest
from tts_tools.base.file_names import distinct_names, safe_name
from tts_tools.base.output import Output
from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import Compiled
from tts_tools.compile.checks.outputs import base_url_problems
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.tts import image_stamp, thumbnails
from tts_tools.tts.cache import Entry, PictureCache, cache_key
from tts_tools.tts.card_objects import CardObjects
from tts_tools.tts.images import ImageStore
from tts_tools.tts.objects import assign_guids, encode, saved_object
from tts_tools.tts.saved_objects import SavedObject, deck_objects, piece_sets, tool_objects
from tts_tools.tts.table import build_table, draw_table

_TABLE_PICTURE = "table.jpg"
_TABLE_PICTURE_WIDTH = 1600


@dataclass(frozen=True, slots=True)
class BuildOptions:
    base_url: str | None = None
    jobs: int | None = 1
    """The most cores to use; None is all of them."""
    cache: bool = True


@dataclass(frozen=True, slots=True)
class Built:
    """What a build made. Each JSON file has a thumbnail beside it, with the suffix `.png`."""

    compiled: Compiled
    folder: Path
    cards: int
    """Distinct cards."""
    objects: tuple[Path, ...]
    """A saved object for each deck, and for each component of pieces."""
    tools: tuple[Path, ...]
    """The scripted saved objects that are not decks."""
    save: Path
    table_picture: Path
    addresses: Mapping[Path, str]
    """Each image, and the address by which the JSON names it."""
    problems: tuple[Problem, ...]
    """Warnings."""
    card_objects: CardObjects = field(repr=False, compare=False)
    """Gives any card as an object, also one that lies in none of the files."""

    @property
    def game(self) -> Game:
        return self.compiled.game

    @property
    def images(self) -> tuple[Path, ...]:
        return tuple(path for path in self.addresses if path.suffix != ".pdf")

    @property
    def documents(self) -> tuple[Path, ...]:
        """The rulebook on the table. It lies among the images, and is hosted with them."""
        return tuple(path for path in self.addresses if path.suffix == ".pdf")

    @property
    def local_images(self) -> tuple[Path, ...]:
        """The images and documents that only this computer can see."""
        return tuple(path for path, url in self.addresses.items() if url.startswith("file:"))


def build_game(
    compiled: Compiled,
    output_root: Path,
    options: BuildOptions = BuildOptions(),
    progress: Progress = no_progress,
) -> Built:
    """Build into `output_root/<game>/`. On any error, raise them all and change nothing."""
    compiled.raise_errors(base_url_problems(options.base_url) if options.base_url else ())
    game, sheets = compiled.game, compiled.sheets.sheets
    known = compiled.addresses
    base_url = options.base_url or (None if known else game.settings.hosting.base_url)
    folder = game.results_folder(output_root)
    with GameOutput(game, folder, "build") as output:
        cache = PictureCache(output, reuse=options.cache)
        images = ImageStore(game, output, cache, base_url, known)
        cards = CardObjects(compiled, images)
        pictures = [picture for sheet in sheets for picture in (sheet.faces, sheet.backs)]
        entries = images.sheets(pictures + cards.pieces.pictures, options.jobs, progress)
        cards.pieces.take(entries[len(pictures) :])
        del entries[len(pictures) :]
        for sheet, faces, backs in zip(sheets, entries[::2], entries[1::2], strict=True):
            cards.add_sheet(sheet, faces, backs)
        writer = _Writer(cards, output, cache)
        objects = writer.saved_objects([*deck_objects(cards), *piece_sets(cards)])
        tools = writer.saved_objects(list(tool_objects(cards)))
        save = writer.save()
        cache.save()
    return Built(
        compiled=compiled,
        folder=output.root,
        cards=len(game.playing_cards),
        objects=objects,
        tools=tools,
        save=save,
        table_picture=output.root / _TABLE_PICTURE,
        addresses=images.files,
        problems=(*compiled.problems, *output.problems),
        card_objects=cards,
    )


@dataclass(frozen=True, slots=True)
class _Writer:
    cards: CardObjects
    output: Output
    cache: PictureCache

    def saved_objects(self, items: Sequence[SavedObject]) -> tuple[Path, ...]:
        names = distinct_names(safe_name(item.name) for item in items)
        pairs = zip(names, items, strict=True)
        return tuple(self._saved_object(f"{item.folder}/{name}", item) for name, item in pairs)

    def save(self) -> Path:
        root = build_table(self.cards)
        root["LuaScript"] += image_stamp.stamp(path.name for path in self.cards.images.files)
        assign_guids(root, self.cards.game.title)
        name, data = self.cards.game.file_title, encode(root)

        def draw_from_above() -> bytes:
            picture = draw_table(
                root,
                self.cards.images.open,
                _TABLE_PICTURE_WIDTH,
                self.cards.fonts,
                self.cards.game.tr,
            )
            return thumbnails.encoded(picture, "JPEG")

        key = digest(data), self.cards.fonts.identity
        self._picture(_TABLE_PICTURE, key, draw_from_above)
        picture = self.output.readable(_TABLE_PICTURE)
        self._picture(f"{name}.png", key, lambda: thumbnails.of_file(picture))
        return self.output.write(f"{name}.json", data)

    def _saved_object(self, name: str, item: SavedObject) -> Path:
        root = saved_object(item.objects)
        assign_guids(root, f"{self.cards.game.title}/{name}")
        if item.cover:
            faces = [self.cards.compiled.renderer.scene(card, "face") for card in item.cover]
            settings = self.cards.game.settings.sheets
            key = [face.key for face in faces], settings
            self._picture(f"{name}.png", key, lambda: thumbnails.of_cards(faces, settings))
        else:
            fonts = self.cards.fonts
            words = item.name, fonts.identity
            self._picture(f"{name}.png", words, lambda: thumbnails.of_words(item.name, fonts))
        return self.output.write(f"{name}.json", encode(root))

    def _picture(self, name: str, inputs: object, draw: Callable[[], bytes]) -> None:
        key = cache_key(name, inputs)
        if not self.cache.get(key):
            data = draw()
            self.output.write(name, data)
            self.cache.put(key, Entry(name, digest(data)))
