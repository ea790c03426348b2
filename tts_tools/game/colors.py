"""Colours as users write them: `#c33`, `teal`, `rgb(10, 20, 30)`, `teal darken 30%`."""

import re
from functools import lru_cache

from tts_tools.base.problems import nearest

Color = tuple[int, int, int, int]
"""Red, green, blue and opacity, each from 0 to 255."""
Rgb = tuple[float, float, float]
"""From 0 to 1, as Tabletop Simulator has them."""

BLACK: Color = (0, 0, 0, 255)
WHITE: Color = (255, 255, 255, 255)
CLEAR: Color = (0, 0, 0, 0)

_HEX = re.compile(r"#([0-9a-f]{3,4})|#?([0-9a-f]{6}|[0-9a-f]{8})")
_BASE = re.compile(r"\w+\([^()]*\)|\S+")
_CHANGE = re.compile(r"\s+(?:(darken|lighten|opacity)\s+(\d{1,3}(?:\.\d+)?)\s*%|contrast)")
_RGBA = re.compile(r"rgba\(([\d\s,]+),\s*(0?\.\d+|[01](?:\.0*)?)\s*\)")


@lru_cache(maxsize=4096)
def parse_color(text: str) -> Color:
    """Raises `ValueError`, with a message for the user, if `text` is no colour."""
    typed = text.strip().lower()
    base = _BASE.match(typed)
    color = _base_color(base[0] if base else "", text)
    position = base.end() if base else 0
    while change := _CHANGE.match(typed, position):
        color = _changed(color, change[1], min(float(change[2] or 0) / 100, 1))
        position = change.end()
    if position < len(typed):
        raise ValueError(
            f'"{text[:60]}" is not a colour. A colour may be followed by "darken 20%", '
            '"lighten 20%", "opacity 50%" or "contrast".'
        )
    return color


def mix(color: Color, other: Color, share: float) -> Color:
    """`color`, moved that share of the way to `other`."""
    red, green, blue, alpha = (
        round(a + (b - a) * share) for a, b in zip(color, other, strict=True)
    )
    return red, green, blue, alpha


def brightness(color: Color) -> float:
    """How light it looks, from 0 to 1."""
    return (0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]) / 255


def contrasting(color: Color) -> Color:
    """Black or white, whichever reads better on `color`."""
    return BLACK if brightness(color) > 0.6 else WHITE


def _changed(color: Color, how: str | None, share: float) -> Color:
    if how is None:
        return contrasting(color)
    if how == "opacity":
        return (*color[:3], round(color[3] * share))
    return mix(color, (*(BLACK if how == "darken" else WHITE)[:3], color[3]), share)


def _base_color(word: str, typed: str) -> Color:
    if word in ("none", "transparent"):
        return CLEAR
    if digits := _HEX.fullmatch(word):
        channels = bytes.fromhex(digits[2] or "".join(2 * digit for digit in digits[1])) + b"\xff"
        return channels[0], channels[1], channels[2], channels[3]
    if word in ("black", "white"):
        return BLACK if word == "black" else WHITE
    # Pillow counts the opacity of rgba() to 255, where CSS counts it to 1.
    if css := _RGBA.fullmatch(word):
        return _changed(_base_color(f"rgb({css[1].strip()})", typed), "opacity", float(css[2]))
    from PIL import ImageColor

    try:
        red, green, blue, alpha = (min(part, 255) for part in (*ImageColor.getrgb(word), 255)[:4])
    except ValueError:
        match = nearest(word[:30], ImageColor.colormap)
        hint = f'Did you mean "{match}"?' if match else 'Write one like "#c0392b" or "teal".'
        raise ValueError(f'"{typed[:60]}" is not a colour. {hint}') from None
    return red, green, blue, alpha


def to_rgb(color: Color) -> Rgb:
    red, green, blue = (round(part / 255, 4) for part in color[:3])
    return red, green, blue
