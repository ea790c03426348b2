"""A grid with its headers found: named columns over the rows below them."""

import re
from dataclasses import dataclass, field

from tts_tools.base.problems import Problem, Question, did_you_mean, plural, quoted
from tts_tools.game.cells import fold
from tts_tools.game.model import Banner
from tts_tools.readers import limits
from tts_tools.readers.grid import GridRow, TextGrid, column_index, column_letter, how_to
from tts_tools.readers.guess.banners import banners_over
from tts_tools.readers.guess.cell_kinds import is_number
from tts_tools.readers.guess.header_row import (
    ROWS_SEARCHED,
    find_header,
    first_full_row,
    is_second_tier,
)
from tts_tools.readers.guess.vocabulary import meaning


@dataclass
class HeadedTable:
    grid: TextGrid
    header: GridRow | None
    headers: dict[int, str]
    """By column index, and all different."""
    rows: list[GridRow]
    merged: set[tuple[int, int]] = field(default_factory=set)
    """The cells, by row number and column, whose text comes from a merged cell above."""
    aside: int | None = None
    """The first column of the notes that stand beside the cards."""
    spoilt: dict[Problem, str] = field(default_factory=dict)
    """The errors about single cells, with their columns' headers."""

    def banners(self) -> list[Banner]:
        if not (header := self.header):
            return []
        above = (row for row in self.grid.rows[:ROWS_SEARCHED] if row.number == header.number - 1)
        return [
            Banner(title, tuple(self.headers[c] for c in columns), tuple(map(header.cell, columns)))
            for row in above
            for title, columns in banners_over(header, row, {*self.grid.merges})
            if all(column in self.headers for column in columns)
        ]

    def values(self, column: int) -> list[str]:
        """The column's cells that are not blank."""
        return [cells[column] for _, cells in self.rows if column < len(cells) and cells[column]]

    def fields(self, row: GridRow) -> dict[str, str]:
        cells, width = row.cells, len(row.cells)
        return {header: cells[c] if c < width else "" for c, header in self.headers.items()}

    def find(self, wanted: str | int) -> int | None:
        """A column by its header, its letter, or its number from 1."""
        text = str(wanted).strip()
        for same in (str.strip, fold) if isinstance(wanted, str) else ():
            for column, header in self.headers.items():
                if same(header) == same(text):
                    return column
        if re.fullmatch(r"[0-9]{1,3}", text):
            column = int(text) - 1
        else:
            column = column_index(text) if re.fullmatch("[A-Za-z]{1,2}", text) else -1
        return column if column in self.headers else None

    def missing(self, key: str, wanted: str | int) -> str:
        advice = did_you_mean(str(wanted), self.headers.values())
        return f"There is no column {quoted(str(wanted))}, which {key} asks for. {advice}"

    def meant(self, *meanings: str) -> list[int]:
        """The columns whose headers have one of the meanings, the likeliest first."""
        found = [(*meaning(header), column) for column, header in self.headers.items()]
        ranked = [(meanings.index(m), rank % 100, c) for m, rank, c in found if m in meanings]
        return [column for *_, column in sorted(ranked)]


def make_table(grid: TextGrid, header_row: int | None) -> HeadedTable:
    if not grid.rows:
        raise grid.refuse("no-cards", "This is empty. Add a row of headers, and a row a card.")
    merged = _fill_merged_cells(grid)
    header, body = _split(grid, header_row)
    written = header.cells if header else []
    used = {column for row in body for column, cell in enumerate(row.cells) if cell}
    used.update(column for column, cell in enumerate(written) if cell)
    if len(used) * len(body) > limits.MAX_CELLS:
        raise limits.too_many_cells(grid.file)
    names = (header.cell(column) if header else "" for column in sorted(used))
    headers = _distinct(dict(zip(sorted(used), names, strict=True)))
    return HeadedTable(grid, header, headers, body, merged)


