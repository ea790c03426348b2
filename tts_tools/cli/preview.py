"""`tts-tools preview`: live cards in the browser."""

from typing import TYPE_CHECKING

import click

from tts_tools.cli.options import reported
from tts_tools.cli.reading import reading_options
from tts_tools.cli.serving import keep_serving, page_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("preview")
@click.argument("game", required=False)
@page_options
@reading_options
@reported(url=None)
def command(
    report: "Report", game: str | None, port: int | None, no_open: bool, reading: "ReadOptions"
) -> None:
    """Show the cards in the browser, redrawn on every save.

    GAME is a game folder, a spreadsheet, a Google Sheets link or an example's name.
    Stop it with Ctrl+C.

    \b
    Examples:
      tts-tools preview my-cards.xlsx
      tts-tools preview kort --port 9000 --no-open
    """
    from dataclasses import asdict

    from tts_tools import api
    from tts_tools.readers import find_games

    page = api.preview(*find_games([game] if game else []), port=port, **asdict(reading))
    keep_serving(report, page, "The preview is at {} and follows every save.", no_open)
