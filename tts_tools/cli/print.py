"""`tts-tools print`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from tts_tools.cli.flag_types import Millimetres, one_of
from tts_tools.cli.options import jobs_option, output_option, reported, selection_options
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.game.model import Game
    from tts_tools.press.printing import Printed
    from tts_tools.readers import ReadOptions


def _paper(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    from tts_tools.game.paper import parse_paper

    try:
        return None if text is None else parse_paper(text).name
    except ValueError as failure:
        raise click.BadParameter(str(failure)) from None


def _length(flag: str, least: int, most: int, text: str) -> Callable[..., Any]:
    text += f" From {least} to {most}."
    return click.option(flag, type=Millimetres(least, most), metavar="MM", help=text)


@click.command("print")
@click.argument("game", required=False)
@click.option(
    "--paper",
    metavar="SIZE",
    callback=_paper,
    help="a4, letter, a3, a5, legal, tabloid, or such as 4x6in. Default: your country's.",
)
@click.option(
    "--style",
    type=one_of("grid", "duplex", "fold"),
    help="Fronts only (the default), backs on the reverse, or backs across a fold.",
)
@selection_options
@click.option("--changed", is_flag=True, help="Only what differs from the last print.")
@click.option("--low-ink/--full-ink", default=None, help="White backgrounds and black text.")
@click.option(
    "--marks",
    type=one_of("crosses", "margin", "lines", "none"),
    help="The cut marks. Default: crosses.",
)
@click.option("--flip", type=one_of("long", "short"), help="The edge for duplex. Default: long.")
@_length("--offset-x", -20, 20, "Move duplex backs to the right.")
@_length("--offset-y", -20, 20, "Move duplex backs down.")
@_length("--bleed", 0, 10, "Extra picture around each card.")
@_length("--gap", 0, 50, "Blank paper between cards.")
@_length("--gutter", 0, 50, "Blank paper across the fold. Default: 6.")
@_length("--margin", 0, 50, "The least blank paper at the edge. Default: 6.")
@click.option("--box/--no-box", default=None, help="Also make a tuck box for each deck.")
@click.option("--booklet/--no-booklet", default=None, help="Also make the rules as a booklet.")
@click.option(
    "--card-thickness",
    type=Millimetres(0.05, 3),
    metavar="MM",
    help="For the box: one card, with any sleeve. Default: 0.32.",
)
@click.option("--dpi", type=click.IntRange(300, 1200), metavar="N", help="Default: 300.")
@click.option(
    "--color-profile", metavar="FILE", help="A printer's ICC profile, for CMYK. Or: srgb."
)
@jobs_option
@output_option
@reading_options
@reported("files")
def command(report: "Report", game: str | None, reading: "ReadOptions", **options: Any) -> None:
    """Make a print-and-play PDF.

    \b
    Examples:
      tts-tools print my-cards.xlsx
      tts-tools print kort --style duplex --paper letter
      tts-tools print kort --changed --low-ink
    """
    from tts_tools import api

    for loaded in each_game(report, [game] if game else [], reading):
        with report.catching():
            with report.progress(loaded.name) as progress:
                printed = api.print_cards(loaded, progress=progress, **options)
            report.add(printed.problems)
            report.data["files"] += printed.files
            _conclude(report, loaded, printed)


def _conclude(report: "Report", game: "Game", printed: "Printed") -> None:
    from tts_tools.base.problems import cards_and_pieces, plural
    from tts_tools.cli.report import short_path

    if not printed.files:
        report.conclude(f"No card of {game.name} differs from the last print. Nothing to print.")
        return
    for extra in printed.files[1:]:
        report.conclude(f"Also made: {short_path(extra)}")
    if printed.to_find:
        report.conclude(f"You will also need: {'; '.join(printed.to_find)}.")
    what = cards_and_pieces(printed.copies, printed.pieces) or "that list"
    report.conclude(
        f"Put {what} on {plural(printed.pages, 'page')} of "
        f"{printed.paper.capitalize()} paper, in {short_path(printed.files[0])}. "
        'Next: print it at 100 %, not "fit to page".'
    )
