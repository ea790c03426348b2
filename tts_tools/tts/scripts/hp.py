"""HP rotation: the one script that a card carries itself."""

import re

from tts_tools.base.escaping import label_safe
from tts_tools.game.cells import Number, parse_number
from tts_tools.game.expressions import normal_name, value_columns
from tts_tools.game.model import Card, Game
from tts_tools.tts.scripts.wrappers import script

_SEPARATOR = re.compile(r"[/／|;>→\s]+")


def hp_by_rotation(game: Game) -> bool:
    return game.settings.behaviours.hp_rotation is not None


def hp_column(game: Game) -> str | None:
    """The header of the column that is HP by rotation, if there is one."""
    given = game.settings.behaviours.hp_rotation
    return value_columns(game).get(normal_name(given.column)) if given else None


def hp_values(game: Game, card: Card) -> list[Number] | None:
    """One number a hit point; none for a blank or a dash; None for a cell that is neither."""
    text = card.fields.get(hp_column(game) or "", "").strip()
    if text in ("", "-", "–", "—"):
        return []
    parts = [parse_number(part) for part in _SEPARATOR.split(text) if part]
    numbers = [number for number in parts if number is not None]
    return numbers if numbers and len(numbers) == len(parts) else None


def card_script(game: Game, card: Card) -> str:
    """The card's own script, which needs no Global; "" if it has nothing to do."""
    given = game.settings.behaviours.hp_rotation
    values = hp_values(game, card)
    if not given or not values:
        return ""
    config = {
        "name": label_safe(card.name),
        "label": label_safe(given.label or (hp_column(game) or "").upper()),
        "values": values,
        "step": given.degrees,
        "sign": 1 if given.clockwise else -1,
    }
    return script(game, "hp_rotation", card=config)
