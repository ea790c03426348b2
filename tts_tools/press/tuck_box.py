"""A tuck box for a deck, as one shape to cut out, fold and glue."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from PIL import ImageStat

from tts_tools.base.problems import Problem, warning
from tts_tools.game.model import Game
from tts_tools.game.paper import Paper
from tts_tools.game.sizes import CardSize
from tts_tools.press import page_marks
from tts_tools.press.imposition import PageSpot
from tts_tools.press.page_plan import Placement, PlannedPage
from tts_tools.press.selection import Item
from tts_tools.render import Scene, draw
from tts_tools.render.pdf.page import PageText, Rgb
from tts_tools.render.scene import Point

PLAY = 1.5
"""How much larger than the deck the box is, each way."""
_THINNEST = 6
_TUCK = 14
_GLUE = 9
_CAPTION_ROOM = 4


@dataclass(frozen=True, slots=True)
class _Net:
    """From the left: the glue flap, the back with the lid, a side, the front, and a side."""

    width: float
    height: float
    depth: float

    @classmethod
    def around(cls, card: CardSize, count: int, thickness: float) -> "_Net":
        depth = max(_THINNEST, count * thickness + PLAY)
        return cls(card.width + PLAY, card.height + PLAY, depth)

    @property
    def creases(self) -> list[float]:
        """Where each of the four walls starts, and where the last ends."""
        steps = [self.width, self.depth] * 2
        return list(accumulate(steps, initial=self.glue - self.size.width / 2))

    @property
    def glue(self) -> float:
        return min(_GLUE, self.depth - 1)

    @property
    def tuck(self) -> float:
        return min(_TUCK, self.height / 3)

    @property
    def size(self) -> CardSize:
        around = 2 * (self.width + self.depth)
        return CardSize(self.glue + around, self.height + 2 * (self.depth + self.tuck))

    def outline(self) -> list[Point]:
        a, b, c, d, e = self.creases
        top, notch = -self.height / 2, min(9, self.width / 5)
        arc = (math.pi * step / 16 for step in range(17))
        thumb = [((c + d) / 2 - notch * math.cos(t), top + notch * math.sin(t)) for t in arc]
        above = [*self._lid(a, b), *self._flap(b, c), *thumb, *self._flap(d, e)]
        below = [(a, top), *self._flap(b, c), *self._lid(c, d), *self._flap(d, e)]
        glue = [(a - self.glue, -top - 3), (a - self.glue, top + 3)]
        return [*above, *((x, -y) for x, y in reversed(below)), *glue]

    def folds(self) -> list[tuple[Point, Point]]:
        a, b, c, d, e = self.creases
        half, lid = self.height / 2, self.height / 2 + self.depth
        across = [(a, c, -half), (d, e, -half), (a, b, -lid), (b, e, half), (c, d, lid)]
        upright = [((x, -half), (x, half)) for x in (a, b, c, d)]
        return upright + [((start, y), (end, y)) for start, end, y in across]

    def _lid(self, left: float, right: float) -> list[Point]:
        top, radius = -self.height / 2, min(self.tuck * 0.7, self.width / 3)
        y, turns = top - self.depth - self.tuck + radius, [math.pi * n / 16 for n in range(9)]
        arc = [(0.5 + radius * (1 - math.cos(t)), y - radius * math.sin(t)) for t in turns]
        edge = [(0.0, top), (0.0, top - self.depth), *arc]
        return [(left + x, y) for x, y in edge] + [(right - x, y) for x, y in reversed(edge)]

    def _flap(self, left: float, right: float) -> list[Point]:
        top, slant = -self.height / 2, min(2.5, self.depth / 4)
        end = top - min(self.depth + self.tuck - 2, self.width / 2 - 1, 16)
        return [(left, top), (left + slant, end), (right - slant, end), (right, top)]


def box_pages(
    game: Game, items: Sequence[Item], paper: Paper
) -> tuple[list[PlannedPage], list[Problem]]:
    """A box for each size of card in each component, or several if the paper is too small."""
    settings, title, tr = game.settings.print, game.title, game.tr
    decks: dict[tuple[str, CardSize], list[Item]] = defaultdict(list)
    for item in items:
        if item.component.type == "card":
            decks[item.component.name, item.face.size.portrait()].append(item)
    pages: list[PlannedPage] = []
    problems = [] if decks else [warning("no-box", "No box was made, since there are no cards.")]
    for (name, size), deck in decks.items():
        label = f"{title}: {tr(name)}" if len({name for name, _ in decks}) > 1 else title
        total = sum(item.copies for item in deck)
        for count in dict.fromkeys(math.ceil(total / boxes) for boxes in range(1, total + 1)):
            net = _Net.around(size, count, settings.card_thickness)
            if facing := _facing(net.size, paper, settings.margin):
                page = _page(net, deck[0].back or deck[0].face, label, tr("glue"), facing)
                page.band = page_marks.foot_band(facing, settings.margin)
                page.caption = tr("box for {n} card", "box for {n} cards", n=count)
                pages += [page] * math.ceil(total / count)
                break
        else:
            message = (
                f"A box for cards of {size.width:g} x {size.height:g} mm does not fit on "
                f"{paper.name} paper, so none was made. Choose a larger --paper."
            )
            problems.append(warning("no-box", message))
    return pages, problems


def _facing(size: CardSize, paper: Paper, margin: float) -> Paper | None:
    for page in (paper, paper.turned()):
        if (
            min(page.width - size.width, page.height - size.height - 2 * _CAPTION_ROOM)
            >= 2 * margin
        ):
            return page
    return None


def _page(net: _Net, cover: Scene, label: str, glue: str, paper: Paper) -> PlannedPage:
    page, at = PlannedPage(paper), PageSpot(paper.width / 2, paper.height / 2, 0, 0).at
    outline, ground = [at(*point) for point in net.outline()], _edge_color(cover)
    ink = (0, 0, 0) if sum(ground) > 3 * 140 else (255, 255, 255)
    page.ground.fill(outline, ground, bleed=1)
    a, b, c, d, e = net.creases
    for middle in ((a + b) / 2, (c + d) / 2):
        turn = 90 if cover.size.landscape else 0
        page.placements.append(Placement(cover, at(middle, 0), turn, PLAY / 2, outline))
    height, lid = min(9, net.depth * 0.7), (net.height + net.depth) / 2
    for centre, room, turn in (
        (at((b + c) / 2, 0), net.height, 90),
        (at((d + e) / 2, 0), net.height, 90),
        (at((a + b) / 2, -lid), net.width, 180),
        (at((c + d) / 2, lid), net.width, 0),
    ):
        page.wordings.append(PageText(label, centre, height, room * 0.85, turn, True, ink, ground))
    page.wordings.append(PageText(glue, at(a - net.glue / 2, 0), 3.5, 20, 90, True, ink, ground))
    page_marks.draw_cut_outline(page.marks, outline)
    page_marks.draw_folds(page.marks, [(at(*start), at(*end)) for start, end in net.folds()])
    return page


def _edge_color(scene: Scene) -> Rgb:
    edge = draw(scene, scene.size.pixels(50, PLAY), PLAY)
    red, green, blue = ImageStat.Stat(edge.crop((0, 0, 2, edge.height))).median
    return red, green, blue
