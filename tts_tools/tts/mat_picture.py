"""Draws a mat. It is drawn in one channel, as tones, and coloured at the end: that is quick."""

import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from tts_tools.compile.table.geometry import MatBox
from tts_tools.compile.table.mats import Marking, Mat, Panel
from tts_tools.game.colors import BLACK, Color, brightness, mix
from tts_tools.game.sizes import CardSize
from tts_tools.render.fonts import FontStack
from tts_tools.render.scene import cut_of
from tts_tools.tts.lettering import lettering, stamp

# A mat 18 units long gets 1024 px. A longer one is seen from farther off, and gets fewer a unit.
_SHARPNESS = 240
_LARGEST_SIDE = 3072

_WELL, _PANEL, _CLOTH, _FAINT, _LINE, _LABEL = 44, 66, 96, 118, 165, 255

# In a square from -1 to 1, with y downwards.
_EMBLEMS: dict[Marking, list[list[tuple[float, float]]]] = {
    "play": [[(0, -1), (0.7, 0), (0, 1), (-0.7, 0), (0, -1), (0.7, 0)]],
    "deck": [
        [(0, -0.9), (1, -0.35), (0, 0.2), (-1, -0.35), (0, -0.9), (1, -0.35)],
        [(-1, 0.05), (0, 0.6), (1, 0.05)],
        [(-1, 0.45), (0, 1), (1, 0.45)],
    ],
    "discard": [
        [(0, -1), (0, 0.35)],
        [(-0.5, -0.15), (0, 0.35), (0.5, -0.15)],
        [(-0.95, 0.3), (-0.95, 0.9), (0.95, 0.9), (0.95, 0.3)],
    ],
}


def draw_mat(mat: Mat, cloth: Color, accent: Color, fonts: FontStack) -> Image.Image:
    """The mat squeezed into a square, as a square tile's size is known and others' is not."""
    longest = max(mat.width, mat.depth)
    side = min(64 * math.ceil(_SHARPNESS * math.sqrt(longest) / 64), _LARGEST_SIDE)
    scale = 1.25 * side / longest
    painter = _Painter(mat, scale, fonts)
    painter.paint()
    tones = painter.canvas.resize((side, side), Image.Resampling.BILINEAR)
    tones = ImageChops.subtract(tones, _vignette().resize(tones.size, Image.Resampling.NEAREST))
    tones.putpalette(_palette(cloth, accent))
    return tones.convert("RGB")


@lru_cache(maxsize=1)
def _vignette() -> Image.Image:
    return Image.radial_gradient("L").point(lambda distance: round(34 * (distance / 255) ** 2))


def _palette(cloth: Color, accent: Color) -> list[int]:
    shadow = mix(cloth, BLACK, 0.3 if brightness(cloth) > 0.5 else 0.75)
    colors = [mix(shadow, cloth, tone / _CLOTH) for tone in range(_CLOTH)]
    colors += [mix(cloth, accent, min(1, step / 140)) for step in range(256 - _CLOTH)]
    return [channel for color in colors for channel in color[:3]]


class _Painter:
    def __init__(self, mat: Mat, scale: float, fonts: FontStack) -> None:
        self._mat, self._fonts = mat, fonts
        self._scale = scale
        self.canvas = Image.new("L", (round(mat.width * scale), round(mat.depth * scale)), _CLOTH)
        self._pen = ImageDraw.Draw(self.canvas)

    def paint(self) -> None:
        whole = MatBox(0, 0, self._mat.width, self._mat.depth)
        self._rounded(whole.grown(-0.2), 0.3, line=_LINE + 30, width=0.05)
        self._rounded(whole.grown(-0.32), 0.2, line=_FAINT + 10, width=0.025)
        for panel in self._mat.panels:
            self._panel(panel)
        if self._mat.title:
            self._title()

    def _panel(self, panel: Panel) -> None:
        outline = panel.area.outline
        if outline == "bare":
            return
        self._rounded(panel.box, 0.3, fill=_PANEL)
        for slot in panel.slots if outline != "none" else ():
            if outline == "hex":
                self._hexagon(slot)
                continue
            radius = slot.width / 2 if outline == "round" else 0.18
            self._rounded(slot, radius, fill=_WELL, line=_LINE, width=0.04)
            if outline in _EMBLEMS:
                size = round(min(slot.width, slot.depth) * 0.42 * self._scale)
                stamp(self.canvas, _emblem(outline, size), self._pixel(*slot.centre), _FAINT)
        if panel.area.label:
            self._write(panel.area.label.upper(), panel.label_box, 0.07, _LABEL)

    def _hexagon(self, box: MatBox) -> None:
        shares = cut_of("hex", CardSize(box.width, box.depth)).points
        corners = [
            self._pixel(box.left + x * box.width, box.top + y * box.depth) for x, y in shares
        ]
        self._pen.polygon(corners, _WELL, _LINE, max(1, round(0.04 * self._scale)))

    def _title(self) -> None:
        box = self._mat.title_box
        half = self._write(self._mat.title.upper(), box.grown(-0.1), 0.16, _LINE + 40) / 2 + 0.5
        x, y = box.centre
        if half + 0.6 > box.width / 2:
            return
        gem = _emblem("play", round(0.3 * self._scale))
        for side in (-1, 1):
            ends = (
                self._pixel(x + side * (half + 0.3), y),
                self._pixel(x + side * box.width / 2, y),
            )
            self._pen.line(ends, _FAINT + 10, max(1, round(0.03 * self._scale)))
            stamp(self.canvas, gem, self._pixel(x + side * half, y), _LABEL)

    def _write(self, text: str, box: MatBox, spacing: float, tone: int) -> float:
        mask = lettering(text, self._pixel(box.width, box.depth), spacing, self._fonts)
        stamp(self.canvas, mask, self._pixel(*box.centre), tone)
        return mask.width / self._scale

    def _rounded(
        self,
        box: MatBox,
        radius: float,
        fill: int | None = None,
        line: int | None = None,
        width: float = 0,
    ) -> None:
        corners = (*self._pixel(box.left, box.top), *self._pixel(box.right, box.bottom))
        pixels = max(1, round(width * self._scale))
        self._pen.rounded_rectangle(corners, round(radius * self._scale), fill, line, pixels)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self._scale), round(y * self._scale)


@lru_cache(maxsize=16)
def _emblem(outline: Marking, size: int) -> Image.Image:
    large = 3 * max(size, 2)
    mask = Image.new("L", (large, large))
    pen = ImageDraw.Draw(mask)
    for stroke in _EMBLEMS[outline]:
        points = [((0.5 + 0.45 * x) * large, (0.5 + 0.45 * y) * large) for x, y in stroke]
        pen.line(points, 255, max(4, large // 18), joint="curve")
    return mask.reduce(3)
