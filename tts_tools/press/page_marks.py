"""What a page carries besides cards: cut marks, the fold line, a ruler and a caption."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tts_tools.game.paper import Paper
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.press.imposition import Imposition, PageSpot
from tts_tools.render.pdf.page import Line, Page
from tts_tools.render.scene import Point

_MARK_CLEARANCE, _MARK_LENGTH, _CROSS_ARM = 0.5, 3.0, 1.5
_BAND_HEIGHT = 2.4
_CAPTION_POINTS = 8
_LETTER_WIDTH = 1.15
_RULER_ROOM = 62


@dataclass(frozen=True, slots=True)
class Band:
    """The strip of margin that holds the ruler and the caption."""

    origin: Point
    """The left end of its baseline."""
    turn: int
    length: float

    def at(self, along: float, above: float = 0) -> Point:
        x, y = self.origin
        return (x - above, y - along) if self.turn else (x + along, y - above)


def draw_cut_marks(page: Page, spots: Sequence[PageSpot], style: str, bleed: float) -> None:
    """`margin` marks go with the first cuts; `crosses` and `lines` still guide the rest."""
    if style == "none":
        return
    xs = sorted({round(x, 3) for spot in spots for x in (spot.x, spot.x + spot.width)})
    ys = sorted({round(y, 3) for spot in spots for y in (spot.y, spot.y + spot.height)})
    near = bleed + _MARK_CLEARANCE
    far = near + _MARK_LENGTH
    lines: list[Line] = []
    if style == "lines":
        lines += [((x, ys[0] - far), (x, ys[-1] + far)) for x in xs]
        lines += [((xs[0] - far, y), (xs[-1] + far, y)) for y in ys]
    else:
        for top, bottom in ((ys[0] - far, ys[0] - near), (ys[-1] + near, ys[-1] + far)):
            lines += [((x, top), (x, bottom)) for x in xs]
        for left, right in ((xs[0] - far, xs[0] - near), (xs[-1] + near, xs[-1] + far)):
            lines += [((left, y), (right, y)) for y in ys]
    if style == "crosses":
        lines += dict.fromkeys(line for spot in spots for line in _crosses(spot))
    # White under black, so that a mark shows on a dark card as on a light one.
    page.lines(lines, points=0.6, grey=1)
    page.lines(lines)


def draw_cut_outline(page: Page, corners: Sequence[Point]) -> None:
    page.outline(corners, points=1.0, grey=1)
    page.outline(corners)


def draw_folds(page: Page, lines: Sequence[Line]) -> None:
    page.lines(lines, points=1.0, grey=1, dashed=True)
    page.lines(lines, points=0.3, dashed=True)


def draw_fold_line(page: Page, way: Imposition) -> None:
    inset = 5.0
    if way.mirror == "left-right":
        line = ((page.width / 2, inset), (page.width / 2, page.height - inset))
    else:
        line = ((inset, page.height / 2), (page.width - inset, page.height / 2))
    page.lines([line], points=0.4, grey=0.3, dashed=True)


def margin_band(way: Imposition, bleed: float) -> Band | None:
    """Below the cards, or up their left side where there is more room; None if there is none."""
    left, top = way.fronts[0].x - bleed, way.fronts[0].y - bleed
    room = max(left, top)
    if room < _BAND_HEIGHT + 1:
        return None
    # Clear of the cut marks where possible, and no nearer the edge than that needs.
    from_edge = max(1.0, room - _BAND_HEIGHT - _MARK_LENGTH - 2 * _MARK_CLEARANCE)
    from_edge = min(from_edge, 10.0)
    inset = 10
    if top >= left:
        return Band((inset, way.paper.height - from_edge), 0, way.paper.width - 2 * inset)
    origin = (from_edge + _BAND_HEIGHT, way.paper.height - inset)
    return Band(origin, -90, way.paper.height - 2 * inset)


def foot_band(paper: Paper, margin: float) -> Band:
    inset = max(10, margin)
    return Band((inset, paper.height - margin - 0.5), 0, paper.width - 2 * inset)


def has_room(band: Band, text: str) -> bool:
    return _RULER_ROOM + len(text) * _LETTER_WIDTH <= band.length


def draw_caption(page: Page, band: Band, text: str) -> None:
    page.label(text, band.at(0), _CAPTION_POINTS, band.turn, band.length)


def draw_footer(page: Page, band: Band, text: str, *, inches: bool) -> None:
    """A ruler, to show that nothing was scaled, then `text`."""
    step, steps, name = (MM_PER_INCH / 2, 4, "2 in") if inches else (10.0, 5, "50 mm")
    ticks = [(band.at(step * n), band.at(step * n, 1.8)) for n in range(steps + 1)]
    page.lines([(band.at(0), band.at(step * steps)), *ticks], points=0.4)
    start = step * steps + 1.5
    room = max(band.length - start, _RULER_ROOM - start)
    page.label(f"{name} · {text}", band.at(start), _CAPTION_POINTS, band.turn, room)


def _crosses(spot: PageSpot) -> Iterator[Line]:
    for x in (round(spot.x, 3), round(spot.x + spot.width, 3)):
        for y in (round(spot.y, 3), round(spot.y + spot.height, 3)):
            yield (x - _CROSS_ARM, y), (x + _CROSS_ARM, y)
            yield (x, y - _CROSS_ARM), (x, y + _CROSS_ARM)
