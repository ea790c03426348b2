"""The quiet patterns behind a card's subject. Each is drawn white on black, about a centre."""

import math
from collections.abc import Callable, Iterator

from PIL import Image, ImageDraw

from tts_tools.render.scene import Point

_MOST_PIXELS = 1500
"""Along the longer side. A pattern is faint, so a board's may be scaled up."""

Pattern = Callable[[ImageDraw.ImageDraw, Point, float, float], None]
"""Takes the pen, the centre, the size of one repeat, and how far the corners are."""


def pattern_mask(pattern: Pattern, size: tuple[int, int], centre: Point) -> Image.Image:
    """`centre` is in shares of `size`."""
    fine = min(2, _MOST_PIXELS / max(size))
    width, height = (max(round(side * fine), 1) for side in size)
    mask = Image.new("L", (width, height))
    reach = math.hypot(width, height) * 0.7
    pattern(ImageDraw.Draw(mask), (centre[0] * width, centre[1] * height), reach / 11, reach)
    return mask.reduce(2) if fine == 2 else mask.resize(size, Image.Resampling.BILINEAR)


def around(centre: Point, radius: float, turns: float) -> Point:
    """The point that share of a full turn clockwise from the top."""
    angle = turns * math.tau
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def _lattice(centre: Point, step: float, reach: float, rise: float = 0.866) -> Iterator[Point]:
    """Every other row is shifted by half a step."""
    rows, columns = math.ceil(reach / step / rise), math.ceil(reach / step)
    for row in range(-rows, rows + 1):
        for column in range(-columns, columns + 1):
            yield centre[0] + (column + row % 2 / 2) * step, centre[1] + row * step * rise


def _rays(count: int, share: float) -> Pattern:
    def draw(pen: ImageDraw.ImageDraw, centre: Point, _: float, reach: float) -> None:
        for ray in range(count):
            tips = (around(centre, reach * 2, (ray + side * share / 2) / count) for side in (-1, 1))
            pen.polygon([centre, *tips], 255)

    return draw


def _rings(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    for ring in range(math.ceil(reach / step), 0, -1):
        pen.circle(centre, ring * step, 255 * (ring % 2))


def _diamonds(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    for ring in range(math.ceil(reach / step), 0, -1):
        corners = [around(centre, ring * step * 1.4, corner / 4) for corner in range(4)]
        pen.polygon(corners, 255 * (ring % 2))


def _dots(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    for point in _lattice(centre, step, reach):
        pen.circle(point, step * min(0.06 + 0.5 * math.dist(point, centre) / reach, 0.4), 255)


def _stripes(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    for stripe in range(-11, 12):
        x, y = centre[0] + stripe * step * 2, centre[1]
        pen.line([(x - reach, y + reach), (x + reach, y - reach)], 255, round(step * 0.7))


def _harlequin(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    for x, y in _lattice(centre, step * 2, reach, 0.75):
        if round((y - centre[1]) / step / 1.5) % 2 == 0:
            tall = step * 1.5
            pen.polygon([(x - step, y), (x, y - tall), (x + step, y), (x, y + tall)], 255)


def _honeycomb(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    for point in _lattice(centre, step * 1.3, reach):
        corners = [around(point, step * 0.75, corner / 6) for corner in range(4)]
        pen.line(corners, 255, max(round(step / 22), 1))


def _dial(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    line = max(round(step / 20), 1)
    for ring in (4.2, 4.5, 6, 8):
        pen.circle(centre, ring * step, None, 255, line)
    for tick in range(60):
        far = 5.2 if tick % 5 else reach
        pen.line([around(centre, step * r, tick / 60) for r in (4.8, far)], 255, line)


def _graph(pen: ImageDraw.ImageDraw, centre: Point, step: float, reach: float) -> None:
    for index in range(-11, 12):
        x, y, line = centre[0] + index * step, centre[1] + index * step, max(round(step / 26), 1)
        pen.line([(x, centre[1] - reach), (x, centre[1] + reach)], 255, line)
        pen.line([(centre[0] - reach, y), (centre[0] + reach, y)], 255, line)


PATTERNS: dict[str, tuple[Pattern, ...]] = {
    "bright": (_rays(14, 0.5), _rings, _dots, _diamonds, _rays(24, 0.4), _stripes, _harlequin),
    "dusk": (_rays(36, 0.22), _rays(16, 0.36), _harlequin, _rays(60, 0.3)),
    "screen": (_honeycomb, _dial, _graph),
}
"""By ground. A card's name picks one."""
