"""Short labels in any script that a card can show, fitted into a box."""

from PIL import Image

from tts_tools.base.problems import shortened
from tts_tools.render.fonts import FontStack, default_stack
from tts_tools.render.paint.labels import line_mask
from tts_tools.render.text.markup import clean
from tts_tools.render.text.words import one_line

_LONGEST = 48
_NARROWEST = 0.8


def lettering(
    text: str, box: tuple[float, float], spacing: float = 0.0, fonts: FontStack | None = None
) -> Image.Image:
    """A mask of one line no larger than the box. `spacing` is a share of the letters' size."""
    text = shortened(" ".join(clean(text).split()), _LONGEST)
    # Letters that join up cannot be set apart.
    line = one_line(text, fonts or default_stack(), 700, spacing * text.isascii())
    # A long label gets narrower letters first, and then smaller ones.
    width = max(1, min(box[1] * 0.8, box[0] / max(line.advance, 0.1)))
    height = max(1, min(box[1] * 0.8, width / _NARROWEST))
    ink, _, top = line_mask(line, width, height)
    mask = Image.new("L", (ink.width, round(height * 1.5)))
    mask.paste(ink, (0, round(height * 1.06) + top))
    return mask


def stamp(
    canvas: Image.Image, mask: Image.Image, centre: tuple[float, float], ink: int | tuple[int, ...]
) -> None:
    canvas.paste(ink, (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)
