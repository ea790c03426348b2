"""Turns characters into glyphs with HarfBuzz, trying each font in turn.

Lengths here are in font sizes, with y downwards from the baseline. Outlines are never hinted,
so a word has the same proportions at every size and resolution.
"""

import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from tts_tools.render.fonts import Family, FontStack, cjk_family, script_families
from tts_tools.render.icons import icon_font, icon_glyph, symbol_glyph

_SYNTHETIC_BOLD = 0.032
_SYNTHETIC_SLANT = 0.2
_NARROWEST_SPACE = 0.23
"""Wider than some fonts have it: cards are read small, and across a table."""
_SYMBOL_DROP = 0.05
_MISSING = "help-box-outline"
"""Many fonts' own sign for a missing character is blank."""
_JOINED_SCRIPTS = ("Arab", "Syrc", "Nkoo", "Deva", "Beng", "Guru")
_NEVER_BLANK = ("Lu", "Ll", "Nd", "P")

Ink = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Leftwards = tuple[str, str] | None
"""For text that runs from the right: the letters before and after it, which it may join."""


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: float
    y: float
    scale: float
    """Font sizes for each of the font's own units."""
    cluster: str = ""
    """The characters that it stands for, with the glyphs after it that have none."""


@dataclass(frozen=True, slots=True, eq=False)
class Shaped:
    glyphs: tuple[Glyph, ...]
    advance: float
    ink: Ink
    missing: str
    """The characters that no font has."""
    families: frozenset[Family]


@lru_cache(maxsize=32)
def _face(path: Path, identity: str) -> hb.Face:
    """Read whole and not mapped, so that the user can replace the file while we run."""
    return hb.Face(hb.Blob(path.read_bytes()))


@lru_cache(maxsize=256)
def _font(family: Family, weight: int, italic: bool) -> hb.Font:
    file = family.closest(weight, italic)
    font = hb.Font(_face(file.path, family.identity))
    if file.lightest < file.heaviest:
        font.set_variations({"wght": weight})
    if weight >= 600 and file.heaviest <= 500:
        font.synthetic_bold = _SYNTHETIC_BOLD
    if italic and not file.italic:
        font.synthetic_slant = _SYNTHETIC_SLANT
    return font


@lru_cache(maxsize=1)
def _icon_font() -> hb.Font:
    return hb.Font(_face(icon_font(), "icons"))


@lru_cache(maxsize=512)
def shape_icon(character: str) -> Shaped:
    """A character of the icon font, in the square from (0, 0) to (1, 1)."""
    font = _icon_font()
    scale = 1 / font.face.upem
    baseline = font.get_font_extents("ltr").ascender * scale
    glyph = Glyph(font, font.get_nominal_glyph(ord(character)) or 0, 0, baseline, scale)
    return Shaped((glyph,), 1, (0, 0, 1, 1), "", frozenset())


