"""Fills the mats and puts them together: two rows of seats, a middle, and two shelves.

Boards, or free room for tiles, take the middle, and the other mats stand to either side.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tts_tools.compile.table import mats
from tts_tools.compile.table.contents import Spot
from tts_tools.compile.table.geometry import (
    MAT_TOP,
    NORTH,
    SOUTH,
    TILE_THICKNESS,
    MatBox,
    MatFrame,
    Size,
    bounds,
)
from tts_tools.compile.table.mats import Area, Mat, Panel
from tts_tools.compile.table.things import Board

MAT_GAP = 0.5
HAND_GAP = 1.6
HAND_DEPTH = 4.0
_BORDER = 1.0
_LEAST_SEAT_WIDTH = 14.0
_CONSOLE_WIDTH = 24.0
_MOST_SEATS_BETWEEN_SHELVES = 4
_DEEPEST_MIDDLE_SHELF = 18.0
_TWO_ROWS_DEEP = 12.0
_TWO_PLATES_WIDE = 7.5

SHARED, SUPPLY, WORKSHOP, CENTRE = "shared", "shelf", "workshop", "centre"

Shelf = tuple[str, list[Spot], str]
"""Its name, its spots and its title."""


@dataclass(frozen=True, slots=True)
class MatContents:
    """What each mat is to hold. Every seat's spots take the same room."""

    title: str
    seats: dict[str, list[Spot]]
    shared: list[Spot]
    supply: list[Spot]
    workshop: list[Spot]
    workshop_title: str
    boards: list[Spot]
    free_room: float
    """Around the boards or, with none, across the middle."""


@dataclass(frozen=True, slots=True)
class LaidMat:
    owner: str
    """A seat's colour, or the name of one of the other mats."""
    mat: Mat
    frame: MatFrame
    spots: tuple[Spot, ...]
    top: float = MAT_TOP
    """The height of its surface."""

    def panels(self) -> Iterator[tuple[Spot, Panel]]:
        return zip(self.spots, self.mat.panels, strict=False)

    def boards(self) -> Iterator["LaidMat"]:
        """Each board on it, as a surface with places of its own."""
        for spot, panel in self.panels():
            if spot.inner and isinstance(board := spot.things[0], Board):
                mat, (x, z) = board.surface, self.frame.world(panel.slots[0].centre)
                frame = MatFrame(x, z, mat.width, mat.depth, self.frame.rot)
                yield LaidMat(
                    self.owner, mat, frame, spot.inner, round(self.top + TILE_THICKNESS, 3)
                )

    def moved(self, x: float, z: float, rot: int = SOUTH) -> "LaidMat":
        return replace(self, frame=replace(self.frame, x=round(x, 3), z=round(z, 3), rot=rot))


@dataclass(frozen=True, slots=True)
class Arrangement:
    seats: tuple[LaidMat, ...]
    others: tuple[LaidMat, ...]

    @property
    def mats(self) -> tuple[LaidMat, ...]:
        return self.seats + self.others

    @property
    def surfaces(self) -> tuple[LaidMat, ...]:
        """All that has places on it: the mats, and then the boards."""
        return self.mats + tuple(board for mat in self.mats for board in mat.boards())


def hand_zone(seat: LaidMat) -> MatFrame:
    width = min(seat.mat.width - 1, 20)
    left = (seat.mat.width - width) / 2
    return seat.frame.inside(MatBox(left, seat.mat.depth + HAND_GAP, width, HAND_DEPTH))


def table_top(arrangement: Arrangement) -> MatFrame:
    frames = [mat.frame for mat in arrangement.mats] + list(map(hand_zone, arrangement.seats))
    left, near, right, far = bounds(frames)
    left, near, right, far = left - _BORDER, near - _BORDER, right + _BORDER, far + _BORDER
    return MatFrame((left + right) / 2, (near + far) / 2, right - left, far - near)


def arrange(contents: MatContents) -> Arrangement:
    near = math.ceil(len(contents.seats) / 2)
    centre = _centre(contents.boards, contents.free_room)
    shared = max(map(_width, _place_rows(contents.shared)), default=0) + 2 * mats.MARGIN
    shared = centre.mat.width if centre else shared
    least = max(_LEAST_SEAT_WIDTH, (shared + MAT_GAP) / near - MAT_GAP)
    seats = [
        _laid(color, _place_rows(spots), contents.title, (least, 0))
        for color, spots in contents.seats.items()
    ]
    width = near * (seats[0].mat.width + MAT_GAP) - MAT_GAP
    shelves = [
        (SUPPLY, contents.supply, ""),
        (WORKSHOP, contents.workshop, contents.workshop_title),
    ]
    shelves = [shelf for shelf in shelves if shelf[1]]
    # On a long table the shelves go between the rows, unless they would push those far apart.
    between = len(seats) > _MOST_SEATS_BETWEEN_SHELVES and all(
        shelf.mat.depth <= _DEEPEST_MIDDLE_SHELF for shelf in _middle([], shelves, width)
    )
    if centre:
        middle, between = _around(centre, contents.shared, shelves), True
    else:
        middle = _middle(contents.shared, shelves if between else [], width)
    band = max((mat.mat.depth + MAT_GAP for mat in middle), default=0)
    offset = (band + MAT_GAP + seats[0].mat.depth) / 2
    # Clockwise from above: along the near side from right to left, and back along the far side.
    seats = _side_by_side(seats[:near][::-1], -offset)[::-1] + _side_by_side(
        seats[near:], offset, NORTH
    )
    taken = [*(mat.frame for mat in seats + middle), *map(hand_zone, seats)]
    return Arrangement(tuple(seats), tuple(middle + ([] if between else _flank(taken, shelves))))


