"""Each kind of object as seen from above, upright, at a given size in pixels."""

import math
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from tts_tools.game.colors import BLACK, WHITE, Color, contrasting, mix
from tts_tools.render.fonts import FontStack
from tts_tools.tts.lettering import lettering, stamp
from tts_tools.tts.objects import JsonObject
from tts_tools.tts.table.footprint import CARD_KINDS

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
            return _cut(self._cell(item, size), min(size) * 0.06)
        if kind == "Custom_Tile":
            shape = item["CustomImage"]["CustomTile"]["Type"]
            image = self._cell(item, size)
            return _cut(image, min(size) * (0.5 if shape == 2 else 0.08)) if shape else image
        if kind.startswith("Die_"):
            return _die(int(kind.split("_")[1]), color, size)
        if kind.endswith("Bag"):
            return self._bag(item, color, size)
        label = str(item["Counter"]["value"]) if kind == "Counter" else item.get("Nickname", "")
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
        pouch = _pouch(color, size).copy()
        inside = next(iter(item.get("ContainedObjects", ())), None)
        if inside and inside["Name"] in CARD_KINDS:
            height = max(2, round(size[1] * 0.56))
            card = self.draw(inside, (max(2, round(height * self.aspect(inside))), height))
            pouch.paste(card, ((size[0] - card.width) // 2, (size[1] - height) // 2), card)
        return pouch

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
    if item["Name"] == "Custom_Tile":
        return item["CustomImage"]["ImageURL"], 0, 1, 1
    if item["Name"] not in CARD_KINDS:
        return None
    face_down = 90 < item["Transform"]["rotZ"] % 360 < 270
    ids = item.get("DeckIDs") or [item["CardID"]]
    index, slot = divmod(ids[0 if face_down else -1], 100)
    sheet = item["CustomDeck"][str(index)]
    if face_down and not sheet["UniqueBack"]:
        return sheet["BackURL"], 0, 1, 1
    return sheet["BackURL" if face_down else "FaceURL"], slot, sheet["NumWidth"], sheet["NumHeight"]


def _lit(color: Color, share: float) -> tuple[int, int, int]:
    return mix(color, WHITE if share > 0 else BLACK, abs(share))[:3]


def _cut(image: Image.Image, radius: float) -> Image.Image:
    mask = Image.new("L", (image.width * 2, image.height * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 2, 255)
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
def _pouch(color: Color, size: Pixels) -> Image.Image:
    side = size[0] * _SMOOTH
    image = Image.new("RGBA", (side, side), (*color[:3], 0))
    pen, centre = ImageDraw.Draw(image), (side / 2, side / 2)
    pen.circle(centre, side * 0.49, color)
    for outer in _ring(side, 14, 0.49):
        pen.line((centre, outer), _lit(color, -0.22), max(1, side // 60))
    pen.circle(centre, side * 0.4, _lit(color, -0.7), _lit(color, 0.25), max(1, side // 28))
    return image.reduce(_SMOOTH)
