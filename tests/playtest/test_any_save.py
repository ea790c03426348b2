"""`tts-tools playtest SAVE.json`: anyone's mod, where only what fails in the game is an error."""

import json
import os
from pathlib import Path

import pytest

from tests.playtest.pieces import FIND, card, deck, piece, zone
from tts_tools import api

SCENERY = [
    card("A", GUID="a00000"),
    deck("x", "y", "z", x=8),
    piece("Custom_Model_Bag", "Box", x=-8, ContainedObjects=[card("In", GUID="c00000")]),
    piece("Custom_Token_Stack", "Coins", z=8, Number=3, CustomImage={"CustomToken": {}}),
    piece("BlockSquare", "Two", z=-8, States={"1": piece("BlockSquare", "One")}),
    piece("Custom_Assetbundle", "Horn", z=16, CustomAssetbundle={"TypeIndex": 1}),
    zone(30, 30, Name="FogOfWarTrigger", Nickname="Fog", FogColor="Red"),
]
HANDS = {"HandTransforms": [{"Color": "Blue", "Transform": {"posZ": -30, "scaleX": 9}}]}

# Lua for Global's onLoad, and the chat that it leads to in the game.
WORKS = {
    "old functions": (
        'setNotes("n") named("A").lock() print(getNotes(), named("A").locked, vector(1, 2, 3).y)',
        "n true 2",
    ),
    "spellings": ('named("A").SetName("B") print(named("B"):get_name())', "B"),
    "a global of the game's, emptied": ("color = nil print(color)", "nil"),
    "old hands": ("print(getSeatedPlayers()[1], Player.Blue.getPlayerHand().pos_z)", "Blue -30"),
    "old callbacks": (
        """function got(object, params) print(object.getName(), params[1]) end
        named("Box").takeObject({callback = "got", callback_owner = Global, params = {7}})""",
        "In 7",
    ),
    "timers": (
        """function tick(given) print(given.n) Timer.destroy("never") end
        Timer.create({identifier = "t", function_name = "tick", parameters = {n = 4},
          repetitions = 2})
        Timer.create({identifier = "never", function_name = "print", delay = 1})""",
        "4 4",
    ),
    "states": (
        """local one = named("Two").setState(1)
        print(one.getName(), one.getStateId(), one.getStates()[1].id, named("A").getStateId())""",
        "One 1 2 -1",
    ),
    "attachments": (
        """named("Box").addAttachment(named("A"))
        print(named("A"), named("Box").removeAttachments()[1].getName())""",
        "nil A",
    ),
    "casts": (
        """local hits = Physics.cast({origin = {8, 9, 0}, direction = {0, -1, 0}})
        print(#hits, hits[1].hit_object.getName(), hits[2].hit_object.type)""",
        "2 Pile Surface",
    ),
    "kinds": (
        """print(named("Box").tag, named("Coins").getQuantity(), named("Horn").type,
          named("Fog").getValue())""",
        "Bag 3 Figurine Red",
    ),
    "a model made by script": (
        """local bag = spawnObject({type = "Custom_Model"})
        bag.setCustomObject({mesh = "m", type = 6})
        bag.setLuaScript("function onLoad() print(word) end") bag.setVar("word", "hi")
        print(bag.type, bag.getCustomObject().mesh)""",
        "Bag m hi",
    ),
    "collisions": (
        """local block = spawnObject({type = "BlockSquare", position = {0, 5, 0}})
        block.setLuaScript("onCollisionEnter = |hit| print(hit.collision_object.getName())")""",
        "A",
    ),
    "a whole deck in one frame": (
        """local pile = named("Pile")
        for n = 1, 3 do print(pile.takeObject({position = {n * 5, 2, 20}}).getName()) end""",
        "x y z",
    ),
    "a dead reference equals nil": (
        """held = {it = named("A")} held.it.destruct()
        Wait.frames(function() print(held.it == nil, held ~= nil, 1 + 1 == nil) end, 2)""",
        "true true false",
    ),
    "the notebook": (
        """Notes.editNotebookTab({index = addNotebookTab({title = "T"}), body = "b"})
        print(Notes.getNotebookTabs()[1].body)""",
        "b",
    ),
    "tolerant XML": (
        """UI.setXml('<?xml version="1.0"?><button ID="b" Text="t" odd="1"/><Odd id="b2"/>')
        Wait.frames(function() print(UI.getAttribute("b", "text"), UI.hide("none")) end, 9)""",
        "t false",
    ),
    "the game's own results": (
        r"""print(tonumber("1,5"), math.fmod(5, 3), #{1, nil, 3}, "a" < "b", #"\233",
          ("añb"):match("ñ(.)"), ("ab"):startsWith("a"), bit32.band(6, 3), json.parse("[5]")[1])""",
        "15 -1 1 true 1 b true 2 5",
    ),
    "loose arguments": (
        """named("A").createButton({click_function = "none", width = "300", label = true, x = 1})
        print(named("A").getButtons()[1].width + 1, named("A").call("absent"))""",
        "301 nil",
    ),
    "vectors and colours": (
        """print(Vector(1, 0, 0):angle(Vector(0, 0, 2)), Vector(1, 2, 3):reflect(Vector(0, 1, 0)).y,
          Color.fromHex("#1e87ff"):toString(), stringColorToRGB("Mauve"))""",
        "90 -2 Blue nil",
    ),
}


