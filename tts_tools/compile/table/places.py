"""A place on the table, and those that a game gets without asking."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tts_tools.game.model import MAIN_SECTION, Card, Component, Game
from tts_tools.game.settings.table import PlaceSettings
from tts_tools.game.sizes import CardSize

SLOTS_IN_A_LINE = 10
_PILES_IN_A_ROW = 8
_LAST_ROW = 1000

_PLAY = PlaceSettings(name="Play", slots=6)
_OWN_DECKS = (
    _PLAY,
    PlaceSettings(name="Deck", role="deck", row=2),
    PlaceSettings(name="Discard", role="discard", row=2),
)
_ONE_DECK = (
    PlaceSettings(name="Deck", role="deck", shared=True),
    PlaceSettings(name="Discard", role="discard", shared=True),
)


@dataclass(frozen=True, slots=True)
class Place:
    settings: PlaceSettings
    size: CardSize | None = None
    cards: tuple[Card, ...] = ()
    """Every copy of a card that lies here at the start."""
    pieces: tuple[Card, ...] = ()
    """Likewise for pieces."""
    holds: Component | None = None
    boards: tuple[Card, ...] = ()
    """The boards that it lies on: one in the middle, or any of the seats' mats."""
    index: int | None = None
    """Which of `[[table.places]]` it is."""

    @property
    def id(self) -> str:
        return plain(self.settings.name)

    @property
    def section(self) -> str:
        return plain(self.settings.section)

    @property
    def for_pieces(self) -> bool:
        return bool(self.pieces) or (self.holds is not None and self.holds.type != "card")

    @property
    def is_home(self) -> bool:
        """Whether the rows of `holds` lie here, unless another place starts with them."""
        named = self.holds is not None and plain(self.holds.name) == self.id
        return named or (self.holds is not None and self.settings.role == "deck")

    @property
    def role(self) -> str:
        """Nobody draws a card from a pile of pieces, or discards one to it."""
        given = self.settings.role
        return "supply" if self.for_pieces and given != "play" else given

    @property
    def face_down(self) -> bool:
        given = self.settings.face_down
        return self.role == "deck" if given is None else given

    @property
    def awaits_deck(self) -> bool:
        given = self.settings
        return self.role == "deck" and not (given.starts_with or given.deck or self.holds)

    def lines(self, slots: int = 0) -> int:
        return max(self.settings.lines, math.ceil((slots or self.settings.slots) / SLOTS_IN_A_LINE))


def place_label(game: Game, place: Place) -> str:
    """Its name as players read it. Those that nobody typed are put together from parts."""
    tr, name = game.tr, place.settings.name
    stem, _, last = name.rpartition(" ")
    if place.index is not None or name in tr.lines:
        return tr(name)
    if last == "discard":
        return tr("{name} discard", name=tr(stem))
    if last == "pile":
        return tr("{name} pile", name=tr(stem))
    return tr(place.section).capitalize() if place.section != MAIN_SECTION else name


def plain(name: str) -> str:
    return " ".join(name.lower().split())


def has_one_deck(game: Game) -> bool:
    """With neither deck lists nor deck rules, the spreadsheet is the deck."""
    return all(deck.implicit for deck in game.decks) and not game.settings.has_rules


def seat_count(game: Game) -> int:
    table = game.whole.settings.table
    return table.seats or (
        4 if not lists_own_places(game.whole) and has_one_deck(game.whole) else 2
    )


def lists_own_places(game: Game) -> bool:
    """Spots on a board say nothing about the rest of the table."""
    return any(not place.on for place in game.settings.table.places)


def in_play(game: Game, *types: str) -> list[Component]:
    """The components of these types that have a row in play."""
    names = {row.component for row in game.rows_in_play}
    return [each for each in game.components if each.type in types and each.name in names]


def rows_of(game: Game, component: Component) -> list[Card]:
    """Those in play that have a count."""
    return [row for row in game.rows_in_play if row.count and row.component == component.name]


def separate_piles(game: Game) -> list[Component]:
    """The components of cards that are not shuffled together with any other."""
    cards = in_play(game, "card")
    apart = len(cards) > 1 and has_one_deck(game)
    return [each for each in cards if apart and not each.shares_deck]


def given_places(game: Game) -> tuple[PlaceSettings, ...]:
    """Those listed, else the usual ones. Separate piles and supplies of pieces are added to any."""
    listed = tuple(game.settings.table.places)
    if lists_own_places(game):
        return listed
    names, roles = (
        {plain(p.name) for p in listed},
        {p.role for p in listed if not p.holds} - {"play"},
    )
    usual = _usual_places(game)
    return listed + tuple(p for p in usual if plain(p.name) not in names and p.role not in roles)


def _usual_places(game: Game) -> tuple[PlaceSettings, ...]:
    if not game.playing_cards:
        return (_PLAY,)
    if has_one_deck(game):
        together = len(separate_piles(game)) < len(in_play(game, "card"))
        # The buttons join the last row, where they would push discard piles away from their decks.
        row = _LAST_ROW if separate_piles(game) else 1
        free = PlaceSettings(name="Middle", slots=4, shared=True, row=row)
        middle = () if in_play(game, "board", "tile") else (free,)
        return (_PLAY, *(_ONE_DECK if together else ()), *middle)
    sections = dict.fromkeys(name for deck in game.decks for name in deck.sections)
    others = [name for name in sections if name not in (MAIN_SECTION, "play", "deck", "discard")]
    return _OWN_DECKS + tuple(
        PlaceSettings(name=name.capitalize(), role="deck", row=2, section=name)
        for name in others[:3]
    )


def pile_places(components: Sequence[Component], others: Sequence[Place]) -> list[Place]:
    """A deck for each component in the middle, and a discard pile in front of each."""
    rows = (place.settings.row for place in others if place.settings.shared and not place.boards)
    first_row, places = 1 + max((row for row in rows if row != _LAST_ROW), default=0), []
    for number, component in enumerate(components):
        name, row = component.name, first_row + 2 * (number // _PILES_IN_A_ROW)
        deck = PlaceSettings(name=name, role="deck", shared=True, row=row)
        discard = PlaceSettings(name=f"{name} discard", role="discard", shared=True, row=row + 1)
        places += [Place(deck, holds=component), Place(discard, holds=component)]
    return places
