"""Gathers the letters that a PDF uses, and embeds them as fonts that hold nothing else."""

import hashlib
import io
from string import ascii_uppercase

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tts_tools.base.batches import batches
from tts_tools.render.artwork.letters import unpacked
from tts_tools.render.artwork.marks import UNITS_AN_EM, Letter, LetterRun
from tts_tools.render.pdf.objects import PdfObjects

_ASCENT, _DESCENT, _CAP_HEIGHT = 900, -250, 700
_MOST_REMEMBERED_RUNS = 5000
_MOST_IN_A_BLOCK = 100
_CHARACTER_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class PdfFonts:
    def __init__(self, objects: PdfObjects) -> None:
        self._objects = objects
        self._fonts: dict[str, tuple[int, dict[Letter, int]]] = {}
        self._shown: dict[LetterRun, tuple[int, str]] = {}

    def shown(self, run: LetterRun) -> tuple[int, str]:
        """Its font's number, and the operator that puts each letter at its place."""
        if found := self._shown.get(run):
            return found
        if run.font not in self._fonts:
            self._fonts[run.font] = self._objects.reserve(), {}
        number, codes = self._fonts[run.font]
        steps, pen = [], 0
        for letter, place in zip(run.letters, run.places, strict=True):
            code = codes.setdefault(letter, len(codes) + 1)
            steps.append(f"{pen - place or ''}<{code:04x}>")
            pen = place + letter.advance
        if len(self._shown) > _MOST_REMEMBERED_RUNS:
            self._shown.clear()
        self._shown[run] = number, f"[{''.join(steps).replace('><', '')}] TJ"
        return self._shown[run]

    def embed(self) -> None:
        for name, (number, codes) in self._fonts.items():
            self._embed(name, number, list(codes))

    def _embed(self, name: str, number: int, letters: list[Letter]) -> None:
        objects, (program, bounds) = self._objects, _true_type(name, letters)
        tag = "".join(ascii_uppercase[b % 26] for b in hashlib.sha256(program).digest()[:6])
        file = objects.deflated(f"/Length1 {len(program)}", program)
        descriptor = objects.write(
            f"/Type /FontDescriptor /FontName /{tag}+{name} /Flags 4 /FontBBox [{bounds}] "
            f"/ItalicAngle 0 /Ascent {_ASCENT} /Descent {_DESCENT} /CapHeight {_CAP_HEIGHT} "
            f"/StemV 80 /FontFile2 {file} 0 R"
        )
        glyphs = objects.write(
            f"/Type /Font /Subtype /CIDFontType2 /BaseFont /{tag}+{name} /CIDToGIDMap /Identity "
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> "
            f"/FontDescriptor {descriptor} 0 R "
            f"/W [1 [{' '.join(str(letter.advance) for letter in letters)}]]"
        )
        characters = objects.deflated("", _character_map(letters))
        objects.write(
            f"/Type /Font /Subtype /Type0 /BaseFont /{tag}+{name} /Encoding /Identity-H "
            f"/DescendantFonts [{glyphs} 0 R] /ToUnicode {characters} 0 R",
            number=number,
        )


def _character_map(letters: list[Letter]) -> bytes:
    rows = [
        f"<{code:04x}> <{(letter.text[:64] or ' ').encode('utf-16-be', 'replace').hex()}>\n"
        for code, letter in enumerate(letters, 1)
    ]
    blocks = batches(rows, _MOST_IN_A_BLOCK)
    text = "\n".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar" for block in blocks)
    return _CHARACTER_MAP.format(text).encode("ascii")


def _true_type(name: str, letters: list[Letter]) -> tuple[bytes, str]:
    """The font file, and the box that holds any of its letters."""
    glyphs, advances = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": UNITS_AN_EM}
    for code, letter in enumerate(letters, 1):
        pen = TTGlyphPen(None)
        quadratic = Cu2QuPen(pen, max_err=1)
        for method, points in unpacked(letter):
            getattr(quadratic, method)(*points)
        glyphs[f"g{code}"], advances[f"g{code}"] = pen.glyph(), letter.advance
    font = FontBuilder(UNITS_AN_EM)
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({key: (advances[key], glyphs[key].xMin) for key in glyphs})
    font.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    font.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name}, mac=False)
    font.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    font.save(file)
    head = font.font["head"]
    return file.getvalue(), f"{head.xMin} {head.yMin} {head.xMax} {head.yMax}"
