"""HP rotation: a card shows its hit points by how far it is turned."""

import re

from tts_tools.base.escaping import label_safe
from tts_tools.game.cells import Number, parse_number
from tts_tools.game.expressions import normal_name, value_columns
from tts_tools.game.model import Card, Game

_SEPARATOR = re.compile(r"[/／|;>→\s]+")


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


def hp_config(game: Game, card: Card) -> dict[str, object] | None:
    """For the card's own script, which needs no Global; None if it has nothing to do."""
    given = game.settings.behaviours.hp_rotation
    values = hp_values(game, card)
    if not given or not values:
        return None
    return {
        "name": label_safe(card.name),
        "label": label_safe(given.label or (hp_column(game) or "").upper()),
        "values": values,
        "step": given.degrees,
        "sign": 1 if given.clockwise else -1,
    }
