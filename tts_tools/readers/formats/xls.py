"""Excel's old workbooks (.xls), through calamine."""

import io
import re
import struct
from datetime import date, datetime, time, timedelta
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tts_tools.readers import limits
from tts_tools.readers.formats.number_formats import date_text, general
from tts_tools.readers.grid import Merge, TextGrid

_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(..\0\0..[\0\1]\0.\0.[\0\1])\0\0", re.S)


class Xls:
    def __init__(self, data: bytes, file: Path | str) -> None:
        # calamine sets aside memory for the whole rectangle that a sheet declares.
        extents = (struct.unpack("<4xI2xH", record) for record in _DIMENSIONS.findall(data))
        if sum(height * width for height, width in extents) > 4 * limits.MAX_CELLS:
            message = "The sheets span too many cells for an .xls file. Save it as .xlsx."
            raise limits.too_large(message, file)
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self._file = file
        self.tabs = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def read(self, tab: str, rows: int | None = None) -> TextGrid:
        grid = TextGrid(self._file, tab)
        sheet = self._book.get_sheet_by_name(tab, load_merged_cells=True)
        for number, values in enumerate(sheet.to_python(skip_empty_area=False, nrows=rows), 1):
            grid.add_row(number, [_shown(value) for value in values])
            for column, value in enumerate(values):
                if isinstance(value, date | time | timedelta):
                    grid.oddities[number, column] = "date"
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
            grid.merges.append(Merge(top + 1, left, bottom + 1, right))
        return grid


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return general(value)
    return date_text(value) if isinstance(value, datetime) else str(value)
