"""Tells whether a file's content is still the same."""

import hashlib
import time
from pathlib import Path

SECONDS_TO_SETTLE = 3


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def settled_state(path: Path) -> tuple[int, ...] | None:
    """What any later change to the file will alter. None if it has only just been written.

    Some drives keep times to two seconds, so a second write so soon could go unnoticed.
    """
    state = path.stat()
    if time.time() - state.st_mtime < SECONDS_TO_SETTLE:
        return None
    return state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns
