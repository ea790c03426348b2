"""MoonSharp's own syntax runs in the double."""

import pytest
from lupa.lua52 import LuaRuntime

from tts_tools.base import resources
from tts_tools.luatools.plain_lua import plain_lua
from tts_tools.playtest import ScriptError, Table


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("return 1 != 2 and '!= |x|' -- !=", "!= |x|"),
        ("local f = |a| |b, c| a + b * c return f(1)(2, 3)", 7),
        ("return select('#', (|...| ...)(1, 2)) + ({|x| x, 4})[2]", 6),
        (r'return "\u{e9}\u{22}1\u{1F600}\[\\u{41}" .. [[\u{41}]]', 'é"1😀[\\u{41}\\u{41}'),
        ("local größe = 2 名前 = größe + 1 return _G['名前']", 3),
        ("local t = {größe = 1} t.höhe = t['größe'] return t", {"größe": 1, "höhe": 1}),
        ("t = {n = 1} function t:zähle(k) self.n = self.n + k return self end "
         "t:zähle(1):zähle(2) return t['zähle'](t, 3).n", 7),
        ("würfel = {n = 5} function würfel:get() return self.n end return würfel:get()", 5),
        ("function grüße(é,)) return é;; end return _G['grüße'](1)", 1),
        ("if false then return 1 if true then return (${2})[1] end", 2),
        ("\ufeffx\u00a0= 1 return x", 1),
    ],
)  # fmt: skip
def test_it_runs(source, result):
    assert Table.empty().run(source) == result


def test_an_error_keeps_its_line():
    with pytest.raises(ScriptError, match=r":6: boom"):
        Table.empty("--[[\n]] f = |x|\n x != 1\ns = [[\n]]\nerror('boom')")


def test_a_script_that_is_made_in_play_runs_and_keeps_its_text():
    table, script = Table.empty(), "print(1 != 2)"
    table.run(f"o = spawnObjectData({{data = {{Name = 'BlockSquare', LuaScript = '{script}'}}}})")
    table.settle()
    assert table.chat == ["true"]
    assert table.run("return o.getLuaScript()") == script


def test_plain_lua_compiles_to_the_same_code():
    lua = LuaRuntime(encoding=None)
    dump = lua.eval("function(source) return string.dump(assert(load(source, '=x'))) end")
    modules = [path.read_text(encoding="utf-8") for path in resources.LUA.glob("*.lua")]
    assert modules
    for source in modules:
        assert dump(plain_lua(source).encode()) == dump(source.encode())
