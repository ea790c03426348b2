"""Finds the tables that lie side by side in a worksheet."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tts_tools.base.problems import Question
from tts_tools.readers.grid import GridRow, ReadingNotes, TextGrid, column_letter
from tts_tools.readers.guess.card_tables import Sample, rejections
from tts_tools.readers.guess.header_row import ROWS_SEARCHED, first_full_row, known_header
from tts_tools.readers.limits import MAX_COLUMNS

_KEYS = {"name", "card", "count"}


class _Block(NamedTuple):
    start: int
    header: int
    sample: Sample
    """Named by the title above its headers."""
    body: list[int]
    """The numbers of its rows."""


def parted(grid: TextGrid, side_by_side: bool | None) -> list[tuple[str, TextGrid]]:
    """Each table, with its title if it has one. Its cells keep their columns."""
    blocks = [] if side_by_side is False else _blocks(grid.rows)
    further = [b for b in blocks[1:] if side_by_side or all(_signs(blocks[0], b))]
    if not further:
        return [("", grid)]
    edges = pairwise([0, *(block.start for block in further), MAX_COLUMNS])
    tables = []
    for block, (start, end) in zip([blocks[0], *further], edges, strict=True):
        rows, notes = _between(grid.rows, start, end), ReadingNotes() if start else grid.notes
        merges = [merge for merge in grid.merges if start <= merge.left < end]
        tables.append((block.sample.name, replace(grid, rows=rows, merges=merges, notes=notes)))
    return tables


def doubt_one_table(grid: TextGrid) -> None:
    """Columns that keep step with the cards may be their backs, or cards of their own."""
    blocks = _blocks(grid.rows)
    if block := next((b for b in blocks[1:] if any(_signs(blocks[0], b))), None):
        columns = f"columns from {column_letter(block.start)} on"
        message = (
            f"The {columns} make no cards. If they are a table of their own, set "
            "side_by_side = true (in game.toml, under [spreadsheet]); if not, false."
        )
        answers = (("No, they belong to the same cards", False), ("Yes, read them too", True))
        question = Question(f"Are the {columns} cards of their own?", "side_by_side", answers)
        grid.doubt("second-table", message, block.header, question)


def _signs(first: _Block, block: _Block) -> tuple[bool, bool]:
    """Whether it has the keys or the headers again, and whether it has rows of its own."""
    if 1 in rejections([first.sample, block.sample]):
        return False, False
    shared = _KEYS & first.sample.senses & block.sample.senses
    has_keys = bool(shared) or len(first.sample.headers & block.sample.headers) > 1
    ends_sooner = block.body == first.body[: len(block.body)] != first.body
    return has_keys, (has_keys and ends_sooner) or not {*block.body} <= {*first.body}


def _blocks(rows: list[GridRow]) -> list[_Block]:
    """A block begins after a blank column, or where the headers begin again."""
    top = rows[: 2 * ROWS_SEARCHED]
    used = sorted({column for row in top for column, cell in enumerate(row.cells) if cell})
    starts = [after for before, after in pairwise(used) if after > before + 1]
    if top and not starts:
        index = known_header(top)
        headers = top[first_full_row(top) if index is None else index].cells[used[0] :]
        starts = [used[0] + start for start in _restarts(headers)]
    edges = pairwise([0, *starts, MAX_COLUMNS]) if starts else ()
    return [block for start, end in edges if (block := _block(rows, start, end))]


def _restarts(headers: list[str]) -> range:
    """Where the whole row is one run of headers again and again, bar each run's first."""
    for width in range(2, len(headers) // 2 + 1):
        again = (headers[i] == headers[i % width] for i in range(width, len(headers)) if i % width)
        is_run = len({*headers[1:width]} - {""}) > 1 or headers[0] == headers[width]
        if is_run and not len(headers) % width and all(again):
            return range(width, len(headers), width)
    return range(0)


def _block(rows: list[GridRow], start: int, end: int) -> _Block | None:
    top = _between(rows[: 2 * ROWS_SEARCHED], start, end)
    index = known_header(top)
    if index is None:
        index = next((i for i, row in enumerate(top) if row.filled > 1), len(top))
    if index + 1 >= len(top):
        return None
    title = top[index - 1].cells[-1] if index and top[index - 1].filled == 1 else ""
    header = top[index].number
    body = [row.number for row in rows if row.number > header and any(row.cells[start:end])]
    return _Block(start, header, Sample(title, top), body)


def _between(rows: list[GridRow], start: int, end: int) -> list[GridRow]:
    kept = []
    for number, cells in rows:
        own = cells[start:end]
        while own and not own[-1]:
            own.pop()
        if own:
            kept.append(GridRow(number, [""] * start + own))
    return kept
