"""Finds a game's pictures, however their paths were typed and wherever they were put."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path, PureWindowsPath

from tts_tools.base import web
from tts_tools.base.digests import file_digest, settled_state
from tts_tools.base.files import file_problem
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.picture_files import (
    MAX_PICTURE_BYTES,
    ORIGINAL_SUFFIXES,
    PICTURE_SUFFIXES,
    UNREAD_SUFFIXES,
    is_from_workbook,
    workbook_picture,
)
from tts_tools.base.problems import nearest, shortened
from tts_tools.render.reachable_files import ReachableFiles, file_key
from tts_tools.render.scene import Asset

_USUAL_FOLDERS = ("", "art", "images", "img", "pictures", "icons")
_NOT_ART_FOLDERS = ("icons", "fonts", "layouts", "build", "backs", "faces", "fronts")
_MOST_FOLDERS = 100
_ART_FOLDERS = (
    *("art", "arts", "artwork", "assets", "graphics", "illustrations", "image", "images", "img"),
    *("photos", "pics", "pictures"),
)
_LOST_IN_A_FILE_NAME = re.compile(r"""[-_\s<>:"/\\|?*'’,!]+""")
_NOT_A_CARDS_ART = re.compile(r"(?<![a-z])(back|logo|frame|cover|box|thumbnail)(?![a-z])")
_ABSOLUTE = re.compile(r"/|[a-z]:/", re.IGNORECASE)
_MOST_SUGGESTIONS = 30


class MissingAssetError(Exception):
    """The text says what was not found, and what to do."""


def looks_like_a_picture(text: str) -> bool:
    return web.is_url(text) or text.strip(' "').lower().endswith(PICTURE_SUFFIXES)


