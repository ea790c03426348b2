"""`tts-tools package`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tts_tools.cli.flag_types import FILE
from tts_tools.cli.options import (
    base_url_option,
    jobs_option,
    output_option,
    part_options,
    reported,
)
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("package")
@click.argument("source", required=False, metavar="[GAME]")
@click.option(
    "--save",
    type=FILE,
    metavar="SAVE.json",
    help="The mod is this table of your own, brought up to date as by `update`.",
)
@click.option(
    "--by-name", is_flag=True, help="With --save: also take over cards that have a row's name."
)
@base_url_option
@click.option("--allow-illegal", is_flag=True, help="Package decks that break the game's rules.")
@click.option(
    "--allow-missing-pictures",
    is_flag=True,
    help="Package cards whose pictures are missing or damaged.",
)
@click.option(
    "--keep-tooltips", is_flag=True, help="Keep a tooltip's text though the card does not show it."
)
@click.option("--online", is_flag=True, help="Also fetch each image's address.")
@click.option(
    "--since",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="ZIP",
    help="List the changes since this package. Default: since the last one.",
)
@part_options
@jobs_option
@output_option
@reading_options
@reported("files", "to_upload")
def command(
    report: "Report", source: str | None, reading: "ReadOptions", output: Path, **options: Any
) -> None:
    """Validate, check and playtest the mod, then write all that the Workshop asks for.

    The upload itself happens inside Tabletop Simulator; the package holds the steps.

    \b
    Example:
      tts-tools package kort --base-url https://example.com/kort/
    """
    from tts_tools import api
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path

    for game in each_game(report, [source] if source else [], reading):
        with report.catching():
            with report.progress(game.name) as progress:
                packaged = api.package(game, output, progress=progress, **options)
            report.add(packaged.problems)
            report.data["files"] += packaged.files
            if local := packaged.to_upload:
                report.data["to_upload"] += local
                report.conclude(
                    f"Only this computer can see {plural(len(local), 'image')}, so "
                    '"Upload All" in the game\'s Cloud Manager must come first.'
                )
            report.conclude(
                f"Packaged {packaged.title}: {short_path(packaged.zip)}. The upload happens inside "
                f"Tabletop Simulator. Next: follow {short_path(packaged.steps)}."
            )
