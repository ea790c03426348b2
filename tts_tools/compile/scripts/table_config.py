"""The Lua module `config`: all that the Global script knows of the game."""

from collections.abc import Mapping
from typing import Any

from tts_tools.base.escaping import label_safe
from tts_tools.compile.behaviours.config import Data
from tts_tools.compile.scripts.table_data import table_data
from tts_tools.compile.table.layout import TableLayout
from tts_tools.game.model import Game

_PANEL_BUTTONS = 14


def table_config(game: Game, table: TableLayout, behaviours: Data) -> Data:
    layout = table_data(game, table)
    return behaviours | {
        "table": layout,
        "decks": _deck_lists(game, layout),
        "panel_buttons": _PANEL_BUTTONS,
    }


def _deck_lists(game: Game, layout: Mapping[str, Any]) -> list[Data]:
    """The decks to choose from, less what the table keeps apart from a deck of every card."""
    places = [*layout["shared"].values(), *layout["seats"][0]["places"].values()]
    apart = {bag["card"] for bag in layout["bags"]} | {
        card for place in places for pile in place["starts_with"] for card in pile["cards"]
    }
    offered = {deck["name"] for deck in layout["decks"]}
    return [
        {
            "name": label_safe(deck.name),
            "sections": {
                section: [
                    identity
                    for identity in map(game.identity, deck.cards(section))
                    if not (deck.implicit and identity in apart)
                ]
                for section in deck.sections
            },
        }
        for deck in game.decks
        if deck.name in offered
    ]
