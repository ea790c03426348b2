"""How the pieces of a place lie: alone, stacked, in a huddle or in a bag."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tts_tools.compile.table.geometry import BAG_WIDTH, Size, in_units, largest
from tts_tools.compile.table.things import Heap, Huddle, Piece, PieceBag, Thing
from tts_tools.game.cells import fold
from tts_tools.game.colors import Rgb, parse_color, to_rgb
from tts_tools.game.model import Card, Component
from tts_tools.game.seats import SEAT_COLORS
from tts_tools.render import Renderer

PIECES = ("token", "tile", "standee", "pawn", "cube")
"""The types that players move about and keep in supplies."""
_STACKING = ("token", "tile")
_TALLEST_STACK = 30
_LARGEST_HUDDLE = 16
_MOST_STACKS = 12
_ELBOW_ROOM = 0.15
_WOOD: Rgb = (0.82, 0.68, 0.47)


def color_cell(row: Card) -> str:
    cells = (cell for header, cell in row.fields.items() if fold(header) in ("color", "colour"))
    return next(cells, "").strip()


def own_color(row: Card) -> Rgb | None:
    """Of a pawn or a cube: its cell under "Color", or else a colour in its name."""
    for word in (color_cell(row), *row.name.split()):
        with suppress(ValueError):
            if word and (word == color_cell(row) or word.isalpha()):
                return to_rgb(parse_color(word))
    return None


def at_each_seat(component: Component) -> bool:
    """Unless the designer says: pawns and cubes that have no colours of their own."""
    if component.settings.each_seat is not None:
        return component.settings.each_seat
    return not component.usual.sides and not any(map(own_color, component.cards))


def make_pieces(
    renderer: Renderer, rows: Sequence[Card], seats: Sequence[str], face_down: bool = False
) -> list[Piece]:
    """A piece for each row. What is at each seat comes once for each of `seats`."""
    kinds = {row: _kinds(renderer, row, seats, face_down) for row in set(rows)}
    return [piece for row in rows for piece in kinds[row]]


def _kinds(renderer: Renderer, row: Card, seats: Sequence[str], face_down: bool) -> list[Piece]:
    component, size = renderer.game.component_of(row), renderer.size(row)
    own = None if component.usual.sides else own_color(row)
    if not at_each_seat(component):
        return [Piece(row, component.type, size, own or _WOOD, face_down)]
    return [Piece(row, component.type, size, own or SEAT_COLORS[s], face_down, s) for s in seats]


def usual_supply(component: Component, pieces: Sequence[Piece]) -> str:
    return component.settings.supply or ("stack" if len(set(pieces)) <= _MOST_STACKS else "bag")


def heaps(pieces: Sequence[Piece], name: str, slots: int = 1, supply: str = "") -> list[Heap]:
    """What lies in each slot. There may be more of them than `slots`."""
    kinds: dict[Piece, list[Piece]] = {}
    for piece in pieces:
        kinds.setdefault(piece, []).append(piece)
    if not pieces:
        return []
    if supply == "endless":
        return [PieceBag(piece.row.name, (piece,), endless=True) for piece in kinds]
    if supply == "bag":
        return [_bag(name, pieces)]
    if 1 < slots >= len(pieces):
        return list(pieces)
    if slots > 1 or supply == "stack":
        return [_heap(piece.row.name, same) for piece, same in kinds.items()]
    return [_heap(name, pieces)]


def room_for(heap: Heap) -> Size:
    match heap:
        case PieceBag():
            return BAG_WIDTH, BAG_WIDTH
        case Huddle():
            columns, lines, (width, depth) = _ranks(heap)
            return columns * width, lines * depth
    width, depth = in_units(heap.size)
    return (width, width) if heap.type == "standee" else (width, depth)


def spread(thing: Thing) -> Iterator[tuple[Thing, float, float]]:
    """Each object of a thing, and how far to the right of the middle and how much nearer it is."""
    if not isinstance(thing, Huddle):
        yield thing, 0.0, 0.0
        return
    columns, lines, (width, depth) = _ranks(thing)
    for index, piece in enumerate(thing.pieces):
        line, column = divmod(index, columns)
        yield piece, (column - (columns - 1) / 2) * width, (line - (lines - 1) / 2) * depth


def _ranks(huddle: Huddle) -> tuple[int, int, Size]:
    columns = math.ceil(math.sqrt(len(huddle.pieces)))
    width, depth = largest([room_for(piece) for piece in huddle.pieces])
    step = width + _ELBOW_ROOM, depth + _ELBOW_ROOM
    return columns, math.ceil(len(huddle.pieces) / columns), step


def _heap(name: str, pieces: Sequence[Piece]) -> Heap:
    """The game stacks only tiles that are alike, so those that differ need a bag."""
    first, flat = pieces[0], any(piece.type in _STACKING for piece in pieces)
    if len(pieces) == 1:
        return first
    if flat and len(set(pieces)) == 1 and len(pieces) <= _TALLEST_STACK:
        return replace(first, count=len(pieces))
    if not flat and len(pieces) <= _LARGEST_HUDDLE:
        return Huddle(tuple(pieces))
    return _bag(name, pieces)


def _bag(name: str, pieces: Sequence[Piece]) -> PieceBag:
    mixed = list(pieces)
    random.Random(name).shuffle(mixed)
    return PieceBag(name, tuple(mixed))
