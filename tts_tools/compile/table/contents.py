"""The cards that lie on the mats, in piles and bags, each with the area that it needs."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from tts_tools.base.batches import batches
from tts_tools.compile.sheets import SheetPlan
from tts_tools.compile.table.geometry import BAG_WIDTH, Size, in_units, largest
from tts_tools.compile.table.mats import Area
from tts_tools.compile.table.places import Place, place_label
from tts_tools.compile.table.plan import Plan
from tts_tools.compile.table.things import EndlessBag, Pile, SamplePile, Thing
from tts_tools.game.model import MAIN_SECTION, Card, Deck, Game
from tts_tools.game.sizes import CARD_SIZES
from tts_tools.game.words import Words

MAX_PILE = 300
_SLOT_PLAY = 0.2
_BAG_SLOT = (BAG_WIDTH + 0.4, BAG_WIDTH + 0.4)
_DECK_TINTS = (
    *((0.72, 0.22, 0.18), (0.2, 0.42, 0.72), (0.82, 0.62, 0.18)),
    *((0.48, 0.3, 0.66), (0.24, 0.58, 0.34), (0.82, 0.42, 0.16)),
)
_PLAIN_TINT = (0.5, 0.4, 0.3)


@dataclass(frozen=True, slots=True)
class Spot:
    """An area of a mat, and the thing in each of its first slots."""

    area: Area
    things: tuple[Thing, ...] = ()
    place: Place | None = None
    turn: int | None = None
    """How far from upright a snap point turns a card; None leaves its rotation alone."""
    inner: tuple["Spot", ...] = ()
    """Of a board: the places on it."""


def place_spot(game: Game, sheets: SheetPlan, place: Place, slots: int = 0) -> Spot:
    """`slots` is for a place on a board, which has as many as the board gives it."""
    given, label = place.settings, place_label(game, place)
    slots = slots or given.slots
    if slots > 1 and not place.awaits_deck:
        kinds: dict[str, list[Card]] = {}
        for card in place.cards:
            kinds.setdefault(card.id, []).append(card)
        piles = [tuple(cards) for cards in kinds.values()]
    else:
        piles = _piles(sheets, place.cards)
    slots, expected = max(slots, len(piles)), _expected(game, sheets, place)
    width, depth = _slot_size(place, largest_card(sheets, expected))
    # A landscape card lies a quarter turn on, so no one rotation suits cards of both kinds.
    turns = {90 if sheets.size(card).landscape else 0 for card in expected}
    turn = turns.pop() if len(turns) == 1 else None
    if turns_cards(game, place):
        width = depth = max(width, depth)
        turn = None
    area = Area(
        label,
        (width + _SLOT_PLAY, depth + _SLOT_PLAY),
        given.role,
        slots,
        place.lines(slots),
        stretches=given.role == "play" and slots > 1,
    )
    return Spot(area, tuple(Pile(pile, label, place.face_down) for pile in piles), place, turn)


def turns_cards(game: Game, place: Place) -> bool:
    if place.settings.turning is not None:
        return place.settings.turning
    return place.role == "play" and game.settings.behaviours.hp_rotation is not None


def section_label(tr: Words, deck: Deck, section: str) -> str:
    return tr(deck.name) if section == MAIN_SECTION else f"{tr(deck.name)}: {tr(section)}"


def deck_bags(
    tr: Words, sheets: SheetPlan, deck: Deck, number: int
) -> list[tuple[str, EndlessBag]]:
    """A bag for each pile of each section, so that any number of players can choose the deck."""
    tint, bags = _DECK_TINTS[number % len(_DECK_TINTS)], []
    for section in deck.sections:
        name = section_label(tr, deck, section)
        for index, pile in enumerate(_piles(sheets, deck.cards(section))):
            notes = f"tts-tools:deck:{deck.name}:{section}" + (f":{index + 1}" if index else "")
            bags.append((section, EndlessBag(Pile(pile, name, True), notes, tint)))
    return bags


def deck_spot(name: str, bags: Sequence[tuple[str, EndlessBag]]) -> Spot:
    return bags_spot(re.sub(r"[-_]+", " ", name), [bag for _, bag in bags])


def card_bag(game: Game, card: Card) -> EndlessBag:
    return EndlessBag(
        Pile((card,), game.shown(card).name), f"tts-tools:bag:{game.identity(card)}", _PLAIN_TINT
    )


def library_bags(game: Game, sheets: SheetPlan) -> tuple[EndlessBag, ...]:
    """One of every card, in as many endless bags as it takes. Scripts copy from them."""
    return tuple(
        EndlessBag(Pile(tuple(pile), game.tr("All cards"), True), "tts-tools:library", _PLAIN_TINT)
        for group in sheets.by_size(game.playing_cards)
        for pile in batches(group, MAX_PILE)
    )


def bags_spot(label: str, bags: Sequence[Thing]) -> Spot:
    lines = math.ceil(len(bags) / max(5, math.isqrt(len(bags))))
    return Spot(Area(label, _BAG_SLOT, "round", len(bags), lines), tuple(bags))


def sample_spots(game: Game, sheets: SheetPlan, plan: Plan) -> list[Spot]:
    """A card from each sheet that is only in bags, where "Upload All" may miss it."""
    loose = {sheets.number(card) for place in plan.places for card in place.cards}
    firsts = {sheets.number(card): card for card in reversed(game.playing_cards)}
    cards = [card for number, card in firsts.items() if number not in loose]
    if not cards:
        return []
    piles, slot = _piles(sheets, cards), largest_card(sheets, cards)
    area = Area(game.tr("Sample"), slot, "none", len(piles), math.ceil(len(piles) / 3))
    return [Spot(area, tuple(map(SamplePile, piles)))]


def largest_card(sheets: SheetPlan, cards: Sequence[Card]) -> Size:
    sizes = [in_units(size) for size in {sheets.size(card) for card in cards}]
    return largest(sizes or [in_units(CARD_SIZES["poker"])])


def _piles(sheets: SheetPlan, cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Piles that stack and are low enough to stand, dealt out so that each has its share."""
    piles = []
    for group in sheets.by_size(cards):
        count = math.ceil(len(group) / MAX_PILE)
        piles += [tuple(group[start::count]) for start in range(count)]
    return piles


def _slot_size(place: Place, card: Size) -> Size:
    width, depth = card
    if place.size is None:
        return width, depth
    asked = in_units(place.size)
    if width > depth and not place.size.landscape:
        asked = asked[1], asked[0]
    return (max(width, asked[0]), max(depth, asked[1])) if place.cards else asked


def _expected(game: Game, sheets: SheetPlan, place: Place) -> Sequence[Card]:
    """The cards that start in a place, or else those that may come to lie there."""
    if place.cards:
        return place.cards
    if place.size:
        size = place.size.portrait()
        cards = [card for card in game.playing_cards if sheets.size(card).portrait() == size]
    elif place.holds:
        cards = [card for card in game.playing_cards if card.component == place.holds.name]
    elif place.awaits_deck:
        entries = (entry for deck in game.decks for entry in deck.entries)
        cards = [entry.card for entry in entries if entry.count and entry.section == place.section]
    else:
        cards = []
    return cards or game.playing_cards
