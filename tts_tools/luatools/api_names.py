"""The names of the game's scripting API, for the lint and for the double."""

import functools
import tomllib
from pathlib import Path
from typing import Any


@functools.cache
def api_names() -> dict[str, Any]:
    """The content of `api_names.toml`. Each set of names is a dict, as a set is in Lua."""
    return _sets(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))


def _sets(table: dict[str, Any]) -> dict[str, Any]:
    return {
        key: dict.fromkeys(value.split(), True) if isinstance(value, str) else _sets(value)
        for key, value in table.items()
    }
