"""Decides which columns hold the names, the counts and whole decks, and says where it doubts."""

import re
from collections import Counter
from itertools import islice

from tts_tools.base.problems import Question, listed, nearest, quoted
from tts_tools.base.web import is_url
from tts_tools.game.settings.spreadsheet import Column
from tts_tools.readers.grid import how_to
from tts_tools.readers.guess.cell_kinds import (
    is_color,
    is_picture,
    is_running_number,
    is_stat,
    median,
    parse_count,
    share,
)
from tts_tools.readers.guess.headed_table import HeadedTable
from tts_tools.readers.guess.vocabulary import DECK_WORDS, hints, meaning, word_set, words

_SAMPLE = 500
_LARGEST_LIKELY_COUNT = 200
# Games do have one 1, two 2s and so on, but not beyond about this.
_LONGEST_PYRAMID = 12
_SUPPLY_WORDS = DECK_WORDS | word_set("pile stack stock supply times many total instances")


def is_none(wanted: Column) -> bool:
    return str(wanted).lower() == "none"


def given_column(table: HeadedTable, key: str, wanted: Column) -> int | None:
    column = table.find(wanted)
    if column is None and not is_none(wanted):
        raise table.grid.refuse("missing-column", table.missing(key, wanted))
    return column


def name_column(table: HeadedTable) -> int | None:
    """The column with a name's usual header, else the first whose text tells the cards apart."""
    # Some designers write a row for each copy.
    distinct = list({tuple(row.cells): row for row in table.rows}.values())
    texts = {
        c: list(islice(filter(None, (row.cell(c) for row in distinct)), _SAMPLE))
        for c in table.headers
    }
    rows = min(len(distinct), _SAMPLE)
    usual = [column for column in table.meant("name") if texts[column]]
    # "Nombre" is a name in Spanish and a count in French.
    usual.sort(
        key=lambda column: (share(texts[column], is_stat) > 0.5, len(texts[column]) < rows / 2)
    )
    if usual:
        _refuse_if_sideways(table, texts[usual[0]])
    if usual and (share(texts[usual[0]], is_stat) <= 0.5 or not _is_nombre(table, usual[0])):
        _doubt_names(table, {column: texts[column] for column in usual})
        return usual[0]
    if not usual and (blank := table.meant("name")):
        message = f"Column {_named(table, blank)} is empty, so the names come from other cells."
        table.grid.report("warning", "no-names", f"{message} Fill it in, or see --name-column.")

    def merit(column: int) -> float:
        cells, header = texts[column], table.headers[column]
        sense = meaning(header)[0]
        return (
            min(len(set(cells)) / rows, 0.85)
            + 0.5 * (sense == "card" or "name" in hints(header))
            - 0.3 * (median(map(len, cells)) > 35)
            - 0.25 * (sense in ("text", "type", "rarity"))
            - 0.5 * (sense in ("id", "number", "note", "flavor", "icon", "art", "date"))
            - 0.4 * share(cells, re.compile(r"[A-Za-z]{0,5}[-_]?\d+").fullmatch)
            - 0.005 * column
        )

    worded = [
        column
        for column, cells in texts.items()
        if len(cells) >= 0.6 * rows
        and share(cells, _is_no_word) < 0.5
        and (len(set(cells)) >= 0.4 * len(cells) or meaning(table.headers[column])[0] == "card")
        and meaning(table.headers[column])[0] != "count"
    ]
    return max(worded, key=merit, default=None)


def _doubt_names(table: HeadedTable, usual: dict[int, list[str]]) -> None:
    """Beside a `Title`, a `Name` may be a program's key, a picture's, or the same on every row."""
    chosen = next(iter(usual))
    fit = [
        column
        for column, cells in usual.items()
        if len({*cells}) > len(cells) / 3
        and share(cells, lambda cell: "_" in cell or _is_no_word(cell)) < 0.5
    ]
    if fit and chosen not in fit:
        message = (
            f"Names are taken from {_named(table, [chosen])}, but {_named(table, fit)} may hold "
            f"them. Name the column with {how_to('name_column')}."
        )
        answers = tuple((table.headers[c], table.headers[c]) for c in (chosen, *fit))
        question = Question("Which column holds the names?", "name_column", answers)
        table.grid.doubt("name-doubt", message, table.header and table.header.number, question)


def _is_no_word(cell: str) -> bool:
    return is_stat(cell) or is_picture(cell) or is_url(cell) or is_color(cell)


def count_column(table: HeadedTable, taken: set[int | None]) -> int | None:
    """The column of copies, among those that are not `taken`."""
    sure = [column for column in table.meant("count") if column not in taken]
    sure += [
        c for c in table.headers if c not in taken and _is_nombre(table, c) and _counts(table, c)
    ]
    sure.sort(key=lambda column: not table.values(column))
    if sure and _is_believable(table, sure[0]):
        rivals = [c for c in sure[1:] if table.values(c) not in ([], table.values(sure[0]))]
        if rivals:
            _doubt(table, sure[0], f"{_named(table, rivals)} may hold them instead", rivals)
        return sure[0]
    plausible = [c for c in table.headers if c not in taken and c not in sure and _counts(table, c)]
    for column in table.meant("likely-count", "card"):
        if column in plausible and meaning(table.headers[column])[0] != "card":
            _doubt(table, column, "its header could mean something else", [])
            return column
    for column in plausible:
        if _is_number_of_copies(table, column):
            _doubt(table, column, "its header could mean something else", [])
            return column
    suspects = [
        column
        for column in plausible
        if _may_mean_count(table, column) and _is_filled_like_counts(table, column)
    ]
    hinted = [column for column in suspects if "count" in hints(table.headers[column])]
    if suspects := hinted or [c for c in suspects if not _looks_like_a_stat(table, c)]:
        _doubt(table, None, f"{_named(table, suspects)} may hold the number of copies", suspects)
    return None


