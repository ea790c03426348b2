"""A worksheet as rows of text: what every format is read into, before any of it has a meaning."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from tts_tools.base import text_files
from tts_tools.base.problems import (
    Level,
    Problem,
    ProblemError,
    Question,
    error,
)
from tts_tools.game.model import LeftOut
from tts_tools.readers import limits

Oddity = Literal["date", "error", "unsaved"]
"""A cell stored as a date, as a formula's error, or as a formula with no saved value."""

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff]")
# Text from the web has these between its words. Beside French punctuation they are meant.
_PASTED_SPACE = re.compile(r"(?<!«)\xa0(?![:;!?»%€])")
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")


class GridRow(NamedTuple):
    number: int
    """As a spreadsheet program shows it."""
    cells: list[str]
    """Without the blank ones at the end."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Merge(NamedTuple):
    """Rows by number, columns from 0; both ends are inside."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class ReadingNotes:
    """What the readers have to tell: what they chose, and what is wrong."""

    choices: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


@dataclass
class TextGrid:
    file: Path | str
    tab: str | None = None
    rows: list[GridRow] = field(default_factory=list)
    """Those that are not blank."""
    notes: ReadingNotes = field(default_factory=ReadingNotes)
    oddities: dict[tuple[int, int], Oddity] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    hidden_columns: set[int] = field(default_factory=set)
    written_widths: dict[int, int] = field(default_factory=dict)
    """For a text file, how many cells each row spells out, the blank ones too."""
    _cells: int = 0
    _characters: int = 0

    def add_row(self, number: int, raw: list[str]) -> None:
        """Tidy a row and keep it unless it is blank. Raises once a limit is passed."""
        whole = "".join(raw)
        cells = list(map(str.strip if whole.isascii() and whole.isprintable() else tidy, raw))
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            return
        self.check_column(number, len(cells) - 1)
        lengths = list(map(len, cells))
        if max(lengths) > limits.MAX_CELL_LENGTH:
            raise self.long_cell(number, lengths.index(max(lengths)))
        self.rows.append(GridRow(number, cells))
        self._cells += len(cells)
        self._characters += sum(lengths)
        if len(self.rows) > limits.MAX_ROWS:
            raise limits.too_many_rows(self.file)
        if self._cells > limits.MAX_CELLS:
            raise limits.too_many_cells(self.file)
        text_files.check_size(
            self._characters, text_files.MAX_TEXT_BYTES, "a sheet's text", self.file
        )

    def check_column(self, number: int, column: int) -> None:
        if column >= limits.MAX_COLUMNS:
            message = (
                f"Cell {column_letter(column)}{number} lies past the limit of "
                f"{limits.MAX_COLUMNS} columns. Delete it, or move it to the left."
            )
            raise limits.too_large(self.placed(message), self.file, number)

    def long_cell(self, number: int, column: int) -> ProblemError:
        message = (
            f"Cell {column_letter(column)}{number} is longer than the limit of "
            f"{limits.MAX_CELL_LENGTH:,} characters. Shorten it, or look for a stray quote mark."
        )
        return limits.too_large(self.placed(message), self.file, number)

    def placed(self, message: str) -> str:
        return f'Tab "{self.tab}": {message}' if self.tab else message

    def report(self, level: Level, code: str, message: str, row: int | None = None) -> None:
        self.notes.problems.append(Problem(level, code, self.placed(message), self.file, row))

    def doubt(self, code: str, message: str, row: int | None, question: Question) -> None:
        problem = Problem("warning", code, self.placed(message), self.file, row, question=question)
        self.notes.problems.append(problem)

    def refuse(self, code: str, message: str) -> ProblemError:
        return ProblemError(*self.notes.problems, error(code, self.placed(message), self.file))


class Workbook(Protocol):
    tabs: dict[str, bool]
    """Whether each tab is visible, in the workbook's order."""

    def read(self, tab: str, rows: int | None = None) -> TextGrid:
        """The tab, or at least its first `rows` rows."""


def column_letter(column: int) -> str:
    """`A` for 0, `AA` for 26."""
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - 64
    return index - 1


def how_to(key: str, value: str = "") -> str:
    """The flag and the game.toml key that settle a choice."""
    flag = f"--{key.replace('_', '-')} {value}".strip()
    return f"{flag} (in game.toml: {key} under [spreadsheet])"


def not_a_spreadsheet(cause: str, file: Path | str) -> ProblemError:
    message = f"{cause}. Give the cards as .xlsx, .ods or .csv, or as a folder of pictures."
    return ProblemError(error("not-a-spreadsheet", message, file))


def tidy(cell: str) -> str:
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", cell))
        cell = _PASTED_SPACE.sub(" ", cell)
    return (cell if cell.isascii() else unicodedata.normalize("NFC", cell)).strip()
