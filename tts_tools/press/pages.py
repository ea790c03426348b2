"""Plans the pages of a print: each component on its own, laid out as its type needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from tts_tools.base.batches import batches
from tts_tools.base.problems import Problem, ProblemError, error
from tts_tools.game.model import Game
from tts_tools.game.paper import Paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import CardSize
from tts_tools.press import page_marks, standees
from tts_tools.press.imposition import Imposition, PageSpot, arrange, best_facing
from tts_tools.press.page_plan import Placement, PlannedPage
from tts_tools.press.selection import Item
from tts_tools.press.tiling import tiled_pages
from tts_tools.render import Scene
from tts_tools.render.pdf.page import PageText

PIECE_BLEED = 1.5
"""The least bleed of whatever is cut with scissors or a punch."""
_PIECE_GAP = 1.0
_LINE_HEIGHT = 8


@dataclass(frozen=True, slots=True)
class _Lot:
    """Copies of one size in one component, which share pages."""

    items: Sequence[Item]
    settings: PrintSettings
    """With the bleed, gap and style that these need."""
    size: CardSize
    """What each takes on the page."""
    caption: str


def plan_pages(game: Game, items: Sequence[Item], paper: Paper) -> list[PlannedPage]:
    """In duplex, every second page is a reverse."""
    settings = game.settings.print
    groups: dict[tuple[str, CardSize], list[Item]] = defaultdict(list)
    for item in items:
        size = item.face.size.portrait() if item.component.is_plain_card else item.face.size
        groups[item.component.name, size] += [item] * item.copies
    lots = [_lot(game, group) for group in groups.values()]
    cards = [lot for lot in lots if lot.items[0].component.is_plain_card]
    paper = best_facing([(b.size, len(b.items), b.settings) for b in cards], paper)
    pages: list[PlannedPage] = []
    problems: list[Problem] = []
    for lot in lots:
        way, kind = arrange(lot.size, paper, lot.settings), lot.items[0].component.type
        made: Iterator[PlannedPage]
        if way.fronts:
            leaves = batches(lot.items, len(way.fronts))
            made = (page for some in leaves for page in _leaf(lot, way, some))
        elif kind in ("card", "standee", "die"):
            problems.append(_too_large(lot, paper))
            continue
        else:
            made = _tiled_pages(game, lot, paper)
        for page in made:
            is_alone = lot.settings.style != "duplex" or not way.fronts
            pages += (
                [page, PlannedPage(paper)] if is_alone and settings.style == "duplex" else [page]
            )
    if problems:
        raise ProblemError(*dict.fromkeys(problems))
    return pages


def list_pages(heading: str, lines: Sequence[str], paper: Paper) -> Iterator[PlannedPage]:
    inset = min(20, paper.width / 8)
    room, count = (
        paper.width - 2 * inset,
        max(1, int((paper.height - 2 * inset) / _LINE_HEIGHT) - 2),
    )
    for some in batches(lines, count):
        page = PlannedPage(paper, page_marks.foot_band(paper, 6))
        page.wordings.append(PageText(heading, (inset, inset), 9, room))
        for number, line in enumerate(some):
            y = inset + (number + 1.6) * _LINE_HEIGHT
            page.marks.outline(PageSpot(inset, y - 1.75, 3.5, 3.5).corners(), points=0.5)
            page.wordings.append(PageText(line, (inset + 6, y), 5.5, room - 6))
        yield page


def _lot(game: Game, items: Sequence[Item]) -> _Lot:
    first, settings, tr = items[0], game.settings.print, game.tr
    size, notes = first.face.size, [tr(first.component.name)] if len(game.components) > 1 else []
    if not first.component.is_plain_card:
        bleed, gap = max(settings.bleed, PIECE_BLEED), max(settings.gap, _PIECE_GAP)
        settings = structs.replace(settings, bleed=bleed, gap=gap)
    if first.component.type == "standee":
        size = standees.strip_size(size)
        notes.append(tr("cut out, fold at the dashes, glue back to back"))
    if first.component.type == "die":
        notes.append(tr("stickers for {size} mm dice", size=format(size.width, "g")))
    if first.component.type == "standee" or first.back is None:
        settings = structs.replace(settings, style="grid")
    return _Lot(items, settings, size, ": ".join(notes))


def _too_large(lot: _Lot, paper: Paper) -> Problem:
    size, settings, kind = lot.items[0].face.size, lot.settings, lot.items[0].component.type
    both = settings.style == "fold" or kind == "standee"
    what = "and its back, side by side, do" if both else "does"
    short, long = sorted((paper.width, paper.height))
    message = (
        f"A {kind} of {size.width:g} x {size.height:g} mm {what} not fit on {paper.name} paper "
        f"({short:g} x {long:g} mm) with {settings.margin:g} mm of margin and "
        f"{settings.bleed:g} mm of bleed. Choose a larger --paper or a smaller --margin."
    )
    return error("card-too-large", message)


def _tiled_pages(game: Game, lot: _Lot, paper: Paper) -> Iterator[PlannedPage]:
    for item in lot.items:
        name = game.shown(item.card).name
        yield from tiled_pages(item.face, name, paper, lot.settings, game.tr)
        if item.back:
            name = game.tr("{name}, back", name=name)
            yield from tiled_pages(item.back, name, paper, lot.settings, game.tr)


def _leaf(lot: _Lot, way: Imposition, items: Sequence[Item]) -> Iterator[PlannedPage]:
    """One sheet of paper."""
    settings, band = lot.settings, page_marks.margin_band(way, lot.settings.bleed)
    last, foot = way.fronts[len(items) - 1], page_marks.foot_band(way.paper, settings.margin)
    has_room = last.y + last.height + settings.bleed + _LINE_HEIGHT < foot.origin[1]
    if has_room and settings.style == "grid" and not items[0].component.is_plain_card:
        band = foot
    page = PlannedPage(way.paper, band, lot.caption)
    fronts, backs = [], []
    for item, spot in zip(items, way.fronts, strict=False):
        if item.component.type == "standee":
            standees.place_standee(page, item, spot, settings)
            continue
        lies_across = item.face.size.landscape != (spot.width > spot.height)
        spot = replace(spot, turn=90 if lies_across else 0)
        fronts.append((item.face, spot))
        backs += [(item.back, way.behind(spot))] if item.back else []
    cut, plain = (
        fronts + backs if settings.style == "fold" else fronts,
        items[0].component.is_plain_card,
    )
    page.placements += (_placed(scene, spot, settings.bleed, plain) for scene, spot in cut)
    if plain:
        spots = [spot for _, spot in cut]
        page_marks.draw_cut_marks(page.marks, spots, settings.marks, settings.bleed)
    elif settings.marks != "none":
        for scene, spot in fronts:
            page_marks.draw_cut_outline(page.marks, spot.outline(scene))
    if settings.style == "fold":
        page_marks.draw_fold_line(page.marks, way)
    yield page
    if settings.style == "duplex":
        # No marks here: cutting follows the fronts, and any drift would leave these in sight.
        reverse = PlannedPage(way.paper, band, lot.caption)
        for scene, spot in backs:
            moved = replace(spot, x=spot.x + settings.offset_x, y=spot.y + settings.offset_y)
            reverse.placements.append(_placed(scene, moved, settings.bleed, plain))
        yield reverse


def _placed(scene: Scene, spot: PageSpot, bleed: float, plain: bool) -> Placement:
    clip = () if plain else spot.outline(scene, bleed)
    return Placement(scene, spot.at(0, 0), spot.turn, bleed, clip)
