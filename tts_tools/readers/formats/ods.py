"""LibreOffice workbooks (.ods), which store the text that each cell shows."""

import contextlib
import html
import re
from pathlib import Path
from xml.parsers import expat

from tts_tools.readers import limits
from tts_tools.readers.formats.number_formats import general
from tts_tools.readers.formats.zipped_xml import check_extent
from tts_tools.readers.grid import Merge, Oddity, TextGrid

_TABLE = re.compile(rb"<table:table\s[^<>]*(?<!/)>")
_HIDDEN_STYLE = re.compile(rb'<style:style\s([^<>]*)>\s*<style:table-prop[^<>]*:display="false"')
_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}


Attributes = dict[str, str]


class _EnoughRowsError(Exception):
    """Ends the parsing early."""


class Ods:
    def __init__(self, content: bytes, file: Path | str) -> None:
        self._content = content
        self._file = file
        self._starts: dict[str, int] = {}
        self.tabs: dict[str, bool] = {}
        hidden = {_attribute(style, "style:name") for style in _HIDDEN_STYLE.findall(content)}
        for table in _TABLE.finditer(content):
            name = _attribute(table[0], "table:name") or f"Sheet{len(self.tabs) + 1}"
            self._starts[name] = table.start()
            self.tabs[name] = _attribute(table[0], "table:style-name") not in hidden

    def read(self, tab: str, rows: int | None = None) -> TextGrid:
        start, closing = self._starts[tab], b"</table:table>"
        xml = self._content[start : self._content.index(closing, start) + len(closing)]
        if rows is None:
            check_extent(xml, self._file)
        sheet = _TabParser(TextGrid(self._file, tab), rows)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = sheet.start
        parser.EndElementHandler = sheet.end
        parser.CharacterDataHandler = sheet.add_text
        with contextlib.suppress(_EnoughRowsError):
            parser.Parse(xml, True)
        return sheet.grid


class _TabParser:
    def __init__(self, grid: TextGrid, wanted: int | None) -> None:
        self.grid = grid
        self._wanted = wanted
        self._number = 1
        self._column = 0
        self._repeats = 1
        self._cell: Attributes = {}
        self._cells: list[str] = []
        self._pieces: list[str] = []
        self._in_paragraph = False
        self._aside = ""
        """The tag of the comment or drawing whose text is being passed over."""

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._aside:
            return
        if tag in _CELLS:
            self._cell = attributes
            self._pieces = []
        elif tag == "text:p":
            self._in_paragraph = True
            self._pieces.append("\n")
        elif tag in _SPACES:
            self.add_text(_SPACES[tag] * min(int(attributes.get("text:c", 1)), 20))
        elif tag == "table:table-row":
            self._column = 0
            self._repeats = int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table-column":
            after = self._column + int(attributes.get("table:number-columns-repeated", 1))
            if attributes.get("table:visibility") == "collapse":
                self.grid.hidden_columns.update(range(self._column, min(after, limits.MAX_COLUMNS)))
            self._column = max(0, after)
        elif tag == "office:annotation" or tag.startswith("draw:"):
            self._aside = tag

    def add_text(self, text: str) -> None:
        if self._in_paragraph and not self._aside:
            self._pieces.append(text)

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside = "" if tag == self._aside else self._aside
        elif tag == "text:p":
            self._in_paragraph = False
        elif tag in _CELLS:
            self._end_cell()
        elif tag == "table:table-row":
            for repeat in range(self._repeats if self._cells else 0):
                self.grid.add_row(self._number + repeat, self._cells)
                if len(self.grid.rows) == self._wanted:
                    raise _EnoughRowsError
                if repeat > limits.MAX_ROWS:
                    break
            self._number += self._repeats
            self._cells = []

    def _end_cell(self) -> None:
        cell, first = self._cell, self._column
        self._column += max(1, int(cell.get("table:number-columns-repeated", 1)))
        shown, oddity = self._value()
        if not shown:
            return
        self.grid.check_column(self._number, self._column - 1)
        self._cells += [""] * (first - len(self._cells)) + [shown] * (self._column - first)
        if oddity:
            places = ((self._number, column) for column in range(first, self._column))
            self.grid.oddities.update(dict.fromkeys(places, oddity))
        down = int(cell.get("table:number-rows-spanned", 1)) - 1
        across = int(cell.get("table:number-columns-spanned", 1)) - 1
        if down or across:
            self.grid.merges.append(Merge(self._number, first, self._number + down, first + across))

    def _value(self) -> tuple[str, Oddity | None]:
        cell, shown = self._cell, "".join(self._pieces).strip()
        kind = cell.get("office:value-type")
        if cell.get("calcext:value-type") == "error":
            return shown, "error"
        if kind in ("date", "time"):
            return shown or cell.get(f"office:{kind}-value", ""), "date"
        if kind == "boolean":
            return cell.get("office:boolean-value", shown).upper(), None
        if "office:value" in cell:
            number = general(float(cell["office:value"]))
            is_plain = not re.search(r"\d", shown) or re.fullmatch(r"-?\d+[.,]\d{10,}", shown)
            return number if is_plain else shown, None
        if kind is None and not self._pieces and "table:formula" in cell:
            return cell["table:formula"].removeprefix("of:"), "unsaved"
        return shown or cell.get("office:string-value", ""), None


def _attribute(tag: bytes, name: str) -> str:
    found = re.search(rf"""{name}=(["'])(.*?)\1""", tag.decode())
    return html.unescape(found[2]) if found else ""
