"""Rasterises words and icons. A word's mask is made once for each size, and then reused."""

import math

import uharfbuzz as hb
from PIL import Image, ImageChops, ImageStat

from tts_tools.game.colors import Color, brightness, contrasting
from tts_tools.render.emoji import is_emoji_picture
from tts_tools.render.fonts import default_stack
from tts_tools.render.paint.inspection import size_to_draw
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.pictures import scaled
from tts_tools.render.paint.shapes import outline_mask
from tts_tools.render.paint.stamps import (
    Frame,
    Rect,
    Stamp,
    colored,
    filled,
    rect_at,
    size_of,
    union,
    within,
)
from tts_tools.render.scene import MM_PER_POINT, Box, Fill, Icon, Outline, Stroke, Symbol, Text
from tts_tools.render.text.fitting import set_text
from tts_tools.render.text.shaping import Shaped, shape, shape_icon, typeface

RULE_OPACITY = 0.3
_PALE = 205
_EMOJI_EDGE = (0, 0, 0, 120)
ON_A_DISC = 0.7

_masks: Store[tuple[Image.Image, int, int]] = Store(24)
_symbols: Store[list[Stamp]] = Store(8)


def glyph_mask(shaped: Shaped, width: float, height: float) -> tuple[Image.Image, int, int]:
    """The mask at that many pixels to the font size, and its corner's offset from the origin."""
    key = shaped, width, height
    if found := _masks.get(key):
        return found
    raster = hb.RasterDraw()
    for font, glyph, x, y, scale, _ in shaped.glyphs:
        raster.transform = scale * width, 0, 0, -scale * height, x * width, y * height
        raster.draw_glyph(font, glyph)
    image = raster.render()
    if image is None or not (image.extents.width and image.extents.height):
        return Image.new("L", (1, 1)), 0, 0
    left, top, *size, stride = image.extents
    mask = Image.frombytes("L", (size[0], size[1]), image.buffer, "raw", "L", stride)
    return _masks.put(key, (mask, left, top), size[0] * size[1])


def text_stamps(text: Text, box: Box, frame: Frame) -> list[Stamp]:
    setting = set_text(text, box.width, box.height)
    em, ink = setting.size * MM_PER_POINT, text.fill.color
    stamps, plain = [], []
    for x, y, word in setting.words:
        for atom in word.atoms:
            style = atom.style
            if atom.shaped:
                size = em * style.scale
                mask, left, top = glyph_mask(
                    atom.shaped, size * frame.x_scale, size * frame.y_scale
                )
                pen = frame.point(box.x + x + atom.x * em, box.y + y - style.rise * em)
                rect = rect_at(pen[0] + left, pen[1] + top, mask.size)
                if style.color or len(text.fill.stops) == 1:
                    stamps.append(colored(style.color or ink, rect, mask))
                else:
                    plain.append(Stamp(ink[:3], rect, mask))
            elif style.symbol:
                corner = frame.point(box.x + x + atom.ink[0] * em, box.y + y + atom.ink[1] * em)
                side = max(round((atom.ink[2] - atom.ink[0]) * em * frame.x_scale), 1)
                square = rect_at(*corner, (side, side))
                stamps += symbol_stamps(style.symbol, square, Fill.plain(style.color or ink))
    if plain:
        stamps.append(filled(text.fill, *silhouette(plain)))
    stamps = _outlined(stamps, text.outline, frame)
    for rule in setting.rules:
        rect = frame.rect(rule._replace(x=box.x + rule.x, y=box.y + rule.y))
        stamps.append(colored((*ink[:3], round(ink[3] * RULE_OPACITY)), rect, None))
    return stamps


def icon_stamps(icon: Icon, box: Box, frame: Frame) -> list[Stamp]:
    margin = icon.outline.width if icon.outline else 0
    rect = frame.rect(box.inset(margin, margin))
    return _outlined(symbol_stamps(icon.symbol, rect, icon.fill), icon.outline, frame)


def symbol_stamps(symbol: Symbol, rect: Rect, fill: Fill) -> list[Stamp]:
    key = symbol, size_of(rect), fill
    if (stamps := _symbols.get(key)) is None:
        stamps = _symbol(symbol, (0, 0, *size_of(rect)), fill)
        _symbols.put(key, stamps, sum(stamp.weight for stamp in stamps))
    shift = -rect[0], -rect[1], 0, 0
    return [stamp._replace(rect=within(stamp.rect, shift)) for stamp in stamps]


