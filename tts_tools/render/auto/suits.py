"""The suit, rank and pips of a playing card."""

import re
from typing import NamedTuple

from tts_tools.game.cells import fold
from tts_tools.game.model import Card, Component
from tts_tools.readers.guess.vocabulary import words
from tts_tools.render.auto.meanings import is_color_name


class Suit(NamedTuple):
    icon: str
    color: str


_RED, _BLACK = "#c4202b", "#1d1f27"
_SUITS = {
    Suit("cards-heart", _RED): "♥ ♡ heart hearts herz coeur cœur corazones cuori copas harten",
    Suit("cards-diamond", _RED): "♦ ♢ diamond diamonds karo carreau diamantes quadri ruiten",
    Suit("cards-spade", _BLACK): "♠ ♤ spade spades pik pique picas picche schoppen",
    Suit("cards-club", _BLACK): "♣ ♧ club clubs kreuz trefle treboles fiori klaveren",
    Suit("trophy-variant", "#1f5fa8"): "cups coupes kelche coppe",
    Suit("star-circle", "#a8740f"): "pentacles coins deniers oros denari",
    Suit("sword", _BLACK): "swords epees schwerter espadas",
    Suit("magic-staff", "#2f7a3f"): "wands staves batons stabe bastos bastoni",
}
_SUIT_OF = {word: suit for suit, names in _SUITS.items() for word in names.split()}
_NUMBERS = "zero one two three four five six seven eight nine ten"
_COURT = {
    "crown": "king roi konig rey",
    "chess-queen": "queen dame reine reina",
    "chess-knight": "knight cavalier",
    "chess-bishop": "jack page valet bube sota",
}
_FIGURE_OF = {word: icon for icon, names in _COURT.items() for word in names.split()}
_RANK_OF = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_RANK_OF |= {word: word[0].upper() for word in (*_FIGURE_OF, "ace", "as", "ass")}
_RANK_OF |= {"knight": "Kn", "reine": "D", "reina": "Q"}
_FIGURE_OF |= {"k": "crown", "q": "chess-queen", "j": "chess-bishop"}
_RANK_HEADERS = frozenset({"rank", "value", "number", "wert", "valeur", "valor", "rang"})

_SIDES_DOWN = {4: (0, 1), 6: (0, 0.5, 1), 8: (0, 1 / 3, 2 / 3, 1)}
_PIPS: dict[int, tuple[int, tuple[float, ...]]] = {
    2: (0, (0, 1)),
    3: (0, (0, 0.5, 1)),
    4: (4, ()),
    5: (4, (0.5,)),
    6: (6, ()),
    7: (6, (0.25,)),
    8: (6, (0.25, 0.75)),
    9: (8, (0.5,)),
    10: (8, (1 / 6, 5 / 6)),
}
"""How many stand in the two side rows, and how far down those in the middle are."""


def suit_of(component: Component, card: Card, group: str | None) -> Suit | None:
    text = " ".join(
        [*(card.fields.get(h or "", "") for h in (group, component.roles.type)), card.name]
    )
    names = (*re.findall("[♠-♧]", text), *words(text))
    return next((_SUIT_OF[name] for name in names if name in _SUIT_OF), None)


def rank_of(component: Component, card: Card) -> str:
    """From the name, or else from a column of ranks."""
    cells = (card.fields.get(h, "") for h in component.columns if fold(h) in _RANK_HEADERS)
    for text in (card.name, *cells):
        if 0 < len(bare := re.sub("[♠-♧\ufe0f ]", "", text)) <= 2 and bare.isascii():
            return _RANK_OF.get(bare.lower(), bare)
        first = next((word for word in words(text) if not is_color_name(word)), "")
        if first in _RANK_OF or (first.isdigit() and len(first) < 3):
            return _RANK_OF.get(first, first)
    return ""


def figure_of(card: Card, rank: str) -> str:
    """The icon of a court card."""
    return _FIGURE_OF.get("".join(words(card.name)[:1])) or _FIGURE_OF.get(rank.lower(), "")


def pips_of(rank: str) -> list[dict[str, float]]:
    """Where each lies, from 0 to 1 across and down."""
    sides, middle = _PIPS.get(int(rank) if rank.isdecimal() else 0, (0, ()))
    places = [(x, y) for y in _SIDES_DOWN.get(sides, ()) for x in (0, 1)]
    return [{"x": x, "y": y} for x, y in (*places, *((0.5, y) for y in middle))]
