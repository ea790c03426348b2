"""The 256 px pictures that the game shows beside saves and saved objects."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from tts_tools.compile.sheet_grid import largest_grid
from tts_tools.game.settings.sheets import SheetSettings
from tts_tools.render import Scene, draw_cut
from tts_tools.render.fonts import FontStack
from tts_tools.tts.lettering import lettering, stamp

SIZE = (256, 256)
_BACKDROP = "#22262e"
# Drawn at twice the size, to smooth the turned edges.
_CANVAS = 512
_FANS = {1: (0,), 2: (-8, 8), 3: (-14, 0, 14)}


def of_cards(faces: Sequence[Scene], settings: SheetSettings) -> bytes:
    """Up to three cards, fanned, the first in front."""
    canvas = Image.new("RGB", (_CANVAS, _CANVAS), _BACKDROP)
    longest = _CANVAS * (0.9 if len(faces) == 1 else 0.72)
    for scene, angle in zip(reversed(faces), _FANS[len(faces)], strict=True):
        scale = longest / max(scene.size.width, scene.size.height)
        size = round(scene.size.width * scale), round(scene.size.height * scale)
        # At the sheets' size, most of the card has been drawn already.
        cell = largest_grid(scene.size, settings).cell
        card = draw_cut(scene, cell[::-1] if scene.size.landscape else cell)
        card = card.resize(size, Image.Resampling.BILINEAR)
        card = card.rotate(-angle, Image.Resampling.BILINEAR, expand=True)
        shift = angle * (2 if scene.size.landscape else 6)
        corner = (_CANVAS - card.width) // 2 + shift, (_CANVAS - card.height) // 2 + abs(angle)
        canvas.paste(card, corner, card)
    return encoded(canvas.reduce(2))


def of_words(name: str, fonts: FontStack) -> bytes:
    """A tool's name, a word to a line."""
    picture = Image.new("RGB", SIZE, _BACKDROP)
    ImageDraw.Draw(picture).rounded_rectangle((14, 14, 241, 241), 18, outline="#c9a85c", width=3)
    words = name.split(maxsplit=2)
    for row, word in enumerate(words):
        centre = 128, 128 + 60 * (row - (len(words) - 1) / 2)
        stamp(picture, lettering(word, (204, 68), fonts=fonts), centre, (255, 255, 255))
    return encoded(picture)


def of_file(file: Path) -> bytes:
    """The whole of any picture, on a square."""
    with Image.open(file) as picture:
        picture.draft("RGB", SIZE)
        return encoded(ImageOps.pad(picture.convert("RGB"), SIZE, color=_BACKDROP))


def encoded(picture: Image.Image, image_format: str = "PNG") -> bytes:
    data = io.BytesIO()
    picture.save(data, image_format, quality=90, subsampling=0, compress_level=3)
    return data.getvalue()
