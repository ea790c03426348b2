"""The expected verdicts are those of MoonSharp 2.0."""

import pytest

from tts_tools.base import resources
from tts_tools.luatools.syntax import syntax_error

# Lua's own compiler refuses this line, so the script after it is judged by our parser.
DIALECT = "local é = 1;"
ACCEPTED = [
    "if a != b then end",
    "f(|x, y| x + y, |...| ...)",
    r's = "\u{e9} \[ \] \z   \x41 \255"',
    "größe, 名前 = 1, 2",
    "x\u00a0= 1",
    "x = t[1, 2] y = ${1}",
    "if x == 1then y = 2 end",
    "x = 0xA.8p1 + .5e-3 + 1.",
    "function f(a,) return;; end",
    "function f(a)) end",
    "if a then return 1 if b then return 2 end",
    "x = [==[ ]] | ]==] --[[ ' ]] -- \"",
    "for i = 1, 2 do goto next ::next:: end repeat break until true",
    'a.b.c = ("x"):rep(2) f{1; k = 2, [3] = -#t} f"s"',
    "\n".join(f"local v{n} = {n}" for n in range(300)),
]
REFUSED = [
    ("x = 1\nx += 1", 2, "expected '='"),
    ("x = 7 // 2", 1, "expected a value"),
    ("x = a && b", 1, "found '&'"),
    ("x = a || b", 1, "found '|'"),
    ("if !a then end", 1, "found '!'"),
    ("if a = 1 then end", 1, "expected 'then'"),
    ("\n\nx = 'a\n'", 3, "never closed"),
    ("--[[ a\nb", 1, "never closed"),
    (r'x = "C:\data"', 1, "no escape"),
    (r'x = "\256"', 1, "no escape"),
    ("x = 1e", 1, "no number"),
    ("break", 1, "outside any loop"),
    ("while a do f(function() break end) end", 1, "outside any loop"),
    ("function f() return ... end", 1, "takes no '...'"),
    ("goto nowhere", 1, "no label"),
    ("a, f() = 1", 1, "only a variable"),
    ("t = {1,\n2 3}", 2, "'{' of line 1"),
    ("return 1 x = 2", 1, "the end of the script"),
    ("#include lib/dice", 1, "expected a statement"),
    ("\x1bLua", 1, "expected a statement"),
]


@pytest.mark.parametrize("source", ACCEPTED, ids=lambda source: ascii(source[:30]))
def test_accepted(source):
    assert syntax_error(source) is None
    assert syntax_error(DIALECT + source) is None


@pytest.mark.parametrize(("source", "line", "words"), REFUSED)
def test_refused(source, line, words):
    found_line, cause = syntax_error(source)
    assert found_line == line
    assert words in cause


def test_the_parser_takes_our_whole_library():
    modules = list(resources.LUA.rglob("*.lua"))
    assert modules
    for module in modules:
        assert syntax_error(DIALECT + module.read_text(encoding="utf-8")) is None, module
