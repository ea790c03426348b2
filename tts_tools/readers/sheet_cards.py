"""Makes cards of one worksheet."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import PureWindowsPath

from msgspec import structs

from tts_tools.base.problems import listed, quoted
from tts_tools.game.model import Card
from tts_tools.game.settings.spreadsheet import Column, SpreadsheetSettings
from tts_tools.readers.grid import GridRow, TextGrid, how_to
from tts_tools.readers.guess import card_rows, key_columns, unnamed_rows
from tts_tools.readers.guess.cell_kinds import is_color, is_picture, is_stat, parse_count
from tts_tools.readers.guess.headed_table import HeadedTable, make_table
from tts_tools.readers.guess.header_row import ROWS_SEARCHED, known_header
from tts_tools.readers.guess.side_notes import set_aside
from tts_tools.readers.guess.side_tables import doubt_one_table
from tts_tools.readers.guess.spoilt_cells import check_cells
from tts_tools.readers.guess.translated_columns import original_column
from tts_tools.readers.guess.vocabulary import hints

TABLE_KEYS = frozenset(
    key for key in SpreadsheetSettings.__struct_fields__ if "_column" in key or key == "header_row"
)
"""The keys that fit one table, and may not fit the next."""
_WHOLE = re.compile(r"(-?\d+)[.,]00?")
_FRACTIONAL = re.compile(r"-?\d*[.,]\d+")


@dataclass
class SheetCards:
    """One worksheet's share of a game. Its cards' ids and fields are not yet the game's."""

    table: HeadedTable
    settings: SpreadsheetSettings
    cards: list[Card]
    name: str | None
    count: str | None
    decks: dict[str, list[int]] = field(default_factory=dict)
    """For each column that is a deck, a count for each card."""
    id: str | None = None
    former_names: str | None = None
    slots: list[int] = field(default_factory=list)
    """The rows that were left out with no name and next to nothing else."""
    missing: dict[str, str] = field(default_factory=dict)
    """For each optional key that names no column of this table, what is wrong with it."""
    title: str = "Cards"
    number: int | None = None
    """Its place among the tables in its worksheet."""

    def only(self, kept: list[bool]) -> "SheetCards":
        decks = {header: list(compress(counts, kept)) for header, counts in self.decks.items()}
        return replace(self, cards=list(compress(self.cards, kept)), decks=decks)


def read_part(
    grid: TextGrid, settings: SpreadsheetSettings, optional: Collection[str] = ()
) -> SheetCards:
    """The keys that are `optional` hold only where they fit."""
    header_row = settings.header_row
    if "header_row" in optional and header_row is not None and _has_other_header(grid, header_row):
        header_row = None
    if settings.side_by_side is None:
        doubt_one_table(grid)
    table = make_table(grid, header_row)
    settings, missing = _fitted(settings, table, optional)
    set_aside(table)
    card_rows.drop_furniture(table)
    _need_rows(table)
    ids = _given(table, "id_column", settings.id_column)
    former = _given(table, "former_names_column", settings.former_names_column)
    name, count, decks, slots = _key_columns(table, settings, ids)
    _need_rows(table)
    if name is not None and count is not None:
        card_rows.drop_last_total(table, name, count)
        card_rows.doubt_subtotals(table, name, count)
    dates = {column for column in map(table.find, settings.date_columns) if column is not None}
    spoilt = check_cells(table, name, dates)
    _show_whole_numbers(table, name)
    counts = [1] * len(table.rows) if count is None else _counts(table, count, 1, spoilt)
    cards = [
        Card(
            id="",
            name=" ".join(_name_of(table, row, name, count).split()),
            count=copies,
            fields=table.fields(row),
            file=grid.file,
            line=row.number,
            tab=grid.tab,
        )
        for row, copies in zip(table.rows, counts, strict=True)
    ]
    return SheetCards(
        table,
        settings,
        cards,
        None if name is None else table.headers[name],
        None if count is None else table.headers[count],
        {table.headers[column]: _counts(table, column, 0, spoilt) for column in decks},
        None if ids is None else table.headers[ids],
        None if former is None else table.headers[former],
        slots,
        missing,
    )


def _has_other_header(grid: TextGrid, header_row: int) -> bool:
    usual = known_header(grid.rows[: 2 * ROWS_SEARCHED]) if grid.rows else None
    if usual is not None:
        return grid.rows[usual].number != header_row
    return header_row > 0 and all(row.number != header_row for row in grid.rows)


