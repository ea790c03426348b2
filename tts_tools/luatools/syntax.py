"""Whether the game can compile a script.

MoonSharp takes more than Lua 5.2 does: `!=`, `|x| x + 1`, `\\u{e9}`, names in any alphabet, any
number of locals. Lua's own compiler is quick, so it passes most scripts; those that it refuses
get their verdict from a parser of MoonSharp's grammar.
"""

import functools
import re
from typing import Any

from tts_tools.luatools.parser import parse
from tts_tools.luatools.tokens import LuaSyntaxError, line_of

_LAMBDA_HEAD = re.compile(r"\| *+(?:[A-Za-z_]\w*+(?:, *+[A-Za-z_]\w*+)*+)? *+\|")


def syntax_error(source: str) -> tuple[int, str] | None:
    """The line and the cause of the first fault. Raises `RecursionError` on extreme nesting."""
    source = source.removeprefix("\ufeff")
    # A lambda's head may stand just where a unary operator may.
    plain = _LAMBDA_HEAD.sub("#", source.replace("!=", "~="))
    if _lua_compiles()(plain.encode(errors="replace")):
        return None
    try:
        parse(source)
    except LuaSyntaxError as failure:
        return line_of(source, failure.offset), str(failure)
    return None


@functools.cache
def _lua_compiles() -> Any:
    from lupa import lua52

    # Mode "t" refuses bytecode. The compiled function is dropped, never called.
    runtime = lua52.LuaRuntime(encoding=None)
    return runtime.eval('function(source) return load(source, "", "t", {}) ~= nil end')
