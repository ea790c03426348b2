"""Finds the tables in a piece of HTML, as rules written for a web page have them."""

import re
from collections.abc import Iterator

_TABLE = re.compile(r"<table\b[^<>]*>(.*?)(?:</table>|\Z)", re.IGNORECASE | re.DOTALL)
_ROW = re.compile(r"<tr\b[^<>]*>", re.IGNORECASE)
_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
# HTML lets these be left out, so cells and rows are told by where the next one starts.
_OPTIONAL = re.compile(r"</t[dhr]>|</?(?:t(?:head|body|foot)|caption|col\w*)\b[^<>]*>", re.I)


def split_at_tables(html: str) -> Iterator[str | list[list[str]]]:
    """The HTML between tables, and each table as rows of equally many cells."""
    for index, part in enumerate(_TABLE.split(html)):
        if index % 2 == 0:
            yield part
            continue
        pieces = [_CELL.split(row) for row in _ROW.split(_OPTIONAL.sub("", part))]
        yield " ".join(outside for outside, *_ in pieces)
        rows = [[" ".join(cell.split()) for cell in cells] for _, *cells in pieces if cells]
        if width := max(map(len, rows), default=0):
            yield [row + [""] * (width - len(row)) for row in rows]
