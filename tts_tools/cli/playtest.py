"""`tts-tools playtest`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tts_tools.cli.options import jobs_option, output_option, reported
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.game.model import Game
    from tts_tools.playtest.results import Playtest, Rate
    from tts_tools.readers import ReadOptions

_BAR_WIDTH = 30
_SNIFFED_BYTES = 2**24


@click.command("playtest")
@click.argument("source", required=False, metavar="[GAME | SAVE.json]")
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="How many to play. Default: 50, or 4 for the monkey, or 1 for a save.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**40),
    default=0,
    metavar="S",
    help="The first game's seed; each next game adds 1. Default: 0.",
)
@click.option(
    "--players", type=click.IntRange(1, 10), metavar="N", help="Seats to fill. Default: 2."
)
@click.option("--monkey", is_flag=True, help="Act at random, even if the game has a bot.")
@click.option(
    "--moves",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
    help="Act at random so many times a game; 0 only loads the table. Default: 500.",
)
@click.option("--log", is_flag=True, help="Show each game's chat.")
@jobs_option
@output_option
@reading_options
@reported("playtests", "unmodelled", games=0, finished=0, errors=0)
def command(report: "Report", source: str | None, reading: "ReadOptions", **options: Any) -> None:
    """Play the built table's own scripts, without the game.

    The game's bot.lua plays whole games. With no bot, a monkey clicks and drags at random.
    It also plays any Tabletop Simulator save, whoever made it.

    \b
    Examples:
      tts-tools playtest my-game
      tts-tools playtest kort --games 200 --players 3
      tts-tools playtest TS_Save_1.json --moves 0
    """
    if source and _is_save(Path(source)):
        _playtest_save(report, Path(source), **options)
        return
    for game in each_game(report, [source] if source else [], reading):
        with report.catching():
            _playtest(report, game, **options)


def _is_save(path: Path) -> bool:
    """A JSON file may hold a game's cards, too."""
    if path.suffix.lower() != ".json" or path.is_dir():
        return False
    if not path.is_file():
        return True
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES).replace(b"\0", b"")
    return any(key in start for key in (b'"ObjectStates"', b'"SaveName"', b'"LuaScript"'))


def _playtest_save(report: "Report", save: Path, **options: Any) -> None:
    from tts_tools import api
    from tts_tools.base.problems import plural

    wanted = {key: options[key] for key in ("moves", "games", "seed", "players", "log")}
    with report.progress(f"Playing {save.name}") as progress:
        played = api.playtest_save(save, progress=progress, **wanted)
    report.add(played.problems)
    totals = {key: getattr(played, key) for key in ("games", "finished", "errors", "unmodelled")}
    report.data |= totals
    details = {key: getattr(played, key) for key in ("name", "scripts", "players", "moves")}
    details["stopped_early"] = played.stopped_early
    found = {"findings": [each.as_json() for each in played.findings], "chats": played.chats}
    report.data["playtests"].append({"player": "monkey", **details, **totals, **found})
    for seed, chat in played.chats.items():
        report.say("\n  ".join((f"Seed {seed}:", *chat)))
    moves = f"the monkey made {plural(played.moves, 'random move')}"
    report.conclude(
        f"{played.name}: {plural(played.scripts, 'script')}; "
        f"{moves if played.moves else 'loaded, with no move made'}; "
        f"{plural(played.errors, 'script error')}."
    )
    if played.stopped_early:
        report.conclude("The playtest stopped early, so there may be more.")
    if played.unmodelled:
        report.conclude(f"Not modelled, and so not tested: {', '.join(played.unmodelled)}.")


def _playtest(report: "Report", game: "Game", **options: Any) -> None:
    from tts_tools import api

    with report.progress(f"Playing {game.name}") as progress:
        played = api.playtest(game, progress=progress, **options)
    report.add(played.problems)
    playtest, chart = played.results, played.chart

    for key in ("games", "finished", "errors"):
        report.data[key] += getattr(playtest, key)
    report.data["playtests"].append(
        {"name": game.name, "language": game.language, "chart": chart}
        | playtest.as_json(log=options["log"])
    )
    if options["log"]:
        for outcome in playtest.outcomes:
            report.say("\n  ".join((f"Seed {outcome.seed}:", *outcome.chat)))
    _show_rates(report, "Deck", playtest.by_deck)
    _show_rates(report, "Order of play", playtest.by_order)
    _conclude(report, playtest, game, chart)


def _show_rates(report: "Report", heading: str, rates: "list[Rate]") -> None:
    from rich.table import Column, Table

    if not rates:
        return
    numbers = (Column(name, justify="right") for name in ("Won", "Rate", "95 % interval"))
    table = Table(heading, *numbers, f"{'0 %':<{_BAR_WIDTH - 4}}100 %", box=None)
    for rate in rates:
        low, high = rate.interval
        start, dot, stop = (round(share * _BAR_WIDTH) for share in (low, rate.share, high))
        table.add_row(
            rate.label,
            f"{rate.wins} of {rate.games}",
            f"{rate.share * 100:.0f} %",
            f"{low * 100:.0f} to {high * 100:.0f} %",
            f"{'.' * start}{'=' * (dot - start)}O{'=' * (stop - dot)}{'.' * (_BAR_WIDTH - stop)}",
        )
    report.show(table)
    report.say("")


def _conclude(report: "Report", playtest: "Playtest", game: "Game", chart: Path | None) -> None:
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path

    errors = plural(playtest.errors, "script error")
    name = f"{game.name} ({game.language})" if game.edition.is_translation else game.name
    if not playtest.by_bots:
        moves = plural(sum(outcome.moves for outcome in playtest.outcomes), "random move")
        report.conclude(
            f"{name}: the monkey made {moves} in {plural(playtest.games, 'game')}, with "
            f"{errors}. It follows no rules and plays no free-text effects; "
            "win rates need a bot.lua."
        )
        return
    draws = f" ({playtest.draws} drawn)" if playtest.draws else ""
    report.conclude(
        f"{name}: {plural(playtest.players, 'bot')} finished {playtest.finished} of "
        f"{plural(playtest.games, 'game')}{draws}, with {errors}."
    )
    for unit, spread in (("turns", playtest.turns), ("moves", playtest.moves)):
        if spread:
            report.conclude(
                f"A game took {spread.least} to {spread.most} {unit}; the median is "
                f"{spread.median:g}."
            )
    report.conclude(
        "Free-text effects are not played, so these figures describe the numbers on the cards and "
        "how the bot plays, not the whole game."
    )
    if chart:
        report.conclude(f"Chart: {short_path(chart)}")
