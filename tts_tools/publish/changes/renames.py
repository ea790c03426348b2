"""Finds which earlier card each of today's was, when its id has changed."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from difflib import SequenceMatcher

from tts_tools.publish.changes.snapshots import Snapshot

_SENTENCE = 20
_ALIKE = 0.7

_Sign = Callable[[Snapshot, str], Hashable]


def earlier_ids(
    before: Snapshot, now: Snapshot, former_names: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """By today's id. A sign counts only if it fits one card on each side, the surest first."""
    found = {card_id: card_id for card_id in now.cards if card_id in before.cards}

    def left() -> tuple[list[str], list[str]]:
        taken = set(found.values())
        return [i for i in before.cards if i not in taken], [i for i in now.cards if i not in found]

    def pair(sign: _Sign, holds: Callable[[str, str], bool], among_all: bool = False) -> None:
        gone, new = left()
        if gone and new:
            olds = _unique(sign, before, list(before.cards) if among_all else gone)
            news = _unique(sign, now, list(now.cards) if among_all else new)
            pairs = ((news[key], olds[key]) for key in news if key in olds)
            free = {(0, i) for i in gone} | {(1, i) for i in new}
            found.update((n, o) for n, o in pairs if {(0, o), (1, n)} <= free and holds(o, n))

    def agreement(old: str, new: str) -> float:
        a, b = _cells(before, old), _cells(now, new)
        shared = [column for column in a if column in b and (a[column] or b[column])]
        return sum(a[column] == b[column] for column in shared) / len(shared) if shared else -1

    def is_the_same_row(old: str, new: str) -> bool:
        share, names = agreement(old, new), (before.name_of(old), now.name_of(new))
        has_substance = sum(map(bool, _cells(now, new).values())) > 1
        return (share == 1 and has_substance) or (abs(share) >= 0.5 and _are_alike(*names))

    # As when a game first gets an id column.
    pair(Snapshot.name_of, lambda *_: True)
    gone, new = left()
    by_name = {before.name_of(card_id): card_id for card_id in gone}
    for card_id in new:
        if name := next((n for n in former_names.get(card_id, ()) if n in by_name), None):
            found[card_id] = by_name.pop(name)
    pair(lambda state, i: state.cards[i].picture, lambda *ids: abs(agreement(*ids)) == 1, True)
    pair(_sentence, lambda old, new: agreement(old, new) >= 0.5, among_all=True)
    pair(_many_cells, lambda *_: True)
    old_places = _places(before, {old: new for new, old in found.items()})
    new_places = _places(now, {new: new for new in found})
    pair(lambda state, i: (old_places if state is before else new_places)[i], is_the_same_row)
    return found


def _unique(sign: _Sign, state: Snapshot, ids: Sequence[str]) -> dict[Hashable, str]:
    signs = {card_id: sign(state, card_id) for card_id in ids}
    times = Counter(signs.values())
    return {key: card_id for card_id, key in signs.items() if key and times[key] == 1}


def _cells(state: Snapshot, card_id: str) -> dict[str, str]:
    """A text that names its own card is renamed with it."""
    name = state.name_of(card_id)
    return {column: text.replace(name, "\0") for column, text in state.cards[card_id].cells.items()}


def _sentence(state: Snapshot, card_id: str) -> str:
    longest = max(_cells(state, card_id).values(), key=len, default="")
    return longest if len(longest) >= _SENTENCE else ""


def _many_cells(state: Snapshot, card_id: str) -> Hashable:
    filled = frozenset(cell for cell in _cells(state, card_id).items() if cell[1])
    return filled if len(filled) >= 4 else None


def _places(state: Snapshot, kept: Mapping[str, str]) -> dict[str, tuple[str, int]]:
    """For each of the other cards: the last kept one above it, and how far above that is."""
    places, above, distance = {}, "", 0
    for card_id in state.cards:
        above, distance = (kept[card_id], 0) if card_id in kept else (above, distance + 1)
        places[card_id] = above, distance
    return places


def _are_alike(old: str, new: str) -> bool:
    """Numbered cards are different cards."""
    a, b = old.casefold()[:100], new.casefold()[:100]
    is_longer = min(len(a), len(b)) >= 3 and (set(a.split()) < set(b.split()))
    same_numbers = re.findall(r"\d+", a) == re.findall(r"\d+", b)
    return same_numbers and (is_longer or SequenceMatcher(None, a, b).ratio() >= _ALIKE)
