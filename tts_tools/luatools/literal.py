"""Writes plain data as Lua, so that a designer's text stays text."""

import functools
import math
from collections.abc import Mapping, Sequence

from tts_tools.luatools.tokens import KEYWORDS

_ESCAPES = {code: f"\\{code:03d}" for code in (*range(32), 127)} | {
    ord("\n"): "\\n",
    ord("\\"): "\\\\",
    ord('"'): '\\"',
}


def lua_literal(value: object, *, lenient: bool = False) -> str:
    """Lua source, on one line, for nested plain data. A mapping's None values are left out.

    None in a list, or a number that is not finite, raises `TypeError`. Anyone's save may hold
    them, so `lenient` writes nil and 0.
    """

    def write(value: object) -> str:
        match value:
            case str():
                return _string(value)
            case None:
                return "nil"
            case bool():
                return "true" if value else "false"
            case int() | float() if math.isfinite(value):
                return repr(value).removesuffix(".0")
            case float() if lenient:
                return "0"
            case Mapping():
                pairs = (f"{key(k)}={write(v)}" for k, v in value.items() if v is not None)
                return f"{{{','.join(pairs)}}}"
            case Sequence() if lenient or None not in value:
                return f"{{{','.join(map(write, value))}}}"
        raise TypeError(f"{value!r} has no Lua form")

    def key(name: object) -> str:
        is_name = isinstance(name, str) and name.isascii() and name.isidentifier()
        return str(name) if is_name and name not in KEYWORDS else f"[{write(name)}]"

    return write(value)


@functools.lru_cache(maxsize=2048)  # A save holds the same script many times.
def _string(text: str) -> str:
    # The game's strings are UTF-16, so byte escapes would not spell other alphabets.
    return f'"{text.translate(_ESCAPES)}"'
