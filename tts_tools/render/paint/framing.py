"""Where a whole picture lies, in millimetres, when fitted to a box; and what card it is for."""

import math
from functools import lru_cache

from tts_tools.game.sizes import (
    CARD_SIZES,
    LARGEST_SIDE,
    MM_PER_INCH,
    SMALLEST_SIDE,
    CardSize,
    parse_size,
)
from tts_tools.render.scene import Box, Picture

_USUAL_BLEEDS = (0, 3.175, 3.048, 3, 2)
_SHAPE_TOLERANCE = 0.002
_USUAL_DPIS = (300, 600, 1200)
_PIXELS_OFF = 2
_TEMPLATE_BLEED = 3.175
_TEMPLATE_STEP = 75
"""A shop's template is whole quarters of an inch, at 300 DPI."""
_SMALLEST_BOARD_TEMPLATE = 975
_POKER_FIRST = 0.012
"""A shape this near to poker's is a poker card that was scanned or scaled."""
_SIZES_BY_SHAPE = tuple(CARD_SIZES[name] for name in ("poker", "bridge", "tarot", "square"))
_SHOP_INCHES = (
    *("2.5 x 2.5", "2 x 2", "2.75 x 2.75", "3 x 3", "4 x 4", "1.75 x 3.5"),
    *("2 x 3.5", "3 x 5", "3.5 x 5", "3.5 x 5.5", "3.5 x 5.75", "4 x 6"),
)
_SLEEVE_MILLIMETRES = (
    (45, 68),
    (56, 87),
    (59, 91),
    (59, 92),
    (65, 100),
    (70, 70),
    (70, 120),
    (80, 120),
)
# Where two come to the same pixels, the earlier wins.
_EXACT_SIZES = (
    *CARD_SIZES.values(),
    *(parse_size(f"{inches} in") for inches in _SHOP_INCHES),
    *map(parse_size, _SLEEVE_MILLIMETRES),
)


def placed_picture(picture: Picture, box: Box, size: tuple[float, float]) -> Box:
    bleed = _own_bleed(box, size) if picture.bleed is None else picture.bleed
    box = box.inset(-bleed, -bleed)
    if picture.fit == "stretch":
        width, height = box.width * picture.zoom, box.height * picture.zoom
    else:
        choose = max if picture.fit == "cover" else min
        scale = choose(box.width / size[0], box.height / size[1]) * picture.zoom
        width, height = size[0] * scale, size[1] * scale
    x = box.x + _offset(box.width, width, picture.focus[0])
    return Box(x, box.y + _offset(box.height, height, picture.focus[1]), width, height)


def _offset(room: float, length: float, focus: float) -> float:
    """Brings the focus as near the middle as it can come. A smaller picture leans towards it."""
    if length <= room:
        return (room - length) * focus
    return min(max(room / 2 - length * focus, room - length), 0)


def finished_size(pixels: tuple[float, float]) -> CardSize:
    """The card that a finished face is for: by its pixels if they are exact, else its shape."""
    upright = min(pixels), max(pixels)
    size = _drawn_for(upright) or min(
        _SIZES_BY_SHAPE,
        key=lambda size: (
            _misfit(Box(0, 0, size.width, size.height), upright)
            - _POKER_FIRST * (size == CARD_SIZES["poker"])
        ),
    )
    return size.turned() if pixels[0] > pixels[1] else size


def finished_board_size(pixels: tuple[float, float], usual: CardSize) -> CardSize:
    """That of the shop's template it was drawn on, else its own shape at the usual length."""
    # Boards are sold by the half inch, and the bleed adds a quarter.
    on_template = all(side % (2 * _TEMPLATE_STEP) == _TEMPLATE_STEP for side in pixels)
    if on_template and min(pixels) >= _SMALLEST_BOARD_TEMPLATE:
        sides = [(side - _TEMPLATE_STEP) / 300 * MM_PER_INCH for side in pixels]
    else:
        sides = [side / max(pixels) * usual.width for side in pixels]
    return CardSize(*(round(min(max(side, SMALLEST_SIDE), LARGEST_SIDE), 2) for side in sides))


def cropped_share(picture: Picture, box: Box, size: tuple[float, float]) -> float:
    """How much of a finished face is lost, beyond its bleed, since it has another shape."""
    is_finished = picture.bleed is None and picture.fit == "cover" and picture.zoom == 1
    return _misfit(box, size) if is_finished and not _is_padded_template(box, size) else 0


def _is_padded_template(box: Box, size: tuple[float, float]) -> bool:
    """Exact one way, and the other way rounded up, as a shop's template for a hexagon is."""
    exact = CardSize(box.width, box.height).pixels(300, _TEMPLATE_BLEED)
    padded = tuple(
        math.ceil((side - _PIXELS_OFF) / _TEMPLATE_STEP) * _TEMPLATE_STEP for side in exact
    )
    return padded == size and min(padded[0] - exact[0], padded[1] - exact[1]) <= _PIXELS_OFF


def _misfit(box: Box, size: tuple[float, float], bleed: float | None = None) -> float:
    bleed = _own_bleed(box, size) if bleed is None else bleed
    ratio = (box.width + 2 * bleed) / (box.height + 2 * bleed) * size[1] / size[0]
    return 1 - min(ratio, 1 / ratio)


def _pixels_off(size: CardSize, bleed: float, dpi: int, pixels: tuple[float, float]) -> float:
    exact = size.pixels(dpi, bleed)
    return max(abs(exact[0] - pixels[0]), abs(exact[1] - pixels[1])) * 300 / dpi


@lru_cache(maxsize=256)
def _drawn_for(pixels: tuple[float, float]) -> CardSize | None:
    for dpi in _USUAL_DPIS:
        tried = ((_pixels_off(s, b, dpi, pixels), s) for s in _EXACT_SIZES for b in _USUAL_BLEEDS)
        off, size = min(tried, key=lambda pair: pair[0])
        if off <= _PIXELS_OFF:
            return size
    return None


@lru_cache(maxsize=256)
def _own_bleed(box: Box, size: tuple[float, float]) -> float:
    """Exact pixels tell it. So does the shape, since equal bleed on every side makes it squarer."""
    card = CardSize(box.width, box.height)
    off, bleed = min(
        (_pixels_off(card, b, dpi, size), b) for dpi in _USUAL_DPIS for b in _USUAL_BLEEDS
    )
    if off <= _PIXELS_OFF:
        return bleed
    if _is_padded_template(box, size):
        return _TEMPLATE_BLEED
    if abs(box.width - box.height) < 1:
        return 0
    best = min(_USUAL_BLEEDS, key=lambda bleed: _misfit(box, size, bleed))
    return best if _misfit(box, size, best) < _SHAPE_TOLERANCE else 0