def deck_columns(table: HeadedTable) -> list[int]:
    """Columns of counts headed `Deck: Fire`, or two or more such as `Fire deck` and `Deck B`."""
    found = [
        column
        for column, header in table.headers.items()
        if DECK_WORDS.intersection(words(header))
        and len(words(header)) > 1
        and not meaning(header)[0]
        and share(table.values(column), lambda c: c in "-–" or parse_count(c) is not None) >= 0.8
    ]
    return found if len(found) > 1 else [c for c in found if ":" in table.headers[c]]


def _refuse_if_sideways(table: HeadedTable, names: list[str]) -> None:
    senses = [meaning(name)[0] for name in names[:50]]
    telling = set(senses) & {"count", "cost", "type", "text", "art", "rarity"}
    known_headers = sum(bool(meaning(header)[0]) for header in table.headers.values())
    if telling and share(senses, bool) >= 0.6 and known_headers == 1 < len(table.headers) - 1:
        message = (
            "The cards seem to run across, one a column. Copy them, and paste them into a new tab "
            f"with Paste Special, Transpose. If they do run down, give {how_to('name_column')}."
        )
        raise table.grid.refuse("sideways", message)


def _is_nombre(table: HeadedTable, column: int) -> bool:
    return words(table.headers[column]) == ("nombre",)


def _is_number_of_copies(table: HeadedTable, column: int) -> bool:
    """A plain `Number` is no card's number if an id is that, and no rank if names lack it."""
    header, names = table.headers[column], table.meant("name")
    if meaning(header)[0] != "number" or len(words(header)) > 1 or not names:
        return False
    is_rank = sum(row.cell(column) in words(row.cell(names[0])) for row in table.rows) > 1
    is_numbered = any(is_running_number(table.values(c)) for c in table.meant("id"))
    return is_numbered and not is_rank and _is_filled_like_counts(table, column)


def _may_mean_count(table: HeadedTable, column: int) -> bool:
    """Small numbers are stats unless their header, their place or a strange language says more."""
    header = table.headers[column]
    senses = {meaning(header)[0], *hints(header)} - {""}
    if "count" in senses or _SUPPLY_WORDS.intersection(words(header)):
        return True
    if senses - {"number", "likely-count", "card"} or words(header) == ("card",):
        return False
    is_strange = not any(meaning(other)[0] for other in table.headers.values())
    is_misspelt = len(header) > 5 and nearest(header, ["quantity", "copies"]) is not None
    return (
        bool(meaning(header)[0]) or is_misspelt or is_strange or column == next(iter(table.headers))
    )


def _looks_like_a_stat(table: HeadedTable, column: int) -> bool:
    """`Bonus 1` is one of a series; and beside known stats, copies would keep to a few values."""
    header, cells = table.headers[column], table.values(column)
    if any(word.isdigit() for word in words(header)):
        return True
    commonest = sum(times for _, times in Counter(cells).most_common(3))
    is_spread = len(cells) >= 10 and commonest < 0.6 * len(cells)
    return is_spread and len(table.meant("stat")) > 1 and not meaning(header)[0]


def _is_filled_like_counts(table: HeadedTable, column: int) -> bool:
    """Stats have many blanks and zeros; a column of ones changes nothing."""
    counts = [count for cell in table.values(column) if (count := parse_count(cell))]
    zeros = len(table.values(column)) - len(counts)
    return (
        max(counts) > 1 and len(counts) >= 0.6 * len(table.rows) and zeros <= 1 + len(counts) / 10
    )


def _counts(table: HeadedTable, column: int) -> bool:
    """Whether the cells could be numbers of copies."""
    cells = table.values(column)
    counts = [count for cell in cells if (count := parse_count(cell)) is not None]
    return (
        len(counts) >= max(1, 0.9 * len(cells))
        and max(counts) <= _LARGEST_LIKELY_COUNT
        and counts.count(0) <= len(counts) / 2
        and not is_running_number(cells)
        and (len(table.rows) > 1 or counts != [1])
    )


def _is_believable(table: HeadedTable, column: int) -> bool:
    """Even under a count's header, 1, 2, 3... is suspect, as is an Amount of 5000."""
    counts = [parse_count(cell) for cell in table.values(column)]
    if "amount" in words(table.headers[column]) and any(
        (count or 0) > _LARGEST_LIKELY_COUNT for count in counts
    ):
        _doubt(table, None, f"{_named(table, [column])} holds copies if it is not money", [column])
        return False
    if len(counts) < 5 or counts != list(range(1, len(counts) + 1)):
        return True
    believable = len(counts) <= _LONGEST_PYRAMID
    reason = f"{_named(table, [column])} runs 1, 2, 3... as a row number does"
    _doubt(table, column if believable else None, reason, [column])
    return believable


def _named(table: HeadedTable, columns: list[int]) -> str:
    return listed([table.headers[column] for column in columns], 4)


def _doubt(table: HeadedTable, chosen: int | None, reason: str, rivals: list[int]) -> None:
    decision = (
        "Each card gets one copy"
        if chosen is None
        else f"Copies are counted from {quoted(table.headers[chosen])}"
    )
    message = (
        f"{decision}, but {reason}. Name the column with {how_to('count_column')}; "
        '"none" gives one of each.'
    )
    options = dict.fromkeys([chosen, *rivals, None])
    answers = tuple(
        ("One of each", "none") if c is None else (table.headers[c], table.headers[c])
        for c in options
    )
    question = Question("Which column holds the number of copies?", "count_column", answers)
    table.grid.doubt("count-doubt", message, table.header and table.header.number, question)
