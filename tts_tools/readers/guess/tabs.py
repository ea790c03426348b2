"""Chooses the worksheets that hold the cards."""

from pathlib import Path

from tts_tools.base.problems import ProblemError, did_you_mean, error, plural
from tts_tools.game.cells import fold
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers.grid import TextGrid, Workbook, how_to, listed, quoted
from tts_tools.readers.guess.header_row import ROWS_SEARCHED, known_header
from tts_tools.readers.guess.vocabulary import hints, is_spare_tab, meaning
from tts_tools.readers.limits import MAX_ROWS, too_large, too_many_rows

EVERY_TAB = "*"
_MOST_TABS = 200
_CARD_LIKE = {"count", "cost", "type", "text", "stat", "art", "rarity"}


def read_tabs(book: Workbook, settings: SpreadsheetSettings, file: Path | str) -> list[TextGrid]:
    wanted = (settings.tab,) if isinstance(settings.tab, str) else settings.tab
    if wanted and EVERY_TAB not in wanted:
        return _read_all(book, _named(book, wanted, file))
    if len(book.tabs) > _MOST_TABS:
        raise too_large(f"There are over {_MOST_TABS} tabs. Name one with {how_to('tab')}.", file)
    visible = [tab for tab, shown in book.tabs.items() if shown] or list(book.tabs)
    headers = {tab: found for tab in visible if (found := _headers(book, tab)) is not None}
    if not headers:
        hidden = [tab for tab in book.tabs if tab not in visible]
        hint = f" Hidden tabs need {how_to('tab')}: {listed(hidden)}." if hidden else ""
        raise ProblemError(error("no-cards", f"Every tab is empty.{hint}", file))
    best = _best(headers)
    in_use = [tab for tab in headers if tab == best or not is_spare_tab(tab)]
    alike = [tab for tab in in_use if tab == best or _are_alike(headers[best], headers[tab])]
    if wanted:
        with_cards = [tab for tab in headers if tab in alike or _merit(tab, headers[tab]) >= 2]
        grids = [grid for grid in _read_all(book, with_cards) if len(grid.rows) > 1]
        grids = grids or [book.read(best)]
        if unread := [tab for tab in headers if tab not in with_cards]:
            grids[0].notes.choices.append(f"every tab but {listed(unread)} (--tab)")
        return grids
    (grid,) = _read_all(book, [best])
    if len(book.tabs) > 1:
        grid.notes.choices.append(f"tab {quoted(best)} of {len(book.tabs)} (--tab)")
    rivals = [t for t in headers if t != best and (t in alike or _merit(t, headers[t]) >= 2)]
    if rivals:
        message = (
            f"Only this tab was read, but {plural(len(rivals), 'more looks', 'more look')} like "
            f'cards: {listed(rivals)}. Choose with {how_to("tab")}; --tab "*" reads them all.'
        )
        grid.report("warning", "more-tabs", message)
    return [grid]


def _best(headers: dict[str, set[str]]) -> str:
    """The first that holds cards; but names and numbers alone yield to a tab like `Event cards`."""
    best = max(headers, key=lambda tab: _merit(tab, headers[tab]))
    senses = {meaning(header)[0] for header in headers[best]}
    if "card" in hints(best) or senses & (_CARD_LIKE - {"stat"}):
        return best
    return next((t for t in headers if "card" in hints(t) and _merit(t, headers[t]) >= 2), best)


def _read_all(book: Workbook, tabs: list[str]) -> list[TextGrid]:
    grids: list[TextGrid] = []
    for tab in tabs:
        grids.append(book.read(tab))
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


def _headers(book: Workbook, tab: str) -> set[str] | None:
    """The tab's headers if they are the usual kind; None if the tab is empty."""
    try:
        rows = book.read(tab, ROWS_SEARCHED).rows
    except ProblemError:
        return set()  # A tab that is past a limit matters only if it is chosen.
    index = known_header(rows) if rows else None
    if index is not None:
        return {fold(cell) for cell in rows[index].cells if cell} if rows[index + 1 :] else set()
    return set() if rows else None


def _merit(tab: str, headers: set[str]) -> float:
    """2 or more for a tab that plainly holds cards."""
    senses = {meaning(header)[0] for header in headers}
    if "note" in hints(tab):
        return -1
    card_like = senses & _CARD_LIKE
    if senses & {"name", "card"} and card_like:
        return 1.5 if is_spare_tab(tab) else 2 + (meaning(tab)[0] == "card")
    return (meaning(tab)[0] == "card") + 0.5 * bool("name" in senses or card_like)


def _are_alike(ours: set[str], theirs: set[str]) -> bool:
    return len(ours & theirs) > len(ours | theirs) / 2
