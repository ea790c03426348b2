"""`tts-tools self-test`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tts_tools.cli.options import install_options, output_option, reported

if TYPE_CHECKING:
    from tts_tools.cli.report import Report


@click.command("self-test")
@install_options
@output_option
@reported(save=None)
def command(report: "Report", install: bool, tts_dir: Path | None, output: Path) -> None:
    """Make a save that tries tts-tools in the real game.

    Once loaded, it checks what tts-tools takes for granted, asks you about what only a person
    can see, and writes a report into the notebook.

    \b
    Examples:
      tts-tools self-test --install
    """
    from tts_tools import api
    from tts_tools.cli.report import short_path

    with report.progress("self-test") as progress:
        built = api.self_test(output, progress=progress)
    report.add(built.problems)
    step = f"Wrote {short_path(built.save)}. Next: add --install to put it into Tabletop Simulator."
    if install or tts_dir is not None:
        installed = api.install(built, tts_dir)
        report.add(installed.problems)
        built = installed.copy
        step = (
            f'Installed. Start a hot-seat game for two, load "{built.save.stem}" from Games > '
            "Save & Load, and follow the chat."
        )
    report.data["save"] = built.save
    report.conclude(step)
