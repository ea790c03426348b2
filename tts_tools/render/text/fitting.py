"""Wraps words into lines, and finds the largest size at which they fit a box."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tts_tools.render.scene import MM_PER_POINT, Box, Text
from tts_tools.render.text.shaping import typeface
from tts_tools.render.text.words import (
    Paragraph,
    Row,
    Word,
    ellipsis,
    has_directions,
    in_reading_order,
    paragraphs,
)
from tts_tools.render.text.wrapping import (
    balanced,
    overhang,
    with_syllables,
    with_words_broken,
    wrap,
)

_SIZE_STEP = 0.25
_RULE_ROOM = 0.55
_BLANK_LINE = 0.45
_ROOM_ABOVE = 0.12
_MOST_BALANCED_LINES = 5
_MOST_WORDS_IN_A_HEADING = 3
_SMALLEST_WHOLE_HEADING = 0.6
"""A title reads better a little smaller than hyphenated. This is a share of its size."""
# Arabic, Indic and South-East Asian letters carry marks far above and below the line.
_TALL_SCRIPT = re.compile("[\u0600-\u109f\u1780-\u17ff]")
_TALL_LINE_HEIGHT = 1.4


class Line(NamedTuple):
    """Lengths are in font sizes. A line with no words is a rule."""

    words: list[tuple[float, Word]]
    """Each after its distance from the line's start."""
    width: float
    baseline: float


@dataclass(frozen=True, slots=True)
class SetText:
    """Text placed in a box. Lengths are millimetres from the box's top left."""

    size: float
    """In points."""
    words: tuple[tuple[float, float, Word], ...]
    """Each after the place where its baseline starts."""
    rules: tuple[Box, ...]
    ink: Box
    overflows: bool


@lru_cache(maxsize=2048)
def set_text(text: Text, width: float, height: float) -> SetText:
    """Hyphenates, then shrinks the text until it fits. What is left over becomes `…`."""
    margin = text.outline.width if text.outline else 0
    setter = _Setter(text, Box(0, 0, width, height).inset(margin, margin))
    smallest = min(text.smallest, text.size)
    if setter.is_a_heading:
        whole = setter.largest(smallest, hyphenate=False)
        if whole and whole.size >= text.size * _SMALLEST_WHOLE_HEADING:
            return whole
    return setter.largest(smallest, hyphenate=text.wrap) or setter.squeezed(smallest)


