"""What artwork is made of. Lengths are millimetres from the top left of the trimmed card."""

from collections.abc import Iterable
from typing import NamedTuple

from tts_tools.game.colors import Color
from tts_tools.render.paint.jpeg import PlainJpeg
from tts_tools.render.paint.stamps import Stamp
from tts_tools.render.scene import Box, Fill, Point

UNITS_AN_EM = 1000


class Letter(NamedTuple):
    """All the glyphs that some characters came to, as one: a ligature, or a letter and accents."""

    text: str
    advance: int
    outline: bytes
    """Packed pen strokes, in `UNITS_AN_EM` with y upwards."""


class LetterRun(NamedTuple):
    font: str
    letters: tuple[Letter, ...]
    """From the left."""
    places: tuple[int, ...]


class Writing(NamedTuple):
    start: Point
    size: float
    run: LetterRun
    color: Color | None
    """None is only for searching: something else shows these letters."""
    may_overprint: bool = True


class Patch(NamedTuple):
    path: str
    """In PDF's operators."""
    fill: Fill
    span: Box
    """What a gradient runs across."""
    even_odd: bool = False
    is_fine: bool = False
    """Whether it gets its ink as letters do."""


class Edge(NamedTuple):
    path: str
    color: Color
    width: float


class Bitmap(NamedTuple):
    box: Box
    pixels: tuple[int, int]
    mode: str
    """L, RGB or CMYK."""
    data: bytes | PlainJpeg
    is_jpeg: bool
    """Otherwise deflated."""
    mask: bytes | None = None


class Clipped(NamedTuple):
    path: str
    marks: "tuple[Mark, ...]"


class Grouped(NamedTuple):
    marks: "tuple[Mark, ...]"
    rotation: float
    pivot: Point
    opacity: float


Mark = Writing | Patch | Edge | Bitmap | Clipped | Grouped


class Separated(NamedTuple):
    """A layer's content, before it is turned, faded or given its shadow."""

    marks: list[Mark]
    inked: list[Box]
    """Where the marks lie."""
    beneath: list[Stamp]
    """What only pixels can show."""


def polygon_path(points: Iterable[Point], corner: Point = (0, 0)) -> str:
    first, *rest = (f"{corner[0] + x:.3f} {corner[1] + y:.3f}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l h"


def box_path(box: Box) -> str:
    return "{:.3f} {:.3f} {:.3f} {:.3f} re".format(*box)


def is_solid(fill: Fill) -> bool:
    return all(color[3] == 255 for _, color in fill.stops)


def can_fill(fill: Fill, flat: bool) -> bool:
    """A gradient that fades needs pixels. So does all that is see-through, in `flat` artwork."""
    return is_solid(fill) or (len(fill.stops) == 1 and not flat)