class Typeface:
    """A stack of fonts in one weight, slant and spacing. Get one from `typeface`."""

    def __init__(self, stack: FontStack, weight: int, italic: bool, spacing: float) -> None:
        self._stack, self._weight, self._italic, self.spacing = stack, weight, italic, spacing
        self._first = _font(stack.families[0], weight, italic)
        self._features = {"lnum": True, "liga": not spacing, "clig": not spacing}

    @cached_property
    def space(self) -> float:
        return shape(self, " ").advance

    @cached_property
    def cap_height(self) -> float:
        return -shape(self, "H").ink[1] or 0.7

    def is_in_named_font(self, character: str) -> bool:
        """Whether the font that was asked for is one of the game's own, and has it."""
        return not self._stack.families[0].licence and _has(self._first, character)

    def can_draw(self, character: str) -> bool:
        return bool(self.family_for(character) or symbol_glyph(character))

    def shape(self, text: str, leftwards: Leftwards) -> Shaped:
        glyphs: list[Glyph] = []
        pen, missing, families = 0.0, "", set()
        step = -1 if leftwards else 1
        for family, run in self._runs(text)[::step]:
            if family:
                families.add(family)
                font = _font(family, self._weight, self._italic)
                pen = self._set(font, run, leftwards, pen, glyphs)
                continue
            for character in filter(_is_visible, run[::step]):
                if not (icon := symbol_glyph(character)):
                    icon, missing = icon_glyph(_MISSING), missing + character
                glyphs.append(
                    shape_icon(icon).glyphs[0]._replace(x=pen, y=_SYMBOL_DROP, cluster=character)
                )
                pen += 1
        return Shaped(tuple(glyphs), pen, _ink(glyphs), missing[::step], frozenset(families))

    def _runs(self, text: str) -> list[tuple[Family | None, str]]:
        if all(_has(self._first, character) for character in text):
            return [(self._stack.families[0], text)]
        # An accent that no font has together with its letter is looked for by itself.
        parts = [p for c in clusters(text) for p in ([c] if self.family_for(c) else c)]
        return [(family, "".join(run)) for family, run in groupby(parts, self.family_for)]

    def family_for(self, cluster: str) -> Family | None:
        needed = list(filter(_is_visible, cluster))
        for family in chain(self._stack.families, script_families()):
            # A symbol looks the same whether or not the optional font is installed.
            if (family == cjk_family() or family not in self._stack.families) and symbol_glyph(
                cluster[0]
            ):
                break
            font = _font(family, self._weight, self._italic)
            if all(_has(font, character) for character in needed):
                return family
        return None

    def _set(
        self, font: hb.Font, text: str, leftwards: Leftwards, pen: float, glyphs: list[Glyph]
    ) -> float:
        buffer = hb.Buffer()
        before, after = leftwards or ("", "")
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.language = self._stack.language or "en"
        buffer.direction = "rtl" if leftwards else "ltr"
        buffer.guess_segment_properties()
        spacing = self.spacing if self.spacing and buffer.script not in _JOINED_SCRIPTS else 0
        hb.shape(font, buffer, self._features)
        scale = 1 / font.face.upem
        spaces = {font.get_nominal_glyph(ord(space)) for space in " \xa0"}
        infos = buffer.glyph_infos
        starts = sorted({info.cluster - len(before) for info in infos})
        unclaimed = {a + len(before): text[a:b] for a, b in pairwise([*starts, len(text)])}
        for info, place in zip(infos, buffer.glyph_positions or (), strict=True):
            x, y = pen + place.x_offset * scale, -place.y_offset * scale
            glyphs.append(Glyph(font, info.codepoint, x, y, scale, unclaimed.pop(info.cluster, "")))
            advance = place.x_advance * scale
            # HarfBuzz stands in for an invisible character with a space of no width.
            if advance and info.codepoint in spaces:
                advance = max(advance, _NARROWEST_SPACE)
            pen += advance + (spacing if advance else 0)
        return pen


typeface = lru_cache(maxsize=256)(Typeface)


@lru_cache(maxsize=10_000)
def shape(face: Typeface, text: str, leftwards: Leftwards = None) -> Shaped:
    return face.shape(text, leftwards)


@lru_cache(maxsize=8192)
def _has(font: hb.Font, character: str) -> bool:
    """Free versions of fonts often list digits and accented letters, and leave them blank."""
    if not (glyph := font.get_nominal_glyph(ord(character))):
        return False
    return any(_extents(font, glyph)) or not unicodedata.category(character).startswith(
        _NEVER_BLANK
    )


def clusters(text: str) -> list[str]:
    """The characters, each with the accents and joiners that follow it."""
    found: list[str] = []
    for character in text:
        if found and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            found[-1] += character
        else:
            found.append(character)
    return found


def _is_visible(character: str) -> bool:
    selects_a_variant = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    return not selects_a_variant and unicodedata.category(character) not in ("Cf", "Zs")


@lru_cache(maxsize=8192)
def _extents(font: hb.Font, glyph: int) -> tuple[int, int, int, int]:
    box = font.get_glyph_extents(glyph)
    if box is None:
        return 0, 0, 0, 0
    return box.x_bearing, -box.y_bearing, box.x_bearing + box.width, -box.y_bearing - box.height


def _ink(glyphs: list[Glyph]) -> Ink:
    boxes = []
    for font, glyph, x, y, scale, _ in glyphs:
        left, top, right, bottom = _extents(font, glyph)
        if left != right:
            boxes.append((x + left * scale, y + top * scale, x + right * scale, y + bottom * scale))
    if not boxes:
        return 0, 0, 0, 0
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
