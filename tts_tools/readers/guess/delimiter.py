"""Finds the mark that parts the cells of a text file."""

import re
from collections import Counter
from collections.abc import Callable

from tts_tools.readers.guess.vocabulary import meaning

NO_DELIMITER = "\0"
DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "none": NO_DELIMITER}

Split = Callable[[str], list[tuple[list[str], int]]]
"""For a delimiter, the first rows: their cells, and how many they spell out, blank ones too."""


def find_delimiter(sample: str, split: Split) -> str:
    """The one that gives known headers, and rows of one width."""

    def merit(separator: str) -> float:
        rows = split(separator)
        if not rows:
            return 1  # Nothing but delimiters.
        if separator == NO_DELIMITER:
            return 0.45 + bool(meaning(rows[0][0][0].strip())[0])
        widths = Counter(width for _, width in rows if width > 1)
        if not widths:
            return 0
        known = max(
            len({meaning(cell.strip())[0] for cell in cells[:30]} - {""})
            for cells, width in rows
            if width > 1
        )
        even = (max(widths.values()) + widths.total()) / 2 / len(rows)
        # A comma in a sentence has a space after it, and a decimal comma has digits around it.
        in_prose = (
            len(re.findall(r", |\d,\d", sample)) / sample.count(",") if separator == "," else 0
        )
        return even - 0.3 * in_prose + (known if known > 1 else known * even)

    present = [mark for mark in DELIMITERS.values() if mark in sample or mark == NO_DELIMITER]
    return max(present, key=merit)
