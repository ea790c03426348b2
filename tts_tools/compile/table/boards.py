"""Where the slots of a place lie on a board: on layers of its layout, or in a grid."""

import math
from collections.abc import Sequence
from typing import NoReturn

from tts_tools.base.problems import ProblemError, did_you_mean
from tts_tools.compile.faults import table_fault
from tts_tools.compile.table.places import Place, plain
from tts_tools.game.model import Card
from tts_tools.game.piece_types import HEX_HEIGHT, points_up
from tts_tools.game.sizes import MM_PER_INCH, CardSize
from tts_tools.render import Box, Renderer

MAX_CELLS = 1000
_HEX_STEP = 0.75
_SLACK = 0.05


def slots_on_board(
    renderer: Renderer, board: Card, place: Place, held: CardSize | None
) -> list[Box]:
    """In millimetres, in reading order or the layout's. Raises `ProblemError`."""
    game, given, size = renderer.game, place.settings, renderer.size(board)

    def refuse(cause: str) -> NoReturn:
        message = f'The place "{given.name}" on "{board.label}" {cause}'
        raise ProblemError(table_fault(game, message, "places", place.index or 0))

    area = Box(*given.box) if given.box else Box(0, 0, size.width, size.height)
    if not area.width or not area.height:
        refuse("has a `box` with no width or no height. Give it both, in millimetres.")
    if given.grid:
        slots = _grid(place, area, place.size or held)
    elif given.box:
        slots = _grid(place, area, None) if given.slots > 1 else [area]
    else:
        trace = Renderer(game, trace=True).scene(board).trace
        frames = trace.frames if trace else ()
        slots = [frame.box for frame in frames if _layer_name(frame.name) == _layer_name(place.id)]
        if not slots:
            hint = did_you_mean(given.name, sorted({_layer_name(f.name) for f in frames}))
            refuse(
                f"has no slots. Give it a `grid` or a `box`, or give the board's layout a layer "
                f"of that name. {hint}".strip()
            )
    if len(slots) > MAX_CELLS:
        refuse(f"has over {MAX_CELLS:,} slots, the limit. Give it a larger `size`, or a `box`.")
    if not slots or not _within(slots, size):
        refuse(
            f"does not fit the board's {size.width:g} x {size.height:g} mm. Give it a smaller "
            "`size`, fewer `slots`, or another `box`."
        )
    return slots


def _layer_name(name: str) -> str:
    return plain(name.rpartition(".")[2].replace("_", " ").replace("-", " "))


def _within(slots: Sequence[Box], board: CardSize) -> bool:
    centres = (slot.center for slot in slots)
    return all(0 <= x <= board.width and 0 <= y <= board.height for x, y in centres)


def _grid(place: Place, area: Box, cell: CardSize | None) -> list[Box]:
    """Centred in the area. Of hexagons, every second column or line is set off by half a cell."""
    given = place.settings
    columns, lines, count = math.ceil(given.slots / given.lines), given.lines, given.slots
    if cell and points_up(given.grid, cell):
        whole = columns * lines if count > 1 else 1
        across = _cells("hex", _mirrored(area), cell.turned(), lines, columns, whole)
        in_order = sorted(map(_mirrored, across), key=lambda box: (box.y, box.x))
        return in_order[:count] if count > 1 else in_order
    return _cells(given.grid, area, cell, columns, lines, count)


def _mirrored(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)


def _cells(
    grid: str | None, area: Box, cell: CardSize | None, columns: int, lines: int, count: int
) -> list[Box]:
    """A `count` of 1 asks for as many as fit. Hexagons point left and right."""
    step, drop = (_HEX_STEP, 0.5) if grid == "hex" else (1.0, 0.0)
    if count > 1:
        drop = drop if columns > 1 else 0
        cell = cell or CardSize(
            area.width / (step * (columns - 1) + 1), area.height / (lines + drop)
        )
    else:
        cell = cell or CardSize(MM_PER_INCH, MM_PER_INCH * (HEX_HEIGHT if drop else 1))
        columns = max(0, math.floor(((area.width + _SLACK) / cell.width - 1) / step) + 1)
        lines = max(0, math.floor((area.height + _SLACK) / cell.height - drop))
        count = min(columns * lines, MAX_CELLS + 1)
    left = area.center[0] - cell.width * (step * (columns - 1) + 1) / 2
    top = area.center[1] - cell.height * (lines + drop) / 2
    return [
        Box(
            left + column * step * cell.width,
            top + (line + drop * (column % 2)) * cell.height,
            cell.width,
            cell.height,
        )
        for line, column in (divmod(index, columns) for index in range(count))
    ]
