"""A row with no name is a card if it has content, and else a slot that is still to be filled."""

from typing import Literal

from tts_tools.base.problems import Question, plural, quoted
from tts_tools.readers.grid import GridRow, how_to
from tts_tools.readers.guess.card_rows import some_numbers
from tts_tools.readers.guess.cell_kinds import is_number, is_picture, is_stat, median
from tts_tools.readers.guess.headed_table import HeadedTable
from tts_tools.readers.guess.vocabulary import hints, meaning

Choice = Literal["keep", "skip"] | None
_NOTHING = ("", "0", "FALSE", "-", "{}")
_LONGEST_NAME = 40


def question(assumed: Literal["keep", "skip"]) -> Question:
    answers = (("Yes, make cards of them", "keep"), ("No, leave them out", "skip"))
    text = "Are the rows with no name cards?"
    return Question(text, "unnamed_rows", answers if assumed == "keep" else answers[::-1])


def sift(table: HeadedTable, name: int, choice: Choice) -> list[int]:
    """Drop the unnamed rows that are no cards. Returns those of them that are not quite blank."""
    unnamed = [row for row in table.rows if not row.cell(name)]
    if not unnamed:
        return []
    own = [c for c, header in table.headers.items() if _tells_of_the_card(table, c, header)]
    filled = [row for row in unnamed if _content(row, own)]
    if choice:
        kept = [row.number for row in filled] if choice == "keep" else []
    else:
        kept = _with_content(table, name, own, filled)
    dropped = {row.number for row in unnamed} - {*kept}
    table.rows = [row for row in table.rows if row.number not in dropped]
    if kept:
        table.grid.notes.choices.append(
            f"{plural(len(kept), 'card')} with no name (--unnamed-rows)"
        )
    if kept and not choice and len(kept) < len(table.rows) / 4:
        message = (
            f"{plural(len(kept), 'row has', 'rows have')} no name, and made "
            f"{'a card' if len(kept) == 1 else f'cards: {some_numbers(kept)}'}. Fill in "
            f"{quoted(table.headers[name])}, or give {how_to('unnamed_rows', 'keep or skip')}."
        )
        table.grid.doubt("unnamed-rows", message, kept[0], question("keep"))
    return [] if choice else [row.number for row in filled if row.number in dropped]


def stand_in_name(table: HeadedTable, row: GridRow, count: int | None) -> str:
    """Its first short cells, as in `Oak 3`; else the start of its text."""
    cells = [
        cell
        for column, header in table.headers.items()
        if (cell := row.cell(column)) not in _NOTHING
        and column != count
        and "note" not in hints(header)
    ]
    short = [cell for cell in cells if len(cell) <= _LONGEST_NAME / 2 and not is_picture(cell)][:2]
    if not all(map(is_stat, short)):
        return " ".join(short)
    text = next((cell for cell in cells if not is_stat(cell)), "")
    if len(text) > _LONGEST_NAME:
        text = text[:_LONGEST_NAME].rsplit(maxsplit=1)[0]
    return text or f"Card {row.number}"


def _with_content(table: HeadedTable, name: int, own: list[int], rows: list[GridRow]) -> list[int]:
    """Those with a text or a picture, or half as full as the rows that have names."""
    named = [row for row in table.rows if row.cell(name)]
    usual = median(sum(bool(row.cell(c)) for c in own if c != name) for row in named)
    senses = {c: {*hints(table.headers[c]), meaning(table.headers[c])[0]} for c in own}
    worded = {c for c in own if senses[c] & {"text", "art", "face"} and "note" not in senses[c]}
    numeric = {c for c in table.headers if all(is_number(row.cell(c)) for row in named)}

    def is_card(row: GridRow) -> bool:
        labels = {c for c, cell in enumerate(row.cells) if cell and not is_stat(cell)}
        if labels and labels <= numeric:
            return False  # Figures, with a label such as "sum by type" among them.
        content = _content(row, own)
        if any(c in worded or is_picture(cell) for c, cell in content.items()):
            return True
        return len(content) > 1 and sum(bool(row.cell(c)) for c in own) >= usual / 2

    return [row.number for row in rows if is_card(row)]


def _tells_of_the_card(table: HeadedTable, column: int, header: str) -> bool:
    is_aside = table.aside is not None and column >= table.aside
    return not is_aside and meaning(header)[0] not in ("id", "number")


def _content(row: GridRow, columns: list[int]) -> dict[int, str]:
    return {c: cell for c in columns if (cell := row.cell(c)) not in _NOTHING}
