"""Which files are pictures, and where those that were found inside workbooks are kept."""

import re
import time
from contextlib import suppress
from pathlib import Path

from tts_tools.base.caching import DAY, cache_folder, make_room
from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically

ORIGINAL_SUFFIXES = (".avif", ".heic", ".heif", ".psd")
"""Often kept beside a copy in a commoner format, which is then the one meant."""
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp", ".tif", ".tiff", ".jfif"),
    *ORIGINAL_SUFFIXES,
)
UNREAD_SUFFIXES = (
    *(".xcf", ".kra", ".ora", ".ai", ".eps", ".pdf", ".afphoto", ".afdesign", ".procreate"),
    *(".clip", ".cdr", ".pdn", ".psb", ".jxl", ".jp2", ".tga", ".emf", ".wmf", ".dng", ".aseprite"),
)
"""Pictures too, which must be exported from their programs first."""
MAX_PICTURE_BYTES = 200_000_000

_FROM_WORKBOOK = re.compile(r"in-workbook-[0-9a-f]{20}\.[a-z]{3,4}")


def keep_workbook_picture(content: bytes, suffix: str) -> str:
    """Returns what its cell holds. Drawing needs a file, and the game's folder is not ours."""
    name = f"in-workbook-{digest(content)[:20]}{suffix}"
    path = workbook_picture(name)
    kept = path.stat() if path.is_file() else None
    if not kept or kept.st_size != len(content):
        make_room(path.parent)
        write_atomically(path, content)
    elif time.time() - kept.st_mtime > DAY:
        with suppress(OSError):
            path.touch()
    return name


def is_from_workbook(cell: str) -> bool:
    return bool(_FROM_WORKBOOK.fullmatch(cell))


def workbook_picture(cell: str) -> Path:
    return cache_folder() / "workbook-pictures" / cell
