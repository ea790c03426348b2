"""Scales, crops and masks a picture, straight to its size on the card."""

import math

from PIL import Image

from tts_tools.render.paint.corners import squared
from tts_tools.render.paint.decoding import decode, decode_top
from tts_tools.render.paint.disk_cache import kept
from tts_tools.render.paint.framing import placed_picture
from tts_tools.render.paint.inspection import is_svg, size_to_draw
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.resampling import resampled
from tts_tools.render.paint.rims import with_rim_carried_out
from tts_tools.render.paint.shapes import outline_mask
from tts_tools.render.paint.stamps import (
    Frame,
    Rect,
    Stamp,
    bled,
    both,
    extended,
    filled,
    overlap,
    size_of,
    within,
)
from tts_tools.render.scene import Asset, Box, Picture

_NEAR_ENOUGH = 2
"""A picture this few pixels too large is trimmed: scaling it would take longer, and blur it."""
_SLOW_TO_DECODE = 2_000_000
"""Pixels."""
_SMALLEST_COPY = 600
"""Pixels on the longer side. So a small use of a picture shares the copy made for a card."""
_SPARE_DETAIL = 1.5
"""A copy that is this much larger than needed can be scaled again with no loss to be seen."""
_GAP_OF_A_COPY = 1.3
"""With the spare detail, this leaves a halving to be done by a proper filter."""

_drawings: Store[Image.Image] = Store(24)
"""An SVG takes many times longer than a JPEG, so it is kept from its first use."""


def picture_stamps(
    picture: Picture, box: Box, frame: Frame, edges: tuple[bool, ...]
) -> list[Stamp] | None:
    """On `edges` it runs into the bleed, with what was cropped off if there is any.

    None if measuring finds that the picture or its mask cannot be drawn.
    """
    size = size_to_draw(picture.asset)
    if size is None or (picture.mask and size_to_draw(picture.mask) is None):
        return None
    area = placed_picture(picture, box, size)
    rect, whole = frame.rect(box), frame.rect(area)
    outer = bled(rect, edges, frame)
    if not (shown := overlap(whole, outer)):
        return []
    image = scaled(picture.asset, size_of(whole), within(shown, whole), picture.bleed is None)
    reaches = tuple(a and b for a, b in zip(edges, area.edges(frame.size), strict=True))
    target = bled(shown, reaches, frame)
    is_whole_side = picture.bleed is None and box == Box(0, 0, frame.size.width, frame.size.height)
    carried = with_rim_carried_out(image, shown, target, frame) if is_whole_side else None
    image = carried or extended(image, shown, target)
    cut = outline_mask(picture.outline, size_of(rect), frame.x_scale)
    if picture.mask:
        cut = both(cut, _stencil(picture.mask, size_of(rect)))
    if cut and not rect == outer == target:
        cut = extended(cut, rect, outer).crop(within(target, outer))
    if cut and image.mode == "RGB" and not (picture.recolor or picture.mask):
        return _with_solid_middle(
            Stamp(image, target, cut), max(picture.outline.radii) * frame.y_scale
        )
    if image.mode == "RGBA":
        image, cut = image.convert("RGB"), both(cut, image.getchannel("A"))
    elif picture.recolor:
        cut = both(cut, image.convert("L").point(lambda level: 255 - level))
    return [filled(picture.recolor, target, cut) if picture.recolor else Stamp(image, target, cut)]


def _with_solid_middle(stamp: Stamp, radius: float) -> list[Stamp]:
    """Pasting through a mask is slow, and rounded corners need it only for their own rows."""
    width, height = size_of(stamp.rect)
    rows = round(radius) + 1
    if not stamp.mask or height <= 2 * rows:
        return [stamp]
    middle = 0, rows, width, height - rows
    if stamp.mask.crop(middle).getextrema() != (255, 255):
        return [stamp]
    ends = stamp.part((0, 0, width, rows)), stamp.part((0, height - rows, width, height))
    return [*ends, stamp._replace(mask=None).part(middle)]


def scaled(
    asset: Asset, size: tuple[int, int], part: Rect | None = None, is_finished: bool = False
) -> Image.Image:
    """That `part` of the picture at that `size`, as RGB or RGBA. Raises `PictureError`."""
    part = part or (0, 0, *size)
    shares = part[0] / size[0], part[1] / size[1], part[2] / size[0], part[3] / size[1]
    if is_svg(asset):
        from tts_tools.render.paint.svg import draw_svg

        key, (width, height) = (asset, size, part), size_of(part)
        if (drawn := _drawings.get(key)) is None:
            inputs = asset.identity, size, part
            drawn = kept(inputs, lambda: draw_svg(asset, (width, height), shares))
        return _drawings.put(key, drawn, 4 * width * height)
    image, height = _working_copy(asset, size, 1 if is_finished else shares[3])
    image, width = squared(image) if is_finished else image, image.width
    spare = width - size[0], height - size[1]
    if 0 <= min(spare) <= max(spare) <= min(_NEAR_ENOUGH, *(side // 200 for side in size)):
        return image.crop(within(part, (-(spare[0] // 2), -(spare[1] // 2), 0, 0)))
    source = shares[0] * width, shares[1] * height, shares[2] * width, shares[3] * height
    return resampled(image, size_of(part), source)


def _working_copy(asset: Asset, size: tuple[int, int], share: float) -> tuple[Image.Image, int]:
    """As `decode_top`. A large picture is halved in steps, so one copy serves many boxes."""
    width, height = size_to_draw(asset) or size
    times = min(width / size[0], height / size[1], max(width, height) / _SMALLEST_COPY)
    if width * height < _SLOW_TO_DECODE or times < 2:
        is_shrunk = width > size[0] and height > size[1]
        return decode_top(asset, size, share if is_shrunk else 1)
    step = 2 ** int(math.log2(times))

    def shrunk() -> Image.Image:
        image = decode(asset, (width / step, height / step))
        enough = math.ceil(width / step * _SPARE_DETAIL), math.ceil(height / step * _SPARE_DETAIL)
        if image.width <= enough[0]:
            return image
        return resampled(image, enough, (0, 0, *image.size), _GAP_OF_A_COPY)

    copy = kept((asset.identity, step), shrunk)
    return copy, copy.height


def _stencil(asset: Asset, size: tuple[int, int]) -> Image.Image:
    """A mask's opaque part, or its white part if it is opaque all over."""
    image = scaled(asset, size)
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        return image.getchannel("A")
    return image.convert("L")
