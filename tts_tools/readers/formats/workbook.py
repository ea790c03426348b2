"""Opens a workbook of any format, or says why it cannot be opened."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from tts_tools.base import text_files
from tts_tools.base.problems import ProblemError, error
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers import limits
from tts_tools.readers.formats.ods import Ods
from tts_tools.readers.formats.zipped_xml import Archive
from tts_tools.readers.grid import TextGrid, Workbook, not_a_spreadsheet
from tts_tools.readers.guess.tabs import read_tabs

_OTHER_ZIPS = {"Index/Document.iwa": "an Apple Numbers file", "xl/workbook.bin": "an .xlsb file"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    ParseError,
    TypeError,  # How openpyxl rejects an attribute.
    EOFError,
    LookupError,
    ValueError,
    OverflowError,
    NotImplementedError,
    RuntimeError,
)


def read_workbook(
    stream: BinaryIO, size: int, file: Path | str, settings: SpreadsheetSettings
) -> list[TextGrid]:
    text_files.check_size(size, limits.MAX_WORKBOOK_BYTES, "a workbook", file)
    with _explaining_damage(file):
        return read_tabs(_open_workbook(stream, size, file), settings, file)


def _open_workbook(stream: BinaryIO, size: int, file: Path | str) -> Workbook:
    start = stream.read(2)
    stream.seek(0)
    if start == b"PK":
        archive = Archive(zipfile.ZipFile(stream), file)
        archive.check_size()
        if "xl/workbook.xml" in archive:
            from tts_tools.readers.formats.xlsx import Xlsx

            return Xlsx(archive)
        if "content.xml" in archive and b"spreadsheet" in archive.read("mimetype"):
            content = archive.read("content.xml")
            if not content.startswith((b"<", b"\xef\xbb\xbf<")):
                raise _locked(file)
            return Ods(content, file, archive)
        if "encrypted-package" in archive:
            raise _locked(file)
        kinds = (kind for part, kind in _OTHER_ZIPS.items() if part in archive)
        raise not_a_spreadsheet(f"This is {next(kinds, 'a zip file or a document')}", file)
    text_files.check_size(size, limits.MAX_UNPACKED_BYTES, "this kind of workbook", file)
    if start.startswith(b"<"):
        return Ods(stream.read(), file)
    from tts_tools.readers.formats.xls import Xls

    data = stream.read()
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise _locked(file)
    return Xls(data, file)


@contextmanager
def _explaining_damage(file: Path | str) -> Iterator[None]:
    try:
        yield
    except BaseException as failure:
        # calamine's errors, and the panics of its Rust code, are known here only by module.
        from_calamine = type(failure).__module__.startswith(("python_calamine", "pyo3"))
        if not from_calamine and not isinstance(failure, _DAMAGE):
            raise
        if type(failure).__name__ == "PasswordError":
            raise _locked(file) from None
        message = (
            "The workbook is damaged, or only half saved. "
            "Open it in your spreadsheet program and save it again as .xlsx."
        )
        raise ProblemError(error("damaged-file", message, file)) from None


def _locked(file: Path | str) -> ProblemError:
    message = "The workbook has a password. Save a copy without one."
    return ProblemError(error("password", message, file))
