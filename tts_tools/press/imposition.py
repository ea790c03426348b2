"""Where cards go on a page. Pure geometry, in millimetres from the top left corner."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tts_tools.game.paper import Paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import CardSize
from tts_tools.render import Scene
from tts_tools.render.outlines import polygon
from tts_tools.render.scene import Point

Mirror = Literal["left-right", "top-bottom"]
_SLACK = 1e-6


@dataclass(frozen=True, slots=True)
class PageSpot:
    """A card's trim box, and how far clockwise its picture is turned to lie in it."""

    x: float
    y: float
    width: float
    height: float
    turn: int = 0

    def at(self, right: float, down: float) -> Point:
        """A point of the picture, measured from its centre before it was turned."""
        return swung((self.x + self.width / 2, self.y + self.height / 2), (right, down), self.turn)

    def corners(self) -> list[Point]:
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]

    def outline(self, scene: Scene, grown: float = 0) -> list[Point]:
        """Where the scene's piece is cut if it lies here, or a line `grown` outside that."""
        width, height = scene.size.width + 2 * grown, scene.size.height + 2 * grown
        points = polygon(scene.cut, width, height)
        return [self.at(x - width / 2, y - height / 2) for x, y in points]


def swung(origin: Point, offset: Point, turn: int) -> Point:
    """The point at `offset` from `origin`, once that is turned clockwise."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    (x, y), (right, down) = origin, offset
    return x + right * cos - down * sin, y + right * sin + down * cos


@dataclass(frozen=True, slots=True)
class Imposition:
    """One card size on one page."""

    paper: Paper
    fronts: tuple[PageSpot, ...]
    mirror: Mirror
    """How the paper is turned over, or folded."""

    def behind(self, front: PageSpot) -> PageSpot:
        """Where the back goes. Positions are mirrored; pictures are only ever turned."""
        if self.mirror == "left-right":
            return replace(front, x=self.paper.width - front.x - front.width, turn=-front.turn)
        return replace(front, y=self.paper.height - front.y - front.height, turn=180 - front.turn)


def arrange(size: CardSize, page: Paper, settings: PrintSettings) -> Imposition:
    """The fullest page. It has no spots if the size does not fit."""
    return max(_ways(size, page, settings), key=_capacity)


def best_facing(counts: Sequence[tuple[CardSize, int, PrintSettings]], paper: Paper) -> Paper:
    """All pages face the same way, since printers disagree on how to flip a mixed document."""

    def turned_cards(page: Paper) -> int:
        ways = ((arrange(size, page, settings), count) for size, count, settings in counts)
        return sum(count for way, count in ways if way.fronts and way.fronts[0].turn)

    # Either way round holds as many, once cards may be turned; take the one where fewest are.
    return min((paper, paper.turned()), key=turned_cards)


def _capacity(way: Imposition) -> int:
    return len(way.fronts)


def _ways(size: CardSize, page: Paper, settings: PrintSettings) -> Iterator[Imposition]:
    mirrors: tuple[Mirror, ...] = ("left-right", "top-bottom")
    if settings.style != "fold":
        flips_sideways = (settings.flip == "long") != page.landscape
        mirrors = ("left-right",) if flips_sideways else ("top-bottom",)
    for box, turn in ((size, 0), (size.turned(), 90)):
        for mirror in mirrors:
            fold = mirror if settings.style == "fold" else None
            xs = _positions(box.width, page.width, settings, fold == "left-right")
            ys = _positions(box.height, page.height, settings, fold == "top-bottom")
            spots = tuple(PageSpot(x, y, box.width, box.height, turn) for y in ys for x in xs)
            yield Imposition(page, spots, mirror)


def _positions(card: float, page: float, settings: PrintSettings, folded: bool) -> list[float]:
    """Along one axis: centred, so that backs mirror exactly; or up against the fold."""
    pitch = card + 2 * settings.bleed + settings.gap
    room = page - 2 * settings.margin
    if folded:
        room = (room - settings.gutter) / 2
    count = max(0, math.floor((room + settings.gap) / pitch + _SLACK))
    used = count * pitch - settings.gap
    start = (page - settings.gutter) / 2 - used if folded else (page - used) / 2
    return [start + settings.bleed + index * pitch for index in range(count)]
