"""File names that every system accepts, links that lead out, atomic writes, the cache folder."""

import errno
import hashlib
import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from tts_tools.base.problems import Problem, error

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.I)
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]')
# Leaves room for folders within Windows' 260 characters, and within 255 bytes of UTF-8.
_LONGEST_NAME = 56
SECONDS_TO_SETTLE = 3
MOVE_PAUSES = (0.02, 0.1, 0.3, 0.6) if sys.platform == "win32" else ()


def safe_name(text: str, fallback: str = "unnamed") -> str:
    """`text` as a file name without extension, changed only where some system would refuse it."""
    name = _NOT_IN_A_NAME.sub(" ", unicodedata.normalize("NFC", text))
    name = " ".join(name.split())[:_LONGEST_NAME].strip(". ") or fallback
    return f"_{name}" if _RESERVED_ON_WINDOWS.fullmatch(name) else name


def is_refused_on_windows(name: str) -> bool:
    return bool(_NOT_IN_A_NAME.search(name) or _RESERVED_ON_WINDOWS.fullmatch(name))


def slug(text: str, fallback: str = "unnamed") -> str:
    """`text` in lower-case ASCII letters, digits and hyphens, as for a web address."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return safe_name("-".join(re.findall(r"[a-z0-9]+", plain.lower())), fallback).rstrip("-")


def native_slug(text: str, fallback: str = "unnamed") -> str:
    """As `slug`, but letters of other scripts stay."""
    kept = (
        slug(c, "") or (c if unicodedata.category(c)[0] in "LMN" else " ")
        for c in unicodedata.normalize("NFC", text).lower()
    )
    return safe_name("-".join("".join(kept).split()), fallback).rstrip("-")


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, numbered where two would be one file on a system that ignores case."""
    taken: set[str] = set()
    last_number: dict[str, int] = {}
    result = []
    for name in names:
        candidate, folded = name, name.casefold()
        while candidate.casefold() in taken:
            last_number[folded] = last_number.get(folded, 1) + 1
            candidate = f"{name}-{last_number[folded]}"
        taken.add(candidate.casefold())
        result.append(candidate)
    return result


def leads_out(path: Path, folder: Path) -> bool:
    """Whether `path` really lies outside `folder`, by `..`, a symbolic link or a junction.

    A folder may come from a stranger, and must not bring the user's other files within reach.
    """
    # Unlike `Path.resolve`, this does not raise for a link that points at itself.
    return not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def link_problem(path: Path) -> Problem:
    """For a path that `leads_out`."""
    message = (
        f'This is a link to "{os.path.realpath(path)}", and links that lead out of a folder are '
        "not followed. Delete the link, or put a real copy in its place."
    )
    return error("link-leads-out", message, path)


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


def cache_folder() -> Path:
    """Where downloads are kept between runs. `TTS_TOOLS_CACHE` moves it."""
    if chosen := os.environ.get("TTS_TOOLS_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tts-tools", appauthor=False)


def picture_folders() -> list[Path]:
    """The folders outside any game from which the user lets pictures come."""
    listed = os.environ.get("TTS_TOOLS_PICTURE_FOLDERS", "").split(os.pathsep)
    return [Path(folder) for folder in listed if folder]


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
