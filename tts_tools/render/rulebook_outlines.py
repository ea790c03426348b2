"""ReportLab embeds TrueType outlines only, so the CJK characters of a rulebook are made into some.

Left to the viewer's own fonts, they are blank wherever it has none.
"""

import io
from collections.abc import Iterable

from tts_tools.render.fonts import FontStack
from tts_tools.render.text.shaping import shape, typeface

_UNITS = 1000


def truetype_of(characters: Iterable[str], fonts: FontStack, weight: int, name: str) -> io.BytesIO:
    """A font of those characters that the cards' fonts have."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    glyphs, widths, codes = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": _UNITS}, {}
    for character in characters:
        shaped = shape(typeface(fonts, weight, False, 0), character)
        if shaped.missing or not shaped.glyphs:
            continue
        glyph, pen = shaped.glyphs[0], TTGlyphPen(None)
        scale, key = glyph.scale * _UNITS, f"u{ord(character):X}"
        curves = TransformPen(Cu2QuPen(pen, 1, reverse_direction=True), (scale, 0, 0, scale, 0, 0))
        glyph.font.draw_glyph_with_pen(glyph.id, curves)
        glyphs[key], widths[key] = pen.glyph(), round(shaped.advance * _UNITS)
        codes[ord(character)] = key
    builder, stream = FontBuilder(_UNITS, isTTF=True), io.BytesIO()
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(codes)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({k: (widths[k], getattr(glyphs[k], "xMin", 0)) for k in glyphs})
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(stream)
    stream.seek(0)
    return stream
