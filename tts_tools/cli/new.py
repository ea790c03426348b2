"""`tts-tools new`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tts_tools.cli.flag_types import FILE, Folder
from tts_tools.cli.options import reported
from tts_tools.cli.reading import reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("new")
@click.argument("folder", metavar="DIR", type=FILE)
@click.option(
    "--from",
    "source",
    metavar="GAME",
    help="Start from your spreadsheet, a Google Sheets link, an example, or a mod's .json file.",
)
@click.option(
    "--pictures",
    type=Folder(exists=True),
    multiple=True,
    metavar="DIR",
    help="With --from: also copy the cards' pictures from this folder. Repeat it for more.",
)
@click.option(
    "--allow-private",
    is_flag=True,
    help="With a save: also fetch pictures from this computer or a private network.",
)
@click.option(
    "--tts-dir",
    type=Folder(exists=True),
    metavar="DIR",
    help="With a save: Tabletop Simulator's folder, whose Mods holds its pictures.",
)
@reading_options
@reported("files")
def command(
    report: "Report",
    folder: Path,
    source: str | None,
    pictures: tuple[Path, ...],
    allow_private: bool,
    tts_dir: Path | None,
    reading: "ReadOptions",
) -> None:
    """Start a game folder. Nothing is ever overwritten.

    \b
    Examples:
      tts-tools new my-game
      tts-tools new my-game --from my-cards.xlsx
      tts-tools new my-game --from my-cards.xlsx --pictures Photos
      tts-tools new my-game --from kort
      tts-tools new my-game --from TS_Save_12.json
    """
    from dataclasses import asdict

    from tts_tools import api
    from tts_tools.api.starting import is_save
    from tts_tools.cli.report import short_path

    if os.path.isfile(folder):  # noqa: PTH113
        raise click.UsageError(
            f'"{folder}" is a file, and DIR is the folder to make. To start from a spreadsheet: '
            f'tts-tools new my-game --from "{folder}"'
        )
    if pictures and source is None:
        raise click.UsageError("--pictures needs --from, with the spreadsheet that names them.")
    from_save = source is not None and is_save(source)
    if from_save and pictures:
        raise click.UsageError("--pictures goes with a spreadsheet. A save names its own.")
    if (allow_private or tts_dir) and not from_save:
        raise click.UsageError("--allow-private and --tts-dir need --from, with a save.")
    with report.progress("Pictures") as progress:
        started = api.new(
            folder,
            source,
            pictures=pictures,
            allow_private=allow_private,
            tts_dir=tts_dir,
            progress=progress,
            **asdict(reading),
        )
    if from_save:
        report.data["missing"] = [{"address": a, "reason": r} for a, r in started.missing.items()]
    report.add(started.problems)
    if source is not None:
        report.data["choices"] = started.choices
    for line in started.summary:
        report.say(line)
    report.data["files"] += started.files
    names = dict.fromkeys(
        parts[0] + "/" * (len(parts) > 1)
        for file in started.files
        if (parts := file.relative_to(started.folder).parts)
    )
    place = short_path(started.folder)
    named = "this folder" if place == "." else place
    if from_save:
        report.conclude(
            f"Started a game in {named}, with {', '.join(names)}. "
            f'Next: tts-tools print "{place}", or tts-tools preview "{place}".'
        )
        return
    report.conclude(
        f"Started a game in {named}, with {', '.join(list(names)[:10])}. Edit the files there; "
        "its name, shown on the backs, is in game.toml. "
        f'Next: tts-tools preview "{place}", or tts-tools build "{place}" --install.'
    )
