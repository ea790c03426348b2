"""Spawning, decks, dead references, motion, dice, zones and hands."""

import pytest

from tests.playtest.pieces import FIND, both_ways, card, deck, logger, piece, zone
from tts_tools.playtest import ImpossibleActionError, ScriptError, Table


def names(pile):
    return [entry["name"] for entry in pile.cards]


def both(**options):
    return Table.empty(seed=0, **options), Table.empty(seed=1, **options)


@both_ways
def test_an_object_spawns_late_and_is_frozen_for_one_more_frame(seed):
    table = Table.empty(seed=seed)
    at_once = table.run("""
        die = spawnObject({type = "Die_6", callback_function = function(object)
          ready = {object.spawning, getObjectFromGUID(object.guid) == object}
          object.roll()
          Wait.frames(function() rolled = not object.resting end, 30)
        end})
        return {die.spawning, ready == nil, getObjectFromGUID(die.guid) == nil}""")
    assert at_once == [True, True, True]
    assert table.run("return {ready, rolled}") == [[False, True], False]


@both_ways
def test_a_card_in_a_deck_is_stopped_and_comes_out_new_as_last_saved(seed):
    script = """
        function onLoad(state) loads = (tonumber(state) or 0) + 1 end
        function onSave() return tostring(loads) end
        function onChat() print("heard") end"""
    pieces = [card("A", script=script, face_down=True, x=5, GUID="a00000"), deck("B", "C")]
    table = Table.empty(FIND, objects=pieces, seed=seed)
    table.run('old = named("A")')
    table.autosave()
    table.find("A").move((0, 0))
    table.say("hello")
    assert table.chat == ["hello"]
    assert table.run('return {old.isDestroyed(), getObjectFromGUID("a00000") == nil}') == [True] * 2
    taken = table.find(type="Deck").take((9, 9))
    assert (taken.name, taken.state) == ("A", "2")
    assert (taken.guid == "a00000") is (seed == 1)


@both_ways
@pytest.mark.parametrize("end", ["destruct", "reload"])
def test_a_dead_reference_works_until_the_next_frame(seed, end):
    script = FIND + "function onObjectDestroy(object) print(object.getName()) end"
    table = Table.empty(script, objects=[card("A")], seed=seed)
    assert table.run(f'old = named("A"); old.{end}(); return old.getName()') == "A"
    assert table.chat == ["A"]
    with pytest.raises(ScriptError, match="no longer exists"):
        table.run("old.getName()")


def test_a_member_of_a_dead_reference_raises_or_is_nil():
    strict, lenient = both(script=FIND, objects=[card("A")])
    for table in (strict, lenient):
        table.run('old = named("A"); old.destruct()')
    assert lenient.run("return old.type") is None
    with pytest.raises(ScriptError, match="no longer exists"):
        strict.run("return old.type")


@both_ways
def test_two_cards_make_a_new_deck(seed):
    table = Table.empty(FIND, objects=[card("A", script="x = 1"), card("B", x=5)], seed=seed)
    made = table.run('local d = named("A").putObject(named("B")); return {d.type, d.script_code}')
    assert made == ["Deck", ""]
    assert table.find(type="Deck").name == ("" if seed == 0 else "A")
    assert not table.find_all(type="Card")


@both_ways
def test_the_last_card_but_one_leaves_a_remainder(seed):
    table = Table.empty(FIND, objects=[deck("A", "B")], seed=seed)
    left = table.run('local d = named("Pile"); d.takeObject(); return d.remainder.getName()')
    assert left == "B"
    assert [thing.name for thing in table.at((0, 0))] == ["B"]
    assert not table.find_all(type="Deck")


@pytest.mark.parametrize("face_down", [True, False])
def test_put_object_uses_the_nearer_end(face_down):
    pieces = [deck("A", "B", face_down=face_down), card("Low", x=5), card("High", x=9)]
    table = Table.empty(FIND, objects=pieces)
    table.run("""
        named("Pile").putObject(named("Low"))
        named("High").setPosition({9, 3, 0})
        named("Pile").putObject(named("High"))""")
    assert names(table.find("Pile")) == ["High", *("AB" if face_down else "BA"), "Low"]


