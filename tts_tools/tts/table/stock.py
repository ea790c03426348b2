"""The things that lie on the mats, each with the area that it needs."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from tts_tools.base.escaping import bbcode_safe
from tts_tools.game.model import MAIN_SECTION, Card, Deck
from tts_tools.game.sizes import CARD_SIZES
from tts_tools.tts.kit import UNITS_PER_MM, Kit
from tts_tools.tts.objects import JsonObject, Pose, bag
from tts_tools.tts.scripts import Piece, hp_by_rotation
from tts_tools.tts.table.geometry import BAG_WIDTH, CARD_THICKNESS, Size
from tts_tools.tts.table.mats import Area, Outline
from tts_tools.tts.table.plan import Place, Plan

MAX_PILE = 300
_SLOT_PLAY = 0.2
_DROP = 0.1
_BAG_SLOT = (BAG_WIDTH + 0.4, BAG_WIDTH + 0.4)
_DECK_TINTS = (
    *((0.72, 0.22, 0.18), (0.2, 0.42, 0.72), (0.82, 0.62, 0.18)),
    *((0.48, 0.3, 0.66), (0.24, 0.58, 0.34), (0.82, 0.42, 0.16)),
)
_PLAIN_TINT = (0.5, 0.4, 0.3)

Maker = Callable[[Pose], JsonObject]


@dataclass(frozen=True, slots=True)
class Stock:
    """An area, and what makes the object for each of its first slots, given the mat's surface."""

    area: Area
    makers: tuple[Maker, ...] = ()
    place: Place | None = None
    piles: tuple[tuple[Card, ...], ...] = ()
    turn: int | None = None
    """How far from upright a snap point turns a card; None leaves its rotation alone."""


def place_stock(kit: Kit, place: Place) -> Stock:
    given = place.settings
    if given.slots > 1 and not place.awaits_deck:
        kinds: dict[str, list[Card]] = {}
        for card in place.cards:
            kinds.setdefault(card.id, []).append(card)
        piles = [tuple(cards) for cards in kinds.values()]
    else:
        piles = _piles(kit, place.cards)
    slots = max(given.slots, len(piles))
    width, depth = _card_size(kit, place)
    if turns_cards(kit, place):
        width = depth = max(width, depth)
    area = Area(
        given.name,
        (width + _SLOT_PLAY, depth + _SLOT_PLAY),
        given.role,
        slots,
        place.lines(slots),
        stretches=given.role == "play" and slots > 1,
    )
    makers = (partial(_loose_pile, kit, pile, given.name, place.face_down) for pile in piles)
    return Stock(area, tuple(makers), place, tuple(piles), _turn(kit, place))


def _turn(kit: Kit, place: Place) -> int | None:
    """A landscape card lies a quarter turn on, so no one rotation suits cards of both kinds."""
    landscape = {kit.cell(card).size.landscape for card in _expected(kit, place)}
    if turns_cards(kit, place) or len(landscape) != 1:
        return None
    return 90 if True in landscape else 0


def turns_cards(kit: Kit, place: Place) -> bool:
    if place.settings.turning is not None:
        return place.settings.turning
    return place.settings.role == "play" and hp_by_rotation(kit.game)


def piece_stock(pieces: Iterable[Piece]) -> list[Stock]:
    """Equal pieces, such as a set of dice, share one area."""
    stock = []
    for piece, equals in groupby(pieces):
        count = len(list(equals))
        width = max(piece.width, min(0.22 * len(piece.label), 3.0) / count)
        outline: Outline = "none" if piece.label else "bare"
        area = Area(piece.label, (width, piece.depth), outline, count, math.ceil(count / 5))
        stock.append(Stock(area, (piece.make,) * count))
    return stock


def choice_stock(kit: Kit, deck: Deck, number: int) -> Stock:
    """An endless bag for each pile of the deck, so that any number of players can choose it."""
    tint = _DECK_TINTS[number % len(_DECK_TINTS)]
    makers = []
    for section, notes, pile in choice_piles(kit, deck):
        name = deck.name if section == MAIN_SECTION else f"{deck.name}: {section}"
        makers.append(partial(_endless, kit, pile, name, notes, tint, face_down=True))
    return _bags(re.sub(r"[-_]+", " ", deck.name), makers)


def choice_piles(kit: Kit, deck: Deck) -> list[tuple[str, str, tuple[Card, ...]]]:
    """Each pile's section, its bag's `GMNotes` and its cards."""
    return [
        (section, _numbered(f"tts-tools:deck:{deck.name}:{section}", index), pile)
        for section in deck.sections
        for index, pile in enumerate(_piles(kit, deck.cards(section)))
    ]


