"""Rectangles on a mat, and where they come to lie on the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from tts_tools.game.sizes import CARD_SIZES, CardSize

# At scale 1 a poker card is about 3.1 units long.
UNITS_PER_MM = 3.1 / CARD_SIZES["poker"].height
TABLE_SURFACE = 0.96
MAT_THICKNESS = 0.1
MAT_TOP = round(TABLE_SURFACE + MAT_THICKNESS, 3)
TILE_UNITS = 2.0  # the side of a square tile at scale 1
TILE_THICKNESS = 0.1
CARD_THICKNESS = 0.01
BAG_WIDTH = 2.8

SOUTH = 180  # the rotation at which a card reads upright for a player at -Z
NORTH = 0

Size = tuple[float, float]
Point = tuple[float, float]


def in_units(size: CardSize) -> Size:
    """Width and depth on the table, of a card that lies so that it reads upright."""
    return size.width * UNITS_PER_MM, size.height * UNITS_PER_MM


def largest(sizes: Sequence[Size]) -> Size:
    """The least room that holds any one of them."""
    return max(width for width, _ in sizes), max(depth for _, depth in sizes)


@dataclass(frozen=True, slots=True)
class MatBox:
    """A rectangle as the mat's owner sees it: from the far left corner, like a picture."""

    left: float
    top: float
    width: float
    depth: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.depth

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.depth / 2

    def grown(self, margin: float) -> "MatBox":
        return MatBox(
            self.left - margin, self.top - margin, self.width + 2 * margin, self.depth + 2 * margin
        )


@dataclass(frozen=True, slots=True)
class MatFrame:
    """Where a mat lies: its centre, its size, and the rotation that is upright on it."""

    x: float
    z: float
    width: float
    depth: float
    rot: int = SOUTH

    def world(self, point: Point) -> Point:
        """The table's (x, z) for a point on the mat."""
        sign = 1 if self.rot == SOUTH else -1
        x = self.x + sign * (point[0] - self.width / 2)
        z = self.z - sign * (point[1] - self.depth / 2)
        return round(x, 3) + 0.0, round(z, 3) + 0.0

    def inside(self, box: MatBox) -> "MatFrame":
        """A part of the mat, which may also lie beyond its edge."""
        return MatFrame(*self.world(box.centre), round(box.width, 3), round(box.depth, 3), self.rot)


def bounds(frames: Sequence[MatFrame]) -> tuple[float, float, float, float]:
    """The least x and z that they cover, and the greatest."""
    return (
        min(frame.x - frame.width / 2 for frame in frames),
        min(frame.z - frame.depth / 2 for frame in frames),
        max(frame.x + frame.width / 2 for frame in frames),
        max(frame.z + frame.depth / 2 for frame in frames),
    )
