"""One side of one card with every expression worked out: all that measuring and drawing need."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

import msgspec

from tts_tools.base.problems import Problem
from tts_tools.game.colors import Color
from tts_tools.game.piece_types import PieceShape, points_up
from tts_tools.game.sizes import CardSize
from tts_tools.render.fonts import FontStack

MM_PER_POINT = 25.4 / 72
_TOUCHING = 0.05

Point = tuple[float, float]


class Box(NamedTuple):
    """In millimetres from the top left of the trimmed card."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, sides: float, ends: float) -> "Box":
        width, height = max(self.width - 2 * sides, 0), max(self.height - 2 * ends, 0)
        return Box(self.x + sides, self.y + ends, width, height)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def swung(self, degrees: float, pivot: Point) -> "Box":
        """The same box, with its centre carried clockwise round `pivot`."""
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        dx, dy = self.center[0] - pivot[0], self.center[1] - pivot[1]
        x, y = pivot[0] + dx * cos - dy * sin, pivot[1] + dx * sin + dy * cos
        return Box(x - self.width / 2, y - self.height / 2, self.width, self.height)

    def bounds(self, degrees: float, pivot: Point) -> "Box":
        """The upright box that holds this one, once it is turned about `pivot`."""
        sin, cos = abs(math.sin(math.radians(degrees))), abs(math.cos(math.radians(degrees)))
        width, height = self.width * cos + self.height * sin, self.width * sin + self.height * cos
        x, y = self.swung(degrees, pivot).center
        return Box(x - width / 2, y - height / 2, width, height)

    def edges(self, card: CardSize) -> tuple[bool, bool, bool, bool]:
        """Whether it reaches the card's left, top, right and bottom edge."""
        return (
            self.x <= _TOUCHING,
            self.y <= _TOUCHING,
            self.right >= card.width - _TOUCHING,
            self.bottom >= card.height - _TOUCHING,
        )


@dataclass(frozen=True, slots=True)
class PictureTrial:
    """What a trial of a picture found."""

    size: tuple[float, float] | None
    """Upright, in pixels. None if the picture cannot be drawn."""
    is_svg: bool = False
    problems: tuple[Problem, ...] = ()


class Asset:
    """A picture file. Only `identity`, the hash of its content, goes into a scene's key."""

    __slots__ = ("identity", "label", "path", "state", "verdict")

    def __init__(self, path: Path, identity: str, label: str, state: object = None) -> None:
        self.path, self.identity, self.label = path, identity, label
        self.state = state
        """The file's `settled_state` before it was hashed."""
        self.verdict: PictureTrial | None = None
        """Set once it is tried. It goes along to worker processes, which so cannot disagree."""

    def __eq__(self, other: object) -> bool:
        # Caches hold on to assets, and must not answer with one whose file has been renamed.
        return isinstance(other, Asset) and all(
            getattr(self, name) == getattr(other, name) for name in ("identity", "label", "path")
        )

    def __hash__(self) -> int:
        return hash(self.identity)


class Part(msgspec.Struct, frozen=True, cache_hash=True, array_like=True, tag=True):
    """Parts are values: equal ones draw alike, which is what every cache relies on."""


class Fill(Part, frozen=True):
    """One colour, or a gradient of colours at positions from 0 to 1."""

    stops: tuple[tuple[float, Color], ...]
    angle: float | None = 180
    """Degrees clockwise from upwards. None runs from the centre outwards."""

    @classmethod
    def plain(cls, color: Color) -> "Fill":
        return cls(((0, color),))

    @property
    def color(self) -> Color:
        return self.stops[0][1]


class Outline(Part, frozen=True):
    shape: str = "rectangle"
    points: tuple[Point, ...] = ()
    """For the shape `polygon`, as shares of the box's width and height."""
    radii: tuple[float, ...] = (0, 0, 0, 0)

    @property
    def is_straight(self) -> bool:
        """Whether it runs on into the bleed where it touches the card's edge."""
        return self.shape in ("rectangle", "polygon", "banner")


