"""Finds where a scene's text lies and what is wrong with it, without drawing a pixel."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from tts_tools.base.problems import Problem, error, first_few, warning
from tts_tools.game.sizes import MM_PER_INCH, CardSize
from tts_tools.render.emoji import is_emoji_picture
from tts_tools.render.fonts import Family, cjk_family
from tts_tools.render.outlines import encloses, polygon
from tts_tools.render.paint.framing import cropped_share, placed_picture
from tts_tools.render.paint.inspection import check_picture, is_svg, picture_size
from tts_tools.render.paint.qr import QUIET_MODULES, qr_modules
from tts_tools.render.scene import (
    MM_PER_POINT,
    Asset,
    Box,
    Icon,
    Layer,
    Picture,
    Qr,
    Scene,
    Scenery,
    Subject,
    Text,
)
from tts_tools.render.text.fitting import SetText, set_text
from tts_tools.render.text.shaping import Shaped

PRINT_DPI = 300
_SMALLEST_MODULE = 0.33
_UNNOTICED_CROP = 0.015
_SLACK = 0.05
_EMPTY_CORNER = 0.1
_CJK = re.compile("[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")


@dataclass(frozen=True, slots=True)
class LayerBox:
    name: str
    kind: str
    """`shape`, `text`, `icon`, `picture`, `scenery` or `qr`."""
    box: Box
    rotation: float
    """Degrees clockwise about the centre of `box`, which `ink` is also given before."""
    ink: Box | None = None
    font_size: float | None = None


@dataclass(frozen=True, slots=True)
class Measurement:
    boxes: tuple[LayerBox, ...]
    problems: tuple[Problem, ...]


def measure(scene: Scene) -> Measurement:
    boxes: list[LayerBox] = []
    problems: list[Problem] = []
    for layer in scene.layers:
        content, box = layer.content, layer.box
        ink = size = None
        if isinstance(content, Text):
            setting = set_text(content, box.width, box.height)
            ink = setting.ink._replace(x=box.x + setting.ink.x, y=box.y + setting.ink.y)
            size = setting.size
            problems += _text_problems(layer, content, setting)
            if setting.words and not _is_within(layer, ink, scene.size, 0):
                message = f'The text of layer "{layer.name}" runs off the card. Move its box in.'
                problems.append(warning("text-overflow", message))
            elif _crosses_the_cut(layer, setting, scene):
                message = (
                    f'The text of layer "{layer.name}" runs over the edge of the piece, and would '
                    "be cut off. Move its box towards the middle, or make it smaller."
                )
                problems.append(warning("text-overflow", message))
        elif isinstance(content, Qr):
            problems += _qr_problems(layer, content)
        elif isinstance(content, Picture):
            problems += _crop_problems(content, box)
        for asset in _assets(layer):
            problems += check_picture(asset)
        kind = type(content).__name__.lower()
        boxes.append(LayerBox(layer.name, kind, box, layer.rotation, ink, size))
    return Measurement(tuple(boxes), tuple(dict.fromkeys(problems)))


def print_problems(scene: Scene, safe_mm: float) -> list[Problem]:
    problems = []
    for layer, measured in zip(scene.layers, measure(scene).boxes, strict=True):
        ink = measured.ink
        if ink and ink.width and not _is_within(layer, ink, scene.size, safe_mm):
            message = (
                f'The text of layer "{layer.name}" is less than {safe_mm:.3g} mm from the edge, '
                "where a drifting cut may clip it. Move its box in."
            )
            problems.append(warning("outside-safe-zone", message))
        if isinstance(layer.content, Picture):
            problems += _resolution_problems(layer.content, layer.box)
    return list(dict.fromkeys(problems))


def families_used(scene: Scene) -> set[Family]:
    return {
        family
        for layer in scene.layers
        if isinstance(layer.content, Text)
        for shaped in _shaped(set_text(layer.content, layer.box.width, layer.box.height))
        for family in shaped.families
    }


def _is_within(layer: Layer, ink: Box, size: CardSize, margin: float) -> bool:
    bounds = ink.bounds(layer.rotation, layer.box.center) if layer.rotation else ink
    room = min(bounds.x, bounds.y, size.width - bounds.right, size.height - bounds.bottom)
    return room >= margin - _SLACK


def _crosses_the_cut(layer: Layer, setting: SetText, scene: Scene) -> bool:
    if scene.cut.shape == "rectangle":
        return False
    edge = polygon(scene.cut, scene.size.width, scene.size.height)
    em, box = setting.size * MM_PER_POINT, layer.box
    for x, y, word in setting.words:
        left, top, right, bottom = (side * em for side in word.ink)
        ink = Box(box.x + x + left, box.y + y + top, right - left, bottom - top)
        # Letters seldom fill the corners of their boxes.
        ink = ink.inset(*[min(ink.width, ink.height) * _EMPTY_CORNER] * 2)
        for corner in product((ink.x, ink.right), (ink.y, ink.bottom)):
            if not encloses(edge, Box(*corner, 0, 0).swung(layer.rotation, box.center).center):
                return True
    return False


def shows_emoji(scene: Scene) -> bool:
    for layer in scene.layers:
        pictures = list(_assets(layer))
        if isinstance(layer.content, Text):
            words = set_text(layer.content, layer.box.width, layer.box.height).words
            symbols = (atom.style.symbol for _, _, word in words for atom in word.atoms)
            pictures += (symbol.picture for symbol in symbols if symbol and symbol.picture)
        elif isinstance(layer.content, Scenery) and layer.content.subject:
            pictures += filter(None, [layer.content.subject.picture])
        if any(map(is_emoji_picture, pictures)):
            return True
    return False


def _assets(layer: Layer) -> Iterator[Asset]:
    match layer.content:
        case Picture(asset=asset, mask=mask):
            yield from filter(None, (asset, mask))
        case Scenery(subject=Subject(picture=Asset() as picture)):
            yield picture
        case Icon(symbol=symbol) if symbol.picture:
            yield symbol.picture
        case Text(spans=spans):
            yield from (s.symbol.picture for s in spans if s.symbol and s.symbol.picture)


def _shaped(setting: SetText) -> Iterator[Shaped]:
    return (atom.shaped for _, _, word in setting.words for atom in word.atoms if atom.shaped)


def _text_problems(layer: Layer, text: Text, setting: SetText) -> Iterator[Problem]:
    if setting.overflows:
        yield warning(
            "text-overflow",
            f'The text of layer "{layer.name}" does not fit even at {setting.size:.3g} pt, and is '
            "cut short. Shorten it, or give the layer a larger box or a lower min_font_size.",
        )
    if missing := "".join(dict.fromkeys("".join(shaped.missing for shaped in _shaped(setting)))):
        yield warning("missing-glyph", missing_message(missing))


def missing_message(missing: str) -> str:
    codes = ((c, f"U+{ord(c):04X}") for c in missing)
    shown = first_few([f'"{c}" ({code})' if c.isprintable() else code for c, code in codes], 5)
    if _CJK.search(missing) and cjk_family() is None:
        remedy = 'For Chinese, Japanese and Korean, run: pip install "tts-tools[cjk]"'
    elif unicodedata.category(missing[0]) == "So":
        remedy = "Use an {icon} instead, or put a font that has it in fonts/."
    else:
        remedy = "Put a font that has it in the game's fonts/ folder."
    return f"No font has {shown}, so a box is drawn. {remedy}"


def _qr_problems(layer: Layer, qr: Qr) -> Iterator[Problem]:
    modules = qr_modules(qr.data, qr.level)
    if modules is None:
        message = f'The text for the QR code of layer "{layer.name}" is too long. Shorten it.'
        yield error("qr-too-long", message)
        return
    needed = (modules.width + 2 * QUIET_MODULES) * _SMALLEST_MODULE
    if min(layer.box.width, layer.box.height) < needed:
        yield warning(
            "qr-too-small",
            f'The QR code of layer "{layer.name}" may not scan. Make its box {needed + 0.5:.0f} mm '
            "or more, or shorten the link.",
        )


def _crop_problems(picture: Picture, box: Box) -> Iterator[Problem]:
    size = picture_size(picture.asset) if picture.bleed is None else None
    if size and (lost := cropped_share(picture, box, size)) > _UNNOTICED_CROP:
        fitting = f"[{box.height * size[0] / size[1]:.3g}, {box.height:.3g}]"
        yield warning(
            "picture-cropped",
            f'"{picture.asset.label}" ({size[0]:.0f} x {size[1]:.0f} pixels) has another shape '
            f"than {box.width:g} x {box.height:g} mm, so {lost:.0%} of it is cut off. Redraw it; "
            "or give its shape in game.toml, under [look] for cards or in its [[components]] "
            f"entry: size = {fitting}",
        )


def _resolution_problems(picture: Picture, box: Box) -> Iterator[Problem]:
    size = picture_size(picture.asset)
    if size is None or is_svg(picture.asset):
        return
    width, height = map(round, size)
    area = placed_picture(picture, box, (width, height))
    dpi = min(width / area.width, height / area.height) * MM_PER_INCH
    if dpi < PRINT_DPI * 0.985:
        enough = f"{round(width * PRINT_DPI / dpi)} x {round(height * PRINT_DPI / dpi)}"
        yield warning(
            "low-resolution",
            f'"{picture.asset.label}" ({width} x {height} pixels) prints at {dpi:.0f} DPI, and may '
            f"look soft. For {PRINT_DPI} DPI, use a picture of {enough} or more.",
        )
