"""Checks and converts the value of each layer key, once its expressions are worked out.

Every function raises `ValueError` with a message for the user.
"""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from tts_tools.base.problems import did_you_mean
from tts_tools.game.cells import number_of
from tts_tools.game.colors import Color, parse_color
from tts_tools.render.outlines import SHAPES
from tts_tools.render.scene import Shadow

T = TypeVar("T")

Length = tuple[float, float]
"""Millimetres, plus a share of the surrounding box."""
Stops = tuple[tuple[float, Color], ...]

_FARTHEST = 2000
_STOP = re.compile(r"(.*\S) +at +(\d{1,3}(?:\.\d+)?) *% *", re.DOTALL)
_DIRECTIONS = {"up": 0, "right": 90, "down": 180, "left": 270, "radial": None}
_ACROSS = {"left": 0, "center": 0.5, "centre": 0.5, "middle": 0.5, "right": 1}
_DOWN = {"top": 0, "middle": 0.5, "center": 0.5, "centre": 0.5, "bottom": 1}


def between(low: float, high: float) -> Callable[[object], float]:
    def parse(value: object) -> float:
        text = re.sub(r" *(mm|pt)$", "", value.strip()) if isinstance(value, str) else value
        number = _share(text) if isinstance(text, str) and text[-1:] == "%" else number_of(text)
        if number is None or math.isnan(number):
            hint = " Put a sum in {{ }}." if re.search(r"\w *[-+*/] *\w", str(value)) else ""
            raise ValueError(f'"{str(value)[:40]}" is not a number.{hint}')
        if not low <= number <= high:
            raise ValueError(f"It must be from {low:g} to {high:g}, and is {number:g}.")
        return float(number)

    return parse


def _share(text: str) -> float | None:
    number = number_of(text[:-1])
    return None if number is None else number / 100


def _distance(value: object) -> float:
    if (number := number_of(value)) is not None and abs(number) <= _FARTHEST:
        return float(number)
    try:
        return between(-_FARTHEST, _FARTHEST)(value)
    except ValueError as failure:
        hint = ' For pixels, start the layout with units = "px".' if number_of(value) else ""
        raise ValueError(f"{failure}{hint}") from None


_extent = between(0, _FARTHEST)
_fraction = between(0, 1)


def _length(value: object) -> Length:
    if isinstance(value, str) and value.strip().endswith("%"):
        return 0, between(-10, 10)(value)
    return _distance(value), 0


def _one_of(choices: Mapping[str, T]) -> Callable[[str], T]:
    def parse(value: str) -> T:
        if (word := value.strip().lower()) not in choices:
            raise ValueError(f'It cannot be "{value[:40]}". {did_you_mean(word[:40], choices)}')
        return choices[word]

    return parse


def _several(count: int) -> Callable[[Any], tuple[float, ...]]:
    return lambda value: tuple(map(_extent, value if isinstance(value, tuple) else [value] * count))


def color(value: str) -> Color | None:
    return parse_color(value) if value.strip() else None


def stops(value: str | tuple[str, ...]) -> Stops:
    """A colour, or those of a gradient, each at its position."""
    colors = [text for text in ((value,) if isinstance(value, str) else value) if text.strip()]
    found: list[tuple[float, Color]] = []
    for index, text in enumerate(colors):
        placed = _STOP.fullmatch(text[:200])
        position = min(float(placed[2]) / 100, 1) if placed else index / max(len(colors) - 1, 1)
        earliest = found[-1][0] if found else 0
        found.append((max(position, earliest), parse_color(placed[1] if placed else text)))
    return tuple(found)


def _direction(value: float | str) -> float | None:
    if isinstance(value, str) and number_of(value) is None:
        return _one_of(_DIRECTIONS)(value)
    return between(-_FARTHEST, _FARTHEST)(value) % 360


def _points(value: tuple[tuple[object, object], ...]) -> tuple[tuple[Length, Length], ...]:
    if 0 < len(value) < 3 or len(value) > 500:
        raise ValueError(f"A polygon has from 3 to 500 points, and this has {len(value)}.")
    return tuple((_length(x), _length(y)) for x, y in value)


def _shadow(value: tuple[str, object, tuple[object, object]] | None) -> Shadow | None:
    if value is None or (shade := color(value[0])) is None:
        return None
    offset = between(-50, 50)
    return Shadow(shade, between(0, 20)(value[1]), (offset(value[2][0]), offset(value[2][1])))


def _bleed(value: float | str) -> float | None:
    return None if value == "auto" else between(0, 20)(value)


PARSERS: dict[str, Callable[[Any], object]] = {
    "box": lambda value: tuple(map(_length, value)),
    "step": lambda value: value and tuple(map(_length, value)),
    "rotation": lambda value: between(-3600, 3600)(value) % 360,
    "opacity": _fraction,
    "shadow": _shadow,
    "shape": _one_of({name: name for name in SHAPES} | {"ellipse": "circle", "rect": "rectangle"}),
    "points": _points,
    "radius": _several(4),
    "fill": stops,
    "gradient": _direction,
    "border": stops,
    "border_width": between(0, 100),
    "padding": _several(2),
    "color": stops,
    "outline": stops,
    "outline_width": between(0, 5),
    "font_size": between(1, 500),
    "min_font_size": between(1, 500),
    "weight": between(100, 1000),
    "align": _one_of({"start": None, **_ACROSS}),
    "valign": _one_of(_DOWN),
    "line_height": between(0.5, 5),
    "paragraph_gap": between(0, 5),
    "letter_spacing": between(-0.2, 2),
    "focus": lambda value: tuple(map(_fraction, value)),
    "ground": _one_of({name: name for name in ("bright", "dusk", "screen", "white")}),
    "subject_place": lambda value: tuple(map(_fraction, value)),
    "zoom": between(1, 10),
    "bleed": _bleed,
    "image": lambda value: value and value.strip(),
    "icon": lambda value: value and value.strip(),
    "qr": lambda value: value and value.strip(),
    "mask": str.strip,
    "font": str.strip,
}
