"""Finds the tables that stand one below another in a worksheet, each with headers of its own."""

from dataclasses import replace
from itertools import pairwise

from tts_tools.game.cells import fold
from tts_tools.readers.grid import GridRow, ReadingNotes, TextGrid
from tts_tools.readers.guess.cell_kinds import is_number, is_stat
from tts_tools.readers.guess.header_row import (
    ROWS_SEARCHED,
    differs_from_rows_below,
    is_second_tier,
    known_header,
    restates,
)
from tts_tools.readers.guess.vocabulary import meaning
from tts_tools.readers.limits import MAX_TABLES, too_large

_LONGEST_TITLE = 40


def unstacked(grid: TextGrid, header_row: int | None) -> list[tuple[str, TextGrid]]:
    """Each table, with its title if it has one. The first keeps the grid's notes."""
    rows = grid.rows
    headers = _headers(rows, header_row)
    if len(headers) < 2:
        return [("", grid)]
    if len(headers) > MAX_TABLES:
        message = f"There are over {MAX_TABLES} rows of headers. Put the cards under one."
        raise too_large(grid.placed(message), grid.file)
    titled = {index for index in headers if index and _is_title(rows[index - 1])}
    starts = [0, *(index - (index in titled) for index in headers[1:]), len(rows)]
    bodies = [rows[index + 1 : end] for index, end in zip(headers, starts[1:], strict=True)]
    tables = []
    for index, label, (start, end) in zip(headers, _labels(bodies), pairwise(starts), strict=True):
        title = rows[index - 1].cells[-1].strip("#-=*: ") if index in titled else label
        notes = ReadingNotes() if start else grid.notes
        tables.append((title, replace(grid, rows=rows[start:end], notes=notes)))
    return tables


def _headers(rows: list[GridRow], header_row: int | None) -> list[int]:
    if header_row is None:
        first = _first_header(rows)
    else:
        first = next((i for i, row in enumerate(rows) if row.number == header_row), None)
    if first is None:
        return []
    found = [first]
    for index in range(first + 1, len(rows) - 1):
        if index > found[-1] + 1 and _starts_a_table(rows[found[-1]], rows, index):
            found.append(index)
    return found


def _first_header(rows: list[GridRow]) -> int | None:
    """The likeliest row of headers may be a later table's."""
    first = known_header(rows[: 2 * ROWS_SEARCHED]) if rows else None
    while first and (earlier := known_header(rows[:first])) is not None:
        if earlier + 1 == first or is_second_tier(rows[earlier], rows[earlier + 1]):
            break
        # Two columns above the headers are more likely "Name: my game" and its like.
        heads_names = any(meaning(cell)[0] == "name" for cell in rows[earlier].cells)
        if not (_is_all_headers(rows[earlier]) or (heads_names and rows[earlier].filled > 2)):
            break
        first = earlier
    return first


def _starts_a_table(header: GridRow, rows: list[GridRow], index: int) -> bool:
    row, above = rows[index], rows[index - 1]
    is_titled = _is_title(above) and header.filled > 1 < row.filled
    is_after_a_gap = rows[index - 2].number < above.number - 1
    stands_apart = is_titled or above.number < row.number - 1
    shares_a_header = bool({*header.cells}.intersection(row.cells) - {""})
    if not (stands_apart or shares_a_header) or any(map(is_number, row.cells)):
        return False
    if [*map(fold, row.cells)] == [*map(fold, header.cells)]:
        return is_titled and is_after_a_gap
    if _is_all_headers(row) or restates(header, row):
        return True
    # Strange headers take a gap, a title, and words above numbers.
    return (
        is_titled
        and is_after_a_gap
        and all(
            len(cell) <= _LONGEST_TITLE / 2 and not is_stat(cell) and cell[-1:] != "."
            for cell in row.cells
        )
        and differs_from_rows_below(row, rows[index + 1 : index + 4]) > 1
    )


def _is_all_headers(row: GridRow) -> bool:
    """Half its cells are usual headers, and one heads names or counts."""
    senses = [meaning(cell)[0] for cell in row.cells if cell]
    known = len(senses) - senses.count("")
    return bool({"name", "count"}.intersection(senses)) and known >= max(2, len(senses) / 2)


def _is_title(row: GridRow) -> bool:
    return row.filled == 1 and len(row.cells[-1]) <= _LONGEST_TITLE


def _labels(bodies: list[list[GridRow]]) -> list[str]:
    """The words of a column that is the same all through each table, and differs between them."""
    is_telling = all(bodies) and any(len(rows) > 1 for rows in bodies)
    for column in range(len(bodies[0][0].cells) if is_telling else 0):
        labels = [cell for rows in bodies for cell in {row.cell(column) for row in rows}]
        are_words = all(0 < len(cell) <= _LONGEST_TITLE and not is_stat(cell) for cell in labels)
        if are_words and len(labels) == len(set(labels)) == len(bodies):
            return labels
    return [""] * len(bodies)
