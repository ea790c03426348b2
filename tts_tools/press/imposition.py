"""Where cards go on a page. Pure geometry, in millimetres from the top left corner."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tts_tools.game.paper import Paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import CardSize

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


def arrange(
    counts: Mapping[CardSize, int], paper: Paper, settings: PrintSettings
) -> dict[CardSize, Imposition]:
    """The fullest page for each size; one that does not fit gets no spots.

    All pages face the same way, since printers disagree on how to flip a mixed document.
    """
    options = [
        {size: max(_ways(size, page, settings), key=_capacity) for size in counts}
        for page in (paper, paper.turned())
    ]

    def turned_cards(option: dict[CardSize, Imposition]) -> int:
        return sum(counts[s] for s, way in option.items() if way.fronts and way.fronts[0].turn)

    # Either way round holds as many, once cards may be turned; take the one where fewest are.
    return min(options, key=turned_cards)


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
