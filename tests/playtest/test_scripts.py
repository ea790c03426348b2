"""Calls between scripts, waits, saving, handlers, the XML UI, players and turns."""

import json

import pytest

from tests.playtest.pieces import FIND, both_ways, card, deck, piece
from tts_tools.luatools.bundle import bundle, game_modules
from tts_tools.playtest import ImpossibleActionError, ScriptError, Table

WRONG = {
    'named("A").getPostion()': "the game has no Object.getPostion",
    'named("A").getname()': "but there is getName",
    'named("A").colour = 1': "the game has no Object.colour",
    'named("A").type = "Deck"': "cannot be set",
    'named("A"):getName()': "with a dot",
    "pcall(function() return Wait.second end)": "the game has no Wait.second",
    "Turns.disable_interactions = true": "the game has no Turns.disable_interactions",
    'named("A").jointTo()': "exists in the game, but the playtest double does not model it",
    'WebRequest.get("x")': "does not model it",
    "flipTable()": "does not model it",
    'named("A").createButton({click_function = "f", lable = "x"})': 'no parameter "lable"',
    'named("A").editButton({index = 0})': "no button with the index 0",
    "function onObjectDropped() end": "old name. Use onObjectDrop",
    "function onObjectFlipped() end": "the game has no event",
    "function onDrop() end": "only in an object's script",
    'named("A").call("hidden")': "no global function",
    'named("A").call("keep", 1, 2)': "one argument",
    'a = named("A"); a.call("keep", {1}); Wait.frames(function() a.call("use") end)': "was kept",
    'got = named("A").call("give"); Wait.frames(function() got.action() end)': "different scripts",
    'named("A").getVar("list")': "does not carry tables",
    'function slow() coroutine.yield(0) end startLuaCoroutine(Global, "slow")': "return 1",
    'UI.setXml("<Label/>")': "no element <Label>",
    "UI.setXml('<Text colour=\"red\"/>')": 'no attribute "colour"',
    'UI.setXml("<Text>a & b</Text>")': "&amp;",
    'UI.setXml("<Text>")': "never closed",
    'UI.setAttribute("nothing", "text", "x")': "no XML element",
    'broadcastToAll("x", "Mauve")': "not a player colour",
}
OTHER = """list = {1}
    local function hidden() end
    function keep(given) kept = given end
    function use() return kept[1] end
    function give() return {action = hidden} end
    function add(given) return given.a + given.b end"""


@pytest.fixture(scope="module")
def pair():
    return Table.empty(FIND, objects=[card("A", script=OTHER)])


@pytest.mark.parametrize("source", WRONG)
def test_what_the_game_lacks_or_forbids_is_an_error(pair, source):
    with pytest.raises(ScriptError, match=WRONG[source]):
        pair.run(source)


def test_a_table_may_be_used_during_a_call_and_get_table_copies(pair):
    assert pair.run('return named("A").call("add", {a = 1, b = 2})') == 3
    assert pair.run('named("A").getTable("list")[1] = 9; return named("A").getTable("list")') == [1]


def test_vectors_and_colours_compute_and_cross_between_scripts(pair):
    source = """local v = (Vector(1, 2, 3) + Vector({0, 0, 1}) * 2):rotateOver("y", 90)
        local sum = named("A").call("add", {a = Vector(3, 0, 0), b = Vector(0, 4, 0)})
        named("A").setRotation({0, 90, 0})
        local home = named("A").positionToLocal(named("A").positionToWorld({1, 0, 2}))
        return {v == Vector(5, 2, -1), sum:magnitude(), home == Vector(1, 0, 2),
          Color.Blue:toHex()}"""
    assert pair.run(source) == [True, 5, True, "1e87ff"]


def test_a_global_only_event_is_an_error_on_an_object():
    with pytest.raises(ScriptError, match="only in the Global script"):
        Table.empty(objects=[card("A", script="function tryObjectRotate() end")])


def test_an_error_names_its_source_file_and_line(write):
    folder = write({"lua/rules.lua": "return function()\n  return Player.Reed\nend"})
    with pytest.raises(ScriptError, match=r"lua/rules\.lua:2: the game has no Player\.Reed"):
        Table.empty(bundle('onLoad = require("rules")', own=game_modules(folder)))


