"""LibreOffice workbooks (.ods), which store the text that each cell shows."""

import base64
import contextlib
import html
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from tts_tools.base.picture_files import keep_workbook_picture
from tts_tools.game.styled import UNSTYLED, CellStyle, Run
from tts_tools.readers import limits
from tts_tools.readers.formats.formatting import Formatting, apply_formatting
from tts_tools.readers.formats.number_formats import general
from tts_tools.readers.formats.ods_styles import OdsStyles, points
from tts_tools.readers.formats.sheet_pictures import (
    Floating,
    picture_cell,
    place_pictures,
    row_under,
)
from tts_tools.readers.formats.zipped_xml import Archive, check_extent
from tts_tools.readers.grid import Merge, Oddity, TextGrid

_TABLE = re.compile(rb"table:table(?:(?<=</table:table)>|(?<=<table:table)(?:\s[^<>]*(?<!/))?>)")
_HIDDEN_STYLE = re.compile(rb'<style:style\s([^<>]*)>\s*<style:table-prop[^<>]*:display="false"')
_USUAL_STYLE = "table:default-cell-style-name"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}


Attributes = dict[str, str]


class _EnoughRowsError(Exception):
    """Ends the parsing early."""


class Ods:
    def __init__(self, content: bytes, file: Path | str, archive: Archive | None = None) -> None:
        self._content, self._archive = content, archive
        self._file = file
        named = archive.read("styles.xml") if archive and "styles.xml" in archive else b""
        self._styles = OdsStyles(named, content)
        self._extents: dict[str, slice] = {}
        self.tabs: dict[str, bool] = {}
        hidden = {_attribute(style, "style:name") for style in _HIDDEN_STYLE.findall(content)}
        for table, end in _outermost_tables(content):
            name = _attribute(table[0], "table:name") or f"Sheet{len(self.tabs) + 1}"
            self._extents[name] = slice(table.start() - 1, end)
            self.tabs[name] = _attribute(table[0], "table:style-name") not in hidden

    def read(self, tab: str, rows: int | None = None) -> TextGrid:
        xml = self._content[self._extents[tab]]
        if rows is None:
            check_extent(xml, self._file)
        sheet = _TabParser(TextGrid(self._file, tab), rows, self._styles)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = sheet.start
        parser.EndElementHandler = sheet.end
        parser.CharacterDataHandler = sheet.add_text
        with contextlib.suppress(_EnoughRowsError):
            parser.Parse(xml, True)
        apply_formatting(sheet.grid, sheet.formatting)
        if rows is None:
            frames = (frame for frame in sheet.frames if frame.images and not frame.is_object)
            place_pictures(sheet.grid, [self._floating(frame, sheet) for frame in frames])
        return sheet.grid

    def _floating(self, frame: "_DrawFrame", sheet: "_TabParser") -> Floating:
        """A frame holds its picture in several formats, the best first."""
        cell = next(filter(None, map(self._picture, frame.images)), "")
        down, height = (points(frame.attributes.get(key, "")) for key in ("svg:y", "svg:height"))
        return Floating(row_under(frame.row, down, height, sheet.row_height), frame.column, cell)

    def _picture(self, image: list[str]) -> str:
        link, *encoded = image
        if encoded:
            return keep_workbook_picture(base64.b64decode("".join(encoded)), ".png")
        return picture_cell(self._archive, link.removeprefix("./")) if self._archive else ""


def _outermost_tables(content: bytes) -> Iterator[tuple[re.Match[bytes], int]]:
    """Each with its end. In a flat file, a chart has a table of its own inside the tab's."""
    opened = []
    for tag in _TABLE.finditer(content):
        if content[tag.start() - 1] != ord("/"):
            opened.append(tag)
        elif (start := opened.pop()) and not opened:
            yield start, tag.end()
    if opened:
        raise EOFError


@dataclass
class _DrawFrame:
    row: int
    column: int
    attributes: Attributes
    images: list[list[str]] = field(default_factory=list)
    """Each is a link, and then in a flat file the pieces of its content."""
    is_object: bool = False
    """A chart or a formula, whose picture is only its preview."""


