"""Which way each character runs, by Unicode's bidirectional algorithm.

Each character has a level: an even one runs from the left, and an odd one from the right.
"""

import re
import unicodedata
from itertools import groupby

_RIGHT_TO_LEFT = ("R", "AL")
_MAY_RUN_LEFTWARDS = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def starts_at_the_right(text: str) -> bool:
    """By its first letter, or most of its words: a Hebrew sentence may open with a Latin name."""
    if not _MAY_RUN_LEFTWARDS.search(text):
        return False
    letters = (
        [kind for kind in map(unicodedata.bidirectional, word) if kind in ("L", *_RIGHT_TO_LEFT)]
        for word in text.split()
    )
    leftwards = [kinds[0] != "L" for kinds in letters if kinds]
    mostly = sum(leftwards) > max(len(leftwards) / 2, 2) and leftwards[-1]
    return mostly or leftwards[:1] == [True]


def levels_of(paragraph: str) -> list[int] | None:
    """None where everything runs from the left."""
    if not _MAY_RUN_LEFTWARDS.search(paragraph):
        return None
    from bidi import get_display

    # The library tells levels only in this report, which has one for each byte of UTF-8.
    base = "R" if starts_at_the_right(paragraph) else "L"
    report = str(get_display(paragraph, base_dir=base, debug=True))
    by_byte = re.findall(r"Level\(\s*(\d+)", report.partition("\n    levels: [")[2])
    starts = (byte & 0xC0 != 0x80 for byte in paragraph.encode())
    return [int(level) for level, start in zip(by_byte, starts, strict=False) if start]


def left_to_right(levels: list[int]) -> list[int]:
    """The indexes of a line's pieces, in the order in which they stand."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        runs = groupby(order, lambda index: levels[index] >= level)  # noqa: B023
        order = [index for turned, run in runs for index in list(run)[:: -1 if turned else 1]]
    return order
