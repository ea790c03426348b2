from pathlib import Path

import pytest

from tts_tools.base import resources
from tts_tools.luatools.lint import lint, lint_modules
from tts_tools.playtest.lint import lint_folder

_FOLDERS = [resources.LUA, *sorted(resources.EXAMPLES.glob("*/lua"))]


@pytest.mark.parametrize("folder", _FOLDERS, ids=lambda folder: folder.parent.name)
def test_the_library_and_the_examples_pass(folder):
    assert any(folder.glob("*.lua"))
    assert lint_folder(folder) == []


def found(source):
    return [(p.level, p.code, p.line) for p in lint(f"--[[\n]]\n{source}")]


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("x = 7 // 2", "lua-syntax"),
        ("io.write(1)", "lua-sandbox"),
        ("os.execute('x')", "lua-sandbox"),
        ("local f = load('x')", "lua-sandbox"),
        ("x = utf8.len(s)", "lua-sandbox"),
        ("function f(io) end io.open('x')", "lua-sandbox"),
        ("if a != b then f(|x| io.open(x)) end", "lua-sandbox"),
        ("Wait.seconds(f, 1)", "lua-unknown-name"),
    ],
)
def test_what_cannot_work_is_an_error_on_its_line(source, code):
    assert found(source) == [("error", code, 3)]


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("goto done ::done::", "lua-goto"),
        ("require(name)", "lua-sandbox"),
        ("if io then io.write(1) end", "lua-sandbox"),
        ("if type(debug) == 'table' then debug.traceback() end", "lua-sandbox"),
        ("x = os.getenv and os.getenv('A')", "lua-sandbox"),
        ("bit32.band(1, 2)", "lua-differs"),
        ("x = math.fmod(5, 3)", "lua-differs"),
        ("i, t[i] = i + 1, v", "lua-differs"),
        ("do t.list[n + 1], n = v, n + 1 end", "lua-differs"),
        (r'x = "caf\195\169"', "lua-byte-escape"),
        (r'x = "caf\xc3\xa9"', "lua-byte-escape"),
        ('text:match("^%s*(.-)%s*$")', "lua-pattern"),
        ('string.gsub(trim(text), "(.*):", "")', "lua-pattern"),
        ("Wait.Time(f, 1)", "lua-unknown-name"),
    ],
)
def test_what_runs_but_may_differ_is_a_warning_on_its_line(source, code):
    assert found(source) == [("warning", code, 3)]


def test_extreme_nesting_is_a_warning():
    assert found("x = " + "(" * 5000 + "1" + ")" * 5000) == [("warning", "lua-unchecked", None)]


def test_a_global_of_another_module_is_the_games_own():
    uses = {Path("b.lua"): "debug.say(load(package.cards), Vector.up.x) io.show()"}
    defines = "debug, package = {}, {} function load() end Vector.up = 1 _G['io'] = {}"
    assert len(lint_modules(uses)) == 5
    assert lint_modules(uses | {Path("a.lua"): defines}) == []


@pytest.mark.parametrize(
    "source",
    [
        "-- goto io.write\nx = 'io.write goto' .. [[\\195]] .. '\\\\195'",
        "local debug = true; print(debug)",
        "function f(a, load) return load() end",
        "x = {load = 1, io = saved.io}; deck:load()",
        "x = os.time() + os.clock()",
        "t[i], t[j] = t[j], t[i]",
        "x = {i, [i] = 1}; f(i) t[i] = 1; y = i t[i] = 2",
        'text:match("^%.-[.-]+(.*)$"); print("wait.-")',
        'local rules = require("rules")',
        r'if größe != 2 then f(|load| load("\u{e9}")) end',
        "if debug then print(package) end",
        "for _, io in ipairs(t) do io.go() end repeat local load = f until load()",
        "Counter.add(Object.new(), Clock.now)",
    ],
)
def test_sound_lua_passes(source):
    assert lint(source) == []


def test_handlers_that_would_never_run(write):
    files = {
        "a.lua": "function onLoad() end\nlocal function onSave() end",
        "b.lua": "\nonLoad = function() end\nlocal t = {onChat = 1}",
        "c.lua": 'local function onChat() end events.on("onChat", onChat)',
    }
    assert [(p.level, p.code, p.file.name, p.line) for p in lint_folder(write(files))] == [
        ("warning", "lua-local-handler", "a.lua", 2),
        ("warning", "lua-event-twice", "b.lua", 2),
    ]
