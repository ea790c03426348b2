"""Joins the worksheets of a game into one component, with one set of columns."""

from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from tts_tools.base.problems import ProblemError, error, warning
from tts_tools.game.cells import fold
from tts_tools.game.model import Card, Component, Deck, DeckEntry
from tts_tools.game.settings.spreadsheet import Column, SpreadsheetSettings
from tts_tools.readers import limits
from tts_tools.readers.card_ids import identified
from tts_tools.readers.grid import ReadingNotes
from tts_tools.readers.guess.column_roles import SINGLE_ROLES, find_roles
from tts_tools.readers.guess.key_columns import is_none
from tts_tools.readers.guess.vocabulary import DECK_WORDS
from tts_tools.readers.sheet_cards import SheetCards

SheetGroup = tuple[SpreadsheetSettings, list[SheetCards]]
_SAMPLE = 300


@dataclass(frozen=True)
class Joined:
    component: Component
    decks: tuple[Deck, ...]


def join(sources: list[SheetGroup], notes: ReadingNotes) -> Joined:
    parts = [part for _, found in sources for part in found]
    name = next((part.name for part in parts if part.name), None)
    count = next((part.count for part in parts if part.count), None)
    spellings: dict[str, str] = {}
    renamings = [_renaming(part, name, count, spellings) for part in parts]
    columns = tuple(dict.fromkeys(h for renaming in renamings for h in renaming.values()))
    rows = [card for part in parts for card in part.cards]
    _check_limits(rows, len(columns))
    blank = dict.fromkeys(columns, "")
    _warn_of_twins(rows, notes)
    known = iter(identified(parts, notes.problems))
    title = _component_name(parts)
    cards: list[Card] = []
    decks: dict[str, list[DeckEntry]] = {}
    unshown: set[str] = set()
    for part, renaming in zip(parts, renamings, strict=True):
        own = [
            replace(
                card,
                component=title,
                fields=blank | {renaming[h]: v for h, v in card.fields.items()},
            )
            for card in islice(known, len(part.cards))
        ]
        cards += own
        for header, counts in part.decks.items():
            entries = (DeckEntry(c, n, line=c.line) for c, n in zip(own, counts, strict=True) if n)
            decks.setdefault(renaming[header], []).extend(entries)
        hidden = part.table.grid.hidden_columns
        unshown.update(renaming[h] for column, h in part.table.headers.items() if column in hidden)
        unshown.update(renaming[h] for h in (part.id, part.former_names) if h)
    ids = next((r[part.id] for part, r in zip(parts, renamings, strict=True) if part.id), None)
    given = {"name": name, "count": count, "id": ids} | _given_roles(sources, spellings, notes)
    samples = {
        h: list(islice(filter(None, (c.fields[h] for c in cards)), _SAMPLE)) for h in columns
    }
    roles = find_roles(samples, given, unshown | decks.keys())
    made = [Deck(_deck_name(h), tuple(e), e[0].card.file) for h, e in decks.items() if e]
    return Joined(Component(title, columns, roles, tuple(cards)), tuple(made))


def _component_name(parts: list[SheetCards]) -> str:
    """That of the tab, or else of the file, if all the cards come from one."""
    grids = [part.table.grid for part in parts]
    files = {grid.file.stem if isinstance(grid.file, Path) else None for grid in grids}
    tab = grids[0].tab if len(grids) == 1 else None
    return tab or (files.pop() if len(files) == 1 else None) or "Cards"


def _renaming(
    part: SheetCards, name: str | None, count: str | None, spellings: dict[str, str]
) -> dict[str, str]:
    """The game's header for each of the part's: `ATK` joins `Atk`, and `Qty` joins `Count`."""
    renaming = {h: spellings.setdefault(fold(h), h) for h in part.table.headers.values()}
    for own, shared in ((part.name, name), (part.count, count)):
        if own and shared:
            shared = spellings.setdefault(fold(shared), shared)
            # A column that has the shared header for something else swaps with this one.
            renaming |= {h: renaming[own] for h, new in renaming.items() if new == shared}
            renaming[own] = shared
    return renaming


def _check_limits(cards: list[Card], columns: int) -> None:
    file = cards[-1].file or ""
    if len(cards) > limits.MAX_CARDS:
        raise limits.too_many_rows(file)
    if len(cards) * columns > limits.MAX_CELLS:
        raise limits.too_many_cells(file)
    if (copies := sum(card.count for card in cards)) > limits.MAX_COPIES:
        most = max(cards, key=lambda card: card.count)
        message = limits.too_many_copies(most.count, copies)
        raise ProblemError(most.blame(error("too-large", message)))


def _warn_of_twins(cards: list[Card], notes: ReadingNotes) -> None:
    first_rows: dict[tuple[str, ...], Card] = {}
    for card in cards:
        twin = first_rows.setdefault((card.name, *card.fields.values()), card)
        if twin is not card and card.count > 1:
            message = f"Row {twin.line} is the same, and both count. Remove one if it is a slip."
            notes.problems.append(card.blame(warning("repeated-row", message)))


def _given_roles(
    sources: list[SheetGroup], spellings: dict[str, str], notes: ReadingNotes
) -> dict[str, Any]:
    """The roles that the settings name. Of a source's tabs, one with the column is enough."""
    given: dict[str, Any] = {}
    for settings, parts in sources:

        def headers(
            key: str, wanted: tuple[Column, ...], parts: list[SheetCards] = parts
        ) -> list[str]:
            found = (_header(parts, key, column, notes) for column in wanted)
            return [spellings[fold(header)] for header in found if header]

        for role in SINGLE_ROLES:
            if (wanted := getattr(settings, f"{role}_column")) is not None:
                given.setdefault(role, next(iter(headers(f"{role}_column", (wanted,))), None))
        for role, key in (("stats", "stat_columns"), ("other", "other_columns")):
            if (wanted := getattr(settings, key)) is not None:
                given[role] = tuple(dict.fromkeys([*given.get(role, ()), *headers(key, wanted)]))
        headers("deck_columns", settings.deck_columns or ())
        headers("date_columns", settings.date_columns)
    return given


def _header(parts: list[SheetCards], key: str, wanted: Column, notes: ReadingNotes) -> str | None:
    for part in parts:
        if (column := part.table.find(wanted)) is not None:
            return part.table.headers[column]
    if parts and not is_none(wanted):
        table = parts[0].table
        message = table.grid.placed(table.missing(key, wanted))
        notes.problems.append(error("missing-column", message, table.grid.file))
    return None


def _deck_name(header: str) -> str:
    label, _, name = header.partition(":")
    return name.strip() if name.strip() and fold(label) in DECK_WORDS else header
