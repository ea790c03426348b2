"""Which files a game is made from, found without searching a folder that is not its own."""

import os
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.base.problems import ProblemError
from tts_tools.base.reach import picture_folders
from tts_tools.game.model import Game
from tts_tools.readers import sources
from tts_tools.readers.formats.spreadsheet import SUFFIXES
from tts_tools.readers.links import as_link
from tts_tools.render.assets import Assets
from tts_tools.render.fonts import FONT_SUFFIXES

_INPUT_SUFFIXES = (
    *(*SUFFIXES, *PICTURE_SUFFIXES, *FONT_SUFFIXES),
    *(".toml", ".txt", ".dec", ".lua", ".md", ".j2", ".lock", ".gsheet"),
)
_OWN_FOLDERS = ("layouts", "fonts", "icons", "lua", "decks")
_ART_FOLDERS = ("art", "images", "img", "pictures")
_MOST_FOLDERS = 500
_LONGEST_PATH = 260
_NOT_A_LETTER = re.compile(r"[\W_]+")

Stamp = tuple[int, int, int]
"""A file's time, size and number: one of them changes, however it is saved."""


@dataclass(frozen=True, slots=True)
class Inputs:
    root: Path | None
    whole: bool
    """Whether all of `root` is the game's. Around a bare spreadsheet, only named pictures are."""
    files: frozenset[Path] = frozenset()
    picture_folders: frozenset[Path] = frozenset()
    picture_names: frozenset[str] = frozenset()

    def scan(self) -> tuple[set[Path], dict[str, Stamp]]:
        """The folders to listen to, and each input's stamp by its path."""
        folders = {file.parent for file in self.files if file.parent.is_dir()}
        paths = [str(file) for file in self.files]
        for folder, whole, entries in self._listings():
            folders.add(folder)
            paths += (entry.path for entry in entries if self._counts(entry.name, whole))
        return folders, {path: stamp for path in paths if (stamp := stamp_of(path))}

    def _listings(self) -> Iterator[tuple[Path, bool, list[os.DirEntry[str]]]]:
        waiting = deque([(self.root, self.whole)] if self.root else [])
        waiting += ((folder, False) for folder in self.picture_folders if folder != self.root)
        for _ in range(_MOST_FOLDERS):
            if not waiting:
                return
            folder, whole = waiting.popleft()
            try:
                with os.scandir(folder) as listing:
                    entries = list(listing)
                inner = [e for e in entries if e.is_dir()] if whole or folder == self.root else []
            except OSError:
                continue
            if folder != self.root and any(entry.name == BOOKKEEPING for entry in entries):
                continue
            yield folder, whole, entries
            for entry in inner:
                is_own = whole or entry.name.lower() in _OWN_FOLDERS
                if not entry.name.startswith(".") and (
                    is_own or entry.name.lower() in _ART_FOLDERS
                ):
                    waiting.append((Path(entry.path), is_own))

    def _counts(self, name: str, whole: bool) -> bool:
        name = name.lower()
        if name.startswith((".", "~")):
            return False
        if whole:
            return name.endswith(_INPUT_SUFFIXES)
        return name.endswith(PICTURE_SUFFIXES) and _bare_name(name) in self.picture_names


def inputs_of(source: str | Path, game: Game | None) -> Inputs:
    """What to watch for a GAME argument. `game` is the last that could be read from it."""
    try:
        place = sources.locate(source)
    except ProblemError:
        place = Path(source).absolute()
    whole = isinstance(place, Path) and place.is_dir()
    files = {place} if isinstance(place, Path) and not whole else set()
    if game is None:
        return Inputs(Path(place) if whole else None, whole, frozenset(files))
    files |= {file for file in {card.file for card in game.cards} if isinstance(file, Path)}
    roots = [game.folder, *picture_folders()]
    if whole and not roots[1:]:
        return Inputs(game.folder, whole, frozenset(files))
    cells = {cell for card in game.cards for cell in card.fields.values()}
    paths = [cell.replace("\\", "/").rpartition("/") for cell in cells if len(cell) < _LONGEST_PATH]
    named = {folder for folder, _, name in paths if name.lower().endswith(PICTURE_SUFFIXES)}
    # Compared as text, since merely looking at a network path can send credentials there.
    folders = {Path(os.path.normpath(game.folder / f)) for f in named if "\0" not in f}
    assets = Assets(game.folder)
    folders.update(assets.folders_holding(_names_to_find(game, assets)))
    return Inputs(
        game.folder,
        whole,
        frozenset(files),
        frozenset(f for f in {*folders, *roots} if any(map(f.is_relative_to, roots))),
        frozenset(_bare_name(name.lower()) for _, _, name in paths),
    )


def _names_to_find(game: Game, assets: Assets) -> Iterator[str]:
    """What the art of a card may be called, unless its cell says just where that lies."""
    for card in game.cards:
        paths = (cell for cell in card.fields.values() if cell.lower().endswith(PICTURE_SUFFIXES))
        placed = [assets.find(path, ()) for path in paths]
        if not placed or not all(placed):
            yield from (cell.replace("\\", "/").rpartition("/")[2] for cell in card.fields.values())


def is_linked(source: str | Path, game: Game | None) -> bool:
    """Whether any of the cards come from the web, where no save can be noticed."""
    if game is not None:
        return any(isinstance(card.file, str) for card in game.cards)
    return isinstance(source, str) and as_link(source) is not None


def _bare_name(name: str) -> str:
    return _NOT_A_LETTER.sub(
        "", name.rpartition(".")[0] if name.endswith(PICTURE_SUFFIXES) else name
    )


def stamp_of(path: str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
