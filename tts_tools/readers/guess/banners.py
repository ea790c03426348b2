"""Finds headings that stand over several headers, as `Needs` over `Wood`, `Clay` and `Iron`."""

from collections.abc import Container, Iterator

from tts_tools.readers.grid import GridRow
from tts_tools.readers.guess.vocabulary import meaning

_LONGEST = 25


def banners_over(
    header: GridRow, above: GridRow, merges: Container[tuple[int, int, int, int]]
) -> Iterator[tuple[str, range]]:
    """Each with its columns: to the end of its merged cell, or else to the next or to a gap."""
    for start, text in enumerate(above.cells):
        if not (text[:1].isalpha() and len(text) <= _LONGEST):
            continue
        end = start + 1
        while header.cell(end) and not above.cell(end):
            if (above.number, start, above.number, end - 1) in merges:
                break
            end += 1
        columns = range(start, end)
        # What stands over the names is the sheet's title.
        is_title = any(meaning(header.cell(column))[0] == "name" for column in columns)
        if len(columns) > 1 and header.cell(start) and not is_title:
            yield " ".join(text.split()), columns
