"""Turns PDF pages back into pictures, and finds the swatch cards on them, in millimetres."""

from dataclasses import dataclass
from itertools import pairwise

import pypdfium2
from PIL import Image, ImageChops

from tests.swatches import MARK, near

_PATH = pypdfium2.raw.FPDF_PAGEOBJ_PATH


@dataclass
class Sheet:
    picture: Image.Image
    width: float
    height: float
    text: str

    def at(self, x, y):
        scale = self.picture.width / self.width
        return self.picture.getpixel((int(x * scale), int(y * scale)))

    def box_of(self, color):
        """Left, top, right and bottom of all that has this colour."""
        difference = ImageChops.difference(self.picture, Image.new("RGB", self.picture.size, color))
        red, green, blue = difference.split()
        worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        box = worst.point(lambda value: 255 * (value <= 6)).getbbox()
        scales = self.width / self.picture.width, self.height / self.picture.height
        return box and tuple(edge * scale for edge, scale in zip(box, scales * 2, strict=True))

    def marked_corner(self, box):
        """Where the card's own top left corner is: (0, 0) upright, (1, 1) turned right round."""
        left, top, right, bottom = box
        (corner,) = (
            (i, j)
            for i, x in enumerate((left * 0.75 + right * 0.25, left * 0.25 + right * 0.75))
            for j, y in enumerate((top * 0.75 + bottom * 0.25, top * 0.25 + bottom * 0.75))
            if near(self.at(x, y), MARK)
        )
        return corner


def sheets(path, dpi=50.8, most=None):
    with pypdfium2.PdfDocument(path) as document:
        pages = [document[number] for number in range(min(len(document), most or len(document)))]
        return [
            Sheet(
                page.render(scale=dpi / 72).to_pil().convert("RGB"),
                *(side * 25.4 / 72 for side in page.get_size()),
                page.get_textpage().get_text_bounded(),
            )
            for page in pages
        ]


def sides_by_page(path):
    """Each page's sides of cards, as their sizes in millimetres."""
    found = []
    with pypdfium2.PdfDocument(path) as document:
        for page in document:
            # A side starts with its paper, where a footer starts with its letters.
            objects = pairwise(page.get_objects(max_depth=2))
            papers = (b for a, b in objects if (a.level, b.level, b.type) == (0, 1, _PATH))
            bounds = (paper.get_bounds() for paper in papers)
            found.append([(round(c - a, 2), round(d - b, 2)) for a, b, c, d in bounds])
    return found
