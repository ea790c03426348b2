"""The line of a save's script that says which images it was built with."""

import re
from collections.abc import Iterable

_STAMP = "-- tts-tools images:"


def stamp(image_names: Iterable[str]) -> str:
    """A last line for the Global script that says which images the save was built with.

    "Upload All" erases file names from a save but keeps its scripts, so this is how `adopt`
    knows that an address shows today's picture and not an older one.
    """
    return f"\n{_STAMP} {' '.join(sorted(image_names))}\n"


def stamped_names(script: str) -> frozenset[str] | None:
    """The names that `stamp` left in a script, if it did."""
    found = re.search(rf"^{_STAMP}(.*)$", script, re.MULTILINE)
    return frozenset(found[1].split()) if found else None


def without_stamp(script: str) -> str:
    return re.sub(rf"\n{_STAMP}.*\n?", "", script)
