"""The eleven common bugs of real mods: a wrong script is caught, and the library is not."""

import pytest

from tests.playtest.conftest import AWKWARD
from tests.playtest.pieces import FIND, both_ways, card, deck, piece
from tests.tts.scripts.play import Play, read_save
from tts_tools.base import resources
from tts_tools.luatools.bundle import bundle, game_modules
from tts_tools.playtest import ScriptError, Table
from tts_tools.playtest.lint import lint_folder


def wrong(body, *objects, more="", **options):
    """A table whose one button, Go, runs this Lua."""
    script = f"{FIND} function go(player) {body} end {more}"
    return Table.empty(script, '<Button onClick="go">Go</Button>', objects, **options)


@pytest.fixture
def ours(duel, seed):
    """Two cards in each hand and four in each deck."""
    return Play.start(duel["save"], seed=seed)


def in_play(ours, name="Imp"):
    thing = ours.give("White", name)
    thing.move(ours.slot("White", "play"))
    return thing


def test_1_a_hard_coded_guid_is_caught():
    table = wrong('getObjectFromGUID("dec000").deal(1, "White")', deck("A", "B"))
    table.click("Go")
    table.hand("White")[0].move((0, 0), flip=True)
    assert table.find(type="Deck").quantity == 2
    with pytest.raises(ScriptError, match="nil value"):
        table.click("Go")


@both_ways
def test_1_the_library_finds_a_deck_that_was_made_anew(ours):
    ours.lying("White", "deck").draw(3)
    ours.hand("White")[0].move(ours.slot("White", "deck"), flip=True)
    ours.click("Draw a card")
    assert (len(ours.hand("White")), ours.count("White", "deck")) == (5, 1)


def test_2_taking_past_the_remainder_is_caught():
    table = wrong('local d = named("Pile"); for _ = 1, 3 do d.takeObject() end', deck(*"ABC"))
    with pytest.raises(ScriptError, match="remainder"):
        table.click("Go")
    with pytest.raises(ScriptError, match="may be one Card"):
        wrong('named("A").takeObject()', card("A")).click("Go")


@both_ways
def test_2_the_library_draws_a_pile_to_its_end(ours):
    for _ in range(5):
        ours.click("Draw a card", settle=False)
    ours.settle()
    assert (len(ours.hand("White")), ours.count("White", "deck")) == (6, 0)


def test_3_a_stale_object_in_a_callback_is_caught():
    table = wrong('local a = named("A"); Wait.time(function() a.flip() end, 1)', card("A"))
    table.click("Go", settle=False)
    with pytest.raises(ScriptError, match="no longer exists"):
        table.find("A").delete()


@both_ways
def test_3_the_library_outlives_what_it_waits_for(ours):
    imp = in_play(ours)
    imp.click("Hit", settle=False)
    ours.click("Draw a card", settle=False)
    ours.find("Roll d6").click(settle=False)
    ours.advance(frames=2)
    for thing in (imp, ours.find("d6"), *ours.find_all(type="Deck")):
        thing.delete(settle=False)
    ours.click("End turn")
    assert ours.heading == "Round 1: Green's turn"


def changed_by_a_rewind(table):
    before = table.fingerprint()
    table.autosave()
    table.rewind()
    return table.fingerprint() != before


def test_4_forgetting_or_dealing_again_on_a_rewind_is_caught():
    label = 'named("A").editButton({index = 0, label = "1"})'
    load = 'function onLoad() named("A").createButton({click_function = "go", label = "0"}) end'
    forgetful = wrong(label, card("A"), more=load)
    forgetful.click("Go")
    assert changed_by_a_rewind(forgetful)
    deal = 'function onLoad() named("Pile").deal(1, "White") end'
    assert changed_by_a_rewind(wrong("", deck(*"ABCD"), more=deal))


@both_ways
def test_4_the_library_is_the_same_after_a_rewind(ours):
    in_play(ours).click("Hit")
    ours.set_counter("Green", 1, 2)
    ours.click("End turn")
    assert not changed_by_a_rewind(ours)


def test_5_comparing_angles_exactly_is_caught():
    table = wrong('print(named("A").getRotation().y == 90)', card("A"))
    table.find("A").turn(-90)
    table.click("Go")
    assert (table.find("A").spin, table.chat) == (90, ["false"])


@both_ways
def test_5_the_library_counts_small_turns_across_zero(ours):
    imp = in_play(ours)
    for _ in range(12):
        imp.turn(-15)
    assert imp.spin == 0
    assert any(label.endswith(" 1") for label in imp.buttons), imp.buttons


