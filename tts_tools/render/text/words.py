"""Cuts styled text into words: the pieces between which a line may break."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from tts_tools.game.colors import Color
from tts_tools.render.emoji import split_at_emoji
from tts_tools.render.fonts import FontStack
from tts_tools.render.scene import Symbol, Text
from tts_tools.render.text.breaks import SOFT_HYPHEN, unbreakable
from tts_tools.render.text.direction import left_to_right, levels_of
from tts_tools.render.text.markup import RULE, clean
from tts_tools.render.text.shaping import Ink, Shaped, Typeface, clusters, shape, typeface

ICON_SIZE = 1.0
LONGEST_HYPHENATED = 80
_ICON_MARGIN = 0.05
_SMALL = 0.86
_RAISED = 0.65


class Style(NamedTuple):
    face: Typeface
    scale: float
    color: Color | None
    symbol: Symbol | None
    level: int = 0
    """Odd where the text runs from the right."""
    rise: float = 0


Run = tuple[str, Style]


class Atom(NamedTuple):
    """A part of a word in one style, `x` font sizes from the word's start."""

    x: float
    text: str
    style: Style
    shaped: Shaped | None
    """None for an icon."""
    ink: Ink
    advance: float

    def moved_to(self, x: float) -> "Atom":
        left, top, right, bottom = self.ink
        return self._replace(x=x, ink=(left + x - self.x, top, right + x - self.x, bottom))


class Word(NamedTuple):
    """Its atoms stand in the order typed, until `in_reading_order` has placed them."""

    atoms: tuple[Atom, ...]
    advance: float
    ink: Ink
    hyphens: tuple[int, ...] = ()
    """After how many characters it may be broken with a hyphen."""
    gap_level: int = 0
    """The level of the space before it."""

    @property
    def text(self) -> str:
        return "".join(atom.text for atom in self.atoms)

    @property
    def width(self) -> float:
        return self.ink[2] - min(self.ink[0], 0)


Paragraph = list[tuple[float, Word]]
"""Each word after the gap before it."""
Row = tuple[list[tuple[float, Word]], float]
"""Each word after its distance from the line's start, and the line's width."""


def paragraphs(text: Text) -> list[Paragraph | None]:
    """The text between line breaks. None is a dividing rule."""
    lines: list[list[Run]] = [[]]
    for span in text.spans:
        weight = min(max(700, text.weight + 300), 900) if span.bold else text.weight
        face = typeface(text.fonts, weight, span.italic, text.letter_spacing)
        scale = (_SMALL if span.small else 1) * (_RAISED if span.rise else 1)
        style = Style(face, scale, span.color, span.symbol, rise=span.rise)
        first, *rest = span.text.split("\n")
        lines[-1] += _with_emoji(first, style)
        lines += [_with_emoji(part, style) for part in rest]
    found: list[Paragraph | None] = []
    for runs in lines:
        if "".join(part for part, _ in runs) == RULE:
            found += [None] if found else []
        elif words := list(_words(runs)):
            found.append(words)
        elif found and found[-1]:
            found.append([])
    while found and not found[-1]:
        found.pop()
    # A rule needs no blank line above it.
    pairs = zip(found, [*found[1:], []], strict=False)
    return [paragraph for paragraph, following in pairs if paragraph != [] or following is not None]


def one_line(text: str, fonts: FontStack, weight: int, spacing: float = 0) -> Word:
    """Plain text as one word that is ready to draw, for a label."""
    line = " ".join(clean(text).split())
    style = Style(typeface(fonts, weight, False, spacing), 1, None, None)
    whole = word(tuple(_with_levels(_with_emoji(line or " ", style))))
    placed, _ = in_reading_order([(0, whole)])
    return _joined([part.atoms[0].moved_to(start) for start, part in placed])


def _with_emoji(text: str, style: Style) -> list[Run]:
    if text.isascii() or style.symbol:
        return [(text, style)]
    return [
        (part, style._replace(symbol=Symbol(picture=picture)) if picture else style)
        for part, picture in split_at_emoji(text, style.face.is_in_named_font, style.face.can_draw)
    ]


def _with_levels(runs: list[Run]) -> list[Run]:
    if (levels := levels_of("".join(text for text, _ in runs))) is None:
        return runs
    found, start = [], 0
    for text, style in runs:
        own = levels[start : start + 1] * len(text) if style.symbol else levels[start:]
        for level, group in groupby(zip(text, own, strict=False), lambda pair: pair[1]):
            found.append(
                ("".join(character for character, _ in group), style._replace(level=level))
            )
        start += len(text)
    return found


