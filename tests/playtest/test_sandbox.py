"""What passes on Lua 5.2 and fails in the game fails here, and no script gets out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua52 import LuaRuntime

from tts_tools.luatools.literal import lua_literal
from tts_tools.playtest import ScriptError, Table


@pytest.fixture(scope="module")
def table():
    return Table.empty()


FAILING = {
    'require("x")': "sandbox has no require",
    'load("return 1")': "sandbox has no load",
    'dofile("x")': "sandbox has no dofile",
    'io.open("x")': "sandbox has no io",
    "debug.traceback()": "sandbox has no debug",
    'os.execute("x")': "execute",
    'os.getenv("HOME")': "getenv",
    'python.eval("1")': "python",
    '("").dump(print)': "dump",
    'getmetatable("").__index = nil': "nil value",
    "bit32.band(1, 2)": "bit32",
    '("x"):rep(70):match("^%s*(.-)%s*$")': "pattern too complex",
    '(("x"):rep(99) .. "\\n"):match("(.-)\\n")': "pattern too complex",
    '("x"):rep(100):match("^(%w+):")': "pattern too complex",
    '("a"):rep(40):find(("a*"):rep(20) .. "b")': "pattern too complex",
    'x = "\\195\\169"': "byte escape",
    '("č"):find("%s")': "low byte",
    '("我"):gsub("%c", "")': "low byte",
    '("é"):gsub("é", "e")': "low byte",
    'x = "a" < "B"': "orders text",
    'table.sort({"a", "B"})': "orders text",
    'string.format("%s", nil)': "tostring",
    'string.format("%d%% %s", 1, true)': "tostring",
    'string.format("%.0f", 2.5)': "rounds 2.5",
    "tostring(1e15)": "writes the number",
    "tostring(1 / 3)": "writes the number",
    'printToAll("It is " .. 1 / 3)': "writes the number",
    'tonumber("1,5")': "reads",
    'tonumber("5-")': "reads",
    'tonumber("(5)")': "reads",
    'tonumber("0x10")': "reads",
    'tonumber("z", 36)': "base 36",
    "math.fmod(5, 3)": "fmod",
    "math.modf(-3.7)": "modf",
    "x = 7 % -3": "divisor",
    "pcall(math.random, 0)": "empty range",
    "table.remove({}, 1)": "out of bounds",
    "table.remove({1}, 2)": "out of bounds",
    "x = #{1, nil, 3}": "holds a nil",
    "table.unpack({1, nil, 3})": "holds a nil",
    "table.sort({{1}, {1}}, function(a, b) return a[1] < b[1] end)": "tie",
    "table.sort({2, 1}, function(a, b) return a <= b end)": "invalid order",
    "pcall(error, {})": "only text",
    "local function f() return 1 + f() end pcall(f)": "recursion",
    'JSON.encode({"“"})': "into",
    'JSON.encode({["č"] = 1})': "into",
    "JSON.encode({[0] = 1})": "key 0",
    "JSON.encode({1, a = 1})": "mix",
    "JSON.encode({print})": "function",
    "JSON.encode({Global})": "object",
    "JSON.decode('\"\\\\u00e9\"')": "garbles",
    "JSON.decode(nil)": "must be a string",
    'JSON.decode("{")': "malformed",
    'JSON.decode("[" .. ("1,"):rep(9000) .. "1]")': "freeze",
    "setmetatable({}, {__gc = print})": "__gc",
    '("x"):rep(2^40)': "too long",
    '(""):rep(2^40)': "too long",
}


@pytest.mark.parametrize("source", FAILING)
def test_what_fails_in_the_game_fails_here(table, source):
    with pytest.raises(ScriptError, match=FAILING[source]):
        table.run(source)


PASSING = {
    '{#"é", #"😀", ("我们"):len()}': [1, 2, 2],
    '{("aéb"):sub(2, 2), ("aéb"):sub(-1), ("😀"):sub(1, 1) .. ("😀"):sub(2)}': ["é", "b", "😀"],
    '{("é我"):byte(1, 2)}': [233, 63],
    '{("é我x"):find("x", 1, true)}': [3, 3],
    '{("é: 12"):match("()(%d+)")}': [4, "12"],
    '{("Éa"):lower(), ("éя"):upper()}': ["éa", "ÉЯ"],
    '(("č<"):gsub("[\\r<]", {["<"] = "&lt;"}))': "č&lt;",
    '#("x"):rep(60):match("^%s*(.-)%s*$")': 60,
    '#("x"):rep(5000):match("[^\\n]+")': 5000,
    '#(" " .. ("x"):rep(500) .. " "):gsub("^%s+", ""):gsub("%s+$", "")': 500,
    '{-#"ab", 2^#"abc", 7 % #"abc", 2 * 7 % (1 + 2), 1 < #"ab", "#%<" --[[ # ]]}': [
        *(-2, 8, 1, 2, True, "#%<")
    ],
    "JSON.encode({a = {}, b = {[3] = 'é'}})": '{"a":[],"b":[null,null,"é"]}',
    '{JSON.decode("") == nil, JSON.decode(\'{"a":null,"b":[-1.5,"\\\\n"]}\')}': [
        *(True, {"b": [-1.5, "\n"]})
    ],
    "{math.huge < 1 / 0, type(Global), unpack({1})}": [True, "userdata", 1],
}


@pytest.mark.parametrize("source", PASSING)
def test_what_works_in_the_game_gives_its_answer(table, source):
    assert table.run(f"return {source}") == PASSING[source]


def test_pairs_has_an_order_that_a_seed_repeats_and_no_script_can_rely_on():
    walk = 'local s = "" for k in pairs({b = 1, c = 1, a = 1}) do s = s .. k end return s'
    assert [Table.empty(seed=seed).run(walk) for seed in (0, 1)] == ["abc", "cba"]


_ITEMS = st.sampled_from(
    ["a", "b*", "[ab]+", ".-", "%d?", "(a)", "([^b]*)", "()", "%b12", "%f[%d]", "(.)%1", "1", "$"]
)


@settings(max_examples=200)
@given(
    st.text("ab12é", max_size=6),
    st.sampled_from(["", "^"]),
    st.lists(_ITEMS, min_size=1, max_size=3),
)
def test_patterns_match_as_in_lua_with_a_character_for_a_byte(table, text, anchor, items):
    def program(subject):
        pattern = anchor + "".join(items)
        return f"""local text, pattern, all = {lua_literal(subject)}, {lua_literal(pattern)}, ""
            local function add(...)
              for _, each in ipairs({{...}}) do all = all .. tostring(each) .. "," end
            end
            pcall(function() add(text:find(pattern, 2)); add(text:match(pattern)) end)
            pcall(function() for a, b in text:gmatch(pattern) do add(a, b) end end)
            pcall(function() add(text:gsub(pattern, "<%0%1>")) end)
            return all"""

    expected = _LUA.execute(program("z" + text.replace("é", "z")))
    assert table.run(program("é" + text)).replace("é", "z") == expected


_LUA = LuaRuntime()


@pytest.mark.parametrize(
    "source",
    [
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() coroutine.wrap(function() repeat until false end)() end, 'x')",
    ],
)
def test_an_endless_loop_ends_in_an_error(table, source):
    with pytest.raises(ScriptError, match="runs too long"):
        table.run(source)
    assert table.run("return 1") == 1


def test_endless_memory_ends_in_an_error():
    with pytest.raises(ScriptError, match="memory"):
        Table.empty('local s = "x" while true do s = s .. s .. s .. s end')


def test_endless_waits_do_not_hang_the_table():
    Table.empty("local function again() Wait.frames(again, 1) end again()").settle()
    with pytest.raises(ScriptError, match="waits"):
        Table.empty("local function two() Wait.frames(two) Wait.frames(two) end two()")


def test_each_script_has_its_own_globals_and_libraries():
    script = "shared = 1; function string.twice(s) return s .. s end; math.pi = 3"
    table = Table.empty(objects=[{"Name": "Card", "LuaScript": script}])
    assert table.run('return ("a"):twice()', on=table.find(type="Card")) == "aa"
    assert table.run("return {shared == nil, string.twice == nil, math.pi > 3}") == [True] * 3