def bag_stock(kit: Kit, card: Card) -> Stock:
    maker = partial(_endless, kit, (card,), card.name, bag_notes(kit, card), _PLAIN_TINT)
    return _bags(card.name, [maker])


def bag_notes(kit: Kit, card: Card) -> str:
    return f"tts-tools:bag:{kit.game.identity(card)}"


def library_stock(kit: Kit) -> Stock:
    """One of every card, in as many endless bags as it takes. Scripts copy from them."""
    makers = [
        partial(_endless, kit, pile, "All cards", "tts-tools:library", _PLAIN_TINT, face_down=True)
        for group in kit.by_size(kit.game.cards_in_play)
        for pile in (group[start : start + MAX_PILE] for start in range(0, len(group), MAX_PILE))
    ]
    return _bags("All cards", makers)


def sample_stock(kit: Kit, plan: Plan) -> list[Stock]:
    """A card from each sheet that is only in bags, where "Upload All" may miss it."""
    loose = {kit.cell(card).index for place in plan.places for card in place.cards}
    firsts = {kit.cell(card).index: card for card in reversed(kit.game.cards_in_play)}
    cards = [card for index, card in firsts.items() if index not in loose]
    if not cards:
        return []
    piles = _piles(kit, cards)
    area = Area("Sample", _largest(kit, cards), "none", len(piles), math.ceil(len(piles) / 3))
    return [Stock(area, tuple(partial(_sample, kit, pile) for pile in piles))]


def _sample(kit: Kit, cards: Sequence[Card], pose: Pose) -> JsonObject:
    pile = _loose_pile(kit, cards, "", False, pose)
    for item in (pile, *pile.get("ContainedObjects", ())):
        item |= {"Nickname": "Sample", "Description": "", "LuaScript": ""}
        item["GMNotes"] = "tts-tools:sample"
    return pile | {"Locked": True}


def _numbered(notes: str, index: int) -> str:
    return f"{notes}:{index + 1}" if index else notes


def _bags(label: str, makers: Sequence[Maker]) -> Stock:
    lines = math.ceil(len(makers) / max(5, math.isqrt(len(makers))))
    return Stock(Area(label, _BAG_SLOT, "round", len(makers), lines), tuple(makers))


def _endless(
    kit: Kit,
    cards: Sequence[Card],
    name: str,
    notes: str,
    tint: tuple[float, float, float],
    pose: Pose,
    *,
    face_down: bool = False,
) -> JsonObject:
    pile = _loose_pile(kit, cards, name, face_down, pose)
    # A bag's origin rests below the surface that it stands on.
    resting = replace(pose, y=pose.y - 0.185)
    keys = {"Nickname": bbcode_safe(name), "GMNotes": notes, "Locked": True}
    return bag([pile], resting, endless=True, color=tint, **keys)


def _loose_pile(
    kit: Kit, cards: Sequence[Card], name: str, face_down: bool, pose: Pose
) -> JsonObject:
    height = pose.y + _DROP + len(cards) * CARD_THICKNESS / 2
    return kit.pile(cards, name, replace(pose, y=height, face_down=face_down))


def _piles(kit: Kit, cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Piles that stack and are low enough to stand, dealt out so that each has its share."""
    piles = []
    for group in kit.by_size(cards):
        count = math.ceil(len(group) / MAX_PILE)
        piles += [tuple(group[start::count]) for start in range(count)]
    return piles


def _card_size(kit: Kit, place: Place) -> Size:
    width, depth = _largest(kit, _expected(kit, place))
    if place.size is None:
        return width, depth
    asked = place.size.width * UNITS_PER_MM, place.size.height * UNITS_PER_MM
    if width > depth and not place.size.landscape:
        asked = asked[1], asked[0]
    return (max(width, asked[0]), max(depth, asked[1])) if place.cards else asked


def _expected(kit: Kit, place: Place) -> Sequence[Card]:
    """The cards that start in a place, or else those that may come to lie there."""
    game = kit.game
    if place.cards:
        return place.cards
    if place.size:
        size = place.size.portrait()
        cards = [card for card in game.cards_in_play if kit.cell(card).size.portrait() == size]
    elif place.awaits_deck:
        entries = (entry for deck in game.decks for entry in deck.entries)
        cards = [entry.card for entry in entries if entry.count and entry.section == place.section]
    else:
        cards = []
    return cards or game.cards_in_play


def _largest(kit: Kit, cards: Sequence[Card]) -> Size:
    poker = CARD_SIZES["poker"]
    sizes = {kit.card_size(card) for card in cards}
    sizes = sizes or {(poker.width * UNITS_PER_MM, poker.height * UNITS_PER_MM)}
    return max(width for width, _ in sizes), max(depth for _, depth in sizes)
