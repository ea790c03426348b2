"""Shapes, QR codes and photographs as marks. None stands for what needs drawing as pixels."""

import re
from functools import lru_cache

from tts_tools.game.colors import WHITE
from tts_tools.render.artwork.marks import (
    Bitmap,
    Clipped,
    Edge,
    Mark,
    Patch,
    Separated,
    box_path,
    can_fill,
    polygon_path,
)
from tts_tools.render.outlines import polygon
from tts_tools.render.paint.decoding import plain_jpeg
from tts_tools.render.paint.framing import placed_picture
from tts_tools.render.paint.inspection import is_svg, size_to_draw
from tts_tools.render.paint.qr import qr_modules, qr_stamps
from tts_tools.render.paint.stamps import Frame, Rect, bled, size_of
from tts_tools.render.scene import Box, Fill, Layer, Outline, Picture, Qr, Shape

_FINEST = 2
"""A JPEG goes in as it is, if it has from 1 / this to this many times the resolution needed."""
_MOST_BYTES_A_PIXEL = 1.5
_HAIR = 0.01


def box_of(rect: Rect, frame: Frame) -> Box:
    x, y, (width, height) = rect[0] / frame.x_scale, rect[1] / frame.y_scale, size_of(rect)
    return Box(x - frame.bleed, y - frame.bleed, width / frame.x_scale, height / frame.y_scale)


def separated_shape(shape: Shape, layer: Layer, frame: Frame, flat: bool) -> Separated | None:
    box, border = _reach(shape.outline, layer, frame), shape.border
    if box is None or (shape.fill and not can_fill(shape.fill, flat)):
        return None
    if border and (box != layer.box or len(border.fill.stops) > 1):
        return None
    if border and not can_fill(border.fill, flat):
        return None
    path = _path(shape.outline, box)
    marks: list[Mark] = [Patch(path, shape.fill, layer.box, even_odd=True)] if shape.fill else []
    if border and border.width:
        marks.append(Clipped(path, (Edge(path, border.fill.color, 2 * border.width),)))
    return Separated(marks, [box], [])


def separated_qr(qr: Qr, box: Box, frame: Frame, flat: bool) -> Separated | None:
    modules = qr_modules(qr.data, qr.level)
    if modules is None or not can_fill(qr.fill, flat):
        return None
    *papers, code = (box_of(stamp.rect, frame) for stamp in qr_stamps(qr, frame.rect(box)))
    count, data = modules.width, modules.tobytes()
    wide, high = code.width / count, code.height / count
    bars = (
        Box(code.x + run.start() * wide, code.y + row * high, len(run[0]) * wide, high)
        for row in range(count)
        for run in re.finditer(b"\xff+", data[row * count : (row + 1) * count])
    )
    marks: list[Mark] = [Patch(box_path(paper), Fill.plain(WHITE), paper) for paper in papers]
    marks.append(Patch(" ".join(map(box_path, bars)), qr.fill, code, is_fine=True))
    return Separated(marks, [box], [])


def separated_photo(picture: Picture, layer: Layer, frame: Frame) -> Separated | None:
    """A JPEG that needs only to be placed and clipped is neither decoded nor compressed again."""
    box = _reach(picture.outline, layer, frame)
    if box is None or picture.mask or picture.recolor or picture.bleed is None:
        return None
    if (size := size_to_draw(picture.asset)) is None or is_svg(picture.asset):
        return None
    area = placed_picture(picture, layer.box, size)
    around = area.inset(-_HAIR, -_HAIR)
    if not (around.holds((box.x, box.y)) and around.holds((box.right, box.bottom))):
        return None
    fineness = size[0] / area.width / frame.x_scale, size[1] / area.height / frame.y_scale
    if not 1 / _FINEST <= min(fineness) <= max(fineness) <= _FINEST:
        return None
    shown = box.width * frame.x_scale * box.height * frame.y_scale
    data = plain_jpeg(picture.asset)
    if data is None or len(data) > _MOST_BYTES_A_PIXEL * shown:
        return None
    photo = Bitmap(area, (round(size[0]), round(size[1])), "RGB", data, is_jpeg=True)
    return Separated([Clipped(_path(picture.outline, box), (photo,))], [box], [])


def _reach(outline: Outline, layer: Layer, frame: Frame) -> Box | None:
    """The layer's box with its bleed. None if that would draw out an edge that is not straight."""
    box, edges = layer.box, layer.box.edges(frame.size)
    if not (frame.bleed and outline.is_straight and any(edges)) or layer.rotation:
        return box
    if outline.shape != "rectangle" or any(outline.radii):
        return None
    grown = box_of(bled(frame.rect(box), edges, frame), frame)
    sides = zip(edges, _sides(grown), _sides(box), strict=True)
    left, top, right, bottom = (far if touches else own for touches, far, own in sides)
    return Box(left, top, right - left, bottom - top)


def _sides(box: Box) -> tuple[float, float, float, float]:
    return box.x, box.y, box.right, box.bottom


@lru_cache(maxsize=512)
def _path(outline: Outline, box: Box) -> str:
    return polygon_path(polygon(outline, box.width, box.height), (box.x, box.y))