@pytest.fixture
def save(tmp_path):
    def write_save(script, objects=(), **keys):
        path = tmp_path / "TS_Save_1.json"
        content = {"SaveName": "Mod", "LuaScript": script, "ObjectStates": objects, **keys}
        path.write_text(json.dumps(content), encoding="utf-8")
        return path

    return write_save


@pytest.mark.parametrize("kind", WORKS)
def test_what_works_in_the_game_works(save, kind):
    source, chat = WORKS[kind]
    path = save(f"{FIND} function onload() {source} end", SCENERY, Hands=HANDS)
    played = api.playtest_save(path, moves=0, log=True)
    assert [each for each in played.problems if each.level == "error"] == []
    assert " ".join(played.chats[0]).replace("(to Blue)", "").split() == chat.split()


def test_an_error_has_its_object_line_and_a_seed_that_repeats_it(cli, save):
    script = """function onLoad()
        self.createButton({click_function = "go", function_owner = self, label = "Go"}) end
        function go() return absent.field end"""
    path = save("", [card("Lever", script=script, GUID="abc123")])
    assert cli.json("playtest", path, "--moves", 0)["errors"] == 0
    result = cli.json("playtest", path, "--moves", 60, "--seed", 5, status=1)
    (found,) = result["playtests"][0]["findings"]
    assert (result["errors"], result["unmodelled"]) == (1, [])
    assert (found["object"], found["line"], found["seed"]) == ("Lever (abc123)", 3, 5)
    assert 'click "Go"' in found["after"]
    flags = result["problems"][0]["message"].split("Repeat it with ")[1].split()
    assert cli.json("playtest", path, *flags, status=1)["playtests"][0]["findings"] == [found]


def test_nobody_clicks_what_is_invisible_to_them(save):
    script = """self.createButton({click_function = "go", function_owner = self})
        self.setInvisibleTo(Player.getColors()) function go() error("seen") end"""
    assert api.playtest_save(save("", [card("A", script=script)]), moves=80).errors == 0


def test_what_is_unwise_is_a_warning_and_what_is_not_modelled_is_named(cli, save):
    script = """function onload()
        WebRequest.get("http://127.0.0.1:9/", error)
        self.getComponent("Light").get("color").r = 1
        for _, child in ipairs(self.getChildren()) do found = child end
        found.set("on", true)
        end"""
    path = save("", [card("A", script=script)])
    result = cli.json("playtest", path, "--moves", 0)
    assert result["errors"] == 0
    assert result["unmodelled"] == ["Object.getChildren", "Object.getComponent", "WebRequest.get"]
    codes = {each["code"] for each in result["problems"]}
    assert codes == {"script-unwise", "script-unmodelled", "script-doubtful"}
    assert "not tested: Object.getChildren" in cli("playtest", path, "--moves", 0).stdout


