"""The flags for reading a game, and the loop over games that every command starts with."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from tts_tools.cli.report import Report
    from tts_tools.game.model import Game
    from tts_tools.readers import ReadOptions

_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "tab": (
        "--tab",
        {
            "metavar": "NAME",
            "multiple": True,
            "help": "Read only this worksheet. Repeat it to make one deck of several.",
        },
    ),
    "skip": (
        "--skip",
        {"metavar": "NAME", "multiple": True, "help": "A tab, table or file to leave out."},
    ),
    "encoding": ("--encoding", {"metavar": "NAME", "help": "A CSV file's encoding, as cp1250."}),
    "delimiter": (
        "--delimiter",
        {"metavar": "CHAR", "help": "What separates a CSV file's cells: a character, or tab."},
    ),
    "header_row": (
        "--header-row",
        {
            "metavar": "N",
            "type": click.IntRange(min=0),
            "help": "The row that holds the headers; 0 for none.",
        },
    ),
    "name_column": (
        "--name-column",
        {"metavar": "COLUMN", "help": "The column of names: its header, letter or number."},
    ),
    "unnamed_rows": (
        "--unnamed-rows",
        {"type": click.Choice(["keep", "skip"]), "help": "Whether rows with no name are cards."},
    ),
    "count_column": (
        "--count-column",
        {"metavar": "COLUMN", "help": 'The column of copies; "none" for one of each.'},
    ),
    "deck_columns": (
        "--deck-column",
        {"metavar": "COLUMN", "multiple": True, "help": "A column of counts that makes a deck."},
    ),
    "date_columns": (
        "--date-column",
        {"metavar": "COLUMN", "multiple": True, "help": "A column that is meant to hold dates."},
    ),
    "offline": (
        "--offline",
        {
            "is_flag": True,
            "help": "Download no linked sheet and no mod's picture; use saved copies.",
        },
    ),
    "lang": (
        "--lang",
        {"metavar": "CODE", "help": 'One of the game\'s languages, such as de; or "all" of them.'},
    ),
}


def reading_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command the reading flags, as one `ReadOptions` argument named `reading`."""

    @functools.wraps(function)
    def run(*positional: Any, **arguments: Any) -> None:
        from tts_tools.readers import ReadOptions

        reading = ReadOptions(**{name: arguments.pop(name) for name in _FLAGS})
        function(*positional, reading=reading, **arguments)

    for name, (flag, attributes) in reversed(_FLAGS.items()):
        click.option(flag, name, **attributes)(run)
    return run


def each_game(report: "Report", names: Sequence[str], reading: "ReadOptions") -> Iterator["Game"]:
    """Load each game and report how it was read. One that cannot be read is passed over."""
    from dataclasses import asdict

    from tts_tools import api
    from tts_tools.game.editions import editions
    from tts_tools.readers import find_games

    choices = report.data["choices"] = []
    for source in find_games(names):
        games = []
        with report.catching():
            games = editions(api.load(source, **asdict(reading) | {"lang": None}), reading.lang)
        if games:
            game = games[0]
            report.add(game.problems)
            choices.extend(game.choices)
            for line in game.summary:
                report.say(line)
            yield from games