class Assets(ReachableFiles):
    def __init__(self, folder: Path, also: Sequence[Path] = (), language: str = "") -> None:
        super().__init__(folder, also)
        self._language = language
        self._pictures: dict[str, Asset | str] = {}
        self._asked: Counter[str] = Counter()

    def picture(self, typed: str) -> Asset:
        if typed not in self._pictures:
            try:
                self._pictures[typed] = self._load(typed)
            except MissingAssetError as failure:
                self._pictures[typed] = str(failure)
        if isinstance(found := self._pictures[typed], str):
            raise MissingAssetError(found)
        return found

    def named_after(self, card_name: str) -> str:
        """The path of the picture that has this card's name, or "" if there is none."""
        if self.find(f"art/{card_name}", PICTURE_SUFFIXES):
            return f"art/{card_name}"
        found = self._by_loose_name.get(_loose(card_name), [])
        exact = [path for path in found if file_key(path.stem) == file_key(card_name)]
        if not (path := next(iter(exact or found), None)):
            return ""
        return self.name_of(path)

    def has(self, typed: str) -> bool:
        try:
            self._locate(typed, typed)
        except MissingAssetError:
            return False
        return True

    def passed_over(self, kept: Iterable[str]) -> list[Path]:
        """The pictures in the folders for art that have not been asked for, in any format."""
        stems = [a.path.stem for a in self._pictures.values() if isinstance(a, Asset)]
        used = {_loose(stem.removesuffix(f".{self._language}")) for stem in stems}
        used.update(_loose(PureWindowsPath(typed).stem) for typed in kept)
        return [
            folder / names[0]
            for folder in self._art_folders
            if self._is_for_art(folder)
            for key, names in self._listing(folder).items()
            if key.endswith((*PICTURE_SUFFIXES, *UNREAD_SUFFIXES)) and key[0] != "."
            if used.isdisjoint(map(_loose, (key.rpartition(".")[0], key.rsplit(".", 2)[0])))
            if not _NOT_A_CARDS_ART.search(key)
        ]

    def _is_for_art(self, folder: Path) -> bool:
        top = folder.relative_to(self._folder).parts[:1] if self.holds(folder) else ()
        return file_key("".join(top)) in _ART_FOLDERS

    def folders_holding(self, names: Iterable[str]) -> set[Path]:
        """Where pictures of these names lie, given with or without their extensions."""
        stems = {_loose(stem) for name in names for stem in (name, name.rpartition(".")[0])}
        return {path.parent for stem in stems for path in self._by_loose_name.get(stem, ())}

    def _load(self, typed: str) -> Asset:
        label = shortened(typed.strip('"'), 120)
        try:
            path = (
                _download(typed)
                if web.is_url(typed)
                else self._in_language(self._locate(typed, label))
            )
            if path.stat().st_size > MAX_PICTURE_BYTES:
                limit = MAX_PICTURE_BYTES // 10**6
                raise MissingAssetError(f'"{label}" is over the limit of {limit} MB. Shrink it.')
            state = settled_state(path)
            return Asset(path, file_digest(path), label, state)
        except OSError as failure:
            reason = file_problem(failure).message
            raise MissingAssetError(f'The picture "{label}" cannot be read. {reason}') from None

    def _in_language(self, path: Path) -> Path:
        """`imp.de.png` or `de/imp.png` stands in for `imp.png`, in any format."""
        codes = (
            dict.fromkeys((self._language, self._language.split("-")[0])) if self._language else ()
        )
        names = (name for code in codes for name in (f"{path.stem}.{code}", f"{code}/{path.stem}"))
        found = (self.find(name, (path.suffix, *PICTURE_SUFFIXES), path.parent) for name in names)
        return next(filter(None, found), path)

    def _locate(self, typed: str, label: str) -> Path:
        if is_from_workbook(typed):
            return workbook_picture(typed)
        path = re.sub(r"^file://(/(?=\w:))?", "", typed.strip('"').replace("\\", "/"))
        name = path.rpartition("/")[2]
        absolute = bool(_ABSOLUTE.match(path))
        if absolute:
            # Only compared as text: merely looking at a network path can send credentials there.
            for root in (self._folder, *self._roots):
                prefix = f"{root.as_posix().rstrip('/')}/"
                if file_key(path).startswith(file_key(prefix)) and (
                    found := self.find(path[len(prefix) :], PICTURE_SUFFIXES, root)
                ):
                    return found
        elsewhere = absolute or ".." in path.split("/")
        tries = (
            [] if absolute else [(f"{folder}/{path}", self._folder) for folder in _USUAL_FOLDERS]
        )
        if not elsewhere and path != name:
            tries += [(path, start) for root in self._roots[1:] for start in (root, root.parent)]
        for tried, start in tries:
            if found := self.find(tried, PICTURE_SUFFIXES, start):
                return found
        if (elsewhere or path == name) and (found := self._moved(path, label)):
            return found
        if path == name and (alike := self._named_alike(name)):
            return alike
        if elsewhere:
            raise MissingAssetError(
                f'The picture "{label}" is not in the game\'s folder, and others are not read. '
                "Copy it into art/, or put its whole folder beside the spreadsheet."
            )
        raise MissingAssetError(f'The picture "{label}" was not found. {self._hint(path)}')

    def _named_alike(self, name: str) -> Path | None:
        """`Tall Bird` is `tall-bird.png`, if there is only one such."""
        is_file_name = name.lower().endswith((*PICTURE_SUFFIXES, *UNREAD_SUFFIXES))
        found = [] if is_file_name else self._by_loose_name.get(_loose(name), [])
        is_clear = len({path.with_suffix("") for path in found}) == 1
        return found[0] if is_clear and self._is_inside(found[0]) else None

    def _moved(self, path: str, label: str) -> Path | None:
        """A picture that was copied into the game: by the end of its old path, else by its name."""
        parts = path.rpartition("../")[2].split("/")
        for start in range(max(len(parts) - 4, 0), len(parts) - 1):
            if found := self.find("/".join(parts[start:]), PICTURE_SUFFIXES):
                return found
        for folder in _USUAL_FOLDERS:
            if found := self.find(f"{folder}/{parts[-1]}", PICTURE_SUFFIXES):
                return found
        tried = (self.find(parts[-1], PICTURE_SUFFIXES, folder) for folder in self._art_folders)
        matches = [found for found in tried if found] or self._put_away(parts[-1])
        old_folder = file_key("".join(parts[-2:-1]))
        matches = [path for path in matches if file_key(path.parent.name) == old_folder] or matches
        if len(matches) > 1:
            first, second = (f'"{match.parent.name}/{match.name}"' for match in matches[:2])
            raise MissingAssetError(
                f'The picture "{label}" may be {first} or {second}. Write which.'
            )
        return matches[0] if matches else None

    def _put_away(self, name: str) -> list[Path]:
        """A file's whole name is also looked for within folders that are not named for art."""
        folders = self._deeper_folders if looks_like_a_picture(name) else ()
        return [found for folder in folders if (found := self.find(name, (), folder))]

    @cached_property
    def _deeper_folders(self) -> list[Path]:
        if not self._entry(self._folder, "game.toml"):
            # A bare spreadsheet may lie in Documents, among all else that its owner has.
            return []
        tops = (folder for folder in self._art_folders if folder.parent == self._folder)
        nested = (deep for top in tops for deep in self._sorted_into(top))
        return [
            folder
            for folder in islice(nested, _MOST_FOLDERS)
            if self._listing(folder).keys().isdisjoint((BOOKKEEPING, "game.toml"))
        ]

    @cached_property
    def _art_folders(self) -> list[Path]:
        """Each root and the folders in it, the usual ones first, but no results or games."""
        folders: dict[Path, Path] = {}
        for root in (self._folder, *self._roots[1:]):
            listed = (
                root / names[0]
                for key, names in self._listing(root).items()
                if key not in _NOT_ART_FOLDERS and not key.startswith(".")
            )
            inner = [path for path in listed if os.path.isdir(path) and self._is_inside(path)]  # noqa: PTH112
            inner.sort(key=lambda path: file_key(path.name) not in _USUAL_FOLDERS)
            for_art = filter(self._is_for_art, inner)
            nested = (deep for folder in for_art for deep in self._sorted_into(folder))
            for folder in (*inner[:_MOST_FOLDERS], root, *islice(nested, _MOST_FOLDERS)):
                listing = self._listing(folder)
                if folder == root or not (BOOKKEEPING in listing or "game.toml" in listing):
                    folders.setdefault(folder.resolve(), folder)
        return list(folders.values())

    def _sorted_into(self, folder: Path, depth: int = 2) -> Iterator[Path]:
        """The folders within one, such as `art/heroes/old`."""
        for key, names in self._listing(folder).items():
            path = folder / names[0]
            may_hold = "." not in key and key not in _NOT_ART_FOLDERS
            if may_hold and os.path.isdir(path) and self._is_inside(path):  # noqa: PTH112
                yield path
                yield from self._sorted_into(path, depth - 1) if depth > 1 else ()

    @cached_property
    def _by_loose_name(self) -> dict[str, list[Path]]:
        pictures: dict[str, list[Path]] = {}
        for folder in self._art_folders:
            listing = self._listing(folder)
            # Where results were built into the game's folder, a thumbnail is no card's art.
            for key, names in (
                () if BOOKKEEPING in listing else sorted(listing.items(), key=_by_format)
            ):
                if key.endswith(PICTURE_SUFFIXES) and (loose := _loose(key.rpartition(".")[0])):
                    pictures.setdefault(loose, []).append(folder / names[0])
        return pictures

    def _hint(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        if other := self.find(f"art/{path}", UNREAD_SUFFIXES) or self.find(path, UNREAD_SUFFIXES):
            return f'"{other.name}" cannot be read. Export it as PNG or JPEG.'
        top = path.split("/")[0]
        above = self._entry(self._folder.parent, top) if folder else None
        if above and above != self._folder and not self._entry(self._folder, top):
            return (
                f'The folder "{above}" is outside the game\'s. Move it beside the spreadsheet, or '
                "allow it by naming it in the environment variable TTS_TOOLS_PICTURE_FOLDERS."
            )
        # Each suggestion searches a whole folder, so a sheet full of wrong paths gets only some.
        self._asked[folder] += 1
        names = self.names_in(folder or "art") if self._asked[folder] <= _MOST_SUGGESTIONS else []
        if match := nearest(name[:100], (other for other in names if other != name)):
            return f'Did you mean "{folder or "art"}/{match}"?'
        return "Put it in art/, or give its path from the game's folder."


def _by_format(entry: tuple[str, list[str]]) -> bool:
    """An export goes before the file that it was made from."""
    return entry[0].endswith(ORIGINAL_SUFFIXES)


def _loose(name: str) -> str:
    return _LOST_IN_A_FILE_NAME.sub("", file_key(name))


def _download(url: str) -> Path:
    try:
        return web.fetch_cached(url)
    except web.FetchError as failure:
        raise MissingAssetError(f"A picture could not be fetched. {failure}") from None
