"""A piece that is larger than the paper, over several pages.

Each page carries its own part, and beyond that an overlap to the right and below. The next page is
trimmed at its left or top and glued over the overlap, so all joining marks end up hidden.
"""

import math
from collections.abc import Iterator

from tts_tools.base.problems import ProblemError, error
from tts_tools.game.paper import Paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.words import Words
from tts_tools.press import page_marks
from tts_tools.press.imposition import PageSpot
from tts_tools.press.page_plan import Placement, PlannedPage
from tts_tools.render import Box, Scene
from tts_tools.render.pdf.page import Line, PageText
from tts_tools.render.scene import Point

OVERLAP = 10
_TICK = 3
_CAPTION_ROOM = 4
_MOST_PAGES = 200


def tiled_pages(
    scene: Scene, name: str, paper: Paper, settings: PrintSettings, tr: Words
) -> Iterator[PlannedPage]:
    """Row by row. Rows have letters and columns numbers."""
    size, around = scene.size, 2 * (settings.margin + _TICK) + settings.bleed + OVERLAP
    wide, high = max(paper.width - around, 1), max(paper.height - around - 2 * _CAPTION_ROOM, 1)
    ways = [
        (math.ceil(size.width / across), math.ceil(size.height / down), turn)
        for across, down, turn in ((wide, high, 0), (high, wide, 90))
    ]
    columns, rows, turn = min(ways, key=lambda way: way[0] * way[1])
    if columns * rows > _MOST_PAGES:
        message = (
            f'"{name}" would take {columns * rows:,} pages of {paper.name} paper, and the limit '
            f"is {_MOST_PAGES}. Choose a larger --paper or a smaller --margin."
        )
        raise ProblemError(error("card-too-large", message))
    width, height = size.width / columns, size.height / rows
    for row in range(rows):
        for column in range(columns):
            beside, below = (
                tr("{part} goes over this strip", part=_part_name(*at)) if is_there else ""
                for at, is_there in (
                    ((row, column + 1), column + 1 < columns),
                    ((row + 1, column), row + 1 < rows),
                )
            )
            own = Box(column * width, row * height, width, height)
            page = _page(scene, own, (beside, below), turn, paper, settings)
            notes = [tr("{name}: part {part}", name=name, part=_part_name(row, column))]
            earlier = [_part_name(row, column - 1)] if column else []
            if earlier := earlier + ([_part_name(row - 1, column)] if row else []):
                notes.append(tr("trim where it meets {parts}", parts=", ".join(earlier)))
            page.caption = ", ".join(notes)
            yield page


def _part_name(row: int, column: int) -> str:
    return f"{chr(ord('A') + row % 26) * (row // 26 + 1)}{column + 1}"


def _page(
    scene: Scene,
    own: Box,
    overlap_notes: tuple[str, str],
    turn: int,
    paper: Paper,
    settings: PrintSettings,
) -> PlannedPage:
    size, bleed, (beside, below) = scene.size, settings.bleed, overlap_notes
    left, top = own.x - bleed, own.y - bleed
    right, bottom = (
        own.right + (OVERLAP if beside else bleed),
        own.bottom + (OVERLAP if below else bleed),
    )
    window = Box(left, top, right - left, bottom - top)
    middle = PageSpot(paper.width / 2, paper.height / 2, 0, 0, turn)

    def at(x: float, y: float) -> Point:
        return middle.at(x - window.center[0], y - window.center[1])

    centre = at(size.width / 2, size.height / 2)
    shown = [at(left, top), at(right, top), at(right, bottom), at(left, bottom)]
    page = PlannedPage(paper, page_marks.foot_band(paper, settings.margin))
    page.placements.append(Placement(scene, centre, turn, bleed, shown))
    ticks: list[Line] = []
    for x in (own.x, own.right):
        ticks += [(at(x, top - _TICK), at(x, top)), (at(x, bottom), at(x, bottom + _TICK))]
    for y in (own.y, own.bottom):
        ticks += [(at(left - _TICK, y), at(left, y)), (at(right, y), at(right + _TICK, y))]
    page.marks.lines(ticks, points=0.4)
    # A hair inside the overlap, so that the next page covers the line.
    x, y = own.right + 0.2, own.bottom + 0.2
    if beside:
        page_marks.draw_folds(page.marks, [(at(x, top), at(x, bottom))])
        where = at(x + OVERLAP * 0.6, own.center[1])
        page.wordings.append(PageText(beside, where, 4, own.height, turn - 90, True))
    if below:
        page_marks.draw_folds(page.marks, [(at(left, y), at(right, y))])
        where = at(own.center[0], y + OVERLAP * 0.6)
        page.wordings.append(PageText(below, where, 4, own.width, turn, True))
    if settings.marks != "none":
        with page.marks.clipped(shown):
            page_marks.draw_cut_outline(page.marks, PageSpot(*centre, 0, 0, turn).outline(scene))
    return page
