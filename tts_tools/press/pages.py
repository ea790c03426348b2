"""Lays drawn cards out on pages, in one of the three styles."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from tts_tools.base.problems import ProblemError, error
from tts_tools.game.paper import Paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import CardSize
from tts_tools.press import page_marks
from tts_tools.press.imposition import Imposition, PageSpot, arrange
from tts_tools.press.pdf import Jpeg, Page, PdfWriter, can_label
from tts_tools.press.selection import Item
from tts_tools.render import Scene

_TITLE_HEIGHT = 3.4


@dataclass(frozen=True, slots=True)
class Leaf:
    """One sheet of paper."""

    way: Imposition
    items: Sequence[Item]
    """One for each spot in use."""


def plan_leaves(items: Sequence[Item], paper: Paper, settings: PrintSettings) -> list[Leaf]:
    """Each card size fills pages of its own. Landscape and portrait cards of a size share them."""
    groups: dict[CardSize, list[Item]] = defaultdict(list)
    for item in items:
        groups[item.face.size.portrait()] += [item] * item.copies
    copies = {_shape(group): group for group in groups.values()}
    ways = arrange({size: len(group) for size, group in copies.items()}, paper, settings)
    if too_large := [size for size, way in ways.items() if not way.fronts]:
        what = "and its back, side by side, do" if settings.style == "fold" else "does"
        messages = (
            f"A card of {size.width:g} x {size.height:g} mm {what} not fit on {paper.name} paper "
            f"({paper.width:g} x {paper.height:g} mm) with {settings.margin:g} mm of margin and "
            f"{settings.bleed:g} mm of bleed. Choose a larger --paper or a smaller --margin."
            for size in too_large
        )
        raise ProblemError(*(error("card-too-large", message) for message in messages))
    return [
        Leaf(ways[size], group[start : start + len(ways[size].fronts)])
        for size, group in copies.items()
        for start in range(0, len(group), len(ways[size].fronts))
    ]


def _shape(group: Sequence[Item]) -> CardSize:
    return group[0].face.size


class PageWriter:
    def __init__(
        self, pdf: PdfWriter, settings: PrintSettings, title: str, picture: Callable[[Scene], Jpeg]
    ) -> None:
        self._pdf = pdf
        self._settings = settings
        self._title = title
        self._picture = picture
        self._embedded: dict[str, int] = {}
        self._title_picture: tuple[int, float] | None = None

    def write(self, leaves: Sequence[Leaf]) -> int:
        """Returns the number of pages."""
        total = len(leaves) * (2 if self._settings.style == "duplex" else 1)
        pages = ((leaf, page) for leaf in leaves for page in self._pages(leaf))
        for number, (leaf, page) in enumerate(pages, 1):
            self._footer(page, leaf.way, f"page {number} of {total}")
            self._pdf.add(page)
        return total

    def _pages(self, leaf: Leaf) -> Iterator[Page]:
        settings, way = self._settings, leaf.way
        fronts, backs = [], []
        for item, spot in zip(leaf.items, way.fronts, strict=False):
            lies_across = item.face.size.landscape != (spot.width > spot.height)
            spot = replace(spot, turn=90 if lies_across else 0)
            fronts.append((item.face, spot))
            backs.append((item.back, way.behind(spot)))
        cut = fronts + backs if settings.style == "fold" else fronts
        page = self._page(way.paper, cut)
        page_marks.draw_cut_marks(page, [spot for _, spot in cut], settings.marks, settings.bleed)
        if settings.style == "fold":
            page_marks.draw_fold_line(page, way)
        yield page
        if settings.style == "duplex":
            # No marks here: cutting follows the fronts, and any drift would leave these in sight.
            dx, dy = settings.offset_x, settings.offset_y
            moved = [(scene, replace(s, x=s.x + dx, y=s.y + dy)) for scene, s in backs]
            yield self._page(way.paper, moved)

    def _page(self, paper: Paper, cards: Sequence[tuple[Scene, PageSpot]]) -> Page:
        page, extra = Page(paper.width, paper.height), 2 * self._settings.bleed
        for scene, spot in cards:
            if scene.key not in self._embedded:
                self._embedded[scene.key] = self._pdf.embed(self._picture(scene))
            centre = spot.x + spot.width / 2, spot.y + spot.height / 2
            size = scene.size.width + extra, scene.size.height + extra
            page.image(self._embedded[scene.key], centre, size, spot.turn)
        return page

    def _footer(self, page: Page, way: Imposition, number: str) -> None:
        band = page_marks.margin_band(way, self._settings.bleed)
        if band is None:
            return
        inches = way.paper.name in ("letter", "legal", "tabloid")
        title = self._title if can_label(self._title) else ""
        used = page_marks.draw_footer(page, band, f"{number}   ·   {title}", inches=inches)
        if not title:
            self._title_picture = self._title_picture or self._embed_title()
            image, width = self._title_picture
            page.image(image, band.at(used + width / 2, 0.9), (width, _TITLE_HEIGHT), band.turn)

    def _embed_title(self) -> tuple[int, float]:
        """A title that Helvetica cannot spell is drawn with the cards' fonts."""
        from tts_tools.render import label_picture

        picture, data = label_picture(self._title, 60), io.BytesIO()
        picture.save(data, "JPEG", quality=90)
        width = _TITLE_HEIGHT * picture.width / picture.height
        return self._pdf.embed(Jpeg(data.getvalue(), picture.size)), width
