"""Tells the tables of cards from glossaries, statistics and old drafts.

A table is judged by its name, by its columns, and by whether its rows repeat another's.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tts_tools.base.problems import quoted
from tts_tools.game.cells import fold
from tts_tools.readers.grid import GridRow
from tts_tools.readers.guess.cell_kinds import is_number, is_picture, is_stat, share
from tts_tools.readers.guess.header_row import ROWS_SEARCHED, first_full_row, known_header
from tts_tools.readers.guess.table_names import (
    is_draft,
    is_draft_of,
    is_reference,
    names_cards,
    version_of,
)
from tts_tools.readers.guess.vocabulary import hints, meaning, words
from tts_tools.readers.limits import MAX_ROWS

_ENOUGH = 2
_CARD_LIKE = {"cost", "type", "stat", "art", "face", "rarity", "flavor"}
_WORKED_OUT = re.compile(r"-?\d*[.,]\d{3,}|[\d.,]+ ?%")


@dataclass(frozen=True)
class Sample:
    """A table's name, and at least its first rows."""

    name: str
    rows: list[GridRow]

    @cached_property
    def _header(self) -> int:
        found = known_header(self.rows[: 2 * ROWS_SEARCHED])
        return first_full_row(self.rows[:ROWS_SEARCHED]) if found is None else found

    @cached_property
    def headers(self) -> set[str]:
        return (
            {fold(cell) for cell in self.rows[self._header].cells if cell} if self.rows else set()
        )

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        """Those that have a header and cells, from right to left."""
        body = self.rows[self._header + 1 :]
        headed = enumerate(self.rows[self._header].cells if self.rows else ())
        found = [(h, [cell for row in body if (cell := row.cell(c))]) for c, h in headed if h]
        return {header: cells for header, cells in reversed(found) if cells}

    @cached_property
    def senses(self) -> set[str]:
        most = max(map(len, self.columns.values()), default=0)
        return {meaning(h)[0] for h, cells in self.columns.items() if len(cells) > most / 10}

    @cached_property
    def names(self) -> set[str]:
        named = [cells for h, cells in self.columns.items() if meaning(h)[0] in ("name", "card")]
        return {fold(cell) for cells in named[-1:] for cell in cells if not is_stat(cell)}

    @cached_property
    def titles(self) -> set[str]:
        """Its names, and the cells of any further column of names."""
        named = (cells for h, cells in self.columns.items() if meaning(h)[0] == "name")
        return self.names | {fold(cell) for cells in named for cell in cells}

    def is_like(self, other: "Sample") -> bool:
        return len(self.headers & other.headers) > len(self.headers | other.headers) / 2


@dataclass(frozen=True, slots=True)
class Rejection:
    reason: str
    in_doubt: bool = False
    is_alike: bool = False
    """True if it has the headers of a table that is kept, and no telltale name."""


def rejections(
    samples: Sequence[Sample], whole: Callable[[int], Sample] | None = None
) -> dict[int, Rejection]:
    """Why each table that holds no cards does not, by its index. One is always kept.

    `whole` gives all of a table's rows, where its sample has only the first.
    """
    if len(samples) < 2:
        return {}
    ruled_out = {i: found for i, s in enumerate(samples) if (found := _ruled_out(s, samples))}
    merits = [_merit(sample) for sample in samples]
    best = max(
        range(len(samples)),
        key=lambda i: (
            len(samples[i].rows) > 1,
            i not in ruled_out,
            min(merits[i], _ENOUGH + 1),
            meaning(samples[i].name)[0] == "card",
        ),
    )
    rejected = {index: found for index, found in ruled_out.items() if index != best}
    # Where even the best has strange headers, less is asked of the others.
    enough = [
        max(1, min(_ENOUGH, merits[best])) if len(s.columns) > 1 else _ENOUGH for s in samples
    ]
    kept = [
        best,
        *(i for i, merit in enumerate(merits) if merit >= enough[i] and i not in ruled_out),
    ]
    for index, sample in enumerate(samples):
        if index not in (*kept, *rejected) and not (
            sample.columns and any(sample.is_like(samples[other]) for other in kept)
        ):
            rejected[index] = _by_columns(sample)
    rest = [best, *(i for i in range(len(samples)) if i != best and i not in rejected)]
    if len(rest) > 1:
        rejected |= _copies(rest, whole or samples.__getitem__)
    return dict(sorted(rejected.items()))


def _ruled_out(sample: Sample, every: Sequence[Sample]) -> Rejection | None:
    if is_draft(sample.name) or any(is_draft_of(sample.name, other.name) for other in every):
        return Rejection("a draft")
    # The rules of some games are cards, and then there are so many of each.
    if is_reference(sample.name) and not {"name", "count", "text"} <= sample.senses:
        return Rejection("for reference")
    if not names_cards(sample.name) and any(_tallies(sample, other) for other in every):
        return Rejection("figures")
    if not names_cards(sample.name) and any(_explains(sample, other) for other in every):
        return Rejection("a list of icons", in_doubt=True)
    if version := version_of(sample.name):
        rivals = (other for other in every if sample.is_like(other) and not is_draft(other.name))
        if any(version_of(other.name) > version for other in rivals):
            return Rejection("an older version")
    return None


def _tallies(sample: Sample, other: Sample) -> bool:
    """Figures for each value of one of the other's columns, such as its types."""
    if sample.senses & {"name", "card"} or not other.names or not sample.columns:
        return False
    *figures, labels = sample.columns
    known = {
        fold(cell)
        for h, cells in other.columns.items()
        if fold(h) == fold(labels)
        for cell in cells
    }
    is_shared = share(sample.columns[labels], lambda cell: fold(cell) in known) >= 0.5
    return is_shared and all(share(sample.columns[h], is_number) > 0.5 for h in figures)


