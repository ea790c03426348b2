"""What a room holds: the compiled table, less what needs scripts. Sizes are in millimetres."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from tts_tools.compile import Compiled
from tts_tools.compile.behaviours.dice import dice_sets
from tts_tools.compile.table import things
from tts_tools.compile.table.arrange import LaidMat
from tts_tools.compile.table.contents import Spot, section_label
from tts_tools.compile.table.geometry import UNITS_PER_MM
from tts_tools.game.colors import Rgb
from tts_tools.game.model import MAIN_SECTION, Card, Deck
from tts_tools.game.settings import behaviours
from tts_tools.game.sizes import CardSize

ENDLESS_COPIES = 10
"""A room has no endless bag, so at least so many copies lie in its place."""
_MOST_SLOTS_ACROSS = 5
_DIE = CardSize(36, 36)
"""Larger than life, so that its sides can be read."""

Copy = tuple[Card, Rgb | None]
"""With the colour of a pawn or a cube."""


@dataclass(frozen=True, slots=True)
class RoomPile:
    label: str
    size: CardSize
    copies: tuple[Copy, ...] = ()
    face_down: bool = False
    is_free: bool = False
    """Things lie wherever they are put in it."""


@dataclass(frozen=True, slots=True)
class RoomBoard:
    row: Card
    size: CardSize
    piles: tuple[tuple[RoomPile, float, float], ...]
    """Each with its middle, from the board's top left corner."""


@dataclass(frozen=True, slots=True)
class Spinner:
    sides: tuple[int | str, ...]


RoomThing = RoomPile | RoomBoard | Spinner | behaviours.Counter


@dataclass(frozen=True, slots=True)
class RoomGroup:
    heading: str
    """Blank for the middle of the table."""
    things: tuple[RoomThing, ...]


def room_groups(compiled: Compiled, seats: int) -> list[RoomGroup]:
    """The middle, and then each of the first so many seats."""
    return _RoomFiller(compiled).groups(seats)


