"""Chooses the worksheets that hold the cards."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from tts_tools.base.problems import ProblemError, did_you_mean, error, listed, quoted
from tts_tools.game.cells import fold
from tts_tools.game.model import LeftOut
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings, as_tuple
from tts_tools.readers.grid import GridRow, TextGrid, Workbook, how_to
from tts_tools.readers.guess.card_tables import Sample, rejections
from tts_tools.readers.guess.header_row import ROWS_SEARCHED
from tts_tools.readers.limits import MAX_ROWS, MAX_TABLES, too_large, too_many_rows

EVERY_TAB = "*"


def read_tabs(book: Workbook, settings: SpreadsheetSettings, file: Path | str) -> list[TextGrid]:
    """The tabs that are named, or else all that hold cards. The first notes what is left out."""
    wanted = as_tuple(settings.tab)
    if wanted and EVERY_TAB not in wanted:
        return _read_all(book.read, _named(book, wanted, file))
    if len(book.tabs) > MAX_TABLES:
        raise too_large(f"There are over {MAX_TABLES} tabs. Name one with {how_to('tab')}.", file)
    visible = [tab for tab, shown in book.tabs.items() if shown] or list(book.tabs)
    hidden = [tab for tab in book.tabs if tab not in visible]
    skipped = [tab for tab in visible if fold(tab) in map(fold, settings.skip)]
    tops = {tab: _top(book, tab) for tab in visible if tab not in skipped}
    samples = [Sample(tab, rows or []) for tab, rows in tops.items() if rows != []]
    if not samples:
        hint = f" Hidden tabs need {how_to('tab')}: {listed(hidden)}." if hidden else ""
        cause = "Every tab is empty or skipped." if skipped else "Every tab is empty."
        raise ProblemError(error("no-cards", cause + hint, file))
    read = cache(book.read)
    rejected = rejections(samples, lambda i: Sample(samples[i].name, read(samples[i].name).rows))
    if wanted:  # Asked for every tab, take those that may well be cards of their own.
        rejected = {i: why for i, why in rejected.items() if not why.is_alike}
    grids = _read_all(read, [s.name for i, s in enumerate(samples) if i not in rejected])
    left_out = grids[0].notes.left_out
    for index, why in rejected.items():
        tab = samples[index].name
        reason = "past a limit" if tops[tab] is None else why.reason
        left_out.append(LeftOut(tab, reason, file, tab, why.in_doubt and not wanted))
    left_out += (LeftOut(tab, "skipped", file, tab) for tab in skipped)
    left_out += (LeftOut(tab, "hidden", file, tab) for tab in hidden)
    if len(book.tabs) > 1 == len(grids):
        grids[0].notes.choices.append(
            f"tab {quoted(grids[0].tab or '')} of {len(book.tabs)} (--tab)"
        )
    return grids


def _top(book: Workbook, tab: str) -> list[GridRow] | None:
    try:
        return book.read(tab, ROWS_SEARCHED).rows
    except ProblemError:
        return None  # A tab that is past a limit matters only if it is chosen.


def _read_all(read: Callable[[str], TextGrid], tabs: list[str]) -> list[TextGrid]:
    grids: list[TextGrid] = []
    for tab in tabs:
        grids.append(read(tab))
        if sum(len(grid.rows) - 1 for grid in grids) > MAX_ROWS:
            raise too_many_rows(grids[-1].file)
    return grids


def _named(book: Workbook, wanted: tuple[str, ...], file: Path | str) -> list[str]:
    known = {fold(tab): tab for tab in book.tabs}
    missing = [
        error("missing-tab", f"There is no tab {quoted(tab)}. {did_you_mean(tab, book.tabs)}", file)
        for tab in wanted
        if fold(tab) not in known
    ]
    if missing:
        raise ProblemError(*missing)
    return list(dict.fromkeys(tab if tab in book.tabs else known[fold(tab)] for tab in wanted))
