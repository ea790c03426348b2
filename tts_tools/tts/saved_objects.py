"""What a player adds to any table: a saved object for each deck, set of pieces and tool."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tts_tools.compile import Compiled
from tts_tools.compile.table.geometry import Size, in_units
from tts_tools.compile.table.mats import Mat
from tts_tools.compile.table.pieces import (
    PIECES,
    heaps,
    make_pieces,
    room_for,
    spread,
    usual_supply,
)
from tts_tools.compile.table.places import in_play, rows_of, separate_piles
from tts_tools.compile.table.things import Board, PictureDie, Thing
from tts_tools.game.model import MAIN_SECTION, Card, Component, Deck, DeckEntry, Game
from tts_tools.tts.card_objects import CardObjects
from tts_tools.tts.dice import roller_objects
from tts_tools.tts.mat_objects import thing_object
from tts_tools.tts.objects import JsonObject, Pose

_BAG_SPACING = 3.2
_GAP = 0.6


@dataclass(frozen=True, slots=True)
class SavedObject:
    folder: str
    name: str
    objects: list[JsonObject]
    cover: tuple[Card, ...] = ()
    """The cards for its thumbnail. A tool has none."""


def deck_objects(cards: CardObjects) -> Iterator[SavedObject]:
    for deck in _decks(cards.game):
        if copies := deck.cards():
            yield SavedObject(
                "decks",
                cards.game.tr(deck.name),
                list(_piles(cards, deck)),
                tuple(dict.fromkeys(copies))[:3],
            )


def _decks(game: Game) -> Iterator[Deck]:
    """The deck of every card is split as it is on the table."""
    apart = [component.name for component in separate_piles(game)]
    for deck in game.decks:
        parts: dict[str, list[DeckEntry]] = {}
        for entry in deck.entries:
            name = entry.card.component if entry.card.component in apart else deck.name
            parts.setdefault(name, []).append(entry)
        yield from (Deck(name, tuple(entries)) for name, entries in parts.items())


def piece_sets(cards: CardObjects) -> Iterator[SavedObject]:
    """Each component that is not cards, in rows on the table. Nothing is locked."""
    for component in in_play(cards.game, "board", "die", *PIECES):
        things = _component_things(cards.compiled, component)
        step = _GAP + max(max(room) for _, room in things)
        across, objects = math.ceil(math.sqrt(len(things))), []
        for index, (thing, _) in enumerate(things):
            line, column = divmod(index, across)
            for part, right, nearer in spread(thing):
                pose = Pose(x=column * step + right, z=-line * step - nearer)
                objects.append(thing_object(cards, part, pose) | {"Locked": False})
        shown = rows_of(cards.game, component) if component.usual.sides else []
        yield SavedObject("pieces", cards.game.tr(component.name), objects, tuple(shown[:3]))


def _component_things(compiled: Compiled, component: Component) -> list[tuple[Thing, Size]]:
    """Each with the room that it needs."""
    renderer, table = compiled.renderer, compiled.table
    rows = rows_of(compiled.game, component)
    if component.type == "die":
        size = renderer.size(rows[0])
        return [(PictureDie(component, size), in_units(size))] * component.settings.copies
    if component.type == "board":
        laid = (each.thing for each in table.standing())
        boards = {board.row: board for board in laid if isinstance(board, Board)}
        for row in rows:
            size = renderer.size(row)
            boards.setdefault(row, Board(row, size, Mat(*in_units(size), "", ()), ()))
        return [(boards[row], in_units(boards[row].size)) for row in rows]
    endless = set(rows if component.settings.supply == "endless" else table.plan.bags)
    counted = [row for row in rows if row not in endless for _ in range(row.count)]
    pieces = make_pieces(renderer, counted, table.plan.seats)
    models = make_pieces(renderer, [row for row in rows if row in endless], table.plan.seats)
    lying = heaps(pieces, component.name, supply=usual_supply(component, pieces))
    lying += heaps(models, component.name, supply="endless")
    return [(heap, room_for(heap)) for heap in lying]


def _piles(cards: CardObjects, deck: Deck) -> Iterator[JsonObject]:
    """Side by side: a pile for each section and each card size."""
    sheets, tr = cards.compiled.sheets, cards.game.tr
    left: float | None = None
    for section in deck.sections:
        name = tr(deck.name) if section == MAIN_SECTION else f"{tr(deck.name)} ({tr(section)})"
        for group in sheets.by_size(deck.cards(section)):
            width = in_units(sheets.size(group[0]))[0]
            x = 0.0 if left is None else left + width / 2
            yield cards.pile(group, name, Pose(x=x, face_down=True))
            left = x + width / 2 + _GAP


def tool_objects(cards: CardObjects) -> Iterator[SavedObject]:
    if roller := roller_objects(cards.compiled):
        yield SavedObject("tools", cards.game.tr("Dice roller"), roller)
    table = cards.compiled.table
    for tile in sorted(table.tools, key=lambda tile: tile.kind):
        # The loader needs the bags that it copies from, which stand in a row behind it.
        bags = table.library if tile.kind == "loader" else ()
        left, behind = -_BAG_SPACING * (len(bags) - 1) / 2, (tile.mat.depth + _BAG_SPACING) / 2
        objects = [thing_object(cards, tile, Pose())] + [
            thing_object(cards, bag, Pose(x=left + number * _BAG_SPACING, z=behind))
            for number, bag in enumerate(bags)
        ]
        yield SavedObject("tools", tile.mat.title, [item | {"Locked": False} for item in objects])
