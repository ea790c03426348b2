"""Joins stamps into one, or cuts them up so that less of them is pasted."""

from itertools import pairwise, product

from PIL import Image

from tts_tools.render.paint.stamps import (
    Rect,
    Stamp,
    overlap,
    size_of,
    union,
    within,
)


def tiled(stamp: Stamp) -> list[Stamp]:
    """A large stamp in nine parts, of which most are often solid, or empty."""
    _, rect, mask = stamp
    width, height = size_of(rect)
    margin = min(width, height) // 12
    if mask is None or margin < 8:
        return [stamp]
    middle = margin, margin, width - margin, height - margin
    if mask.crop(middle).getextrema() not in ((0, 0), (255, 255)):
        return [stamp]
    across, down = (pairwise((0, margin, side - margin, side)) for side in (width, height))
    parts = (stamp.part((x[0], y[0], x[1], y[1])) for x, y in product(across, down))
    return [trimmed for part in parts for trimmed in _trimmed(part)]


def _trimmed(stamp: Stamp) -> list[Stamp]:
    """Without its empty margin, and without its mask if that lets all through."""
    if not (stamp.mask and (inked := stamp.mask.getbbox())):
        return []
    if stamp.mask.crop(inked).getextrema() == (255, 255):
        stamp = stamp._replace(mask=None)
    return [stamp.part(inked)]


def unhidden(stamps: list[Stamp]) -> list[Stamp]:
    """Without what a solid stamp covers, such as most of a panel's shadow."""
    shown: list[Stamp] = []
    for stamp in stamps:
        if stamp.mask is None:
            shown = [part for below in shown for part in _outside(below, stamp.rect)]
        shown.append(stamp)
    return shown


def _outside(stamp: Stamp, rect: Rect) -> list[Stamp]:
    hidden = overlap(stamp.rect, rect)
    return _around(stamp, within(hidden, stamp.rect)) if hidden else [stamp]


def _around(stamp: Stamp, hole: Rect) -> list[Stamp]:
    (width, height), (left, top, right, bottom) = size_of(stamp.rect), hole
    parts = [(0, 0, width, top), (0, bottom, width, height)]
    parts += [(0, top, left, bottom), (right, top, width, bottom)]
    return [stamp.part(part) for part in parts if min(size_of(part)) > 0]


def merged(stamps: list[Stamp]) -> tuple[Image.Image, Rect]:
    rect = union([stamp.rect for stamp in stamps])
    sprite = Image.new("RGBA", size_of(rect))
    for stamp in stamps:
        part = stamp.image().convert("RGBA")
        part.putalpha(stamp.mask or 255)
        sprite.alpha_composite(part, within(stamp.rect, rect)[:2])
    return sprite, rect


def flattened(sprite: Image.Image, rect: Rect) -> Stamp:
    return Stamp(sprite.convert("RGB"), rect, sprite.getchannel("A"))
