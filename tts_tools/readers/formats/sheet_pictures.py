"""Pictures that lie over a tab's cells become cells of the rows that they lie on."""

from collections import Counter
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from tts_tools.base.picture_files import PICTURE_SUFFIXES, is_from_workbook, keep_workbook_picture
from tts_tools.readers import limits
from tts_tools.readers.formats.zipped_xml import Archive
from tts_tools.readers.grid import GridRow, TextGrid

_NEAR = 1
"""A picture that is dragged into place may start this many columns off."""


class Floating(NamedTuple):
    row: int
    column: int
    cell: str
    """Its name as a picture. Blank if it cannot be read."""


def picture_cell(archive: Archive, part: str) -> str:
    suffix = PurePosixPath(part).suffix.lower()
    if part not in archive or suffix not in PICTURE_SUFFIXES:
        return ""
    if part not in archive.pictures:
        archive.pictures[part] = keep_workbook_picture(archive.read_picture(part), suffix)
    return archive.pictures[part]


def row_under(row: int, down: float, height: float, row_height: Callable[[int], float]) -> int:
    """The row of a picture that starts `down` points below the top of `row`.

    One that only just reaches up into a row belongs to the next.
    """
    while down >= row_height(row) and row < limits.MAX_ROWS:
        down, row = down - row_height(row), row + 1
    inside = row_height(row) - down
    return row + (inside < min(height, row_height(row)) / 2)


def place_pictures(grid: TextGrid, pictures: list[Floating]) -> None:
    """Each in its own cell if that column is for pictures, else in a column beside the table."""
    if not pictures or not grid.rows:
        return
    rows = {row.number: row for row in grid.rows}
    width = max(len(row.cells) for row in grid.rows)
    # What lies on or above the headers is a logo.
    top = next((row for row in grid.rows if row.filled > 1), grid.rows[0]).number
    pictures = [picture for picture in pictures if picture.row > top]
    written = Counter(
        column
        for row in grid.rows
        for column, cell in enumerate(row.cells if row.number > top else ())
        if cell and not is_from_workbook(cell) and not cell.lower().endswith(PICTURE_SUFFIXES)
    )
    headed = {column for column, cell in enumerate(rows[top].cells) if cell} - written.keys()
    usual = Counter(picture.column for picture in pictures)
    passed = []
    for number, column, cell in sorted(pictures, key=lambda p: (p.column not in headed, p[:2])):
        if number not in rows and column in headed:
            rows[number] = GridRow(number, [])
        row = rows.get(number)
        nearby = sorted(range(max(column - _NEAR, 0), column + _NEAR + 1), key=lambda c: -usual[c])
        choices = [c for c in (column, *nearby) if c in headed] + [width]
        free = next((c for c in choices if row and not row.cell(c)), None)
        if row and cell and free is not None:
            row.cells.extend([""] * (free + 1 - len(row.cells)))
            row.cells[free] = cell
        else:
            passed.append(number)
    grid.rows = [row for _, row in sorted(rows.items()) if row.cells]
    if passed:
        more = f", nor {len(passed) - 1:,} more" if len(passed) > 1 else ""
        message = (
            f"A picture at this row is not used{more}. A card's picture must be a PNG, JPEG or the "
            "like, stored in the workbook, and lie on the card's row; a second one needs a column "
            "with a header of its own."
        )
        grid.report("warning", "picture-passed-over", message, min(passed))
