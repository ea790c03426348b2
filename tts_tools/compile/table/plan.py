"""What goes on a game's table, worked out from its settings. No geometry yet."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from tts_tools.base.problems import Problem, did_you_mean, error, warning
from tts_tools.compile.table.seats import seat_colors
from tts_tools.game.colors import parse_color
from tts_tools.game.expressions import ExpressionError, card_values, expression_over
from tts_tools.game.model import MAIN_SECTION, Card, Deck, Game
from tts_tools.game.settings.table import PlaceSettings
from tts_tools.game.sizes import CardSize, parse_size
from tts_tools.game.tomlfile import key_line

MAX_BAGS = 100
MAX_ACROSS = 60
SLOTS_IN_A_LINE = 10

_OWN_DECKS = (
    PlaceSettings(name="Play", slots=6),
    PlaceSettings(name="Deck", role="deck", row=2),
    PlaceSettings(name="Discard", role="discard", row=2),
)
_ONE_DECK = (
    PlaceSettings(name="Play", slots=6),
    PlaceSettings(name="Deck", role="deck", shared=True),
    PlaceSettings(name="Discard", role="discard", shared=True),
    PlaceSettings(name="Middle", slots=4, shared=True),
)


@dataclass(frozen=True, slots=True)
class Place:
    settings: PlaceSettings
    size: CardSize | None = None
    cards: tuple[Card, ...] = ()
    """Every copy that lies here at the start."""

    @property
    def id(self) -> str:
        return _plain(self.settings.name)

    @property
    def section(self) -> str:
        return _plain(self.settings.section)

    @property
    def face_down(self) -> bool:
        given = self.settings.face_down
        return self.settings.role == "deck" if given is None else given

    @property
    def awaits_deck(self) -> bool:
        given = self.settings
        return given.role == "deck" and not (given.starts_with or given.deck)

    def lines(self, slots: int = 0) -> int:
        return max(self.settings.lines, math.ceil((slots or self.settings.slots) / SLOTS_IN_A_LINE))


@dataclass(frozen=True, slots=True)
class Plan:
    seats: tuple[str, ...]
    places: tuple[Place, ...]
    choices: tuple[Deck, ...]
    bags: tuple[Card, ...]
    builds_decks: bool
    """Whether players make decks of their own, and so need all the cards and the loader."""
    problems: tuple[Problem, ...]


def plan_table(game: Game) -> Plan:
    return _Planner(game).plan()


def _has_one_deck(game: Game) -> bool:
    """With neither deck lists nor deck rules, the spreadsheet is the deck."""
    return all(deck.implicit for deck in game.decks) and not game.settings.has_rules


def _place_settings(game: Game) -> tuple[PlaceSettings, ...]:
    if game.settings.table.places:
        return game.settings.table.places
    if _has_one_deck(game):
        return _ONE_DECK
    sections = dict.fromkeys(name for deck in game.decks for name in deck.sections)
    others = [name for name in sections if name not in (MAIN_SECTION, "play", "deck", "discard")]
    return _OWN_DECKS + tuple(
        PlaceSettings(name=name.capitalize(), role="deck", row=2, section=name)
        for name in others[:3]
    )


def _plain(name: str) -> str:
    return " ".join(name.lower().split())


class _Planner:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._table = game.settings.table
        self._problems: list[Problem] = []

    def plan(self) -> Plan:
        game = self._game
        self._check_colors()
        places = [self._place(given, n) for n, given in enumerate(_place_settings(game))]
        self._check_names(places)
        bags = self._bags()
        places, choices = self._share_out_decks(places, bags)
        shared_deck = not self._table.places and _has_one_deck(game)
        seats = seat_colors(self._table.seats or (4 if shared_deck else 2))
        self._check_width(places, len(seats))
        builds = not _has_one_deck(game)
        return Plan(seats, tuple(places), choices, bags, builds, tuple(self._problems))

    def _fault(self, message: str, *key: str | int, fatal: bool = True) -> None:
        file = self._game.settings_file
        line = key_line(file, "table", *key)
        self._problems.append((error if fatal else warning)("table", message, file, line))

    def _check_width(self, places: list[Place], seats: int) -> None:
        rows: Counter[tuple[bool, int]] = Counter()
        for index, place in enumerate(places):
            given = place.settings
            side_by_side = 1 if given.shared else math.ceil(seats / 2)
            rows[given.shared, given.row] += side_by_side * math.ceil(given.slots / place.lines())
            if rows[given.shared, given.row] > MAX_ACROSS:
                message = (
                    f'With "{given.name}", the table would be over {MAX_ACROSS} cards wide. Give '
                    "it another `row` or more `lines`, or use fewer slots or seats."
                )
                self._fault(message, "places", index)
                return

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
        place = Place(given, self._size(given, index), self._starting_cards(given, index))
        kinds = len({card.id for card in place.cards})
        if 1 < given.slots < kinds:
            message = (
                f'The place "{given.name}" has {given.slots} slots for {kinds} different cards. '
                f"Set slots = {kinds} for a pile of each, or slots = 1 for one pile of them all."
            )
            self._fault(message, "places", index, "slots")
        sections = {MAIN_SECTION, *(name for deck in self._game.decks for name in deck.sections)}
        if place.section not in sections:
            message = (
                f'No deck list has a section "{given.section}" for the place "{given.name}". '
                f"{did_you_mean(given.section, sorted(sections))}"
            )
            self._fault(message, "places", index, "section", fatal=False)
        return place

    def _size(self, given: PlaceSettings, index: int) -> CardSize | None:
        try:
            return parse_size(given.size) if given.size else None
        except ValueError as failure:
            self._fault(f'The place "{given.name}": {failure}', "places", index, "size")
            return None

    def _starting_cards(self, given: PlaceSettings, index: int) -> tuple[Card, ...]:
        cards: list[Card] = []
        if given.deck:
            decks = {_plain(deck.name): deck for deck in self._game.decks}
            if deck := decks.get(_plain(given.deck)):
                cards += deck.cards(_plain(given.section))
            else:
                names = [deck.name for deck in self._game.decks]
                message = f'There is no deck "{given.deck}". {did_you_mean(given.deck, names)}'
                self._fault(message, "places", index, "deck")
        if given.starts_with:
            matches = self._matching(given.starts_with, "places", index, "starts_with")
            cards += [card for card in matches for _ in range(max(card.count, 1))]
        return tuple(cards)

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
        game = self._game
        try:
            matches = expression_over(game, source)
            found = [card for card in game.cards if matches(card_values(game, card))]
        except ExpressionError as failure:
            self._fault(f'{key[-1]} = "{source}": {failure}', *key)
            return []
        in_play = {card.id for card in game.playing_cards}
        cards = [card for card in found if card.id in in_play]
        if not cards:
            cause = "only cards whose count is 0" if found else "no card"
            message = f'{key[-1]} = "{source}" matches {cause}, so it puts nothing on the table.'
            self._fault(message, *key, fatal=False)
        return cards

    def _share_out_decks(
        self, places: list[Place], bags: tuple[Card, ...]
    ) -> tuple[list[Place], tuple[Deck, ...]]:
        """Decks that no place names are there to choose from; a lone one may lie in the middle."""
        named = {_plain(place.settings.deck) for place in places}
        elsewhere = {card.id for card in bags} | {c.id for place in places for c in place.cards}
        decks = [
            _without(deck, elsewhere) if deck.implicit else deck
            for deck in self._game.decks
            if _plain(deck.name) not in named
        ]
        decks = [deck for deck in decks if deck.sections]
        waiting = [place for place in places if place.awaits_deck]
        shared = next((place for place in waiting if place.settings.shared), None)
        if len(decks) == 1 and shared and decks[0].sections == (shared.section,):
            filled = replace(shared, cards=tuple(decks[0].cards()))
            return [filled if place is shared else place for place in places], ()
        return places, tuple(decks)


def _without(deck: Deck, ids: set[str]) -> Deck:
    return replace(deck, entries=tuple(e for e in deck.entries if e.card.id not in ids))
