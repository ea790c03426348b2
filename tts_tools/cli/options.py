"""What commands share, so that flags and exit statuses are the same everywhere."""

import functools
from collections.abc import Callable
from typing import Any

import click

from tts_tools.cli.flag_types import Folder, OutputFolder

output_option = click.option(
    "-o",
    "--output",
    type=OutputFolder(),
    default="build",
    metavar="DIR",
    help="Write under DIR/<game>/ instead of build/<game>/.",
)
base_url_option = click.option(
    "--base-url", metavar="URL", help="The web address of the folder that will hold the images."
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use at most N processes. Default: one for each core.",
)


def install_options(function: Callable[..., None]) -> Callable[..., None]:
    install = click.option(
        "--install", is_flag=True, help="Also put the results into Tabletop Simulator."
    )
    tts_dir = click.option(
        "--tts-dir",
        type=Folder(),
        metavar="DIR",
        help="Install into this folder, the one that holds Saves.",
    )
    return install(tts_dir(function))


def reported(*list_keys: str, **other_keys: object) -> Callable[..., Callable[..., None]]:
    """Give a command `--json`, `--quiet`, and a `Report` as its first argument.

    The keys are those that its JSON always has: `list_keys` start as empty lists.
    """

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        @click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
        @click.option("-q", "--quiet", is_flag=True, help="Print only problems.")
        @functools.wraps(function)
        def run(as_json: bool, quiet: bool, **arguments: Any) -> None:
            from tts_tools.base.workers import tune_memory
            from tts_tools.cli.report import Report

            tune_memory()
            data: dict[str, Any] = {key: [] for key in list_keys}
            report = Report(as_json=as_json, quiet=quiet, data=data | other_keys)
            with report.catching():
                function(report, **arguments)
            raise click.exceptions.Exit(report.finish())

        return run

    return decorate


named_selection_option = click.option(
    "--selection", metavar="NAME", help="Only this one of the [[selections]] in game.toml."
)


def part_options(function: Callable[..., None]) -> Callable[..., None]:
    """Part of a game, passed on as `selection`, `components` and `where`."""
    where = click.option(
        "--where", metavar="EXPR", help="Only the rows that meet this, such as \"set == 'Frost'\"."
    )
    components = click.option(
        "--component",
        "components",
        multiple=True,
        metavar="NAME",
        help="Only this component. Repeat it for more.",
    )
    return components(where(named_selection_option(function)))


def selection_options(function: Callable[..., None]) -> Callable[..., None]:
    """`part_options`, and `--deck` and `--card`, passed on as `decks` and `cards`."""
    for kind in ("card", "deck"):
        function = click.option(
            f"--{kind}",
            f"{kind}s",
            multiple=True,
            metavar="NAME",
            help=f"Only this {kind}. Repeat it for more.",
        )(function)
    return part_options(function)
