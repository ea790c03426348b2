"""Paints a landscape from a card's name, for a card that has no art yet.

The name picks the land, the hour and the colours, so that neighbours on a table differ.
"""

import colorsys
import math
import random
from collections.abc import Callable

from PIL import Image, ImageDraw

from tts_tools.game.colors import WHITE, Color, mix, parse_color
from tts_tools.render.auto.emblems import emblem_for
from tts_tools.render.auto.meanings import known_color
from tts_tools.render.paint.glyphs import glyph_mask
from tts_tools.render.paint.landscapes import LANDS, Brush
from tts_tools.render.paint.stamps import filled, rect_at
from tts_tools.render.scene import Fill, Scenery
from tts_tools.render.text.shaping import shape_icon

_SAMPLES = 2
_GOLD = 0.12
_HOURS = ("day", "dusk", "night", "dusk", "day", "night", "dusk")
_LANDS_BY_DAY = (0.3, 0.09, 0.24, 0.58, 0.04, 0.38, 0.12)


def paint_scenery(scenery: Scenery, size: tuple[int, int]) -> Image.Image:
    # Only `random()` is promised to give the same numbers in every version of Python.
    chance = random.Random(scenery.seed).random
    hour = _HOURS[int(chance() * len(_HOURS))]
    tint, spread = scenery.tint, 0.5
    if named := known_color(scenery.seed):
        # A Fire Imp should not stand under a cool blue sky.
        tint, spread, hour = parse_color(named), 0.1, "dusk" if hour == "day" else hour
    zenith, middle, horizon, haze, ground = _palette(tint, spread, hour, chance)
    width, height = size[0] * _SAMPLES, size[1] * _SAMPLES
    sky = filled(Fill(((0, zenith), (0.38, middle), (0.7, horizon))), (0, 0, 1, height), None)
    assert isinstance(sky.source, Image.Image)
    canvas = sky.source.resize((width, height), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(canvas, "RGBA")
    brush = Brush(pen, width, height, chance, horizon, mix(middle, zenith, 0.6), haze, ground)
    emblem = scenery.emblem or emblem_for(scenery.seed)
    light = mix(horizon, WHITE, 0.78)
    land = LANDS[int(chance() * len(LANDS))]
    x, y = (0.5, 0.41) if emblem else (0.18 + 0.64 * chance(), 0.24 + 0.2 * chance())
    radius = min(width, height) * (0.29 if emblem else 0.09 + 0.11 * chance())
    _heavens(brush, hour == "night", light, (x * width, y * height), radius)
    land(brush, 0.72 if emblem else 0.56 + 0.08 * chance())
    picture = canvas.reduce(_SAMPLES)
    if emblem:
        side = radius * 1.42 / _SAMPLES
        mask, left, top = glyph_mask(shape_icon(emblem), side, side)
        corner = round(x * size[0] - side / 2) + left, round(y * size[1] - side / 2) + top
        picture.paste(mix(ground, zenith, 0.3)[:3], rect_at(*corner, mask.size), mask)
    return picture


def _palette(
    tint: Color | None, spread: float, hour: str, chance: Callable[[], float]
) -> list[Color]:
    """The sky's top, middle and horizon, then the far and the near ground."""
    stray, warmth = chance(), chance()
    hue = (
        colorsys.rgb_to_hsv(*tint[:3])[0] + (stray - 0.5) * spread if tint else 0.48 + 0.6 * stray
    ) % 1
    if hour == "day":
        sky, land = 0.52 + 0.1 * warmth, _LANDS_BY_DAY[int(stray * len(_LANDS_BY_DAY))]
        shades = [(sky, 0.66, 0.8), (sky - 0.02, 0.36, 0.94), (0.13, 0.14, 1)]
        shades += [(land, 0.5, 0.86), (land + (0.09 if land > 0.2 else -0.05), 0.72, 0.27)]
        return [_color(*shade) for shade in shades]
    # Skies of yellow-green look ill, so those hues become teal or amber.
    hue = 0.46 + (hue - 0.22) * 0.5 if 0.22 < hue < 0.45 else hue - 0.15 * (0.08 < hue <= 0.22)
    to_gold = (_GOLD - hue + 0.45) % 1 - 0.45
    if hour == "night":
        turn = to_gold * 0.3 * warmth if hue > 0.7 or hue < 0.1 else -0.1 * warmth
        shades = [(hue, 0.76, 0.2), (hue + turn / 2, 0.72, 0.44), (hue + turn, 0.48, 0.84)]
    else:
        turn = to_gold * (0.25 + 0.3 * warmth) * (to_gold > 0)
        shades = [(hue, 0.72, 0.58), (hue + turn, 0.54, 0.88), (_GOLD, 0.42, 1)]
    return [_color(*shade) for shade in (*shades, shades[1], (hue, 0.68, 0.17))]


def _color(hue: float, saturation: float, value: float) -> Color:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return round(red * 255), round(green * 255), round(blue * 255), 255


def _heavens(
    brush: Brush, night: bool, light: Color, sun: tuple[float, float], radius: float
) -> None:
    pen, chance, unit = brush.pen, brush.chance, brush.unit
    for _ in range(70 if night else 0):
        star = chance() * brush.width, chance() ** 1.5 * brush.height * 0.62
        pen.circle(star, unit * (0.0016 + 0.004 * chance() ** 3), (*light[:3], 200))
    if not night and chance() < 0.3:
        rays, far = 10 + 2 * int(chance() * 5), brush.width + brush.height
        for ray in range(rays):
            turns = (2 * math.pi * (ray + side) / rays for side in (0.25, 0.7))
            tips = [
                (sun[0] + far * math.cos(turn), sun[1] + far * math.sin(turn)) for turn in turns
            ]
            pen.polygon([sun, *tips], (*light[:3], 24))
    for halo in (1.55, 1.24):
        pen.circle(sun, radius * halo, (*light[:3], 30))
    pen.circle(sun, radius, light)
    for _ in range(0 if night else int(chance() * 5)):
        x, y = chance() * brush.width, (0.1 + 0.36 * chance()) * brush.height
        length, thick = unit * (0.14 + 0.16 * chance()), round(unit * 0.034)
        for row, shift in enumerate((0, length * (chance() - 0.5) * 1.4)):
            top, half = round(y) + row * (thick + 1), length * (1 - 0.35 * row)
            area = round(x + shift - half), top, round(x + shift + half), top + thick
            pen.rounded_rectangle(area, thick // 2, (*light[:3], 70))
