"""Draws a build's save from above, from its JSON alone. +Z is at the top."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from tts_tools.game.colors import WHITE, mix
from tts_tools.render.fonts import FontStack
from tts_tools.tts.lettering import lettering, stamp
from tts_tools.tts.objects import JsonObject
from tts_tools.tts.table.footprint import Footprint, footprint
from tts_tools.tts.table.sprites import Sprites, tint

FLOOR = (18, 18, 22)
_MARGIN = 0.6
_SHADOW = 0.09


def draw_table(
    save: JsonObject,
    picture: Callable[[str], Image.Image],
    width: int = 1280,
    fonts: FontStack | None = None,
    tr: Callable[[str], str] = str,
) -> Image.Image:
    """`picture` opens the image at an address. The result fits a 4:3 frame of `width`."""
    sprites = Sprites(picture, fonts)
    items = sorted(save["ObjectStates"], key=_layer)
    shapes = [footprint(item, sprites.aspect(item)) for item in items]
    view = _View(shapes, width)
    for item, shape in zip(items, shapes, strict=True):
        if item["Name"] == "HandTrigger":
            view.hand(item, shape, tr(item["FogColor"]), fonts)
        else:
            view.lay(sprites.draw(item, view.size(shape)), shape)
    return view.canvas


def _layer(item: JsonObject) -> tuple[int, float]:
    """Fixed flat things go first, since a bag's origin is below the mat that it stands on."""
    flat = item["Name"] in ("BlockSquare", "Custom_Tile") and item["Locked"]
    return not flat, item["Transform"]["posY"]


class _View:
    def __init__(self, shapes: list[Footprint], width: int) -> None:
        lefts, nears, rights, fars = zip(*(shape.bounds for shape in shapes), strict=True)
        self._left, self._far = min(lefts) - _MARGIN, max(fars) + _MARGIN
        across, along = max(rights) + _MARGIN - self._left, self._far - min(nears) + _MARGIN
        self._scale: float = min(width / across, 0.75 * width / along)
        size = max(1, round(across * self._scale)), max(1, round(along * self._scale))
        self.canvas = Image.new("RGB", size, FLOOR)

    def size(self, shape: Footprint) -> tuple[int, int]:
        return max(2, round(shape.width * self._scale)), max(2, round(shape.depth * self._scale))

    def lay(self, sprite: Image.Image, shape: Footprint) -> None:
        if turn := (180 - shape.rot) % 360:
            sprite = sprite.rotate(turn, Image.Resampling.BILINEAR, expand=True)
        x, y = self._centre(shape)
        corner = round(x - sprite.width / 2), round(y - sprite.height / 2)
        if sprite.mode == "RGB":
            self.canvas.paste(sprite, corner)
            return
        drop = max(1, round(_SHADOW * self._scale))
        shadow = sprite.getchannel("A").point(lambda alpha: alpha // 2)
        self.canvas.paste((0, 0, 0), (corner[0] + drop, corner[1] + drop), shadow)
        self.canvas.paste(sprite, corner, sprite)

    def hand(self, item: JsonObject, shape: Footprint, seat: str, fonts: FontStack | None) -> None:
        width, depth = self.size(shape)
        mask = Image.new("L", (width, depth))
        line = max(1, round(0.06 * self._scale))
        box = (0, 0, width - 1, depth - 1)
        ImageDraw.Draw(mask).rounded_rectangle(box, depth // 8, 26, 120, line)
        name = lettering(seat.upper(), (width * 0.8, depth * 0.3), 0.2, fonts=fonts)
        stamp(mask, name, (width / 2, depth / 2), 220)
        ink = mix(tint(item), WHITE, 0.2)[:3]
        stamp(self.canvas, mask.rotate(-shape.rot, expand=True), self._centre(shape), ink)

    def _centre(self, shape: Footprint) -> tuple[float, float]:
        return (shape.x - self._left) * self._scale, (self._far - shape.z) * self._scale
