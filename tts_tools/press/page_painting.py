"""Paints planned pages into a PDF, each side of a piece as a picture."""

import io
import math
from collections.abc import Callable, Sequence
from typing import BinaryIO

from PIL import Image, ImageOps

from tts_tools.game.model import Game
from tts_tools.press import page_marks
from tts_tools.press.imposition import swung
from tts_tools.press.page_plan import PageText, Placement, PlannedPage
from tts_tools.press.pdf import Jpeg, Page, PdfWriter, can_label
from tts_tools.press.pictures import JPEG_OPTIONS
from tts_tools.render import Box, game_fonts, label_picture

_TITLE_HEIGHT = 3.4
_WORDING_PIXELS_A_MM = 18


def page_title(game: Game) -> str:
    return " ".join(f"{game.title} {game.settings.version}".split())


class PagePainter:
    def __init__(self, file: BinaryIO, game: Game, picture: Callable[[Placement], Jpeg]) -> None:
        """`picture` gives the whole side with its bleed, at any resolution."""
        self._title, self._tr, self._fonts = page_title(game), game.tr, game_fonts(game)
        self._pdf = PdfWriter(file, self._title)
        self._picture = picture
        self._embedded: dict[object, int] = {}
        self._wordings: dict[object, tuple[int, float]] = {}
        self._open: dict[object, Image.Image] = {}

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
            for wording in planned.wordings:
                self._word(page, wording)
            page.overlay(planned.marks)
            count = self._tr("page {number} of {total}", number=number, total=len(pages))
            self._footer(page, planned, count)
            self._pdf.add(page)
        self._pdf.finish(flip)

    def _place(self, page: Page, placement: Placement) -> None:
        size, bleed = placement.scene.size, placement.bleed
        box = Box(-bleed, -bleed, size.width + 2 * bleed, size.height + 2 * bleed)
        key: object = placement.scene.key, bleed
        if placement.window:
            if key not in self._open:
                # One large picture is held at a time.
                self._open = {key: Image.open(io.BytesIO(self._picture(placement).data))}
            whole = self._open[key]
            pixels, box = _pixels_around(placement.window, box, whole.size)
            key = key, pixels
            if key not in self._embedded:
                self._embedded[key] = self._embed(whole.crop(pixels))
        elif key not in self._embedded:
            self._embedded[key] = self._pdf.embed(self._picture(placement))
        offset = box.center[0] - size.width / 2, box.center[1] - size.height / 2
        centre = swung(placement.centre, offset, placement.turn)
        with page.clipped(placement.clip):
            page.image(self._embedded[key], centre, (box.width, box.height), placement.turn)

    def _word(self, page: Page, wording: PageText) -> None:
        key = wording.text, wording.height, wording.ink, wording.ground
        if key not in self._wordings:
            grey = label_picture(
                wording.text, round(wording.height * _WORDING_PIXELS_A_MM), self._fonts
            )
            picture = ImageOps.colorize(grey.convert("L"), wording.ink, wording.ground)
            self._wordings[key] = self._embed(picture), picture.width / picture.height
        image, shape = self._wordings[key]
        width = min(wording.height * shape, wording.room)
        centre = swung(wording.at, (0 if wording.centred else width / 2, 0), wording.turn)
        page.image(image, centre, (width, width / shape), wording.turn)

    def _footer(self, page: Page, planned: PlannedPage, number: str) -> None:
        if (band := planned.band) is None:
            return
        inches = planned.paper.name in ("letter", "legal", "tabloid")
        text = "   ·   ".join(filter(None, (number, self._title, planned.caption)))
        if planned.caption and not page_marks.has_room(band, text):
            # On small paper, what to do with the page matters more than the ruler.
            if can_label(planned.caption):
                page_marks.draw_caption(page, band, planned.caption)
            else:
                self._word(
                    page,
                    PageText(
                        planned.caption, band.at(0, 0.9), _TITLE_HEIGHT, band.length, band.turn
                    ),
                )
            return
        # What Helvetica cannot spell is drawn with the cards' fonts.
        plain = text if can_label(text) else number if can_label(number) else ""
        used = page_marks.draw_footer(page, band, plain, inches=inches)
        text = text.removeprefix(plain).strip()
        if text and band.length > used:
            start = band.at(used, 0.9)
            self._word(page, PageText(text, start, _TITLE_HEIGHT, band.length - used, band.turn))

    def _embed(self, picture: Image.Image) -> int:
        data = io.BytesIO()
        picture.save(data, "JPEG", **JPEG_OPTIONS)
        return self._pdf.embed(Jpeg(data.getvalue(), picture.size))


def _pixels_around(
    window: Box, whole: Box, pixels: tuple[int, int]
) -> tuple[tuple[int, int, int, int], Box]:
    """The whole pixels that cover `window`, and where exactly those lie."""
    wide, high = whole.width / pixels[0], whole.height / pixels[1]
    left = max(0, math.floor((window.x - whole.x) / wide))
    top = max(0, math.floor((window.y - whole.y) / high))
    right = min(pixels[0], math.ceil((window.right - whole.x) / wide))
    bottom = min(pixels[1], math.ceil((window.bottom - whole.y) / high))
    x, y = whole.x + left * wide, whole.y + top * high
    return (left, top, right, bottom), Box(x, y, (right - left) * wide, (bottom - top) * high)
