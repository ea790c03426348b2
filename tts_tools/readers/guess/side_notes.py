"""Finds the legends and statistics that designers keep to the right of their cards."""

from tts_tools.readers.grid import column_letter
from tts_tools.readers.guess.headed_table import HeadedTable
from tts_tools.readers.guess.vocabulary import meaning


def set_aside(table: HeadedTable) -> None:
    """Past a blank column, a short block with unheaded cells is not about its rows' cards."""
    columns = list(table.headers)
    starts = (i for i in range(2, len(columns)) if columns[i] > columns[i - 1] + 1)
    block = next((columns[i:] for i in starts if _is_aside(table, columns[i:])), None)
    if not block:
        return
    # Layouts and rules can still use hidden columns.
    table.grid.hidden_columns.update(block)
    table.aside = block[0]
    table.rows = [row for row in table.rows if any(row.cells[: block[0]])]
    table.grid.notes.choices.append(
        f"columns from {column_letter(block[0])} on not shown, as notes beside the cards"
    )


def _is_aside(table: HeadedTable, block: list[int]) -> bool:
    if table.header is None:
        return False
    headers = [table.header.cell(column) for column in block]
    if all(headers) or any(meaning(header)[0] not in ("", "note", "art") for header in headers):
        return False
    return sum(len(row.cells) > block[0] for row in table.rows) < len(table.rows) / 2