def test_an_error_stops_its_handler_and_perhaps_the_others():
    other = card("A", script='function onChat() print("other") end')
    for seed, expected in [(0, ["other", "hi"]), (1, ["hi"])]:
        failing = card("B", script='function onChat() error("oops") print("after") end')
        table = Table.empty(seed=seed, strict=False)
        table.spawn(failing, (9, 9))
        table.spawn(other, (0, 0))
        table.say("hi")
        assert table.chat == expected
        assert [str(fault) for fault in table.errors] == ["B:1: oops"]


def test_handlers_get_the_arguments_of_their_kind():
    script = """
        function pressed(object, color, alt) print(object.getName(), color, alt) end
        function clicked(player, value, id) print(player.color, value, id) end
        function onLoad()
          addHotkey("Key", function(color, over, at, up) print(color, over.getName(), at.x, up) end)
        end"""
    own = 'function onLoad() self.createButton({click_function = "pressed", label = "Go"}) end'
    xml = """<Button id="a" onClick="clicked">A</Button><Button id="b" onClick="clicked(7)"/>
        <Toggle id="c" onValueChanged="clicked"/>"""
    table = Table.empty(script, xml, [card("Card", script=own, x=3)])
    table.find("Card").click("Go", by="Red", alt=True)
    table.click("A", by="Grey")
    table.click("b", by="Black")
    table.enter("c", True)
    table.hotkey("Key", over=table.find("Card"))
    assert [line.split("\t") for line in table.chat] == [
        ["Card", "Red", "true"],
        ["Grey", "-1", "a"],
        ["Black", "7", "b"],
        ["White", "True", "c"],
        ["White", "Card", "3", "false"],
    ]


def test_a_local_handler_is_not_found():
    button = 'self.createButton({click_function = "go", function_owner = self})'
    with pytest.raises(ScriptError, match='handler "go"'):
        Table.empty(objects=[card("A", script=f"local function go() end {button}")])
    with pytest.raises(ScriptError, match='handler "go"'):
        Table.empty("local function go() end", '<Button onClick="go">Go</Button>').click("Go")


def test_waits_never_block_and_conditions_never_time_out_unasked():
    table = Table.empty(settle=False)
    table.run(
        """Wait.time(function() print("time") end, 1, 2)
        Wait.frames(function() print("frames") end, 5)
        Wait.stop(Wait.frames(function() print("stopped") end))
        Wait.condition(function() print("met") end, function() return ready end)
        Wait.condition(print, function() return false end, 3, function() print("late") end)
        print("first")""",
        settle=False,
    )
    table.advance(frames=59)
    assert table.chat == ["first", "frames"]
    table.advance(seconds=100)
    table.run("ready = true")
    assert table.chat[2:] == ["time", "time", "late", "met"]


def test_a_repeating_timer_sees_each_act_and_does_not_keep_the_table_busy():
    watch = 'Wait.time(function() x = named("A").getPosition().x end, 1, -1)'
    table = Table.empty(FIND + watch, objects=[card("A")])
    table.find("A").move((7, 0))
    assert table.run("return {x, Time.time < 5}") == [7, True]


COUNTER = """
    function onLoad(state)
      first, count = state, tonumber(state) or 0
      if state == "" then
        addHotkey("Key", print)
        addContextMenuItem("Item", print)
        UI.setAttribute("t", "text", "set")
        Wait.condition(function() print("waited") end, function() return count > 5 end)
      end
    end
    function onSave() return tostring(count) end"""


@both_ways
def test_a_load_keeps_only_what_on_save_returned(seed):
    table = Table.empty(COUNTER, '<Text id="t" text="new"/>', seed=seed)
    assert (table.run("return first"), table.hotkeys, table.menu) == ("", ["Key"], ["Item"])
    table.run("count, other = 3, 1")
    table.reload()
    assert table.run("count = 9; return {first, other == nil}") == ["3", True]
    assert (table.hotkeys, table.menu, table.chat) == ([], [], [])
    assert table.ui.text("t") == ("new" if seed == 0 else "set")


def test_a_rewind_goes_back_to_the_save_of_the_last_ten_seconds():
    table = Table.empty(COUNTER, '<Text id="t"/>')
    table.run("count = 1")
    table.advance(seconds=10)
    table.run("count = 2")
    table.rewind()
    assert table.state == "1"


def test_save_and_play_drops_what_happened_since_the_last_load():
    table = Table.empty(COUNTER, '<Text id="t"/>')
    table.run("count = 1")
    table.reload()
    table.run("count = 2")
    table.save_and_play("onLoad = print")
    assert table.chat == ["1"]