def test_a_dropped_card_joins_only_a_pile_that_lies_the_same_way_up():
    table = Table.empty(objects=[deck("A", "B"), card("C", x=5)])
    loose = table.find("C")
    loose.move((0, 0))
    assert loose.alive
    loose.flip()
    assert names(table.find("Pile")) == ["C", "A", "B"]
    with pytest.raises(ImpossibleActionError, match="gone"):
        loose.flip()


def test_a_container_gives_records_whose_indexes_shift_now_or_later():
    take = """local d = named("Pile"); d.takeObject({index = 0})
        local first = d.getObjects()[1]; return {first.index, first.gm_notes, type(first)}"""
    tables = both(script=FIND, objects=[deck(*"ABCD")])
    assert [table.run(take) for table in tables] == [[0, "test/B", "table"], [1, "test/B", "table"]]
    assert tables[1].run('return named("Pile").getObjects()[1].index') == 0


@both_ways
def test_guids_that_repeat_in_a_deck_become_unique_outside(seed):
    table = Table.empty(FIND, objects=[deck(*"ABC")], seed=seed)
    table.run('named("Pile").deal(3, "Red")')
    assert len({thing.guid for thing in table.hand("Red")}) == 3


def test_bags_keep_their_contents_and_infinite_ones_copy():
    bags = [
        piece("Bag", "Bag", ContainedObjects=[card("A"), card("B")]),
        piece("Infinite_Bag", "Supply", x=9, ContainedObjects=[card("Token")]),
    ]
    last_first, first_first = both(objects=bags)
    assert last_first.find("Bag").take((4, 4)).name == "B"
    assert first_first.find("Bag").take((4, 4)).name == "A"
    last_first.find("Supply").take((0, 0))
    last_first.find("Supply").take((20, 0))
    assert last_first.card_counts() == {"test/A": 1, "test/B": 1, "test/Token": 2}
    assert last_first.find("Bag").quantity == 2


def test_cut_split_and_group_keep_every_card():
    table = Table.empty(FIND, objects=[deck(*"ABCDEFG")])
    assert table.run('piles = named("Pile").split(3); return #piles') == 3
    assert [pile.quantity for pile in table.find_all(type="Deck")] == [3, 2, 2]
    table.run("whole = group(piles)[1]")
    assert table.run("return whole.cut(2)[2].getQuantity()") == 2
    assert table.card_counts().total() == 7


def test_a_die_may_seem_at_rest_just_after_a_roll_and_then_takes_time():
    tables = both(script=FIND, objects=[piece("Die_20", "Die")])
    roll = 'named("Die").roll(); return named("Die").resting'
    for table in tables:
        table.rig_dice(17)
    assert [table.run(roll, settle=False) for table in tables] == [True, False]
    for table in tables:
        table.advance(frames=20)
        assert table.run('return named("Die").resting') is False
        assert table.find("Die").value == 17


def test_real_dice_show_every_side(reference):
    table = Table.load(reference / "tts/samples/dice-counter.json")
    for die in table.find_all(type="Dice"):
        sides = [int(side["Value"]) for side in die.json["RotationValues"]]
        table.rig_dice(*sides)
        for side in sides:
            die.roll()
            assert die.value == side


def test_a_smooth_move_takes_many_frames_and_one_straight_back_is_ignored():
    lagging, prompt = both(script=FIND, objects=[card("A")])
    there_and_back = """local a = named("A"); local home = a.getPosition()
        a.setPositionSmooth({10, 1, 0}); a.setPositionSmooth(home)"""
    lagging.run(there_and_back, settle=False)
    lagging.advance(frames=10)
    assert 0 < lagging.find("A").position[0] < 10
    lagging.settle()
    assert lagging.find("A").position[0] == 10
    prompt.run('named("A").setPositionSmooth({10, 1, 0})', settle=False)
    assert prompt.find("A").position[0] == 10


