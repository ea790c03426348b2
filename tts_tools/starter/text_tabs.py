"""Tabs of a workbook that people will type in, and whose text must stay text."""

from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter


def empty_workbook() -> Workbook:
    book = Workbook()
    book.remove(book.active)
    return book


def add_tab(
    book: Workbook, title: str, rows: Iterable[Sequence[str | int]], widths: Iterable[int]
) -> Any:
    """The first row holds the headers. Gives the worksheet."""
    tab = book.create_sheet(title)
    for column, width in enumerate(widths, 1):
        tab.column_dimensions[get_column_letter(column)].width = width
    wrapped = Alignment(vertical="top", wrap_text=True)
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = tab.cell(number, column, None if value == "" else value)
            cell.alignment = wrapped
            if isinstance(value, str):
                # Now and when it is edited, so that "+1 attack" is no formula and "1/2" no date.
                cell.data_type, cell.number_format = "s", "@"
    for cell in tab[1]:
        cell.font = Font(bold=True)
    return tab