def _symbol(symbol: Symbol, rect: Rect, fill: Fill) -> list[Stamp]:
    side, stamps = min(size_of(rect)), []
    disc = symbol.disc or (_disc_for(fill.color) if symbol.label else None)
    if disc:
        square = _centered(rect, (side, side))
        stamps.append(colored(disc, square, outline_mask(Outline("circle"), (side, side), 1)))
        fill, side = Fill.plain(contrasting(disc)), max(round(side * ON_A_DISC), 1)
        rect = _centered(rect, (side, side))
    fill = Fill.plain(symbol.color) if symbol.color else fill
    if symbol.picture:
        return stamps + _picture(symbol, rect)
    if symbol.label:
        shaped = shape(typeface(default_stack(), 800, False, 0), symbol.label)
        size = min(side * 1.25, side * 1.1 / max(shaped.advance, 0.1))
        mask = glyph_mask(shaped, size, size)[0]
        return [*stamps, filled(fill, _centered(rect, mask.size), mask)]
    if symbol.glyph:
        mask, left, top = glyph_mask(shape_icon(symbol.glyph), side, side)
        x, y, _, _ = _centered(rect, (side, side))
        stamps.append(filled(fill, rect_at(x + left, y + top, mask.size), mask))
    return stamps


def _disc_for(ink: Color) -> Color:
    return (232, 228, 220, 255) if brightness(ink) > 0.6 else (70, 66, 64, 255)


def _picture(symbol: Symbol, rect: Rect) -> list[Stamp]:
    assert symbol.picture is not None
    if (size := size_to_draw(symbol.picture)) is None:
        return []
    width, height = size
    scale = min(size_of(rect)[0] / width, size_of(rect)[1] / height)
    image = scaled(symbol.picture, (max(round(width * scale), 1), max(round(height * scale), 1)))
    rect = _centered(rect, image.size)
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    if symbol.color:
        return [colored(symbol.color, rect, alpha or ImageChops.invert(image.convert("L")))]
    stamps = [Stamp(image.convert("RGB"), rect, alpha)]
    # A white circle or a sheep would vanish on paper, so it gets a line just inside its edge.
    if alpha and is_emoji_picture(symbol.picture) and _is_pale(image, alpha):
        reach = min(max(image.width // 24, 1), 3)
        outside = ImageChops.invert(alpha.crop((-1, -1, alpha.width + 1, alpha.height + 1)))
        edge = _grown(outside, reach).crop((1, 1, alpha.width + 1, alpha.height + 1))
        stamps.append(colored(_EMOJI_EDGE, rect, ImageChops.multiply(edge, alpha)))
    return stamps


def _is_pale(image: Image.Image, alpha: Image.Image) -> bool:
    return bool(alpha.getbbox()) and min(ImageStat.Stat(image, alpha).mean[:3]) > _PALE


def _centered(rect: Rect, size: tuple[int, int]) -> Rect:
    return rect_at((rect[0] + rect[2] - size[0]) // 2, (rect[1] + rect[3] - size[1]) // 2, size)


def silhouette(stamps: list[Stamp], margin: int = 0) -> tuple[Rect, Image.Image]:
    """One mask for all that the stamps cover."""
    left, top, right, bottom = union([stamp.rect for stamp in stamps])
    rect = left - margin, top - margin, right + margin, bottom + margin
    mask = Image.new("L", size_of(rect))
    for stamp in stamps:
        mask.paste(255, within(stamp.rect, rect), stamp.mask)
    return rect, mask


def _outlined(stamps: list[Stamp], outline: Stroke | None, frame: Frame) -> list[Stamp]:
    if not (outline and stamps):
        return stamps
    reach = outline.width * frame.x_scale
    rect, mask = silhouette(stamps, math.ceil(reach) + 1)
    # A thin line is grown at twice the size, or it could only be whole pixels wide.
    if reach < 6:
        large = mask.resize((mask.width * 2, mask.height * 2), Image.Resampling.BILINEAR)
        grown = _grown(large.point(lambda level: 2 * level - 96), reach * 2).reduce(2)
    else:
        grown = _grown(mask, reach)
    return [filled(outline.fill, rect, grown), *stamps]


def _grown(mask: Image.Image, reach: float) -> Image.Image:
    """The mask, swept by a disc: widened step by step, and laid down once for each row of it."""

    def moved(image: Image.Image, x: int, y: int) -> Image.Image:
        return image.crop(rect_at(x, y, image.size))

    result, wide, width = mask, mask, 0
    for row in range(round(reach), -1, -1):
        while width < round(math.sqrt(max((reach + 0.25) ** 2 - row**2, 0)) - 0.25):
            width += 1
            sides = ImageChops.lighter(moved(mask, width, 0), moved(mask, -width, 0))
            wide = ImageChops.lighter(wide, sides)
        result = ImageChops.lighter(result, moved(wide, 0, row))
        result = ImageChops.lighter(result, moved(wide, 0, -row))
    return result
