"""One line of plain text outside a card, as marks."""

from collections.abc import Callable

from PIL import Image

from tts_tools.game.colors import Color
from tts_tools.render.artwork.bitmaps import bitmap
from tts_tools.render.artwork.marks import Mark
from tts_tools.render.artwork.wording import line_atoms
from tts_tools.render.paint.pictures import scaled
from tts_tools.render.text.words import Word

_EMOJI_PIXELS = 128, 128


def label_marks(
    line: Word, em: float, ink: Color, ground: Color, in_ink: Callable[[Image.Image], Image.Image]
) -> list[Mark]:
    """Its baseline starts at (0, 0)."""
    marks: list[Mark] = []
    for each in line_atoms([((0, 0), line)], em):
        marks += each.writing(ink)
        if (symbol := each.atom.style.symbol) and symbol.picture:
            emoji = scaled(symbol.picture, _EMOJI_PIXELS).convert("RGBA")
            laid = Image.alpha_composite(Image.new("RGBA", emoji.size, ground), emoji)
            marks.append(bitmap(in_ink(laid.convert("RGB")), each.ink))
    return marks
