"""What a page holds. Lengths are in millimetres from its top left corner."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.render.artwork.marks import Edge, Mark, Patch, polygon_path
from tts_tools.render.pdf.objects import numbers
from tts_tools.render.scene import Box, Fill, Point

POINTS_PER_MM = 72 / MM_PER_INCH
LINE_HEIGHT = 1.2
Line = tuple[Point, Point]
Rgb = tuple[int, int, int]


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
    on_baseline: bool = False
    """Whether `at` lies on its baseline instead."""


@dataclass(frozen=True, slots=True)
class PageArtwork:
    """Artwork whose point `own` lies `at` that point of the page, turned clockwise about it."""

    artwork: int | Sequence[Mark]
    """Its number, if it is embedded already."""
    own: Point = (0, 0)
    at: Point = (0, 0)
    turn: int = 0


class Page:
    def __init__(self, width: float, height: float, bleed: float = 0) -> None:
        self.width = width
        self.height = height
        self.bleed = bleed
        self.operations: list[str | PageText | PageArtwork] = []
        self.links: list[tuple[Box, int]] = []
        """Each with the page that it leads to, counted from 0."""
        self.bookmarks: list[str] = []

    def show(
        self, artwork: int | Sequence[Mark], own: Point = (0, 0), at: Point = (0, 0), turn: int = 0
    ) -> None:
        self.operations.append(PageArtwork(artwork, own, at, turn))

    def lines(
        self, lines: Iterable[Line], points: float = 0.25, grey: float = 0, dashed: bool = False
    ) -> None:
        path = " ".join(f"{self._at(start)} m {self._at(end)} l" for start, end in lines)
        style = f"{points / POINTS_PER_MM:.3f} w {grey:g} G {'[2 1.5] 0 d' if dashed else ''}"
        if path:
            self.operations.append(f"q {style} {path} S Q")

    def outline(self, corners: Sequence[Point], points: float = 0.25, grey: float = 0) -> None:
        self.operations.append(
            f"q {points / POINTS_PER_MM:.3f} w {grey:g} G {self._path(corners)} S Q"
        )

    def fill(self, corners: Sequence[Point], color: Rgb, bleed: float) -> None:
        path, solid = polygon_path(corners), (*color, 255)
        whole = Box(0, 0, self.width, self.height)
        self.show([Patch(path, Fill.plain(solid), whole), Edge(path, solid, 2 * bleed)])

    @contextmanager
    def clipped(self, corners: Sequence[Point]) -> Iterator[None]:
        """What is drawn in the block shows only inside these corners, if there are any."""
        self.operations += [f"q {self._path(corners)} W n"] if corners else []
        yield
        self.operations += ["Q"] if corners else []

    def overlay(self, other: "Page") -> None:
        """Draw all that a page of the same size holds."""
        self.operations += other.operations

    def label(
        self, text: str, start: Point, points: float, turn: int = 0, room: float = math.inf
    ) -> None:
        """One black line, from the left end of its baseline."""
        height = LINE_HEIGHT * points / POINTS_PER_MM
        self.operations.append(PageText(text, start, height, room, turn, on_baseline=True))

    def matrix(self, shown: PageArtwork) -> str:
        """From artwork, where y runs down, to the page, where it runs up."""
        cos, sin = math.cos(math.radians(shown.turn)), math.sin(math.radians(shown.turn))
        x, y = shown.own
        corner = shown.at[0] - x * cos + y * sin, shown.at[1] - x * sin - y * cos
        return f"{numbers(cos, -sin, -sin, -cos)} {self._at(corner)}"

    def _path(self, corners: Sequence[Point]) -> str:
        first, *rest = map(self._at, corners)
        return f"{first} m {' l '.join(rest)} l h"

    def _at(self, point: Point) -> str:
        return numbers(point[0], self.height - point[1])
