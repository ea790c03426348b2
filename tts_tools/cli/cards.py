"""`tts-tools cards`: shows what was read."""

import sys
from typing import TYPE_CHECKING

import click

from tts_tools.cli.options import reported
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from rich.table import Table

    from tts_tools.cli.report import Report
    from tts_tools.game.model import Game
    from tts_tools.readers import ReadOptions

_MOST_ROWS = 500
_WIDEST_CELL = 36


@click.command("cards")
@click.argument("name", metavar="[GAME]", required=False)
@reported("cards")
@reading_options
def command(report: "Report", name: str | None, reading: "ReadOptions") -> None:
    """Show the cards as they were read, those with count 0 too.

    GAME is a spreadsheet, a Google Sheets link, a game's folder or a bundled game's name.

    \b
    Examples:
      tts-tools cards my-cards.xlsx --tab Creatures
      tts-tools cards kort --json
    """
    from tts_tools import api
    from tts_tools.base.problems import has_errors, plural

    for game in each_game(report, [] if name is None else [name], reading):
        listed = api.cards(game)
        for choice in game.choices:
            if choice not in game.summary:
                report.say(choice)
        report.data["cards"] += [
            {
                "id": card.id,
                "component": card.component,
                "name": card.name,
                "count": card.count,
                "fields": dict(card.fields),
                "line": card.line,
            }
            for card in map(game.shown, listed.cards)
        ]
        if not report.as_json:
            report.show(_table(game))
        copies = plural(listed.copies, "copy", "copies")
        decks = f", {plural(len(listed.decks), 'deck')}" if listed.decks else ""
        advice = "Fix the errors above." if has_errors(game.problems) else "Next, run build."
        report.conclude(
            f"{game.name}: {plural(len(listed.cards), 'card')}, {copies}{decks}. {advice}"
        )


def _table(game: "Game") -> "Table":
    """As many columns as fit the terminal, in the spreadsheet's order."""
    import shutil

    from rich import box
    from rich.cells import cell_len
    from rich.table import Table
    from rich.text import Text

    cards = list(map(game.shown, game.cards[:_MOST_ROWS]))
    columns = [
        ("Row", [str(card.line or "") for card in cards]),
        ("Copies", [str(card.count) for card in cards]),
        ("Name", [card.name for card in cards]),
    ]
    if len(game.components) > 1:
        columns.append(("Component", [card.component for card in cards]))
    further = dict.fromkeys(
        header
        for component in game.components
        for header in component.columns
        if header not in (component.roles.name, component.roles.count)
    )
    columns += [(header, [card.fields.get(header, "") for card in cards]) for header in further]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    room = shutil.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else 200
    shown, unseen = [], []
    for position, (header, cells) in enumerate(columns):
        lines = [_one_line(text) for text in (header, *cells)]
        width = min(_WIDEST_CELL, max(map(cell_len, lines)))
        if position > 2 and width + 2 > room:
            unseen.append(lines[0])
            continue
        room -= width + 2
        table.add_column(
            Text(lines[0]), width=width, no_wrap=True, justify="right" if position < 2 else "left"
        )
        shown.append(lines[1:])
    for card, row in zip(cards, zip(*shown, strict=True), strict=True):
        table.add_row(*map(Text, row), style=None if card.count else "dim")
    if len(game.cards) > len(cards):
        unseen.append(f"{len(game.cards) - len(cards):,} more cards")
    if unseen:
        table.caption = Text(f"Not shown: {', '.join(unseen)}. --json gives everything.")
        table.caption_justify = "left"
    return table


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text[:200].split())))
