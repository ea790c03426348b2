"""The kinds of thing that lie on a mat."""

from dataclasses import dataclass
from typing import Literal

from tts_tools.compile.table.geometry import Size
from tts_tools.compile.table.mats import Mat
from tts_tools.game.colors import Rgb
from tts_tools.game.model import Card
from tts_tools.game.settings.behaviours import Dice

PLATE_SIZE: Size = (2.8, 1.4)
DIE_ROOM = 1.5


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


Thing = Pile | SamplePile | EndlessBag | ButtonPlate | Die | ToolTile
