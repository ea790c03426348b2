"""The arithmetic and filters that expressions may use. None can take long or grow large."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from tts_tools.game.cells import BLANK, Cell, Number, cell, number_of, to_text
from tts_tools.game.styled import as_typed

LONGEST_TEXT = 50_000
LONGEST_LIST = 500
_LARGEST_NUMBER = 1e15
_NUMBER_FORMAT = re.compile(r"[^%]*%[-+ 0]?[0-9]{0,2}(\.[0-9]{1,2})?[dfgs]([^%]|%%)*")


class ExpressionError(Exception):
    """An expression is wrong, or cannot be worked out for a card. The text says why."""


ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": math.pow,
}


def calculate(sign: str, left: object, right: object) -> object:
    """A sum with a blank or an `X` in it is blank, so that any comparison with it is false."""
    if sign == "+" and isinstance(left, list) and isinstance(right, list):
        return bounded(left + right)
    if sign == "%" and _is_quoted(left):
        return _format(left, right)
    if sign == "*" and (_is_quoted(left) or _is_quoted(right)):
        return _repeat(*((left, right) if _is_quoted(left) else (right, left)))
    a, b = number_of(left), number_of(right)
    if sign == "+" and (_is_quoted(left) or _is_quoted(right) or (a is None and b is None)):
        return concatenate([left, right])
    if a is None or b is None:
        return BLANK
    result = ARITHMETIC[sign](a, b)
    if abs(result) > _LARGEST_NUMBER:
        raise OverflowError
    return int(result) if result == int(result) else result


def bounded(value: object) -> object:
    """The value, unless it is large enough to be an attempt to use up the memory."""
    if isinstance(value, list | tuple):
        _refuse_above(len(value), LONGEST_LIST, "items")
    _refuse_above(len(str(value)), LONGEST_TEXT, "characters")
    return value


def concatenate(parts: Iterable[object], between: object = "") -> Cell:
    texts, glue = [to_text(part) for part in parts], to_text(between)
    _refuse_above(sum(len(text) + len(glue) for text in texts), LONGEST_TEXT, "characters")
    return cell(glue.join(texts))


def look_up(table: Mapping[object, object], key: object, default: object = BLANK) -> object:
    """A key is found as cells compare: `{'Fire': 1}` has `fire`."""
    key = cell(key) if isinstance(key, str) else key
    return next((value for known, value in table.items() if key == known), default)


def whole_numbers(*bounds: object) -> list[int]:
    """`range`, for which a blank cell is 0."""
    numbers = range(*(int(number_of(bound) or 0) for bound in bounds))
    _refuse_above(len(numbers), LONGEST_LIST, "items")
    return list(numbers)


def unmarked(value: Any) -> Any:
    """For what counts or picks characters, a formatted cell is its plain text."""
    return cell(as_typed(value)) if isinstance(value, str) and not value.isascii() else value


def _refuse_above(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ExpressionError(f"It would give {size:,} {unit}; the limit is {limit:,}.")


def _is_quoted(value: object) -> bool:
    return type(value) is str


def _repeat(text: object, times: object) -> Cell:
    count = int(number_of(times) or 0)
    _refuse_above(len(to_text(text)) * count, LONGEST_TEXT, "characters")
    return cell(to_text(text) * count)


def _format(pattern: object, value: object) -> Cell:
    if len(text := to_text(pattern)) > 200 or not _NUMBER_FORMAT.fullmatch(text):
        raise ExpressionError("A number format holds one of %d, %03d, %+d, %.1f or the like.")
    number = number_of(value)
    return cell(to_text(value) if number is None else text % number)


def _replace(value: object, old: object, new: object) -> Cell:
    return concatenate(to_text(value).split(to_text(old)), new)


def _split(value: object, between: object = None) -> list[Cell]:
    parts = to_text(value).split(None if between is None else to_text(between))
    _refuse_above(len(parts), LONGEST_LIST, "items")
    return [cell(part.strip()) for part in parts if part.strip()]


def _round(value: object, digits: int = 0, method: str = "common") -> object:
    """Halves go up, as in a spreadsheet."""
    if (number := number_of(value)) is None:
        return BLANK
    rounding = {"common": ROUND_HALF_UP, "ceil": "ROUND_CEILING", "floor": "ROUND_FLOOR"}[method]
    step = Decimal(1).scaleb(-max(-9, min(9, digits)))
    return float(Decimal(to_text(number)).quantize(step, rounding))


def _number(value: object, default: Number = 0) -> Number:
    number = number_of(value)
    return default if number is None else number


def _numbers(values: Iterable[object]) -> list[Number]:
    return [number for number in map(number_of, values) if number is not None]


def _on_text(change: Callable[[str], str]) -> Callable[[object], Cell]:
    return lambda value: cell(change(to_text(value)))


def _affix(test: Callable[[str, str], bool]) -> Callable[[object, object], bool]:
    return lambda value, part: test(cell(to_text(value)).folded, cell(to_text(part)).folded)


FILTERS: dict[str, Callable[..., object]] = {
    "abs": lambda value: BLANK if number_of(value) is None else abs(_number(value)),
    "capitalize": _on_text(str.capitalize),
    "count": lambda value, part=None: (
        len(unmarked(value)) if part is None else unmarked(value).count(part)
    ),
    "default": lambda value, other="", _=True: other if not to_text(value).strip() else value,
    "endswith": _affix(str.endswith),
    "first": lambda value: unmarked(value)[0] if len(value) else BLANK,
    "float": _number,
    "format": _format,
    "get": look_up,
    "int": lambda value, default=0: int(_number(value, default)),
    "join": concatenate,
    "last": lambda value: unmarked(value)[-1] if len(value) else BLANK,
    "length": lambda value: len(unmarked(value)),
    "lower": _on_text(str.lower),
    "max": lambda values: max(_numbers(values), default=BLANK),
    "min": lambda values: min(_numbers(values), default=BLANK),
    "replace": _replace,
    "round": _round,
    "split": _split,
    "startswith": _affix(str.startswith),
    "string": _on_text(str),
    "strip": _on_text(str.strip),
    "sum": lambda values: sum(_numbers(values)),
    "title": _on_text(str.title),
    "trim": _on_text(str.strip),
    "upper": _on_text(str.upper),
}

TESTS: dict[str, Callable[..., bool]] = {
    "blank": lambda value: not to_text(value).strip(),
    "even": lambda value: _number(value, 1) % 2 == 0,
    "number": lambda value: number_of(value) is not None,
    "odd": lambda value: _number(value) % 2 == 1,
}
