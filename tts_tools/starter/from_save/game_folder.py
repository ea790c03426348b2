"""The whole import. It is made in a scratch folder, and read back before it moves into place."""

import itertools
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tts_tools.base.file_names import distinct_names, safe_name
from tts_tools.base.files import write_atomically
from tts_tools.base.problems import Problem, ProblemError, error, plural, shortened, warning
from tts_tools.base.progress import Progress
from tts_tools.compile import compile_game
from tts_tools.game.model import MAIN_SECTION, Card, Game
from tts_tools.readers import ReadOptions, limits, load_game
from tts_tools.readers.formats.saves import read_nodes
from tts_tools.starter.folder import Started, check_name, settings_text, write_folder
from tts_tools.starter.from_save import workbook
from tts_tools.starter.from_save.contents import FoundDeck, FoundRow, SaveContents, read_contents
from tts_tools.starter.from_save.cutting import CutPictures, Cutter
from tts_tools.starter.from_save.finding import PictureFinder
from tts_tools.starter.from_save.measuring import Measurer
from tts_tools.tts.install import chosen_folder
from tts_tools.tts.update import origins

MISSING = "missing-pictures.txt"
_MOST_LINES = 10
_SPARE_DECKS = "all-decks"
OWNERS = (
    "The art and text stay their owners'. Print them for yourself, and ask before you share or "
    "sell them."
)


@dataclass(frozen=True, slots=True)
class ImportOptions:
    offline: bool = False
    allow_private: bool = False
    tts_dir: Path | None = None


@dataclass(frozen=True, slots=True)
class Imported:
    started: Started
    summary: tuple[str, ...]
    problems: tuple[Problem, ...]
    missing: Mapping[str, str]
    """The addresses of the pictures that could not be had, each with the reason."""


def start_from_save(
    folder: Path, save: Path, options: ImportOptions, progress: Progress
) -> Imported:
    check_name(folder)
    contents = read_contents(read_nodes(save))
    _check(folder, save, contents)
    with tempfile.TemporaryDirectory(prefix="tts-tools-", ignore_cleanup_errors=True) as name:
        (draft := Path(name).resolve() / "game").mkdir()
        finder = PictureFinder(
            save,
            chosen_folder(options.tts_dir)[0],
            draft.parent,
            offline=options.offline,
            allow_private=options.allow_private,
        )
        pictures = Cutter(finder, Measurer(contents), draft).cut(contents.counts, progress)
        components = workbook.components_of(contents, pictures)
        title = workbook.clean(contents.title)[:100].strip() or folder.resolve().name
        ids = workbook.ids_of(components)
        workbook.write_workbook(draft / workbook.FILE, components, pictures, ids)
        settings = partial(_write_settings, draft, title, components, has_ids=bool(ids))
        settings(in_bags=False)
        game = load_game(draft, ReadOptions())
        rows, problems = _rows_read_back(game, components, folder)
        for file, text in _deck_lists(contents.decks, rows, game):
            write_atomically(draft / file, text.encode(errors="replace"))
        problems += _make_it_fit(draft, folder.absolute(), partial(settings, in_bags=True))
        if not contents.is_ours:
            (draft / origins.FILE).write_bytes(origins.encode(_origins(rows, pictures)))
        if pictures.missing:
            (draft / MISSING).write_bytes(_missing_list(pictures, rows).encode(errors="replace"))
            problems.append(_missing_problem(pictures, folder.absolute() / MISSING))
        made = (file for file in sorted(draft.rglob("*"), reverse=True) if file.is_file())
        started = write_folder(folder, {file.relative_to(draft).as_posix(): file for file in made})
    summary = (*_component_lines(game), *_summary(contents, finder.sources), OWNERS)
    missing = {address: reason for address, (reason, _) in pictures.missing.items()}
    return Imported(started, summary, tuple(problems), missing)


def _check(folder: Path, save: Path, contents: SaveContents) -> None:
    """Before anything is downloaded."""
    if taken := [name for name in ("game.toml", workbook.FILE) if os.path.lexists(folder / name)]:
        message = f"This folder already has {taken[0]}, and nothing is overwritten. Choose another."
        raise ProblemError(error("already-there", message, folder))
    if not contents.counts:
        message = (
            "This save has no cards, tiles or tokens with pictures of their own. If a script "
            "lays them out, let it do so in the game, and save the table again."
        )
        raise ProblemError(error("nothing-to-import", message, save))
    if len(contents.counts) > limits.MAX_CARDS or contents.counts.total() > limits.MAX_COPIES:
        message = (
            f"This save has more than {limits.MAX_CARDS:,} different cards and pieces, or "
            f"{limits.MAX_COPIES:,} copies. Save part of it as an object, and start from that."
        )
        raise limits.too_large(message, save)


def _write_settings(
    draft: Path,
    title: str,
    components: Sequence[workbook.FoundComponent],
    *,
    has_ids: bool,
    in_bags: bool,
) -> None:
    head = settings_text(title, workbook.spreadsheet_keys(has_ids)).decode()
    # Tooltips are the mod's own, also where a picture is missing and the card is drawn for it.
    head = head.replace("\n[look]\n", '\n[look]\ndescription = "{{ description }}"\n', 1)
    entries = "".join(workbook.component_entry(each, in_bags) for each in components)
    text = f"# Made from a Tabletop Simulator save.\n# {OWNERS}\n\n{head}{entries}"
    (draft / "game.toml").write_bytes(text.encode())


