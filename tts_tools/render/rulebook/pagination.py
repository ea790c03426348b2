"""Puts the rules on pages: the cover with its contents, the text, and a booklet's order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tts_tools.game.colors import WHITE, mix
from tts_tools.render.rulebook.document import (
    Cover,
    Heading,
    Passage,
    Prose,
    RulesDocument,
    every_block,
    words_of,
)
from tts_tools.render.rulebook.setting import TextColumn
from tts_tools.render.rulebook.strips import (
    LinkMark,
    PageMark,
    PanelMark,
    PictureMark,
    Strip,
    moved,
    spaced,
    stacked,
)
from tts_tools.render.scene import Box
from tts_tools.render.text.direction import starts_at_the_right

_FANS = ((0, -1, 1, -2, 2), (0.5, -0.5, 1.5, -1.5))
_MOST_ENTRIES_WITH_SUBHEADINGS = 24


@dataclass(slots=True)
class RulesPage:
    marks: list[PageMark] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)


class Book:
    """The document on pages of one size, in millimetres."""

    def __init__(self, document: RulesDocument, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._document, self._theme = document, document.theme
        self._margin = margin = min(24, width / 10)
        prose = (b for b in every_block(document.blocks) if isinstance(b, Prose))
        directions = [starts_at_the_right(words_of(block.passages)) for block in prose]
        self.leftwards = sum(directions) > len(directions) / 2
        points = min(max(6 + width / 38, 7), 11.5)
        room = width - 2 * margin, height - 2.1 * margin
        self._column = TextColumn(self._theme, *room, points, self.leftwards)
        if document.cover:
            self.pages = self._with_cover(document.cover)
        else:
            self.pages = self._paged(self._column.blocks(document.blocks))
        for number, page in enumerate(self.pages, 1):
            page.marks += self._footer(number) if number > 1 or not document.cover else ()

    def _with_cover(self, cover: Cover) -> list[RulesPage]:
        first, *rest = blocks = self._document.blocks
        levels = [block.level for block in rest if isinstance(block, Heading)]
        if isinstance(first, Heading) and first.level < min(levels):
            cover, blocks = replace(cover, title=first.passages), tuple(rest)
        text = self._paged(self._column.blocks((*blocks, *cover.appendix)))
        entries = [(n, heading) for n, page in enumerate(text) for heading in page.headings]
        top = min(heading.level for _, heading in entries)
        entries = [entry for entry in entries if entry[1].level <= top + 1]
        if len(entries) > _MOST_ENTRIES_WITH_SUBHEADINGS:
            entries = [entry for entry in entries if entry[1].level == top]

        def front(pages_before: int) -> list[RulesPage]:
            title = Heading(2, (Passage(cover.contents_title),))
            strips = [replace(strip, heading=None) for strip in self._column.heading(title)]
            lines = (self._entry(h, h.level > top, pages_before + n) for n, h in entries)
            return self._paged([*self._title(cover), *strips, *lines])

        return [*front(len(front(0))), *text]

    def _title(self, cover: Cover) -> Iterator[Strip]:
        """A panel in the game's colour, with its name over a fan of its cards."""
        column, theme, em = replace(self._column, align=0.5), self._theme, self._column.em
        inner = replace(column, width=column.width - 4 * em)
        scale = 4.2 if len(words_of(cover.title)) < 20 else 2.4
        large = replace(inner, points=column.points * scale)
        title = stacked(large.lines(cover.title, theme.on_ground, is_heading=True)[:3])
        byline = stacked(inner.lines((Passage(cover.byline),), theme.on_ground)[:2])
        top = 2.2 * em + title.height + byline.height + em
        card = min(column.tallest * 0.27, column.width * 0.4) if cover.faces else 0
        panel = Box(0, 0, column.width, top + card * 1.14 + 1.8 * em)
        marks: list[PageMark] = [
            PanelMark(panel, theme.ground),
            PanelMark(panel.inset(em / 2, em / 2), theme.accent),
            PanelMark(panel.inset(em / 2 + 0.35, em / 2 + 0.35), theme.ground),
            *moved(title.marks, 2 * em, 2.2 * em),
            *moved(byline.marks, 2 * em, 2.2 * em + title.height),
        ]
        places = _FANS[1 - len(cover.faces) % 2]
        for face, place in reversed(list(zip(cover.faces, places, strict=False))):
            fit = min(card / face.size.height, card * 0.85 / face.size.width)
            width, height = face.size.width * fit, face.size.height * fit
            x, y = column.width / 2 + place * card * 0.35, top + card * (0.5 + 0.025 * place**2)
            box = Box(x - width / 2, y - height / 2, width, height)
            marks.append(PictureMark(box, face, 7 * place))
        yield Strip(panel.height, tuple(marks))
        yield from spaced(column.lines((Passage(cover.description, italic=True),)), 1.3 * em)

    def _entry(self, heading: Heading, is_minor: bool, page: int) -> Strip:
        column, em = self._column, self._column.em
        indent = 1.2 * em * is_minor
        words = replace(column, width=column.width - 3 * em - indent)
        name = stacked(words.lines(heading.passages)[:3])
        other_end = replace(column, align=float(not self.leftwards))
        [number] = other_end.lines((Passage(str(page + 1), bold=True),), self._theme.strong)
        height = name.height + 0.3 * em
        marks = (
            *moved(name.marks, 3 * em if self.leftwards else indent, 0.1 * em),
            *moved(number.marks, 0, 0.1 * em),
            PanelMark(Box(0, height - 0.15, column.width, 0.15), self._theme.tint),
            LinkMark(Box(0, 0, column.width, height), page),
        )
        return Strip(height, marks)

    def _paged(self, strips: Sequence[Strip]) -> list[RulesPage]:
        pages, y, tallest = [RulesPage()], 0.0, self._column.tallest
        # What each strip needs together with those that must follow it on its page.
        needs = [0.0] * (len(strips) + 1)
        for index in reversed(range(len(strips))):
            strip = strips[index]
            needs[index] = strip.space + strip.height + needs[index + 1] * strip.keeps_next
        for strip, need in zip(strips, needs, strict=False):
            if y and y + (need if need <= tallest else strip.space + strip.height) > tallest:
                pages.append(RulesPage())
                y = 0
            y += strip.space if y else 0
            pages[-1].marks += moved(strip.marks, self._margin, self._margin * 0.9 + y)
            pages[-1].headings += [strip.heading] if strip.heading else []
            y += strip.height
        return pages

    def _footer(self, number: int) -> tuple[PageMark, ...]:
        small = replace(self._column, points=self._column.points * 0.78, align=0.5)
        words = Passage(f"{self._document.title[:70]}  ·  {number}")
        line = small.lines((words,), mix(self._theme.strong, WHITE, 0.25))[-1]
        return moved(line.marks, self._margin, self.height - self._margin * 0.85)


def booklet_order(pages: int, leftwards: bool = False) -> list[tuple[int | None, ...]]:
    """The left and right page on each side of each sheet, to fold in one stack. None is blank."""
    last = -(-pages // 4) * 4 - 1
    sides = ((n, last - n) if n % 2 != leftwards else (last - n, n) for n in range(last // 2 + 1))
    return [tuple(page if page < pages else None for page in side) for side in sides]
