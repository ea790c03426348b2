"""Excel workbooks (.xlsx, .xlsm), as the text that Excel shows.

openpyxl's parsers are called part by part. Its `load_workbook` gives a formula or its value but
not both, has no merges when it streams, makes an object of every merged cell when it does not,
and gives up on a whole file for a font or a print setting that Excel accepts.
"""

import io
import re
from datetime import datetime
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.cell.text import Text
from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import ARC_WORKBOOK, ARC_WORKBOOK_RELS, REL_NS, SHEET_MAIN_NS

from tts_tools.readers import limits
from tts_tools.readers.formats import number_formats as formats
from tts_tools.readers.formats.zipped_xml import Archive, check_extent
from tts_tools.readers.grid import Merge, Oddity, TextGrid

_NS = f"{{{SHEET_MAIN_NS}}}"
_ROW, _FORMULA, _MERGE, _COLUMN = (_NS + tag for tag in ("row", "f", "mergeCell", "col"))
_STRING, _TEXT = f"{_NS}si", f"{_NS}t"
# Excel's "Strict Open XML" differs by these names, which openpyxl does not know.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}
_TRUE = ("1", "true")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_PICTURE_FORMULA = re.compile(r'(?:_xlfn\.)?IMAGE\(\s*"([^"]+)"', re.I)
# Formatting a whole row or column leaves a great many of these.
_EMPTY = re.compile(rb'<(?:c|row) r="[^<>]*/>')
# openpyxl rejects some fonts that Excel accepts, and only the text is read.
_RUN_FONT = re.compile(rb"<rPr>(?:\s*<[^<>]*/>)*\s*</rPr>")


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        book = self._tree(ARC_WORKBOOK)
        self._from_1904 = _is_set(book, "workbookPr", "date1904")
        self._awaits_calculation = _is_set(book, "calcPr", "fullCalcOnLoad")
        links = get_dependents(archive, ARC_WORKBOOK_RELS)
        self._parts = {link.Type.rpartition("/")[2]: link.target for link in links}
        worksheets = {link.Id: link.target for link in links if link.Type.endswith("/worksheet")}
        self._sheets: dict[str, str] = {}
        self.tabs: dict[str, bool] = {}
        for sheet in book.iter(f"{_NS}sheet"):
            if part := worksheets.get(sheet.get(f"{{{REL_NS}}}id")):
                self._sheets[sheet.attrib["name"]] = part
                self.tabs[sheet.attrib["name"]] = sheet.get("state", "visible") == "visible"

    def read(self, tab: str, rows: int | None = None) -> TextGrid:
        grid = TextGrid(self._archive.file, tab)
        xml = _EMPTY.sub(b"", self._xml(self._sheets[tab]))
        if rows is None:
            check_extent(xml, grid.file)
        # A row is held whole while it is parsed.
        if max(xml.split(b"row>"), key=len).count(b"<") > limits.MAX_CELLS:
            raise limits.too_many_cells(grid.file)
        parser = _CellParser(self._strings)
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag == _ROW:
                self._add_row(grid, *parser.parse_row(element))
                element.clear()
                if len(grid.rows) == rows:
                    break
            elif element.tag == _MERGE:
                left, top, right, bottom = range_boundaries(element.attrib["ref"])
                if left and top and right and bottom:
                    grid.merges.append(Merge(top, left - 1, bottom, right - 1))
            elif element.tag == _COLUMN and element.get("hidden") in _TRUE:
                last = min(int(element.attrib["max"]), limits.MAX_COLUMNS)
                grid.hidden_columns.update(range(max(0, int(element.attrib["min"]) - 1), last))
        # Libraries that write workbooks store 0 for every formula, and leave the sums to Excel.
        if self._awaits_calculation and set(parser.results.values()) == {0}:
            grid.oddities.update(dict.fromkeys(parser.results, "unsaved"))
        return grid

    def _add_row(self, grid: TextGrid, number: int, cells: list[dict[str, Any]]) -> None:
        texts: list[str] = []
        for cell in cells:
            column = cell["column"] - 1
            if cell["value"] is None:
                continue
            shown, oddity = self._shown(cell["value"], cell["data_type"], cell["style_id"])
            if shown.strip():
                grid.check_column(number, column)
                texts += [""] * (column + 1 - len(texts))
                texts[column] = shown
            if oddity:
                grid.oddities[number, column] = oddity
        grid.add_row(number, texts)

    def _shown(self, value: Any, kind: str, style: int) -> tuple[str, Oddity | None]:
        if kind == "n":
            number, code = float(value), self._number_formats.get(style)
            if code and formats.is_date_format(code):
                return formats.serial_date_text(number, self._from_1904), "date"
            return formats.formatted(number, code) if code else formats.general(number), None
        if kind == "d":
            return formats.date_text(value) if isinstance(value, datetime) else str(value), "date"
        if kind == "b":
            return str(value).upper(), None
        if kind in ("e", "f"):
            return value, "error" if kind == "e" else "unsaved"
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value), None

    @cached_property
    def _strings(self) -> list[str]:
        """The texts that cells refer to by number."""
        if "sharedStrings" not in self._parts:
            return []
        xml = self._xml(self._parts["sharedStrings"])
        check_extent(xml, self._archive.file)
        strings = []
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag == _STRING:
                # `Text` is slow, and most strings have no styled runs to join.
                plain = element.findtext(_TEXT) if len(element) == 1 else None
                strings.append(Text.from_tree(element).content if plain is None else plain)
                element.clear()
        return strings

    @cached_property
    def _number_formats(self) -> dict[int, str]:
        """The format of each cell style."""
        if "styles" not in self._parts:
            return {}
        styles = self._tree(self._parts["styles"])
        codes = formats.BUILT_IN | {
            int(own.attrib["numFmtId"]): own.get("formatCode", "")[:255]
            for own in styles.iterfind(f"{_NS}numFmts/{_NS}numFmt")
        }
        used = enumerate(styles.iterfind(f"{_NS}cellXfs/{_NS}xf"))
        return {index: codes.get(int(style.get("numFmtId", 0)), "") for index, style in used}

    def _xml(self, part: str) -> bytes:
        xml = self._archive.read(part)
        for strict, usual in _STRICT.items():
            xml = xml.replace(strict, usual, 1)
        return _RUN_FONT.sub(b"", xml)

    def _tree(self, part: str) -> Element:
        xml = self._xml(part)
        if xml.count(b"<") > limits.MAX_CELLS / 2:
            message = "The workbook has too many styles or names. Copy the cards into a new one."
            raise limits.too_large(message, self._archive.file)
        return fromstring(xml)


class _CellParser(WorkSheetParser):  # type: ignore[misc]
    """Gives a formula's saved value, its picture's link, or else the formula itself."""

    def __init__(self, strings: list[str]) -> None:
        super().__init__(None, strings, data_only=True)
        self.results: dict[tuple[int, int], object] = {}
        """What each formula has stored."""

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        formula = element.findtext(_FORMULA)
        if formula is None:
            return cell
        if picture := _PICTURE_FORMULA.match(formula):
            return cell | {"value": picture[1], "data_type": "s"}
        self.results[cell["row"], cell["column"] - 1] = cell["value"]
        if cell["value"] is None and cell["data_type"] == "n":
            return cell | {"value": f"={formula}", "data_type": "f"}
        return cell


def _is_set(book: Element, tag: str, attribute: str) -> bool:
    return any(element.get(attribute) in _TRUE for element in book.iter(_NS + tag))
