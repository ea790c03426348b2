"""How a save names a file on this computer.

Such an address is no URI. The game cuts off `file:///` and opens the rest as a path, so nothing
in it is percent-encoded, and a path that starts with a slash makes four.
"""

import re
from pathlib import Path, PurePath

from tts_tools.base.problems import ProblemError, error

PREFIX = "file:///"
_SCHEME = re.compile(r"file:(///)?", re.IGNORECASE)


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
