"""Finds the row of headers below any title and notes, or finds that there is none."""

from collections import Counter

from tts_tools.base.problems import Question, listed
from tts_tools.readers.grid import GridRow, TextGrid, how_to
from tts_tools.readers.guess.cell_kinds import is_number, is_picture, mean_length, median, share
from tts_tools.readers.guess.vocabulary import hints, meaning

ROWS_SEARCHED = 60
_KEY_MEANINGS = ("name", "count")


def find_header(grid: TextGrid) -> int | None:
    """The header's index in `grid.rows`, or None if the cards start at once."""
    rows = grid.rows[: 2 * ROWS_SEARCHED]
    index = known_header(rows)
    if index is not None:
        return index
    index = first_full_row(rows)
    evidence = differs_from_rows_below(rows[index], rows[index + 1 :])
    if evidence < 0 or (evidence == 0 and rows[index].filled == 1):
        return None
    if evidence == 0:
        message = (
            f"This row is taken for the headers: {listed([c for c in rows[index].cells if c], 3)}. "
            f"If it is a card, give {how_to('header_row', '0')}; "
            f"if not, --header-row {rows[index].number} ends this warning."
        )
        number = rows[index].number
        answers = (("Yes, it names the columns", number), ("No, it is a card", 0))
        question = Question(f"Is row {number} a row of headers?", "header_row", answers)
        grid.doubt("header-doubt", message, number, question)
    return index


def known_header(rows: list[GridRow]) -> int | None:
    """The row that holds the most of the usual headers, if any row is convincing."""
    first = first_full_row(rows)
    seen = Counter(
        cell for row in dict.fromkeys(tuple(r.cells) for r in rows) for cell in enumerate(row)
    )
    best, most = None, 0.0
    for index, row in enumerate(rows[:ROWS_SEARCHED]):
        # A card's type may be "Attack" too, but then other cards' types are.
        meanings = [
            meaning(cell)[0] if seen[column, cell] == 1 or index <= first else ""
            for column, cell in enumerate(row.cells)
        ]
        known = len({cell for cell, sense in zip(row.cells, meanings, strict=True) if sense})
        keys = sum(key in meanings for key in _KEY_MEANINGS)
        numbers = sum(map(is_number, row.cells))
        if not known or (numbers and (known < 2 or not keys)):
            continue
        if not keys and not _is_header_without_keys(rows, index, first, known):
            continue
        is_titled_list = index < 3 and all(other.filled == 1 for other in rows)
        if index > first and known < 2 and row.filled < 2 and not is_titled_list:
            continue
        merit = known + 1.5 * keys + 0.1 * len(set(row.cells)) - numbers - 2 * (index < first)
        if merit > most + 0.5 * (best is not None and best >= first):
            best, most = index, merit
    return best


def first_full_row(rows: list[GridRow]) -> int:
    """The first row that is about as wide as the table; a title is narrower."""
    usual = median(row.filled for row in rows)
    return next((i for i, row in enumerate(rows) if row.filled >= 0.55 * usual), 0)


def is_second_tier(upper: GridRow, lower: GridRow) -> bool:
    """Whether two rows are one header, as with `Stats` above `ATK` and `DEF`."""
    keys = [c for c, cell in enumerate(upper.cells) if meaning(cell)[0] in _KEY_MEANINGS]
    return (
        lower.number == upper.number + 1
        and bool(keys)
        and lower.filled > 1
        and all(lower.cell(column) in ("", upper.cell(column)) for column in keys)
        and any(cell and not upper.cell(column) for column, cell in enumerate(lower.cells))
        and not any(is_number(cell) or len(cell) > 25 for cell in lower.cells)
    )


def restates(header: GridRow, row: GridRow) -> bool:
    """Whether the row heads a further table: it keeps some headers and changes others."""
    same = sum(bool(a) and a == b for a, b in zip(header.cells, row.cells, strict=False))
    return same > 1 and any("name" in hints(cell) for cell in row.cells) and _is_familiar(row)


def _is_familiar(row: GridRow) -> bool:
    familiar = sum(bool(hints(cell)) for cell in row.cells if len(cell) <= 25)
    return familiar >= max(3, 0.6 * row.filled)


def _is_header_without_keys(rows: list[GridRow], index: int, first: int, known: int) -> bool:
    row, below = rows[index], rows[index + 1 :]
    if index < first or (index > first and known < 2):
        return False
    evidence = differs_from_rows_below(row, below)
    if index > first:
        return evidence > 0
    return evidence > 0 or (evidence == 0 and known >= row.filled / 2)


def _are_sentences_below(top: str, cells: list[str]) -> bool:
    return " " not in top and top[-1].isalpha() and all(cell[-1] in ".!?。" for cell in cells)


def differs_from_rows_below(top: GridRow, below: list[GridRow]) -> int:
    """Above 0 if the row is unlike the cards below it, below 0 if it is like them."""
    votes = int(_is_familiar(top))
    if votes:
        below = [row for row in below if not restates(top, row)] or below
    for column, cell in enumerate(top.cells):
        cells = [value for row in below if (value := row.cell(column))]
        if not cell or not cells:
            continue
        length = mean_length(cells)
        if kind := next((k for k in (is_number, is_picture) if share(cells, k) >= 0.6), None):
            votes += -2 if kind(cell) else 0 if cell in ("X", "-", "?", "*") else 2
        elif cell in cells or len(cell) > 40 or (len(cell) > 15 and cell[-1] in ".!?。"):
            votes -= 1
        elif (length > 20 and len(cell) < length / 3) or _are_sentences_below(cell, cells):
            votes += 1
    return votes
