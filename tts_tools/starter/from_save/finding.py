"""Finds a save's pictures: on this computer, in the game's cache, and only then on the web.

A save is a stranger's file. Whatever it names is decoded, and only pixels are ever kept.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tts_tools.base import web
from tts_tools.base.digests import file_digest
from tts_tools.base.picture_files import MAX_PICTURE_BYTES
from tts_tools.base.reach import leads_out
from tts_tools.base.web import host_of
from tts_tools.publish.assets import alternatives, file_meant, is_local, web_address
from tts_tools.publish.check.hosts import current_address
from tts_tools.render.paint.decoding import decode
from tts_tools.render.paint.failures import PictureError
from tts_tools.render.scene import Asset
from tts_tools.tts.local_address import local_file

PAUSE = 0.5
"""Seconds between two downloads from one host."""
_FAILURES_A_HOST = 3
_FULL_SIZE = (8192, 8192)
_CACHE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


class PictureNotFoundError(Exception):
    """Says why, as in "the server answered 404"."""


@dataclass(frozen=True, slots=True)
class FoundPicture:
    image: Image.Image
    is_jpeg: bool


class PictureFinder:
    def __init__(
        self, save: Path, tts_folder: Path, scratch: Path, *, offline: bool, allow_private: bool
    ) -> None:
        self._beside = save.absolute().parent
        # A save that lies in the game's folder shows where that is.
        homes = (f.parent for f in save.absolute().parents if f.name.lower() in ("mods", "saves"))
        self._caches = [home / "Mods" / "Images" for home in dict.fromkeys((tts_folder, *homes))]
        self._download = scratch / "download"
        self._offline, self._allow_private = offline, allow_private
        self._failures: Counter[str] = Counter()
        self._last_asked: dict[str, float] = {}
        self.sources: Counter[str] = Counter()

    def find(self, given: str) -> FoundPicture:
        """Raises `PictureNotFoundError`."""
        if not (address := next(iter(alternatives(given)), "")):
            raise PictureNotFoundError("it belongs to one of the game's paid add-ons")
        if address.lower().endswith(".unity3d"):
            raise PictureNotFoundError("it is a Unity asset bundle, which only the game can read")
        reason = "there is no such file on this computer"
        for source, file in self._files(given, address):
            try:
                return self._opened(file, source)
            except PictureNotFoundError as failure:
                reason = str(failure)
        if is_local(address):
            raise PictureNotFoundError(reason)
        return self._from_the_web(current_address(web_address(address)))

    def _files(self, given: str, address: str) -> Iterator[tuple[str, Path]]:
        if is_local(address) and (file := local_file(address) or file_meant(address)):
            yield "this computer", file
        # A package, or a build that was moved, has its pictures beside it.
        if name := re.split(r"[\\/:]", address)[-1]:
            for folder in (self._beside / "images", self._beside.parent / "images"):
                if _is_file(folder / name) and not leads_out(folder / name, folder.parent):
                    yield "this computer", folder / name
        for spelling in dict.fromkeys((given, address, current_address(address))):
            stem = re.sub(r"[^A-Za-z0-9]", "", spelling)
            files = (cache / f"{stem}{end}" for cache in self._caches for end in _CACHE_SUFFIXES)
            yield from (("the game's cache", file) for file in files if _is_file(file))

    def _from_the_web(self, url: str) -> FoundPicture:
        kept = web.kept_copy(url)
        download = kept[0] if kept else self._fetch(url)
        self._download.write_bytes(download.data)
        picture = self._opened(self._download, "the web")
        if not kept:
            web.keep_copy(url, download)
        return picture

    def _fetch(self, url: str) -> web.Download:
        """One at a time, with a pause, and not from a host that keeps failing or asks for rest."""
        if not (host := host_of(url)):
            raise PictureNotFoundError("this is no web address")
        if self._offline:
            raise PictureNotFoundError("it is not in the game's cache, and --offline was given")
        if self._failures[host] >= _FAILURES_A_HOST:
            raise PictureNotFoundError("its host kept failing, so it was not asked again")
        if host in self._last_asked:
            time.sleep(max(0, self._last_asked[host] + PAUSE - time.monotonic()))
        try:
            download = web.fetch(url, public_only=not self._allow_private)
        except web.FetchError as failure:
            if failure.reason == web.PRIVATE:
                raise PictureNotFoundError(f"{web.PRIVATE} (--allow-private fetches it)") from None
            self._failures[host] += _FAILURES_A_HOST if failure.status == 429 else failure.passing
            self._last_asked[host] = time.monotonic()
            raise PictureNotFoundError(failure.reason) from None
        self._failures[host], self._last_asked[host] = 0, time.monotonic()
        if download.is_web_page:
            raise PictureNotFoundError("it is a web page")
        return download

    def _opened(self, file: Path, source: str) -> FoundPicture:
        try:
            if not 0 < file.stat().st_size <= MAX_PICTURE_BYTES:
                raise PictureNotFoundError("it is no picture")
            with file.open("rb") as opened:
                is_jpeg = opened.read(2) == b"\xff\xd8"
            image = decode(Asset(file, file_digest(file), file.name), _FULL_SIZE)
        except OSError:
            raise PictureNotFoundError("it cannot be read") from None
        except PictureError as failure:
            is_large = failure.problem.code == "picture-too-large"
            reason = "it has too many pixels" if is_large else "it is no picture, or is damaged"
            raise PictureNotFoundError(reason) from None
        self.sources[source] += 1
        return FoundPicture(image, is_jpeg)


def _is_file(path: Path) -> bool:
    with suppress(OSError):  # An address may be too long for a file's name.
        return path.is_file()
    return False
