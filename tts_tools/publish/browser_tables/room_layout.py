"""Fits a room's things on a table of fixed size, as large as they can be. Sizes are in pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tts_tools.game.sizes import CardSize
from tts_tools.publish.browser_tables.room_contents import (
    RoomBoard,
    RoomGroup,
    RoomPile,
    RoomThing,
    Spinner,
)

TABLE = (1600, 1000)
RIM = 4
"""Of a pile's place, around its cards."""
SPINNER_SIDE = 80
COUNTER = (140, 44)
HEADING = (200, 24)
_GAP = 14
_LABEL = 24
_BUTTON = 36
_LETTER = 8
_LETTERS_A_LINE = 15
_LEAST_SIDE = 18
_LARGEST_SCALE = 1.8
_SMALLEST_SCALE = 0.2

Point = tuple[int, int]


@dataclass(frozen=True, slots=True)
class RoomLayout:
    scale: float
    """Pixels to the millimetre."""
    things: tuple[tuple[RoomThing | str, Point], ...]
    """Each with its top left corner. A text is a heading."""
    hand: tuple[int, int, int, int]
    fits: bool


def in_pixels(size: CardSize, scale: float) -> Point:
    """What would be too small to pick up is made larger."""
    scale = max(scale, _LEAST_SIDE / min(size.width, size.height))
    return round(size.width * scale), round(size.height * scale)


def lay_out_room(groups: Sequence[RoomGroup], tallest_card: float) -> RoomLayout:
    scale = _LARGEST_SCALE
    while not (layout := _at_scale(groups, tallest_card, scale)).fits and scale > _SMALLEST_SCALE:
        scale *= 0.97
    return layout


def _at_scale(groups: Sequence[RoomGroup], tallest_card: float, scale: float) -> RoomLayout:
    """The boards of the middle stand at the left. All else runs in lines, above the hand."""
    boards = [thing for thing in groups[0].things if isinstance(thing, RoomBoard)]
    rest = RoomGroup("", tuple(t for t in groups[0].things if not isinstance(t, RoomBoard)))
    placed: list[tuple[RoomThing | str, Point]] = []
    left, top, right, fits = _GAP, _GAP, 0, True
    for board in boards:
        width, height = in_pixels(board.size, scale)
        if top > _GAP and top + height > TABLE[1]:
            left, top = right + _GAP, _GAP
        placed.append((board, (left, top)))
        top, right = top + height + _GAP, max(right, left + width)
        fits = fits and top <= TABLE[1]
    left = right + _GAP
    room = TABLE[0] - _GAP - left
    x = top = bottom = 0
    for group in (group for group in (rest, *groups[1:]) if group.things):
        inner, (width, height) = _in_lines(group, scale, room)
        if x and (x + width > room or group is groups[1]):
            x, top = 0, bottom
        placed += ((thing, (left + x + at[0], _GAP + top + at[1])) for thing, at in inner)
        x, bottom = x + width + 3 * _GAP, max(bottom, top + height)
        fits = fits and width <= room
    hand = max(80, round(tallest_card * scale) + 20)
    hand_top = TABLE[1] - hand - _GAP // 2
    fits = fits and _GAP + bottom <= hand_top and room >= TABLE[0] // 3
    return RoomLayout(scale, tuple(placed), (left, hand_top, room, hand), fits)


def _in_lines(
    group: RoomGroup, scale: float, room: int
) -> tuple[list[tuple[RoomThing | str, Point]], Point]:
    placed: list[tuple[RoomThing | str, Point]] = [(group.heading, (0, 0))] if group.heading else []
    x, right = 0, HEADING[0] if group.heading else 0
    top = bottom = HEADING[1] if group.heading else 0
    for thing, (width, height), indent in _footprints(group.things, scale):
        if x and x + width > room:
            x, top = 0, bottom
        placed.append((thing, (x + indent, top + _LABEL)))
        right, bottom = max(right, x + width), max(bottom, top + _LABEL + height + _GAP)
        x += width + _GAP
    return placed, (right, bottom)


def _footprints(
    things: Sequence[RoomThing], scale: float
) -> Iterator[tuple[RoomThing, Point, int]]:
    """The room that each takes below its label, and how far in from the left it lies."""
    for thing in things:
        match thing:
            case RoomPile():
                width, height = (side + 2 * RIM for side in in_pixels(thing.size, scale))
                wider = max(width, _LETTER * min(len(thing.label), _LETTERS_A_LINE))
                yield thing, (wider, height + _BUTTON * thing.face_down), (wider - width) // 2
            case RoomBoard():
                yield thing, in_pixels(thing.size, scale), 0
            case Spinner():
                yield thing, (SPINNER_SIDE, SPINNER_SIDE), 0
            case _:
                yield thing, COUNTER, 0
