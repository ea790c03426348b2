"""HP rotation: a card shows its hit points by how far it is turned."""

import re
from collections.abc import Iterator
from unicodedata import east_asian_width

from tts_tools.base.escaping import label_safe
from tts_tools.game.cells import Number, parse_number, to_text
from tts_tools.game.expressions import normal_name, value_columns
from tts_tools.game.model import Card, Game
from tts_tools.game.words import Words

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
    words = hp_words(game, card)
    is_wide = any(east_asian_width(letter) == "W" for letter in words.get("Hit", ""))
    return {
        "name": label_safe(card.name),
        "label": label_safe(_label(game)),
        "values": values,
        "step": given.degrees,
        "sign": 1 if given.clockwise else -1,
        "words": words or None,
        "fit": 1.1 if is_wide else None,
    }


def hp_words(game: Game, card: Card) -> dict[str, str]:
    """All that the card's script can say, by the English, where the edition has other words."""
    values = hp_values(game, card) or []
    if not values or not (game.tr.lines or game.edition.is_translation):
        return {}
    english, translated = (
        _said(tr, row.name, _label(game), values)
        for tr, row in ((Words(), card), (game.tr, game.shown(card)))
    )
    pairs = zip(map(label_safe, english), map(label_safe, translated), strict=True)
    return {written: shown for written, shown in pairs if written != shown}


def _label(game: Game) -> str:
    given = game.settings.behaviours.hp_rotation
    return (given.label if given else "") or (hp_column(game) or "").upper()


def _said(tr: Words, name: str, label: str, values: list[Number]) -> Iterator[str]:
    yield from (tr("Hit"), tr("Heal"), tr("This way is upright"))
    yield tr("{card} is knocked out.", card=name)
    for hits, value in enumerate(values):
        yield (status := f"{tr(label)} {to_text(value)}")
        yield tr("{card}: {status}, {left} HP.", card=name, status=status, left=len(values) - hits)