class _TabParser:
    def __init__(self, grid: TextGrid, wanted: int | None, styles: OdsStyles) -> None:
        self.grid = grid
        self.formatting: Formatting = {}
        self.frames: list[_DrawFrame] = []
        self._styles = styles
        self._column_styles: dict[int, str] = {}
        self._row: Attributes = {}
        self._row_starts: list[int] = []
        self._row_styles: list[str] = []
        self._row_runs: dict[int, list[Run]] = {}
        self._spans: list[tuple[int, str | None]] = []
        """At which piece a span opens, with its style, or closes."""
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
        self._depth = 0
        self._encoded: list[str] | None = None

    def row_height(self, number: int) -> float:
        index = bisect(self._row_starts, number)
        return self._styles.row_height(self._row_styles[index - 1] if index else "")

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._aside:
            self._start_aside(tag, attributes)
        elif tag in _CELLS:
            self._cell = attributes
            self._pieces = []
            self._spans = []
        elif tag == "text:p":
            self._in_paragraph = True
            self._pieces.append("\n")
        elif tag == "text:span":
            self._spans.append((len(self._pieces), attributes.get("text:style-name", "")))
        elif tag in _SPACES:
            self.add_text(_SPACES[tag] * min(int(attributes.get("text:c", 1)), 20))
        elif tag == "table:table-row":
            self._column, self._row = 0, attributes
            self._repeats = int(attributes.get("table:number-rows-repeated", 1))
            self._row_starts.append(self._number)
            self._row_styles.append(attributes.get("table:style-name", ""))
        elif tag == "table:table-column":
            after = self._column + int(attributes.get("table:number-columns-repeated", 1))
            columns = range(self._column, min(after, limits.MAX_COLUMNS))
            if attributes.get("table:visibility") == "collapse":
                self.grid.hidden_columns.update(columns)
            self._column_styles.update(dict.fromkeys(columns, attributes.get(_USUAL_STYLE, "")))
            self._column = max(0, after)
        elif tag == "office:annotation" or tag.startswith("draw:"):
            self._aside = tag
            self._start_aside(tag, attributes)

    def _start_aside(self, tag: str, attributes: Attributes) -> None:
        self._depth += 1
        if tag == "draw:frame":
            self.frames.append(_DrawFrame(self._number, self._column, attributes))
        elif tag.startswith("draw:object") and self.frames:
            self.frames[-1].is_object = True
        elif tag == "draw:image" and self.frames:
            self.frames[-1].images.append([attributes.get("xlink:href", "")])
        elif tag == "office:binary-data" and self.frames and self.frames[-1].images:
            self._encoded = self.frames[-1].images[-1]

    def add_text(self, text: str) -> None:
        if self._in_paragraph and not self._aside:
            self._pieces.append(text)
        elif self._encoded:
            self._encoded.append(text)

    def end(self, tag: str) -> None:
        if self._aside:
            self._depth -= 1
            self._aside, self._encoded = self._aside if self._depth else "", None
        elif tag == "text:p":
            self._in_paragraph = False
        elif tag in _CELLS:
            self._end_cell()
        elif tag == "text:span":
            self._spans.append((len(self._pieces), None))
        elif tag == "table:table-row":
            for repeat in range(self._repeats if self._cells else 0):
                self.grid.add_row(self._number + repeat, self._cells)
                if self._row_runs:
                    self.formatting[self._number + repeat] = dict(self._row_runs)
                if len(self.grid.rows) == self._wanted:
                    raise _EnoughRowsError
                if repeat > limits.MAX_ROWS:
                    break
            self._number += self._repeats
            self._cells, self._row_runs = [], {}

    def _end_cell(self) -> None:
        cell, first = self._cell, self._column
        repeats = cell.get("table:number-columns-repeated")
        self._column += max(1, int(repeats)) if repeats else 1
        shown, oddity = self._value()
        if not shown:
            return
        if not repeats and first == len(self._cells) < limits.MAX_COLUMNS:
            self._cells.append(shown)
        else:
            self.grid.check_column(self._number, self._column - 1)
            self._cells += [""] * (first - len(self._cells)) + [shown] * (self._column - first)
        style = cell.get("table:style-name") or self._row.get(_USUAL_STYLE)
        font = self._styles.font(style or self._column_styles.get(first, ""))
        if self._spans or font != UNSTYLED:
            self._row_runs.update(
                dict.fromkeys(range(first, self._column), self._runs(shown, font))
            )
        if oddity:
            places = ((self._number, column) for column in range(first, self._column))
            self.grid.oddities.update(dict.fromkeys(places, oddity))
        if "table:number-rows-spanned" in cell or "table:number-columns-spanned" in cell:
            self._merge(first)

    def _merge(self, first: int) -> None:
        down = int(self._cell.get("table:number-rows-spanned", 1)) - 1
        across = int(self._cell.get("table:number-columns-spanned", 1)) - 1
        if down or across:
            self.grid.merges.append(Merge(self._number, first, self._number + down, first + across))

    def _runs(self, shown: str, font: CellStyle) -> list[Run]:
        if shown != "".join(self._pieces).strip():
            return [(shown, font)]
        runs, fonts, start = [], [font], 0
        for end, name in [*self._spans, (len(self._pieces), "")]:
            runs.append(("".join(self._pieces[start:end]), fonts[-1]))
            start = end
            if name is None:
                fonts.pop()
            else:
                fonts.append(self._styles.font(name, fonts[-1]))
        return [run for run in runs if run[0]]

    def _value(self) -> tuple[str, Oddity | None]:
        cell, shown = self._cell, "".join(self._pieces).strip()
        if shown.isdigit() and shown == cell.get("office:value"):
            return shown, None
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
