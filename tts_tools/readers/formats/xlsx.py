"""Excel workbooks (.xlsx, .xlsm), as the text that Excel shows.

openpyxl's parsers are called part by part. Its `load_workbook` gives a formula or its value but
not both, has no merges when it streams, makes an object of every merged cell when it does not,
and gives up on a whole file for a font or a print setting that Excel accepts.
"""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import ARC_WORKBOOK, ARC_WORKBOOK_RELS, REL_NS, SHEET_MAIN_NS

from tts_tools.game.styled import UNSTYLED
from tts_tools.readers import limits
from tts_tools.readers.formats import number_formats as formats
from tts_tools.readers.formats.formatting import Formatting, apply_formatting
from tts_tools.readers.formats.sheet_pictures import place_pictures
from tts_tools.readers.formats.xlsx_pictures import XlsxPictures
from tts_tools.readers.formats.xlsx_styles import OwnRuns, XlsxStyles
from tts_tools.readers.formats.zipped_xml import Archive, StreamedXml, check_extent
from tts_tools.readers.grid import Merge, Oddity, TextGrid

_NS = f"{{{SHEET_MAIN_NS}}}"
_FORMULA, _MERGE, _COLUMN = (_NS + tag for tag in ("f", "mergeCell", "col"))
_STRING, _TEXT, _INLINE, _SIZES = (_NS + tag for tag in ("si", "t", "is", "sheetFormatPr"))
# Excel's "Strict Open XML" differs by these names, which openpyxl does not know.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}
_VALUE = f"{_NS}v"
_TRUE = ("1", "true")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_PICTURE_FORMULA = re.compile(r'(?:_xlfn\.)?IMAGE\(\s*"([^"]+)"', re.I)
# Formatting a whole row or column leaves a great many of these.
_EMPTY = re.compile(rb'<(?:c|row) r="[^<>]*/>')

_Stored = tuple[int, Any, str, int]
"""A cell's column from 0, its value, its kind and its style."""


class _RichString(str):
    runs: OwnRuns


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        book = self._tree(ARC_WORKBOOK)
        self._from_1904 = _is_set(book, "workbookPr", "date1904")
        self._awaits_calculation = _is_set(book, "calcPr", "fullCalcOnLoad")
        links = get_dependents(archive, ARC_WORKBOOK_RELS)
        self._parts = {link.Type.rpartition("/")[2].lower(): link.target for link in links}
        self._pictures = XlsxPictures(archive, self._tree, self._parts)
        worksheets = {link.Id: link.target for link in links if link.Type.endswith("/worksheet")}
        # A sheet's numbers and labels recur.
        self._shown = lru_cache(maxsize=4096, typed=True)(self._show)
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
        parser = _CellParser(self._strings, self._string, self._pictures.in_cell)
        formatting: Formatting = {}
        heights: dict[int, float] = {}
        sheet = StreamedXml(xml)
        for row in sheet.take(f"*/{_NS}sheetData"):
            number, cells = parser.parse_row(row)
            self._add_row(grid, number, cells, formatting)
            if height := row.get("ht"):
                heights[number] = float(height)
            if len(grid.rows) == rows:
                break
        usual_height = 15.0
        for element in sheet.rest.iter():
            if element.tag == _SIZES:
                usual_height = float(element.get("defaultRowHeight", 0)) or usual_height
            elif element.tag == _MERGE:
                grid.merges += _merges(element.attrib["ref"])
            elif element.tag == _COLUMN and element.get("hidden") in _TRUE:
                last = min(int(element.attrib["max"]), limits.MAX_COLUMNS)
                grid.hidden_columns.update(range(max(0, int(element.attrib["min"]) - 1), last))
        # Libraries that write workbooks store 0 for every formula, and leave the sums to Excel.
        if self._awaits_calculation and set(parser.results.values()) == {0}:
            grid.oddities.update(dict.fromkeys(parser.results, "unsaved"))
        apply_formatting(grid, formatting)
        if rows is None:
            floating = self._pictures.floating(
                self._sheets[tab], lambda n: heights.get(n, usual_height)
            )
            place_pictures(grid, list(floating))
        return grid

    def _add_row(
        self, grid: TextGrid, number: int, cells: list[_Stored], formatting: Formatting
    ) -> None:
        texts: list[str] = []
        fonts = self._fonts.of_cells
        for column, value, kind, style in cells:
            if value is None:
                continue
            shown, oddity = self._shown(value, kind, style)
            if oddity:
                grid.oddities[number, column] = oddity
            if not shown.strip():
                continue
            if column == len(texts):
                texts.append(shown)
            else:
                grid.check_column(number, column)
                texts += [""] * (column + 1 - len(texts))
                texts[column] = shown
            font = fonts.get(style)
            if type(value) is _RichString:
                runs = [(_unescaped(text), own or font or UNSTYLED) for text, own in value.runs]
                formatting.setdefault(number, {})[column] = runs
            elif font:
                formatting.setdefault(number, {})[column] = [(shown, font)]
        grid.add_row(number, texts)

    def _show(self, value: Any, kind: str, style: int) -> tuple[str, Oddity | None]:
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
        return _unescaped(value), None

    @cached_property
    def _strings(self) -> list[str]:
        """The texts that cells refer to by number."""
        if "sharedstrings" not in self._parts:
            return []
        xml = self._xml(self._parts["sharedstrings"])
        check_extent(xml, self._archive.file)
        return [self._string(item) for item in StreamedXml(xml).take("*") if item.tag == _STRING]

    def _string(self, element: Element) -> str:
        if len(element) == 1 and (plain := element.findtext(_TEXT)) is not None:
            return plain
        runs = self._fonts.runs(element)
        string = _RichString("".join(text for text, _ in runs))
        string.runs = runs
        return string

    @cached_property
    def _styles(self) -> Element:
        return self._optional("styles")

    @cached_property
    def _fonts(self) -> XlsxStyles:
        try:
            theme = self._optional("theme")
        except ParseError:
            theme = Element("")  # Some libraries write a broken one, and the cells are sound.
        return XlsxStyles(self._styles, theme)

    def _optional(self, kind: str) -> Element:
        part = self._parts.get(kind, "")
        return self._tree(part) if part in self._archive else Element("")

    @cached_property
    def _number_formats(self) -> dict[int, str]:
        """The format of each cell style."""
        styles = self._styles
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
        return xml

    def _tree(self, part: str) -> Element:
        xml = self._xml(part)
        if xml.count(b"<") > limits.MAX_CELLS / 2:
            message = "The workbook has too many styles or names. Copy the cards into a new one."
            raise limits.too_large(message, self._archive.file)
        return fromstring(xml)


