"""Cuts a picture to its piece's outline."""

from PIL import Image, ImageDraw

from tts_tools.render.outlines import polygon
from tts_tools.render.scene import Scene

_MOST_SAMPLES = 4
_LARGEST_MASK = 6000


def cut_out(picture: Image.Image, scene: Scene) -> Image.Image:
    """The mask is drawn larger, to smooth its edge; less so for a picture that is large itself."""
    samples = max(1, min(_MOST_SAMPLES, _LARGEST_MASK // max(picture.size)))
    mask = Image.new("L", (picture.width * samples, picture.height * samples))
    width, height = scene.size.width, scene.size.height
    points = [
        (round(x / width * (mask.width - 1)), round(y / height * (mask.height - 1)))
        for x, y in polygon(scene.cut, width, height)
    ]
    ImageDraw.Draw(mask).polygon(points, 255)
    cut = picture.convert("RGBA")
    cut.putalpha(mask.reduce(samples))
    return cut
