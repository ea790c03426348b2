"""A spreadsheet cell as expressions see it: text that also compares and counts as a number."""

import functools
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tts_tools.game.styled import as_typed

Number = int | float
Values = Mapping[str, object]
"""What an expression may read, by name."""

_PLAIN_NUMBER = re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]{1,20})?|\.[0-9]{1,20})")
_WITH_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3}){1,4}(\.[0-9]{1,20})?")
_WITH_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]{1,15},[0-9]{1,20}")
_YES = frozenset({"true", "yes"})
_FALSE = frozenset({"false", ""})
_YES_OR_NO = _YES | {"false", "no"}


def fold(text: str) -> str:
    """`text` without the differences that a designer does not mean: case and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def parse_number(text: str) -> Number | None:
    """The number that a cell shows (`3`, `+2`, `−1`, `1.5`, `1,5`, `1,000`), if it shows one."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("–", "-")
    if _WITH_THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    elif _WITH_DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    elif not _PLAIN_NUMBER.fullmatch(text):
        return None
    number = float(text)
    return int(number) if number.is_integer() else number


def number_of(value: object) -> Number | None:
    """The number in a cell, in text or in an expression's result, if there is one."""
    if isinstance(value, int | float):
        return value
    return cell(value).number if isinstance(value, str) else None


def to_text(value: object) -> str:
    """A result as it is printed on a card: `2` for 2.0, and nothing for none."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, list | tuple):
        return ", ".join(map(to_text, value))
    return "" if value is None else str(value)


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[["Cell", object], bool]:
    def method(self: "Cell", other: object) -> bool:
        number = number_of(other)
        return self.number is not None and number is not None and compare(self.number, number)

    return method


class Cell(str):
    """Prints as typed. Equal to text that differs in case or spaces, and to its number.

    It is true unless it is blank or `false`, so a cost of 0 still shows. It equals `false`
    exactly when it is not true.
    """

    folded: str
    number: Number | None

    def __init__(self, text: str) -> None:
        text = as_typed(text)
        self.folded = fold(text)
        self.number = parse_number(text) if len(text) < 60 else None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool):
            return self.folded in _YES if other else not self
        if isinstance(other, str):
            other = cell(other)
            return self.folded == other.folded or (
                self.number is not None and self.number == other.number
            )
        return self.number is not None and self.number == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.folded if self.number is None else self.number)

    def __bool__(self) -> bool:
        return self.folded not in _FALSE

    def __contains__(self, part: object) -> bool:
        return cell(to_text(part)).folded in self.folded

    __lt__ = _ordering(operator.lt)
    __le__ = _ordering(operator.le)
    __gt__ = _ordering(operator.gt)
    __ge__ = _ordering(operator.ge)


class _NoCell(Cell):
    """A `no` in a column of yes and no."""

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        # Caches tell values apart by this.
        return f"no {super().__repr__()}"


_shared_cell = functools.lru_cache(maxsize=8192, typed=True)(Cell)
BLANK = Cell("")


def cell(text: str) -> Cell:
    """`text` as a cell. Most cells repeat down a column, so they are made once."""
    return text if isinstance(text, Cell) else _shared_cell(text)


def yes_no_cell(text: str) -> Cell:
    """`text` as a cell of a column that is `mostly_yes_or_no`."""
    return _NoCell(text) if cell(text).folded == "no" else cell(text)


def mostly_yes_or_no(texts: Iterable[str]) -> bool:
    filled = [text for text in map(str.strip, texts) if text]
    return 2 * sum(text.lower() in _YES_OR_NO for text in filled) > len(filled)
