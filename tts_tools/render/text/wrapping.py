"""Fills lines with a paragraph's words."""

from tts_tools.render.text.breaks import may_be_hyphenated, syllable_ends
from tts_tools.render.text.words import (
    LONGEST_HYPHENATED,
    Paragraph,
    Row,
    Word,
    hyphenated,
    letters,
)


def wrap(paragraph: Paragraph, width: float) -> list[Row]:
    """A row's width counts the ink that leans out past its first and last letter."""
    rows: list[Row] = []
    words: list[tuple[float, Word]] = []
    pen = used = 0.0
    for gap, word in paragraph:
        start = max(pen + gap if words else 0, -word.ink[0])
        while start + word.ink[2] > width:
            if parts := word.hyphens and _longest_start(word, width - start):
                head, word = parts
                words.append((start, head))
                used = max(used, start + head.ink[2])
            if not words:
                break
            rows.append((words, used))
            words, used, start = [], 0.0, max(0, -word.ink[0])
        words.append((start, word))
        pen, used = start + word.advance, max(used, start + word.ink[2])
    return [*rows, (words, used)]


def _longest_start(word: Word, room: float) -> tuple[Word, Word] | None:
    splits = (hyphenated(word, place) for place in reversed(word.hyphens))
    return next((parts for parts in splits if parts[0].ink[2] <= room), None)


def balanced(paragraph: Paragraph, rows: list[Row], width: float) -> list[Row]:
    """As many rows, of more even length, so that centred text ends on no lone word."""
    low, high = width / 2, width
    for _ in range(4):
        attempt = wrap(paragraph, (low + high) / 2)
        if len(attempt) == len(rows):
            rows, high = attempt, (low + high) / 2
        else:
            low = (low + high) / 2
    return rows


def with_syllables(paragraph: Paragraph, width: float, language: str) -> Paragraph:
    """Lets each word that is wider than a line break, unless its soft hyphens are enough."""

    def breakable(word: Word) -> Word:
        if len(word.text) > LONGEST_HYPHENATED or not may_be_hyphenated(word.text):
            return word
        if all(used <= width for _, used in wrap([(0, word)], width)):
            return word
        found = syllable_ends(word.text, language)
        return word._replace(hyphens=tuple(sorted({*word.hyphens, *found})))

    return [(gap, breakable(word) if word.width > width else word) for gap, word in paragraph]


def with_words_broken(paragraph: Paragraph, width: float) -> Paragraph:
    """The last resort: a word that no hyphen makes fit breaks anywhere."""
    broken: Paragraph = []
    for gap, word in paragraph:
        too_wide = any(used > width for _, used in wrap([(0, word)], width))
        parts = letters(word) if too_wide else [word]
        broken += [(gap if index == 0 else 0, part) for index, part in enumerate(parts)]
    return broken


def overhang(paragraph: Paragraph) -> float:
    """How much wider a line may get when other letters come to stand at its ends."""
    atoms = [atom for _, word in paragraph for atom in word.atoms]
    left = max(atom.x - atom.ink[0] for atom in atoms)
    right = max(atom.ink[2] - atom.x - atom.advance for atom in atoms)
    short = max(word.advance - word.ink[2] for _, word in paragraph)
    return max(left, 0) + max(right, 0) + max(short, 0)
