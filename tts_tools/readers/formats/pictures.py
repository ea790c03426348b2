"""A folder of finished card pictures, read as if it were a spreadsheet."""

import re
from pathlib import Path

from tts_tools.base.picture_files import ORIGINAL_SUFFIXES, PICTURE_SUFFIXES, UNREAD_SUFFIXES
from tts_tools.base.problems import listed, quoted
from tts_tools.game.cells import fold
from tts_tools.readers.grid import TextGrid
from tts_tools.readers.guess.vocabulary import meaning

HEADERS = ["name", "count", "face", "back"]
_COUNTS = (
    re.compile(r"(?P<name>.+?)[ _-]+[x×](?P<count>\d{1,9})", re.I),
    re.compile(r"(?P<count>\d{1,9})[x×][ _-]+(?P<name>.+)", re.I),
    re.compile(r"(?P<name>.+?) *\[(?:face, ?)?(?P<count>\d{1,9})\]", re.I),
)
_SIDE = re.compile(r"(.+?)(?:[ _.-]+| ?[\[(])(back|face|front)[\])]?", re.I)


def pictures_in(folder: Path) -> list[Path]:
    """In the order of a file manager: 2 before 10."""
    found = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PICTURE_SUFFIXES and path.name[0] != "." and path.is_file()
    ]
    return sorted(found, key=lambda path: (_natural(path.name), path.name))


def read_pictures(folder: Path, game_folder: Path) -> TextGrid:
    """`Imp x3.png` is three Imps, `Imp back.png` their back, and `back.png` every other card's."""
    grid = TextGrid(folder)
    pictures = _one_of_each(grid, folder)
    shared = [path for path in pictures if meaning(path.stem)[0] == "back"][:1]
    parsed = {path: _parse(path.stem) for path in pictures if path not in shared}
    faces = {fold(name) for name, _, side in parsed.values() if side != "back"}
    backs = {fold(n): path for path, (n, _, side) in parsed.items() if side == "back"}
    backs = {name: path for name, path in backs.items() if name in faces}
    grid.add_row(1, HEADERS)
    for path, (name, count, side) in parsed.items():
        if side == "back" and fold(name) in backs:
            continue
        # "Fall Back" and "Cold Front" are cards, unless they have another side.
        if side == "back" or (side and fold(name) not in backs):
            name, count, _ = _parse(path.stem, sides=False)
        both = [path, *([backs[fold(name)]] if fold(name) in backs else shared)]
        grid.add_row(len(grid.rows) + 1, [name, count, *(_relative(p, game_folder) for p in both)])
    if len(grid.rows) == 1:
        raise grid.refuse("no-cards", "There are no card pictures (PNG, JPEG) in this folder.")
    grid.notes.choices.append('a card for each picture ("Name x3.png" makes three)')
    grid.notes.choices.extend(f"the back from {quoted(path.name)}" for path in shared)
    return grid


def _one_of_each(grid: TextGrid, folder: Path) -> list[Path]:
    """A paint program's own file beside its export is no second card. Alone, it is a lost one."""
    pictures = pictures_in(folder)
    exported = {
        fold(path.stem) for path in pictures if path.suffix.lower() not in ORIGINAL_SUFFIXES
    }
    pictures = [
        p
        for p in pictures
        if p.suffix.lower() not in ORIGINAL_SUFFIXES or fold(p.stem) not in exported
    ]
    read = {fold(path.stem) for path in pictures}
    others = (path for path in sorted(folder.iterdir()) if path.suffix.lower() in UNREAD_SUFFIXES)
    if unread := [p.name for p in others if fold(p.stem) not in read and p.name[0] != "."]:
        message = f"Passed over {listed(unread)}. To make a card of one, export it as PNG or JPEG."
        grid.report("warning", "picture-passed-over", message)
    return pictures


def _parse(stem: str, sides: bool = True) -> tuple[str, str, str]:
    count, side = "1", ""
    for _ in range(2):
        if sides and not side and (marked := _SIDE.fullmatch(stem)):
            stem, side = marked[1], marked[2].lower()
        elif counted := next(filter(None, (form.fullmatch(stem) for form in _COUNTS)), None):
            stem, count = counted["name"], counted["count"]
    return stem.replace("_", " ").strip() or stem, count, side


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def _relative(path: Path, folder: Path) -> str:
    inside = path.is_relative_to(folder)
    return (path.relative_to(folder) if inside else path).as_posix()
