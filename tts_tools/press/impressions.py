"""What a side looked like, as a checksum of its pixels and how to draw them again."""

import zlib
from dataclasses import dataclass, replace

from msgspec import structs

from tts_tools.render import Scene, draw
from tts_tools.render.paint.framing import placed_picture
from tts_tools.render.paint.inspection import size_to_draw
from tts_tools.render.scene import Fill, Layer, Picture, Shape

_DPI = 150
_LONGEST_SIDE = 1500


@dataclass(frozen=True, slots=True)
class Impression:
    card: tuple[float, float]
    """Its size in millimetres."""
    pixels: tuple[int, int]
    bleed: float
    checksum: int
    sketched: bool = False
    """Whether each JPEG was drawn as a patch of colour, which saves decoding it."""

    @classmethod
    def of(
        cls, scene: Scene, pixels: tuple[int, int], bleed: float, sketched: bool
    ) -> "Impression":
        if sketched:
            scene = replace(scene, layers=tuple(map(_sketched, scene.layers)))
        checksum = zlib.crc32(draw(scene, pixels, bleed).tobytes())
        return cls((scene.size.width, scene.size.height), pixels, bleed, checksum, sketched)

    @classmethod
    def quick(cls, scene: Scene, bleed: float) -> "Impression":
        dpi = min(_DPI, _DPI * _LONGEST_SIDE / max(scene.size.pixels(_DPI)))
        return cls.of(scene, scene.size.pixels(dpi, bleed), bleed, sketched=True)


def _sketched(layer: Layer) -> Layer:
    """The colour tells which JPEG it is and where it lies. Being opaque, it hides what they do."""
    picture = layer.content
    if not isinstance(picture, Picture) or picture.mask or picture.recolor or picture.zoom < 1:
        return layer
    if picture.fit == "contain" or picture.asset.path.suffix.lower() not in (".jpg", ".jpeg"):
        return layer
    if (size := size_to_draw(picture.asset)) is None:
        return layer
    place = [round(length, 2) for length in placed_picture(picture, layer.box, size)]
    red, green, blue, _ = zlib.crc32(f"{picture.asset.identity} {place}".encode()).to_bytes(4)
    patch = Shape(picture.outline, Fill.plain((red, green, blue, 255)))
    return structs.replace(layer, content=patch)
