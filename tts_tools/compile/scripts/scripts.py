"""Every script of a game's mod, written once."""

from collections.abc import Mapping
from dataclasses import dataclass

from tts_tools.base.escaping import label_safe
from tts_tools.compile.behaviours.config import Data
from tts_tools.compile.behaviours.dice import dice_config, numbered_dice
from tts_tools.compile.behaviours.hp import hp_config
from tts_tools.compile.rules import Referee
from tts_tools.compile.scripts.deck_rules_data import rule_book
from tts_tools.compile.scripts.own_lua import MAIN_MODULE, OwnLua
from tts_tools.compile.scripts.spellings import spellings
from tts_tools.compile.scripts.table_config import table_config
from tts_tools.compile.scripts.table_data import tile_data
from tts_tools.compile.table.layout import TableLayout
from tts_tools.game.model import Game
from tts_tools.luatools.bundle import bundle


@dataclass(frozen=True, slots=True)
class Scripts:
    table: str
    """The Global script. It is blank, as are `panel` and `config`, with the panel turned off."""
    panel: str
    config: Data | None
    cards: Mapping[str, str]
    """By id, for the cards that carry a script."""
    tools: Mapping[str, str]
    """For `checker`, `loader` and `roller`, where the game has them."""


def roller_die_notes(game: Game, number: int) -> str:
    return f"tts-tools:roller-die:{game.name}:{number}"


def write_scripts(
    game: Game, table: TableLayout, behaviours: Data, referee: Referee, own: OwnLua
) -> Scripts:
    """Raises `ProblemError` for a template of the game's own that cannot be filled."""

    words = game.tr.through(label_safe)

    def script(name: str, data: Mapping[str, object] | None = None, **values: object) -> str:
        entry = own.wrappers.fill(f"{name}.lua", **values)
        return bundle(entry, name=f"{name}.lua.j2", own=own.modules, data=data, words=words)

    given, has_rules = game.settings.behaviours, game.settings.has_rules
    rules = {"rule_book": rule_book(referee)} if table.tools else {}
    tools: dict[str, str] = {}
    for tile in table.tools:
        names = {"spellings": spellings(referee)} if tile.kind == "loader" else {}
        tools[tile.kind] = script(f"deck_{tile.kind}", {**rules, **names, "tile": tile_data(tile)})
    if (numbered := numbered_dice(game)) or given.coin:
        sets = [
            dice_config(dice) | {"notes": roller_die_notes(game, number)}
            for number, dice in enumerate(numbered, 1)
            if dice.button
        ]
        tools["roller"] = script("dice_roller", sets=sets, coin=given.coin)
    cards = {
        card.id: script("hp_rotation", card=hp)
        for card in game.playing_cards
        if (hp := hp_config(game, card))
    }
    if not given.panel:
        return Scripts("", "", None, cards, tools)
    config, has_main = table_config(game, table, behaviours), MAIN_MODULE in own.modules
    data = {"config": config, **(rules if has_rules else {})}
    lua = script("global", data, config=config, has_main=has_main, has_rules=has_rules)
    panel = own.wrappers.fill("panel.xml", config=config, title=label_safe(game.title), tr=words)
    return Scripts(lua, panel, config, cards, tools)
