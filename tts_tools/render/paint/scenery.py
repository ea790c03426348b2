"""Paints the picture of a card that has no art: its subject, large, on a quiet ground.

The name picks the pattern and the shade, so that neighbours on a table differ. With no subject
there is a seal with the name's initial.
"""

import colorsys
import math
import random
import re
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from tts_tools.game.colors import BLACK, WHITE, Color, mix, parse_color
from tts_tools.render.auto.meanings import PALETTE
from tts_tools.render.fonts import FontLibrary
from tts_tools.render.paint.glyphs import glyph_mask
from tts_tools.render.paint.grounds import PATTERNS, pattern_mask
from tts_tools.render.paint.inspection import size_to_draw
from tts_tools.render.paint.medallions import CENTRE, rosette
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.pictures import scaled
from tts_tools.render.scene import Asset, Point, Scenery, Subject
from tts_tools.render.text.shaping import shape, shape_icon, typeface

_SHADE = 0.07
"""How far round the colour wheel the grounds of one group spread."""
_CREAM: Color = (255, 250, 232, 255)
_GOLD: Color = (240, 214, 150, 255)
_AMBER: Color = (250, 204, 92, 255)
_SEAL_FONTS = {"dusk": "Cinzel", "screen": "Chakra Petch"}
_MARGIN = 0.14
_ARTICLE = re.compile("^(the|an?|der|die|das|l[aeo]s?|el|il) ", re.IGNORECASE)

_figures: Store[Image.Image] = Store(16)
_masks: Store[Image.Image] = Store(12)


class _Tones(NamedTuple):
    centre: Color
    edge: Color
    pattern: Color
    ink: Color
    """Of an icon or a seal."""
    rim: Color
    """The line round the subject, and a seal's letters."""
    shadow: Color

    @property
    def petals(self) -> tuple[Color, Color, Color]:
        if self.rim != WHITE:
            return mix(self.ink, self.rim, 0.2), mix(self.ink, self.rim, 0.7), self.centre
        return mix(self.ink, self.edge, 0.35), _AMBER, mix(self.edge, self.ink, 0.15)


def paint_scenery(scenery: Scenery, size: tuple[int, int]) -> Image.Image:
    subject = scenery.subject or Subject()
    # Only `random()` is promised to give the same numbers in every version of Python.
    chance = random.Random(scenery.seed).random
    any_color = parse_color(PALETTE[int(chance() * len(PALETTE))])
    tones = _tones(subject.ground, scenery.tint or any_color, (chance() - 0.5) * _SHADE)
    x, y, share = subject.place
    picture = _ground(tones, subject.ground, chance(), size, (x, y))
    if (side := round(min(size) * share)) >= 4:
        seal = None if subject.glyph or subject.picture else (_initial(scenery.seed), chance())
        key = subject, tones.ink, tones.rim, tones.shadow, side, seal, seal and tones.petals
        if (figure := _figures.get(key)) is None:
            figure = _figure(subject, tones, side, seal)
            _figures.put(key, figure, 4 * math.prod(figure.size))
        corner = round(x * size[0] - figure.width / 2), round(y * size[1] - figure.height / 2)
        picture.paste(figure, corner, figure)
    return picture


def _tones(ground: str, tint: Color, shade: float) -> _Tones:
    hue, strength, brightness = colorsys.rgb_to_hsv(*tint[:3])
    strength = min(strength / 0.6, 1)

    def tone(saturation: float, value: float, turn: float = 0) -> Color:
        parts = colorsys.hsv_to_rgb((hue + turn) % 1, saturation * strength, value)
        return round(parts[0] * 255), round(parts[1] * 255), round(parts[2] * 255), 255

    if ground == "dusk":
        centre = mix(tone(0.55, 0.8, shade), _GOLD, 0.3)
        return _Tones(centre, tone(0.75, 0.17), (*_GOLD[:3], 26), tone(0.7, 0.2), _GOLD, BLACK)
    if ground == "screen":
        glow = tone(0.6, 1)
        dark = mix(tone(0.8, 0.12), (4, 8, 16, 255), 0.5)
        return _Tones(tone(0.8, 0.42, shade), dark, (*glow[:3], 60), dark, tone(0.35, 1), glow)
    if ground == "white":
        return _Tones(WHITE, WHITE, WHITE, tint, WHITE, WHITE)
    dark = tone(0.75, 0.34)
    # The tint's own depth, since green and purple glare at one that suits red and blue.
    edge = tone(0.54, min(max(brightness / 255, 0.55), 0.76), shade)
    centre = mix(tone(0.2, 1, shade), _CREAM, 0.5)
    return _Tones(centre, edge, (255, 255, 255, 28), dark, WHITE, dark)


