"""A PDF's pages and catalogue: tagged as sRGB, or in a printer's inks as PDF/X-1a asks."""

import zlib
from collections.abc import Sequence
from typing import BinaryIO

from tts_tools.render.artwork.labels import label_marks
from tts_tools.render.artwork.marks import Mark, Patch, box_path
from tts_tools.render.fonts import FontStack
from tts_tools.render.pdf.forms import ArtworkWriter
from tts_tools.render.pdf.inks import SRGB, Inks
from tts_tools.render.pdf.navigation import Navigation
from tts_tools.render.pdf.objects import PdfObjects, numbers, pdf_text
from tts_tools.render.pdf.page import LINE_HEIGHT, POINTS_PER_MM, Page, PageArtwork, PageText
from tts_tools.render.scene import Box, Fill
from tts_tools.render.text.words import one_line

_LONGEST_LINE = 300
_BASELINE_BELOW_MIDDLE = 0.32
# The standard wants dates. A fixed one keeps the same cards the same file.
_DATE = "(D:20000101000000Z)"
_PDF_X = f"/GTS_PDFXVersion (PDF/X-1a:2003) /Trapped /False /CreationDate {_DATE} /ModDate {_DATE}"


class PdfWriter:
    """Call `finish` last. The same calls give the same bytes."""

    def __init__(self, file: BinaryIO, title: str, fonts: FontStack, inks: Inks = SRGB) -> None:
        self._title, self._fonts, self._inks = title, fonts, inks
        self._objects = PdfObjects(file, "1.4" if inks.profile else "1.7")
        self._tree = self._objects.reserve()
        self._artwork = ArtworkWriter(self._objects, inks)
        self._pages: list[int] = []
        self._navigation = Navigation(self._objects)

    def embed(self, marks: Sequence[Mark], box: Box) -> int:
        """Store artwork once, clipped to `box`. Pages show it by the number returned."""
        return self._artwork.form(marks, box)

    def add(self, page: Page) -> None:
        operators, forms = [f"{POINTS_PER_MM:.7f} 0 0 {POINTS_PER_MM:.7f} 0 0 cm"], set()
        for operation in page.operations:
            if isinstance(operation, str):
                operators.append(operation)
                continue
            shown = self._set(operation) if isinstance(operation, PageText) else operation
            form = shown.artwork
            form = form if isinstance(form, int) else self._artwork.form(form)
            forms.add(form)
            operators.append(f"q {page.matrix(shown)} cm /R{form} Do Q")
        content = zlib.compress("\n".join(operators).encode("ascii"))
        named = " ".join(f"/R{number} {number} 0 R" for number in sorted(forms))
        keys = (
            f"/Type /Page /Parent {self._tree} 0 R /MediaBox {_box(page, 0)} "
            f"/BleedBox {_box(page, 0)} /TrimBox {_box(page, page.bleed)} "
            f"/Resources << /XObject << {named} >> >> {self._navigation.add(page)}"
            f"/Contents {self._objects.write('/Filter /FlateDecode', content)} 0 R "
            f"{'' if self._inks.profile else self._artwork.group}"
        )
        self._pages.append(self._objects.write(keys))

    def finish(self, flip: str | None = None) -> None:
        """In sRGB, viewers are asked to print at 100 %, and to `flip` on the long or short edge."""
        objects, title = self._objects, pdf_text(self._title)
        self._artwork.fonts.embed()
        kids = " ".join(f"{number} 0 R" for number in self._pages)
        objects.write(f"/Type /Pages /Kids [{kids}] /Count {len(self._pages)}", number=self._tree)
        if profile := self._inks.profile:
            wishes, standard = self._output_intent(profile), _PDF_X
        else:
            duplex = f"/Duplex /DuplexFlip{flip.title()}Edge" if flip else ""
            wishes, standard = f"/ViewerPreferences << /PrintScaling /None {duplex} >>", ""
        outline = self._navigation.finish(self._pages)
        catalog = objects.write(f"/Type /Catalog /Pages {self._tree} 0 R {outline}{wishes}")
        objects.finish(catalog, objects.write(f"/Title {title} /Producer (tts-tools) {standard}"))

    def _output_intent(self, profile: bytes) -> str:
        return (
            "/OutputIntents [<< /Type /OutputIntent /S /GTS_PDFX "
            f"/OutputConditionIdentifier (Custom) /Info {pdf_text(self._inks.printer)} "
            f"/DestOutputProfile {self._objects.deflated('/N 4', profile)} 0 R >>]"
        )

    def _set(self, text: PageText) -> PageArtwork:
        line = one_line(text.text[:_LONGEST_LINE], self._fonts, 400)
        em = min(text.height / LINE_HEIGHT, text.room / max(line.advance, 1))
        marks = label_marks(line, em, (*text.ink, 255), (*text.ground, 255), self._inks.picture)
        x = line.advance * em / 2 if text.centred else 0
        y = 0 if text.on_baseline else -_BASELINE_BELOW_MIDDLE * em
        if not text.on_baseline:  # It may lie over a picture.
            behind = Box(0, y - LINE_HEIGHT * em / 2, line.advance * em, LINE_HEIGHT * em)
            marks.insert(0, Patch(box_path(behind), Fill.plain((*text.ground, 255)), behind))
        return PageArtwork(marks, (x, y), text.at, text.turn)


def _box(page: Page, inset: float) -> str:
    edges = inset, inset, page.width - inset, page.height - inset
    return f"[{numbers(*(edge * POINTS_PER_MM for edge in edges))}]"