CUTS: dict[PieceShape, Outline] = {
    "rectangle": Outline(),
    "rounded": Outline(radii=(3, 3, 3, 3)),
    "circle": Outline("circle"),
    "hex": Outline("polygon", ((0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1))),
}
"""Where a piece of each shape is cut. Each fills the piece's size."""


def cut_of(shape: PieceShape, size: CardSize) -> Outline:
    if points_up(shape, size):
        return Outline("polygon", tuple((1 - y, x) for x, y in CUTS[shape].points))
    return CUTS[shape]


class Stroke(Part, frozen=True):
    fill: Fill
    width: float


class Shadow(Part, frozen=True):
    color: Color
    blur: float
    offset: Point


class Shape(Part, frozen=True):
    outline: Outline
    fill: Fill | None = None
    border: Stroke | None = None


class Symbol(Part, frozen=True):
    """An icon: a character of the icon font, a picture or a label, perhaps on a disc."""

    glyph: str = ""
    picture: Asset | None = None
    label: str = ""
    color: Color | None = None
    disc: Color | None = None


class Span(Part, frozen=True):
    """A run of text in one style, or one icon."""

    text: str
    bold: bool = False
    italic: bool = False
    small: bool = False
    color: Color | None = None
    symbol: Symbol | None = None
    rise: ClassVar[float] = 0
    """How far above the line it stands, in font sizes."""


class RaisedSpan(Span, frozen=True):
    rise: ClassVar[float] = 0.33


class LoweredSpan(Span, frozen=True):
    rise: ClassVar[float] = -0.14


class Text(Part, frozen=True):
    """Sizes are in points, and spacings in font sizes."""

    spans: tuple[Span, ...]
    fonts: FontStack
    fill: Fill
    size: float
    smallest: float
    weight: int
    align: float
    """From 0, left, to 1, right."""
    valign: float
    wrap: bool
    line_height: float
    paragraph_gap: float
    letter_spacing: float
    outline: Stroke | None


class Icon(Part, frozen=True):
    symbol: Symbol
    fill: Fill
    outline: Stroke | None = None


class Subject(Part, frozen=True):
    """What scenery shows: an icon, a picture, or with neither the initials of its seed."""

    glyph: str = ""
    picture: Asset | None = None
    toned: bool = False
    """Whether the picture may take the ground's colours, as an emoji may and art may not."""
    ground: str = "bright"
    place: tuple[float, float, float] = (0.5, 0.5, 0.68)


class Scenery(Part, frozen=True):
    """A picture painted from a seed."""

    seed: str
    tint: Color | None
    subject: Subject | Literal[""]
    """Blank under art that covers it, which is how print histories have their keys."""
    outline: Outline


class Picture(Part, frozen=True):
    asset: Asset
    outline: Outline
    fit: str
    focus: Point
    zoom: float
    mask: Asset | None
    bleed: float | None
    """What the picture already has. None tells by its shape."""
    recolor: Fill | None
    stand_in: Scenery | None
    """Shown if the file cannot be read."""


class Qr(Part, frozen=True):
    data: str
    fill: Fill
    level: str
    on_white: bool = True
    """False where the layer has a fill of its own."""


Content = Shape | Text | Icon | Scenery | Picture | Qr


class Layer(Part, frozen=True):
    name: str
    box: Box
    content: Content
    rotation: float = 0
    opacity: float = 1
    shadow: Shadow | None = None


class LayerFrame(NamedTuple):
    """Where a layout's layer or group came to lie, before its padding, and what placed it there."""

    name: str
    box: Box
    rotation: float
    around: Box
    """The inside of the card or group that holds it."""
    around_rotation: float
    scale: float
    pull: Point
    """Its anchor, from (0, 0) at the top left to (1, 1)."""
    stretches: tuple[bool, bool]
    """Whether its width, and its height, are measured from the opposite edge."""


class Trace(NamedTuple):
    """How a scene came from its layout."""

    file: Path
    frames: tuple[LayerFrame, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    size: CardSize
    layers: tuple[Layer, ...]
    """Bottom first."""
    key: str
    """A hash of everything that the picture depends on."""
    problems: tuple[Problem, ...] = ()
    cut: Outline = CUTS["rounded"]
    """The piece's outline."""
    trace: Trace | None = None
    """Only from a renderer that was asked for it."""
