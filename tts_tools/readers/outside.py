"""What a game's folder may reach outside itself: a spreadsheet, and the trusted picture folders.

A folder may come from a stranger, and what is built from it gets published.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error
from tts_tools.base.reach import leads_out, link_problem, picture_folders, real_path
from tts_tools.readers.formats.spreadsheet import SUFFIXES

_READ_BESIDE_A_SHEET = ("images.lock",)
_READ = (
    "game.toml",
    "game.toml.txt",
    "rules.md",
    "bot.lua",
    "decks",
    "lua",
    "templates",
    "translations",
)
# The renderer passes over links in these, so the game can be built without what they lead to.
_LOOKED_UP = ("art", "fonts", "icons", "layouts")


def check_links(folder: Path, *, is_game_folder: bool) -> list[Problem]:
    """Raises `ProblemError` for links out that would be read. Returns warnings for the rest."""
    read = (*_READ, *_READ_BESIDE_A_SHEET) if is_game_folder else _READ_BESIDE_A_SHEET
    entries = sorted(_entries(folder))
    if links := list(_links_out((p for p in entries if p.name.lower() in read), folder)):
        raise ProblemError(*map(link_problem, links))
    return [
        replace(link_problem(link), level="warning")
        for link in _links_out((p for p in entries if p.name.lower() in _LOOKED_UP), folder)
        if not _is_trusted(link)
    ]


def check_source(path: Path, folder: Path) -> list[str]:
    """What to tell the user about a source of cards. Raises `ProblemError` if it is not one."""
    if not leads_out(path, folder):
        return []
    real = real_path(path)
    if _is_trusted(real) if real.is_dir() else real.suffix.lower() in (*SUFFIXES, ".gsheet"):
        return [f"Read from outside the game's folder: {real}"]
    message = (
        f'"{real}" is outside the game\'s folder, where only spreadsheets are read '
        f"({', '.join(SUFFIXES)}). Move it into the game's folder."
    )
    raise ProblemError(error("outside-file", message, path))


def _is_trusted(path: Path) -> bool:
    return any(not leads_out(path, trusted) for trusted in picture_folders())


def _links_out(paths: Iterable[Path], folder: Path) -> Iterator[Path]:
    waiting, seen = list(paths), set()
    while waiting:
        path = waiting.pop()
        if leads_out(path, folder):
            yield path
        elif (real := real_path(path)) not in seen:
            seen.add(real)
            waiting += sorted(_entries(path))


def _entries(folder: Path) -> list[Path]:
    """Those that are links or may hold some. Whoever needs an unreadable folder reports it."""
    try:
        with os.scandir(folder) as listing:
            return [Path(entry) for entry in listing if entry.is_symlink() or entry.is_dir()]
    except OSError:
        return []