def _words(runs: list[Run]) -> Iterator[tuple[float, Word]]:
    runs = _with_levels([run for run in runs if run[0]])
    line = "".join(text for text, _ in runs)
    ends = list(accumulate(len(text) for text, _ in runs))
    between_icons = {
        end
        for end, (a, b) in zip(ends, pairwise(runs), strict=False)
        if a[1].symbol and b[1].symbol
    }
    index = previous_end = 0
    for start, end in unbreakable(line, between_icons):
        if not (typed := line[start:end]).strip(SOFT_HYPHEN):
            continue
        spaced = bool(line[previous_end:start].strip("\u200b"))
        while ends[index] <= previous_end:
            index += 1
        gap_level, previous_end, parts = runs[index][1].level, end, []
        while start < end:
            while ends[index] <= start:
                index += 1
            stop = min(end, ends[index])
            if part := line[start:stop].replace(SOFT_HYPHEN, ""):
                parts.append((part, runs[index][1]))
            start = stop
        made, first = word(tuple(parts)), parts[0][1]
        if gap_level or SOFT_HYPHEN in typed:
            made = made._replace(hyphens=_soft_hyphens(typed), gap_level=gap_level)
        yield first.face.space * first.scale * spaced, made


def _soft_hyphens(typed: str) -> tuple[int, ...]:
    *places, length = accumulate(map(len, filter(None, typed.split(SOFT_HYPHEN))))
    return tuple(places) if length <= LONGEST_HYPHENATED else ()


@lru_cache(maxsize=10_000)
def word(parts: tuple[Run, ...]) -> Word:
    atoms, pen = [], 0.0
    for index, (text, style) in enumerate(parts):
        if style.symbol:
            shaped, advance = None, ICON_SIZE + 2 * _ICON_MARGIN
            top = -(style.face.cap_height + ICON_SIZE) / 2
            ink = _ICON_MARGIN, top, _ICON_MARGIN + ICON_SIZE, top + ICON_SIZE
        else:
            shaped = shape(style.face, text, _neighbours(parts, index) if style.level % 2 else None)
            advance, ink = shaped.advance, shaped.ink
        left, top, right, bottom = (side * style.scale for side in ink)
        top, bottom, advance = top - style.rise, bottom - style.rise, advance * style.scale
        atoms.append(
            Atom(pen, text, style, shaped, (pen + left, top, pen + right, bottom), advance)
        )
        pen += advance
    return _joined(atoms)


def _neighbours(parts: tuple[Run, ...], index: int) -> tuple[str, str]:
    before = parts[index - 1][0][-3:] if index else ""
    return before, parts[index + 1][0][:3] if index + 1 < len(parts) else ""


def _joined(atoms: list[Atom]) -> Word:
    lefts, tops, rights, bottoms = zip(*(atom.ink for atom in atoms), strict=True)
    ink = min(lefts), min(tops), max(rights), max(bottoms)
    return Word(tuple(atoms), sum(atom.advance for atom in atoms), ink)


def hyphenated(whole: Word, place: int) -> tuple[Word, Word]:
    """The word up to that character, with a hyphen, and the rest of it."""
    head: list[Run] = []
    tail: list[Run] = []
    left = place
    for atom in whole.atoms:
        cut = max(left, 0)
        head += [(atom.text[:cut], atom.style)] if cut else []
        tail += [(atom.text[cut:], atom.style)] if atom.text[cut:] else []
        left -= len(atom.text)
    text, style = head[-1]
    head[-1:] = (
        [head[-1], ("-", style._replace(symbol=None))] if style.symbol else [(f"{text}-", style)]
    )
    later = tuple(other - place for other in whole.hyphens if other > place)
    first = word(tuple(head))._replace(gap_level=whole.gap_level)
    return first, word(tuple(tail))._replace(hyphens=later)


def letters(whole: Word) -> list[Word]:
    """A word as its characters, for when it is too long for any line."""
    first, *rest = (
        word(((part, atom.style),))
        for atom in whole.atoms
        for part in ([atom.text] if atom.style.symbol else clusters(atom.text))
    )
    return [first._replace(gap_level=whole.gap_level), *rest]


def ellipsis(after: Word) -> Word:
    return word((("…", after.atoms[-1].style._replace(symbol=None)),))


def has_directions(words: Iterable[tuple[float, Word]]) -> bool:
    return any(atom.style.level for _, word in words for atom in word.atoms)


def in_reading_order(line: list[tuple[float, Word]]) -> Row:
    """Each atom as a word at the place where it is read. They stay listed in the order typed."""
    pieces: list[tuple[int, float, Atom | None]] = []
    end = line[0][0]
    for start, whole in line:
        if (gap := start - end) > 1e-9:
            pieces.append((whole.gap_level, gap, None))
        pieces += [(atom.style.level, atom.advance, atom) for atom in whole.atoms]
        end = start + whole.advance
    order = left_to_right([level for level, _, _ in pieces])
    starts = dict(zip(order, accumulate((pieces[i][1] for i in order), initial=0.0), strict=False))
    placed = [
        (starts[index], _joined([atom.moved_to(0)]))
        for index, (_, _, atom) in enumerate(pieces)
        if atom
    ]
    left = min(start + part.ink[0] for start, part in placed)
    right = max(start + part.ink[2] for start, part in placed)
    return [(start - left, part) for start, part in placed], right - left
