"""`tts-tools build`."""

import re
from typing import TYPE_CHECKING, Any

import click

from tts_tools.cli.flag_types import one_of
from tts_tools.cli.options import (
    base_url_option,
    install_options,
    jobs_option,
    output_option,
    part_options,
    reported,
)
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions

_PORT = click.IntRange(1, 65535)


def _grid(context: click.Context, option: click.Parameter, text: str | None) -> dict[str, int]:
    if text is None:
        return {}
    if found := re.fullmatch(r"([2-9]|10) ?[xX×] ?([2-7])", text.strip()):
        return {"columns": int(found[1]), "rows": int(found[2])}
    raise click.BadParameter("Give columns and rows, from 2x2 to 10x7.")


@click.command("build")
@click.argument("games", nargs=-1, metavar="[GAME]...")
@install_options
@base_url_option
@click.option("--image-format", type=one_of("jpeg", "png"), help="Default: jpeg.")
@click.option("--grid", metavar="CxR", callback=_grid, help="The largest sheet. Default: 7x5.")
@click.option(
    "--cell-width",
    type=click.IntRange(32, 2048),
    metavar="PX",
    help="A card's width on the sheets. Default: 585.",
)
@click.option("--no-cache", is_flag=True, help="Draw everything again.")
@click.option("--watch", is_flag=True, help="Build again on every save, until Ctrl+C.")
@click.option("--push", is_flag=True, help="Also replace the cards in the running game.")
@click.option("--game-port", type=_PORT, metavar="N", help="Where --push sends. Default: 39999.")
@click.option("--reply-port", type=_PORT, metavar="N", help="Where it listens. Default: 39998.")
@part_options
@jobs_option
@output_option
@reading_options
@reported("games")
def command(
    report: "Report",
    games: tuple[str, ...],
    reading: "ReadOptions",
    image_format: str | None,
    grid: dict[str, int],
    cell_width: int | None,
    watch: bool,
    game_port: int | None,
    reply_port: int | None,
    **options: Any,
) -> None:
    """Make deck sheets, saved objects and a table.

    GAME is a game folder, a spreadsheet, a Google Sheets link or an example's name.

    \b
    Examples:
      tts-tools build my-cards.xlsx --install
      tts-tools build my-cards.xlsx --watch --push
      tts-tools build kort --base-url https://example.com/kort/
    """
    from contextlib import closing

    from tts_tools.cli.builder import Builder
    from tts_tools.game.editions import means_all

    if options["push"] and means_all(reading.lang):
        raise click.UsageError("A table is in one language. With --push, name that one.")
    sheets = {"format": image_format, "cell_width": cell_width, **grid}
    ports = {"game_port": game_port, "reply_port": reply_port}
    with closing(Builder(report, sheets, ports, **options)) as builder:
        if watch:
            from tts_tools.cli.rebuilding import keep_building

            keep_building(builder, games, reading)
            raise click.exceptions.Exit(0)
        for game in each_game(report, games, reading):
            builder.build(game)
