"""How a save names a file on this computer.

Such an address is no URI. The game cuts off `file:///` and opens the rest as a path, so nothing
in it is percent-encoded, and a path that starts with a slash makes four.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePath

import msgspec

from tts_tools.base.problems import ProblemError, error

PREFIX = "file:///"
_SCHEME = re.compile(r"file:(///)?", re.IGNORECASE)
# A whole JSON string, since a path may hold a quote or a backslash. Looking behind for an
# escaped quote comes second, so that the search can skip ahead to the letters.
_IN_JSON = re.compile(rb'"file:(?<!\\"file:)(?:[^"\\\n]++|\\.)*+"')


def address_of(file: PurePath) -> str:
    """`file` is absolute."""
    path = file.as_posix()
    if re.search("[\ud800-\udfff]", path):
        message = (
            "A folder on this path has a name that is not Unicode text, so a save cannot name "
            "the pictures in it. Rename it, or choose another folder."
        )
        raise ProblemError(error("bad-folder-name", message, Path(file.parent)))
    return PREFIX + path


def path_in(address: str) -> str:
    """The path that the game opens for a local address. A bare path is its own address."""
    scheme = _SCHEME.match(address)
    return address[scheme.end() :] if scheme else address


def local_file(address: str) -> Path | None:
    """The file that the game opens for a local address, if it is on this computer's own disks."""
    path = path_in(address)
    # Looking at a network share would touch the network.
    if re.match(r"[\\/]{2}", path):
        return None
    try:
        return Path(path) if Path(path).is_absolute() and Path(path).is_file() else None
    except OSError:
        return None


def file_name_in(address: str) -> str:
    return re.split(r"[\\/]", address)[-1]


def addresses_in(folder: Path, images: Iterable[Path]) -> dict[str, str]:
    """By file name, the address of each image once it lies in `folder`."""
    return {image.name: address_of(folder / image.name) for image in images}


def with_pictures_at(save: bytes, addresses: Mapping[str, str]) -> bytes:
    """A local file of one of these names is ours wherever it lies, since names hold a hash."""

    @cache
    def moved(old: bytes) -> bytes:
        new = addresses.get(file_name_in(old[1:-1].decode(errors="replace")))
        return msgspec.json.encode(new) if new else old

    return _IN_JSON.sub(lambda found: moved(found[0]), save)
