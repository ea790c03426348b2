"""Card sizes, in millimetres."""

import re
from dataclasses import dataclass

from tts_tools.base.problems import did_you_mean

MM_PER_INCH = 25.4
SMALLEST_SIDE = 5
LARGEST_SIDE = 1000
CARD_SIDES = (10, 300)
"""The narrower limits of what is held in a hand."""


@dataclass(frozen=True, slots=True, order=True)
class CardSize:
    """A card's trimmed size."""

    width: float
    height: float

    @property
    def landscape(self) -> bool:
        return self.width > self.height

    def turned(self) -> "CardSize":
        return CardSize(self.height, self.width)

    def portrait(self) -> "CardSize":
        return self.turned() if self.landscape else self

    def pixels(self, dpi: float, bleed: float = 0) -> tuple[int, int]:
        """The canvas is rounded as a whole: 1/8 in a side at 300 DPI adds 75 px, not 76."""
        scale = dpi / MM_PER_INCH
        return round((self.width + 2 * bleed) * scale), round((self.height + 2 * bleed) * scale)


CARD_SIZES = {
    "poker": CardSize(63.5, 88.9),
    "standard": CardSize(63, 88),
    "bridge": CardSize(57.15, 88.9),
    "mini": CardSize(44.45, 63.5),
    "mini-american": CardSize(41, 63),
    "mini-european": CardSize(44, 68),
    "tarot": CardSize(69.85, 120.65),
    "square": CardSize(88.9, 88.9),
    "japanese": CardSize(59, 86),
}

_MEASURED = re.compile(r"(\d+(?:\.\d+)?) *[x×] *(\d+(?:\.\d+)?) *(mm|cm|in|)")
_UNITS = {"": 1, "mm": 1, "cm": 10, "in": MM_PER_INCH}


def measured_sides(typed: str) -> tuple[float, float] | None:
    """The millimetres in `63 x 88` or `2.5 x 3.5 in`."""
    if not (found := _MEASURED.fullmatch(typed)):
        return None
    unit = _UNITS[found[3]]
    return round(float(found[1]) * unit, 3), round(float(found[2]) * unit, 3)


def parse_size(size: str | tuple[float, float]) -> CardSize:
    """A name, `63 x 88`, `2.5 x 3.5 in` or two millimetre figures. Raises `ValueError`."""
    if isinstance(size, str):
        typed = size.strip().lower()
        if named := CARD_SIZES.get(re.sub(r"[ _]+", "-", typed)):
            return named
        if not (sides := measured_sides(typed)):
            raise ValueError(
                f'There is no card size "{size}". {did_you_mean(typed, CARD_SIZES)} '
                "Or give [width, height] in millimetres."
            )
        size = sides
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in size):
        raise ValueError(
            f"A size of {size[0]:g} x {size[1]:g} mm cannot be made: each side must be from "
            f'{SMALLEST_SIDE} to {LARGEST_SIDE} mm. For inches, write "2.5 x 3.5 in".'
        )
    return CardSize(*size)
