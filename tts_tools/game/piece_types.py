"""The types of component, and what is usual for each. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import Literal

from tts_tools.game.sizes import CARD_SIZES, CardSize

ComponentType = Literal["card", "token", "tile", "board", "die", "standee", "pawn", "cube"]
PieceShape = Literal["rectangle", "rounded", "circle", "hex"]

DIE_FACES = 6
HEX_HEIGHT = 3**0.5 / 2
"""A regular hexagon's height between its flats, as a share of its width between its points."""


@dataclass(frozen=True, slots=True)
class PieceType:
    size: CardSize
    shape: PieceShape
    sides: tuple[Literal["face", "back", "hidden"], ...]
    """Those that have a picture."""
    thickness: float


PIECE_TYPES: dict[ComponentType, PieceType] = {
    "card": PieceType(CARD_SIZES["poker"], "rounded", ("face", "back", "hidden"), 0.3),
    "token": PieceType(CardSize(25.4, 25.4), "circle", ("face", "back"), 2.87),
    "tile": PieceType(CardSize(50.8, 50.8), "rectangle", ("face", "back"), 2.87),
    "board": PieceType(CardSize(457.2, 457.2), "rectangle", ("face",), 2.87),
    "die": PieceType(CardSize(16, 16), "rounded", ("face",), 16),
    "standee": PieceType(CardSize(25.4, 38.1), "rounded", ("face", "back"), 2.87),
    "pawn": PieceType(CardSize(16, 16), "circle", (), 30),
    "cube": PieceType(CardSize(8, 8), "rectangle", (), 8),
}


def points_up(shape: str | None, size: CardSize) -> bool:
    """A hexagon's points lie the way that it is longer."""
    return shape == "hex" and size.height > size.width


def usual_size(type: ComponentType, shape: PieceShape) -> CardSize:
    """Round and hexagonal things are regular, and as wide as their type is long."""
    size = PIECE_TYPES[type].size
    longest = max(size.width, size.height)
    if shape == "hex":
        return CardSize(longest, round(longest * HEX_HEIGHT, 2))
    return CardSize(longest, longest) if shape == "circle" else size
