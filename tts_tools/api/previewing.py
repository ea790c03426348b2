"""`preview`."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from tts_tools.readers import ReadOptions
from tts_tools.workbench.server import serving


def preview(
    *sources: str | Path, port: int | None = None, **reading: Any
) -> AbstractContextManager[str]:
    """Serve the games' page for the length of a `with` block, which is given its address.

    The page reads each game again on every save. Other keywords are those of `load`.
    """
    return serving(sources, ReadOptions(**reading), port)