@pytest.mark.parametrize("call", ['self.getComponent("Light").set("on", 1)', "Physics.cast({})"])
@pytest.mark.parametrize(
    "fault", ['error("x")', "absent()", "local t = nil t.x = 1", "self.nope()"]
)
def test_an_error_after_an_unmodelled_call_is_still_found(save, call, fault):
    played = api.playtest_save(save("", [card("A", script=f"{call}\n{fault}")]), moves=0)
    assert [each.fault.line for each in played.findings] == [2]


def test_wrong_syntax_is_found_past_the_games_own(save):
    (found,) = api.playtest_save(save("if a != 2 then\n  y = = 3\nend"), moves=0).findings
    assert found.fault.line == 2


def test_a_mod_may_need_its_objects_to_load_first(save):
    own = card("A", script="function onLoad() n = 1 end")
    path = save(FIND + 'function onLoad() print(named("A").getVar("n") + 1) end', [own])
    played = api.playtest_save(path, moves=0)
    assert (played.errors, [each.code for each in played.problems]) == (0, ["script-doubtful"])


def test_a_script_in_a_bag_is_checked_for_syntax(save):
    bag = piece("Bag", "Box", ContainedObjects=[card("In", script="\nif x then")])
    (problem,) = api.playtest_save(save("", [bag]), moves=0).problems
    assert problem.code == "lua-syntax"
    assert '"In"' in problem.message


def test_a_script_has_no_way_out(save):
    names = "io require load loadstring dofile loadfile package debug python os.execute os.getenv"
    names += " os.remove string.dump"
    script = "".join(f'assert({name} == nil, "{name}")\n' for name in names.split())
    assert api.playtest_save(save(script), moves=0).problems == ()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("while true do pcall(function() while true do end end) end", "runs too long"),
        ('local s = "x" while true do pcall(function() s = s .. s end) end', "512 MB"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ('local s = ("a"):rep(4e6) s:find(("a"):rep(2e6) .. "b", 1, true)', "would freeze"),
    ],
)
def test_a_runaway_gets_one_clear_error(save, script, cause):
    played = api.playtest_save(save("", [card("A", script=script)] * 3), moves=20)
    (found,) = played.findings
    assert cause in found.fault.message
    assert found.fault.script.startswith("A (")


def test_a_file_that_is_no_save_is_refused(cli, tmp_path):
    (tmp_path / "cut.json").write_text('{"SaveName": "x", "ObjectStates": [{', encoding="utf-8")
    codes = (cli.json("playtest", name, status=1)["problems"] for name in ("cut.json", "no.json"))
    assert [problem["code"] for (problem,) in codes] == ["bad-json", "missing-file"]


def public_mods():
    folder = os.environ.get("TTS_TOOLS_MODS")
    return sorted(Path(folder).rglob("*.json")) if folder else []


@pytest.mark.parametrize("path", public_mods(), ids=lambda path: path.stem)
def test_an_error_planted_in_a_public_mod_is_found(path, tmp_path):
    content = json.loads(path.read_bytes())
    owners = (*content["ObjectStates"], content)
    owner = max(owners, key=lambda each: len(each.get("LuaScript") or ""))
    owner["LuaScript"] = "Wait.time(function() planted() end, 1)\n" + owner["LuaScript"]
    (tmp_path / "planted.json").write_text(json.dumps(content), encoding="utf-8")
    before, after = (api.playtest_save(each, moves=0) for each in (path, tmp_path / "planted.json"))
    assert after.errors == before.errors + 1
    assert [each.fault.line for each in after.findings if "planted" in each.fault.message] == [1]
