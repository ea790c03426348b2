"""Scales decoded pictures."""

from PIL import Image

_REDUCING_GAP = 2.5
"""Averaging whole blocks of pixels is quick, and unseen if this much scaling is still to come."""


def resampled(
    image: Image.Image, size: tuple[int, int], part: tuple[float, float, float, float]
) -> Image.Image:
    """That `part` of the image, at that size."""
    times = min((part[2] - part[0]) / size[0], (part[3] - part[1]) / size[1])
    # Enlarged, half a pixel at the edge would show, and so would the ripples of Lanczos. And
    # pic-scale darkens the colours of a picture with transparency by one level.
    if times <= 1 or image.mode == "RGBA":
        return image.resize(size, Image.Resampling.BICUBIC, part, _REDUCING_GAP)
    import pic_scale

    box = round(part[0]), round(part[1]), round(part[2]), round(part[3])
    if box != (0, 0, *image.size):
        image = image.crop(box)
    if (blocks := int(times / _REDUCING_GAP)) > 1:
        image = image.reduce(blocks)
    smaller: Image.Image = pic_scale.resize(image, size, pic_scale.Resampling.LANCZOS)
    return smaller