def _fitted(
    settings: SpreadsheetSettings, table: HeadedTable, optional: Collection[str]
) -> tuple[SpreadsheetSettings, dict[str, str]]:
    changes: dict[str, object] = {}
    missing: dict[str, str] = {}
    for key in optional:
        if key == "header_row" or not (value := getattr(settings, key)):
            continue
        wanted = value if isinstance(value, tuple) else (value,)
        found = tuple(c for c in wanted if key_columns.is_none(c) or table.find(c) is not None)
        if not found:
            changes[key] = getattr(SpreadsheetSettings(), key)
            missing[key] = table.missing(key, wanted[0])
        elif found != wanted:
            changes[key] = found
    return structs.replace(settings, **changes), missing


def _given(table: HeadedTable, key: str, wanted: Column | None) -> int | None:
    return None if wanted is None else key_columns.given_column(table, key, wanted)


def _need_rows(table: HeadedTable) -> None:
    if not table.rows:
        message = (
            "There are no cards below the headers. Add a row for each card; if the first row is "
            f"itself a card, give {how_to('header_row', '0')}."
        )
        raise table.grid.refuse("no-cards", message)


def _key_columns(
    table: HeadedTable, settings: SpreadsheetSettings, ids: int | None
) -> tuple[int | None, int | None, list[int], list[int]]:
    say = table.grid.notes.choices.append
    if settings.name_column is not None:
        name = key_columns.given_column(table, "name_column", settings.name_column)
    else:
        name = original_column(table, key_columns.name_column(table))
        source = "each row's first cells" if name is None else quoted(table.headers[name])
        say(f"names from {source} (--name-column)")
    count = None
    if settings.count_column is not None:
        count = key_columns.given_column(table, "count_column", settings.count_column)
    card_rows.keep_cards(
        table, name, next(iter(table.meant("count")), None) if count is None else count
    )
    slots = [] if name is None else unnamed_rows.sift(table, name, settings.unnamed_rows)
    if settings.deck_columns is not None:
        decks = [column for column in map(table.find, settings.deck_columns) if column is not None]
    elif decks := [
        column for column in key_columns.deck_columns(table) if column not in (count, ids)
    ]:
        say(f"decks from {listed([table.headers[column] for column in decks])} (--deck-column)")
    if settings.count_column is None:
        count = key_columns.count_column(table, {name, ids, *decks})
        source = (
            "one copy of each" if count is None else f"copies from {quoted(table.headers[count])}"
        )
        say(f"{source} (--count-column)")
    return name, count, decks, slots


def _counts(table: HeadedTable, column: int, blank: int, spoilt: set[tuple[int, int]]) -> list[int]:
    counts = []
    for row in table.rows:
        cell = row.cell(column)
        count = parse_count(cell) if cell and (blank or cell not in "-–") else blank
        if count is None and not blank and cell.lower() == "x":
            count = 1
        if count is None and (row.number, column) not in spoilt:
            message = (
                f"{quoted(cell)} in column {quoted(table.headers[column])} is not a number of "
                "copies. Write a whole number such as 3, with no separators; 0 leaves the card "
                f"out. If this column holds something else, give {how_to('count_column')}."
            )
            table.grid.report("error", "bad-count", message, row.number)
        counts.append(blank if count is None else count)
    return counts


def _show_whole_numbers(table: HeadedTable, name: int | None) -> None:
    """Some programs write every 3 as 3.0. Only 3.00 beside 2.50 is taken as meant."""
    for column, header in table.headers.items():
        decimals = list(filter(_FRACTIONAL.fullmatch, {*table.values(column)}))
        is_label = column == name or "note" in hints(header)
        all_whole = all(map(_WHOLE.fullmatch, decimals))
        for row in table.rows if decimals and not is_label else ():
            whole = _WHOLE.fullmatch(row.cell(column))
            if whole and (all_whole or not whole[0].endswith("00")):
                row.cells[column] = whole[1]


def _name_of(table: HeadedTable, row: GridRow, name: int | None, count: int | None) -> str:
    if name is None:
        return _made_up_name(row, count)
    return row.cell(name) or unnamed_rows.stand_in_name(table, row, count)


def _made_up_name(row: GridRow, count: int | None) -> str:
    """With no column of names, a card goes by its picture or its first cells: `Hearts 7`."""
    cells = [cell for column, cell in enumerate(row.cells) if cell and column != count]
    cells = [cell for cell in cells if not is_color(cell)] or cells
    picture = next(filter(is_picture, cells), None)
    if picture and all(is_picture(cell) or is_stat(cell) for cell in cells):
        return PureWindowsPath(picture.partition("?")[0]).stem.strip() or picture
    return " ".join([cell for cell in cells if not is_picture(cell)][:2]) or f"Card {row.number}"