class _RoomFiller:
    def __init__(self, compiled: Compiled) -> None:
        self._game = compiled.game
        self._size = compiled.renderer.size
        self._table = compiled.table
        self._undealt = {(d.name, s): d for d in self._table.plan.choices for s in d.sections}
        self._used: set[Card] = set()

    def groups(self, seat_count: int) -> list[RoomGroup]:
        game, table = self._game, self._table
        decks = cycle(table.plan.choices or [None])
        seats = [
            RoomGroup(
                game.tr("Player {number}", number=number),
                (*self._on_mat(mat, next(decks)), *self._tools(at_seat=True)),
            )
            for number, mat in enumerate(table.arrangement.seats[:seat_count], 1)
        ]
        middle = [thing for mat in table.arrangement.others for thing in self._on_mat(mat, None)]
        for (_, section), deck in self._undealt.items():
            label = section_label(game.tr, deck, section)
            middle += self._piles(label, _plain(deck.cards(section)), face_down=True)
        for card in table.card_bags:
            middle += self._endless((card, None))
        spares = [c for c in game.playing_cards if c not in self._used for _ in range(c.count or 1)]
        middle += self._piles(game.tr("Spares"), _plain(spares))
        return [RoomGroup("", (*middle, *self._tools(at_seat=False))), *seats]

    def _on_mat(self, mat: LaidMat, deck: Deck | None) -> Iterator[RoomThing]:
        for spot in mat.spots:
            if spot.things and isinstance(board := spot.things[0], things.Board):
                yield RoomBoard(board.row, board.size, tuple(self._on_board(board, spot, deck)))
            elif piles := [*self._dealt(spot, deck), *self._lying(spot, spot.things)]:
                yield from piles
            elif spot.place:
                slot = CardSize(*(side / UNITS_PER_MM for side in spot.area.slot))
                across = min(spot.area.slots, _MOST_SLOTS_ACROSS)
                size = CardSize(slot.width * across, slot.height)
                yield RoomPile(spot.area.label, size, is_free=across > 1)

    def _on_board(
        self, board: things.Board, spot: Spot, deck: Deck | None
    ) -> Iterator[tuple[RoomPile, float, float]]:
        for inner, panel in zip(spot.inner, board.surface.panels, strict=False):
            for number, slot in enumerate(panel.slots):
                piles = [] if number else self._dealt(inner, deck)
                piles += self._lying(inner, inner.things[number : number + 1])
                if not piles and inner.place and not inner.place.for_pieces:
                    size = CardSize(slot.width / UNITS_PER_MM, slot.depth / UNITS_PER_MM)
                    piles = [RoomPile("", size)]
                x, y = (side / UNITS_PER_MM for side in slot.centre)
                for index, pile in enumerate(piles):
                    yield pile, x + (index - (len(piles) - 1) / 2) * pile.size.width, y

    def _dealt(self, spot: Spot, deck: Deck | None) -> list[RoomPile]:
        """Nobody can choose a deck by a button here, so the seats get the deck lists in turn."""
        if not (deck and spot.place and spot.place.awaits_deck):
            return []
        self._undealt.pop((deck.name, spot.place.section), None)
        is_named = spot.place.section == MAIN_SECTION and not deck.implicit
        label = self._game.tr(deck.name) if is_named else spot.area.label
        return self._piles(label, _plain(deck.cards(spot.place.section)), spot.place.face_down)

    def _lying(self, spot: Spot, lying: Sequence[things.Thing]) -> Iterator[RoomPile]:
        for thing in lying:
            label = spot.area.label
            match thing:
                case things.Pile():
                    yield from self._piles(label, _plain(thing.cards), thing.face_down)
                case things.Piece():
                    if len(spot.things) > 1:
                        label = self._game.shown(thing.row).name
                    yield from self._piles(label, [_copy(thing)] * thing.count, thing.face_down)
                case things.Huddle():
                    for copy, count in Counter(map(_copy, thing.pieces)).items():
                        yield from self._piles(self._game.shown(copy[0]).name, [copy] * count)
                case things.PieceBag(endless=True):
                    yield from self._endless(_copy(thing.pieces[0]))
                case things.PieceBag():
                    copies = list(map(_copy, thing.pieces))
                    yield from self._piles(label, copies, face_down=len(set(copies)) > 1)

    def _tools(self, at_seat: bool) -> Iterator[RoomThing]:
        game = self._game
        yield from (each for each in game.settings.behaviours.counters if each.shared != at_seat)
        for each in dice_sets(game):
            for _ in range(each.dice.count if each.dice.each_seat == at_seat else 0):
                if die := each.component:
                    yield from self._piles(game.tr(die.name), _plain(die.faces), face_down=True)
                else:
                    yield Spinner(tuple(range(1, each.dice.sides + 1)))
        if game.settings.behaviours.coin and not at_seat:
            yield Spinner((game.tr("Heads"), game.tr("Tails")))

    def _endless(self, copy: Copy) -> list[RoomPile]:
        row = copy[0]
        return self._piles(self._game.shown(row).name, [copy] * max(row.count, ENDLESS_COPIES))

    def _piles(self, label: str, copies: Iterable[Copy], face_down: bool = False) -> list[RoomPile]:
        """All things in a pile have one size and shape."""
        groups: dict[tuple[CardSize, str, str], list[Copy]] = defaultdict(list)
        for row, color in copies:
            component = self._game.component_of(row)
            size = _DIE if component.type == "die" else self._size(row)
            groups[size, component.type, component.shape].append((row, color))
            self._used.add(row)
        return [RoomPile(label, key[0], (*alike,), face_down) for key, alike in groups.items()]


def _plain(rows: Iterable[Card]) -> list[Copy]:
    return [(row, None) for row in rows]


def _copy(piece: things.Piece) -> Copy:
    return piece.row, piece.color if piece.type in ("pawn", "cube") else None
