"""Sets blocks as strips.

Text is set as on the cards, so every script, font and emoji that they show is here too. Lengths
are in millimetres.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tts_tools.base.batches import batches
from tts_tools.game.colors import WHITE, Color, mix
from tts_tools.render.rulebook.document import (
    Aside,
    Block,
    BoxEntry,
    BoxList,
    Bullets,
    Divider,
    Figure,
    Figures,
    Heading,
    Passage,
    Passages,
    Prose,
    Tabulation,
    every_block,
    words_of,
)
from tts_tools.render.rulebook.strips import (
    PageMark,
    PanelMark,
    PictureMark,
    Strip,
    WordMark,
    moved,
    spaced,
    stacked,
)
from tts_tools.render.rulebook.theme import INK, Theme
from tts_tools.render.scene import MM_PER_POINT, Box, Fill, Scene, Span, Text
from tts_tools.render.text.direction import starts_at_the_right
from tts_tools.render.text.markup import ICON, clean, typeset_apostrophes
from tts_tools.render.text.words import has_directions, in_reading_order, paragraphs
from tts_tools.render.text.wrapping import with_words_broken, wrap

_LEADING = 1.36
_HEADING_SCALES = {1: 2.3, 2: 1.6, 3: 1.22}
_NARROWEST = 12
_FIGURE_GAP = 4
_CARD_SCALE = 0.8
_SMALLEST_FIGURE = 16
_SMALLEST_SHRINK = 0.55
_STRUCK: Color = (121, 119, 118, 255)
"""Marks the words that get a line through them, since a span has no such style."""


@dataclass(frozen=True, slots=True)
class TextColumn:
    """Sets blocks at one width. No strip is higher than `tallest`."""

    theme: Theme
    width: float
    tallest: float
    points: float
    leftwards: bool = False
    align: float | None = None
    largest_figure: float = 1000
    weight: int = 400

    @property
    def em(self) -> float:
        return self.points * MM_PER_POINT

    def blocks(self, blocks: Sequence[Block]) -> list[Strip]:
        strips: list[Strip] = []
        leads_in = False
        for block in blocks:
            made = self._block(block)
            follows_heading = strips and strips[-1].keeps_next and not isinstance(block, Heading)
            if isinstance(block, Figures | Tabulation | Bullets) and strips and leads_in:
                strips[-1] = replace(strips[-1], keeps_next=True)
            leads_in = isinstance(block, Prose) and words_of(block.passages).endswith((":", "："))
            strips += spaced(made, made[0].space * 0.8) if made and follows_heading else made
        return strips

    def _block(self, block: Block) -> list[Strip]:
        match block:
            case Heading():
                return self.heading(block)
            case Prose():
                return spaced(self.lines(block.passages), self.em * 0.55)
            case Bullets():
                return spaced(list(self._bullets(block)), self.em * 0.5)
            case Aside():
                return spaced(list(self._aside(block)), self.em * 0.8)
            case Tabulation():
                return spaced(list(self._table(block)), self.em * 0.9)
            case Divider():
                return [Strip(self.em / 2, (self.rule(0, 0.3),), self.em)]
            case Figures():
                return list(self._figures(block.figures))
            case BoxList():
                return list(self._box_list(block.entries))

    def rule(self, y: float, thickness: float) -> PanelMark:
        return PanelMark(Box(0, y, self.width, thickness), mix(self.theme.strong, WHITE, 0.7))

    def lines(
        self, passages: Passages, color: Color = INK, is_heading: bool = False
    ) -> list[Strip]:
        theme, em, room = self.theme, self.em, self.width / self.em
        fonts = theme.heading_fonts if is_heading else theme.body_fonts
        weight = theme.heading_weight if is_heading else self.weight
        spans = tuple(typeset_apostrophes(_spans(passages, theme)))
        text = Text(spans, fonts, Fill.plain(color), 1, 1, weight, 0, 0, True, 1, 0, 0, None)
        leftwards = self.leftwards or starts_at_the_right(words_of(passages))
        align = float(leftwards) if self.align is None else self.align
        height = em * (1.2 if is_heading else _LEADING)
        strips = []
        for paragraph in paragraphs(text):
            for row in wrap(with_words_broken(paragraph, room), room) if paragraph else [([], 0.0)]:
                words, used = in_reading_order(row[0]) if has_directions(row[0]) else row
                x, baseline = (room - used) * align, height / 2 + 0.32 * em
                marks = [
                    WordMark(Box((x + start) * em, baseline, word.advance * em, em), word, color)
                    for start, word in words
                ]
                strips.append(Strip(height, (*marks, *_strokes(marks))))
        # Neither the first line nor the last stands alone on a page.
        for index in {0, len(strips) - 2} if len(strips) > 1 else ():
            strips[index] = replace(strips[index], keeps_next=True)
        return strips

    def heading(self, heading: Heading) -> list[Strip]:
        large = replace(self, points=self.points * _HEADING_SCALES.get(heading.level, 1.05))
        strips = large.lines(heading.passages, self.theme.strong, is_heading=True)
        if heading.level <= 2:
            bar = Box(self.width - 14 if self.leftwards else 0, 0.5, 14, 0.9)
            strips.append(Strip(1.6, (self.rule(0.8, 0.3), PanelMark(bar, self.theme.strong))))
        strips = [replace(strip, keeps_next=True) for strip in strips]
        return [replace(s, heading=heading, space=large.em) for s in strips[:1]] + strips[1:]

    def _indented(self, indent: float) -> tuple["TextColumn", float]:
        """A narrower column, and where it starts."""
        indent = max(min(indent, self.width - _NARROWEST), 0)
        return replace(self, width=self.width - indent), 0 if self.leftwards else indent

    def _bullets(self, bullets: Bullets) -> Iterator[Strip]:
        digits = len(str((bullets.start or 0) + len(bullets.items))) if bullets.start else 1
        inner, x = self._indented(indent := self.em * (1.1 + 0.55 * digits))
        margin = replace(self, width=indent * 3, align=float(not self.leftwards), leftwards=False)
        gap = self.em * 0.45
        at = inner.width + gap if self.leftwards else x - gap - margin.width
        for number, item in enumerate(bullets.items, bullets.start or 0):
            numeral = f".{number}" if self.leftwards else f"{number}."
            sign = Passage("•" if bullets.start is None else numeral, bold=True)
            [label] = margin.lines((sign,), self.theme.strong)
            first, *rest = [
                replace(strip, marks=moved(strip.marks, x, 0)) for strip in inner.blocks(item)
            ] or [Strip(label.height)]
            marks = (*moved(label.marks, at, 0), *first.marks)
            yield from (replace(first, marks=marks, space=self.em * 0.25), *rest)

    def _aside(self, aside: Aside) -> Iterator[Strip]:
        pad = self.em * 0.6
        inner = replace(self, width=max(self.width - 3.5 * pad, _NARROWEST))
        edge = self.width - 1 if self.leftwards else 0
        strips = spaced(inner.blocks(aside.blocks), 0)
        strips[-1:] = [replace(last, keeps_next=True) for last in strips[-1:]]
        for strip in (Strip(pad, keeps_next=True), *strips, Strip(pad)):
            height = strip.space + strip.height
            # A little too high, or viewers show a seam between two strips.
            ground = PanelMark(Box(0, 0, self.width, height + 0.2), self.theme.tint)
            bar = PanelMark(Box(edge, 0, 1, height + 0.2), self.theme.strong)
            marks = (ground, bar, *moved(strip.marks, 1.9 * pad, strip.space))
            yield replace(strip, height=height, marks=marks, space=0)

    def _table(self, table: Tabulation) -> Iterator[Strip]:
        # Wider for more text, but by less than in proportion, so that short columns stay legible.
        weights = [max(4, *map(_length, cells)) ** 0.6 for cells in zip(*table.rows, strict=True)]
        widths = [self.width * weight / sum(weights) for weight in weights]
        is_crowded = min(widths) < 4 * self.em
        points = self.points * (0.75 if is_crowded else 0.93)
        pad = self.em * (0.2 if is_crowded else 0.45)
        for number, row in enumerate(table.rows):
            cells = [
                stacked(replace(cell, weight=400 if number else 700).blocks(blocks))
                for blocks, width, align in zip(row, widths, table.aligns, strict=True)
                for cell in [self._cell(max(width - 2 * pad, 1), points, align)]
            ]
            height = max(cell.height for cell in cells) + 2 * pad
            if height > self.tallest or min(widths) < 2 * self.em:
                yield from self.blocks([*(block for cell in row for block in cell), Divider()])
                continue
            ground = PanelMark(Box(0, 0, self.width, height), self.theme.tint)
            marks: list[PageMark] = [*[ground] * (not number), self.rule(height - 0.2, 0.2)]
            has_picture = any(isinstance(mark, PictureMark) for c in cells for mark in c.marks)
            for index, cell in enumerate(cells):
                x = sum(widths[index + 1 :] if self.leftwards else widths[:index]) + pad
                marks += moved(cell.marks, x, (height - cell.height) / 2 if has_picture else pad)
            yield Strip(height, tuple(marks), keeps_next=not number)
        yield Strip(self.em * 0.3)

    def _cell(self, width: float, points: float, align: float | None) -> "TextColumn":
        return replace(self, width=width, points=points, align=align, largest_figure=5.5 * self.em)

    def _figures(self, figures: Sequence[Figure]) -> Iterator[Strip]:
        """In centred rows of even length. They shrink a little if that saves a row."""
        widths = [self._figure_width(figure) for figure in figures]
        tight = sum(widths) * _SMALLEST_SHRINK + _FIGURE_GAP * (len(widths) - 1)
        each = -(-len(figures) // min(int(tight // self.width) + 1, len(figures)))
        rows = batches(list(zip(figures, widths, strict=True)), each)
        room = max(self.width - _FIGURE_GAP * (each - 1), 1)
        shrink = min(1, *(room / sum(width for _, width in row) for row in rows))
        for row in rows:
            shown = [(figure, width * shrink) for figure, width in row]
            yield self._figure_row(shown[::-1] if self.leftwards else shown)

    def _figure_width(self, figure: Figure) -> float:
        width, height = figure.size
        wanted = width
        if figure.share:
            wanted = self.width * figure.share
        elif isinstance(figure.source, Scene):
            wanted = max(width * _CARD_SCALE, min(_SMALLEST_FIGURE, 2 * width))
        highest = min(self.tallest * (0.85 if figure.share else 0.45), self.largest_figure)
        return min(wanted, self.width, highest * width / height)

    def _figure_row(self, shown: list[tuple[Figure, float]]) -> Strip:
        heights = [width * figure.size[1] / figure.size[0] for figure, width in shown]
        spare = self.width - sum(width for _, width in shown) + _FIGURE_GAP
        # A small piece's caption may be wider than the piece.
        gap = min(spare / len(shown), 18 if any(w < 35 for _, w in shown) else _FIGURE_GAP)
        x, bottom, below = (spare - _FIGURE_GAP - gap * (len(shown) - 1)) / 2, max(heights), 0.0
        marks: list[PageMark] = []
        for (figure, width), height in zip(shown, heights, strict=True):
            marks.append(PictureMark(Box(x, bottom - height, width, height), figure.source))
            room = self.width if len(shown) == 1 else max(width + gap - 2, 2)
            small = replace(self, width=room, points=self.points * 0.85, align=0.5)
            caption = stacked(small.lines((Passage(figure.caption, italic=True),))[:6])
            marks += moved(caption.marks, x + (width - room) / 2, bottom + 1.2)
            x, below = x + width + gap, max(below, caption.height and caption.height + 1.2)
        is_in_a_cell = self.largest_figure < self.tallest
        return Strip(bottom + below + self.em * 0.4 * (not is_in_a_cell), (*marks,), self.em)

    def _box_list(self, entries: Sequence[BoxEntry]) -> Iterator[Strip]:
        across = 2 if self.width > 130 and len(entries) > 1 else 1
        cell = replace(self, width=(self.width - _FIGURE_GAP * (across - 1)) / across)
        for some in batches(entries, across):
            row = [cell._box_entry(entry) for entry in some]
            step = cell.width + _FIGURE_GAP
            places = [(across - 1 - n if self.leftwards else n) * step for n in range(across)]
            height, marks = max(entry.height for entry in row), list[PageMark]()
            for entry, x in zip(row, places, strict=False):
                marks += moved(entry.marks, x, (height - entry.height) / 2)
            yield Strip(height, tuple(marks), self.em * 0.7)

    def _box_entry(self, entry: BoxEntry) -> Strip:
        wide = min(7.5 * self.em, self.width / 2.5)
        inner, x = self._indented(wide + 3)
        detail = replace(inner, points=self.points * 0.88).lines((Passage(entry.detail),))
        words = stacked([*inner.lines((Passage(entry.title, bold=True),))[:4], *detail[:12]])
        height = max(words.height, wide * 0.68 if entry.samples else 0)
        marks = list(moved(words.marks, x, (height - words.height) / 2))
        middle = self.width - wide / 2 if self.leftwards else wide / 2
        for index, scene in reversed(list(enumerate(entry.samples))):
            scale = min(wide * 0.55 / scene.size.width, wide * 0.66 / scene.size.height)
            width, high = scene.size.width * scale, scene.size.height * scale
            shift = (index - (len(entry.samples) - 1) / 2) * wide * 0.22
            box = Box(middle + shift - width / 2, (height - high) / 2, width, high)
            marks.append(PictureMark(box, scene))
        return Strip(height, tuple(marks))


def _spans(passages: Passages, theme: Theme) -> Iterator[Span]:
    for passage, following in zip(passages, (*passages[1:], Passage("")), strict=False):
        color = _STRUCK if passage.struck else theme.strong if passage.card else None
        text = ICON if passage.symbol else clean(passage.text)
        yield Span(text, passage.bold, passage.italic, color=color, symbol=passage.symbol)
        if passage.link not in ("", following.link, passage.text):
            yield Span(f" ({passage.link})", small=True)


def _strokes(marks: Sequence[WordMark]) -> Iterator[PanelMark]:
    for (x, y, _, em), word, _ in marks:
        for atom in (atom for atom in word.atoms if atom.style.color == _STRUCK):
            line = Box(x + (atom.x - 0.12) * em, y - 0.3 * em, (atom.advance + 0.24) * em, em / 16)
            yield PanelMark(line, _STRUCK)


def _length(cell: Sequence[Block]) -> int:
    texts = (b.passages for b in every_block(cell) if isinstance(b, Prose))
    return sum(len(words_of(passages)) for passages in texts) or 12 * bool(cell)
