"""Stamps: what a layer becomes, ready to be pasted. And the frame that maps them to pixels."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

from tts_tools.game.colors import Color, mix
from tts_tools.game.sizes import CardSize
from tts_tools.render.scene import Box, Fill, Outline, Scene

Rect = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_GRADIENT_GRID = 256


class Frame(NamedTuple):
    size: CardSize
    pixels: tuple[int, int]
    bleed: float
    x_scale: float
    """Pixels in a millimetre."""
    y_scale: float
    cut: Outline

    @classmethod
    def of(cls, scene: Scene, pixels: tuple[int, int], bleed: float) -> "Frame":
        size = scene.size
        width, height = size.width + 2 * bleed, size.height + 2 * bleed
        return cls(size, pixels, bleed, pixels[0] / width, pixels[1] / height, scene.cut)

    def point(self, x: float, y: float) -> tuple[int, int]:
        return round((x + self.bleed) * self.x_scale), round((y + self.bleed) * self.y_scale)

    def rect(self, box: Box) -> Rect:
        """On whole pixels, so that straight edges are crisp, and never thinner than one."""
        (left, top), (right, bottom) = self.point(box.x, box.y), self.point(box.right, box.bottom)
        return left, top, max(right, left + 1), max(bottom, top + 1)


class Stamp(NamedTuple):
    source: Image.Image | tuple[int, int, int]
    """An RGB picture, or one colour."""
    rect: Rect
    mask: Image.Image | None = None

    def part(self, part: Rect) -> "Stamp":
        """`part` is measured from the stamp's own corner."""
        source = self.source.crop(part) if isinstance(self.source, Image.Image) else self.source
        rect = rect_at(self.rect[0] + part[0], self.rect[1] + part[1], size_of(part))
        return Stamp(source, rect, self.mask and self.mask.crop(part))

    def image(self) -> Image.Image:
        """Its source, as a picture even if that is one colour."""
        if isinstance(self.source, Image.Image):
            return self.source
        return Image.new("RGB", size_of(self.rect), self.source)

    @property
    def weight(self) -> int:
        """About how many bytes it holds."""
        width, height = size_of(self.rect)
        return width * height * (4 * isinstance(self.source, Image.Image) + bool(self.mask))


def size_of(rect: Rect) -> tuple[int, int]:
    return rect[2] - rect[0], rect[3] - rect[1]


def rect_at(x: int, y: int, size: tuple[int, int]) -> Rect:
    return x, y, x + size[0], y + size[1]


def within(rect: Rect, outer: Rect) -> Rect:
    """`rect`, measured from the corner of `outer`."""
    return rect_at(rect[0] - outer[0], rect[1] - outer[1], size_of(rect))


def overlap(a: Rect, b: Rect) -> Rect | None:
    rect = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return rect if min(size_of(rect)) > 0 else None


def union(rects: list[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def faded(mask: Image.Image | None, size: tuple[int, int], alpha: int) -> Image.Image | None:
    if alpha >= 255:
        return mask
    return both(mask, Image.new("L", size, alpha))


def both(mask: Image.Image | None, other: Image.Image | None) -> Image.Image | None:
    return ImageChops.multiply(mask, other) if mask and other else mask or other


def colored(color: Color, rect: Rect, mask: Image.Image | None) -> Stamp:
    return Stamp(color[:3], rect, faded(mask, size_of(rect), color[3]))


def filled(fill: Fill, rect: Rect, mask: Image.Image | None) -> Stamp:
    if len(fill.stops) == 1:
        return colored(fill.color, rect, mask)
    ramp = _ramp(fill.angle, size_of(rect))
    table = color_table(fill)
    alpha = None
    if any(color[3] < 255 for _, color in fill.stops):
        alpha = ramp.point([color[3] for color in table])
    ramp.putpalette([channel for color in table for channel in color[:3]])
    return Stamp(ramp.convert("RGB"), rect, both(mask, alpha))


@lru_cache(maxsize=256)
def color_table(fill: Fill) -> tuple[Color, ...]:
    return tuple(_color_at(fill, step / 255) for step in range(256))


def _color_at(fill: Fill, position: float) -> Color:
    before = fill.stops[0]
    for after in fill.stops:
        if position <= after[0]:
            span = after[0] - before[0]
            start, end = before[1], after[1]
            # A fade to nothing keeps its hue, rather than passing through grey.
            start, end = start if start[3] else (*end[:3], 0), end if end[3] else (*start[:3], 0)
            return mix(start, end, (position - before[0]) / span if span else 1)
        before = after
    return before[1]


def _ramp(angle: float | None, size: tuple[int, int]) -> Image.Image:
    """How far along the gradient each pixel is, from 0 to 255."""
    width, height = size
    if angle is None:
        # Pillow's radial gradient reaches 255 in the corners; ours does so at the sides.
        disc = Image.radial_gradient("L").point(lambda level: min(255, round(level * 2**0.5)))
        across, down = _GRADIENT_GRID / width, _GRADIENT_GRID / height
        mapping = across, 0.0, 0.0, 0.0, down, 0.0
        source, outside = disc, 255
    else:
        dx, dy = round(math.sin(math.radians(angle)), 9), round(-math.cos(math.radians(angle)), 9)
        step = 255 / (abs(dx) * width + abs(dy) * height)
        start = 128 - (width / 2 * dx + height / 2 * dy) * step
        mapping = 0.0, 0.0, 0.5, dx * step, dy * step, start
        source, outside = Image.linear_gradient("L"), 0
    resample = Image.Resampling.BILINEAR if angle is None else Image.Resampling.NEAREST
    return source.transform(size, Image.Transform.AFFINE, mapping, resample, fillcolor=outside)


def extended(image: Image.Image, inner: Rect, outer: Rect) -> Image.Image:
    """`image`, which lies at `inner`, with its edge pixels drawn out to fill `outer`."""
    if inner == outer:
        return image
    left, top, right, bottom = within(inner, outer)
    result = Image.new(image.mode, size_of(outer))
    result.paste(image, (left, top))
    width, height = result.size
    for edge, margin in (
        ((left, top, left + 1, bottom), (0, top, left, bottom)),
        ((right - 1, top, right, bottom), (right, top, width, bottom)),
        ((0, top, width, top + 1), (0, 0, width, top)),
        ((0, bottom - 1, width, bottom), (0, bottom, width, height)),
    ):
        if min(size_of(margin)) > 0:
            result.paste(
                result.crop(edge).resize(size_of(margin), Image.Resampling.NEAREST), margin
            )
    return result


def bled(rect: Rect, edges: tuple[bool, ...], frame: Frame) -> Rect:
    """`rect`, grown to the picture's border on each side where it touches the card's."""
    grown = union([rect, (0, 0, *frame.pixels)])
    left, top, right, bottom = (grown[side] if edges[side] else rect[side] for side in range(4))
    return left, top, right, bottom


def stretched(stamp: Stamp, outer: Rect) -> Stamp:
    source, rect, mask = stamp
    if isinstance(source, Image.Image):
        source = extended(source, rect, outer)
    return Stamp(source, outer, mask and extended(mask, rect, outer))
