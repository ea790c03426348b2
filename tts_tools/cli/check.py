"""`tts-tools check`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tts_tools.cli.flag_types import FILE
from tts_tools.cli.options import reported

if TYPE_CHECKING:
    from tts_tools.cli.report import Report


@click.command("check")
@click.argument("saves", nargs=-1, required=True, metavar="SAVE.json...", type=FILE)
@click.option("--online", is_flag=True, help="Also fetch each address, and judge what comes back.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@reported(decks=0, cards=0)
def command(report: "Report", saves: tuple[Path, ...], online: bool, strict: bool) -> None:
    """Check any save or saved object for what would break in the game.

    Looks at decks, scripts and image addresses, inside bags too. Scripts are never run, and
    nothing is fetched without --online.

    \b
    Example:
      tts-tools check TS_Save_12.json --online
    """
    from tts_tools import api
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path

    report.strict = strict
    with report.progress("Checking") as progress:
        results = api.check(*saves, online=online, progress=progress)
    for save, checked in results.items():
        report.add(checked.problems)
        report.data["decks"] += checked.decks
        report.data["cards"] += checked.cards
        errors = sum(problem.level == "error" for problem in checked.problems)
        report.conclude(
            f"{short_path(save)}: {plural(checked.decks, 'deck')}, "
            f"{plural(checked.cards, 'card')}; {plural(errors, 'error')}, "
            f"{plural(len(checked.problems) - errors, 'warning')}."
        )