def test_a_typed_number_draws_unless_a_script_handles_it():
    script = """function onObjectNumberTyped(_, _, number) return number > 2 end
        function onScriptingButtonDown(key, by) print(key, Player[by].getHoverObject().type) end"""
    table = Table.empty(script, objects=[deck(*"ABCDEFG")])
    table.find("Pile").type_number(2)
    table.find("Pile").type_number(3)
    table.numpad(4, over=table.find("Pile"))
    assert (len(table.hand("White")), table.chat) == (2, ["4\tDeck"])


def test_on_save_must_return_a_string():
    with pytest.raises(ScriptError, match="must return a string"):
        Table.empty("function onSave() return {} end").save()


def test_scripts_load_in_either_order():
    own = card("A", script='function onLoad() print("object") end')
    tables = (
        Table.empty('function onLoad() print("Global") end', objects=[own], seed=s) for s in (0, 1)
    )
    assert [table.chat[0] for table in tables] == ["Global", "object"]


def test_the_ui_is_stale_while_it_loads():
    table = Table.empty(xml='<Text id="t">old</Text>')
    read = 'return {UI.loading, UI.getValue("t")}'
    assert table.run("UI.setXml('<Text id=\"t\">a &lt; <b>b</b></Text>');" + read) == [True, "old"]
    assert table.run(read) == [False, "a < b"]


def test_visibility_limits_who_sees_and_clicks():
    xml = """<Defaults><Button onClick="print"/></Defaults>
        <Panel visibility="Red|Black"><Button>Mine</Button></Panel>
        <Text visibility="Host">Host</Text><Text active="false">Off</Text>"""
    table = Table.empty(xml=xml)
    assert [table.ui.texts(by) for by in ("Red", "White", "Grey")] == [["Mine"], ["Host"], []]
    assert table.ui.buttons("Red") == ["Mine"]
    with pytest.raises(ImpossibleActionError, match="that White can use"):
        table.click("Mine", by="White")


def test_setting_a_buttons_text_alone_drops_its_colours_and_set_value_is_apart():
    table = Table.empty(xml='<Button id="b" text="a" textColor="red"/>')
    table.run('UI.setAttributes("b", {text = "b", textColor = "blue"}); UI.setValue("b", "inner")')
    assert (table.ui.text("b"), table.ui.attribute("b", "textColor")) == ("b", "blue")
    table.run('UI.setAttribute("b", "text", "c")')
    assert table.ui.attribute("b", "textColor") is None


@both_ways
def test_turns_need_enabling_and_may_have_no_player(seed):
    script = "function onPlayerTurn(new, old) print(new and new.color, old and old.color) end"
    table = Table.empty(script, seed=seed)
    table.run('Turns.type, Turns.order, Turns.turn_color = 2, {"White", "Teal"}, "Teal"')
    assert table.chat == []
    table.run("Turns.enable = true")
    table.end_turn()
    assert table.chat == ["White\tnil", "nil\tWhite" if seed == 0 else "Teal\tWhite"]
    assert (table.turn, table.save()["Turns"]["Type"]) == ("Teal", 1)


def test_seats_change_and_private_lines_stay_private():
    table = Table.empty('function onPlayerChangeColor(c) printToColor("Hello " .. c, c) end')
    table.stand("Red")
    assert table.run("return {getSeatedPlayers(), Player.Red.seated}") == [["White"], False]
    table.sit("Red")
    assert (table.chat_for("Red"), table.chat_for("White")) == (["Hello Red"], [])


def test_a_dialog_waits_for_its_answer():
    table = Table.empty('Player.Red.showMemoDialog("List?", "", function(...) print(...) end)')
    assert (table.dialog("Red"), table.dialog("White")) == ("List?", None)
    table.answer("4 Imp", by="Red")
    assert table.chat == ["4 Imp\tRed"]


def test_lua_from_an_editor_spawns_an_object_from_json():
    table = Table.empty()
    saved = json.dumps(piece("Counter", "Zähler 😀", Counter={"value": 4}))
    table.run(
        f"spawnObjectJSON({{json = [==[{saved}]==]}}); onExternalMessage = sendExternalMessage"
    )
    table.send_message({"done": True})
    assert (table.find("Zähler 😀").value, table.external_messages) == (4, [{"done": True}])
