"""The kinds of land in painted scenery. Each is a few bands, paler with distance."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from PIL import ImageDraw

from tts_tools.game.colors import Color, mix
from tts_tools.render.scene import Point

_STEPS = 64


@dataclass(frozen=True, slots=True)
class Brush:
    pen: ImageDraw.ImageDraw
    width: int
    height: int
    chance: Callable[[], float]
    horizon: Color
    sky: Color
    haze: Color
    ground: Color

    @property
    def unit(self) -> int:
        return min(self.width, self.height)

    def shade(self, nearness: float) -> Color:
        return mix(mix(self.haze, self.horizon, 0.3), self.ground, 0.2 + 0.8 * nearness)

    def below(self, skyline: list[Point], color: Color) -> None:
        self.pen.polygon([*skyline, (self.width, self.height), (0, self.height)], color)

    def bands(self, start: float, count: int) -> list[tuple[float, Color]]:
        """The height and the colour of each band, from the farthest."""
        shares = (band / (count - 1) for band in range(count))
        return [
            ((start + (0.94 - start) * near) * self.height, self.shade(near)) for near in shares
        ]

    def jagged(self, level: float, rise: float, roughness: float = 0.52) -> list[Point]:
        heights = [level - rise * (self.chance() * 1.3 - 0.3) for _ in range(5)]
        while len(heights) <= _STEPS:
            rise *= roughness
            pairs = pairwise(heights)
            middles = [(a + b) / 2 + rise * (self.chance() - 0.5) for a, b in pairs]
            heights = [h for pair in zip(heights, middles, strict=False) for h in pair] + heights[
                -1:
            ]
        return [(step * self.width / _STEPS, height) for step, height in enumerate(heights)]

    def rolling(self, level: float, rise: float) -> list[Point]:
        slow, quick, phase = 3 + 4 * self.chance(), 8 + 5 * self.chance(), 7 * self.chance()
        shares = (step / _STEPS for step in range(_STEPS + 1))
        waves = (
            (t, math.sin(t * slow + phase) + 0.3 * math.sin(t * quick - phase)) for t in shares
        )
        return [(t * self.width, level + rise * wave) for t, wave in waves]

    def pine(self, foot: Point, tall: float, color: Color) -> None:
        x, y = foot
        for tier in range(4):
            top, half = y - tall * (1 - 0.2 * tier), tall * (0.11 + 0.045 * tier)
            base = top + tall * (0.34 + 0.04 * tier)
            self.pen.polygon([(x, top), (x + half, base), (x - half, base)], color)


def _mountains(brush: Brush, start: float) -> None:
    for band, (level, color) in enumerate(brush.bands(start, 4)):
        brush.below(brush.jagged(level, brush.unit * (0.5 - start / 2) * (1 - 0.2 * band)), color)


def _peaks(brush: Brush, start: float) -> None:
    chance = brush.chance
    for band, (level, color) in enumerate(brush.bands(start + 0.14, 3)[:2]):
        for peak in range(3 + band):
            x = (peak + chance()) / (3 + band) * brush.width
            tall = brush.unit * (1.1 - start) * (0.45 + 0.45 * chance()) / (1 + band * 0.6)
            top, foot = (x, level - tall), level + tall / 2
            brush.pen.polygon([top, (x + tall * 1.6, foot), (x - tall * 1.6, foot)], color)
            spine = [
                (x + tall * (0.2 * (n % 2) - 0.05 * n), top[1] + tall * 0.3 * n) for n in range(6)
            ]
            brush.pen.polygon([*spine, (x - tall * 1.6, foot)], mix(color, brush.horizon, 0.28))
        brush.below(brush.rolling(level, brush.unit * 0.012), brush.shade(0.25 + 0.45 * band))
    brush.below(brush.jagged(brush.height * 0.96, brush.unit * 0.06), brush.ground)


def _forest(brush: Brush, start: float) -> None:
    for band, (level, color) in enumerate(brush.bands(start + 0.04, 4)):
        skyline = brush.rolling(level, brush.unit * 0.035)
        brush.below(skyline, color)
        for foot in skyline[:: 1 + band] if band else ():
            aside = abs(foot[0] / brush.width - 0.5) * 2
            if brush.chance() < 0.25 + 0.6 * aside:
                tall = (0.03 + 0.075 * band * (0.3 + aside)) * (0.7 + 0.6 * brush.chance())
                brush.pine(foot, brush.unit * tall, color)


def _dunes(brush: Brush, start: float) -> None:
    for level, color in brush.bands(start, 5):
        skyline = brush.rolling(level, brush.unit * 0.045)
        brush.below(skyline, mix(color, brush.horizon, 0.22))
        lit = brush.unit * 0.03
        brush.below([(x, y + lit * math.sin(x / brush.width * 3) ** 2) for x, y in skyline], color)


def _sea(brush: Brush, start: float) -> None:
    chance, level = brush.chance, (start + 0.08) * brush.height
    brush.below(brush.jagged(level + brush.unit * 0.04, brush.unit * 0.2), brush.shade(0.35))
    for band in range(12):
        top = level + (brush.height - level) * band / 12
        water = mix(mix(brush.horizon, brush.sky, 0.55 + band * 0.04), brush.ground, band * 0.035)
        brush.pen.rectangle((0, top, brush.width, brush.height), water)
    for _ in range(26):
        x, near = chance() * brush.width, chance()
        y, half = level + (brush.height - level) * near, brush.unit * (0.02 + 0.1 * near * chance())
        glint = x - half, y, x + half, y + brush.unit * (0.003 + 0.006 * near)
        brush.pen.ellipse(glint, (*brush.horizon[:3], 130))
    x, y = (0.12 + 0.2 * chance() + 0.56 * (chance() < 0.5)) * brush.width, level + brush.unit * 0.1
    unit = brush.unit * 0.02
    for part in (
        ((-4, 0), (4, 0), (2.6, 1.3), (-3, 1.3)),
        ((0, -8), (0, -0.4), (-3.6, -0.4)),
        ((0.4, -6.5), (3.6, -0.4), (0.4, -0.4)),
    ):
        brush.pen.polygon([(x + dx * unit, y + dy * unit) for dx, dy in part], brush.ground)


def _towers(brush: Brush, start: float) -> None:
    chance, unit = brush.chance, brush.unit
    for band, (level, color) in enumerate(brush.bands(start + 0.1, 3)):
        x = -chance() * unit * 0.05
        while x < brush.width:
            wide = unit * (0.045 + 0.05 * chance()) * (1 + 0.2 * band)
            top = level - unit * (1 - start) * (0.05 + 0.55 * chance() ** 2.5)
            roof = wide * (0.5 + chance()) * (chance() < 0.55)
            walls = [(x, top), (x + wide / 2, top - roof), (x + wide, top)]
            brush.pen.polygon([*walls, (x + wide, brush.height), (x, brush.height)], color)
            if band and chance() < 0.6:
                left, sill = x + wide * (0.25 + 0.3 * chance()), top + unit * 0.02
                window = left, sill, left + unit * 0.011, sill + unit * 0.022
                brush.pen.rectangle(window, brush.horizon)
            x += wide * 0.96


def _mesas(brush: Brush, start: float) -> None:
    chance, unit = brush.chance, brush.unit
    for level, color in brush.bands(start + 0.1, 4):
        x, skyline = -chance() * unit * 0.4, [(-unit * 1.0, level)]
        while x < brush.width:
            tall, wide = (
                unit * (1 - start) * (0.15 + 0.4 * chance()),
                unit * (0.03 + 0.2 * chance()),
            )
            side = [(0, 0), (0.7, 0.42), (0.76, 0.9), (0.86, 1)]
            skyline += [(x + dx * tall, level - dy * tall) for dx, dy in side]
            x += 1.72 * tall + wide
            skyline += [(x - dx * tall, level - dy * tall) for dx, dy in reversed(side)]
            x += unit * (0.15 + 0.8 * chance())
        brush.below([*skyline, (x, level)], color)


LANDS = (_mountains, _peaks, _forest, _dunes, _sea, _towers, _mesas)
