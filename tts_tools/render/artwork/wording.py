"""Text and icons as marks, at the places that measuring decided."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tts_tools.game.colors import Color, contrasting
from tts_tools.render.artwork.letters import glyph_path, letter_runs
from tts_tools.render.artwork.marks import (
    Edge,
    Mark,
    Patch,
    Separated,
    Writing,
    box_path,
    can_fill,
    polygon_path,
)
from tts_tools.render.outlines import polygon
from tts_tools.render.paint.glyphs import ON_A_DISC, RULE_OPACITY, symbol_stamps, text_stamps
from tts_tools.render.paint.stamps import Frame, colored, rect_at
from tts_tools.render.scene import MM_PER_POINT, Box, Fill, Icon, Outline, Point, Symbol, Text
from tts_tools.render.text.fitting import set_text
from tts_tools.render.text.shaping import shape_icon
from tts_tools.render.text.words import Atom, Word

_LEAST_SPACE = 0.1
_WIDEST_SPACE = 1.0


class SetAtom(NamedTuple):
    atom: Atom
    origin: Point
    """Where its word's baseline starts."""
    em: float
    space: float
    """The gap after it, in font sizes."""

    @property
    def start(self) -> Point:
        x, y = self.origin
        return x + self.atom.x * self.em, y - self.atom.style.rise * self.em

    @property
    def size(self) -> float:
        return self.em * self.atom.style.scale

    @property
    def ink(self) -> Box:
        left, top, right, bottom = (side * self.em for side in self.atom.ink)
        return Box(self.origin[0] + left, self.origin[1] + top, right - left, bottom - top)

    def writing(self, color: Color | None, may_overprint: bool = True) -> list[Mark]:
        shaped, style = self.atom.shaped, self.atom.style
        if shaped is None:
            return []
        runs = letter_runs(shaped, style.face.spacing, bool(style.level % 2), self.space)
        return [Writing(self.start, self.size, run, color, may_overprint) for run in runs]

    def path(self) -> str:
        return glyph_path(self.atom.shaped, self.start, self.size) if self.atom.shaped else ""


def line_atoms(words: list[tuple[Point, Word]], em: float) -> Iterator[SetAtom]:
    """From the left, whichever way they are read, which is how viewers expect a line."""
    atoms = [(x + atom.x * em, (x, y), atom) for (x, y), word in words for atom in word.atoms]
    atoms.sort(key=lambda each: each[0])
    for index, (left, origin, atom) in enumerate(atoms, 1):
        gap = (atoms[index][0] - left) / em - atom.advance if index < len(atoms) else 0
        space = min(round(gap / atom.style.scale, 2), _WIDEST_SPACE) if gap > _LEAST_SPACE else 0
        yield SetAtom(atom, origin, em, space)


def _atoms(text: Text, box: Box) -> Iterator[SetAtom]:
    setting = set_text(text, box.width, box.height)
    for _, line in groupby(setting.words, lambda placed: placed[1]):
        words = [((box.x + x, box.y + y), word) for x, y, word in line]
        yield from line_atoms(words, setting.size * MM_PER_POINT)


def unseen_text(text: Text, box: Box) -> list[Mark]:
    """Makes text that is pixels searchable."""
    return [mark for each in _atoms(text, box) for mark in each.writing(None)]


def separated_text(text: Text, box: Box, frame: Frame, flat: bool) -> Separated | None:
    atoms, ink = list(_atoms(text, box)), text.fill.color
    tints = [Fill.plain(each.atom.style.color) for each in atoms if each.atom.style.color]
    if not all(can_fill(fill, flat) for fill in (text.fill, *tints)):
        return None
    whole = Separated([], [each.ink for each in atoms if each.atom.shaped], [])
    graded = []
    for each in atoms:
        style = each.atom.style
        if style.symbol:
            _add_symbol(whole, style.symbol, each.ink, Fill.plain(style.color or ink), frame, flat)
        elif style.color or len(text.fill.stops) == 1:
            whole.marks.extend(each.writing(style.color or ink, not text.outline))
        else:
            whole.marks.extend(each.writing(None))
            graded.append(each)
    if path := " ".join(filter(None, map(SetAtom.path, graded))):
        whole.marks.append(Patch(path, text.fill, _around([each.ink for each in graded])))
    if atoms and (outline := text.outline):
        is_plain = len(outline.fill.stops) == 1 and can_fill(outline.fill, flat)
        if is_plain and all(each.atom.shaped for each in atoms):
            path = " ".join(map(SetAtom.path, atoms))
            whole.marks.insert(0, Edge(path, outline.fill.color, 2 * outline.width))
        else:
            whole.beneath[:0] = text_stamps(text, box, frame)[:1]
    faint = (*ink[:3], round(ink[3] * RULE_OPACITY))
    for rule in set_text(text, box.width, box.height).rules:
        rule = rule._replace(x=box.x + rule.x, y=box.y + rule.y)
        if flat:
            whole.beneath.append(colored(faint, frame.rect(rule), None))
        else:
            whole.marks.append(Patch(box_path(rule), Fill.plain(faint), rule))
    return whole


def separated_icon(icon: Icon, box: Box, flat: bool) -> Separated | None:
    margin, outline = icon.outline.width if icon.outline else 0, icon.outline
    areas = _symbol_areas(icon.symbol, box.inset(margin, margin), icon.fill, flat)
    if not areas or (outline and (len(outline.fill.stops) > 1 or not can_fill(outline.fill, flat))):
        return None
    edge = [Edge(areas[0].path, outline.fill.color, 2 * margin)] if outline else []
    return Separated([*edge, *areas], [box], [])


def _add_symbol(
    whole: Separated, symbol: Symbol, square: Box, fill: Fill, frame: Frame, flat: bool
) -> None:
    if areas := _symbol_areas(symbol, square, fill, flat):
        whole.marks.extend(areas)
        whole.inked.append(square)
    else:
        side = max(round(square.width * frame.x_scale), 1)
        rect = rect_at(*frame.point(square.x, square.y), (side, side))
        whole.beneath.extend(symbol_stamps(symbol, rect, fill))


def _symbol_areas(symbol: Symbol, box: Box, fill: Fill, flat: bool) -> list[Patch]:
    """Shapes and not letters, since an icon's character means nothing to a search."""
    if symbol.picture or symbol.label or not symbol.glyph:
        return []
    (x, y), side, areas = box.center, min(box.width, box.height), []
    if symbol.disc:
        disc = polygon_path(polygon(Outline("circle"), side, side), (x - side / 2, y - side / 2))
        areas.append(Patch(disc, Fill.plain(symbol.disc), box))
        fill, side = Fill.plain(contrasting(symbol.disc)), side * ON_A_DISC
    shaped, corner = shape_icon(symbol.glyph), (x - side / 2, y - side / 2)
    font, glyph, _, base, scale, _ = shaped.glyphs[0]
    left, top, width, height = (length * scale * side for length in font.get_glyph_extents(glyph))
    span = Box(corner[0] + left, corner[1] + base * side - top, width, -height)
    fill = Fill.plain(symbol.color) if symbol.color else fill
    areas.append(Patch(glyph_path(shaped, corner, side), fill, span, is_fine=True))
    return areas if all(area.path and can_fill(area.fill, flat) for area in areas) else []


def _around(boxes: list[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)