def _explains(sample: Sample, other: Sample) -> bool:
    """Nothing but words for each of the symbols that the other's cells use."""
    if sample is other or not sample.columns or len(sample.columns) >= len(other.columns):
        return False
    *rest, first = sample.columns
    if any(meaning(header)[0] not in ("name", "type", "text", "note") for header in rest):
        return False
    symbols = [cell for cell in sample.columns[first] if len(cell) < 4 and not cell.isalnum()]
    if len(symbols) <= len(sample.columns[first]) / 2:
        return False
    used = " ".join(cell for cells in other.columns.values() for cell in cells)
    return share(symbols, used.__contains__) >= 0.7


def _merit(sample: Sample) -> int:
    """A point for each sign of cards, and `_ENOUGH` for names that have more beside them."""
    columns = sample.columns
    if not columns:
        return 0
    if _is_statistics(sample) or _is_icon_list(sample):
        return int("name" in sample.senses) + names_cards(sample.name)
    own_word = {word.rstrip("s") for word in words(sample.name)}
    is_named = bool(sample.senses & {"name", "card"}) or any(
        "name" in hints(header) or {w.rstrip("s") for w in words(header)} == own_word
        for header in columns
    )
    signs = (
        is_named,
        is_named and len(columns) > 1,
        "count" in sample.senses or _has_kinds(sample),
        "text" in sample.senses or _has_sentences(sample),
        bool(sample.senses & _CARD_LIKE)
        or any(share(c, is_picture) > 0.5 for c in columns.values()),
    )
    return sum(signs) + _ENOUGH * names_cards(sample.name)


def _has_kinds(sample: Sample) -> bool:
    """Many rows of each type, each with more to it than a label."""
    types = (cells for header, cells in sample.columns.items() if meaning(header)[0] == "type")
    return len(sample.columns) > 2 and any(len(cells) >= 4 * len({*cells}) for cells in types)


def _has_sentences(sample: Sample) -> bool:
    return any(
        share(cells, lambda cell: cell.count(" ") > 2) >= 0.5 and "note" not in hints(header)
        for header, cells in sample.columns.items()
    )


def _is_statistics(sample: Sample) -> bool:
    """Figures under one column of labels: no texts, and ratios or no word for a name."""
    columns = sample.columns.values()
    worded = sum(share(cells, is_number) < 0.5 for cells in columns)
    ratios = sum(share(cells, _WORKED_OUT.fullmatch) >= 0.3 for cells in columns)
    # A tally has each value once. Cards of nothing but numbers have some of them again.
    *_, first = columns or [[]]
    is_counted = "count" in sample.senses and len({*first}) < len(first)
    are_figures = ratios > ("name" in sample.senses) or not (worded or is_counted)
    return worded <= 1 and "text" not in sample.senses and are_figures


def _counts_values(sample: Sample) -> bool:
    """So many of each value may be a tally, or the game's money."""
    return "count" in sample.senses and len(sample.columns) == 2


def _is_icon_list(sample: Sample) -> bool:
    return "icon" in sample.senses and sample.senses <= {"name", "type", "icon", "id", "note"}


def _by_columns(sample: Sample) -> Rejection:
    if _is_icon_list(sample):
        return Rejection("a list of icons", in_doubt=True)
    if _is_statistics(sample):
        return Rejection("figures" if sample.columns else "no rows", _counts_values(sample))
    may_be_cards = _merit(sample) > 0
    return Rejection("no usual headers", in_doubt=may_be_cards)


def _copies(order: list[int], whole: Callable[[int], Sample]) -> dict[int, Rejection]:
    """A table most of whose names are in those before it is a view or a copy of them."""
    rejected: dict[int, Rejection] = {}
    kept: dict[int, Sample] = {}
    for index in order:
        sample = whole(index)
        shared = {
            i: sample.names & o.titles for i, o in kept.items() if not _is_another_suit(sample, o)
        }
        if len(set().union(*shared.values())) <= max(1, 0.6 * len(sample.names)):
            kept[index] = sample
        elif _outdoes(sample, kept[home := max(shared, key=lambda i: len(shared[i]))]):
            rejected[home] = _repeating(kept.pop(home), sample)
            kept[index] = sample
        else:
            rejected[index] = _repeating(sample, kept[home])
        if sum(len(table.rows) - 1 for table in kept.values()) > MAX_ROWS:
            break  # They will be refused.
    return rejected


def _is_another_suit(sample: Sample, other: Sample) -> bool:
    """The same names in red and in blue: a column has one word in each table, and they differ."""
    return any(
        len({*cells}) == len({*other.columns[header]}) == 1 < len(cells)
        and cells[0] != other.columns[header][0]
        and not is_stat(cells[0])
        and meaning(header)[0] not in ("note", "date")
        for header, cells in sample.columns.items()
        if header in other.columns
    )


def _outdoes(later: Sample, earlier: Sample) -> bool:
    """A list or a tally of the cards may stand before the cards themselves."""
    return earlier.names <= later.names and _merit(later) > _merit(earlier)


def _repeating(copy: Sample, original: Sample) -> Rejection:
    is_alike = copy.is_like(original)
    is_part = copy.names < original.names
    has_more = len(copy.names - original.titles) > 1 and not _is_statistics(copy)
    in_doubt = not is_part and (is_alike or has_more)
    return Rejection(f"repeats {quoted(original.name)}", in_doubt, is_alike)
