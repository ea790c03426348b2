"""Finds the columns that translate others: `Text (de)`, `text_de`, `Text DE`, `German text`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tts_tools.game.column_names import normal_name
from tts_tools.game.languages import is_well_known, language_code
from tts_tools.readers.guess.cell_kinds import is_picture
from tts_tools.readers.guess.headed_table import HeadedTable

_SAMPLE = 300
_BRACKETED = re.compile(r"(?P<stem>.+?)\s*[(\[（](?P<tag>[^()\[\]（）]+)[)\]）]")
_GAP = re.compile(r"[\s_.:/@-]+")
# Far more often a card's id and its number than Indonesian and Norwegian.
_ALSO_WORDS = ("id", "no")
_WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\ud7ff]")
_SERIAL = re.compile(r"[!-~]*[0-9_][!-~]*")


class TranslatedColumn(NamedTuple):
    original: str
    language: str


def translated_columns(
    headers: Sequence[str], cells: Callable[[str], Iterable[str]]
) -> dict[str, TranslatedColumn]:
    """By header.

    Among `Text (ko)` and `Text (en)` with no plain `Text`, the original is in the language that
    comes first. It is listed as its own translation.
    """
    plain = {normal_name(header): header for header in headers}
    families: dict[str, dict[str, str]] = {}
    has_many = len({code for header in headers for _, code in _readings(header, False)}) > 2
    for header in headers:
        readings = sorted(_readings(header, has_many), key=lambda reading: reading[0] not in plain)
        if readings and _may_be_text(cells(header), readings[0][1]):
            families.setdefault(readings[0][0], {}).setdefault(readings[0][1], header)
    found: dict[str, TranslatedColumn] = {}
    first = next(
        (next(iter(f)) for stem, f in families.items() if stem not in plain and len(f) > 1), ""
    )
    for stem, family in families.items():
        original = plain.get(stem)
        if original is None and len(family) > 1:
            original = family.get(first) or next(iter(family.values()))
        if original and _may_be_text(cells(original)):
            found |= {header: TranslatedColumn(original, code) for code, header in family.items()}
    return found


def original_column(table: HeadedTable, column: int | None) -> int | None:
    """The column that this one translates, or else itself."""
    numbers = {header: number for number, header in table.headers.items()}
    found = translated_columns(list(numbers), lambda header: table.values(numbers[header]))
    translated = column is not None and found.get(table.headers[column])
    return numbers[translated.original] if translated else column


def has_words(text: str) -> bool:
    return bool(_WORD.search(text))


def _readings(header: str, has_many: bool) -> Iterator[tuple[str, str]]:
    """`has_many` says that the table has several other languages, among which `no` is one."""
    if bracketed := _BRACKETED.fullmatch(header):
        splits, barred = [(bracketed["stem"], bracketed["tag"])], set()
    else:
        words, barred = _GAP.split(header), {"id"} if has_many else {*_ALSO_WORDS}
        splits = [(" ".join(words[:-n]), " ".join(words[-n:])) for n in (2, 1) if n < len(words)]
        splits += [(" ".join(words[1:]), words[0])] if len(words) > 1 else []
    for stem, tag in splits:
        code = language_code(tag)
        if code and is_well_known(code) and _GAP.split(tag.lower())[0] not in barred:
            yield normal_name(stem), code


def _may_be_text(cells: Iterable[str], language: str = "") -> bool:
    """`Cost PT` holds numbers and `Card (ID)` codes. A new translation's column is empty."""
    filled = list(islice(filter(None, cells), _SAMPLE))
    if not filled:
        return language not in _ALSO_WORDS
    if language in _ALSO_WORDS and not any(" " in cell or cell.istitle() for cell in filled):
        return False
    texts = (is_picture(c) or (has_words(c) and not _SERIAL.fullmatch(c)) for c in filled)
    return 4 * sum(texts) > len(filled)
