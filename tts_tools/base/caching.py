"""Where the cache lies, and what keeps its folders from growing without end."""

import math
import os
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

MOST_SOURCE_BYTES = 1_000_000_000
DAY = 86_400


def trim(folder: Path, room: float, spared_since: float = math.inf) -> None:
    """Drops the oldest files until the rest fit. Other processes may be doing so too."""
    files = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                files.append((entry.stat().st_mtime, entry.stat().st_size, entry.name))
    for written, size, name in sorted(files, reverse=True):
        room -= size
        if room < 0 and written < spared_since:
            with suppress(OSError):
                (folder / name).unlink()


def make_room(folder: Path) -> None:
    """For files that a job reads again. Their users renew them daily, and so keep them."""
    _trim_daily(folder, time.time() // DAY)


@lru_cache(maxsize=8)
def _trim_daily(folder: Path, day: float) -> None:
    trim(folder, MOST_SOURCE_BYTES, time.time() - 2 * DAY)


def cache_folder() -> Path:
    """Where downloads are kept between runs. `TTS_TOOLS_CACHE` moves it."""
    if chosen := os.environ.get("TTS_TOOLS_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tts-tools", appauthor=False)
