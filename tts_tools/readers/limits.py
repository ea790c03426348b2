"""How much the readers take. Each limit is far above what a real game needs."""

from pathlib import Path

from tts_tools.base.problems import ProblemError, error
from tts_tools.base.text_files import MB

MAX_CARDS = 20_000
MAX_ROWS = MAX_CARDS + 100
"""Rows that are not blank; there is room for titles, headers and totals."""
MAX_COPIES = 100_000
MAX_TABLES = 200
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000
MAX_CELL_LENGTH = 10_000
MAX_LIST_BYTES = 1 * MB
MAX_WORKBOOK_BYTES = 200 * MB
MAX_UNPACKED_BYTES = 60 * MB
"""A workbook's cells, once unzipped. Pictures in it do not count."""
MAX_DOWNLOAD_BYTES = 50 * MB


def too_large(message: str, file: Path | str, line: int | None = None) -> ProblemError:
    return ProblemError(error("too-large", message, file, line))


def too_many_rows(file: Path | str) -> ProblemError:
    message = f"There are more than {MAX_CARDS:,} rows, which is the limit. Split the game up."
    return too_large(message, file)


def too_many_copies(most: int, copies: int) -> str:
    return (
        f"This card has {most:,} copies and the game {copies:,}; the limit is "
        f"{MAX_COPIES:,}. Lower the counts, or check --count-column."
    )


def too_many_cells(file: Path | str) -> ProblemError:
    message = f"There are more than {MAX_CELLS:,} cells, which is the limit. Remove unused columns."
    return too_large(message, file)
