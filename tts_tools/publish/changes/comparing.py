"""The differences between two releases."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tts_tools.publish.changes.renames import earlier_ids
from tts_tools.publish.changes.snapshots import Snapshot, upgraded
from tts_tools.render import plain_text


class CellChange(NamedTuple):
    column: str
    old: str | None
    """None where the card does not show it."""
    new: str | None


class ColumnChange(NamedTuple):
    """One that came, went or was renamed."""

    old: str | None
    new: str | None
    cards: int


class CardChange(NamedTuple):
    id: str
    old_id: str
    cells: tuple[CellChange, ...]
    is_renamed: bool
    """With neither, it only looks different."""


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Snapshot
    now: Snapshot
    new: tuple[str, ...]
    removed: tuple[str, ...]
    columns: tuple[ColumnChange, ...]
    cards: tuple[CardChange, ...]
    decks: Mapping[str, Mapping[str, int]]
    """For each deck in both, copies gained by the card's name and section."""


def compare(
    before: Snapshot, now: Snapshot, former_names: Mapping[str, Sequence[str]] | None = None
) -> Comparison:
    before = upgraded(before, now)
    earlier = earlier_ids(before, now, former_names or {})
    by_component: dict[str, list[str]] = {}
    for card_id in filter(earlier.__contains__, now.cards):
        by_component.setdefault(now.cards[card_id].component, []).append(card_id)
    columns: dict[tuple[str | None, str | None], int] = {}
    cards: list[CardChange] = []
    for ids in by_component.values():
        cells = [(before.cards[earlier[i]].cells, now.cards[i].cells) for i in ids]
        own = list(_column_changes(cells))
        for old, new, count in own:
            columns[old, new] = columns.get((old, new), 0) + count
        cards += filter(None, (_card_change(before, now, earlier[i], i, own) for i in ids))
    kept = {old: new for new, old in earlier.items()}
    return Comparison(
        before,
        now,
        new=tuple(card_id for card_id in now.cards if card_id not in earlier),
        removed=tuple(card_id for card_id in before.cards if card_id not in kept),
        columns=tuple(ColumnChange(*names, count) for names, count in columns.items()),
        cards=tuple(cards),
        decks={n: _deck_moves(before, now, n, kept) for n in now.decks if n in before.decks},
    )


def _column_changes(
    cells: Sequence[tuple[Mapping[str, str], Mapping[str, str]]],
) -> Iterator[ColumnChange]:
    if len(cells) < 2:  # One card's own line says more.
        return
    olds = {column: "" for old, _ in cells for column in old}
    news = {column: "" for _, new in cells for column in new}
    gone = {c: [old.get(c, "") for old, _ in cells] for c in olds if c not in news}
    for column in (column for column in news if column not in olds):
        values = [new.get(column, "") for _, new in cells]
        was = next((name for name, earlier in gone.items() if earlier == values), None)
        gone.pop(was or "", None)
        if any(values):
            yield ColumnChange(was, column, sum(map(bool, values)))
    yield from (ColumnChange(c, None, sum(map(bool, v))) for c, v in gone.items() if any(v))


def _card_change(
    before: Snapshot, now: Snapshot, old_id: str, card_id: str, columns: Sequence[ColumnChange]
) -> CardChange | None:
    old, card = before.cards[old_id], now.cards[card_id]
    old_name, name = before.name_of(old_id), now.name_of(card_id)
    told = {name for column in columns for name in (column.old, column.new)}
    cells = tuple(
        CellChange(column, old.cells.get(column), card.cells.get(column))
        for column in old.cells | card.cells
        for was, text in [(old.cells.get(column, ""), card.cells.get(column, ""))]
        if was != text and column not in told and was.replace(old_name, name) != text
        if plain_text(was).split() != plain_text(text).split()
    )
    is_redrawn = old.picture != card.picture and before.drawn_by == now.drawn_by and not told
    changed = cells or name != old_name or is_redrawn
    return CardChange(card_id, old_id, cells, name != old_name) if changed else None


def _deck_moves(
    before: Snapshot, now: Snapshot, deck: str, kept: Mapping[str, str]
) -> dict[str, int]:
    moves: dict[str, int] = {}
    for state, sign in ((before, -1), (now, 1)):
        for listed, copies in state.decks[deck].items():
            card_id, section = state.split_entry(listed)
            is_kept = state is before and card_id in kept
            name = (now.name_of(kept[card_id]) if is_kept else state.name_of(card_id)) + section
            moves[name] = moves.get(name, 0) + sign * copies
    return {name: copies for name, copies in moves.items() if copies}
