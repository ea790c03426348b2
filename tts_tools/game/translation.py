"""What a game holds of one language: its columns, and the rows of the translator's sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tts_tools.base.problems import Problem

FOLDER = "translations"
HEADERS = ("Card", "Column", "Original", "Translation", "Note")
FORMS = " | "
"""Between a line's plural forms."""
CHANGED = "The original has changed. It was:"
"""Starts a note, until the translator clears it."""
NAME, DESCRIPTION = "(name)", "(description)"


@dataclass(frozen=True, slots=True)
class Phrase:
    """One row of a translator's sheet."""

    card: str
    """An id. Blank for a text that several cards have, and for what is on no card."""
    column: str
    """A header, or in brackets the place of what is on no card."""
    original: str
    text: str = ""
    note: str = ""
    line: int | None = None
    more: tuple[str, ...] = ()
    """The cells of columns that the translator added."""

    @property
    def is_cell(self) -> bool:
        return not (not self.column or self.column[0] + self.column[-1] == "()")

    @property
    def is_plural(self) -> bool:
        return FORMS in self.original and "{n}" in self.original


@dataclass(frozen=True)
class Translation:
    language: str
    columns: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """The header that translates each component's header."""
    file: Path | None = None
    phrases: tuple[Phrase, ...] = ()
    more_headers: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    """Of reading the file. They concern this language alone."""

    @cached_property
    def _done(self) -> dict[tuple[str, str, str], Phrase]:
        def keys(phrase: Phrase) -> Iterator[tuple[str, str, str]]:
            column = phrase.column if phrase.is_cell else ""
            yield phrase.card, column, phrase.original
            if phrase.card or phrase.column in (NAME, DESCRIPTION):
                yield phrase.card, phrase.column, ""

        done = [phrase for phrase in self.phrases if phrase.text]
        alike = {("", p.column, p.original): p for p in reversed(done) if p.card}
        return alike | {key: phrase for phrase in done for key in keys(phrase)}

    def find(self, card: str, column: str, original: str) -> Phrase | None:
        """The row for this very text, else for the same text elsewhere, else for an earlier one."""
        place = column if Phrase(card, column, original).is_cell else ""
        keys = (card, place, original), ("", place, original), (card, column, "")
        return next((self._done[key] for key in keys if key in self._done), None)