class _Setter:
    def __init__(self, text: Text, room: Box) -> None:
        self._text, self._room = text, room
        self._paragraphs = paragraphs(text)
        typed = "".join(span.text for span in text.spans)
        face = typeface(text.fonts, text.weight, False, text.letter_spacing)
        self._cap_height = face.cap_height
        tall = _TALL_SCRIPT.search(typed)
        self._line_height = max(text.line_height, _TALL_LINE_HEIGHT if tall else 0)
        everything = [pair for paragraph in self._paragraphs for pair in paragraph or ()]
        self._reorders = not typed.isascii() and has_directions(everything)
        self._overhang = overhang(everything) if self._reorders else 0
        self.is_a_heading = text.wrap and len(everything) <= _MOST_WORDS_IN_A_HEADING

    def largest(self, smallest: float, hyphenate: bool) -> SetText | None:
        if lines := self._fitted(self._text.size, hyphenate):
            return self.place(lines, self._text.size)
        size, lines = smallest, self._fitted(smallest, hyphenate)
        if not lines:
            return None
        low, high = 0, math.ceil((self._text.size - smallest) / _SIZE_STEP)
        while high - low > 1:
            middle = (low + high) // 2
            if attempt := self._fitted(smallest + middle * _SIZE_STEP, hyphenate):
                low, size, lines = middle, smallest + middle * _SIZE_STEP, attempt
            else:
                high = middle
        return self.place(lines, size)

    def _fitted(self, size: float, hyphenate: bool) -> list[Line] | None:
        width, height = self._room_in_ems(size)
        content = self._paragraphs
        lines = self._lines(content, width, balance=False)
        if hyphenate and any(line.width > width for line in lines):
            content = self._with_syllables(width)
            lines = self._lines(content, width, balance=False)
        if not lines or lines[-1].baseline + self._cap_height > height:
            return None
        if max(line.width for line in lines) > width or self._tall(lines) > height:
            return None
        if self._text.align == 0.5 and 1 < len(lines) <= 3 * _MOST_BALANCED_LINES:
            even = self._lines(content, width, balance=True)
            if self._tall(even) <= height and max(line.width for line in even) <= width:
                return even
        return lines

    def _with_syllables(self, width: float) -> list[Paragraph | None]:
        room, language = width - self._overhang, self._text.fonts.hyphenation
        return [p and with_syllables(p, room, language) for p in self._paragraphs]

    def squeezed(self, size: float) -> SetText:
        """Breaks words that are wider than the box, then drops the lines below it."""
        width, height = self._room_in_ems(size)
        content = self._with_syllables(width) if self._text.wrap else self._paragraphs
        content = [p and self._broken(p, width - self._overhang) for p in content]
        lines = self._lines(content, width, balance=False)
        kept = [self._shortened(line, width) if line.width > width else line for line in lines]
        kept = [line for line in kept if line.baseline <= height]
        while kept and self._tall(kept) > height:
            kept.pop()
        while kept and len(kept) < len(lines):
            last = kept.pop()
            if last.words and self._tall([*kept, ended := self._shortened(last, width)]) <= height:
                kept.append(ended)
                break
        return self.place(kept, size, overflows=kept != lines)

    def _broken(self, paragraph: Paragraph, width: float) -> Paragraph:
        if not self._text.wrap:
            paragraph = [(gap, word._replace(hyphens=())) for gap, word in paragraph]
        return with_words_broken(paragraph, width)

    def _shortened(self, line: Line, width: float) -> Line:
        """As much of the line as leaves room for `…`: nothing, if even that is too wide."""
        dots = ellipsis(line.words[-1][1])
        kept, used = [], 0.0
        for start, word in line.words:
            end = start + max(word.advance, word.ink[2])
            if end + dots.ink[2] > width - self._overhang:
                break
            kept.append((start, word))
            used = max(used, end)
        if kept and self._reorders:
            dots = ellipsis(kept[-1][1])
        words = [*kept, (used, dots)]
        _, wide = self._as_read((words, used + dots.ink[2]))
        if wide > width or dots.ink[0] < -used:
            return Line([], 0, math.inf)
        return Line(words, wide, line.baseline)

    def _as_read(self, row: Row) -> Row:
        return in_reading_order(row[0]) if self._reorders and row[0] else row

    def place(self, lines: list[Line], size: float, overflows: bool = False) -> SetText:
        if not any(line.words for line in lines):
            return SetText(size, (), (), Box(0, 0, 0, 0), overflows)
        em, room, text = size * MM_PER_POINT, self._room, self._text
        width, height = self._room_in_ems(size)
        top, bottom = self._ink_range(lines)
        # Capitals are what the eye centres; accents and descenders only have to stay inside.
        spare = height - self._cap_height - lines[-1].baseline
        above = spare * text.valign + _ROOM_ABOVE * (1 - 2 * text.valign)
        first = min(max(above + self._cap_height, -top), height - bottom)
        words, rules = [], []
        for line in lines:
            x, y = (
                room.x + (width - line.width) * text.align * em,
                room.y + (first + line.baseline) * em,
            )
            placed, _ = self._as_read((line.words, line.width))
            words += [(x + start * em, y, word) for start, word in placed]
            if not line.words:
                indent = room.width * 0.1 * (text.align == 0.5)
                rules.append(Box(room.x, y, room.width, 0.04 * em).inset(indent, 0))
        left = min(x + word.ink[0] * em for x, _, word in words) - room.x
        right = max(x + word.ink[2] * em for x, _, word in words) + room.x
        ink = Box(left, (first + top) * em, right - left, (bottom - top) * em + 2 * room.y)
        return SetText(size, tuple(words), tuple(rules), ink, overflows)

    def _room_in_ems(self, size: float) -> tuple[float, float]:
        em = size * MM_PER_POINT
        return self._room.width / em, self._room.height / em

    def _lines(self, content: list[Paragraph | None], width: float, balance: bool) -> list[Line]:
        text, lines, baseline = self._text, [], 0.0
        width -= self._overhang
        for paragraph in content:
            if paragraph is None:
                lines.append(Line([], 0, baseline - self._cap_height))
                baseline += _RULE_ROOM
                continue
            if not paragraph:
                baseline += _BLANK_LINE
                continue
            rows = wrap(paragraph, width if text.wrap else math.inf)
            if balance and 1 < len(rows) <= _MOST_BALANCED_LINES:
                rows = balanced(paragraph, rows, width)
            for row in rows:
                lines.append(Line(row[0], self._as_read(row)[1], baseline))
                baseline += self._line_height
            baseline += text.paragraph_gap
        return lines

    def _ink_range(self, lines: list[Line]) -> tuple[float, float]:
        tops, bottoms = [], []
        for words, _, baseline in lines:
            if words:
                _, above, _, below = zip(*[word.ink for _, word in words], strict=True)
                tops.append(baseline + min(above))
                bottoms.append(baseline + max(below))
        top, bottom = min(tops, default=0), max(bottoms, default=0)
        return min(top, -self._cap_height), max(bottom, lines[-1].baseline)

    def _tall(self, lines: list[Line]) -> float:
        top, bottom = self._ink_range(lines)
        return bottom - top
