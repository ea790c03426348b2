"""Compresses what stays pixels."""

import io
import math
import zlib

from PIL import Image

from tts_tools.render.artwork.figures import box_of
from tts_tools.render.artwork.marks import Bitmap, Mark
from tts_tools.render.paint.compositing import flattened, merged
from tts_tools.render.paint.stamps import Frame, Stamp, overlap, size_of, within
from tts_tools.render.scene import Box

_JPEG_QUALITY = 90
_MOST_LOSSLESS_PIXELS = 20_000
_QUICK = 3


def bitmap(image: Image.Image, box: Box, mask: Image.Image | None = None) -> Bitmap:
    alpha = zlib.compress(mask.tobytes(), _QUICK) if mask else None
    if math.prod(image.size) <= _MOST_LOSSLESS_PIXELS or image.getcolors(1):
        data = zlib.compress(image.tobytes(), _QUICK)
        return Bitmap(box, image.size, image.mode, data, False, alpha)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return Bitmap(box, image.size, image.mode, file.getvalue(), True, alpha)


def stamped(stamps: list[Stamp], frame: Frame, *, trim: bool = True) -> list[Mark]:
    """The stamps as one picture, without what is clear or, with `trim`, off the card."""
    if not stamps:
        return []
    stamp = flattened(*merged(stamps)) if len(stamps) > 1 else stamps[0]
    whole = 0, 0, *size_of(stamp.rect)
    kept = stamp.mask.getbbox() if stamp.mask else whole
    if kept and trim:
        kept = overlap(kept, within((0, 0, *frame.pixels), stamp.rect))
    if not kept:
        return []
    stamp = stamp if kept == whole else stamp.part(kept)
    is_opaque = stamp.mask is None or stamp.mask.getextrema() == (255, 255)
    return [bitmap(stamp.image(), box_of(stamp.rect, frame), None if is_opaque else stamp.mask)]
