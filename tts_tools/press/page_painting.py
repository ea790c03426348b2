"""Paints planned pages into a PDF."""

from collections.abc import Callable, Sequence
from typing import BinaryIO

from tts_tools.game.model import Game
from tts_tools.press import page_marks
from tts_tools.press.artworks import bled_box
from tts_tools.press.page_plan import Placement, PlannedPage
from tts_tools.render import game_fonts
from tts_tools.render.artwork.marks import Mark
from tts_tools.render.pdf.document import PdfWriter
from tts_tools.render.pdf.inks import Inks
from tts_tools.render.pdf.page import Page


class PagePainter:
    def __init__(
        self, file: BinaryIO, game: Game, artwork: Callable[[Placement], list[Mark]], inks: Inks
    ) -> None:
        """`artwork` gives the whole side with its bleed."""
        self._title, self._tr = game.title_with_version, game.tr
        self._pdf = PdfWriter(file, self._title, game_fonts(game), inks)
        self._artwork = artwork
        self._embedded: dict[object, int] = {}

    def write(
        self, pages: Sequence[PlannedPage], flip: str | None = None, only: int | None = None
    ) -> None:
        """`only` is a page's number, from 1."""
        for number, planned in enumerate(pages, 1):
            if only not in (None, number):
                continue
            page = Page(planned.paper.width, planned.paper.height)
            page.overlay(planned.ground)
            for placement in planned.placements:
                self._place(page, placement)
            page.operations += planned.wordings
            page.overlay(planned.marks)
            count = self._tr("page {number} of {total}", number=number, total=len(pages))
            self._footer(page, planned, count)
            self._pdf.add(page)
        self._pdf.finish(flip)

    def _place(self, page: Page, placement: Placement) -> None:
        key = placement.scene.key, placement.bleed
        box = bled_box(placement.scene.size, placement.bleed)
        if key not in self._embedded:
            self._embedded[key] = self._pdf.embed(self._artwork(placement), box)
        with page.clipped(placement.clip):
            page.show(self._embedded[key], box.center, placement.centre, placement.turn)

    def _footer(self, page: Page, planned: PlannedPage, number: str) -> None:
        if (band := planned.band) is None:
            return
        text = " · ".join(filter(None, (number, self._title, planned.caption)))
        if planned.caption and not page_marks.has_room(band, text):
            # On small paper, what to do with the page matters more than the ruler.
            page_marks.draw_caption(page, band, planned.caption)
        else:
            inches = planned.paper.name in ("letter", "legal", "tabloid")
            page_marks.draw_footer(page, band, text, inches=inches)
