"""`tts-tools adopt`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tts_tools.cli.flag_types import FILE
from tts_tools.cli.options import jobs_option, named_selection_option, output_option, reported
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("adopt")
@click.argument("source", metavar="GAME")
@click.argument("save", metavar="SAVE.json", type=FILE)
@named_selection_option
@jobs_option
@output_option
@reading_options
@reported("to_upload", adopted=0, lock=None)
def command(
    report: "Report",
    source: str,
    save: Path,
    reading: "ReadOptions",
    output: Path,
    jobs: int | None,
    selection: str | None,
) -> None:
    """Learn Steam Cloud addresses from a game saved after "Upload All".

    They go into images.lock, and builds keep them for every image that has not changed.

    \b
    Example:
      tts-tools adopt my-game TS_Save_12.json
    """
    from tts_tools import api
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path

    for game in each_game(report, [source], reading):
        with report.progress(game.name) as progress:
            adopted = api.adopt(
                game, save, output, selection=selection, jobs=jobs, progress=progress
            )
        report.add(adopted.problems)
        lock, left = adopted.lock, adopted.to_upload
        report.data.update(adopted=len(adopted.addresses), lock=lock, to_upload=left)
        learnt = plural(len(adopted.addresses), "address", "addresses")
        step = (
            f"Still to upload: {', '.join(image.name for image in left)}. Take what wears them "
            'out of its bag, press "Upload All", save, and adopt again.'
            if left
            else "Every image is online. Next: tts-tools package, or build to play."
        )
        report.conclude(f"Kept {learnt} in {short_path(lock)}. {step}")
