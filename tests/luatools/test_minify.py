"""A minified module is the same program, line for line."""

import pytest
from lupa.lua52 import LuaRuntime

from tts_tools.base.resources import LUA
from tts_tools.luatools.minify import minified

TRICKY = """
local size, label = 1, "a" -- the same names are keys and fields below
local function both(first, ...) return first .. 1 .. size, - -size, ... end
local made = { size = size, label = function(item) local a; a, size = item, 2 return a end }
for index, item in ipairs({ [ [[x]] ] = 1, 5 }) do made.size = made.size + index * item end
function made:grown() return self.size + size end
return both(made.label(label), made:grown())
"""


def test_it_gives_the_same_results():
    run = LuaRuntime().execute
    assert run(minified(TRICKY)) == run(TRICKY) == ("a12", 2, 8)


@pytest.mark.parametrize("source", [TRICKY, (LUA / "hp_rotation.lua").read_text("utf-8")])
def test_only_the_names_of_locals_and_the_spaces_change(source):
    """Lua's own compiler is the judge: the same instructions, on the same lines."""
    compiled = LuaRuntime(encoding=None).eval(b"function(s) return string.dump(load(s, '=')) end")
    before, after = (_functions(compiled(text.encode())) for text in (source, minified(source)))
    assert before == after
    assert len(minified(source)) < 0.8 * len(source)


def _functions(dump):
    """Lua 5.2's compiled form, without the names of locals."""
    at = 18

    def take(count):
        nonlocal at
        at += count
        return dump[at - count : at]

    def number(size=4):
        return int.from_bytes(take(size), "little")

    def constant():
        kind = number(1)
        return take(number(8) if kind == 4 else {0: 0, 1: 1, 3: 8}[kind])

    def function():
        code = take(11), take(4 * number()), [constant() for _ in range(number())]
        inner = [function() for _ in range(number())]
        upvalues, _, lines = take(2 * number()), take(number(8)), take(4 * number())
        spans = [(take(number(8)), take(8))[1] for _ in range(number())]
        for _ in range(number()):
            take(number(8))
        return code, inner, upvalues, lines, spans

    return function()
