"""Replaces files in one step, and says in plain words what the system refused."""

import errno
import os
import sys
import time
from pathlib import Path

from tts_tools.base.problems import Problem, error

MOVE_PAUSES = (0.02, 0.1, 0.3, 0.6) if sys.platform == "win32" else ()


def move(source: Path, target: Path) -> None:
    """Replace `target`. Windows refuses while a virus scanner or OneDrive reads either file."""
    for pause in MOVE_PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that a reader sees the old file or the new, never half."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        temporary.write_bytes(data)
        move(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def file_problem(failure: OSError, path: Path | None = None) -> Problem:
    """What the system refused, in a designer's words."""
    named = failure.filename2 or failure.filename
    file = path or (Path(os.fsdecode(named)) if isinstance(named, str | bytes | Path) else None)
    if failure.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return error("disk-full", "The disk is full. Free some space and try again.", file)
    if isinstance(failure, PermissionError) or failure.errno == errno.EROFS:
        message = (
            "Access was denied. If another program (a PDF viewer, Excel) has this file open, "
            "close it there. Otherwise check its permissions, or work in a folder of your own."
        )
        return error("access-denied", message, file)
    if isinstance(failure, FileExistsError | NotADirectoryError):
        message = "A file stands where a folder is needed. Move it, or choose another folder."
        return error("not-a-folder", message, file)
    return error("file-error", f"{failure.strerror or failure}. Check the path.", file)
