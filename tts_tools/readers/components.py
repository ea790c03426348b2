"""Decides which rows make which component, from `[[components]]` and from the tables found."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from tts_tools.base.files import file_problem
from tts_tools.base.problems import Level, Problem, ProblemError, error, listed, plural, quoted
from tts_tools.game.cells import fold
from tts_tools.game.expressions import ExpressionError, card_values, expression_over
from tts_tools.game.model import Game
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings, as_tuple
from tts_tools.game.tomlfile import key_line
from tts_tools.readers import sources
from tts_tools.readers.grid import ReadingNotes
from tts_tools.readers.joining import RowGroup, join
from tts_tools.readers.sheet_cards import TABLE_KEYS, SheetCards
from tts_tools.readers.tables import FoundTable, Place, Shelf

Flags = Callable[[SpreadsheetSettings], SpreadsheetSettings]
_RowPlace = tuple[Path | str | None, str | None, int | None, int | None]
_UNSET = SpreadsheetSettings()


class Gatherer:
    def __init__(
        self, game: Game, place: Place, shelf: Shelf, flags: Flags, notes: ReadingNotes
    ) -> None:
        """`game` has its settings, and no components yet."""
        self._game, self._place, self._shelf = game, place, shelf
        self._flags, self._notes = flags, notes
        self._entries = game.settings.components
        general = game.settings.spreadsheet
        general = general if isinstance(general, tuple) else (general,)
        self._general = [flags(settings) for settings in general or (_UNSET,)]
        self._taken: set[_RowPlace] = set()

    def groups(self) -> list[RowGroup]:
        self._check_names()
        declared: dict[int, RowGroup] = {}
        # A row goes to the first `where` that it meets, and else to its table.
        for index in sorted(range(len(self._entries)), key=lambda i: not self._entries[i].where):
            with self._reporting():
                declared[index] = self._take(self._declared(index))
        groups = [*self._undeclared(declared), *(declared[i] for i in sorted(declared))]
        groups = [group for group in groups if group.parts]
        self._check_columns([part for group in groups for part in group.parts])
        return groups

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except ProblemError as failure:
            self._notes.problems += failure.problems
        except OSError as failure:
            self._notes.problems.append(file_problem(failure))

    def _fault(self, level: Level, code: str, message: str, *at: str | int) -> Problem:
        file = self._game.settings_file
        return Problem(level, code, message, file, key_line(file, "components", *at))

    def _check_names(self) -> None:
        names = [fold(" ".join(entry.name.split())) for entry in self._entries]
        for index, entry in enumerate(self._entries):
            if names.index(names[index]) < index:
                message = f"Two components are called {quoted(entry.name)}. Rename one."
                fault = self._fault("error", "repeated-component", message, index, "name")
                raise ProblemError(*self._notes.problems, fault)

    def _places(self, settings: SpreadsheetSettings) -> list[Place]:
        places: list[Place] = []
        for file in as_tuple(settings.file):
            with self._reporting():
                places.append(self._shelf.named(file))
        if settings.file:
            return places
        if not self._game.from_folder:
            return [self._place]
        return list(sources.default_sources(self._game.folder))

    def _tables(self, settings: SpreadsheetSettings) -> list[FoundTable]:
        """Of a folder's several spreadsheets, one that has no cards or no such tab is no fault."""
        tables: list[FoundTable] = []
        misses: list[Problem] = []
        for place in self._places(settings):
            with self._reporting():
                try:
                    tables += self._shelf.tables(place, settings)
                except ProblemError as failure:
                    if settings.file or failure.problems[-1].code not in (
                        "no-cards",
                        "missing-tab",
                    ):
                        raise
                    misses += failure.problems
        if misses and not tables:
            raise ProblemError(*misses)
        if len({table.grid.file for table in tables}) > 1:
            tables = [table.among_files() for table in tables]
        in_tabs = [table for table in tables if table.grid.tab]
        return in_tabs if settings.tab and not settings.file and in_tabs else tables

    def _of_cards(self, settings: SpreadsheetSettings) -> list[FoundTable]:
        """What `[spreadsheet]` stands for. What it names is read, whatever it looks like."""
        # A tab that is named is one table, unless the settings say otherwise.
        is_whole = settings.tab and settings.side_by_side is None
        tables = self._tables(
            structs.replace(settings, side_by_side=False) if is_whole else settings
        )
        skipped = [t for t in tables if any(map(t.is_called, settings.skip))]
        self._notes.left_out += (table.left_out("skipped") for table in skipped)
        tables = [table for table in tables if all(table is not other for other in skipped)]
        return tables if _is_list(settings) else self._shelf.with_cards(tables)

    def _parts(
        self, tables: list[FoundTable], settings: SpreadsheetSettings, optional: Collection[str]
    ) -> list[SheetCards]:
        parts = []
        for table in tables:
            with self._reporting():
                parts.append(self._shelf.cards(table, settings, optional))
        return parts

    def _declared(self, index: int) -> RowGroup:
        entry = self._entries[index]
        own = {
            field.name: value
            for field in structs.fields(SpreadsheetSettings)
            if (value := getattr(entry, field.name)) != field.default
        }
        is_filter = entry.where and not entry.tab and not entry.file
        parts: list[SheetCards] = []
        for general in self._general if is_filter else self._general[:1]:
            settings = self._flags(structs.replace(general, **own))
            settings = structs.replace(settings, tab=entry.tab)
            tables = self._of_cards(general) if is_filter else self._own_tables(index, settings)
            if chosen := {fold(tab) for tab in as_tuple(self._flags(_UNSET).tab)} - {"*"}:
                tables = [table for table in tables if fold(table.grid.tab or "") in chosen]
            skip = self._flags(_UNSET).skip
            tables = [table for table in tables if not any(map(table.is_called, skip))]
            parts += self._parts(tables, settings, TABLE_KEYS - own.keys())
        return RowGroup(parts, entry, index)

    def _own_tables(self, index: int, settings: SpreadsheetSettings) -> list[FoundTable]:
        entry = self._entries[index]
        if not entry.tab and not entry.file and (file := self._file_called(entry.name)):
            return self._shelf.tables(file, settings)
        tables = self._tables(settings)
        if entry.table:
            if numbered := [table for table in tables if (table.number or 1) == entry.table]:
                return numbered
            message = f"There is no table {entry.table}, only {plural(len(tables), 'table')}."
            raise ProblemError(self._fault("error", "missing-table", message, index, "table"))
        is_one = not entry.side_by_side
        named = [table for table in tables if is_one and fold(table.name) == fold(entry.name)]
        if entry.tab:
            return [table for table in named if table.number] or tables
        if named := named or [table for table in tables if table.is_called(entry.name)]:
            return named
        if entry.file or not tables:
            return tables
        if any(table.grid.tab for table in tables):
            with suppress(ProblemError):
                return self._tables(structs.replace(settings, tab=entry.name, file=()))
        if len(tables) == 1 and sum(not other.where for other in self._entries) == 1:
            return tables
        message = (
            f"No tab or file is called {quoted(entry.name)}; there are "
            f"{listed([table.name for table in tables])}. Give it a tab, a file or a where."
        )
        raise ProblemError(self._fault("error", "missing-tab", message, index, "name"))

    def _file_called(self, name: str) -> Path | None:
        files = sources.spreadsheets_in(self._game.folder)
        texts = (file for file in files if file.suffix.lower() in (".csv", ".tsv"))
        return next((file for file in texts if fold(file.stem) == fold(name)), None)

    def _take(self, group: RowGroup) -> RowGroup:
        """The group, less the rows that an earlier one has and those that fail its `where`."""
        parts = self._untaken(group.parts, self._failing(group))
        self._taken.update(place for part in parts for place in _places_of(part))
        if group.settings and group.parts and not parts:
            message = (
                f"{quoted(group.settings.name)} has no rows: none meets its where, or another "
                "component has them."
            )
            fault = self._fault("warning", "empty-component", message, group.index or 0)
            self._notes.problems.append(fault)
        return replace(group, parts=parts)

    def _untaken(self, parts: list[SheetCards], gone: set[_RowPlace]) -> list[SheetCards]:
        gone = gone | self._taken
        kept = (part.only([place not in gone for place in _places_of(part)]) for part in parts)
        return [part for part in kept if part.cards]

    def _failing(self, group: RowGroup) -> set[_RowPlace]:
        if not (group.parts and group.settings and group.settings.where):
            return set()
        game = replace(self._game, components=join([group], ReadingNotes()).components)
        try:
            holds = expression_over(game, group.settings.where)
            places = (place for part in group.parts for place in _places_of(part))
            rows = zip(places, game.cards, strict=True)
            return {place for place, card in rows if not holds(card_values(game, card))}
        except ExpressionError as failure:
            at = group.index or 0, "where"
            fault = self._fault("error", "bad-expression", f"where: {failure}", *at)
            raise ProblemError(fault) from None

    def _undeclared(self, declared: dict[int, RowGroup]) -> list[RowGroup]:
        """The rows that no entry took: a component for each table."""
        parts: list[SheetCards] = []
        has_own_files = bool(self._entries) and all(entry.file for entry in self._entries)
        is_list = len(self._general) > 1 or _is_list(self._general[0])
        for settings in self._general:
            is_needed = settings.file or not has_own_files
            with self._reporting() if is_needed else suppress(ProblemError):
                tables = [
                    t for t in self._of_cards(settings) if self._is_open(t, settings, declared)
                ]
                optional = () if is_list or len(tables) + len(declared) < 2 else TABLE_KEYS
                parts += self._untaken(self._guessed(tables, settings, optional), set())
        return [RowGroup(parts)] if is_list else [RowGroup([part]) for part in parts]

    def _is_open(
        self, table: FoundTable, settings: SpreadsheetSettings, declared: dict[int, RowGroup]
    ) -> bool:
        """Entries that give a `tab` or a `file` are the whole list of the tabs or files to read."""
        file, tab = table.grid.file, table.grid.tab
        users = [
            (entry, part)
            for group in declared.values()
            for part in group.parts
            if (entry := group.settings)
        ]
        in_file = [(entry, part) for entry, part in users if part.table.grid.file == file]
        in_tab = [(entry, part) for entry, part in in_file if part.table.grid.tab == tab]
        sharing = [e for e, p in in_tab if p.number == table.number or e.side_by_side is not None]
        if sharing:
            return all(entry.where for entry in sharing)
        is_main = settings.file or (isinstance(file, Path) and file.stem.lower() == "cards")
        if in_file:
            is_listed = any(entry.tab or entry.table for entry, _ in in_file)
        else:
            is_listed = not is_main and any(entry.file for entry, _ in users)
        if is_listed and not settings.tab:
            self._notes.left_out.append(table.left_out("not in [[components]]"))
            return False
        return True

    def _guessed(
        self, tables: list[FoundTable], settings: SpreadsheetSettings, optional: Collection[str]
    ) -> list[SheetCards]:
        """A further table that nobody named, and that cannot be read, does not stop the rest."""
        parts = self._parts(tables[:1] if optional else tables, settings, optional)
        for table in tables[1:] if optional else ():
            try:
                parts.append(self._shelf.cards(table, settings, optional))
            except ProblemError as failure:
                if (code := failure.problems[-1].code) == "too-large":
                    raise
                reason = "no rows" if code == "no-cards" else "not a row a card"
                self._notes.left_out.append(table.left_out(reason, code != "no-cards"))
        return parts

    def _check_columns(self, parts: list[SheetCards]) -> None:
        """A key of `[spreadsheet]` holds for the tables that have its column. One must."""
        for key in sorted(TABLE_KEYS - {"header_row"}) if parts else ():
            if all(key in part.missing for part in parts):
                grid = parts[0].table.grid
                message = grid.placed(parts[0].missing[key])
                self._notes.problems.append(error("missing-column", message, grid.file))


def _is_list(settings: SpreadsheetSettings) -> bool:
    """What is named so makes one deck, with one set of columns."""
    return bool(settings.tab) or len(as_tuple(settings.file)) > 1


def _places_of(part: SheetCards) -> list[_RowPlace]:
    return [(card.file, card.tab, part.number, card.line) for card in part.cards]
