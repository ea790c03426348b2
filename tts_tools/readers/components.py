"""Decides which rows make which component, from `[[components]]` or else from the tabs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from tts_tools.base.files import file_problem
from tts_tools.base.problems import ProblemError, error, warning
from tts_tools.game.cells import fold
from tts_tools.game.expressions import ExpressionError, card_values, expression_over
from tts_tools.game.model import Game
from tts_tools.game.settings.components import ComponentSettings
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.game.tomlfile import key_line
from tts_tools.readers import sources
from tts_tools.readers.grid import ReadingNotes, TextGrid, quoted
from tts_tools.readers.joining import RowGroup, join
from tts_tools.readers.sheet_cards import SheetCards, table_name
from tts_tools.readers.tables import Place, Shelf, as_tuple, with_tabs

Flags = Callable[[SpreadsheetSettings], SpreadsheetSettings]
_RowPlace = tuple[Path | str | None, str | None, int | None]


class Gatherer:
    def __init__(
        self, game: Game, place: Place, shelf: Shelf, flags: Flags, notes: ReadingNotes
    ) -> None:
        """`game` has its settings, and no components yet."""
        self._game, self._place, self._shelf = game, place, shelf
        self._flags, self._notes = flags, notes
        listed = game.settings.spreadsheet
        listed = listed if isinstance(listed, tuple) else (listed,)
        self._general = [flags(entry) for entry in listed or (SpreadsheetSettings(),)]
        self._taken: set[_RowPlace] = set()

    def groups(self) -> list[RowGroup]:
        """Those of `[[components]]` in its order, after the rows that it leaves over."""
        entries = self._game.settings.components
        declared: dict[int, RowGroup] = {}
        opened: list[SheetCards] = []
        # A row goes to the first `where` that it meets, and else to its tab.
        for index in sorted(range(len(entries)), key=lambda i: not entries[i].where):
            with self._reporting():
                group = self._declared(entries[index], index)
                opened += group.parts
                declared[index] = self._take(group)
        rest = self._undeclared(opened)
        return [g for g in (*rest, *(declared[i] for i in sorted(declared))) if g.parts]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except ProblemError as failure:
            self._notes.problems += failure.problems
        except OSError as failure:
            self._notes.problems.append(file_problem(failure))

    def _places(self, settings: SpreadsheetSettings) -> list[Place]:
        if not settings.file:
            folder = self._game.folder
            return [sources.default_source(folder) if self._game.from_folder else self._place]
        places: list[Place] = []
        for file in as_tuple(settings.file):
            with self._reporting():
                places.append(self._shelf.named(file))
        return places

    def _grids(self, settings: SpreadsheetSettings) -> list[TextGrid]:
        grids: list[TextGrid] = []
        for place in self._places(settings):
            with self._reporting():
                grids += self._shelf.grids(place, settings)
        return grids

    def _parts(self, grids: list[TextGrid], settings: SpreadsheetSettings) -> list[SheetCards]:
        parts = []
        for grid in grids:
            with self._reporting():
                parts.append(self._shelf.cards(grid, settings))
        return parts

    def _declared(self, entry: ComponentSettings, index: int) -> RowGroup:
        if entry.where and not entry.tab and not entry.file:
            read = [(self._over(entry, g), self._grids(g)) for g in self._general]
        else:
            settings = self._over(entry, self._general[0])
            read = [(settings, self._own_grids(entry, settings))]
        parts = [part for settings, grids in read for part in self._parts(grids, settings)]
        return RowGroup(parts, entry, index)

    def _over(self, entry: ComponentSettings, general: SpreadsheetSettings) -> SpreadsheetSettings:
        own = {
            field.name: value
            for field in structs.fields(SpreadsheetSettings)
            if (value := getattr(entry, field.name)) != field.default
        }
        return with_tabs(self._flags(structs.replace(general, **own)), as_tuple(entry.tab))

    def _own_grids(self, entry: ComponentSettings, settings: SpreadsheetSettings) -> list[TextGrid]:
        grids = self._grids(settings)
        named = [grid for grid in grids if fold(table_name(grid)) == fold(entry.name)]
        if named or entry.tab or entry.file:
            return named or grids
        with suppress(ProblemError):
            return self._grids(with_tabs(settings, (entry.name,)))
        return grids

    def _take(self, group: RowGroup) -> RowGroup:
        """The group, less the rows that an earlier one has and those that fail its `where`."""
        assert group.settings is not None
        fails = self._failing(group, group.settings.where) if group.parts else set()
        parts = self._without(group.parts, fails)
        self._taken.update((c.file, c.tab, c.line) for part in parts for c in part.cards)
        if group.parts and not parts:
            message = f"The component {quoted(group.settings.name)} has no rows of its own."
            line = key_line(self._game.settings_file, "components", group.index or 0)
            self._notes.problems.append(
                warning("empty-component", message, self._game.settings_file, line)
            )
        return replace(group, parts=parts)

    def _without(self, parts: list[SheetCards], fails: set[_RowPlace]) -> list[SheetCards]:
        gone = self._taken | fails
        kept = (p.only([(c.file, c.tab, c.line) not in gone for c in p.cards]) for p in parts)
        return [part for part in kept if part.cards]

    def _failing(self, group: RowGroup, where: str) -> set[_RowPlace]:
        if not where:
            return set()
        game = replace(self._game, components=join([group], ReadingNotes()).components)
        try:
            holds = expression_over(game, where)
            return {(c.file, c.tab, c.line) for c in game.cards if not holds(card_values(game, c))}
        except ExpressionError as failure:
            line = key_line(game.settings_file, "components", group.index or 0, "where")
            problem = error("bad-expression", f"where: {failure}", game.settings_file, line)
            raise ProblemError(problem) from None

    def _undeclared(self, opened: list[SheetCards]) -> list[RowGroup]:
        parts: list[SheetCards] = []
        files = {part.table.grid.file for part in opened}
        tabs = {(part.table.grid.file, part.table.grid.tab) for part in opened}
        for settings in self._general:
            with suppress(ProblemError) if opened else self._reporting():
                grids = [
                    grid
                    for grid in self._grids(settings)
                    if settings.tab or grid.file not in files or (grid.file, grid.tab) in tabs
                ]
                parts += self._without(self._parts(grids, settings), set())
        return [RowGroup(parts)]
