"""What goes on a game's table, worked out from its settings. No geometry yet."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from msgspec import structs

from tts_tools.base.problems import Level, Problem, did_you_mean, error
from tts_tools.compile.faults import table_fault
from tts_tools.compile.table.pieces import PIECES, at_each_seat
from tts_tools.compile.table.places import (
    Place,
    given_places,
    in_play,
    pile_places,
    plain,
    rows_of,
    seat_count,
    separate_piles,
)
from tts_tools.game.colors import parse_color
from tts_tools.game.expressions import ExpressionError, card_values, expression_over
from tts_tools.game.model import MAIN_SECTION, Card, Component, Deck, Game
from tts_tools.game.seats import seat_colors
from tts_tools.game.settings.table import PlaceSettings
from tts_tools.game.sizes import CardSize, parse_size

MAX_BAGS = 100
MAX_ACROSS = 60
MAX_PIECES = 5000


@dataclass(frozen=True, slots=True)
class Plan:
    seats: tuple[str, ...]
    places: tuple[Place, ...]
    choices: tuple[Deck, ...]
    bags: tuple[Card, ...]
    """The rows that each have an endless bag."""
    builds_decks: bool
    """Whether players make decks of their own, and so need all the cards and the loader."""
    problems: tuple[Problem, ...]


def plan_table(game: Game) -> Plan:
    return _Planner(game).plan()


class _Planner:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._table = game.settings.table
        self._problems: list[Problem] = []
        self._components = {plain(c.name): c for c in in_play(game, "card", *PIECES)}

    def plan(self) -> Plan:
        game = self._game
        self._check_colors()
        places = [self._place(given, n) for n, given in enumerate(given_places(game))]
        self._check_names(places)
        bags = self._bags()
        places = self._send_home([*places, *self._missing_homes(places, bags)], bags)
        places, choices = self._share_out_decks(places, bags)
        seats = seat_colors(seat_count(game))
        self._check_width(places, len(seats))
        self._check_piece_count(places, len(seats))
        builds = game.settings.has_rules or any(not deck.implicit for deck in choices)
        return Plan(seats, tuple(places), choices, bags, builds, tuple(self._problems))

    def _fault(self, message: str, *key: str | int, level: Level = "error") -> None:
        self._problems.append(table_fault(self._game, message, *key, level=level))

    def _check_width(self, places: list[Place], seats: int) -> None:
        rows: Counter[tuple[bool, int]] = Counter()
        for place in places:
            if place.boards or place.index is None:
                continue
            given = place.settings
            side_by_side = 1 if given.shared else math.ceil(seats / 2)
            rows[given.shared, given.row] += side_by_side * math.ceil(given.slots / place.lines())
            if rows[given.shared, given.row] > MAX_ACROSS:
                message = (
                    f'With "{given.name}", the table would be over {MAX_ACROSS} cards wide. Give '
                    "it another `row` or more `lines`, or use fewer slots or seats."
                )
                self._fault(message, "places", place.index)
                return

    def _check_piece_count(self, places: list[Place], seats: int) -> None:
        game, copies = self._game, Counter[Card]()
        for place in places:
            for row, count in Counter(place.pieces).items():
                for_all = not place.settings.shared or at_each_seat(game.component_of(row))
                copies[row] += count * (seats if for_all else 1)
        if (total := copies.total()) > MAX_PIECES:
            [(row, most)] = copies.most_common(1)
            message = (
                f"With its {most:,}, the table would hold {total:,} pieces, and the limit is "
                f'{MAX_PIECES:,}. Lower the counts, or give its component supply = "endless".'
            )
            self._problems.append(row.blame(error("too-many-pieces", message)))

    def _check_colors(self) -> None:
        for key, text in (("color", self._table.color), ("accent", self._table.accent or "white")):
            try:
                parse_color(text)
            except ValueError as failure:
                self._fault(f"table.{key}: {failure}", key)

    def _check_names(self, places: list[Place]) -> None:
        seen = set()
        for index, place in enumerate(places):
            if not place.id:
                self._fault("A place has a blank name. Give it one.", "places", index, "name")
            elif place.id == "hand":
                message = 'Every seat has a hand already. Remove the place "Hand", or rename it.'
                self._fault(message, "places", index, "name")
            elif place.id in seen:
                message = f'Two places are called "{place.settings.name}". Rename one of them.'
                self._fault(message, "places", index, "name")
            seen.add(place.id)

    def _place(self, given: PlaceSettings, index: int) -> Place:
        game, rows = self._game, self._starting_rows(given, index)
        if boards := self._boards(given, index):
            given = structs.replace(given, shared=not at_each_seat(game.component_of(boards[0])))
        # Without its board, as in a selection, it is a place on a mat.
        boards = tuple(row for row in boards if row in game.rows_in_play)
        place = Place(
            given,
            self._size(given, index),
            cards=tuple(row for row in rows if not game.is_piece(row)),
            pieces=tuple(filter(game.is_piece, rows)),
            holds=self._held(given, index),
            boards=boards,
            index=index,
        )
        kinds = len({row.id for row in rows})
        if 1 < given.slots < kinds:
            things = "pieces" if place.pieces else "cards"
            message = (
                f'The place "{given.name}" has {given.slots} slots for {kinds} different {things}. '
                f"Set slots = {kinds} for a pile of each, or slots = 1 for one pile of them all."
            )
            self._fault(message, "places", index, "slots")
        sections = {MAIN_SECTION, *(name for deck in game.whole.decks for name in deck.sections)}
        if place.section not in sections:
            message = (
                f'No deck list has a section "{given.section}" for the place "{given.name}". '
                f"{did_you_mean(given.section, sorted(sections))}"
            )
            self._fault(message, "places", index, "section", level="warning")
        return place

    def _held(self, given: PlaceSettings, index: int) -> Component | None:
        if not given.holds:
            namesake = self._components.get(plain(given.name))
            is_apart = namesake and (
                namesake.type != "card" or namesake in separate_piles(self._game)
            )
            return namesake if is_apart else None
        known = [each.name for each in self._game.components]
        if plain(given.holds) not in map(plain, known):
            message = f'There is no component "{given.holds}". {did_you_mean(given.holds, known)}'
            self._fault(message, "places", index, "holds")
        return self._components.get(plain(given.holds))

    def _boards(self, given: PlaceSettings, index: int) -> tuple[Card, ...]:
        game = self._game
        for key in ("grid", "box") if not given.on else ():
            if getattr(given, key):
                message = (
                    f'`{key}` is for a place on a board. Say which board "{given.name}" is `on`.'
                )
                self._fault(message, "places", index, key)
        if not given.on:
            return ()
        boards = [row for row in game.cards if game.component_of(row).type == "board"]
        found = [row for row in boards if plain(given.on) in map(plain, (row.label, row.component))]
        if not found:
            hint = did_you_mean(given.on, [name for b in boards for name in (b.component, b.label)])
            hint = hint or 'Give a component type = "board".'
            self._fault(f'There is no board "{given.on}". {hint}', "places", index, "on")
        found = [row for row in found if row.count] or found[:1]
        if found and at_each_seat(game.component_of(found[0])):
            return game.component_of(found[0]).cards
        if len(found) > 1:
            message = f'"{given.on}" has several boards. Name one, such as "{found[0].label}".'
            self._fault(message, "places", index, "on")
        return tuple(found[:1])

    def _size(self, given: PlaceSettings, index: int) -> CardSize | None:
        try:
            return parse_size(given.size) if given.size else None
        except ValueError as failure:
            self._fault(f'The place "{given.name}": {failure}', "places", index, "size")
            return None

    def _starting_rows(self, given: PlaceSettings, index: int) -> tuple[Card, ...]:
        cards: list[Card] = []
        if given.deck:
            decks = {plain(deck.name): deck for deck in self._game.decks}
            if deck := decks.get(plain(given.deck)):
                cards += deck.cards(plain(given.section))
            else:
                names = [deck.name for deck in self._game.decks]
                message = f'There is no deck "{given.deck}". {did_you_mean(given.deck, names)}'
                self._fault(message, "places", index, "deck")
        if given.starts_with:
            cards += self._copies(self._matching(given.starts_with, "places", index, "starts_with"))
        return tuple(cards)

    def _copies(self, rows: Iterable[Card]) -> list[Card]:
        def count(row: Card) -> int:
            return min(row.count, MAX_PIECES + 1) if self._game.is_piece(row) else max(row.count, 1)

        return [row for row in rows for _ in range(count(row))]

    def _bags(self) -> tuple[Card, ...]:
        cards = {
            card.id: card
            for index, bag in enumerate(self._table.bags)
            for card in self._matching(bag.where, "bags", index, "where")
        }
        if len(cards) > MAX_BAGS:
            message = (
                f"{len(cards):,} cards would each get an endless bag; a table holds {MAX_BAGS}. "
                "Make `where` match fewer."
            )
            self._fault(message, "bags", 0, "where")
        return tuple(cards.values())

    def _matching(self, source: str, *key: str | int) -> list[Card]:
        """Boards and dice have their own places, and never match."""
        game = self._game
        movable = (row for row in game.cards if game.component_of(row).type in ("card", *PIECES))
        try:
            matches = expression_over(game, source)
            found = [card for card in movable if matches(card_values(game, card))]
        except ExpressionError as failure:
            self._fault(f'{key[-1]} = "{source}": {failure}', *key)
            return []
        playing = {card.id for card in game.rows_in_play}
        cards = [card for card in found if card.id in playing]
        if not cards:
            cause = "only cards whose count is 0" if found else "no card"
            message = f'{key[-1]} = "{source}" matches {cause}, so it puts nothing on the table.'
            self._fault(message, *key, level="warning")
        return cards

    def _missing_homes(self, places: list[Place], bags: tuple[Card, ...]) -> list[Place]:
        """A place for each component that has rows left over, and none named for it."""
        game, placed = self._game, _placed(places, bags)
        housed = {place.holds.name for place in places if place.holds and place.is_home}

        def homeless(components: list[Component]) -> list[Component]:
            return [c for c in components if c.name not in housed and _left_over(game, c, placed)]

        # A listed deck place that names nothing gets all the cards that are left over.
        has_a_taker = any(place.awaits_deck for place in places[: len(self._table.places)])
        added = [] if has_a_taker else pile_places(homeless(separate_piles(game)), places)
        for component in homeless(in_play(game, *PIECES)):
            shared = not at_each_seat(component)
            row = max((p.settings.row for p in places if not p.settings.shared), default=1)
            given = PlaceSettings(name=component.name, role="deck", shared=shared, row=row)
            added.append(Place(given, holds=component))
        taken = {"hand", *(place.id for place in places)}
        return [
            replace(p, settings=structs.replace(p.settings, name=f"{p.settings.name} pile"))
            if p.id in taken
            else p
            for p in added
        ]

    def _send_home(self, places: list[Place], bags: tuple[Card, ...]) -> list[Place]:
        placed, filled = _placed(places, bags), []
        for place in places:
            home_of = place.holds if place.is_home else None
            rows = _left_over(self._game, home_of, placed) if home_of else []
            placed.update(row.id for row in rows)
            if not place.for_pieces:
                filled.append(replace(place, cards=(*place.cards, *self._copies(rows))))
            else:
                endless = place.holds and place.holds.settings.supply == "endless"
                copies = rows if endless else self._copies(rows)
                filled.append(replace(place, pieces=(*place.pieces, *copies)))
        return filled

    def _share_out_decks(
        self, places: list[Place], bags: tuple[Card, ...]
    ) -> tuple[list[Place], tuple[Deck, ...]]:
        """Decks that no place names are there to choose from; a lone one may lie in the middle."""
        named, elsewhere = {plain(place.settings.deck) for place in places}, _placed(places, bags)
        decks = [
            _without(deck, elsewhere) if deck.implicit else deck
            for deck in self._game.decks
            if plain(deck.name) not in named
        ]
        decks = [deck for deck in decks if deck.sections]
        waiting = [place for place in places if place.awaits_deck]
        shared = next((place for place in waiting if place.settings.shared), None)
        if len(decks) == 1 and shared and decks[0].sections == (shared.section,):
            filled = replace(shared, cards=tuple(decks[0].cards()))
            return [filled if place is shared else place for place in places], ()
        return places, tuple(decks)


def _placed(places: list[Place], bags: tuple[Card, ...]) -> set[str]:
    lying = (row for place in places for row in (*place.cards, *place.pieces))
    return {row.id for row in (*bags, *lying)}


def _left_over(game: Game, component: Component, placed: set[str]) -> list[Card]:
    return [row for row in rows_of(game, component) if row.id not in placed]


def _without(deck: Deck, ids: set[str]) -> Deck:
    return replace(deck, entries=tuple(e for e in deck.entries if e.card.id not in ids))
