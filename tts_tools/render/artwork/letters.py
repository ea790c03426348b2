"""Shaped words as letters that carry their own outlines and characters.

The outlines are HarfBuzz's, so variable, collected and emboldened fonts need no case of their own.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import msgspec
import uharfbuzz as hb

from tts_tools.render.artwork.marks import UNITS_AN_EM, Letter, LetterRun
from tts_tools.render.scene import Point
from tts_tools.render.text.shaping import Glyph, Shaped

PenStrokes = list[tuple[str, list[Point]]]
"""The name of a pen's method, and its points."""

_NOTHING = msgspec.msgpack.encode([])
_FARTHEST = 16_000
"""A font cannot hold a point that lies further out, as one of a tower of accents might."""


class _Recorder:
    def __init__(self) -> None:
        self.strokes: PenStrokes = []

    def __getattr__(self, method: str) -> object:
        return lambda *points: self.strokes.append((method, list(points)))


@lru_cache(maxsize=10_000)
def letter_runs(
    shaped: Shaped, spacing: float, leftwards: bool, space: float = 0
) -> tuple[LetterRun, ...]:
    """One for each font in turn. `space` is the width of a space to end with."""
    clusters: list[list[Glyph]] = []
    for glyph in shaped.glyphs:
        if glyph.cluster or not clusters:
            clusters.append([])
        clusters[-1].append(glyph)
    runs = []
    for font, some in groupby(clusters, lambda cluster: _font_name(cluster[0].font)):
        placed = [pair for cluster in some for pair in _letters(cluster, spacing, leftwards)]
        runs.append(LetterRun(font, *zip(*placed, strict=True)))
    if space and runs:
        font, letters, places = runs.pop()
        blank = Letter(" ", round(space * UNITS_AN_EM), _NOTHING)
        end = round(shaped.advance * UNITS_AN_EM)
        runs.append(LetterRun(font, (*letters, blank), (*places, end)))
    return tuple(runs)


def _letters(cluster: list[Glyph], spacing: float, leftwards: bool) -> Iterator[tuple[Letter, int]]:
    # An accent may come first, and lie anywhere: the cluster starts where its letters do.
    widths = [glyph.font.get_glyph_h_advance(glyph.id) * glyph.scale for glyph in cluster]
    bases = [glyph for glyph, width in zip(cluster, widths, strict=True) if width] or cluster
    start = min(glyph.x for glyph in bases)
    outline = _outline(tuple(glyph._replace(x=round(glyph.x - start, 4)) for glyph in cluster))
    text, place = cluster[0].cluster, round(start * UNITS_AN_EM)
    # Viewers disagree on which way a ligature runs, but not on letters that stand side by side.
    parts = list(reversed(text)) if leftwards and text else [text]
    advance = min(max(round((sum(widths) + spacing) * UNITS_AN_EM), 0), _FARTHEST) // len(parts)
    for index, part in enumerate(parts):
        yield Letter(part, advance, _NOTHING if index else outline), place + index * advance


@lru_cache(maxsize=4096)
def _outline(glyphs: tuple[Glyph, ...]) -> bytes:
    def units(length: float) -> int:
        return min(max(round(length * UNITS_AN_EM), -_FARTHEST), _FARTHEST)

    return msgspec.msgpack.encode(
        [
            (method, [(units(x), units(-y)) for x, y in points])
            for glyph in glyphs
            for method, points in _placed(glyph, (0, 0), 1)
        ]
    )


def unpacked(letter: Letter) -> PenStrokes:
    return msgspec.msgpack.decode(letter.outline, type=PenStrokes)


def glyph_path(shaped: Shaped, start: Point, size: float) -> str:
    path, last = [], (0.0, 0.0)
    for glyph in shaped.glyphs:
        for method, points in _placed(glyph, start, size):
            if method == "qCurveTo":
                (x, y), end = points
                points = [*(((a + 2 * x) / 3, (b + 2 * y) / 3) for a, b in (last, end)), end]
            path += [f"{x:.3f} {y:.3f}" for x, y in points]
            path.append({"moveTo": "m", "lineTo": "l", "closePath": "h"}.get(method, "c"))
            last = points[-1] if points else last
    return " ".join(path)


def _placed(glyph: Glyph, start: Point, size: float) -> PenStrokes:
    left, base, scale = start[0] + glyph.x * size, start[1] + glyph.y * size, glyph.scale * size
    return [
        (method, [(left + x * scale, base - y * scale) for x, y in points])
        for method, points in _strokes(glyph.font, glyph.id)
    ]


@lru_cache(maxsize=2048)
def _strokes(font: hb.Font, glyph: int) -> PenStrokes:
    pen = _Recorder()
    font.draw_glyph_with_pen(glyph, pen)
    return pen.strokes


@lru_cache(maxsize=256)
def _font_name(font: hb.Font) -> str:
    name = font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
    if font.face.has_var_data:
        name = f"{name}-{font.get_style_value(hb.StyleTag.WEIGHT):.0f}"
    name += "-Bold" * bool(font.synthetic_bold[0]) + "-Slanted" * bool(font.synthetic_slant)
    return re.sub("[^A-Za-z0-9-]", "", name)[:60]
