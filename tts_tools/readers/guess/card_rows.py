"""Tells the rows that are cards from repeated headers, totals, headings and remarks."""

import re
from collections import Counter

from tts_tools.base.problems import first_few, listed, quoted
from tts_tools.game.cells import fold
from tts_tools.readers.grid import GridRow
from tts_tools.readers.guess.cell_kinds import is_number, median, parse_count
from tts_tools.readers.guess.headed_table import HeadedTable
from tts_tools.readers.guess.vocabulary import is_total_label
from tts_tools.readers.limits import MAX_CELL_LENGTH

_COMMENT = re.compile(r"(#+|//)\s")
_HEADING = re.compile(r"(#\D|//|--|==|\*\*?\s|\[.*\]$|.*:$|(note|notes|todo|source)\s*:)", re.I)
_TOTAL_TEXT = re.compile(r"\d+ \w+")


def drop_furniture(table: HeadedTable) -> None:
    """Drop the rows that are no cards whichever column holds the names."""
    header = [fold(cell) for cell in table.header.cells] if table.header else []
    first = next((column for column, cell in enumerate(header) if cell), 0)
    kept: list[GridRow] = []
    left_out: list[int] = []
    for row in table.rows:
        repeats = (
            header and fold(row.cell(first)) == header[first] and [*map(fold, row.cells)] == header
        )
        is_rule = all(re.fullmatch(r":?[-=_]{3,}:?|```\w*|", cell) for cell in row.cells)
        if (
            repeats
            or is_rule
            or (_COMMENT.match(row.cell(0)) and not any(map(is_number, row.cells)))
        ):
            left_out.append(row.number)
        else:
            kept.append(row)
    _say_left_out(table, left_out, "a repeated header or a remark")
    totals = _totals(table, kept)
    _say_left_out(table, sorted(totals), "totals")
    table.rows = [row for row in kept if row.number not in totals]
    if table.header:
        _check_widths(table, table.header)


def keep_cards(table: HeadedTable, name: int | None, count: int | None) -> None:
    """Drop the rows that are nothing but a heading, a closing note or a sum."""
    if name is None:
        return
    table.rows = _join_merged_rows(table, name, count)
    usual = median(row.filled for row in table.rows)
    banners = {merge.top for merge in table.grid.merges if merge.right > merge.left}
    footer = _footer(table) if usual > 1 else set()
    titles = banners | (_group_headings(table) if usual > 2 else set())
    kept, headings = [], []
    for row in table.rows:
        lone = next(filter(None, row.cells)) if row.filled == 1 and usual > 1 else ""
        if lone and (row.number in titles or _HEADING.match(lone)):
            headings.append(row.number)
        elif row is table.rows[-1] and not row.cell(name) and _is_bare_sum(table, count):
            _say_left_out(table, [row.number], "totals")
        elif lone and row.number in footer:
            message = (
                f"Left out {quoted(lone)} as a note. If it is a card, fill in more of its row."
            )
            table.grid.report("warning", "row-left-out", message, row.number)
        else:
            kept.append(row)
            may_be_note = row is table.rows[-1] and lone.count(" ") > 2
            if row.cell(name) and lone and (usual > 2 or may_be_note):
                message = (
                    f"{quoted(lone)} has nothing but a name, and is taken for a card. "
                    'If it is a heading, begin it with "# ".'
                )
                table.grid.report("warning", "only-a-name", message, row.number)
    _say_left_out(table, headings, "a heading")
    table.rows = kept


def drop_last_total(table: HeadedTable, name: int, count: int) -> None:
    """Under whatever label, a last count that is the sum of all the others is suspect."""
    if not _ends_with_sum(table, count) or len(table.rows) < 3:
        return
    last = table.rows[-1]
    if is_total_label(last.cell(name)):
        _say_left_out(table, [table.rows.pop().number], "totals")
    elif len(table.rows) > 3:
        message = (
            f"{quoted(last.cell(name))} has as many copies as all other cards together. "
            'If this row is their total, call it "Total".'
        )
        if all(is_number(cell) for c, cell in enumerate(last.cells) if cell and c != name):
            table.grid.report("warning", "totals-doubt", message, last.number)


def doubt_subtotals(table: HeadedTable, name: int, count: int) -> None:
    """`Elves total`, with as many copies as the rows just above it together."""
    suspects: list[GridRow] = []
    reached, total = {0: 0}, 0
    for index, row in enumerate(table.rows):
        copies, label = parse_count(row.cell(count)) or 0, row.cell(name)
        is_sum = copies > 1 and reached.get(total - copies, index) < index - 1
        if is_sum and is_total_label(label.rpartition(" ")[2]) and " " in label:
            suspects.append(row)
        else:
            total += copies
        reached[total] = index + 1
    if suspects:
        message = (
            f"{listed([row.cell(name) for row in suspects], 4)}: taken for cards, but their "
            "copies are the sum of the rows above. If they are totals, move the sums out of "
            f"{quoted(table.headers[count])} and write 0 there."
        )
        table.grid.report("warning", "totals-doubt", message, suspects[0].number)


