"""Where the game does what its reference would not lead one to expect, so does the double."""

import pytest

from tests.playtest.pieces import FIND, both_ways, card, deck, logger, piece
from tts_tools.playtest import Table

COUNTING = 'count = 0 function onSave() return "saved " .. count end'


@pytest.mark.parametrize(
    "copy",
    [
        "a.getData().LuaScriptState",
        "JSON.decode(a.getJSON()).LuaScriptState",
        "a.clone().script_state",
        "a.reload().script_state",
        'named("Pile").putObject(a).getObjects()[3].lua_script_state',
    ],
)
@pytest.mark.parametrize(
    ("change", "kept"), [("count = 1", "saved 0"), ('self.script_state = "set"', "set")]
)
def test_a_copy_has_the_last_state_that_was_saved_or_set(copy, change, kept):
    table = Table.empty(FIND, objects=[card("A", script=COUNTING), deck("B", "C", x=9)])
    table.autosave()
    table.run(change, on=table.find("A"))
    assert table.run(f'local a = named("A") return {copy}') == kept


@both_ways
def test_q_e_and_f_change_a_dies_side_and_fire_only_the_players_action(seed):
    script = logger("onPlayerAction", "onObjectRotate", "tryObjectRotate")
    table = Table.empty(script, objects=[piece("Die_20", "Die")], seed=seed)
    die, values = table.find("Die"), []
    die.edit(value=5)
    for press in (lambda: die.turn(15), die.flip, lambda: die.turn(-90)):
        press()
        values.append(die.value)
    assert values == [6, 15, 14]
    assert table.run("return seen") == ["onPlayerAction"] * 3


BUTTONS = """
function add(label, turn, over)
  self.createButton({ label = label, click_function = "add", function_owner = self,
    rotation = { 0, turn or 0, over or 0 } })
end
function labels()
  local text = ""
  for _, button in ipairs(self.getButtons()) do text = text .. button.index .. button.label end
  return text
end"""


@pytest.mark.parametrize("face_down", [False, True])
def test_a_button_turns_the_same_way_on_either_side_of_a_card(face_down):
    table = Table.empty(objects=[card("A", script=BUTTONS, face_down=face_down)])
    table.run(f'add("a", 90, {180 * face_down})', on=table.find("A"))
    assert table.find("A").button_spins == [270]


def test_a_removed_button_is_listed_until_the_next_frame():
    table = Table.empty(objects=[card("A", script=BUTTONS)])
    thing = table.find("A")
    lua = 'add("a") add("b") self.removeButton(0) self.removeButton(0) add("c") return labels()'
    assert table.run(lua, on=thing) == "0a1b2c"
    assert (table.run("return labels()", on=thing), thing.buttons) == ("0b1c", ["b", "c"])


def test_nothing_is_put_on_a_locked_card():
    table = Table.empty(FIND, objects=[card("A", Locked=True), card("B", x=9)])
    assert table.run('return named("A").putObject(named("B")) == nil')
    assert len(table.find_all(type="Card")) == 2


def test_randomize_tells_of_itself_only_with_a_colour():
    table = Table.empty(FIND + logger("onObjectRandomize"), objects=[piece("Die_6", "Die")])
    table.rig_dice(4)
    table.run('named("Die").randomize()')
    assert (table.find("Die").value, table.run("return #seen")) == (4, 0)
    table.run('named("Die").randomize("Red")')
    assert table.run("return #seen") == 1


@pytest.mark.parametrize(("kind", "reached"), [(0, True), (1, False)])
def test_a_custom_turn_order_limits_hot_seat_even_with_turns_off(kind, reached):
    turns = {"Enable": False, "Type": kind, "TurnOrder": ["White", "Green"]}
    colors = Table({"Turns": turns}).hot_seat_colors
    assert ("Green" in colors, "Red" in colors) == (True, reached)


@pytest.mark.parametrize("answer", ["", "return false", "return true"])
@pytest.mark.parametrize(
    "event",
    [
        "tryObjectRotate",
        "tryRotate",
        "tryObjectRandomize",
        "tryRandomize",
        "tryObjectEnterContainer",
        "tryObjectEnter",
    ],
)
def test_a_try_handler_allows_only_by_saying_so(event, answer):
    handler = f"function {event}() {answer} end"
    is_own = event in ("tryRotate", "tryRandomize", "tryObjectEnter")
    script = logger("onObjectRotate", "onObjectRandomize", "onObjectEnterContainer")
    objects = [deck("A", "B", script=handler * is_own), card("C", x=9, face_down=True)]
    table = Table.empty(script + "\n" + handler * (not is_own), objects=objects)
    pile = table.find("Pile")
    pile.turn(15)
    pile.shuffle()
    table.find("C").move(pile)
    assert table.run("return #seen") == (3 if answer == "return true" else 2)


@pytest.mark.parametrize(
    ("lua", "result"),
    [
        ('("ÉIàß€"):lower() .. ("éiàÿ€"):upper()', "éiàß€ÉIÀÿ€"),
        ('(("é à"):gsub("%s", "_"))', "é_à"),
        ('(("aéà"):gsub("%a", "_"))', "_éà"),
        ('(("aé"):gsub("[^%w]", "_"))', "a_"),
        ('(("aé"):gsub("[%A]", "_"))', "a_"),
        ('(("é!"):gsub("[%p%c]", "_"))', "é_"),
    ],
)
def test_text_does_not_follow_the_computers_locale(lua, result):
    """On Windows, the C library takes bytes above 127 for letters, spaces and control codes."""
    assert Table.empty().run(f"return {lua}") == result
