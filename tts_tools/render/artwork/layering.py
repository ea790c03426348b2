"""Decides, layer by layer, what is letters and outlines and what stays pixels."""

from collections.abc import Callable

from msgspec.structs import replace
from PIL import Image

from tts_tools.render.artwork.bitmaps import bitmap, stamped
from tts_tools.render.artwork.figures import box_of, separated_photo, separated_qr, separated_shape
from tts_tools.render.artwork.marks import Bitmap, Grouped, Mark, Separated
from tts_tools.render.artwork.wording import separated_icon, separated_text, unseen_text
from tts_tools.render.paint.drawing import failures_explained, layer_stamps, shadow_stamp
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.stamps import Frame, Stamp, faded, overlap, size_of, within
from tts_tools.render.scene import Box, Icon, Layer, Picture, Qr, Scene, Shape, Text

_FAINT = 12
"""The rim of a shadow, up to this share of 255, does not count as covering what is under it."""
_BYTES_A_MARK = 1000

_shared: Store[list[Mark]] = Store(16)


def layered_artwork(scene: Scene, pixels: tuple[int, int], bleed: float) -> list[Mark]:
    """Each layer by itself, so that cards share what they have in common. It uses transparency."""
    frame, marks = Frame.of(scene, pixels, bleed), []
    with failures_explained(pixels):
        for layer in scene.layers:
            key = layer, frame
            if (own := _shared.get(key)) is None:
                own = _layer_marks(layer, frame)
                if not isinstance(layer.content, Text) or _shared.seen_before(hash(key)):
                    _shared.put(key, own, _weight(own))
            marks += own
    return marks


def flat_artwork(
    scene: Scene,
    pixels: tuple[int, int],
    bleed: float,
    in_ink: Callable[[Image.Image], Image.Image],
) -> list[Mark]:
    """Without transparency: one picture, and on it what is solid and under no pixels."""
    frame = Frame.of(scene, pixels, bleed)
    marks: list[Mark] = []
    stamps: list[Stamp] = []
    with failures_explained(pixels):
        for layer in reversed(scene.layers):
            parts = _separated(layer, frame, flat=True) if layer.opacity == 1 else None
            if parts and _can_lie_on_top(parts, layer, stamps, frame):
                marks[:0] = _grouped(parts.marks, layer)
                stamps[:0] = [*_shadow(layer, frame), *parts.beneath]
            else:
                marks[:0] = _unseen(layer)
                stamps[:0] = layer_stamps(layer, frame)
        if not stamps:
            return marks
        ground = Image.new("RGB", pixels, "white")
        for stamp in stamps:
            ground.paste(*stamp)
        return [bitmap(in_ink(ground), box_of((0, 0, *pixels), frame)), *marks]


def _layer_marks(layer: Layer, frame: Frame) -> list[Mark]:
    if (parts := _separated(layer, frame, flat=False)) is None:
        return [*stamped(layer_stamps(layer, frame), frame), *_unseen(layer)]
    marks = [*stamped(parts.beneath, frame, trim=not layer.rotation), *parts.marks]
    return [*stamped(_shadow(layer, frame), frame), *_grouped(marks, layer)]


def _separated(layer: Layer, frame: Frame, flat: bool) -> Separated | None:
    match content := layer.content:
        case Text():
            return separated_text(content, layer.box, frame, flat)
        case Icon():
            return separated_icon(content, layer.box, flat)
        case Shape():
            return separated_shape(content, layer, frame, flat)
        case Qr():
            return separated_qr(content, layer.box, frame, flat)
        case Picture() if not flat:
            return separated_photo(content, layer, frame)
    return None


def _grouped(marks: list[Mark], layer: Layer) -> list[Mark]:
    if marks and (layer.rotation or layer.opacity < 1):
        return [Grouped(tuple(marks), layer.rotation, layer.box.center, layer.opacity)]
    return marks


def _unseen(layer: Layer) -> list[Mark]:
    if not (isinstance(layer.content, Text) and layer.opacity):
        return []
    return _grouped(unseen_text(layer.content, layer.box), replace(layer, opacity=1))


def _shadow(layer: Layer, frame: Frame) -> list[Stamp]:
    cast_by = layer.shadow and layer_stamps(replace(layer, shadow=None, opacity=1), frame)
    if not (layer.shadow and cast_by):
        return []
    source, rect, mask = shadow_stamp(cast_by, layer.shadow, frame)
    return [Stamp(source, rect, faded(mask, size_of(rect), round(255 * layer.opacity)))]


def _can_lie_on_top(parts: Separated, layer: Layer, above: list[Stamp], frame: Frame) -> bool:
    if layer.rotation and parts.beneath:
        return False
    inked = (box.bounds(layer.rotation, layer.box.center) for box in parts.inked)
    return not any(_covers(stamp, box, frame) for box in inked for stamp in above)


def _covers(stamp: Stamp, box: Box, frame: Frame) -> bool:
    if not (common := overlap(stamp.rect, frame.rect(box))):
        return False
    return not stamp.mask or any(stamp.mask.crop(within(common, stamp.rect)).histogram()[_FAINT:])


def _weight(marks: "list[Mark] | tuple[Mark, ...]") -> int:
    own = (len(m.data) + len(m.mask or b"") for m in marks if isinstance(m, Bitmap))
    inner = (_weight(getattr(mark, "marks", ())) + _BYTES_A_MARK for mark in marks)
    return sum(own) + sum(inner)
