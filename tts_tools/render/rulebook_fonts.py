"""The rulebook's fonts, chosen for each character."""

import itertools
import re
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import uharfbuzz as hb
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from tts_tools.base.files import digest
from tts_tools.render.fonts import FontStack, font_file
from tts_tools.render.rulebook_outlines import truetype_of

BODY, BOLD, FALLBACK = "Body", "Body-b", "Fallback"
CJK = re.compile("[\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef]")
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
"""Scripts in which a line may end at any character. Korean has spaces."""
_SHAPED_SCRIPT = re.compile("[\u0590-\u0dff]")


class Lettering:
    """Turns text into ReportLab's markup, and notes the characters that no font has."""

    def __init__(self, whole_text: str, fonts: FontStack) -> None:
        self.needs_shaping = bool(_SHAPED_SCRIPT.search(whole_text))
        self._own = [family for family in fonts.families if not family.licence]
        self.missing: dict[str, None] = {}
        self._body = _register_body()
        self._fonts, self._wanted = fonts, "".join(sorted(set(CJK.findall(whole_text))))
        self._cjk = f"CJK-{digest((fonts.identity + self._wanted).encode())[:16]}"

    def in_bold(self, markup: str) -> str:
        """A font that the markup names is not made bold by what is around it."""
        return markup.replace(f'<font name="{self._cjk}">', f'<font name="{self._cjk}-b">')

    def markup(self, text: str) -> str:
        runs = ((font, escape("".join(run))) for font, run in itertools.groupby(text, self._font))
        return "".join(run if f == BODY else f'<font name="{f}">{run}</font>' for f, run in runs)

    def _font(self, character: str) -> str:
        if ord(character) in self._body or character.isspace():
            return BODY
        if ord(character) in _register(FALLBACK, "Noto Sans"):
            return FALLBACK
        for family in self._own:
            name = f"Own-{family.identity[:16]}"
            if ord(character) in _register_own(name, family.closest(400, False).path):
                return name
        if CJK.match(character) and ord(character) in _register_cjk(
            self._cjk, self._wanted, self._fonts
        ):
            return self._cjk
        self.missing[character] = None
        return FALLBACK


@cache
def _register_body() -> frozenset[int]:
    for suffix in ("b", "i", "bi"):
        _register(f"{BODY}-{suffix}", "Alegreya Sans", "b" in suffix, "i" in suffix)
    characters = _register(BODY, "Alegreya Sans")
    pdfmetrics.registerFontFamily(BODY, BODY, BOLD, f"{BODY}-i", f"{BODY}-bi")
    return characters


@cache
def _register(name: str, family: str, bold: bool = False, italic: bool = False) -> frozenset[int]:
    """Returns the characters that the font has."""
    font = TTFont(name, str(font_file(family, bold, italic)))
    _use_lining_figures(font.face, font_file(family, bold, italic))
    pdfmetrics.registerFont(font)
    return frozenset(font.face.charToGlyph)


@cache
def _register_own(name: str, file: Path) -> frozenset[int]:
    try:
        font = TTFont(name, str(file))
    except TTFError:  # ReportLab embeds TrueType outlines only.
        return frozenset()
    pdfmetrics.registerFont(font)
    return frozenset(font.face.charToGlyph)


def _use_lining_figures(face: Any, file: Path) -> None:
    """ReportLab knows no font features, and an old-style 0 reads as the letter o."""
    font = hb.Font(hb.Face(hb.Blob(file.read_bytes())))
    for digit in "0123456789":
        text = hb.Buffer()
        text.add_str(digit)
        text.guess_segment_properties()
        hb.shape(font, text, {"lnum": True})
        face.charToGlyph[ord(digit)] = text.glyph_infos[0].codepoint
        face.charWidths[ord(digit)] = text.glyph_positions[0].x_advance * 1000 / font.face.upem


@cache
def _register_cjk(name: str, characters: str, fonts: FontStack) -> frozenset[int]:
    for each, weight in ((f"{name}-b", 700), (name, 400)):
        font = TTFont(each, truetype_of(characters, fonts, weight, each))
        pdfmetrics.registerFont(font)
    return frozenset(font.face.charToGlyph)
