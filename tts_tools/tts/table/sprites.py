"""Each kind of object as seen from above, upright, at a given size in pixels."""

import math
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from tts_tools.game.colors import BLACK, WHITE, Color, contrasting, mix
from tts_tools.game.piece_types import HEX_HEIGHT, PieceShape
from tts_tools.render.fonts import FontStack
from tts_tools.render.outlines import polygon
from tts_tools.render.scene import CUTS, Outline
from tts_tools.tts.lettering import lettering, stamp
from tts_tools.tts.objects import JsonObject, card_shape, tile_shape, walk
from tts_tools.tts.table.footprint import CARD_KINDS, TILE_KINDS, footprint

Pixels = tuple[int, int]
_SMOOTH = 3
_DIE_CORNERS = {4: 3, 6: 4, 8: 6, 10: 5, 12: 10, 20: 6}


class Sprites:
    """Decodes each picture once, and no larger than it is needed."""

    def __init__(self, picture: Callable[[str], Image.Image], fonts: FontStack | None) -> None:
        self._picture, self._fonts = picture, fonts
        self._decoded: dict[str, Image.Image] = {}
        self._scaled: dict[tuple[str, int, Pixels], Image.Image] = {}

    def aspect(self, item: JsonObject) -> float:
        if (source := _source(item)) is None:
            return 1.0
        url, _, columns, rows = source
        with self._picture(url) as image:
            return image.width / columns / (image.height / rows)

    def draw(self, item: JsonObject, size: Pixels) -> Image.Image:
        kind, color = item["Name"], tint(item)
        if kind in CARD_KINDS:
            shape = next(iter(item["CustomDeck"].values())).get("Type", 0)
            # A hexagonal card lies turned in its cell, as any landscape card does.
            face = self._cell(item, size).rotate(90, expand=True)
            return _cut(face, card_shape(shape)).rotate(-90, expand=True)
        if kind in TILE_KINDS:
            return self._tile(item, size)
        if kind == "Custom_Dice":
            return _cut(self._cell(item, size), "rounded")
        if kind == "Figurine_Custom":
            return self._over(_disc(color, size), item, 0.95)
        if kind == "PlayerPawn":
            return _disc(color, size)
        if kind == "Custom_PDF":
            return _page(item["Nickname"], size, self._fonts)
        if kind.startswith("Die_"):
            return _die(int(kind.split("_")[1]), color, size)
        if kind.endswith("Bag"):
            return self._bag(item, color, size)
        label = item.get("Nickname", "") if item["Locked"] else ""
        block = Image.new("RGB", size, color[:3])
        ImageDraw.Draw(block).rectangle((0, 0, size[0] - 1, size[1] - 1), None, _lit(color, 0.1))
        if label:
            mask = lettering(
                label, (size[0] * 0.86, min(size[1] * 0.6, size[0] * 0.3)), fonts=self._fonts
            )
            stamp(block, mask, (size[0] / 2, size[1] / 2), contrasting(color)[:3])
        return block

    def _bag(self, item: JsonObject, color: Color, size: Pixels) -> Image.Image:
        """A pouch, with a glimpse of what it holds."""
        inside = next((each for each in walk([item]) if not each["Name"].endswith("Bag")), None)
        if inside is None:
            return _pouch(color, size)
        return self._over(_pouch(color, size), inside, 0.56 if _source(inside) else 0.25)

    def _over(self, ground: Image.Image, item: JsonObject, share: float) -> Image.Image:
        """The item, shrunk to that share of the ground's height, in its middle."""
        stands, aspect = item["Name"] == "Figurine_Custom", self.aspect(item)
        shape = footprint(item, aspect)
        aspect = aspect if stands else shape.width / shape.depth
        height = max(2, round(ground.height * share / max(1, aspect)))
        size = max(2, round(height * aspect)), height
        small = (self._cell(item, size) if stands else self.draw(item, size)).convert("RGBA")
        ground = ground.copy()
        ground.paste(small, ((ground.width - size[0]) // 2, (ground.height - height) // 2), small)
        return ground

    def _tile(self, item: JsonObject, size: Pixels) -> Image.Image:
        shape = tile_shape(item["CustomImage"]["CustomTile"]["Type"])
        if shape == "hex":
            whole = round(size[1] / HEX_HEIGHT)
            top = (whole - size[1]) // 2
            image = self._cell(item, (size[0], whole)).crop((0, top, size[0], top + size[1]))
        else:
            image = self._cell(item, size)
        is_mat = shape == "rectangle" and item["GMNotes"].startswith("tts-tools:")
        return image if is_mat else _cut(image, shape)

    def _cell(self, item: JsonObject, size: Pixels) -> Image.Image:
        source = _source(item)
        assert source is not None
        url, slot, columns, rows = source
        if (url, slot, size) not in self._scaled:
            sheet = self._sheet(url, (size[0] * columns, size[1] * rows))
            width, height = sheet.width / columns, sheet.height / rows
            row, column = divmod(slot, columns)
            box = (column * width, row * height, (column + 1) * width, (row + 1) * height)
            box = (*box[:2], min(box[2], sheet.width), min(box[3], sheet.height))
            self._scaled[url, slot, size] = sheet.resize(size, Image.Resampling.BILINEAR, box)
        return self._scaled[url, slot, size]

    def _sheet(self, url: str, least: Pixels) -> Image.Image:
        if url not in self._decoded:
            with self._picture(url) as image:
                image.draft("RGB", least)
                factor = max(1, min(image.width // least[0], image.height // least[1]) // 2)
                decoded = image.convert("RGB")
                self._decoded[url] = decoded.reduce(factor) if factor > 1 else decoded
        return self._decoded[url]


def tint(item: JsonObject) -> Color:
    red, green, blue = (round(255 * item["ColorDiffuse"][channel]) for channel in "rgb")
    return red, green, blue, 255


def _source(item: JsonObject) -> tuple[str, int, int, int] | None:
    """The picture on the upper side: its address, the cell, and the grid's columns and rows."""
    face_down = 90 < item["Transform"]["rotZ"] % 360 < 270
    if item["Name"] == "Custom_Dice":
        return item["CustomImage"]["ImageURL"], 3, 3, 3
    if image := item.get("CustomImage"):
        return (face_down and image["ImageSecondaryURL"]) or image["ImageURL"], 0, 1, 1
    if item["Name"] not in CARD_KINDS:
        return None
    ids = item.get("DeckIDs") or [item["CardID"]]
    index, slot = divmod(ids[0 if face_down else -1], 100)
    sheet = item["CustomDeck"][str(index)]
    if face_down and not sheet["UniqueBack"]:
        return sheet["BackURL"], 0, 1, 1
    return sheet["BackURL" if face_down else "FaceURL"], slot, sheet["NumWidth"], sheet["NumHeight"]


def _lit(color: Color, share: float) -> tuple[int, int, int]:
    return mix(color, WHITE if share > 0 else BLACK, abs(share))[:3]


def _cut(image: Image.Image, shape: PieceShape) -> Image.Image:
    mask = Image.new("L", (image.width * 2, image.height * 2))
    outline = Outline(radii=(min(mask.size) * 0.06,) * 4) if shape == "rounded" else CUTS[shape]
    ImageDraw.Draw(mask).polygon(polygon(outline, mask.width - 1, mask.height - 1), 255)
    cut = image.convert("RGBA")
    cut.putalpha(mask.reduce(2))
    return cut


def _ring(side: int, corners: int, radius: float, turn: float = 0) -> list[tuple[float, float]]:
    angles = (2 * math.pi * (corner + turn) / corners for corner in range(corners))
    return [
        (side * (0.5 + radius * math.sin(a)), side * (0.5 - radius * math.cos(a))) for a in angles
    ]


@lru_cache(maxsize=32)
def _die(sides: int, color: Color, size: Pixels) -> Image.Image:
    side = size[0] * _SMOOTH
    image = Image.new("RGBA", (side, side), (*color[:3], 0))
    pen = ImageDraw.Draw(image)
    if sides == 6:
        pen.rounded_rectangle((side * 0.08, side * 0.08, side * 0.92, side * 0.92), side / 6, color)
    else:
        pen.polygon(_ring(side, _DIE_CORNERS.get(sides, 6), 0.5), _lit(color, -0.25))
        pen.polygon(_ring(side, 5 if sides in (10, 12) else 3, 0.44), color)
    mask = lettering(str(sides), (side * 0.5, side * 0.6))
    stamp(image, mask, (side / 2, side / 2), contrasting(color))
    return image.reduce(_SMOOTH)


@lru_cache(maxsize=32)
def _disc(color: Color, size: Pixels) -> Image.Image:
    """A pawn's foot and head, or a standee's base."""
    side = size[0] * _SMOOTH
    image = Image.new("RGBA", (side, side), (*color[:3], 0))
    pen, centre = ImageDraw.Draw(image), (side / 2, side / 2)
    pen.circle(centre, side * 0.49, _lit(color, -0.2), _lit(color, -0.6), max(1, side // 14))
    pen.circle(centre, side * 0.27, _lit(color, 0.1))
    return image.reduce(_SMOOTH)


def _page(title: str, size: Pixels, fonts: FontStack | None) -> Image.Image:
    """A PDF, as a title over lines of text."""
    page, (width, height) = Image.new("RGBA", size, "#f7f4ec"), size
    heading = lettering(title, (width * 0.8, height * 0.16), fonts=fonts)
    stamp(page, heading, (width / 2, height * 0.16), BLACK)
    for line in range(8):
        y, right = height * (0.33 + 0.075 * line), width * (0.6 if line % 4 == 3 else 0.86)
        ImageDraw.Draw(page).line((width * 0.14, y, right, y), "#b5b2aa", max(1, height // 50))
    return page


@lru_cache(maxsize=32)
def _pouch(color: Color, size: Pixels) -> Image.Image:
    side = size[0] * _SMOOTH
    image = Image.new("RGBA", (side, side), (*color[:3], 0))
    pen, centre = ImageDraw.Draw(image), (side / 2, side / 2)
    pen.circle(centre, side * 0.49, color)
    for outer in _ring(side, 14, 0.49):
        pen.line((centre, outer), _lit(color, -0.22), max(1, side // 60))
    pen.circle(centre, side * 0.4, _lit(color, -0.7), _lit(color, 0.25), max(1, side // 28))
    return image.reduce(_SMOOTH)
