"""The named shapes, as polygons."""

import math
from itertools import pairwise

from tts_tools.render.scene import Outline, Point

_CURVE_STEPS = 24


def _ring(corners: int, inner: float = 1) -> list[Point]:
    """A regular polygon with a corner at the top; every other corner is drawn in to `inner`."""
    turns = [(2 * math.pi * n / corners, inner if n % 2 else 1) for n in range(corners)]
    return _filling([(math.sin(turn) * reach, -math.cos(turn) * reach) for turn, reach in turns])


def _filling(points: list[Point]) -> list[Point]:
    """The points, stretched over the square from (0, 0) to (1, 1)."""
    xs, ys = zip(*points, strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    return [((x - left) / width, (y - top) / height) for x, y in points]


def _curve(*controls: Point) -> list[Point]:
    def at(points: list[Point], t: float) -> Point:
        between = [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in pairwise(points)]
        return at(between, t) if between else points[0]

    return [at(list(controls), step / _CURVE_STEPS) for step in range(_CURVE_STEPS + 1)]


def _mirrored(right_half: list[Point]) -> list[Point]:
    return _filling(right_half + [(-x, y) for x, y in reversed(right_half)])


def _unit_points(shape: str) -> list[Point]:
    match shape:
        case "circle":
            return _ring(240)
        case "triangle":
            return _ring(3)
        case "diamond":
            return _ring(4)
        case "hexagon":
            return _ring(6)
        case "octagon":
            half = [(0.414, -1.0), (1.0, -0.414), (1.0, 0.414), (0.414, 1.0)]
            return _mirrored(half)
        case "star":
            return _ring(10, 0.5)
        case "shield":
            top = _curve((0, 0), (0.5, 0.26), (1, 0.26))
            return _mirrored(top + _curve((1, 1), (1, 1.6), (0.5, 2), (0, 2.2)))
        case "heart":
            lobe = _curve((0, 0.3), (0.25, -0.2), (1, -0.1), (1, 0.58))
            return _mirrored(lobe + _curve((1, 0.58), (1, 1.1), (0.45, 1.45), (0, 1.85)))
    return [(0, 0), (1, 0), (1, 1), (0, 1)]


SHAPES = (
    *("rectangle", "circle", "triangle", "diamond", "hexagon"),
    *("octagon", "star", "shield", "heart", "banner"),
)


def polygon(outline: Outline, width: float, height: float) -> list[Point]:
    """The outline's points, in millimetres from the top left of its box."""
    if outline.shape == "banner":
        notch = min(height * 0.35, width / 3)
        points = [(0, 0), (width, 0), (width - notch, height / 2)]
        points += [(width, height), (0, height), (notch, height / 2)]
    else:
        shares = outline.points or _unit_points(outline.shape)
        points = [(x * width, y * height) for x, y in shares]
    if not any(outline.radii) or outline.shape in ("circle", "shield", "heart"):
        return points
    radii = outline.radii if len(points) == 4 else outline.radii[:1] * len(points)
    around = zip([points[-1], *points], points, [*points[1:], points[0]], radii, strict=False)
    return [point for corner in around for point in _rounded(*corner)]


def encloses(convex: list[Point], point: Point) -> bool:
    x, y = point
    sides = [
        (c - a) * (y - b) - (d - b) * (x - a) for (a, b), (c, d) in pairwise([*convex, convex[0]])
    ]
    return min(sides) >= 0 or max(sides) <= 0


def _rounded(before: Point, corner: Point, after: Point, radius: float) -> list[Point]:
    """The arc of a circle that touches both sides, made smaller where they are too short."""
    here = complex(*corner)
    back, ahead = complex(*before) - here, complex(*after) - here
    if not (radius and back and ahead):
        return [corner]
    ratio = ahead / back
    angle = math.atan2(ratio.imag, ratio.real)
    if not 0.01 < abs(angle) < math.pi - 0.01:
        return [corner]
    slope = math.tan(abs(angle) / 2)
    reach = min(radius / slope, abs(back) / 2, abs(ahead) / 2)
    start = here + back / abs(back) * reach
    centre = start + back / abs(back) * math.copysign(reach * slope, angle) * 1j
    sweep = -math.copysign(math.pi - abs(angle), angle)
    turns = (sweep * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    arc = (centre + (start - centre) * complex(math.cos(turn), math.sin(turn)) for turn in turns)
    return [(point.real, point.imag) for point in arc]
