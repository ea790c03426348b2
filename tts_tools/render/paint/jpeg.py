"""Cuts the bytes of a JPEG down to the parts that are needed, without decoding it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tts_tools.render.paint.failures import content_of
from tts_tools.render.scene import Asset

_SCAN, _END = b"\xff\xda", b"\xff\xd9"
_MARKER_IN_A_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7]")
_ROW_BY_ROW = b"\xff\xc0", b"\xff\xc1"
_MOST_ROWS = 65_500
"""The decoder refuses more."""
_SPARE_ROWS = 48
"""Decoding and scaling a row both look at those below it."""
# What decoding needs, in the kinds of JPEG that every PDF viewer reads.
_TABLES = {bytes((0xFF, code)) for code in (0xC0, 0xC1, 0xC2, 0xC4, 0xDB, 0xDD, 0xE0, 0xEE)}


def without_its_scan(content: bytes) -> bytes:
    """A JPEG of one whole scan as its tables alone, and any other file as it is.

    A decoder gets through whatever such a scan holds, so only the tables can make it fail.
    """
    at = next((end for marker, _, end in _segments(content) if marker == _SCAN), 0)
    after = _MARKER_IN_A_SCAN.search(content, at) if at else None
    return content[:at] + _END if after and after[0] == _END else content


def top_of(content: bytes, share: float) -> tuple[bytes, int]:
    """A JPEG that claims to end soon after that share of its rows, and how many it leaves off.

    A decoder then skips the rest. Any other file, and a progressive JPEG, stays as it is.
    """
    for marker, at, _ in _segments(content):
        if marker in _ROW_BY_ROW:
            rows = int.from_bytes(content[at + 5 : at + 7])
            if (wanted := math.ceil(rows * share) + _SPARE_ROWS) < rows <= _MOST_ROWS:
                parts = content[: at + 5], wanted.to_bytes(2), memoryview(content)[at + 7 :]
                return b"".join(parts), rows - wanted
    return content, 0


def _segments(content: bytes) -> Iterator[tuple[bytes, int, int]]:
    """The marker, start and end of each part of a JPEG's head, up to that of its first scan."""
    at, marker = 2, b""
    while content.startswith(b"\xff\xd8") and marker != _SCAN:
        if not (marker := content[at : at + 2]).startswith(b"\xff"):
            return
        yield marker, at, (at := at + 2 + int.from_bytes(content[at + 2 : at + 4]))


@dataclass(frozen=True, slots=True)
class PlainJpeg:
    """Stands for the bytes of a JPEG, most of which stay in its file until they are needed."""

    head: bytes
    asset: Asset
    scans: slice

    def __len__(self) -> int:
        return len(self.head) + int(self.scans.stop - self.scans.start)

    def __bytes__(self) -> bytes:
        return self.head + memoryview(content_of(self.asset))[self.scans]


def without_notes(asset: Asset, content: bytes) -> PlainJpeg | None:
    """None if it is of a kind that not every PDF viewer reads."""
    kept = [content[:2]]
    for marker, at, end in _segments(content):
        if marker == _SCAN:
            # A phone may add a video or a second picture after the end.
            last = re.compile(_END).search(content, at)
            return PlainJpeg(b"".join(kept), asset, slice(at, last.end())) if last else None
        if marker in _TABLES:
            kept.append(content[at:end])
        elif not b"\xff\xe1" <= marker <= b"\xff\xfe":
            break
    return None
