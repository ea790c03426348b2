"""Opens pictures as cameras and paint programs save them."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import Image, ImageFile

from tts_tools.base.problems import error
from tts_tools.render.paint.failures import PictureError, content_of, unreadable
from tts_tools.render.paint.jpeg import PlainJpeg, top_of, without_its_scan, without_notes
from tts_tools.render.scene import Asset

MAX_PIXELS = 36_000_000
MAX_JPEG_PIXELS = 120_000_000
"""More, since a JPEG is decoded at a fraction of its size."""

_DECODED_AT_ONCE = 2**20
_ORIENTATION = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Not every format that Pillow knows: some of those, such as EPS, start other programs.
_COMMON, _RARER = ("JPEG", "PNG"), ("WEBP", "GIF", "BMP", "TIFF", "AVIF", "PSD")
_DAMAGE = (
    OSError,
    RuntimeError,
    ValueError,
    SyntaxError,
    EOFError,
    TypeError,
    IndexError,
    struct.error,
)


def try_raster(asset: Asset, content: bytes) -> tuple[int, int]:
    """Its upright size, once it has been checked the cheapest way. Raises `PictureError`."""
    tables = without_its_scan(content)
    content, left_off = (content, 0) if tables is content else top_of(tables, 0)
    with _opened(asset, content, left_off) as image:
        size = image.width, image.height + left_off
        size = size[::-1] if _orientation(image) > 4 else size
        if image.format == "PNG":
            # Its checksums show damage far sooner than decoding would.
            image.verify()
        else:
            image.draft(None, (1, 1))
            image.load()
        return size


def decode(asset: Asset, at_least: tuple[float, float]) -> Image.Image:
    """Upright, in sRGB, as RGB or RGBA. A JPEG comes no larger than it must to be `at_least`."""
    return decode_top(asset, at_least, 1)[0]


def decode_top(
    asset: Asset, at_least: tuple[float, float], share: float
) -> tuple[Image.Image, int]:
    """As `decode`, but it may end below that share of its height. Also the height of the whole."""
    content, left_off = top_of(content_of(asset), share)
    with _opened(asset, content, left_off) as image:
        orientation, rows = _orientation(image), image.height + left_off
        if left_off and orientation in _TURNS:
            return decode_top(asset, at_least, 1)
        needed = (max(math.ceil(side - 0.5), 1) for side in at_least)
        has = (rows, image.width) if orientation > 4 else (image.width, rows)
        spare = min(side // least for side, least in zip(has, needed, strict=True))
        times = next((n for n in (8, 4, 2) if n <= spare), 1)
        image.draft(None, (image.width // times, image.height // times))
        # In one piece, other threads can run for as long as it takes.
        image.decodermaxblock = max(_DECODED_AT_ONCE, image.decodermaxblock)
        image.load()
        picture = _in_srgb(image)
        picture = picture.transpose(_TURNS[orientation]) if orientation in _TURNS else picture
        return picture, math.ceil(rows / times) if left_off else picture.height


def plain_jpeg(asset: Asset) -> PlainJpeg | None:
    """The file without its notes, such as where it was taken, if it is an upright JPEG in sRGB."""
    if asset.path.suffix.lower() not in (".jpg", ".jpeg"):
        return None
    content = content_of(asset)
    with _opened(asset, content) as image:
        profile = image.info.get("icc_profile") or b"sRGB"
        is_plain = image.format == "JPEG" and image.mode == "RGB" and _orientation(image) == 1
        if not (is_plain and b"sRGB" in profile[:1000]):
            return None
    return without_notes(asset, content)


@contextmanager
def _opened(asset: Asset, content: bytes, left_off: int = 0) -> Iterator[ImageFile.ImageFile]:
    start = content[:16]
    formats: tuple[str, ...] = _COMMON if start.startswith((b"\xff\xd8", b"\x89PNG")) else _RARER
    if start[4:8] == b"ftyp" and start[8:11] != b"avi":
        import pi_heif

        pi_heif.register_heif_opener()
        formats = ("HEIF", "AVIF")
    limit = MAX_JPEG_PIXELS if start.startswith(b"\xff\xd8") else MAX_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"), io.BytesIO(content) as file:
            image = Image.open(file, formats=formats)
            if image.width * (image.height + left_off) > limit:
                raise Image.DecompressionBombError
            if image.format == "PSD" and _lacks_flat_copy(image):
                advice = 'Save it with "Maximize compatibility", or export it as PNG.'
                raise unreadable(asset, f"holds only its layers. {advice}")
            yield image
    except Image.DecompressionBombError:
        message = (
            f'The picture "{asset.label}" is over the limit of {limit // 10**6} megapixels. '
            "Scale it down: 2,000 pixels on the long side are plenty for a card."
        )
        raise PictureError(error("picture-too-large", message)) from None
    except _DAMAGE as failure:
        if "out of memory" in str(failure):
            raise MemoryError from None
        reason = "is damaged, or of a kind that cannot be read"
        raise unreadable(asset, f"{reason}. Save it as PNG, JPEG, WebP or SVG.") from None


def _lacks_flat_copy(psd: Image.Image) -> bool:
    """Photoshop then stores a white picture, and says so in its version resource."""
    resources = getattr(psd, "resources", ())
    return any(number == 1057 and data[4:5] == b"\0" for number, _, data in resources)


def _orientation(image: Image.Image) -> int:
    # Asking a PNG that declared none would decode it; a TIFF is turned by Pillow itself.
    with suppress(*_DAMAGE):
        if "exif" in image.info and image.format != "TIFF":
            return int(image.getexif().get(_ORIENTATION, 1))
    return 1


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level * (1 / 257)).convert("L")
    elif image.mode == "F":
        image = image.point(lambda level: level * 255).convert("L")
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        if image.getchannel("A").getextrema() == (255, 255):
            image = image.convert("RGB")
    if profile and image.mode in ("RGB", "RGBA", "CMYK") and b"sRGB" not in profile[:1000]:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    return image if image.mode in ("RGB", "RGBA") else image.convert("RGB")
