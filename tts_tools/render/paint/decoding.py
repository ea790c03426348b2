"""Opens pictures as cameras and paint programs save them."""

import io
import math
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from PIL import Image, ImageFile

from tts_tools.base.problems import error
from tts_tools.render.paint.failures import PictureError, content_of, unreadable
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
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"
_JPEG_MARKER_IN_A_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7]")
_JPEG_ROW_BY_ROW = b"\xff\xc0", b"\xff\xc1"
_MOST_JPEG_ROWS = 65_500
"""The decoder refuses more."""
_SPARE_ROWS = 48
"""Decoding and scaling a row both look at those below it."""
# What decoding needs, in the kinds of JPEG that every PDF viewer reads.
_JPEG_TABLES = {bytes((0xFF, code)) for code in (0xC0, 0xC1, 0xC2, 0xC4, 0xDB, 0xDD, 0xE0, 0xEE)}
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
    tables = _without_its_scan(content)
    content, left_off = (content, 0) if tables is content else _top_of(tables, 0)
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


def _without_its_scan(content: bytes) -> bytes:
    """A JPEG of one whole scan as its tables alone, and any other file as it is.

    A decoder gets through whatever such a scan holds, so only the tables can make it fail.
    """
    at = next((end for marker, _, end in _segments(content) if marker == _JPEG_SCAN), 0)
    after = _JPEG_MARKER_IN_A_SCAN.search(content, at) if at else None
    return content[:at] + _JPEG_END if after and after[0] == _JPEG_END else content


def decode(asset: Asset, at_least: tuple[float, float]) -> Image.Image:
    """Upright, in sRGB, as RGB or RGBA. A JPEG comes no larger than it must to be `at_least`."""
    return decode_top(asset, at_least, 1)[0]


def decode_top(
    asset: Asset, at_least: tuple[float, float], share: float
) -> tuple[Image.Image, int]:
    """As `decode`, but it may end below that share of its height. Also the height of the whole."""
    content, left_off = _top_of(content_of(asset), share)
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


def _top_of(content: bytes, share: float) -> tuple[bytes, int]:
    """A JPEG that claims to end soon after that share of its rows, and how many it leaves off.

    A decoder then skips the rest. Any other file, and a progressive JPEG, stays as it is.
    """
    for marker, at, _ in _segments(content):
        if marker in _JPEG_ROW_BY_ROW:
            rows = int.from_bytes(content[at + 5 : at + 7])
            if (wanted := math.ceil(rows * share) + _SPARE_ROWS) < rows <= _MOST_JPEG_ROWS:
                parts = content[: at + 5], wanted.to_bytes(2), memoryview(content)[at + 7 :]
                return b"".join(parts), rows - wanted
    return content, 0


def _segments(content: bytes) -> Iterator[tuple[bytes, int, int]]:
    """The marker, start and end of each part of a JPEG's head, up to that of its first scan."""
    at, marker = 2, b""
    while content.startswith(b"\xff\xd8") and marker != _JPEG_SCAN:
        if not (marker := content[at : at + 2]).startswith(b"\xff"):
            return
        yield marker, at, (at := at + 2 + int.from_bytes(content[at + 2 : at + 4]))


@dataclass(frozen=True, slots=True)
class PlainJpeg:
    """Stands for the bytes of a JPEG, most of which stay in its file until they are needed."""

    head: bytes
    asset: Asset
    scans: slice

    def __len__(self) -> int:
        return len(self.head) + int(self.scans.stop - self.scans.start)

    def __bytes__(self) -> bytes:
        return self.head + memoryview(content_of(self.asset))[self.scans]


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
    kept = [content[:2]]
    for marker, at, end in _segments(content):
        if marker == _JPEG_SCAN:
            # A phone may add a video or a second picture after the end.
            last = re.compile(_JPEG_END).search(content, at)
            return PlainJpeg(b"".join(kept), asset, slice(at, last.end())) if last else None
        if marker in _JPEG_TABLES:
            kept.append(content[at:end])
        elif not b"\xff\xe1" <= marker <= b"\xff\xfe":
            break
    return None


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
