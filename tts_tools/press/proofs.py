"""Proof pictures: the exported files, with the cut and safe lines drawn over them."""

import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from tts_tools.press.imposition import PageSpot
from tts_tools.press.pictures import Plate
from tts_tools.render.fonts import pillow_font

CARDS_A_PROOF = 15
_WIDTH, _GAP, _HEADING = 2160, 16, 56
_SMALL, _LARGEST = 500, 2100
_CUT, _SAFE = "#ff2d2d", "#00b7ff"


def write_proof(file: Path, pictures: Sequence[tuple[Path, Plate]], shop_name: str) -> None:
    """One proof, of pictures that all have the same size."""
    cards = [_with_lines(*picture) for picture in pictures]
    width, height = cards[0].width + _GAP, cards[0].height + _GAP
    columns = max(1, _WIDTH // width)
    rows = math.ceil(len(cards) / columns)
    proof = Image.new("RGB", (_WIDTH + _GAP, rows * height + _HEADING), "#f4f4f4")
    legend = f"Proof for {shop_name}. Red: the cut. Blue: keep text inside. Do not upload this."
    font = pillow_font("Alegreya Sans", 28)
    ImageDraw.Draw(proof).text((_GAP, _HEADING / 2), legend, "black", font, anchor="lm")
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        proof.paste(card, (_GAP + column * width, _HEADING + row * height))
    proof.save(file, "JPEG", quality=88, subsampling=0)


def _with_lines(picture: Path, plate: Plate) -> Image.Image:
    with Image.open(picture) as full:
        longest = max(full.size)
        shrink = 1 if longest < _SMALL else max(2, math.ceil(longest / _LARGEST))
        card = full.reduce(shrink)
    pen = ImageDraw.Draw(card)
    scale = plate.pixels[0] / (plate.scene.size.width + 2 * plate.bleed) / shrink
    middle = PageSpot(0, 0, 0, 0, 0 if plate.turn is None else 90)
    for inset, colour in {plate.safe: _SAFE, 0: _CUT}.items():
        around = middle.outline(plate.scene, -inset)
        points = [(card.width / 2 + x * scale, card.height / 2 + y * scale) for x, y in around]
        pen.line([*points, points[0]], colour, width=2, joint="curve")
    return card
