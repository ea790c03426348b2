"""The table's Global script, and its on-screen panel."""

from collections.abc import Mapping
from typing import Any

from tts_tools.base.escaping import label_safe
from tts_tools.game.model import Game
from tts_tools.luatools.bundle import game_modules
from tts_tools.problems import ProblemError
from tts_tools.tts.scripts.checker import rule_book
from tts_tools.tts.scripts.checks import MAIN_MODULE
from tts_tools.tts.scripts.config import Config, Data
from tts_tools.tts.scripts.wrappers import fill, own_folder, script

_PANEL_BUTTONS = 14


def global_script(game: Game, table_data: Mapping[str, Any]) -> tuple[str, str]:
    """The Lua and the XML. Raises `ProblemError` for what `check_behaviours` reports."""
    if not game.settings.behaviours.panel:
        return "", ""
    config = Config(game)
    if config.problems:
        raise ProblemError(*config.problems)
    data = config.data | {
        "table": table_data,
        "decks": _deck_lists(game, table_data),
        "panel_buttons": _PANEL_BUTTONS,
    }
    has_main = MAIN_MODULE in game_modules(own_folder(game))
    has_rules = game.settings.has_rules
    modules = {"config": data} | ({"rule_book": rule_book(game)} if has_rules else {})
    lua = script(game, "global", data=modules, config=data, has_main=has_main, has_rules=has_rules)
    return lua, fill(game, "panel.xml", config=data)


def _deck_lists(game: Game, table_data: Mapping[str, Any]) -> list[Data]:
    """The decks to choose from, less what the table keeps apart from a deck of every card."""
    places = [*table_data["shared"].values(), *table_data["seats"][0]["places"].values()]
    apart = {bag["card"] for bag in table_data["bags"]} | {
        card for place in places for pile in place["starts_with"] for card in pile["cards"]
    }
    offered = {deck["name"] for deck in table_data["decks"]}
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