def _make_it_fit(draft: Path, folder: Path, bag_the_pieces: Callable[[], None]) -> list[Problem]:
    """A large mod may not fit on a built table, and an error there would stop `print` too."""

    def errors() -> list[Problem]:
        problems = compile_game(load_game(draft, ReadOptions())).problems
        return [problem for problem in problems if problem.level == "error"]

    def is_too_large() -> bool:
        return any(problem.code == "table-too-large" for problem in left)

    left, notes = errors(), []
    if is_too_large():
        bag_the_pieces()
        left = errors()
        message = "To fit on one table, all pieces are in bags, and boards are tiles."
        notes.append(warning("large-mod", message, folder / "game.toml"))
    if is_too_large() and (draft / "decks").is_dir():
        (draft / "decks").rename(draft / _SPARE_DECKS)
        left = errors()
        message = "Not all decks fit on one table. Move the lists that you want into decks/."
        notes.append(warning("large-mod", message, folder / _SPARE_DECKS))
    for problem in left:
        is_inside = isinstance(problem.file, Path) and problem.file.is_relative_to(draft)
        place = folder / Path(problem.file or "").relative_to(draft) if is_inside else None
        notes.append(replace(problem, level="warning", file=place))
    return notes


def _rows_read_back(
    game: Game, components: Sequence[workbook.FoundComponent], folder: Path
) -> tuple[dict[FoundRow, Card], list[Problem]]:
    """The reader may take a row for a total or a note, and that must not pass in silence."""
    read = {(card.component, card.line): card for card in game.cards}
    file, rows = folder.absolute() / workbook.FILE, {}
    problems = []
    for component in components:
        for line, (item, _) in enumerate(component.rows, 2):
            if card := read.get((component.name, line)):
                rows[item] = card
            else:
                message = (
                    f'"{shortened(item.name)}" (tab "{component.name}") is not read as a card, '
                    "and is in no deck list. Give it another name."
                )
                problems.append(warning("row-not-read", message, file, line))
    return rows, problems


def _deck_lists(
    decks: Sequence[FoundDeck], rows: Mapping[FoundRow, Card], game: Game
) -> Iterator[tuple[str, str]]:
    repeated = {card.name for card in game.deck_rows if card.namesake > 1}
    names = distinct_names(safe_name(workbook.clean(deck.name), "Deck") for deck in decks)
    for name, deck in zip(names, decks, strict=True):
        lines, section = [], MAIN_SECTION
        for (part, item), run in itertools.groupby(pair for pair in deck.cards if pair[1] in rows):
            card = rows[item]
            if part != section:
                lines.append(f"\n[{(section := part)}]")
            is_first_of_several = card.namesake == 1 and card.name in repeated
            lines.append(f"{len(list(run))}x {card.label}{' #1' * is_first_of_several}")
        if lines:
            yield f"decks/{name}.txt", "\n".join(lines).lstrip() + "\n"


def _origins(rows: Mapping[FoundRow, Card], pictures: CutPictures) -> Iterator[origins.Origin]:
    for item, card in rows.items():
        texts = (text.encode(errors="replace").decode() for text in (item.face.address, item.name))
        if item.type != "die":
            address, nickname = texts
            face = pictures.faces.get(item, "")
            yield origins.Origin(address, item.face.slot, nickname, card.name, face)


def _missing_list(pictures: CutPictures, rows: Mapping[FoundRow, Card]) -> str:
    parts = ["These pictures could not be had. Put your own in art/, and name them in cards.xlsx."]
    for address, (reason, items) in pictures.missing.items():
        names = dict.fromkeys(rows[item].label for item in items if item in rows)
        parts.append(f"{' '.join(address.split())}\n  Why: {reason}\n  For: {', '.join(names)}")
    return "\n\n".join(parts) + "\n"


def _missing_problem(pictures: CutPictures, file: Path) -> Problem:
    reasons = Counter(reason for reason, _ in pictures.missing.values())
    why = "; ".join(f"{reason} ({count})" for reason, count in reasons.most_common(4))
    rows = {item for _, items in pictures.missing.values() for item in items}
    message = (
        f"{plural(len(pictures.missing), 'picture')} could not be had: {why}. The usual look "
        f"stands in on {plural(len(rows), 'card or piece', 'cards and pieces')}, listed here. If "
        "the mod shows them in the game, load it there once, and start again."
    )
    return warning("missing-art", message, file)


def _summary(contents: SaveContents, sources: Counter[str]) -> Iterator[str]:
    if contents.decks:
        yield f"{plural(len(contents.decks), 'deck list')}."
    if sources:
        yield f"Pictures: {', '.join(f'{n:,} from {place}' for place, n in sources.items())}."
    if contents.left_out:
        yield f"Left out: {'; '.join(f'{k} ({n:,})' for k, n in contents.left_out.items())}."
    if not contents.is_ours:
        yield "A save has no real sizes, so check each `size` in game.toml."


def _component_lines(game: Game) -> Iterator[str]:
    yield from game.summary[:_MOST_LINES]
    if (more := len(game.summary) - _MOST_LINES) > 0:
        yield f"And {plural(more, 'more component')}."
