"""`tts-tools validate`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tts_tools.cli.flag_types import FILE
from tts_tools.cli.options import reported
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.api.validating import Validated
    from tts_tools.cli.report import Report
    from tts_tools.compile.rules import Verdict
    from tts_tools.game.model import Game
    from tts_tools.readers import ReadOptions

_DECK_SUFFIXES = (".txt", ".json")
_MOST_TABLES = 10


@click.command("validate")
@click.argument("game", required=False)
@click.argument("decklists", nargs=-1, metavar="[DECKLIST]...", type=FILE)
@click.option("--match", is_flag=True, help="The decks play each other: check their sizes agree.")
@click.option("--format", "format_name", metavar="NAME", help="Judge by this format's rules.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--table/--no-table",
    default=None,
    help="Show each rule with its count. Default: on a terminal, for up to ten decks.",
)
@reading_options
@reported("decks")
def command(
    report: "Report",
    game: str | None,
    decklists: tuple[Path, ...],
    reading: "ReadOptions",
    match: bool,
    format_name: str | None,
    strict: bool,
    table: bool | None,
) -> None:
    """Check the cards, layouts, art and decks.

    DECKLIST is a deck list, a deck saved from Tabletop Simulator, or a folder of them. With
    none, the game's own decks are judged.

    \b
    Examples:
      tts-tools validate kort
      tts-tools validate nftcg mine.txt yours.json --match
    """
    from tts_tools import api

    report.strict = strict
    if game and game.lower().endswith(_DECK_SUFFIXES) and "://" not in game:
        game, decklists = _game_or_deck(game, decklists)
    names = [game] if game else []
    for loaded in each_game(report, names, reading):
        with report.catching():
            validated = api.validate_decks(loaded, decklists, format=format_name, match=match)
            report.add(validated.problems)
            _report(report, validated.verdicts, table)
            _conclude(report, loaded, validated)


def _game_or_deck(first: str, others: tuple[Path, ...]) -> tuple[str | None, tuple[Path, ...]]:
    """In a game's own folder, `validate deck.txt` leaves the game out."""
    if first.lower().endswith(".json") or Path("game.toml").is_file() or Path("decks").is_dir():
        return None, (Path(first), *others)
    return first, others


def _report(report: "Report", verdicts: tuple["Verdict", ...], table: bool | None) -> None:
    if table is None:
        table = bool(sys.stdout) and sys.stdout.isatty() and len(verdicts) <= _MOST_TABLES
    for verdict in verdicts:
        report.add(verdict.problems)
        report.data["decks"].append(verdict.as_json())
        if table and verdict.rows:
            _show(report, verdict)


def _conclude(report: "Report", game: "Game", validated: "Validated") -> None:
    from tts_tools.base.problems import cards_and_pieces, plural

    problems, verdicts = validated.problems, validated.verdicts
    errors = sum(problem.level == "error" for problem in problems)
    found = f"{plural(errors, 'error')} and {plural(len(problems) - errors, 'warning')}"
    what = cards_and_pieces(len(game.cards), sum(map(game.is_piece, game.cards))) or "0 cards"
    checked = f"{game.name}: {what}, {found if problems else 'all fine'}"
    if not game.settings.has_rules and all(verdict.legal for verdict in verdicts):
        report.conclude(f"{checked}. It has no deck rules; they go in game.toml, as [[rules]].")
        return
    legal = f"{sum(v.legal for v in verdicts):,} of {plural(len(verdicts), 'deck')} legal"
    if any(problem.code == "bad-rule" and problem.level == "error" for problem in problems):
        legal += ", by the rules that could be applied"
    report.conclude(f"{checked}; {legal}.")
    if any(verdict.deck.implicit and not verdict.legal for verdict in verdicts):
        report.conclude("With no deck lists, the deck is every card. Put lists in decks/*.txt.")


def _show(report: "Report", verdict: "Verdict") -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    state = Text("legal", "green") if verdict.legal else Text("not legal", "red")
    name = f"{verdict.deck.name} ({verdict.format})" if verdict.format else verdict.deck.name
    table = Table("Rule", Column("Deck has", justify="right"), "Allowed", "", box=box.SIMPLE_HEAD)
    for row in verdict.rows:
        mark = Text("met", "green") if row.met else Text("broken", "bold red")
        table.add_row(Text(row.rule), row.found, row.allowed, mark)
    report.show(Text.assemble((name, "bold"), ": ", state))
    report.show(table)
