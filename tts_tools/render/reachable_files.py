"""Finds a game's files in any letter case, and never outside it."""

import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from tts_tools.base.files import file_problem
from tts_tools.base.problems import Problem, error, warning
from tts_tools.base.reach import leads_out, picture_folders, real_path
from tts_tools.render.fonts import FONT_SUFFIXES, Family, read_family

_OWN_FOLDERS = ("art", "fonts", "icons", "layouts", "lua")
_SHEET_FOLDERS = ("csv", "data", "sheets", "spreadsheets")


class ReachableFiles:
    """Remembers what it has seen, so a new one is needed once files change.

    `also` are folders outside the game that the user has named for pictures.
    """

    def __init__(self, folder: Path, also: Sequence[Path] = ()) -> None:
        self._folder = folder
        self._roots = [root.resolve() for root in (folder, *also, *picture_folders())]
        self._roots += _art_beside(self._roots[0])
        self._listings: dict[str, dict[str, list[str]]] = {}
        self._inside: dict[Path, bool] = {}

    def find(self, path: str, suffixes: tuple[str, ...], start: Path | None = None) -> Path | None:
        """A file in the game, in any letter case, with one of `suffixes` if it was left off."""
        *folders, name = path.replace("\\", "/").split("/")
        here = start or self._folder
        for part in folders:
            if part == "..":
                here = here.parent
            elif part not in ("", "."):
                if (inner := self._entry(here, part)) is None:
                    return None
                here = inner
        listing = self._listing(here)
        for suffix in ("", *suffixes):
            found = self._entry(here, name + suffix) if file_key(name + suffix) in listing else None
            if found and found.is_file() and self._is_inside(found):
                return found
        return None

    def name_of(self, path: Path) -> str:
        return (path.relative_to(self._folder) if self.holds(path) else path).as_posix()

    def holds(self, path: Path) -> bool:
        """Whether a file that was found is in the game's own folder."""
        return path.is_relative_to(self._folder) and ".." not in path.parts

    def names_in(self, folder: str) -> list[str]:
        found = self._entry(self._folder, folder)
        return [names[0] for names in self._listing(found).values()] if found else []

    def unreadable_folders(self) -> list[Problem]:
        """Such a folder would pass for an empty one, and the cards would quietly look wrong."""
        problems = []
        for folder in filter(None, (self._entry(self._folder, name) for name in _OWN_FOLDERS)):
            try:
                os.scandir(folder).close()
            except PermissionError as failure:
                problems.append(error("access-denied", file_problem(failure).message, folder))
            except OSError:
                continue
        return problems

    def fonts(self) -> tuple[list[Family], list[Problem]]:
        folder = self._entry(self._folder, "fonts")
        families, problems = [], []
        for path in sorted(folder.rglob("*"), key=Path.as_posix) if folder else ():
            suffix = path.suffix.lower()
            if suffix in (".woff", ".woff2"):
                message = "Web fonts cannot be read. Use the .ttf or .otf version of this font."
                problems.append(warning("bad-font", message, path))
            elif suffix in FONT_SUFFIXES and path.name[0] != "." and self._is_inside(path):
                try:
                    families.append(read_family(path))
                except ValueError as failure:
                    problems.append(warning("bad-font", str(failure), path))
                except OSError as failure:
                    problems.append(warning("bad-font", file_problem(failure).message, path))
        return families, problems

    def _entry(self, folder: Path, name: str) -> Path | None:
        names = self._listing(folder).get(file_key(name))
        return folder / (name if name in names else names[0]) if names else None

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if (listing := self._listings.get(str(folder))) is None:  # Paths are slow to compare.
            listing = self._listings[str(folder)] = {}
            try:
                names = sorted(entry.name for entry in folder.iterdir())
            except OSError:
                names = []
            for name in names:
                listing.setdefault(file_key(name), []).append(name)
        return listing

    def _is_inside(self, path: Path) -> bool:
        # Resolving a path is slow, and a plain file is wherever its folder is.
        is_plain = os.path.isfile(path) and not os.path.islink(path)  # noqa: PTH113, PTH114
        path = path.parent if is_plain else path
        if path not in self._inside:
            self._inside[path] = any(not leads_out(path, root) for root in self._roots)
        return self._inside[path]


def _art_beside(folder: Path) -> list[Path]:
    """In a project laid out as `data/` beside `assets/`, the game is the folder that holds both.

    Not where that is the home folder or one directly in it, such as Downloads.
    """
    project = folder.parent
    if folder.name.lower() not in _SHEET_FOLDERS or len(project.parts) < 3:
        return []
    if real_path(Path(os.path.expanduser("~"))) in (project, project.parent):  # noqa: PTH111
        return []
    named = (
        project / spelt
        for name in ("art", "assets", "images", "img")
        for spelt in (name, name.title())
    )
    return [path for path in named if os.path.isdir(path) and not leads_out(path, project)]  # noqa: PTH112


def file_key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())
