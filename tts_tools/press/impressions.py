"""What a side looked like, as a checksum of its pixels and how to draw them again."""

import zlib
from dataclasses import dataclass, replace

from msgspec import structs

from tts_tools.render import Scene, draw
from tts_tools.render.paint.framing import placed_picture
from tts_tools.render.paint.inspection import size_to_draw
from tts_tools.render.scene import Fill, Layer, Picture, Scenery, Shape, Subject

_DPI = 150
_LONGEST_SIDE = 1500
_SEE_THROUGH = 80
"""A picture may have holes, so a change beneath it must still show."""


@dataclass(frozen=True, slots=True)
class Impression:
    card: tuple[float, float]
    """Its size in millimetres."""
    pixels: tuple[int, int]
    bleed: float
    checksum: int
    sketched: bool = False
    """Whether art was drawn as a patch whose colour stands for it, which is far quicker."""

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
    """A finished face is drawn in full: its program may save the same pixels as another file."""
    art = layer.content
    if isinstance(art, Scenery):
        facts, alpha = _scenery_facts(art), 255
    elif isinstance(art, Picture) and art.bleed is not None and (size := size_to_draw(art.asset)):
        place = [round(length, 2) for length in placed_picture(art, layer.box, size)]
        tint = art.recolor and (art.recolor.stops, art.recolor.angle)
        ground = art.stand_in and art.stand_in.subject and _scenery_facts(art.stand_in)
        facts = f"{art.asset.identity} {place} {art.mask and art.mask.identity} {tint} {ground}"
        alpha = _SEE_THROUGH
    else:
        return layer
    red, green, blue, _ = zlib.crc32(facts.encode("utf-8", "replace")).to_bytes(4)
    return structs.replace(layer, content=Shape(art.outline, Fill.plain((red, green, blue, alpha))))


def _scenery_facts(scenery: Scenery) -> str:
    subject = scenery.subject or Subject()
    picture = subject.picture and subject.picture.identity
    return str((scenery.seed, scenery.tint, subject.glyph, picture, subject.ground, subject.place))
