"""One line of plain text outside a card, in any script that a card can show."""

from PIL import Image, ImageChops

from tts_tools.render.paint.glyphs import glyph_mask, silhouette
from tts_tools.render.paint.pictures import scaled
from tts_tools.render.paint.stamps import Stamp, rect_at
from tts_tools.render.text.words import Word

_BLACK = (0, 0, 0)


def line_mask(line: Word, width: float, height: float) -> tuple[Image.Image, int, int]:
    """As `glyph_mask`. Emoji are in shades of the one colour."""
    stamps = []
    for atom in line.atoms:
        if atom.shaped:
            mask, left, top = glyph_mask(atom.shaped, width, height)
            stamps.append(
                Stamp(_BLACK, rect_at(round(atom.x * width) + left, top, mask.size), mask)
            )
        elif atom.style.symbol and atom.style.symbol.picture:
            picture = scaled(
                atom.style.symbol.picture, (max(round(width), 1), max(round(height), 1))
            )
            shades = picture.convert("L").point(lambda level: 128 + level // 2)
            mask = ImageChops.multiply(picture.getchannel("A"), shades)
            corner = round(atom.ink[0] * width), round(atom.ink[1] * height)
            stamps.append(Stamp(_BLACK, rect_at(*corner, mask.size), mask))
    rect, mask = silhouette(stamps)
    return mask, rect[0], rect[1]
