"""`preview` and `edit`."""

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


def edit(
    source: str | Path | None = None, *, port: int | None = None, **reading: Any
) -> AbstractContextManager[str]:
    """As `preview`, with a page that can change the game. Its address holds the secret for that.

    A spreadsheet, a link or an example gets a game folder of its own. With no source, the page
    asks for one. The calling script needs the usual `if __name__ == "__main__":` guard.
    """
    from tts_tools.workbench.editing.routes import editing

    return editing(source, ReadOptions(**reading), port)
