"""`tts-tools update`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tts_tools.cli.flag_types import FILE, Folder
from tts_tools.cli.options import base_url_option, jobs_option, output_option, reported
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions
    from tts_tools.tts.update.files import Updated

_LISTS = ("changed", "added", "removed", "left_over", "unmatched", "absent")


@click.command("update")
@click.argument("source", metavar="GAME")
@click.argument("save", metavar="SAVE.json", type=FILE)
@click.option("--by-name", is_flag=True, help="Also take over cards that have a row's name.")
@click.option("--remove", is_flag=True, help="Take out copies that the game has lost.")
@click.option("--no-add", is_flag=True, help="Put no missing copies into the decks.")
@click.option(
    "--table-script", is_flag=True, help="Also renew the table's script, if a build wrote it."
)
@click.option("--install", is_flag=True, help="Also put the new save into Tabletop Simulator.")
@click.option(
    "--tts-dir",
    type=Folder(),
    metavar="DIR",
    help="Install into this folder, the one that holds Saves.",
)
@base_url_option
@jobs_option
@output_option
@reading_options
@reported("files", *_LISTS, installed=None)
def command(
    report: "Report",
    source: str,
    save: Path,
    reading: "ReadOptions",
    output: Path,
    no_add: bool,
    **options: Any,
) -> None:
    """Put today's cards and pieces into a table that you arranged by hand.

    It writes a new save. All else on the table stays as it is, and so does SAVE.json.

    \b
    Examples:
      tts-tools update my-game TS_Save_12.json --install
      tts-tools update my-game TS_Save_12.json --by-name
    """
    from tts_tools import api

    if source.lower().endswith(".json") and save.suffix.lower() != ".json":
        raise click.UsageError(f'The game comes first: tts-tools update "{save}" "{source}"')
    for game in each_game(report, [source], reading):
        with report.catching():
            with report.progress(game.name) as progress:
                updated = api.update(
                    game, save, output, add=not no_add, progress=progress, **options
                )
            _tell(report, updated)


def _tell(report: "Report", updated: "Updated") -> None:
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path
    from tts_tools.game.languages import language_name
    from tts_tools.tts.update.models import tallied

    changes = updated.changes
    report.add(updated.problems)
    report.data["files"] += updated.files
    report.data["installed"] = updated.installed
    for key in _LISTS:
        report.data[key] += ({"name": n, "count": c} for n, c in getattr(changes, key).items())
    lines = {
        "Renewed": changes.changed,
        "Added": changes.added,
        "Taken out": changes.removed,
        "Left as they are": changes.unmatched,
        "In your game, but not in this save": changes.absent,
    }
    game = updated.game
    edition = f"In {language_name(game.language)}: " if game.edition.is_translation else ""
    for heading, names in lines.items():
        if names:
            report.say(f"{edition}{heading} ({names.total():,}): {tallied(names)}.")
    if changes.table_script:
        report.say("Renewed the table's script and panel.")
    found = plural(changes.found, "card or piece", "cards and pieces")
    state = ", all up to date" if changes.is_empty and not changes.left_over else ""
    place = "Objects > Saved Objects" if updated.is_saved_object else "Games > Save & Load"
    next_step = (
        f"It is installed as {short_path(updated.installed)}: find it under {place}."
        if updated.installed
        else "Add --install to put it into Tabletop Simulator."
    )
    if updated.pictures:
        report.conclude(
            'Other players cannot see the new pictures until you press "Upload All" in the '
            "game's Cloud Manager, and save again."
        )
    report.conclude(f"Found {found} of yours{state}. Wrote {short_path(updated.save)}. {next_step}")
