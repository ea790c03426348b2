"""Works out which column is the cost, the text, the art and so on, from headers and cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tts_tools.base.web import is_url
from tts_tools.game.model import Roles
from tts_tools.game.settings.spreadsheet import as_tuple
from tts_tools.readers.guess.bookkeeping import are_data_types, is_bookkeeping, is_program_text
from tts_tools.readers.guess.cell_kinds import (
    is_color,
    is_picture,
    is_running_number,
    is_stat,
    mean_length,
    share,
)
from tts_tools.readers.guess.vocabulary import hints, meaning, words

Cells = Sequence[str]

_NOT_SHOWN = {"id", "note", "count", "art", "icon", "face", "layout"}
_SENTENCE_LENGTH = 25
_PREFIX = re.compile(r"^[A-Za-z]{1,5}[-_]?0*(?=\d)")
_PHOTO = re.compile(r"\w\\\w|^(img|dsc[fn]?|pxl|image|photo)[-_ ]?\d", re.I)
_BARE_NAME = re.compile(r"[^\W_]+(?:[-_/][^\W_]+)+")
_CODE_WORD = re.compile("[a-z_]+")
_ROMAN = re.compile("[IVX]{1,4}")


def _are_pictures(cells: Cells) -> bool:
    return share(cells, lambda cell: is_picture(cell) or is_url(cell)) >= 0.5


def _name_pictures(cells: Cells) -> bool:
    """Under a header such as Photo, a path or a camera's name will do without its extension."""
    return share(cells, lambda c: is_picture(c) or is_url(c) or bool(_PHOTO.search(c))) >= 0.3


def _are_bare_file_names(cells: Cells) -> bool:
    """`tall-bird`, as against `done` on every row, or a brief for the artist."""
    return len({*cells}) > len(cells) / 2 and share(cells, _BARE_NAME.fullmatch) >= 0.8


def _are_words(cells: Cells) -> bool:
    return share(cells, is_stat) < 0.6 and not _are_pictures(cells)


def _are_labels(cells: Cells) -> bool:
    return mean_length(cells) <= 45 and not _are_pictures(cells)


# In the order in which they are given out: "Back image" is a back, "Flavor text" is flavor.
_FITS: dict[str, Callable[[Cells], bool]] = {
    "back": _are_pictures,
    "face": _are_pictures,
    "art": _name_pictures,
    "flavor": _are_words,
    "cost": lambda cells: mean_length(cells) <= 16 and not _are_pictures(cells),
    "rarity": _are_labels,
    "type": lambda cells: _are_labels(cells) and _are_words(cells) and not are_data_types(cells),
    "text": lambda cells: _are_words(cells) and not is_program_text(cells),
}
SINGLE_ROLES = tuple(_FITS)


def find_roles(columns: Mapping[str, Cells], given: dict[str, Any], unshown: set[str]) -> Roles:
    """Fill the roles that are not `given`. `columns` has each column's cells, less the blanks."""
    roles = dict(given)
    taken = {header for value in given.values() for header in as_tuple(value or ())} | unshown
    free = {h: cells for h, cells in columns.items() if cells and h not in taken}
    for role, fits in _FITS.items():
        if role not in roles and (header := _by_header(role, free, fits) or _by_cells(role, free)):
            roles[role] = header
            del free[header]
    shown = [header for header, cells in free.items() if _is_worth_showing(header, cells)]
    stats = tuple(header for header in shown if _is_stat_column(header, free[header]))
    stats = roles.setdefault("stats", stats)
    roles.setdefault("other", tuple(header for header in shown if header not in stats))
    return Roles(**roles)


def _by_header(role: str, free: Mapping[str, Cells], fits: Callable[[Cells], bool]) -> str | None:
    ranked = []
    most = max(map(len, free.values()), default=1)
    for position, (header, cells) in enumerate(free.items()):
        sense, rank = meaning(header)
        if sense != role:
            found = hints(header)
            if role not in found or "note" in found or (sense and role not in ("back", "face")):
                continue
            if role == "type" and any(map(str.isdigit, header)):
                continue  # "Slot 1 type" is one of a series.
            rank = found[role]
        is_fit = fits(cells) or (sense == role == "art" and _are_bare_file_names(cells))
        if is_fit and not header.startswith("_"):
            # "Target rule", full of `single` and `self`, is not the rules.
            is_code = sense != role == "text" and all(map(_CODE_WORD.fullmatch, cells))
            is_rare = len(cells) < most / 10
            ranked.append((is_rare, sense != role, is_code, rank % 100, position, header))
    if role == "cost" and len(ranked) > 1 and min(ranked)[1]:
        return None  # "Wood cost" and "Gold cost" need their labels.
    if role == "flavor" and not ranked:
        return _description_beside_rules(free)
    if role == "text" and not ranked:  # Beside a text, these are for the designer.
        return next((header for header in free if words(header) == ("instructions",)), None)
    return min(ranked)[-1] if ranked else None


def _description_beside_rules(free: Mapping[str, Cells]) -> str | None:
    """Where there is an `Effect` too, a `Description` with no numbers in it tells a story."""
    texts = [header for header in free if meaning(header)[0] == "text"]
    described = meaning("description")[1]
    stories = [header for header in texts if meaning(header)[1] % 100 >= described]
    if len(stories) == 1 < len(texts):
        cells = free[stories[0]]
        has_numbers = share(cells, lambda cell: any(map(str.isdigit, cell)))
        if has_numbers < 0.1 and mean_length(cells) >= _SENTENCE_LENGTH:
            return stories[0]
    return None


def _by_cells(role: str, free: Mapping[str, Cells]) -> str | None:
    """Pictures and sentences give themselves away under any header."""
    if role == "art":
        pictures = [h for h, cells in free.items() if share(cells, is_picture) >= 0.5]
        return max(pictures, key=lambda header: len(set(free[header])), default=None)
    if role == "text":
        prose = [
            header
            for header, cells in free.items()
            if _is_worth_showing(header, cells) and mean_length(cells) >= _SENTENCE_LENGTH
        ]
        return max(prose, key=lambda header: len(free[header]), default=None)
    return None


def _is_worth_showing(header: str, cells: Cells) -> bool:
    sense = meaning(header)[0]
    if sense in _NOT_SHOWN or "note" in hints(header) or header.startswith("_"):
        return False
    if share(cells, is_color) >= 0.5 or is_bookkeeping(header, cells):
        return False
    if _are_pictures(cells) or words(header)[-1:] in (("icon",), ("id",)):
        return False
    if words(header) == ("card",) and all(map(str.isdigit, cells)):
        return False  # Which card it is printed on. How many are drawn is "Cards".
    return not (sense != "stat" and len(cells) > 2 and _numbers_the_rows(sense, cells))


def _numbers_the_rows(sense: str, cells: Cells) -> bool:
    if sense in ("number", "likely-count", "card"):
        return is_running_number(cells)
    return len(cells) > 5 and all(_PREFIX.sub("", c) == str(n) for n, c in enumerate(cells, 1))


def _is_stat_column(header: str, cells: Cells) -> bool:
    if all(cell.lower() in ("x", "y", "n", "w", "d") for cell in cells):
        return False  # Ticks.
    is_named = meaning(header)[0] == "stat"
    if is_named and all(map(_ROMAN.fullmatch, cells)):
        return True
    return share(cells, is_stat) >= (0.3 if is_named else 0.6) and mean_length(cells) <= 14
