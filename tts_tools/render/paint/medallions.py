"""The neutral picture of a card that no word gives a subject: a rosette of its own."""

import math
import random
from collections.abc import Sequence

from PIL import Image, ImageDraw

from tts_tools.game.colors import Color
from tts_tools.render.paint.grounds import around

CENTRE = 0.46
"""The share of the width that is left plain, for a letter."""
_PETALS = (8, 10, 12, 16)
_FULLNESS = (1.5, 1.0, 1.0, 0.62)
"""From a star's hollow rays to a leaf's round sides."""
_TIERS = ((1.0, 0.56), (0.86, 0.5), (0.68, 0.44))
"""How far out the tips of each ring of petals are, and their roots."""
_STEPS = 8


def rosette(side: int, pick: float, tiers: Sequence[Color], ink: Color, line: Color) -> Image.Image:
    """`tiers` are the colours of its three rings of petals, the outermost first."""
    chance = random.Random(pick).random
    count = _PETALS[int(chance() * len(_PETALS))]
    picture = Image.new("RGBA", (side * 2, side * 2), (*line[:3], 0))
    pen, centre, thin = ImageDraw.Draw(picture), (side, side), max(round(side * 0.012), 1)
    for tier, ((tip, root), color) in enumerate(zip(_TIERS, tiers, strict=True)):
        fullness = _FULLNESS[int(chance() * len(_FULLNESS))]
        radii = [root + (tip - root) * (step / _STEPS) ** fullness for step in range(_STEPS + 1)]
        shaded = (*(round(part * 0.84) for part in color[:3]), 255)
        for petal in range(count):
            middle = (petal + tier / 2) / count
            for way, half in ((-1, color), (1, shaded)):
                turns = (middle + way * (1 - s / _STEPS) / count / 2 for s in range(_STEPS + 1))
                edge = [around(centre, side * r, t) for r, t in zip(radii, turns, strict=True)]
                pen.polygon([centre, *edge], half)
                pen.line(edge, line, thin)
    pen.circle(centre, side * CENTRE, ink, line, thin * 2)
    for bead in range(count * 2):
        pen.circle(
            around(centre, side * 0.39, bead / count / 2), side / 8 / math.sqrt(count * 8), line
        )
    return picture.reduce(2)
