"""Judges a file by its first bytes. Messages continue a sentence that names its address."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from tts_tools.base.problems import Problem, error, warning

HEAD_BYTES = 2_000_000
"""The most that is read: a print-ready JPEG gives its size only after a large colour profile."""

_LARGEST_SIDE = 4096
_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG = b"\xff\xd8\xff"
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*<(!doctype\s+html|html|head|body|!--|meta|script|title)", re.IGNORECASE
)
# Some of these load in some places, such as a video on a tile; none is promised.
_OTHER_MEDIA = re.compile(
    rb"GIF8|RIFF....WEBP|BM|II\*\0|MM\0\*|....ftyp|\x1a\x45\xdf\xa3|Unity(FS|Web|Raw)", re.DOTALL
)


class _Header(NamedTuple):
    width: int
    height: int
    is_cmyk: bool = False


def is_enough(head: bytes) -> bool:
    """Whether more of the file would change nothing."""
    return len(head) >= HEAD_BYTES or (
        _header(head) is not None if head.startswith(_JPEG) else len(head) >= 512
    )


def judge_content(head: bytes, *, is_picture: bool) -> Iterator[Problem]:
    if not head:
        yield error("dead-link", "is an empty file. Upload it again.")
    elif _WEB_PAGE.match(head):
        yield error("web-page", "gives a web page, not the file. Use the file's direct address.")
    elif is_picture:
        yield from _judge_picture(head)


def _judge_picture(head: bytes) -> Iterator[Problem]:
    header = _header(head)
    if header is None:
        if _OTHER_MEDIA.match(head):
            yield warning("image-format", "is neither PNG nor JPEG, and may not load. Convert it.")
        elif len(head) < HEAD_BYTES:
            yield error("not-a-picture", "is no picture, or is damaged. Use a PNG or a JPEG.")
        return
    if max(header.width, header.height) > _LARGEST_SIDE:
        yield warning(
            "oversized-image",
            f"is {header.width} by {header.height} px, too large for some computers. "
            f"Scale it down to {_LARGEST_SIDE} px a side.",
        )
    if header.is_cmyk:
        yield warning("cmyk-image", "is in CMYK, which the game cannot show. Save it as RGB.")


def _header(head: bytes) -> _Header | None:
    """Read here and not by Pillow, which refuses the very pictures that are too large."""
    if head.startswith(_PNG) and len(head) >= 24:
        return _Header(*struct.unpack_from(">II", head, 16))
    at = 2
    while head.startswith(_JPEG) and (at := head.find(b"\xff", at)) >= 0 and at + 10 <= len(head):
        marker, length, _, height, width, channels = struct.unpack_from(">BHBHHB", head, at + 1)
        if marker in _JPEG_FRAMES:
            return _Header(width, height, is_cmyk=channels == 4)
        at += 1 if marker == 0xFF else 2 + length
    return None
