"""`tts-tools upload`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tts_tools.cli.flag_types import Folder
from tts_tools.cli.options import (
    base_url_option,
    jobs_option,
    named_selection_option,
    output_option,
    reported,
)
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.api.uploading import Hosted
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("upload")
@click.argument("source", required=False, metavar="[GAME]")
@base_url_option
@click.option(
    "--folder",
    type=Folder(),
    metavar="DIR",
    help="Copy the images into this folder of your web site.",
)
@click.option("--bucket", metavar="NAME", help="Send the images to this S3 bucket.")
@click.option("--prefix", metavar="PATH", help="The folder inside the bucket.")
@click.option("--endpoint", metavar="URL", help="The address of an S3 service other than Amazon's.")
@click.option("--region", metavar="NAME", help="The bucket's region.")
@named_selection_option
@jobs_option
@output_option
@reading_options
@reported(uploaded=0, skipped=0)
def command(
    report: "Report",
    source: str | None,
    reading: "ReadOptions",
    output: Path,
    jobs: int | None,
    selection: str | None,
    folder: Path | None,
    **hosting: str | None,
) -> None:
    """Build with web addresses, and put the new images on the game's host.

    The flags override [hosting] in game.toml. A bucket's keys are read from AWS_ACCESS_KEY_ID
    and AWS_SECRET_ACCESS_KEY. Nothing on the host is replaced or deleted.

    \b
    Example:
      tts-tools upload kort --folder site/kort --base-url https://example.com/kort/
    """
    from tts_tools import api

    if folder and hosting["bucket"]:
        raise click.UsageError("Give --folder or --bucket, not both.")
    for game in each_game(report, [source] if source else [], reading):
        with report.catching():
            with report.progress(game.name) as progress:
                hosted = api.upload(
                    game,
                    output,
                    selection=selection,
                    jobs=jobs,
                    progress=progress,
                    folder=folder,
                    **hosting,
                )
            report.add(hosted.problems)
            report.data["uploaded"] += len(hosted.uploaded)
            report.data["skipped"] += len(hosted.skipped)
            _conclude(report, hosted)


def _conclude(report: "Report", hosted: "Hosted") -> None:
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path

    done = (
        f"{hosted.built.game.name}: {plural(len(hosted.uploaded), 'image')} put in {hosted.host}, "
        f"{len(hosted.skipped)} there already."
    )
    if hosted.unsent:
        report.conclude(f"{done} {len(hosted.unsent)} not sent: fix the above and run it again.")
    else:
        first = "publish that folder, then " if hosted.is_folder else ""
        save = short_path(hosted.built.save)
        report.conclude(f'{done} Next: {first}run tts-tools check --online "{save}"')
