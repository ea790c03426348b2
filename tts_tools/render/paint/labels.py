"""One line of plain text outside a card, in any script that a card can show."""

from PIL import Image, ImageChops

from tts_tools.render.fonts import FontStack
from tts_tools.render.paint.glyphs import glyph_mask, silhouette
from tts_tools.render.paint.pictures import scaled
from tts_tools.render.paint.stamps import Stamp, rect_at
from tts_tools.render.text.words import Word, one_line

_LONGEST_LABEL = 300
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


def label_picture(text: str, px: int, fonts: FontStack) -> Image.Image:
    size = px / 1.2
    mask, left, top = line_mask(one_line(text[:_LONGEST_LABEL], fonts, 400), size, size)
    picture = Image.new("RGB", (max(left, 0) + mask.width + 1, px), "white")
    picture.paste(_BLACK, rect_at(max(left, 0), round(size * 0.92) + top, mask.size), mask)
    return picture
