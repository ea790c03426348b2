"""What goes where on a printed page, in millimetres. `page_painting` decides how it is painted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tts_tools.game.paper import Paper
from tts_tools.press.page_marks import Band
from tts_tools.press.pdf import Page, Point
from tts_tools.render import Box, Scene

Rgb = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Placement:
    """One side of a piece, at its true size."""

    scene: Scene
    centre: Point
    turn: int = 0
    """Clockwise, about its centre."""
    bleed: float = 0
    clip: Sequence[Point] = ()
    """Only what is inside this outline on the page shows."""
    window: Box | None = None
    """The part of a large piece that this page needs, from the piece's top left corner."""


@dataclass(frozen=True, slots=True)
class PageText:
    """One line of text in any script, made smaller if it would be longer than `room`."""

    text: str
    at: Point
    """The middle of its left end, or of all of it if it is `centred`."""
    height: float
    room: float
    turn: int = 0
    centred: bool = False
    ink: Rgb = (0, 0, 0)
    ground: Rgb = (255, 255, 255)


@dataclass(slots=True)
class PlannedPage:
    """Painted in this order: `ground`, `placements`, `wordings`, `marks`."""

    paper: Paper
    band: Band | None = None
    """Where the ruler, the page number and the `caption` go."""
    caption: str = ""
    placements: list[Placement] = field(default_factory=list)
    wordings: list[PageText] = field(default_factory=list)
    ground: Page = field(init=False)
    marks: Page = field(init=False)

    def __post_init__(self) -> None:
        self.ground = Page(self.paper.width, self.paper.height)
        self.marks = Page(self.paper.width, self.paper.height)
