"""Draws a playtest's win rates, with their intervals, and its game lengths."""

import io
import math
from collections import Counter
from collections.abc import Sequence

from PIL import Image, ImageDraw

from tts_tools.base.problems import plural
from tts_tools.playtest.results import Playtest, Rate
from tts_tools.render.fonts import FontStack, installed_family
from tts_tools.render.paint.labels import line_mask
from tts_tools.render.text.words import one_line

_WIDTH, _MARGIN, _ROW, _HEADING = 1400, 50, 52, 120
_LEFT, _RIGHT = 400, 1080
_HISTOGRAM_HEIGHT, _MOST_BARS = 180, 24
_INK, _FAINT, _GRID, _BAR, _BAND = "#1d2433", "#667085", "#e4e7ec", "#2f6fd0", "#b9d1f5"
_FONT = "Noto Sans"


class _Pen(ImageDraw.ImageDraw):
    def __init__(self, image: Image.Image, fonts: FontStack) -> None:
        super().__init__(image)
        families = filter(None, (installed_family(_FONT), *fonts.families))
        self.fonts = FontStack(families, fonts.language)


def draw_chart(playtest: Playtest, title: str, fonts: FontStack) -> bytes:
    """A PNG."""
    sections = [
        (heading, rates)
        for heading, rates in (
            ("Wins by deck", playtest.by_deck),
            ("Wins by who starts", playtest.by_order),
        )
        if rates
    ]
    height = 190 + sum(_HEADING + _ROW * len(rates) for _, rates in sections)
    image = Image.new("RGB", (_WIDTH, height + _HEADING + _HISTOGRAM_HEIGHT + 60), "white")
    pen = _Pen(image, fonts)
    _write(pen, (_MARGIN, 60), _shortened(pen, title, 40, _WIDTH - 2 * _MARGIN), 40, bold=True)
    games = (
        f"{plural(playtest.finished, 'finished game')} between {plural(playtest.players, 'bot')}"
    )
    _write(pen, (_MARGIN, 112), f"{games}. Free-text effects are not played.", 24, _FAINT)
    top = 150
    for heading, rates in sections:
        _draw_rates(pen, top, heading, rates, 1 / playtest.players)
        top += _HEADING + _ROW * len(rates)
    _draw_lengths(pen, top, playtest)
    key = "Dot: share of games won. Band: 95 % interval. Dark line: an even share."
    _write(pen, (_MARGIN, image.height - 45), key, 22, _FAINT)
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _draw_rates(pen: _Pen, top: int, heading: str, rates: Sequence[Rate], even: float) -> None:
    def x_of(share: float) -> float:
        return _LEFT + share * (_RIGHT - _LEFT)

    _write(pen, (_MARGIN, top + 35), heading, 28, bold=True)
    first, last = top + 65, top + 65 + _ROW * len(rates)
    for percent in range(0, 101, 25):
        pen.line((x_of(percent / 100), first, x_of(percent / 100), last), _GRID, 2)
        _write(pen, (x_of(percent / 100), last + 22), f"{percent} %", 20, _FAINT, anchor="mm")
    pen.line((x_of(even), first, x_of(even), last), _FAINT, 2)
    for row, rate in enumerate(rates):
        y, x, (low, high) = first + _ROW * (row + 0.5), x_of(rate.share), rate.interval
        _write(pen, (_MARGIN, y), _shortened(pen, rate.label, 24, _LEFT - _MARGIN - 25), 24)
        pen.rectangle((x_of(low), y - 8, x_of(high), y + 8), _BAND)
        pen.circle((x, y), 11, _BAR)
        _write(pen, (_RIGHT + 110, y), f"{rate.share * 100:.0f} %", 24, bold=True, anchor="rm")
        _write(pen, (_RIGHT + 130, y), f"{rate.wins} of {rate.games}", 22, _FAINT)


def _draw_lengths(pen: _Pen, top: int, playtest: Playtest) -> None:
    unit = "turns" if playtest.turns else "moves"
    lengths = [getattr(outcome, unit) for outcome in playtest.outcomes if outcome.finished]
    step = math.ceil((max(lengths) - min(lengths) + 1) / _MOST_BARS)
    bars = Counter(length // step for length in lengths)
    shown = range(min(bars), max(bars) + 1)
    width, floor = min((_RIGHT - _LEFT) / len(shown), 80), top + 65 + _HISTOGRAM_HEIGHT
    _write(pen, (_MARGIN, top + 35), f"Game length in {unit}", 28, bold=True)
    _write(pen, (_MARGIN, floor - _HISTOGRAM_HEIGHT / 2), "Number of games", 24)
    for index, bar in enumerate(shown):
        x, y = _LEFT + index * width, floor - _HISTOGRAM_HEIGHT * bars[bar] / max(bars.values())
        if bars[bar]:
            pen.rectangle((x + 2, y, x + width - 2, floor), _BAR)
            _write(pen, (x + width / 2, y - 14), str(bars[bar]), 18, _FAINT, anchor="mm")
        if index % math.ceil(60 / width) == 0:
            _write(pen, (x + width / 2, floor + 22), str(bar * step), 20, _FAINT, anchor="mm")
    pen.line((_LEFT, floor, _RIGHT, floor), _FAINT, 2)


def _write(
    pen: _Pen,
    at: tuple[float, float],
    text: str,
    size: int,
    color: str = _INK,
    *,
    bold: bool = False,
    anchor: str = "lm",
) -> None:
    """`at` is level with the middle of the text, and `anchor` says where along it."""
    line = one_line(text, pen.fonts, 700 if bold else 400)
    mask, left, top = line_mask(line, size, size)
    x = at[0] - line.advance * size * {"lm": 0, "mm": 0.5, "rm": 1}[anchor]
    pen.bitmap((round(x) + left, round(at[1] + 0.38 * size) + top), mask, color)


def _shortened(pen: _Pen, text: str, size: int, room: float) -> str:
    text = " ".join(text.split())[:200]
    while one_line(text, pen.fonts, 700).advance * size > room:
        text = text[:-2] + "…"
    return text
