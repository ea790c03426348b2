"""Lays labelled areas out in rows on a mat. Sizes are in table units; nothing is drawn here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tts_tools.compile.table.geometry import MatBox, Size

MARGIN = 0.7
GAP = 0.4
PADDING = 0.3
LABEL_DEPTH = 0.65
TITLE_DEPTH = 1.1
SLOT_GAP = 0.3
_FREE_SPACE = (3.5, 3.5)
_MOST_SPREAD = 1.2
_MOST_DEEPENING = 2.5

Marking = Literal["play", "deck", "discard", "round", "hex", "well", "none", "bare"]
"""How slots are marked. With "none" only the panel is drawn, and with "bare" nothing."""


@dataclass(frozen=True, slots=True)
class Area:
    """A panel with a label, holding one or more slots of one size."""

    label: str
    slot: Size
    outline: Marking
    slots: int = 1
    lines: int = 1
    stretches: bool = False

    @property
    def columns(self) -> int:
        return math.ceil(self.slots / self.lines)

    @property
    def width(self) -> float:
        return self.columns * (self.slot[0] + SLOT_GAP) - SLOT_GAP + 2 * PADDING

    @property
    def depth(self) -> float:
        lines = math.ceil(self.slots / self.columns)
        label = LABEL_DEPTH if self.label else 0
        return lines * (self.slot[1] + SLOT_GAP) - SLOT_GAP + 2 * PADDING + label


@dataclass(frozen=True, slots=True)
class Panel:
    """An area, laid on a mat."""

    area: Area
    box: MatBox
    slots: tuple[MatBox, ...]

    @property
    def label_box(self) -> MatBox:
        top = self.box.bottom - LABEL_DEPTH - PADDING / 2
        return MatBox(self.box.left + PADDING / 2, top, self.box.width - PADDING, LABEL_DEPTH)


@dataclass(frozen=True, slots=True)
class Mat:
    width: float
    depth: float
    title: str
    panels: tuple[Panel, ...]
    """In the order in which the areas were given."""

    @property
    def title_box(self) -> MatBox:
        top = self.depth - TITLE_DEPTH - MARGIN / 2
        return MatBox(MARGIN, top, self.width - 2 * MARGIN, TITLE_DEPTH)


def row_width(row: Sequence[Area]) -> float:
    return sum(area.width + GAP for area in row) - GAP


def lay_out(rows: Sequence[Sequence[Area]], title: str, least: Size = (0, 0)) -> Mat:
    """The smallest mat for the rows, or one of the `least` size with the rows spread over it.

    With no rows, it has one blank panel.
    """
    rows = rows or [[Area("", _FREE_SPACE, "none", stretches=True)]]
    width = max(least[0], max(row_width(row) for row in rows) + 2 * MARGIN)
    depths = [max(area.depth for area in row) for row in rows]
    needed = (
        sum(depths) + GAP * (len(rows) - 1) + 2 * MARGIN + (TITLE_DEPTH - GAP / 2 if title else 0)
    )
    depth = max(least[1], needed)
    panels: list[Panel] = []
    spread = min((depth - needed) / (len(rows) + 1), _MOST_SPREAD)
    top = MARGIN + (depth - needed - spread * (len(rows) - 1)) / 2
    for row, row_depth in zip(rows, depths, strict=True):
        panels += _lay_row(row, MatBox(MARGIN, top, width - 2 * MARGIN, row_depth))
        top += row_depth + GAP + spread
    return Mat(round(width, 3), round(depth, 3), title, tuple(panels))


def _lay_row(row: Sequence[Area], band: MatBox) -> list[Panel]:
    """Spare width goes to the areas that stretch; with none, the row is centred."""
    spare = band.width - row_width(row)
    stretching = sum(area.width for area in row if area.stretches)
    left = band.left if stretching else band.left + spare / 2
    panels = []
    for area in row:
        width = area.width + (spare * area.width / stretching if area.stretches else 0)
        # Labels line up along a row, unless that would put one far from its slots.
        depth = band.depth if band.depth - area.depth < _MOST_DEEPENING else area.depth
        box = MatBox(left, band.top + (band.depth - depth) / 2, width, depth)
        panels.append(Panel(area, box, _slots(area, box)))
        left += width + GAP
    return panels


def _slots(area: Area, box: MatBox) -> tuple[MatBox, ...]:
    width, depth = area.slot
    spare = box.width - area.width
    widening = min(spare / (area.columns + 1), width / 2)
    step = width + SLOT_GAP + widening
    left = box.centre[0] - (step * (area.columns - 1) + width) / 2
    top = box.top + PADDING + (box.depth - area.depth) / 2
    cells = (divmod(index, area.columns) for index in range(area.slots))
    return tuple(
        MatBox(left + column * step, top + line * (depth + SLOT_GAP), width, depth)
        for line, column in cells
    )
