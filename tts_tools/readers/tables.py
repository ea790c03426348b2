"""Opens a game's spreadsheets, each once, and gives the tables of cards in them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.game.cells import fold
from tts_tools.game.model import LeftOut
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers import outside, sources
from tts_tools.readers.formats.pictures import read_pictures
from tts_tools.readers.formats.spreadsheet import read_grids
from tts_tools.readers.grid import ReadingNotes, TextGrid
from tts_tools.readers.guess.card_tables import Sample, rejections
from tts_tools.readers.guess.side_tables import parted
from tts_tools.readers.guess.stacked_tables import unstacked
from tts_tools.readers.guess.table_names import is_default_name
from tts_tools.readers.links import as_link, read_link, shortcut_link
from tts_tools.readers.sheet_cards import SheetCards, read_part

Place = str | Path
"""A web address, a spreadsheet or a folder of pictures."""


@dataclass(frozen=True)
class FoundTable:
    name: str
    grid: TextGrid
    number: int | None = None
    """Given where a worksheet holds several."""

    def is_called(self, name: str) -> bool:
        own = self.name, self.grid.tab or "", _stem(self.grid), Path(self.grid.file).name
        return fold(name) in map(fold, own)

    def among_files(self) -> "FoundTable":
        """Beside other files, its file's name says more than `Sheet1`."""
        return replace(self, name=_stem(self.grid)) if is_default_name(self.name) else self

    def left_out(self, reason: str, in_doubt: bool = False) -> LeftOut:
        return LeftOut(self.name, reason, self.grid.file, self.grid.tab, in_doubt)


class Shelf:
    """The spreadsheets that a game can reach from its folder."""

    def __init__(self, folder: Path, notes: ReadingNotes, offline: bool) -> None:
        self._folder, self._notes, self._offline = folder, notes, offline
        self._opened: dict[object, list[TextGrid]] = {}
        self.title = ""
        """That of the first linked sheet."""
        self.from_outside: list[str] = []
        """A sentence for each file that lies outside the folder."""

    def named(self, file: str) -> Place:
        return as_link(file) or sources.existing(self._folder, file)

    def tables(self, place: Place, settings: SpreadsheetSettings) -> list[FoundTable]:
        """Those in the tabs that are named, or else in the tabs that hold cards."""
        key = place, settings.tab, settings.encoding, settings.delimiter, settings.skip
        if key not in self._opened:
            self._opened[key] = grids = self._open(place, settings)
            self._notes.left_out += (tab for grid in grids for tab in grid.notes.left_out)
        grids, found = self._opened[key], []
        for grid in grids:
            name = grid.tab or _stem(grid)
            stack = [
                (title or beside, table)
                for beside, part in parted(grid, settings.side_by_side)
                for title, table in unstacked(part, settings.header_row)
            ]
            for number, (title, table) in enumerate(stack, 1):
                plain = name if number == 1 else f"{name} {number}"
                found.append(FoundTable(title or plain, table, number if stack[1:] else None))
        return found

    def with_cards(self, tables: Sequence[FoundTable]) -> list[FoundTable]:
        """Tabs were chosen as their workbook was opened. This chooses among files and stacks."""
        if len({t.grid.file for t in tables}) == 1 and not any(t.number for t in tables):
            return list(tables)
        rejected = rejections([Sample(table.name, table.grid.rows) for table in tables])
        self._notes.left_out += (
            tables[i].left_out(r.reason, r.in_doubt) for i, r in rejected.items()
        )
        return [table for index, table in enumerate(tables) if index not in rejected]

    def _open(self, place: Place, settings: SpreadsheetSettings) -> list[TextGrid]:
        if isinstance(place, Path):
            self.from_outside += outside.check_source(place, self._folder)
            place = shortcut_link(place) if place.suffix.lower() == ".gsheet" else place
        if isinstance(place, str):
            grids, title = read_link(place, settings, self._offline)
            self.title = self.title or title
            return grids
        if place.is_dir():
            return [read_pictures(place, self._folder)]
        with place.open("rb") as stream:
            return read_grids(stream, place, settings)

    def cards(
        self, table: FoundTable, settings: SpreadsheetSettings, optional: Collection[str]
    ) -> SheetCards:
        """The table itself stays as it is, since two components may share it."""
        grid = table.grid
        notes = ReadingNotes(list(grid.notes.choices), list(grid.notes.problems))
        rows = [row._replace(cells=list(row.cells)) for row in grid.rows]
        grid = replace(grid, rows=rows, notes=notes, hidden_columns=set(grid.hidden_columns))
        if isinstance(grid.file, Path) and grid.file.is_dir():
            part = read_part(grid, SpreadsheetSettings(header_row=1, name_column=1, count_column=2))
            part.cards = [
                replace(c, file=self._folder / c.fields["face"], line=None) for c in part.cards
            ]
        else:
            part = read_part(grid, settings, optional)
        return replace(part, title=table.name, number=table.number)


def _stem(grid: TextGrid) -> str:
    return grid.file.stem if isinstance(grid.file, Path) else "Cards"
