"""Scales decoded pictures."""

from PIL import Image

_REDUCING_GAP = 2.5
"""Averaging whole blocks of pixels is quick, and unseen if this much scaling is still to come."""


def resampled(
    image: Image.Image,
    size: tuple[int, int],
    part: tuple[float, float, float, float],
    gap: float = _REDUCING_GAP,
) -> Image.Image:
    """That `part` of the image, at that size. A `gap` may be less if it is to be scaled again."""
    times = min((part[2] - part[0]) / size[0], (part[3] - part[1]) / size[1])
    if image.mode == "RGBA":
        # pic-scale would darken its colours by one level, and Pillow ignores the gap for this mode.
        weighted = image.convert("RGBa").resize(size, Image.Resampling.BICUBIC, part, gap)
        return weighted.convert("RGBA")
    if times <= 1:
        # Enlarged, half a pixel at the edge would show, and so would the ripples of Lanczos.
        return image.resize(size, Image.Resampling.BICUBIC, part, gap)
    import pic_scale

    box = round(part[0]), round(part[1]), round(part[2]), round(part[3])
    if box != (0, 0, *image.size):
        image = image.crop(box)
    if (blocks := int(times / gap)) > 1:
        image = image.reduce(blocks)
    smaller: Image.Image = pic_scale.resize(image, size, pic_scale.Resampling.LANCZOS)
    return smaller
