"""How a cell is shown: its formatting in the spreadsheet, and the swaps of `[replace]`.

Both travel through a layout's templates and filters as marks inside the text. The marks are
Unicode's noncharacters, so no filter alters them, and nothing that a designer types is one.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

_STYLE, _TYPED, _SWAPPED, _END = "\ufdd0\ufdd1\ufdd2\ufdd3"
_DIGITS = "".join(map(chr, range(0xFDE0, 0xFDF0)))
_HIDE, _REVEAL = (
    str.maketrans("0123456789abcdef", _DIGITS),
    str.maketrans(_DIGITS, "0123456789abcdef"),
)

STYLE_MARK = f"{_STYLE}[{_DIGITS}]{{1,7}}"
"""A pattern. The style holds until the next such mark."""
ANY_MARK = re.compile("[\ufdd0-\ufdef]")
_AS_TYPED = re.compile(f"{_SWAPPED}[^{_END}]*|{ANY_MARK.pattern}")
_AS_SWAPPED = re.compile(f"{_TYPED}[^{_SWAPPED}]*{_SWAPPED}|[{_TYPED}{_SWAPPED}{_END}]")
_ICON_OR_TAG = r"\{[\w+/ -]{1,40}\}|</?[A-Za-z][^<>]{0,60}>"
ICON_NAME = r"[\w+-][\w+/ -]{0,39}"
"""What may stand between braces to show an icon."""


class CellStyle(NamedTuple):
    bold: bool = False
    italic: bool = False
    raised: bool = False
    lowered: bool = False
    color: str = ""
    """Six hexadecimal digits, in lower case."""
    struck: bool = False

    @property
    def mark(self) -> str:
        flags = self.bold + 2 * self.italic + 4 * self.raised + 8 * self.lowered
        return _STYLE + f"{flags:x}{self.color}".translate(_HIDE)

    @staticmethod
    def of_mark(mark: str) -> "CellStyle":
        digits = mark[1:].translate(_REVEAL)
        bold, italic, raised, lowered = (bool(int(digits[0], 16) & bit) for bit in (1, 2, 4, 8))
        return CellStyle(bold, italic, raised, lowered, digits[1:] if len(digits) == 7 else "")


UNSTYLED = CellStyle()
Run = tuple[str, CellStyle]


class StyledText(str):
    """A formatted cell. As a string it is the plain text, so only what shows it need know."""

    marked: str


def styled_text(plain: str, runs: Iterable[Run]) -> StyledText:
    text = StyledText(plain)
    text.marked = "".join(style.mark + part for part, style in runs) + UNSTYLED.mark
    return text


def with_marks(text: str, swaps: Mapping[str, str]) -> str:
    """A cell with its formatting and its swaps. What is swapped in is not swapped again."""
    marked = text.marked if isinstance(text, StyledText) else text
    if not swaps:
        return marked

    def swap(found: re.Match[str]) -> str:
        typed = found[0]
        return f"{_TYPED}{typed}{_SWAPPED}{swaps[typed]}{_END}" if typed in swaps else typed

    return _any_of(tuple(swaps)).sub(swap, marked)


def as_typed(text: str) -> str:
    """Without formatting or swaps: for comparing, and for paths, colours and other keys."""
    return text if text.isascii() else _AS_TYPED.sub("", text)


def as_swapped(text: str) -> str:
    """With the swaps made. The marks of styles stay."""
    return text if text.isascii() else _AS_SWAPPED.sub("", text)


@lru_cache(maxsize=16)
def _any_of(texts: tuple[str, ...]) -> re.Pattern[str]:
    """The longest first. Icons and tags match whole, so that nothing inside them is swapped."""
    ordered = sorted(filter(None, texts), key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, ordered), _ICON_OR_TAG]))
