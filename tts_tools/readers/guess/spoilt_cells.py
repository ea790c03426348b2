"""Cells that a spreadsheet program has spoilt: dates made of stats, errors, unsaved formulas."""

import re

from tts_tools.base.problems import Question, quoted
from tts_tools.readers.grid import GridRow, column_letter, how_to
from tts_tools.readers.guess.cell_kinds import is_stat, share
from tts_tools.readers.guess.headed_table import HeadedTable
from tts_tools.readers.guess.vocabulary import core_words, hints, meaning, word_set

_MONTH = (
    r"(?:jan|ene|gen|sty|f[eé][bv]|lut|m[aä]r|mrz|mrt|a[pvb]r|kwi|ma[yijg]|mei|jui?[nl]|giu|cze|lug"
    r"|lip|aug|ago|aoû|sie|se[pt]|wrz|o[ckut]t|paź|nov|lis|d[eéi][cz]|gru)[rslt]?\.?"
)
# How Excel and LibreOffice write such a date when they save as CSV.
_DATE = re.compile(
    rf"\d\d?[-.] ?{_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}-\d\d|\d\d?月\d\d?日"
    r"|(?:\d\d?([-/.])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d([-/.])\d\d?\2\d\d?)(?:[ T][\d:]+)?"
    r"|0\d([/.])\d\d\3\d\d|\d\d([/.])0\d\4\d\d|\d\d?/\d\d?/0\d|\d\d?:\d\d:00(?: [AP]M)?",
    re.I,
)
_ERROR = re.compile(
    r"#(?:(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALORE?|RIF|ARG|ADR)!"
    r"|¡(?:REF|VALOR|DIV/0)!|(?:NAME|NOM|NOME|¿NOMBRE|NAZWA)\?|N/[AD]|NV)|Err:5\d\d"
)
_MOST_REPORTED = 20
_VAGUE = ("", "likely-count", "number")
_ESTIMATES = word_set("value rating rate worth wert valeur valor valore")


def check_cells(
    table: HeadedTable, name: int | None, dates_meant: set[int]
) -> set[tuple[int, int]]:
    """Report spoilt cells, and return the places of those that were reported as errors."""
    spoilt: set[tuple[int, int]] = set()
    stored = {column for _, column in table.grid.oddities}
    for column in table.headers:
        written = {cell: kind for cell in {*table.values(column)} if (kind := _oddity(cell))}
        by_kind: dict[str, list[GridRow]] = {}
        for row in table.rows if written or column in stored else ():
            cell = row.cell(column)
            if kind := cell and table.grid.oddities.get((row.number, column), written.get(cell)):
                by_kind.setdefault(kind, []).append(row)
        if by_kind and _is_working_column(table, column, by_kind):
            table.grid.hidden_columns.add(column)
        dates = by_kind.pop("date", [])
        if dates and column not in dates_meant and _report_dates(table, column, dates, name):
            spoilt.update((row.number, column) for row in dates)
        for kind, rows in by_kind.items():
            _report_formulas(table, column, rows, kind)
            spoilt.update((row.number, column) for row in rows)
    return spoilt


def _is_working_column(table: HeadedTable, column: int, spoilt: dict[str, list[GridRow]]) -> bool:
    """A designer's own estimate of each card, or a formula that has stopped working altogether."""
    header = table.headers[column]
    is_broken = len(spoilt.get("error", ())) >= max(2, len(table.values(column)) / 2)
    return " ".join(core_words(header)) in _ESTIMATES or (
        is_broken and meaning(header)[0] in _VAGUE
    )


def _oddity(cell: str) -> str | None:
    if 4 <= len(cell) <= 20 and _DATE.fullmatch(cell):
        return "date"
    return "error" if cell[0] in "#E" and _ERROR.fullmatch(cell) else None


def _report_dates(table: HeadedTable, column: int, rows: list[GridRow], name: int | None) -> bool:
    """Among numbers or under a stat's header, a date is surely a mishap. Elsewhere it may be."""
    header = table.headers[column]
    senses = {meaning(header)[0], *hints(header)}
    if senses & {"date", "note"}:
        return False
    numbers = {row.number for row in rows}
    rest = [cell for row in table.rows if row.number not in numbers and (cell := row.cell(column))]
    among_stats = share(rest, is_stat) >= 0.5 and not any(re.search(r"\d{4}", c) for c in rest)
    sure = column != name and (among_stats or bool(senses & {"stat", "cost", "count"}))
    stored = (rows[0].number, column) in table.grid.oddities
    for row in rows[: _MOST_REPORTED if sure else int(stored or not rest)]:
        message = (
            f"{_cell(table, row, column)} holds the date or time {quoted(row.cell(column))}. "
            "Spreadsheet programs turn the likes of 9/7/5, 1/2 and 3:2 into one. Format the column "
            "as Text and type the value again, or type an apostrophe before it. If dates are "
            f"meant, give {how_to('date_columns').replace('-columns', '-column')}."
        )
        answers = (("Yes, they are dates", (header,)),)
        question = Question(f"Is {quoted(header)} meant to hold dates?", "date_columns", answers)
        if sure:
            _report(table, "date-in-cell", message, row, column)
        else:
            table.grid.doubt("date-in-cell", message, row.number, question)
    return sure


def _report_formulas(table: HeadedTable, column: int, rows: list[GridRow], kind: str) -> None:
    for row in rows[:_MOST_REPORTED]:
        if kind == "unsaved":
            code = "formula-not-saved"
            cause = (
                "is a formula whose result was never saved. "
                "Open the file in Excel or LibreOffice, and save it again."
            )
        else:
            code = "formula-error"
            cause = (
                f"shows the error {row.cell(column)}. Mend its formula; if it is text that begins "
                "with +, - or =, type an apostrophe before it."
            )
        message = f"{_cell(table, row, column)} {cause}"
        _report(table, code, message, row, column)


def _report(table: HeadedTable, code: str, message: str, row: GridRow, column: int) -> None:
    table.grid.report("error", code, message, row.number)
    table.spoilt[table.grid.notes.problems[-1]] = table.headers[column]


def _cell(table: HeadedTable, row: GridRow, column: int) -> str:
    return f"Cell {column_letter(column)}{row.number} (column {quoted(table.headers[column])})"