def _centre(boards: list[Spot], room: float) -> LaidMat | None:
    if not boards:
        blank = Spot(Area("", (room, room), "none"))
        return _laid(CENTRE, [[blank]], "") if room else None
    square = math.sqrt(sum(spot.area.width * spot.area.depth for spot in boards))
    rows = _wrap(boards, 1.5 * square)
    tight = _laid(CENTRE, rows, "").mat
    more = 2 * max(0, room - mats.MARGIN - mats.PADDING)
    return _laid(CENTRE, rows, "", (tight.width + more, tight.depth + more))


def _around(centre: LaidMat, shared: list[Spot], shelves: list[Shelf]) -> list[LaidMat]:
    """The supply to the left of the centre, and the other mats to its right."""
    beside = [_shelf(shelf, max(centre.mat.depth, _TWO_ROWS_DEEP)) for shelf in shelves]
    if shared:
        beside.insert(0, _laid(SHARED, _place_rows(shared, widest_console=_TWO_PLATES_WIDE), ""))
    laid, edges = [centre], dict.fromkeys((-1, 1), centre.mat.width / 2)
    for mat in beside:
        side = -1 if mat.owner == SUPPLY else 1
        laid.append(mat.moved(side * (edges[side] + MAT_GAP + mat.mat.width / 2), 0))
        edges[side] += MAT_GAP + mat.mat.width
    return laid


def _middle(shared: list[Spot], shelves: list[Shelf], width: float) -> list[LaidMat]:
    """The band between the rows of seats. The shared mat takes the width that is left over."""
    parts = [(owner, _wrap(spots, width / 2), title) for owner, spots, title in shelves]
    room = width - sum(_laid(*part).mat.width + MAT_GAP for part in parts)
    if shared:
        parts.insert(min(1, len(parts)), (SHARED, _place_rows(shared, room - 2 * mats.MARGIN), ""))
    depth = max((_laid(*part).mat.depth for part in parts), default=0)
    laid = [_laid(*part, (room, depth) if part[0] == SHARED else (0, 0)) for part in parts]
    return _side_by_side(laid, 0)


def _flank(taken: list[MatFrame], shelves: list[Shelf]) -> list[LaidMat]:
    """The shelves, to the left and right of everything else."""
    left, near, right, far = bounds(taken)
    edge = max(-left, right)
    flanks = []
    for shelf in (_shelf(each, far - near) for each in shelves):
        x = edge + MAT_GAP + shelf.mat.width / 2
        flanks.append(shelf.moved(-x if shelf.owner == SUPPLY else x, (far + near) / 2))
    return flanks


def _shelf(shelf: Shelf, deepest: float) -> LaidMat:
    """As narrow as that depth allows, and no larger than what stands on it."""
    owner, spots, title = shelf
    width, whole = max(item.area.width for item in spots), _width(spots)
    while width < whole and _laid(owner, _wrap(spots, width), title).mat.depth > deepest:
        width += 0.5
    return _laid(owner, _wrap(spots, width), title)


def _side_by_side(row: Sequence[LaidMat], z: float, rot: int = SOUTH) -> list[LaidMat]:
    left = -(sum(mat.mat.width + MAT_GAP for mat in row) - MAT_GAP) / 2
    moved = []
    for mat in row:
        moved.append(mat.moved(left + mat.mat.width / 2, z, rot))
        left += mat.mat.width + MAT_GAP
    return moved


def _laid(owner: str, rows: list[list[Spot]], title: str, least: Size = (0, 0)) -> LaidMat:
    mat = mats.lay_out([[item.area for item in row] for row in rows], title, least)
    spots = tuple(item for row in rows for item in row)
    return LaidMat(owner, mat, MatFrame(0, 0, mat.width, mat.depth), spots)


def _place_rows(
    spots: list[Spot], room: float = 0, widest_console: float = _CONSOLE_WIDTH
) -> list[list[Spot]]:
    """Places in their rows; dice and buttons join the last row if they fit, or make their own."""
    places = sorted((item for item in spots if item.place), key=_row_number)
    rows = [list(row) for _, row in groupby(places, key=_row_number)]
    pieces = [item for item in spots if not item.place]
    widest = max([room, *map(_width, rows)])
    if rows and _width(rows[-1] + pieces) <= max(widest, widest_console * 0.8):
        return [*rows[:-1], pieces + rows[-1]]
    return rows + _wrap(pieces, max(widest, widest_console))


def _row_number(item: Spot) -> int:
    return item.place.settings.row if item.place else 0


def _width(row: list[Spot]) -> float:
    return mats.row_width([item.area for item in row])


def _wrap(spots: list[Spot], width: float) -> list[list[Spot]]:
    """Breaks spots into rows no wider than `width`, as words into lines."""
    rows: list[list[Spot]] = []
    for item in spots:
        if rows and _width([*rows[-1], item]) <= width + 1e-6:
            rows[-1].append(item)
        else:
            rows.append([item])
    return rows
