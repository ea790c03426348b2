"""`tts-tools upload`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tts_tools.cli.flag_types import Folder, one_of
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
    from tts_tools.publish.gamecrafter import AtShop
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
@click.option(
    "--to",
    type=one_of("gamecrafter"),
    help="Instead, put the game into your account at this print shop.",
)
@click.option("--dry-run", is_flag=True, help="With --to: say what would change, and send nothing.")
@click.option(
    "--designer", metavar="NAME", help="With --to: which of your designers owns the game."
)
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
    to: str | None,
    dry_run: bool,
    designer: str | None,
    **hosting: str | None,
) -> None:
    """Build with web addresses, and put the new images on the game's host.

    The flags override [hosting] in game.toml. A bucket's keys are read from AWS_ACCESS_KEY_ID
    and AWS_SECRET_ACCESS_KEY. Nothing on the host is replaced or deleted.

    With --to gamecrafter, make or update a private game at The Game Crafter. Your login is read
    from TGC_API_KEY_ID, TGC_USERNAME and TGC_PASSWORD.

    \b
    Examples:
      tts-tools upload kort --folder site/kort --base-url https://example.com/kort/
      tts-tools upload kort --to gamecrafter --dry-run
    """
    from tts_tools import api

    if folder and hosting["bucket"]:
        raise click.UsageError("Give --folder or --bucket, not both.")
    if to and (folder or any(hosting.values())):
        raise click.UsageError("--to sends to a print shop. Leave out the flags of an image host.")
    if (dry_run or designer) and not to:
        raise click.UsageError("--dry-run and --designer go with --to gamecrafter.")
    if to:
        report.data |= {"dry_run": dry_run, "changes": [], "by_hand": []}
    for game in each_game(report, [source] if source else [], reading):
        with report.catching():
            if to:
                with report.progress(game.name) as progress:
                    sent = api.upload_to_gamecrafter(
                        game,
                        output,
                        selection=selection,
                        designer=designer,
                        dry_run=dry_run,
                        jobs=jobs,
                        progress=progress,
                    )
                _report_shop(report, sent, dry_run)
                continue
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


def _report_shop(report: "Report", sent: "AtShop", dry_run: bool) -> None:
    from tts_tools.base.problems import has_errors, plural
    from tts_tools.cli.report import short_path

    report.add(sent.problems)
    report.data["uploaded"] += len(sent.uploaded)
    report.data["skipped"] += len(sent.skipped)
    report.data["changes"] += [{"action": action, "name": name} for action, name in sent.changes]
    report.data["by_hand"] += sent.by_hand
    if dry_run:
        for action, name in sent.changes:
            report.say(f"Would {action} {name}")
    added, changed, removed = (
        sum(action == each for action, _ in sent.changes) for each in ("add", "change", "remove")
    )
    pictures, there = plural(len(sent.uploaded), "picture"), len(sent.skipped)
    report.conclude(
        f"{sent.title}: would send {pictures} ({there} there already), and add {added}, change "
        f"{changed} and remove {removed} things at The Game Crafter."
        if dry_run
        else f"{sent.title}: {pictures} sent to The Game Crafter, {there} there already. "
        f"{added} added, {changed} changed, {removed} removed."
    )
    if sent.by_hand:
        report.conclude(f"To add by hand at the shop: {'; '.join(sent.by_hand)}.")
    if has_errors(sent.problems):
        report.conclude("It is not complete. Fix the above and run it again.")
    elif dry_run:
        proofs = short_path(sent.folder / "proofs")
        report.conclude(f"Nothing was sent. Next: look through {proofs}, and leave out --dry-run.")
    elif sent.changes:
        report.conclude("Next: open the game at thegamecrafter.com, and proof the new pictures.")
