"""Which of a tab's formatting belongs to its cards, and which only decorates the sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from tts_tools.base.problems import first_few
from tts_tools.game.styled import UNSTYLED, CellStyle, Run, styled_text
from tts_tools.readers.grid import GridRow, TextGrid, column_letter, tidy

Formatting = dict[int, dict[int, list[Run]]]
"""The cells that have any, by row number and column."""

_DECORATIONS = ("bold", "italic", "color")
_MOST_NAMED = 6


def text_color(digits: str) -> str:
    """Nothing for black, white and their like: the layout knows which of them shows."""
    if not re.fullmatch("[0-9a-fA-F]{6}", digits):
        return ""
    channels = bytes.fromhex(digits)
    is_grey = max(channels) - min(channels) < 40
    return "" if is_grey and not 96 <= max(channels) <= 192 else digits.lower()


def apply_formatting(grid: TextGrid, formatting: Formatting) -> None:
    """Leave out what is struck out, and give the cells the styles that mark something."""
    if not formatting:
        return
    _leave_out_struck(grid, formatting)
    rows = [row for row in grid.rows if formatting.get(row.number)]
    whole = {
        row.number: {column: _throughout(runs) for column, runs in formatting[row.number].items()}
        for row in rows
    }
    across = {row.number: _across(row, whole[row.number]) for row in rows}
    down = _down(grid, whole, across)
    for row in rows:
        for column, runs in formatting[row.number].items():
            decoration = whole[row.number][column] & (across[row.number] | down[column])
            blank = {name: getattr(UNSTYLED, name) for name in decoration}
            kept = [(text, style._replace(**blank)) for text, style in runs]
            if any(style != UNSTYLED and text.strip() for text, style in kept):
                row.cells[column] = styled_text(row.cells[column], kept)


def _leave_out_struck(grid: TextGrid, formatting: Formatting) -> None:
    """Also tidies the runs, and forgets those of blank cells."""
    told: list[tuple[int, str]] = []
    for row in grid.rows:
        if not (cells := formatting.get(row.number)):
            continue
        filled, emptied = row.filled, []
        for column, runs in list(cells.items()):
            cells[column] = kept = _tidied(runs) if row.cell(column) else []
            if row.cell(column) and any(style.struck for _, style in runs):
                row.cells[column] = tidy("".join(text for text, _ in kept))
                emptied += [] if row.cells[column] else [column]
            if not row.cell(column):
                del cells[column]
        if len(emptied) > filled / 2:
            told.append((row.number, f"row {row.number}"))
            row.cells.clear()
        else:
            told += [(row.number, f"cell {column_letter(c)}{row.number}") for c in emptied]
        for column in emptied:
            grid.oddities.pop((row.number, column), None)
        while row.cells and not row.cells[-1]:
            row.cells.pop()
    if told:
        grid.rows = [row for row in grid.rows if row.cells]
        message = (
            f"Left out as struck out: {first_few([place for _, place in told], _MOST_NAMED)}. "
            "To keep one, take the line off its text."
        )
        grid.report("warning", "struck-out", message, told[0][0])


def _tidied(runs: list[Run]) -> list[Run]:
    """Without what is struck out, the gap that it leaves, and the spaces at both ends."""
    kept: list[Run] = []
    is_gap = False
    for raw, style in runs:
        if style.struck:
            is_gap = True
            continue
        text = tidy(f"|{raw}|")[1:-1]
        before = kept[-1][0][-1] if kept else "\n"
        if not kept or (is_gap and before == "\n"):
            text = text.lstrip()
        elif is_gap and before == " " and text.startswith(tuple(" .,;\n")):
            last, its_style = kept.pop()
            kept += [(last[:-1], its_style)] if last[:-1] else []
        if text:
            kept.append((text, style))
            is_gap = False
    while kept and not kept[-1][0].strip():
        kept.pop()
    return [*kept[:-1], *((text.rstrip(), style) for text, style in kept[-1:])]


def _throughout(runs: list[Run]) -> set[str]:
    """What the whole cell has, as against some of its words."""
    styles = [style for text, style in runs if text.strip()]
    return {name for name in _DECORATIONS if _all_alike(name, styles)}


def _all_alike(name: str, styles: Iterable[CellStyle]) -> bool:
    values = {getattr(style, name) for style in styles}
    return len(values) == 1 and all(values)


def _across(row: GridRow, whole: dict[int, set[str]]) -> set[str]:
    """A row in one style is a header, or highlighted for its author."""
    counts = Counter(name for names in whole.values() for name in names)
    return {name for name, count in counts.items() if count > max(1, row.filled * 2 / 3)}


def _down(
    grid: TextGrid, whole: dict[int, dict[int, set[str]]], across: dict[int, set[str]]
) -> defaultdict[int, set[str]]:
    """A style that most of a column has sets no card apart, and the layout has its own."""
    having = Counter(
        (column, name)
        for number, cells in whole.items()
        for column, names in cells.items()
        for name in names - across[number]
    )
    down = defaultdict(set)
    for (column, name), count in having.items():
        # The first row is taken for the headers.
        rest = (row for row in grid.rows[1:] if name not in across.get(row.number, ()))
        if count > max(1, sum(1 for row in rest if row.cell(column)) * 2 / 3):
            down[column].add(name)
    return down
