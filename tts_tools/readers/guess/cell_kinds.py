"""What a cell looks like: a count, a number, a picture's name."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.base.web import is_url

_COUNT = re.compile(r"'?[x×*+]? ?(\d{1,15})(?:[.,](?:00?|0{4,})?)? ?[x×]?", re.I | re.A)
_NUMBER = re.compile(r"[-+−]?[$€£]?\d[\d.,' \xa0\u202f]{0,20}(?:[eE][-+]?\d+)? ?[%$€£]?")
_COLOR = re.compile(r"#[0-9a-f]{6}|#(?!\d+$)[0-9a-f]{3}", re.I)
_STAT = re.compile(r"(?:[-+−–—*?/.,:%$€£()∞½ \d]|(?<![a-z])[dwxy](?![a-z])){1,20}", re.I)


def parse_count(cell: str) -> int | None:
    """`3`, `3.0`, `3,0`, `x3` or `３`. `1.000` is None: it may be one or a thousand."""
    found = _COUNT.fullmatch(cell if cell.isascii() else unicodedata.normalize("NFKC", cell))
    return int(found[1]) if found else None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_stat(cell: str) -> bool:
    """A number, or what stands among numbers: `X-2`, `2d6`, `9/7/5`, `-`, `?`."""
    return bool(_STAT.fullmatch(cell))


def is_color(cell: str) -> bool:
    return bool(_COLOR.fullmatch(cell))


def is_picture(cell: str) -> bool:
    """Windows' "Copy as path" adds quotation marks."""
    path = cell.partition("?")[0] if is_url(cell) else cell.strip('"')
    return path.lower().endswith(PICTURE_SUFFIXES)


def median(numbers: Iterable[int]) -> int:
    """The higher one of two, and 0 of none."""
    ordered = sorted(numbers) or [0]
    return ordered[len(ordered) // 2]


def mean_length(cells: Sequence[str]) -> float:
    return sum(map(len, cells)) / len(cells)


def share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    """The part of the cells that pass, from 0 to 1."""
    return sum(1 for cell in cells if test(cell)) / len(cells) if cells else 0.0


def is_running_number(cells: Sequence[str]) -> bool:
    """Whether the cells number the rows, allowing for gaps, restarts and a slip or two."""
    numbers = [number for cell in cells if (number := parse_count(cell)) is not None]
    if len(numbers) < 2:
        return False
    steps = [after - before for before, after in pairwise(numbers)]
    if max(steps.count(1), steps.count(-1) if len(steps) > 2 else 0) >= 0.7 * len(steps):
        return True
    return len(numbers) >= 5 and len(set(numbers)) >= 0.9 * len(numbers)
