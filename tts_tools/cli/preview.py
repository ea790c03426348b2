"""`tts-tools preview`: live cards in the browser."""

from typing import TYPE_CHECKING

import click

from tts_tools.cli.options import reported
from tts_tools.cli.reading import reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("preview")
@click.argument("game", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port; 0 is any free one. Default: 8750, or the next free one.",
)
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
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
    import time
    import webbrowser
    from contextlib import suppress
    from dataclasses import asdict

    from tts_tools import api
    from tts_tools.readers import find_games

    games = find_games([game] if game else [])
    with suppress(KeyboardInterrupt), api.preview(*games, port=port, **asdict(reading)) as url:
        report.data["url"] = url
        report.conclude(f"The preview is at {url} and follows every save. Ctrl+C stops it.")
        report.finish()
        if not no_open:
            webbrowser.open(url)
        while True:
            time.sleep(3600)
    raise click.exceptions.Exit(0)
