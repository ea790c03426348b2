"""What goes where on a printed page, in millimetres. `page_painting` decides how it is painted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tts_tools.game.paper import Paper
from tts_tools.press.page_marks import Band
from tts_tools.render import Scene
from tts_tools.render.pdf.page import Page, PageText
from tts_tools.render.scene import Point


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
