"""Opens a spreadsheet as what its bytes are, whatever its name says."""

import io
from pathlib import Path
from typing import BinaryIO

from tts_tools.base import text_files
from tts_tools.base.problems import ProblemError, error
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers.formats.csv import read_delimited
from tts_tools.readers.grid import TextGrid, not_a_spreadsheet

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".fods")
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = {b"%PDF-": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture"}


def read_grids(stream: BinaryIO, file: Path | str, settings: SpreadsheetSettings) -> list[TextGrid]:
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    start = stream.read(4000)
    stream.seek(0)
    if not size:
        message = "The file is empty. If it is still being saved or synced, try again."
        raise ProblemError(error("no-cards", message, file))
    for mark, kind in _OTHER_FILES.items():
        if start.startswith(mark):
            raise not_a_spreadsheet(f"This is {kind}", file)
    is_flat_ods = start.startswith(b"<?xml") and b"<office:document" in start
    if start.startswith((_ZIP, _OLD_OFFICE)) or is_flat_ods:
        from tts_tools.readers.formats.workbook import read_workbook

        return read_workbook(stream, size, file, settings)
    text_files.check_size(size, text_files.MAX_TEXT_BYTES, "a text file", file)
    grid = read_delimited(stream.read(), file, settings)
    if settings.tab not in ((), "*", ("*",)):
        grid.report("warning", "missing-tab", "A text file has no tabs, so all of it was read.")
    return [grid]
