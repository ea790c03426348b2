"""`tts-tools export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tts_tools.cli.flag_types import one_of
from tts_tools.cli.options import jobs_option, output_option, reported, selection_options
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions

_NEXT_STEPS = {
    "png": "Any backs are in backs/.",
    "pcio": "Next: start a room on playingcards.io or virtualtabletop.io, and import it.",
    "site": "Next: open index.html, and copy the whole folder to your web host.",
    "screentop": 'Next: read "How to set up.txt".',
}


@click.command("export")
@click.argument("game", required=False)
@click.option(
    "--for",
    "target",
    required=True,
    type=one_of("png", "gamecrafter", "mpc", "drivethru", "pcio", "screentop", "site"),
    help="Plain PNG files at trim size, a print shop, a table in the browser, or a web site.",
)
@selection_options
@click.option(
    "--color-profile",
    metavar="FILE",
    help="For drivethru: the shop's ICC profile, for CMYK. Or: srgb.",
)
@click.option(
    "--site-url", metavar="URL", help="For site: its web address, so that links show pictures."
)
@click.option(
    "--since",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="ZIP",
    help="For site: list the changes since this package. Default: since the last export.",
)
@jobs_option
@output_option
@reading_options
@reported("files", "extras")
def command(
    report: "Report", game: str | None, reading: "ReadOptions", target: str, **options: Any
) -> None:
    """Make a picture of each card, a web site, or files for a print shop or browser table.

    \b
    Examples:
      tts-tools export my-cards.xlsx --for png
      tts-tools export ko-inc --for gamecrafter
    """
    from tts_tools import api
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path

    step = _NEXT_STEPS.get(target, 'Next: read "How to upload.txt".')
    for loaded in each_game(report, [game] if game else [], reading):
        with report.catching():
            with report.progress(loaded.name) as progress:
                exported = api.export(loaded, target=target, progress=progress, **options)
            report.add(exported.problems)
            report.data["files"] += exported.files
            report.data["extras"] += exported.extras
            made = plural(len(exported.files), "file")
            report.conclude(f"Exported {made} to {short_path(exported.folder)}. {step}")