def test_6_reading_a_die_too_soon_is_caught():
    roll = """local die = named("Die"); die.roll()
        Wait.condition(function() print(die.getValue()) end, function() return die.resting end)"""
    table = wrong(roll, piece("Die_6", "Die"))
    table.rig_dice(4)
    table.click("Go")
    assert table.find("Die").value == 4
    assert table.chat == ["1"]


@both_ways
def test_6_the_library_announces_a_roll_once_and_as_it_lies(ours):
    ours.rig_dice(4)
    ours.find("Roll d6").click()
    assert ours.said("rolls") == ["White rolls d6: 4."]


def test_7_a_message_to_an_empty_seat_and_a_spectators_click_are_caught():
    with pytest.raises(ScriptError, match="nobody sits at Teal"):
        wrong('broadcastToColor("Hello", "Teal")').click("Go")
    with pytest.raises(ScriptError, match="Grey has no hand zone"):
        wrong("player.getHandObjects()").click("Go", by="Grey")


@both_ways
def test_7_the_library_copes_with_empty_seats_grey_and_black(ours):
    ours.stand("Green")
    ours.click("End turn")
    for color in ("Grey", "Black"):
        ours.find("Roll d6").click(by=color)
        ours.find(notes="tts-tools:counter:Green:1").click("+", by=color)
    assert ours.heading == "Round 1: Green's turn"


def test_8_naming_a_hidden_card_is_caught():
    table = wrong('printToAll("Played " .. named("Trap").getName())', card("Trap", face_down=True))
    table.click("Go")
    assert table.leaks == ["Played Trap"]
    label = 'self.createButton({click_function = "f", label = "Trap: 3", width = 0})'
    assert Table.empty(objects=[card("Trap", face_down=True, script=label)]).leaks == ["Trap: 3"]


@both_ways
def test_8_the_library_keeps_hidden_cards_secret(ours):
    secret = ours.hand("Green")[0]
    secret.move(ours.slot("Green", "play"), flip=True, by="Green")
    secret.turn(-90, by="Green")
    ours.click("Draw a card", by="Green")
    assert (ours.leaks, secret.buttons, ours.said(secret.name)) == ([], [], [])


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("function onUpdate() getObjects() end", "every frame"),
        ('function onUpdate() JSON.decode("[]") end', "every frame"),
        ('function onSave() for _ = 1, 1e7 do end return "" end', "onSave runs too long"),
    ],
)
def test_9_slow_frames_and_saves_are_caught(script, words):
    with pytest.raises(ScriptError, match=words):
        Table.empty(script).advance(seconds=10)


@both_ways
def test_9_the_library_does_nothing_in_idle_frames_and_saves_quickly(ours):
    ours.advance(seconds=30)
    assert ours.run("return onUpdate == nil and onFixedUpdate == nil")
    assert len(ours.state) < 4000


def test_10_unescaped_card_text_is_caught():
    with pytest.raises(ScriptError, match="near"):
        Table.empty(f"name = [[{AWKWARD}]]")
    name = "getObjects()[3].getName()"
    with pytest.raises(ScriptError, match="malformed XML"):
        wrong(f'UI.setXml("<Text>" .. {name} .. "</Text>")', card("a </Text>")).click("Go")
    with pytest.raises(ScriptError, match="malformed pattern"):
        wrong(f'("50% off"):find({name})', card("50%")).click("Go")
    table = wrong(f"printToAll({name})", card(AWKWARD))
    table.click("Go")
    assert table.leaks == [AWKWARD]


@both_ways
def test_10_the_library_keeps_card_text_as_text(ours):
    shown = AWKWARD.replace("[FF0000]", "(FF0000)")
    in_play(ours, shown).click("Hit")
    assert ours.said("我č%")
    assert not ours.said("[FF0000]")
    assert not changed_by_a_rewind(ours)


TWO_MODULES = {"lua/a.lua": "function onLoad() end", "lua/b.lua": "function onLoad() end"}


def test_11_two_modules_with_one_event_are_caught(write):
    folder = write(TWO_MODULES)
    with pytest.raises(ScriptError, match=r"b\.lua:1: onLoad is defined twice"):
        Table.empty(bundle('require("a") require("b")', own=game_modules(folder)))
    assert [problem.code for problem in lint_folder(folder)] == ["lua-event-twice"]


def test_11_the_librarys_modules_share_their_events(duel):
    assert read_save(duel["save"])["LuaScript"].count('events.on("onLoad"') > 1
    assert Table.load(duel["save"]).ui.text("status") == "Ready to set up"
    assert lint_folder(resources.LUA) == []