class _CellParser(WorkSheetParser):  # type: ignore[misc]
    """Gives a formula's saved value, its picture's link, or else the formula itself."""

    def __init__(
        self, strings: list[str], string: Callable[[Element], str], picture: Callable[[str], str]
    ) -> None:
        super().__init__(None, strings, data_only=True)
        self._string, self._picture = string, picture
        self.results: dict[tuple[int, int], object] = {}
        """What each formula has stored."""

    def parse_cell(self, element: Element) -> _Stored:
        """Nearly all are a number or a shared string, for which openpyxl does more than we need."""
        kind, place = element.get("t", "n"), element.get("r")
        is_plain = len(element) == 1 and kind in ("n", "s") and element[0].tag == _VALUE
        if not (is_plain and place and (text := element[0].text)):
            cell = self._other_cell(element)
            return cell["column"] - 1, cell["value"], cell["data_type"], cell["style_id"]
        self.col_counter = column = column_index_from_string(place.rstrip("0123456789"))
        value = self.shared_strings[int(text)] if kind == "s" else text
        return column - 1, value, kind, int(element.get("s") or 0)

    def _other_cell(self, element: Element) -> dict[str, Any]:
        # openpyxl is slow at a string in the cell itself, and rejects fonts that Excel accepts.
        if (inline := element.find(_INLINE)) is not None:
            element.remove(inline)
        cell: dict[str, Any] = super().parse_cell(element)
        if inline is not None and cell["data_type"] == "inlineStr":
            cell["value"], cell["data_type"] = self._string(inline), "s"
        elif "vm" in element.attrib and (placed := self._picture(element.attrib["vm"])):
            return cell | {"value": placed, "data_type": "s"}
        formula = element.findtext(_FORMULA)
        if formula is None:
            return cell
        if picture := _PICTURE_FORMULA.match(formula):
            return cell | {"value": picture[1], "data_type": "s"}
        self.results[cell["row"], cell["column"] - 1] = cell["value"]
        if cell["value"] is None and cell["data_type"] == "n":
            return cell | {"value": f"={formula}", "data_type": "f"}
        return cell


def _merges(cells: str) -> list[Merge]:
    left, top, right, bottom = range_boundaries(cells)
    return [Merge(top, left - 1, bottom, right - 1)] if left and top and right and bottom else []


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else str(text)


def _is_set(book: Element, tag: str, attribute: str) -> bool:
    return any(element.get(attribute) in _TRUE for element in book.iter(_NS + tag))
