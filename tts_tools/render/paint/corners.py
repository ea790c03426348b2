"""Squares off a finished face that was saved with rounded corners.

The cut rounds them again, a little differently, and their blank would run on into the bleed.
"""

from PIL import Image, ImageDraw

_LARGEST_RADIUS = 0.09
"""Of the shorter side."""
_ALIKE = 40
_ALONG_THE_DIAGONAL = 1 - 0.5**0.5

Pixel = tuple[int, ...]


def squared(image: Image.Image) -> Image.Image:
    """With each corner in the colour of the border beside it, if all four are cut away."""
    side = round(min(image.size) * _LARGEST_RADIUS)
    if side < 8:
        return image
    right, bottom = image.width - side, image.height - side
    turns = {(0, 0): 0, (right, 0): 90, (right, bottom): 180, (0, bottom): 270}
    patches = {}
    for (x, y), turn in turns.items():
        patch = _filled(image.crop((x, y, x + side, y + side)).convert("RGBA").rotate(turn))
        if patch is None:
            return image
        patches[x, y] = patch.rotate(-turn)
    image = image.copy()
    for place, patch in patches.items():
        image.paste(patch, place)
    return image


def _filled(corner: Image.Image) -> Image.Image | None:
    """A top left corner, filled. None if it is no blank outside an arc."""

    def at(x: int, y: int) -> Pixel:
        pixel = corner.getpixel((x, y))
        assert isinstance(pixel, tuple)
        return pixel if pixel[3] > 127 else (0, 0, 0, 0)

    last, blank = corner.width - 1, at(0, 0)
    border = at(last, 2)
    is_blank = not blank[3] or min(blank) > 255 - _ALIKE or max(blank[:3]) < _ALIKE
    if not is_blank or not border[3] or _alike(blank, border) or _alike(blank, at(2, last)):
        return None
    depth = next((step for step in range(last) if not _alike(at(step, step), blank)), last)
    radius = depth / _ALONG_THE_DIAGONAL
    # A square ornament in the corner reaches no further along the edge than along the diagonal.
    if not 3 < radius <= last or not _alike(at(round(depth * 1.6), 0), blank):
        return None
    # A little more goes too, for the blurred rim of the arc.
    radius = min(radius + 6 + radius / 8, last)
    outside = Image.new("L", corner.size, 255)
    ImageDraw.Draw(outside).rounded_rectangle((0, 0, 4 * last, 4 * last), radius, fill=0)
    corner.paste((*border[:3], 255), mask=outside)
    return Image.alpha_composite(Image.new("RGBA", corner.size, (*border[:3], 255)), corner)


def _alike(one: Pixel, other: Pixel) -> bool:
    return all(abs(a - b) < _ALIKE for a, b in zip(one, other, strict=True))
