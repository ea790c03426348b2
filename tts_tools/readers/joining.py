"""Joins the worksheets of a game into one list of cards with one set of columns."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from tts_tools.base.problems import ProblemError, error, warning
from tts_tools.game.cells import fold
from tts_tools.game.model import Card, Deck, DeckEntry, Roles
from tts_tools.game.settings.spreadsheet import Column, SpreadsheetSettings
from tts_tools.readers import limits
from tts_tools.readers.grid import ReadingNotes
from tts_tools.readers.guess.column_roles import SINGLE_ROLES, find_roles
from tts_tools.readers.guess.key_columns import is_none
from tts_tools.readers.guess.vocabulary import DECK_WORDS
from tts_tools.readers.sheet_cards import SheetCards

SheetGroup = tuple[SpreadsheetSettings, list[SheetCards]]
_SAMPLE = 300


@dataclass(frozen=True)
class Joined:
    columns: tuple[str, ...]
    roles: Roles
    cards: tuple[Card, ...]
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
    ids = iter(_ids(rows, notes))
    cards: list[Card] = []
    decks: dict[str, list[DeckEntry]] = {}
    unshown: set[str] = set()
    for part, renaming in zip(parts, renamings, strict=True):
        own = [
            replace(
                card, id=next(ids), fields=blank | {renaming[h]: v for h, v in card.fields.items()}
            )
            for card in part.cards
        ]
        cards += own
        for header, counts in part.decks.items():
            entries = (DeckEntry(c, n, line=c.line) for c, n in zip(own, counts, strict=True) if n)
            decks.setdefault(renaming[header], []).extend(entries)
        hidden = part.table.grid.hidden_columns
        unshown.update(renaming[h] for column, h in part.table.headers.items() if column in hidden)
    given = {"name": name, "count": count} | _given_roles(sources, spellings, notes)
    samples = {
        h: list(islice(filter(None, (c.fields[h] for c in cards)), _SAMPLE)) for h in columns
    }
    roles = find_roles(samples, given, unshown | decks.keys())
    made = [Deck(_deck_name(h), tuple(e), e[0].card.file) for h, e in decks.items() if e]
    return Joined(columns, roles, tuple(cards), tuple(made))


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


def _ids(cards: list[Card], notes: ReadingNotes) -> list[str]:
    names = {fold(card.name) for card in cards}
    seen: Counter[str] = Counter()
    first_rows: dict[tuple[str, ...], Card] = {}
    ids = []
    for card in cards:
        key = fold(card.name)
        seen[key] += 1
        while seen[key] > 1 and f"{key} #{seen[key]}" in names:
            seen[key] += 1
        ids.append(card.name if seen[key] == 1 else f"{card.name} #{seen[key]}")
        twin = first_rows.setdefault((card.name, *card.fields.values()), card)
        if twin is not card and card.count > 1:
            message = f"Row {twin.line} is the same, and both count. Remove one if it is a slip."
            notes.problems.append(card.blame(warning("repeated-row", message)))
    return ids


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
