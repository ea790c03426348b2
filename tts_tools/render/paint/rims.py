"""Gives bleed to a finished piece that was saved cut out, with nothing around its outline."""

from PIL import Image, ImageStat

from tts_tools.render.paint.shapes import outline_mask
from tts_tools.render.paint.stamps import Frame, Rect, size_of, within
from tts_tools.render.scene import Box

_RIM = 0.015
"""How far in the rim's colour is taken, as a share of the piece's width."""
_NEARLY_ALL = 0.99 * 255
_DOUBLINGS = 7


def with_rim_carried_out(
    image: Image.Image, at: Rect, outer: Rect, frame: Frame
) -> Image.Image | None:
    """`image`, which lies `at`, filled out to `outer`. None unless it has the piece's outline."""
    if image.mode != "RGBA" or frame.cut.shape == "rectangle":
        return None
    piece = frame.rect(Box(0, 0, frame.size.width, frame.size.height))
    rim, size = max(_RIM * min(size_of(piece)), 1), size_of(piece)
    shown = image.crop(within(piece, at))
    solid, inside = shown.getchannel("A"), outline_mask(frame.cut, size, frame.x_scale, rim)
    assert inside is not None
    if (
        solid.getpixel((0, 0))
        or not inside.getbbox()
        or ImageStat.Stat(solid, inside).mean[0] < _NEARLY_ALL
    ):
        return None
    whole = Image.new("RGBA", size_of(outer))
    whole.paste(shown, within(piece, outer)[:2], inside.point(lambda level: 255 * (level > 127)))
    x, y = (piece[0] + piece[2]) / 2 - outer[0], (piece[1] + piece[3]) / 2 - outer[1]
    # Each larger copy shows only what the one before it added, and that is all rim.
    for step in range(_DOUBLINGS):
        shrink = 1 / (1 + _RIM / 2) ** 2**step
        around = shrink, 0, x * (1 - shrink), 0, shrink, y * (1 - shrink)
        larger = whole.transform(whole.size, Image.Transform.AFFINE, around)
        whole = Image.alpha_composite(larger, whole)
    return whole
