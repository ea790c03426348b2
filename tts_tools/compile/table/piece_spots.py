"""The areas that pieces and boards need, and what stands on them."""

import math
from dataclasses import replace

from tts_tools.base.problems import ProblemError, plural
from tts_tools.compile.faults import table_fault
from tts_tools.compile.sheets import SheetPlan
from tts_tools.compile.table import contents
from tts_tools.compile.table.boards import slots_on_board
from tts_tools.compile.table.contents import Spot
from tts_tools.compile.table.geometry import UNITS_PER_MM, MatBox, Size, in_units, largest
from tts_tools.compile.table.mats import Area, Marking, Mat, Panel
from tts_tools.compile.table.pieces import at_each_seat, heaps, make_pieces, room_for, usual_supply
from tts_tools.compile.table.places import Place, in_play, place_label, rows_of
from tts_tools.compile.table.plan import Plan
from tts_tools.compile.table.things import Board, Heap, PieceBag
from tts_tools.game.model import Card
from tts_tools.game.sizes import CardSize
from tts_tools.render import Renderer

_SLOT_PLAY = 0.25
_ROOM_AROUND_A_BOARD = 3.0
_ROOM_FOR_TILES = (12.0, 48.0)
_LETTER_WIDTH = 0.3
_MARKINGS: dict[str, Marking] = {"circle": "round", "hex": "hex"}


class PieceSpots:
    def __init__(self, renderer: Renderer, sheets: SheetPlan, plan: Plan) -> None:
        self._renderer, self._game = renderer, renderer.game
        self._sheets, self._plan = sheets, plan
        self._slots: dict[tuple[str, str], tuple[MatBox, ...]] = {}

    def place(self, place: Place, seat: str | None) -> Spot:
        """A place on a mat, of cards or of pieces."""
        if not place.for_pieces:
            return contents.place_spot(self._game, self._sheets, place)
        given, lying = place.settings, self._heaps(place, seat, place.settings.slots)
        rooms = [room_for(heap) for heap in lying]
        rooms += [in_units(size)] if (size := place.size or self._held_size(place)) else []
        piles = contents.place_spot(self._game, self._sheets, place) if place.cards else None
        rooms += [piles.area.slot] if piles else []
        things = (*(piles.things if piles else ()), *lying)
        slots, (width, depth) = max(given.slots, len(things)), largest(rooms)
        lines = place.lines(slots) if place.index is not None else math.ceil(slots / 4)
        label = place_label(self._game, place)
        for_label = min(_LETTER_WIDTH * len(label), 3.0) / math.ceil(slots / lines)
        marking = _MARKINGS.get(place.holds.shape if place.holds else "", "well")
        if any(isinstance(heap, PieceBag) for heap in lying):
            marking = "round"
        elif width < for_label or not (place.holds and place.holds.usual.sides):
            marking = "none" if lying else marking
        width = max(width, for_label) if marking == "none" else width
        slot = width + _SLOT_PLAY, depth + _SLOT_PLAY
        return Spot(Area(label, slot, marking, slots, lines), things, place)

    def endless_bag(self, row: Card) -> Spot:
        bags = heaps(make_pieces(self._renderer, [row], self._plan.seats), row.name, 1, "endless")
        return contents.bags_spot(self._game.shown(row).name, bags)

    def boards(self, seat: str | None) -> list[Spot]:
        """Those at a seat or, for None, in the middle. Seats get the rows of a set in turn."""
        spots = []
        for component in in_play(self._game, "board"):
            rows = [
                row for row in rows_of(self._game, component) for _ in range(min(row.count, 100))
            ]
            if seat is None and not at_each_seat(component):
                spots += [
                    self._board(row, None, in_units(self._renderer.size(row))) for row in rows
                ]
            elif seat and at_each_seat(component):
                room = largest([in_units(self._renderer.size(row)) for row in rows])
                spots.append(
                    self._board(rows[self._plan.seats.index(seat) % len(rows)], seat, room)
                )
        # Each place lies on one board, however many copies of it there are.
        firsts = {spot.things: spot for spot in reversed(spots)}
        return [spot if firsts[spot.things] is spot else replace(spot, inner=()) for spot in spots]

    def free_room(self, has_board: bool) -> float:
        """Around the boards or, with none, across the middle. A game of tiles is built there."""
        if (asked := self._game.settings.table.free_room) is not None:
            return asked * UNITS_PER_MM
        if has_board:
            return _ROOM_AROUND_A_BOARD
        tiles = (row for c in in_play(self._game, "tile") for row in rows_of(self._game, c))
        area = sum(r.count * math.prod(in_units(self._renderer.size(r))) for r in tiles)
        least, most = _ROOM_FOR_TILES
        return min(max(1.8 * math.sqrt(area), least), most) if area else 0

    def _board(self, row: Card, seat: str | None, room: Size) -> Spot:
        size, panels, inner = self._renderer.size(row), [], []
        for place in (each for each in self._plan.places if row in each.boards):
            slots = self._slots_of(place, row)
            spot = self._on_board(place, seat, len(slots))
            left, top = min(s.left for s in slots), min(s.top for s in slots)
            right, bottom = max(s.right for s in slots), max(s.bottom for s in slots)
            panels.append(Panel(spot.area, MatBox(left, top, right - left, bottom - top), slots))
            inner.append(spot)
        surface = Mat(*in_units(size), "", tuple(panels))
        turns = tuple(spot.turn for spot in inner)
        board = Board(row, size, surface, turns)
        return Spot(Area("", room, "bare"), (board,), inner=tuple(inner))

    def _on_board(self, place: Place, seat: str | None, slots: int) -> Spot:
        spot = Spot(Area(place.settings.name, (0, 0), "bare"), place=place)
        if place.cards or (place.holds and not place.for_pieces):
            spot = contents.place_spot(self._game, self._sheets, place, slots)
        things = (*spot.things, *self._heaps(place, seat, slots))
        if len(things) > slots:
            message = (
                f'The place "{place.settings.name}" has {plural(slots, "slot")} on its board, for '
                f"{len(things)} piles. Give it more slots, or start with less there."
            )
            raise ProblemError(table_fault(self._game, message, "places", place.index or 0))
        return replace(spot, things=things)

    def _slots_of(self, place: Place, board: Card) -> tuple[MatBox, ...]:
        if (place.id, board.id) not in self._slots:
            held = self._held_size(place) if place.holds and place.holds.usual.sides else None
            boxes = slots_on_board(self._renderer, board, place, held)
            slots = tuple(MatBox(*(length * UNITS_PER_MM for length in box)) for box in boxes)
            self._slots[place.id, board.id] = slots
        return self._slots[place.id, board.id]

    def _heaps(self, place: Place, seat: str | None, slots: int) -> list[Heap]:
        seats = (seat,) if seat else self._plan.seats
        pieces = make_pieces(self._renderer, place.pieces, seats, place.face_down)
        supply = usual_supply(place.holds, pieces) if place.holds and place.is_home else ""
        return heaps(pieces, place_label(self._game, place), slots, supply)

    def _held_size(self, place: Place) -> CardSize | None:
        rows = rows_of(self._game, place.holds) if place.holds else []
        sizes = [(size.width, size.height) for size in map(self._renderer.size, rows)]
        return CardSize(*largest(sizes)) if sizes else None
