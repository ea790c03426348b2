"""What a player adds to any table: one saved object for each deck, and the scripted tools."""

from collections.abc import Iterator
from dataclasses import dataclass

from tts_tools.compile.table.geometry import in_units
from tts_tools.game.model import MAIN_SECTION, Card, Deck
from tts_tools.tts.card_objects import CardObjects
from tts_tools.tts.dice import roller_objects
from tts_tools.tts.mat_objects import thing_object
from tts_tools.tts.objects import JsonObject, Pose

_BAG_SPACING = 3.2
_GAP = 0.6


@dataclass(frozen=True, slots=True)
class SavedObject:
    name: str
    objects: list[JsonObject]
    cover: tuple[Card, ...] = ()
    """The cards for its thumbnail. A tool has none."""


def deck_objects(cards: CardObjects) -> Iterator[SavedObject]:
    for deck in cards.game.decks:
        if copies := deck.cards():
            yield SavedObject(
                deck.name, list(_piles(cards, deck)), tuple(dict.fromkeys(copies))[:3]
            )


def _piles(cards: CardObjects, deck: Deck) -> Iterator[JsonObject]:
    """Side by side: a pile for each section and each card size."""
    sheets = cards.compiled.sheets
    left: float | None = None
    for section in deck.sections:
        name = deck.name if section == MAIN_SECTION else f"{deck.name} ({section})"
        for group in sheets.by_size(deck.cards(section)):
            width = in_units(sheets.size(group[0]))[0]
            x = 0.0 if left is None else left + width / 2
            yield cards.pile(group, name, Pose(x=x, face_down=True))
            left = x + width / 2 + _GAP


def tool_objects(cards: CardObjects) -> Iterator[SavedObject]:
    if roller := roller_objects(cards.compiled):
        yield SavedObject("Dice roller", roller)
    table = cards.compiled.table
    for tile in sorted(table.tools, key=lambda tile: tile.kind):
        # The loader needs the bags that it copies from, which stand in a row behind it.
        bags = table.library if tile.kind == "loader" else ()
        left, behind = -_BAG_SPACING * (len(bags) - 1) / 2, (tile.mat.depth + _BAG_SPACING) / 2
        objects = [thing_object(cards, tile, Pose())] + [
            thing_object(cards, bag, Pose(x=left + number * _BAG_SPACING, z=behind))
            for number, bag in enumerate(bags)
        ]
        yield SavedObject(f"Deck {tile.kind}", [item | {"Locked": False} for item in objects])
