"""Writes the rules as a PDF, page by page or in a booklet's order."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from PIL import Image

from tts_tools.game.colors import WHITE
from tts_tools.game.paper import Paper
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.render import draw
from tts_tools.render.artwork.bitmaps import bitmap
from tts_tools.render.artwork.marks import (
    Clipped,
    Edge,
    Grouped,
    Mark,
    Patch,
    box_path,
    polygon_path,
)
from tts_tools.render.artwork.wording import line_atoms
from tts_tools.render.outlines import polygon
from tts_tools.render.paint.drawing import failures_explained
from tts_tools.render.paint.inspection import is_svg, size_to_draw
from tts_tools.render.paint.pictures import scaled
from tts_tools.render.paint.symbols import symbol_picture
from tts_tools.render.pdf.document import PdfWriter
from tts_tools.render.pdf.page import Page
from tts_tools.render.rulebook.document import RulesDocument, words_of
from tts_tools.render.rulebook.pagination import Book, booklet_order
from tts_tools.render.rulebook.strips import LinkMark, PageMark, PanelMark, PictureMark, WordMark
from tts_tools.render.scene import Asset, Box, Fill, Scene

_LONGEST_PICTURE = 2400
_ICON_PIXELS = 96
_CARD_EDGE = (0, 0, 0, 70)


def write_rulebook(
    file: Path, document: RulesDocument, paper: Paper, dpi: int = 300, low_ink: bool = False
) -> None:
    book = Book(_for_ink(document, low_ink), paper.width, paper.height)
    with file.open("wb") as stream:
        pdf = PdfWriter(stream, document.title, document.theme.body_fonts)
        for planned in book.pages:
            page = Page(book.width, book.height)
            page.show(list(_artwork(planned.marks, dpi)))
            page.links += [mark for mark in planned.marks if isinstance(mark, LinkMark)]
            page.bookmarks += [words_of(h.passages) for h in planned.headings if h.level <= 2]
            pdf.add(page)
        pdf.finish()


def write_booklet(file: Path, document: RulesDocument, paper: Paper, low_ink: bool = False) -> None:
    """Two pages to a side, to print on both sides and fold in the middle."""
    book = Book(_for_ink(document, low_ink), paper.height / 2, paper.width)
    with file.open("wb") as stream:
        pdf = PdfWriter(stream, document.title, document.theme.body_fonts)
        for side in booklet_order(len(book.pages), book.leftwards):
            page = Page(2 * book.width, book.height)
            for half, number in enumerate(side):
                if number is not None:
                    marks = list(_artwork(book.pages[number].marks, 300))
                    page.show(marks, at=(half * book.width, 0))
            pdf.add(page)
        pdf.finish("short")


def _for_ink(document: RulesDocument, low_ink: bool) -> RulesDocument:
    strong = document.theme.strong
    pale = replace(document.theme, ground=WHITE, on_ground=strong, accent=strong)
    return replace(document, theme=pale) if low_ink else document


def _artwork(marks: Sequence[PageMark], dpi: int) -> Iterator[Mark]:
    def line_of(mark: PageMark) -> object:
        return (mark.box.y, mark.box.height, mark.color) if isinstance(mark, WordMark) else None

    for _, group in groupby(marks, line_of):
        run = list(group)
        yield from _line([mark for mark in run if isinstance(mark, WordMark)])
        for mark in run:
            if isinstance(mark, PanelMark):
                yield Patch(box_path(mark.box), Fill.plain(mark.color), mark.box)
            elif isinstance(mark, PictureMark):
                yield _picture(mark, dpi)


def _line(words: Sequence[WordMark]) -> Iterator[Mark]:
    if not words:
        return
    for each in line_atoms([((w.box.x, w.box.y), w.word) for w in words], words[0].box.height):
        color = each.atom.style.color or words[0].color
        yield from each.writing(color)
        if symbol := each.atom.style.symbol:
            with failures_explained((_ICON_PIXELS, _ICON_PIXELS)):
                yield _bitmap(symbol_picture(symbol, _ICON_PIXELS, color), each.ink)


def _picture(mark: PictureMark, dpi: int) -> Mark:
    box, source = mark.box, mark.source
    scale = min(dpi / MM_PER_INCH, _LONGEST_PICTURE / max(box.width, box.height))
    if isinstance(source, Asset) and not is_svg(source) and (own := size_to_draw(source)):
        scale = min(scale, own[0] / box.width)
    pixels = max(math.ceil(box.width * scale), 1), max(math.ceil(box.height * scale), 1)
    if isinstance(source, Asset):
        with failures_explained(pixels):
            return _bitmap(scaled(source, pixels), box)
    path = _cut(source, box)
    face = Clipped(path, (bitmap(draw(source, pixels), box),))
    return Grouped((Edge(path, _CARD_EDGE, 0.35), face), mark.turn, box.center, 1)


def _cut(scene: Scene, box: Box) -> str:
    scale = box.width / scene.size.width
    points = polygon(scene.cut, scene.size.width, scene.size.height)
    return polygon_path(((x * scale, y * scale) for x, y in points), (box.x, box.y))


def _bitmap(image: Image.Image, box: Box) -> Mark:
    mask = image.getchannel("A") if image.mode == "RGBA" else None
    return bitmap(image.convert("RGB"), box, mask)
