"""Anti-aliased masks for outlines and their borders."""

from PIL import Image, ImageChops, ImageDraw

from tts_tools.render.outlines import polygon
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.stamps import Frame, Rect, Stamp, filled, size_of
from tts_tools.render.scene import Outline, Point, Shape

_MOST_SAMPLES = 16_000_000
_masks: Store[Image.Image] = Store(24)


def shape_stamps(shape: Shape, rect: Rect, frame: Frame) -> list[Stamp]:
    size, stamps = size_of(rect), []
    width = max(shape.border.width * frame.x_scale, 0.75) if shape.border else 0
    if shape.fill:
        # The fill stops under the border, or it would show as a fringe outside it.
        hidden = shape.border and all(color[3] == 255 for _, color in shape.border.fill.stops)
        mask = outline_mask(shape.outline, size, frame.x_scale, width / 2 if hidden else 0)
        stamps.append(filled(shape.fill, rect, mask))
    if shape.border:
        outer = outline_mask(shape.outline, size, frame.x_scale) or Image.new("L", size, 255)
        inner = outline_mask(shape.outline, size, frame.x_scale, width)
        assert inner is not None
        stamps.append(filled(shape.border.fill, rect, ImageChops.subtract(outer, inner)))
    return stamps


def outline_mask(
    outline: Outline, size: tuple[int, int], scale: float, inset: float = 0
) -> Image.Image | None:
    """What lies at least `inset` pixels inside the outline. None is the whole rectangle."""
    if outline.shape == "rectangle" and not any(outline.radii) and not inset:
        return None
    key = outline, size, scale, inset
    if (mask := _masks.get(key)) is None:
        in_pixels = Outline(outline.shape, outline.points, tuple(r * scale for r in outline.radii))
        make = _rectangle if outline.shape == "rectangle" else _sampled
        mask = _masks.put(key, make(in_pixels, size, inset), size[0] * size[1])
    return mask


def _rectangle(outline: Outline, size: tuple[int, int], inset: float) -> Image.Image:
    """Samples a small rectangle with the same corners, and repeats its middle row and column."""
    corner = int(max(*outline.radii, inset)) + 2
    width, height = size
    mask = _sampled(outline, (min(width, 2 * corner + 1), min(height, 2 * corner + 1)), inset)
    for length in (width, height):
        if mask.width < length:
            middle = mask.crop((corner, 0, corner + 1, mask.height))
            wide = middle.resize((length, mask.height), Image.Resampling.NEAREST)
            wide.paste(mask.crop((0, 0, corner, mask.height)), (0, 0))
            wide.paste(mask.crop((corner + 1, 0, *mask.size)), (length - corner, 0))
            mask = wide
        mask = mask.transpose(Image.Transpose.TRANSPOSE)
    return mask


def _sampled(outline: Outline, size: tuple[int, int], inset: float) -> Image.Image:
    area = size[0] * size[1]
    samples = next((n for n in (8, 4, 2) if area * n**4 <= _MOST_SAMPLES * 4), 1)
    samples = max(samples, next((n for n in (4, 2) if area * n * n <= _MOST_SAMPLES), 1))
    # Pillow fills the pixels that an edge passes through, so points aim at pixel centres.
    across, down = samples - 1 / size[0], samples - 1 / size[1]
    points = [(x * across + 0.5, y * down + 0.5) for x, y in polygon(outline, *size)]
    large = Image.new("L", (size[0] * samples, size[1] * samples))
    pen = ImageDraw.Draw(large)
    pen.polygon(points, fill=255)
    if inset:
        _erase_edge(pen, points, inset * samples - 0.51)
    return large.reduce(samples)


def _erase_edge(pen: ImageDraw.ImageDraw, points: list[Point], reach: float) -> None:
    reach = max(reach, 0.01)
    for start, end in zip(points, [*points[1:], points[0]], strict=True):
        a, b = complex(*start), complex(*end)
        pen.ellipse((a.real - reach, a.imag - reach, a.real + reach, a.imag + reach), fill=0)
        if a != b:
            aside = (b - a) / abs(b - a) * reach * 1j
            corners = a + aside, b + aside, b - aside, a - aside
            pen.polygon([(corner.real, corner.imag) for corner in corners], fill=0)
