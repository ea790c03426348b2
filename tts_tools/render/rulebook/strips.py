"""A strip is a line, a table's row or a row of pictures: what no page break splits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tts_tools.game.colors import Color
from tts_tools.render.rulebook.document import Heading
from tts_tools.render.scene import Asset, Box, Scene
from tts_tools.render.text.words import Word


class WordMark(NamedTuple):
    box: Box
    """Its corner is where the baseline starts, and its height is the font size."""
    word: Word
    color: Color


class PanelMark(NamedTuple):
    box: Box
    color: Color


class PictureMark(NamedTuple):
    box: Box
    source: Scene | Asset
    turn: float = 0


class LinkMark(NamedTuple):
    box: Box
    page: int


PageMark = WordMark | PanelMark | PictureMark | LinkMark


@dataclass(frozen=True, slots=True)
class Strip:
    height: float
    marks: tuple[PageMark, ...] = ()
    space: float = 0
    """Above it, unless it starts a page."""
    keeps_next: bool = False
    heading: Heading | None = None


def moved(marks: Sequence[PageMark], x: float, y: float) -> tuple[PageMark, ...]:
    return tuple(m._replace(box=m.box._replace(x=m.box.x + x, y=m.box.y + y)) for m in marks)


def stacked(strips: Sequence[Strip]) -> Strip:
    marks: list[PageMark] = []
    y = -strips[0].space if strips else 0.0
    for strip in strips:
        marks += moved(strip.marks, 0, y + strip.space)
        y += strip.space + strip.height
    return Strip(y, tuple(marks))


def spaced(strips: list[Strip], space: float) -> list[Strip]:
    return [replace(strips[0], space=space), *strips[1:]] if strips else []
