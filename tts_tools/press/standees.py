"""A standee on paper: a strip with its two sides head to head, and a foot at each end."""

from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import CardSize
from tts_tools.press import page_marks
from tts_tools.press.imposition import PageSpot
from tts_tools.press.page_plan import Placement, PlannedPage
from tts_tools.press.selection import Item

_FOOT_SHARE = 0.3


def strip_size(size: CardSize) -> CardSize:
    return CardSize(size.width, 2 * size.height * (1 + _FOOT_SHARE))


def place_standee(page: PlannedPage, item: Item, spot: PageSpot, settings: PrintSettings) -> None:
    half, height, bleed = item.face.size.width / 2, item.face.size.height, settings.bleed
    for scene, down in ((item.face, 1), (item.back or item.face, -1)):
        reach = down * (height + bleed)
        shown = [
            (-half - bleed, 0),
            (half + bleed, 0),
            (half + bleed, reach),
            (-half - bleed, reach),
        ]
        centre, turn = spot.at(0, down * height / 2), spot.turn + (0 if down > 0 else 180)
        page.placements.append(Placement(scene, centre, turn, bleed, [spot.at(*p) for p in shown]))
    if settings.marks != "none":
        page_marks.draw_cut_outline(page.marks, spot.corners())
        folds = [(spot.at(-half, y), spot.at(half, y)) for y in (-height, 0, height)]
        page_marks.draw_folds(page.marks, folds)
