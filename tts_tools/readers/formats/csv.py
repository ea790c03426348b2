"""CSV and TSV.

The `csv` module drops the quotes of `"Big" Joe`, lets an unclosed quote swallow rows without a
word, or else gives up on the file. Hand-typed files have both, so cells are split here.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tts_tools.base.problems import quoted
from tts_tools.base.text import NotTextError, codec_name, decode
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers import limits
from tts_tools.readers.grid import TextGrid, how_to
from tts_tools.readers.guess.delimiter import DELIMITERS, NO_DELIMITER, find_delimiter

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf]|Ã[Ÿœ–„‰]|â€|Å[‚›„¼™¡¾]|ã[ƒ‚]")
_SAMPLE_LENGTH = 100_000
_SAMPLE_ROWS = 100


class _CsvRow(NamedTuple):
    number: int
    cells: list[str]
    width: int
    source: str
    unclosed: bool = False


def read_delimited(data: bytes, file: Path | str, settings: SpreadsheetSettings) -> TextGrid:
    grid = TextGrid(file)
    text = _decode(data, settings.encoding, grid)
    if text.lstrip()[:200].lower().startswith(("<!doctype", "<html", "<?xml", "<table", "{\\rtf")):
        message = "This is a web page or a document, not a spreadsheet. Save it as .xlsx or .csv."
        raise grid.refuse("not-a-spreadsheet", message)
    if re.match(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', text):
        raise grid.refuse("not-a-spreadsheet", "This is JSON. Give the cards as .xlsx or .csv.")
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]  # Excel does not show this line, so it has no row number.
    if settings.delimiter is not None:
        separator = _given_delimiter(settings.delimiter, grid)
    else:
        split = partial(_sample, text)
        separator = declared[1] if declared else find_delimiter(text[:_SAMPLE_LENGTH], split)
        if separator != ("\t" if str(file).lower().endswith(".tsv") else ","):
            name = next((k for k, v in DELIMITERS.items() if v == separator), separator)
            grid.notes.choices.append(f"delimiter {name} (--delimiter)")
    _fill(grid, text, separator)
    return grid


def _decode(data: bytes, encoding: str | None, grid: TextGrid) -> str:
    codec = codec_name(encoding) if encoding else None
    if encoding and not codec:
        message = f"There is no encoding {quoted(encoding)}. Try utf-8, cp1252, cp850 or shift-jis."
        raise grid.refuse("encoding", message)
    try:
        decoded = decode(data, codec)
    except NotTextError as failure:
        fix = "Leave out the encoding, or give another." if codec else "Save it again as .xlsx."
        raise grid.refuse("not-text", f"{failure} {fix}") from None
    if not codec:
        guessed = ", a guess" if decoded.doubt else ""
        grid.notes.choices.append(f"encoding {decoded.encoding}{guessed} (--encoding)")
    if decoded.doubt:
        fix = f'If that is wrong, save it as "CSV UTF-8", or give {how_to("encoding")}.'
        grid.report("warning", "encoding", f"{decoded.doubt} {fix}")
    elif garbled := _GARBLED.search(decoded.text):
        near = decoded.text[max(0, garbled.start() - 10) : garbled.end() + 10]
        message = (
            f"Some letters look garbled, as in {quoted(near)}: the file was once opened in the "
            'wrong encoding. Type them again, or export it afresh as "CSV UTF-8".'
        )
        grid.report("warning", "encoding", message)
    return decoded.text


def _given_delimiter(given: str, grid: TextGrid) -> str:
    separator = "\t" if given == "\\t" else DELIMITERS.get(given.lower(), given)
    if len(separator) != 1 or separator in '"\n':
        message = f'The delimiter must be one character, "tab" or "none", not {quoted(given)}.'
        raise grid.refuse("bad-value", message)
    return separator


def _sample(text: str, separator: str) -> list[tuple[list[str], int]]:
    records = itertools.islice(_records(text[:_SAMPLE_LENGTH], separator), _SAMPLE_ROWS)
    return [(record.cells, record.width) for record in records]


def _records(text: str, separator: str) -> Iterator[_CsvRow]:
    """The rows that are not blank."""
    mark = re.escape(separator)
    blank_lines = re.compile(rf"[{mark} \n]*\n")
    cell_pattern = re.compile(
        rf' *(?:=?"([^"]*(?:""[^"]*)*)"|"([^"\\\n]*(?:\\.[^"\\\n]*)*)") *(?=[{mark}\n]|\Z)'
        rf"|[^{mark}\n]*"
    )
    position, number = 0, 1
    while position < len(text):
        if blank := blank_lines.match(text, position):
            number += blank[0].count("\n")
            position = blank.end()
            continue
        end = text.find("\n", position)
        line = text[position:] if end < 0 else text[position:end]
        if '"' in line:
            record = _quoted_record(text, position, number, cell_pattern)
        else:
            cells = line.rstrip(separator).split(separator, limits.MAX_COLUMNS)
            record = _CsvRow(number, cells, line.count(separator) + 1, line)
        yield record
        position += len(record.source) + 1
        number += 1


def _quoted_record(text: str, start: int, number: int, pattern: re.Pattern[str]) -> _CsvRow:
    cells: list[str] = []
    position, unclosed = start, False
    # No spreadsheet program has more columns; the grid refuses what a longer row leaves over.
    while len(cells) <= 16_384:
        found = pattern.match(text, position, position + 3 * limits.MAX_CELL_LENGTH)
        assert found is not None
        if found[1] is not None:
            cells.append(found[1].replace('""', '"'))
        elif found[2] is not None:
            cells.append(found[2].replace('\\"', '"'))
        else:
            cells.append(found[0])
            unclosed |= found[0].lstrip().startswith('"') and found[0].count('"') % 2 == 1
        position = found.end() + 1
        if text[found.end() : position] in ("\n", "") or len(found[0]) > 2 * limits.MAX_CELL_LENGTH:
            break
    else:
        cells.append("...")
    return _CsvRow(number, cells, len(cells), text[start : position - 1], unclosed)


def _fill(grid: TextGrid, text: str, separator: str) -> None:
    widths = Counter(width for _, width in _sample(text, separator) if width > 1)
    usual = max(widths, key=widths.__getitem__, default=1)
    for seen, written in enumerate(_records(text, separator)):
        if seen > 3 * limits.MAX_ROWS:
            raise limits.too_many_rows(grid.file)
        record = _unwrapped(written, separator, usual)
        grid.add_row(record.number, record.cells)
        grid.written_widths[record.number] = record.width
        _check_quotes(record, separator, usual, grid)
        # With its last cells blank, such a row would still fit under the headers.
        split = separator == "," and ", " in record.source and '"' not in record.source
        if split and 1 < usual < record.width and len(record.cells) == usual and seen:
            message = "A comma seems to have cut a cell in two. If so, put the cell in quotes."
            grid.report("warning", "too-many-cells", message, record.number)
    cut_short = len(widths) == 2 and widths.total() > 3 and not text.endswith("\n")
    if cut_short and grid.rows and 1 < record.width < usual and widths[record.width] == 1:
        message = "The last row stops short. If the file was only half saved, save it again."
        grid.report("warning", "short-row", message, record.number)


def _unwrapped(record: _CsvRow, separator: str, usual: int) -> _CsvRow:
    """Excel quotes a whole line that it opened, under another delimiter, as one cell."""
    if record.width == 1 < usual and '"' in record.cells[0] and separator in record.cells[0]:
        inner = list(itertools.islice(_records(record.cells[0], separator), 2))
        if len(inner) == 1 and inner[0].width == usual:
            return inner[0]._replace(number=record.number)
    return record


def _check_quotes(record: _CsvRow, separator: str, usual: int, grid: TextGrid) -> None:
    if record.unclosed and separator not in ("\t", NO_DELIMITER):
        message = (
            'A quote mark (") opens a cell here and does not close it. Close it, and double any '
            'quote mark inside the cell ("").'
        )
        grid.report("error", "unclosed-quote", message, record.number)
    elif usual > 1 and "\n" in record.source:
        lines = record.source.split("\n")
        if all(
            line.count(separator) - line.count(", ") * (separator == ",") >= usual - 1
            for line in lines
        ):
            message = (
                f"A quoted cell here runs over what looks like another row, {quoted(lines[1])}. "
                'If that is a card, remove the stray quote mark (").'
            )
            grid.report("warning", "unclosed-quote", message, record.number)
