"""File names that every system accepts."""

import re
import unicodedata
from collections.abc import Iterable

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.I)
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]')
# Leaves room for folders within Windows' 260 characters, and within 255 bytes of UTF-8.
_LONGEST_NAME = 56


def safe_name(text: str, fallback: str = "unnamed") -> str:
    """`text` as a file name without extension, changed only where some system would refuse it."""
    name = _NOT_IN_A_NAME.sub(" ", unicodedata.normalize("NFC", text))
    name = " ".join(name.split())[:_LONGEST_NAME].strip(". ") or fallback
    return f"_{name}" if _RESERVED_ON_WINDOWS.fullmatch(name) else name


def is_refused_on_windows(name: str) -> bool:
    return bool(_NOT_IN_A_NAME.search(name) or _RESERVED_ON_WINDOWS.fullmatch(name))


def slug(text: str, fallback: str = "unnamed") -> str:
    """`text` in lower-case ASCII letters, digits and hyphens, as for a web address."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return safe_name("-".join(re.findall(r"[a-z0-9]+", plain.lower())), fallback).rstrip("-")


def native_slug(text: str, fallback: str = "unnamed") -> str:
    """As `slug`, but letters of other scripts stay."""
    kept = (
        slug(c, "") or (c if unicodedata.category(c)[0] in "LMN" else " ")
        for c in unicodedata.normalize("NFC", text).lower()
    )
    return safe_name("-".join("".join(kept).split()), fallback).rstrip("-")


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, numbered where two would be one file on a system that ignores case."""
    taken: set[str] = set()
    last_number: dict[str, int] = {}
    result = []
    for name in names:
        candidate, folded = name, name.casefold()
        while candidate.casefold() in taken:
            last_number[folded] = last_number.get(folded, 1) + 1
            candidate = f"{name}-{last_number[folded]}"
        taken.add(candidate.casefold())
        result.append(candidate)
    return result
