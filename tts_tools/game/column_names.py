"""What expressions call the columns."""

import functools
import unicodedata

RESERVED = frozenset(
    {"and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "self"}
)


@functools.lru_cache(maxsize=4096)
def normal_name(header: str) -> str:
    """What expressions call a column: `Effect Type` is `effect_type`, `2nd` is `_2nd`."""
    text = unicodedata.normalize("NFKC", header).casefold()
    name = "_".join("".join(c if f"a{c}".isidentifier() else " " for c in text).split())
    if name in RESERVED:
        return f"{name}_"
    return name if name.isidentifier() else f"_{name}"
