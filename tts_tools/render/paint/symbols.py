"""An icon by itself, for text that is not on a card."""

from PIL import Image

from tts_tools.game.colors import Color
from tts_tools.render.paint.compositing import merged
from tts_tools.render.paint.glyphs import symbol_stamps
from tts_tools.render.scene import Fill, Symbol


def symbol_picture(symbol: Symbol, side: int, ink: Color) -> Image.Image:
    """Square, and transparent around the icon."""
    picture = Image.new("RGBA", (side, side))
    if stamps := symbol_stamps(symbol, (0, 0, side, side), Fill.plain(ink)):
        sprite, rect = merged(stamps)
        picture.paste(sprite, rect[:2])
    return picture
