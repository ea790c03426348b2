"""Pastes a scene's layers onto a canvas.

Caches hold only what would have been computed anyway, so they never change a pixel.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from PIL import Image, ImageFilter, ImageStat

from tts_tools.base.problems import ProblemError, error
from tts_tools.render.paint.compositing import flattened, merged, tiled, unhidden
from tts_tools.render.paint.failures import PictureError, out_of_memory
from tts_tools.render.paint.glyphs import icon_stamps, silhouette, text_stamps
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.pictures import picture_stamps
from tts_tools.render.paint.qr import qr_stamps
from tts_tools.render.paint.shapes import outline_mask, shape_stamps
from tts_tools.render.paint.stamps import (
    Frame,
    Rect,
    Stamp,
    bled,
    colored,
    faded,
    rect_at,
    size_of,
    stretched,
)
from tts_tools.render.scene import (
    Box,
    Fill,
    Icon,
    Layer,
    Picture,
    Qr,
    Scene,
    Scenery,
    Shadow,
    Shape,
    Text,
)

_NO_EDGES = (False,) * 4
_SMALL = 15
_SOLID = 0.9
_PILLOWS_LIMIT = 2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6
_PLACEHOLDER = (128, 128, 128, 90)

_stamps: Store[list[Stamp]] = Store(48)
_canvases: Store[Image.Image] = Store(48)


def draw(scene: Scene, pixels: tuple[int, int], bleed: float = 0) -> Image.Image:
    """Raises `ProblemError` for a failure that measuring could not foresee."""
    with failures_explained(pixels):
        return _draw(scene.layers, Frame.of(scene, pixels, bleed))


@contextmanager
def failures_explained(pixels: tuple[int, int]) -> Iterator[None]:
    card = f"a card of {pixels[0]:,} x {pixels[1]:,} pixels"
    try:
        yield
    except PictureError as failure:
        raise ProblemError(error("picture-not-drawn", failure.problem.message)) from None
    except MemoryError:
        raise out_of_memory(card) from None
    except Image.DecompressionBombError:
        message = (
            f"On {card}, a layer is over the limit of {_PILLOWS_LIMIT} megapixels. Make its box "
            "smaller, or lower the DPI."
        )
        raise ProblemError(error("picture-not-drawn", message)) from None


def _draw(layers: tuple[Layer, ...], frame: Frame) -> Image.Image:
    shared = _shared_start(layers, frame)
    done, canvas = _longest_kept(layers[:shared], frame)
    for index in range(done, len(layers)):
        for source, rect, mask in layer_stamps(layers[index], frame):
            canvas.paste(source, rect, mask)
        if index + 1 == shared:
            _canvases.put((frame, layers[:shared]), canvas.copy(), 4 * math.prod(frame.pixels))
    return canvas


def _shared_start(layers: tuple[Layer, ...], frame: Frame) -> int:
    """How many of the bottom layers an earlier card had too: typically, its frame."""
    fingerprint, shared = hash(frame), 0
    for index, layer in enumerate(layers):
        fingerprint = hash((fingerprint, layer))
        if _canvases.seen_before(fingerprint):
            shared = index + 1
    return shared


def _longest_kept(layers: tuple[Layer, ...], frame: Frame) -> tuple[int, Image.Image]:
    for count in range(len(layers), 0, -1):
        if kept := _canvases.get((frame, layers[:count])):
            return count, kept.copy()
    return 0, Image.new("RGB", frame.pixels, "white")


def layer_stamps(layer: Layer, frame: Frame) -> list[Stamp]:
    key = layer, frame
    if (stamps := _stamps.get(key)) is not None:
        return stamps
    stamps = _content_stamps(layer, frame)
    if stamps and layer.rotation:
        stamps = [_turned(stamps, layer, frame)]
    elif len(stamps) > 1 and layer.opacity < 1:
        stamps = [flattened(*merged(stamps))]
    if stamps and layer.shadow:
        stamps = [shadow_stamp(stamps, layer.shadow, frame), *stamps]
    if layer.opacity < 1:
        alpha = round(255 * layer.opacity)
        stamps = [Stamp(s.source, s.rect, faded(s.mask, size_of(s.rect), alpha)) for s in stamps]
    is_shape = isinstance(layer.content, Shape)
    if is_shape and len(stamps) > 1 and min(layer.box.width, layer.box.height) < _SMALL:
        stamps = [flattened(*merged(stamps))]
    if is_shape or _stamps.seen_before(hash(key)):
        stamps = unhidden([part for stamp in stamps for part in tiled(stamp)])
        _stamps.put(key, stamps, sum(stamp.weight for stamp in stamps))
    return stamps


def _content_stamps(layer: Layer, frame: Frame) -> list[Stamp]:
    content, box, rect = layer.content, layer.box, frame.rect(layer.box)
    match content:
        case Text():
            return text_stamps(content, box, frame)
        case Icon():
            return icon_stamps(content, box, frame)
        case Qr():
            return qr_stamps(content, rect)
    edges = (
        box.edges(frame.size) if content.outline.is_straight and not layer.rotation else _NO_EDGES
    )
    if isinstance(content, Picture):
        shown = picture_stamps(content, box, frame, edges)
        if shown is None:
            content = content.stand_in or Shape(content.outline, Fill.plain(_PLACEHOLDER))
        elif staged := _staged(content, shown, rect, frame):
            content = staged
        else:
            return shown
    if isinstance(content, Scenery):
        from tts_tools.render.paint.scenery import paint_scenery

        mask = outline_mask(content.outline, size_of(rect), frame.x_scale)
        stamps = [Stamp(paint_scenery(content, size_of(rect)), rect, mask)]
    else:
        stamps = shape_stamps(content, rect, frame)
    return [stretched(stamp, bled(rect, edges, frame)) for stamp in stamps]


def _staged(picture: Picture, shown: list[Stamp], rect: Rect, frame: Frame) -> Scenery | None:
    """Art with a see-through background is a subject: it stands whole on the scenery's ground."""
    scenery = picture.stand_in
    if not (scenery and scenery.subject and len(shown) == 1 and shown[0].mask) or picture.mask:
        return None
    cut = outline_mask(picture.outline, size_of(rect), frame.x_scale)
    solid = _SOLID * (ImageStat.Stat(cut).mean[0] if cut else 255)
    if ImageStat.Stat(shown[0].mask).mean[0] > solid:
        return None
    x, y, size = scenery.subject.place
    subject = replace(scenery.subject, picture=picture.asset, place=(x, y, min(size * 1.15, 1)))
    return replace(scenery, subject=subject)


