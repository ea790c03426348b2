"""Makes components of tables: one set of columns and roles for each group of them."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from typing import Any

from tts_tools.base.problems import ProblemError, error, warning
from tts_tools.game.cells import fold
from tts_tools.game.model import Card, Component, Deck, DeckEntry, Roles
from tts_tools.game.piece_types import PIECE_TYPES
from tts_tools.game.settings.components import ComponentSettings
from tts_tools.game.settings.spreadsheet import Column
from tts_tools.readers import limits
from tts_tools.readers.card_ids import identified
from tts_tools.readers.grid import ReadingNotes
from tts_tools.readers.guess.column_roles import SINGLE_ROLES, find_roles
from tts_tools.readers.guess.key_columns import is_none
from tts_tools.readers.guess.translated_columns import translated_columns
from tts_tools.readers.guess.vocabulary import DECK_WORDS
from tts_tools.readers.sheet_cards import SheetCards

_SAMPLE = 300


@dataclass(frozen=True)
class RowGroup:
    """Tables that get one set of columns and roles."""

    parts: list[SheetCards]
    settings: ComponentSettings | None = None
    """With none, each of its tables is a component."""
    index: int | None = None


@dataclass(frozen=True)
class Joined:
    components: tuple[Component, ...]
    decks: tuple[Deck, ...]


def join(groups: list[RowGroup], notes: ReadingNotes) -> Joined:
    parts = [part for group in groups for part in group.parts]
    _check_limits(groups)
    are_pieces = [bool(g.settings and g.settings.type != "card") for g in groups for _ in g.parts]
    known = iter(identified(parts, are_pieces, notes.problems))
    names = {fold(group.settings.name) for group in groups if group.settings}
    components: list[Component] = []
    decks: dict[str, tuple[str, list[DeckEntry]]] = {}
    for group in groups:
        shares = [list(islice(known, len(part.cards))) for part in group.parts]
        columns, roles, shares = _under_one_header(group.parts, shares, notes)
        _warn_of_twins([card for part in group.parts for card in part.cards], notes)
        banners = tuple(group.parts[0].table.banners()) if len(group.parts) == 1 else ()
        blank = Component("", columns, roles, (), banners=banners)
        made = list(_components(group, shares, blank, names))
        components += made
        cards = (card for component in made for card in component.cards)
        for part in group.parts:
            own = list(islice(cards, len(part.cards)))
            for header, counts in part.decks.items():
                _, entries = decks.setdefault(fold(header), (_deck_name(header), []))
                entries += (
                    DeckEntry(c, n, line=c.line) for c, n in zip(own, counts, strict=True) if n
                )
    from_columns = (Deck(name, tuple(e), e[0].card.file) for name, e in decks.values() if e)
    return Joined(tuple(components), tuple(from_columns))


def _components(
    group: RowGroup, shares: list[list[Card]], blank: Component, names: set[str]
) -> Iterator[Component]:
    def filled(name: str, cards: Iterable[Card]) -> Component:
        return replace(blank, name=name, cards=tuple(replace(c, component=name) for c in cards))

    if entry := group.settings:
        yield replace(
            filled(" ".join(entry.name.split()), chain(*shares)),
            type=entry.type,
            shape=entry.shape or PIECE_TYPES[entry.type].shape,
            settings=entry,
            index=group.index,
            table=group.parts[0].number if len(shares) == 1 else None,
        )
        return
    for part, cards in zip(group.parts, shares, strict=True):
        name = _unused(part.title, names)
        yield replace(filled(name, cards), shares_deck=len(shares) > 1, table=part.number)


def _unused(name: str, taken: set[str]) -> str:
    numbered = chain([name], (f"{name} {number}" for number in itertools.count(2)))
    name = next(option for option in numbered if fold(option) not in taken)
    taken.add(fold(name))
    return name


def _under_one_header(
    parts: list[SheetCards], shares: list[list[Card]], notes: ReadingNotes
) -> tuple[tuple[str, ...], Roles, list[list[Card]]]:
    """The columns of all parts, their roles, and each part's cards with every such column."""
    name = next((part.name for part in parts if part.name), None)
    count = next((part.count for part in parts if part.count), None)
    spellings: dict[str, str] = {}
    renamings = [_renaming(part, name, count, spellings) for part in parts]
    columns = tuple(dict.fromkeys(h for renaming in renamings for h in renaming.values()))
    blank = dict.fromkeys(columns, "")
    shares = [
        [replace(c, fields=blank | {renaming[h]: v for h, v in c.fields.items()}) for c in cards]
        for cards, renaming in zip(shares, renamings, strict=True)
    ]
    unshown: set[str] = set()
    for part, renaming in zip(parts, renamings, strict=True):
        hidden = part.table.grid.hidden_columns
        unshown.update(renaming[h] for column, h in part.table.headers.items() if column in hidden)
        unshown.update(renaming[h] for h in (part.id, part.former_names, *part.decks) if h)
    ids = next((r[part.id] for part, r in zip(parts, renamings, strict=True) if part.id), None)
    given = {"name": name, "count": count, "id": ids} | _given_roles(parts, spellings, notes)
    samples = {
        h: list(islice(filter(None, (c.fields[h] for c in chain(*shares))), _SAMPLE))
        for h in columns
    }
    for header, column in translated_columns(columns, samples.__getitem__).items():
        if header != column.original:
            del samples[header]
    return columns, find_roles(samples, given, unshown), shares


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


def _check_limits(groups: list[RowGroup]) -> None:
    cards: list[Card] = []
    cells = 0
    for group in groups:
        own = [card for part in group.parts for card in part.cards]
        cells += len(own) * len({fold(h) for p in group.parts for h in p.table.headers.values()})
        cards += own
    file = cards[-1].file or ""
    if len(cards) > limits.MAX_CARDS:
        raise limits.too_many_rows(file)
    if cells > limits.MAX_CELLS:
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
    every: list[SheetCards], spellings: dict[str, str], notes: ReadingNotes
) -> dict[str, Any]:
    """The roles that the settings name. Of a source's tabs, one with the column is enough."""
    given: dict[str, Any] = {}
    for settings, alike in groupby(every, lambda part: part.settings):
        parts = list(alike)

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