def _ground(
    tones: _Tones, ground: str, pick: float, size: tuple[int, int], centre: Point
) -> Image.Image:
    if not (patterns := PATTERNS.get(ground)):
        return Image.new("RGB", size, tones.centre[:3])
    picture = _glow(tones.centre, tones.edge, size, centre)
    key = patterns[int(pick * len(patterns))], size, centre, tones.pattern[3]
    if (mask := _masks.get(key)) is None:
        mask = pattern_mask(*key[:3]).point(lambda on: on * tones.pattern[3] // 255)
        _masks.put(key, mask, math.prod(size))
    picture.paste(tones.pattern[:3], None, mask)
    return picture


def _glow(inner: Color, outer: Color, size: tuple[int, int], centre: Point) -> Image.Image:
    if (far := _masks.get((size, centre))) is None:
        reach = math.hypot(*size) * (0.5 + max(abs(centre[0] - 0.5), abs(centre[1] - 0.5)))
        wide, tall = size[0] * 128 / reach, size[1] * 128 / reach
        left, top = max(128 - wide * centre[0], 0), max(128 - tall * centre[1], 0)
        part = left, top, min(left + wide, 256), min(top + tall, 256)
        far = _distances().resize(size, Image.Resampling.BILINEAR, part)
        _masks.put((size, centre), far, math.prod(size))
    colors = Image.new("RGB", (256, 1), inner[:3])
    colors.paste(outer[:3], None, Image.frombytes("L", colors.size, bytes(range(256))))
    picture = far.copy()
    picture.putpalette(colors.tobytes())
    return picture.convert("RGB")


@lru_cache(maxsize=1)
def _distances() -> Image.Image:
    return Image.radial_gradient("L").point(lambda far: min(round(far * 1.55), 255))


def _figure(
    subject: Subject, tones: _Tones, side: int, seal: tuple[str, float] | None
) -> Image.Image:
    """The subject with a rim and a shadow, which make emoji, icons and seals one family."""
    if seal:
        body = _seal(*seal, tones, side, _SEAL_FONTS.get(subject.ground, "Alegreya Sans"))
    elif subject.picture:
        body = _whole(subject.picture, side)
        body = _toned(body, subject.ground, tones) if subject.toned else body
    else:
        mask = glyph_mask(shape_icon(subject.glyph), side * 1.08, side * 1.08)[0]
        body = Image.new("RGBA", mask.size, tones.ink)
        body.putalpha(mask)
    if subject.ground == "white":
        return body
    body = ImageOps.expand(body, round(side * _MARGIN), 0)
    alpha = body.getchannel("A")
    spread = alpha.filter(ImageFilter.GaussianBlur(side * (0.02 - 0.01 * (tones.rim != WHITE))))
    rim = spread.point(lambda level: min(max(level - 10, 0) * 14, 255))
    drop = 0 if subject.ground == "screen" else round(side * 0.025)
    shadow = ImageChops.offset(rim.filter(ImageFilter.BoxBlur(side * 0.03)), 0, drop)
    figure = Image.new("RGBA", body.size, tones.shadow)
    figure.putalpha(shadow.point(lambda level: level * level // 640))
    is_white = ImageStat.Stat(body.convert("L"), alpha).mean[0] > 235
    figure.paste(tones.ink if is_white else tones.rim, None, rim)
    figure.alpha_composite(body)
    return figure


def _whole(picture: Asset, side: int) -> Image.Image:
    width, height = size_to_draw(picture) or (1, 1)
    scale = side / max(width, height)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    whole = scaled(picture, size).convert("RGBA")
    return whole.crop(whole.getbbox())


def _toned(picture: Image.Image, ground: str, tones: _Tones) -> Image.Image:
    """An emoji in the ground's own colours, where its own would be out of place."""
    if ground not in _SEAL_FONTS:
        return picture
    alpha = picture.getchannel("A")
    levels = ImageOps.autocontrast(picture.convert("L"), mask=alpha.point(lambda a: a // 255 * 255))
    if ground == "dusk":
        ramp = ImageOps.colorize(levels, (44, 26, 18), (255, 243, 208), (176, 128, 62))
        toned = Image.blend(ramp, picture.convert("RGB"), 0.25)
    else:
        toned = ImageOps.colorize(
            levels, tones.ink[:3], WHITE[:3], mix(tones.shadow, BLACK, 0.25)[:3]
        )
    toned.putalpha(alpha)
    return toned


def _initial(name: str) -> str:
    """A name such as `+3`, or the number that ends it, or one letter: two may spell something."""
    if len(name := name.strip()) <= 3 and name.isascii() and not name.isalpha():
        return name
    found = re.search(r"((?<= )[-+])?(?<!\d)\d{1,3}$", name) or re.search(
        r"\d{1,3}|\w", _ARTICLE.sub("", name)
    )
    return found[0].upper() if found else ""


def _seal(letters: str, pick: float, tones: _Tones, side: int, font: str) -> Image.Image:
    seal = rosette(round(side * 1.05), pick, tones.petals, tones.ink, tones.rim)
    shaped = shape(typeface(FontLibrary([], "").stack(font), 700, False, 0), letters)
    if shaped.glyphs and not shaped.missing:
        size = seal.width * CENTRE * min(0.68, 0.56 / max(shaped.advance, 0.1))
        mask = glyph_mask(shaped, size, size)[0]
        seal.paste(
            tones.rim, ((seal.width - mask.width) // 2, (seal.height - mask.height) // 2), mask
        )
    return seal