def _is_bare_sum(table: HeadedTable, count: int | None) -> bool:
    cells = filter(None, table.rows[-1].cells[: table.aside])
    return all(map(is_number, cells)) and _ends_with_sum(table, count)


def _ends_with_sum(table: HeadedTable, count: int | None) -> bool:
    if count is None or len(table.rows) < 2:
        return False
    above = sum(parse_count(row.cell(count) or "1") or 0 for row in table.rows[:-1])
    return parse_count(table.rows[-1].cell(count)) == above


def _totals(table: HeadedTable, rows: list[GridRow]) -> set[int]:
    """A totals row holds only its label and numbers, and adds up or stands at the end."""
    found: set[int] = set()
    since_top: Counter[int] = Counter()
    since_last: Counter[int] = Counter()
    if not any(_has_total_label(row) for row in rows):
        return found
    last_card = max((r.number for r in rows if r.filled > 1 and not _has_total_label(r)), default=0)
    counted = table.meant("count")
    for row in rows:
        numbers = {c: n for c, cell in enumerate(row.cells) if (n := parse_count(cell)) is not None}
        if not _has_total_label(row):
            numbers.update({column: 1 for column in counted if not row.cell(column)})
            since_top.update(numbers)
            since_last.update(numbers)
            continue
        adds_up = any(n > 1 and n in (since_top[c], since_last[c]) for c, n in numbers.items())
        label = next(cell for cell in row.cells if is_total_label(cell))
        if adds_up or (row.number > last_card and (row.filled > 1 or row is rows[-1])):
            found.add(row.number)
            since_last.clear()
        if not adds_up and (row.number not in found or not label.lower().startswith("total")):
            taken = "left out as totals" if row.number in found else "taken for a card"
            message = f"{quoted(label)} is {taken}. If that is wrong, rename or remove the row."
            table.grid.report("warning", "totals-doubt", message, row.number)
    return found


def _has_total_label(row: GridRow) -> bool:
    labels = (c for c in row.cells if c and c[0] not in "=-#" and not is_number(c))
    return is_total_label(next(labels, "")) and all(map(_TOTAL_TEXT.fullmatch, labels))


def _footer(table: HeadedTable) -> set[int]:
    """The rows of one cell that end the sheet, from the first gap above them on."""
    rows, start = table.rows, len(table.rows)
    while start > 1 and rows[start - 1].filled == 1:
        start -= 1
    gaps = (i for i in range(start, len(rows)) if rows[i].number > rows[i - 1].number + 1)
    return {row.number for row in rows[next(gaps, len(rows)) :]}


def _join_merged_rows(table: HeadedTable, name: int, count: int | None) -> list[GridRow]:
    """A name merged over rows that have no numbers of their own is one card with more lines."""
    joined: list[GridRow] = []
    for row in table.rows:
        if not joined or (row.number, name) not in table.merged:
            joined.append(row)
            continue
        own = {c: v for c, v in enumerate(row.cells) if v and (row.number, c) not in table.merged}
        if count in own or any(map(is_number, own.values())):
            joined.append(row)
            continue
        above = joined[-1].cells
        above.extend([""] * (len(row.cells) - len(above)))
        for column, cell in own.items():
            above[column] = f"{above[column]}\n{cell}".strip()
            if len(above[column]) > MAX_CELL_LENGTH:
                raise table.grid.long_cell(joined[-1].number, column)
    return joined


def _group_headings(table: HeadedTable) -> set[int]:
    """Where blank rows part the cards into groups, and most groups begin with a lone cell."""
    rows = table.rows
    starts = [i for i, row in enumerate(rows[:-1]) if not i or row.number > rows[i - 1].number + 1]
    lone = {rows[i].number for i in starts if rows[i].filled == 1 < rows[i + 1].filled}
    return lone if len(lone) >= max(3, 0.6 * len(starts)) else set()


def _check_widths(table: HeadedTable, header: GridRow) -> None:
    """In a text file, a row that is longer than the others has had a cell cut in two."""
    widths = table.grid.written_widths
    if not widths:
        return
    width = max(widths.get(header.number, 0), len(header.cells))
    long_rows = [row for row in table.rows if len(row.cells) > width]
    if len(table.rows) > 2 and len({widths[row.number] for row in table.rows}) == 1:
        return
    for row in long_rows:
        if row.filled > 1:
            message = (
                f"This row has {len(row.cells)} cells and the headers have {width}, so "
                f"{quoted(row.cells[-1])} is left over. Put a cell that holds a comma or a "
                'semicolon in quotes ("..."), or add a header.'
            )
            table.grid.report("error", "too-many-cells", message, row.number)


def _say_left_out(table: HeadedTable, numbers: list[int], reason: str) -> None:
    if numbers:
        rows = f"row{'s' * (len(numbers) > 1)} {some_numbers(numbers)}"
        table.grid.notes.choices.append(f"{rows} left out as {reason}")


def some_numbers(numbers: list[int]) -> str:
    return first_few([*map(str, numbers)], 8)
