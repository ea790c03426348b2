"""The kinds of thing that lie on a mat."""

from dataclasses import dataclass
from typing import Literal

from tts_tools.compile.table.geometry import Size
from tts_tools.compile.table.mats import Mat
from tts_tools.game.colors import Rgb
from tts_tools.game.model import Card, Component
from tts_tools.game.piece_types import ComponentType
from tts_tools.game.settings.behaviours import Dice
from tts_tools.game.sizes import CardSize

PLATE_SIZE: Size = (2.8, 1.4)
DIE_ROOM = 1.5
RULEBOOK_ROOM: Size = (3.4, 4.2)


@dataclass(frozen=True, slots=True)
class Pile:
    cards: tuple[Card, ...]
    name: str
    face_down: bool = False


@dataclass(frozen=True, slots=True)
class SamplePile:
    """Locked cards that no script knows, there only so that their sheets are on the table."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class EndlessBag:
    pile: Pile
    notes: str
    """By which scripts know it."""
    tint: Rgb


@dataclass(frozen=True, slots=True)
class ButtonPlate:
    name: str
    notes: str


@dataclass(frozen=True, slots=True)
class Die:
    dice: Dice
    notes: str


@dataclass(frozen=True, slots=True)
class ToolTile:
    """A tile with a place for each section of a deck, and buttons."""

    kind: Literal["checker", "loader"]
    sections: tuple[str, ...]
    buttons: tuple[str, ...]
    mat: Mat


@dataclass(frozen=True, slots=True)
class Piece:
    """A token, tile, standee, pawn or cube; or a stack of tiles that are all alike."""

    row: Card
    type: ComponentType
    size: CardSize
    color: Rgb
    """Of a pawn or a cube, and of the others' edge or base."""
    face_down: bool = False
    seat: str | None = None
    """Whose it is, if each seat has its own."""
    count: int = 1


@dataclass(frozen=True, slots=True)
class Huddle:
    """Pieces that do not stack, side by side in one slot."""

    pieces: tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class PieceBag:
    name: str
    pieces: tuple[Piece, ...]
    endless: bool = False


@dataclass(frozen=True, slots=True)
class SparePieces:
    """A copy of all the pieces as they start, from which a restart lays them out again."""


@dataclass(frozen=True, slots=True)
class Board:
    row: Card
    size: CardSize
    surface: Mat
    """It has a panel for each place on the board."""
    turns: tuple[int | None, ...]
    """For each panel, how far from upright its snap points turn things, if at all."""


@dataclass(frozen=True, slots=True)
class PictureDie:
    component: Component
    size: CardSize


@dataclass(frozen=True, slots=True)
class Rulebook:
    """The game's rules, as a PDF."""


Heap = Piece | Huddle | PieceBag
CardThing = Pile | SamplePile | EndlessBag | ToolTile
Thing = CardThing | ButtonPlate | Die | Heap | SparePieces | Board | PictureDie | Rulebook
