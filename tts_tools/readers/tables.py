"""Opens a game's spreadsheets, each once, and gives the tables of cards in them."""

from dataclasses import replace
from pathlib import Path

from msgspec import structs

from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers import outside, sources
from tts_tools.readers.formats.pictures import read_pictures
from tts_tools.readers.formats.spreadsheet import read_grids
from tts_tools.readers.grid import ReadingNotes, TextGrid
from tts_tools.readers.links import as_link, read_link, shortcut_link
from tts_tools.readers.sheet_cards import SheetCards, read_part

Place = str | Path
"""A web address, a spreadsheet or a folder of pictures."""


class Shelf:
    """The spreadsheets that a game can reach from its folder."""

    def __init__(self, folder: Path, notes: ReadingNotes, offline: bool) -> None:
        self._folder, self._notes, self._offline = folder, notes, offline
        self._opened: dict[object, list[TextGrid]] = {}
        self.title = ""
        """That of the first linked sheet."""

    def named(self, file: str) -> Place:
        return as_link(file) or sources.existing(self._folder, file)

    def grids(self, place: Place, settings: SpreadsheetSettings) -> list[TextGrid]:
        key = place, settings.tab, settings.encoding, settings.delimiter
        if key not in self._opened:
            self._opened[key] = self._open(place, settings)
        return self._opened[key]

    def _open(self, place: Place, settings: SpreadsheetSettings) -> list[TextGrid]:
        if isinstance(place, Path):
            self._notes.choices += outside.check_source(place, self._folder)
            place = shortcut_link(place) if place.suffix.lower() == ".gsheet" else place
        if isinstance(place, str):
            grids, title = read_link(place, settings, self._offline)
            self.title = self.title or title
            return grids
        if place.is_dir():
            return [read_pictures(place, self._folder)]
        with place.open("rb") as stream:
            return read_grids(stream, place, settings)

    def cards(self, grid: TextGrid, settings: SpreadsheetSettings) -> SheetCards:
        """The grid itself stays as it is, since two components may share it."""
        notes = ReadingNotes(list(grid.notes.choices), list(grid.notes.problems))
        rows = [row._replace(cells=list(row.cells)) for row in grid.rows]
        grid = replace(grid, rows=rows, notes=notes, hidden_columns=set(grid.hidden_columns))
        if not (isinstance(grid.file, Path) and grid.file.is_dir()):
            return read_part(grid, settings)
        part = read_part(grid, SpreadsheetSettings(header_row=1, name_column=1, count_column=2))
        part.cards = [
            replace(card, file=self._folder / card.fields["face"], line=None) for card in part.cards
        ]
        return part


def as_tuple(names: str | tuple[str, ...]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) and names else tuple(names)


def with_tabs(settings: SpreadsheetSettings, tabs: tuple[str, ...]) -> SpreadsheetSettings:
    return structs.replace(settings, tab=tabs)