def test_only_players_and_flips_fire_the_rotate_event_with_the_target_angle():
    script = (
        FIND
        + """function onObjectRotate(object, spin, flip, color, old_spin)
        print(("%d %d %d %d"):format(spin, flip, old_spin, object.getRotation().y + 0.5)) end"""
    )
    table, without_flips = both(script=script, objects=[card("A")])
    table.find("A").turn(-195)
    table.run('named("A").setRotationSmooth({0, 90, 0})')
    table.find("A").flip()
    assert table.chat == ["345 0 180 180", "90 180 90 90"]
    for each in (table, without_flips):
        each.run('named("A").flip()')
    assert (len(table.chat), without_flips.chat) == (3, [])


def test_snap_points_and_hands_may_turn_a_card_without_an_event():
    for seed, snapped, held in [(0, 90, 180), (1, 195, 210)]:
        table = Table.empty(logger("onObjectRotate"), objects=[card("A")], seed=seed)
        table.run("""Global.setSnapPoints({
            {position = {5, 1, 5}, rotation = {0, 90, 0}, rotation_snap = true}})""")
        thing = table.find("A")
        thing.turn(15)
        thing.move((5.5, 5))
        assert (thing.position[0], thing.spin) == (5, snapped)
        thing.turn(15)
        thing.to_hand("White")
        assert thing.spin == held
        assert table.run("return #seen") == 2


def test_zones_notice_late_and_may_notice_what_touches_or_passes():
    script = FIND + logger("onObjectEnterZone", "onObjectLeaveZone")
    eager, plain = both(script=script, objects=[zone(GUID="200e00"), card("A", x=-10)])
    for table in (eager, plain):
        table.find("A").move((10, 0))
        table.find("A").move((2.5, 0))
    assert eager.run("return seen") == [
        "onObjectEnterZone",
        "onObjectLeaveZone",
        "onObjectEnterZone",
    ]
    assert plain.run("return seen") == []
    inside = 'return #getObjectFromGUID("200e00").getObjects()'
    assert plain.run('named("A").setPosition({0, 1, 0});' + inside) == 0
    assert plain.run(inside) == 1


@both_ways
def test_a_deck_is_one_object_in_a_zone_and_tags_filter(seed):
    pieces = [
        zone(GUID="200e00", size=9),
        zone(GUID="200e01", Tags=["Die"]),
        card("A"),
        card("B", x=3),
    ]
    table = Table.empty(logger("onObjectLeaveZone"), objects=pieces, seed=seed)
    table.find("B").move((0, 0))
    assert table.run('return getObjectFromGUID("200e00").getObjects()[1].type') == "Deck"
    assert table.run('return #getObjectFromGUID("200e00").getObjects()') == 1
    assert table.run('return #getObjectFromGUID("200e01").getObjects()') == 0
    assert table.run("return #seen") == (2 if seed == 0 else 0)


def test_hands_may_lag_and_a_colour_without_a_zone_has_none():
    lagging, prompt = both(script=FIND, objects=[deck(*"ABCD")])
    deal = 'named("Pile").deal(2, "Red"); return #Player.Red.getHandObjects()'
    assert [lagging.run(deal), prompt.run(deal)] == [0, 2]
    assert [thing.name for thing in lagging.hand("Red")] == ["A", "B"]
    assert prompt.run("return Player.Teal.getHandObjects()") == []
    with pytest.raises(ScriptError, match="Teal has no hand zone"):
        lagging.run("return Player.Teal.getHandObjects()")


def test_false_blocks_an_attempt():
    script = "function tryObjectEnterContainer(_, object) return verdict end"
    table = Table.empty(script, objects=[card("A"), card("B", x=5)])
    table.run("verdict = false")
    table.find("B").move((0, 0))
    assert len(table.find_all(type="Card")) == 2
    table.run("verdict = true")
    table.find("B").move((0, 0))
    assert table.find(type="Deck").quantity == 2


@pytest.mark.parametrize("name", ["save", "deck", "card", "bag-v12-save", "deck-unique-backs"])
def test_real_saves_load_and_save_again(reference, name):
    table = Table.load(reference / f"tts/samples/{name}.json")
    assert table.objects
    assert Table.load(table.save()).card_counts() == table.card_counts()