def _turned(stamps: list[Stamp], layer: Layer, frame: Frame) -> Stamp:
    sprite, rect = merged(stamps)
    left, top, right, bottom = frame.rect(layer.box)
    pivot = (left + right) / 2, (top + bottom) / 2
    if layer.rotation % 90:
        # A clear margin lets the edges be smoothed.
        sprite = sprite.crop((-2, -2, sprite.width + 2, sprite.height + 2))
    sprite = sprite.rotate(-layer.rotation, Image.Resampling.BICUBIC, expand=True)
    x, y = Box(rect[0], rect[1], *size_of(rect)).swung(layer.rotation, pivot).center
    corner = round(x - sprite.width / 2 + 0.01), round(y - sprite.height / 2 + 0.01)
    return flattened(sprite, rect_at(*corner, sprite.size))


def shadow_stamp(stamps: list[Stamp], shadow: Shadow, frame: Frame) -> Stamp:
    blur = shadow.blur * frame.x_scale
    rect, mask = silhouette(stamps, math.ceil(blur * 1.5))
    mask = mask.filter(ImageFilter.GaussianBlur(blur / 2)) if blur else mask
    x, y = round(shadow.offset[0] * frame.x_scale), round(shadow.offset[1] * frame.y_scale)
    return colored(shadow.color, rect_at(rect[0] + x, rect[1] + y, mask.size), mask)
