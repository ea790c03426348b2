"""`tts-tools edit`: the whole tool as a page in the browser."""

from typing import TYPE_CHECKING

import click

from tts_tools.cli.options import reported
from tts_tools.cli.reading import reading_options
from tts_tools.cli.serving import keep_serving, page_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("edit")
@click.argument("game", required=False)
@page_options
@reading_options
@reported(url=None)
def command(
    report: "Report", game: str | None, port: int | None, no_open: bool, reading: "ReadOptions"
) -> None:
    """Set up, draw and ship a game in the browser.

    GAME is a game folder, a spreadsheet, a Google Sheets link or an example's name.
    With none, the page asks. A spreadsheet is never written to. Stop it with Ctrl+C.

    \b
    Examples:
      tts-tools edit
      tts-tools edit my-cards.xlsx
    """
    from dataclasses import asdict
    from pathlib import Path

    from tts_tools import api
    from tts_tools.readers.sources import settings_file

    here = Path.cwd() if settings_file(Path.cwd()) else None
    page = api.edit(game or here, port=port, **asdict(reading))
    keep_serving(report, page, "The editor is at {} for as long as this runs.", no_open)
