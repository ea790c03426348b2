"""Bundling, the dispatcher, saved state and tasks, as a game's own Lua meets them."""

import pytest

from tts_tools.luatools.bundle import bundle, game_modules, source_of
from tts_tools.playtest import Table


@pytest.fixture
def script(write):
    def bundled(files):
        folder = write({f"lua/{name}.lua": source for name, source in files.items()})
        return bundle('require("main") require("events").adopt_globals()', own=game_modules(folder))

    return bundled


def test_each_module_runs_once_and_its_lines_can_be_found_again(script):
    text = script(
        {
            "main": '-- require("absent")\r\nrequire "deep.sums"\r\nprint(require("deep.sums").n)',
            "deep/sums": "print([[\nrequire('absent')]])\nreturn { n = 4 } -- marked",
        }
    )
    assert Table.empty(text).chat == ["require('absent')", "4"]
    line = next(n for n, each in enumerate(text.split("\n"), 1) if each.endswith("marked"))
    assert source_of(text, line) == ("lua/deep/sums.lua", 3)
    assert source_of("print(1)", 1) == ("script", 1)


@pytest.mark.parametrize(
    "call", ["fail()", "tasks.run(function() tasks.wait_frames(2) fail() end)"]
)
def test_an_error_in_the_game_names_its_file_and_line_and_later_tasks_still_run(script, call):
    main = f"""local tasks = require("tasks")
local function fail() return nothing.here end
require("events").on("onChat", function(text)
  if text == "fail" then {call} else tasks.run(function() print("alive") end) end
end)"""
    table = Table.empty(script({"main": main}), strict=False)
    table.say("fail")
    table.say("next")
    assert [(fault.file, fault.line) for fault in table.errors] == [("lua/main.lua", 2)]
    assert "alive" in table.chat


@pytest.mark.parametrize(
    "use",
    ["block.getName()", "tasks.wait_until(function() return now() > 0.2 and block.getName() end)"],
)
def test_an_error_that_nothing_can_catch_does_not_stop_later_tasks(script, use):
    main = f"""local tasks, now = require("tasks"), os.clock
require("events").on("onLoad", function()
  tasks.run(function()
    local block = spawnObject({{ type = "BlockSquare" }})
    block.destruct()
    tasks.wait_frames(2)
    {use}
  end)
  tasks.run(function() print("alive") end)
end)"""
    quirks = {"pcall_catches_dead_references": False}
    table = Table.empty(script({"main": main}), strict=False, quirks=quirks)
    table.settle()
    assert {(fault.file, fault.line) for fault in table.errors} == {("lua/main.lua", 7)}
    assert "alive" in table.chat


@pytest.mark.parametrize("flip", [0, 180])
def test_a_button_on_the_right_is_on_the_right_whichever_side_is_up(script, flip):
    # The game mirrors a button's x. White's right is the table's +x.
    main = """function place_button()
  local card = getObjectFromGUID("abcdef")
  require("buttons").set(card, { { label = "Go", x = 1, z = 2, width = 1, height = 1 } })
  local at = card.getButtons()[1].position
  local world = card.positionToWorld({ -at.x, at.y, at.z }) - card.getPosition()
  return string.format("%.0f %s %.0f", world.x, tostring(world.y > 0), world.z)
end"""
    card = {"Name": "Card", "GUID": "abcdef", "Transform": {"posY": 1, "rotY": 180, "rotZ": flip}}
    table = Table.empty(script({"main": main}), objects=[card])
    assert table.run("return place_button()") == "1 true -2"


def test_the_message_that_players_see_names_the_file_and_line(script):
    table = Table.empty(script({"main": 'require("events").on("onChat", function()\nx.y() end)'}))
    named = table.run(
        'local _, message = pcall(onChat) return message:match("lua/%w+.lua, line %d+")'
    )
    assert named == "lua/main.lua, line 2"


def test_moonsharps_way_of_naming_a_line_is_understood(script):
    text = script({"main": 'locate = require("errors").locate -- marked'})
    line = next(n for n, each in enumerate(text.split("\n"), 1) if each.endswith("marked"))
    located = Table.empty(text).run(f'return locate("chunk_0:({line},4-8): oops")')
    assert located == "lua/main.lua, line 1: oops"


def test_modules_share_an_event_even_with_a_plain_global_handler(script):
    main = """local events = require("events")
events.on("onLoad", function() print("one") end)
events.on("onLoad", function() print("two") end)
function onLoad() print("three") end"""
    assert Table.empty(script({"main": main})).chat == ["one", "two", "three"]


def test_tasks_take_turns(script):
    main = """local tasks = require("tasks")
function onChat(text)
  tasks.run(function() print(text .. 1) tasks.wait_frames(5) print(text .. 2) end)
end"""
    table = Table.empty(script({"main": main}))
    table.say("a", settle=False)
    table.say("b")
    assert [line for line in table.chat if line[-1] in "12"] == ["a1", "a2", "b1", "b2"]


def keeping(options):
    return f'kept = require("state").slice("kept", function() return {{ n = 0 }} end, {options})'


@pytest.mark.parametrize(
    ("options", "expected", "warned"),
    [
        ("{}", 7, False),
        ("{ version = 2, upgrade = function(old) return { n = old.n * 2 } end }", 14, False),
        ("{ version = 2 }", 0, True),
    ],
)
def test_state_is_kept_upgraded_or_openly_dropped(script, options, expected, warned):
    table = Table.empty(script({"main": keeping("{}")}))
    table.run("kept.n = 7")
    table.autosave()
    table.run("kept.n = 8")
    table.rewind()
    later = Table(table.save() | {"LuaScript": script({"main": keeping(options)})})
    assert later.run("return kept.n") == expected
    assert bool(later.chat) == warned