def _split(grid: TextGrid, header_row: int | None) -> tuple[GridRow | None, list[GridRow]]:
    rows = grid.rows
    if header_row is not None:
        index = next((i for i, row in enumerate(rows) if row.number == header_row), None)
        if header_row and index is None:
            message = (
                f"Row {header_row} is blank, so it has no headers. See {how_to('header_row')}."
            )
            raise grid.refuse("bad-header-row", message)
        return (None, rows) if index is None else (rows[index], rows[index + 1 :])
    _refuse_if_unsplit(grid)
    index = find_header(grid)
    if index is None:
        first = first_full_row(rows[:100])
        grid.notes.choices.append("no header row (--header-row)")
        message = (
            "There seems to be no row of headers, so the cards start here. Add one (Name, Count, "
            f"Text...), or say so with {how_to('header_row', '0')}, and point out the columns "
            "with --name-column and --count-column."
        )
        answers = (("No, it is a card", 0), ("Yes, it names the columns", rows[first].number))
        question = Question(f"Is row {rows[first].number} a row of headers?", "header_row", answers)
        grid.doubt("no-header", message, rows[first].number, question)
        _warn_of_cards_above(grid, rows[:first], rows[first], sure=True)
        return None, rows[first:]
    header = rows[index]
    _warn_of_cards_above(grid, rows[:index], header)
    if index + 1 < len(rows) and is_second_tier(header, rows[index + 1]):
        index += 1
        header = _under(header, rows[index])
    elif index and rows[index - 1].number == header.number - 1 and rows[index - 1].filled > 1:
        above = [cell if meaning(cell)[0] else "" for cell in rows[index - 1].cells]
        header = _under(GridRow(0, above), header)
    grid.notes.choices.append(f"headers in row {header.number} (--header-row)")
    return header, rows[index + 1 :]


def _refuse_if_unsplit(grid: TextGrid) -> None:
    pieces = re.split(r"[,;\t]| {2,}", grid.rows[0].cells[-1])
    senses = {meaning(piece.strip())[0] for piece in pieces} - {""}
    if len(senses) > 1 and all(row.filled == 1 for row in grid.rows):
        message = (
            "Each row is all in one cell. Split the cells with Data, Text to Columns; "
            f"for a text file, see {how_to('delimiter')}."
        )
        raise grid.refuse("one-column", message)


def _under(upper: GridRow, lower: GridRow) -> GridRow:
    width = max(len(upper.cells), len(lower.cells))
    return GridRow(
        lower.number, [lower.cell(column) or upper.cell(column) for column in range(width)]
    )


def _warn_of_cards_above(
    grid: TextGrid, above: list[GridRow], first: GridRow, sure: bool = False
) -> None:
    """Sorting a sheet can carry its header down among the cards."""
    full = [row for row in above if row.filled >= max(2, 0.7 * first.filled)]
    if suspects := above if sure else [row for row in full if any(map(is_number, row.cells))]:
        message = (
            f"Left out {plural(len(suspects), 'row')} above row {first.number}, beginning with "
            f"{quoted(next(filter(None, suspects[0].cells)))}. If there are cards among them, put "
            f"the headers above them, or give {how_to('header_row')}."
        )
        numbers = dict.fromkeys(row.number for row in (first, *above[:3]))
        answers = (*((f"Row {number}", number) for number in numbers), ("There are none", 0))
        question = Question("Which row holds the headers?", "header_row", answers)
        grid.doubt("rows-above-header", message, suspects[0].number, question)


def _distinct(written: dict[int, str]) -> dict[int, str]:
    headers: dict[int, str] = {}
    taken: set[str] = set()
    reserved = {fold(text) for text in written.values()}
    for column, text in written.items():
        header = base = " ".join(text.split()) or f"Column {column_letter(column)}"
        number = 1
        while fold(header) in taken or (number > 1 and fold(header) in reserved):
            number += 1
            header = f"{base} {number}"
        taken.add(fold(header))
        headers[column] = header
    return headers


def _fill_merged_cells(grid: TextGrid) -> set[tuple[int, int]]:
    """A cell that is merged downwards holds for every row that it spans."""
    positions = {row.number: index for index, row in enumerate(grid.rows)}
    filled: set[tuple[int, int]] = set()
    for top, left, bottom, _ in grid.merges:
        index = positions.get(top, len(grid.rows)) + 1
        text = grid.rows[index - 1].cell(left) if top in positions else ""
        while text and index < len(grid.rows) and (row := grid.rows[index]).number <= bottom:
            if (row.number, left) in filled:
                break
            row.cells.extend([""] * (left + 1 - len(row.cells)))
            row.cells[left] = text
            filled.add((row.number, left))
            index += 1
        if len(filled) > limits.MAX_CELLS:
            raise limits.too_many_cells(grid.file)
    return filled
