"""A card from a saved object, alone on a table with no Global."""

import pytest

from tests.tts.scripts.play import read_save
from tts_tools.playtest import Table
from tts_tools.tts.objects import walk

BUTTONS = ["Hit", "DEF 9", "Heal"]


@pytest.fixture
def firewall(built):
    """DEF 9/8/6/4."""
    objects = [o for path in built("ko-inc")["objects"] for o in read_save(path)["ObjectStates"]]
    return next(card for card in walk(objects) if card["Nickname"] == "Firewall")


def lay(data, seed, upright=180, **save):
    table = Table.empty(seed=seed)
    if save:
        table = Table(table.save() | save, seed=seed)
    pose = {"rotY": float(upright), "rotZ": 0.0}
    return table, table.spawn(data | {"Transform": data["Transform"] | pose}, (0, 0))


@pytest.fixture
def card(firewall, seed):
    return lay(firewall, seed)[1]


def shown(card):
    return next((label for label in card.buttons if label.startswith("DEF")), None)


@pytest.mark.parametrize("upright", [0, 60, 180, 270])
@pytest.mark.parametrize("how", ["button", "menu", "90", "15"])
def test_each_hit_is_a_quarter_turn_to_the_left_and_the_last_a_ko(firewall, seed, upright, how):
    table, card = lay(firewall, seed, upright)

    def hit():
        if how == "button":
            card.click("Hit")
        elif how == "menu":
            card.choose("Hit")
        else:
            for _ in range(90 // int(how)):
                if not card.face_down:
                    card.turn(-int(how))

    assert card.buttons == BUTTONS
    for hits, value in enumerate((8, 6, 4), 1):
        hit()
        assert (shown(card), card.spin) == (f"DEF {value}", (upright - 90 * hits) % 360)
    hit()
    assert (card.face_down, card.buttons) == (True, [])
    assert table.chat[-2:] == ["Firewall: DEF 4, 1 HP.", "Firewall is knocked out."]
    assert len(table.chat) == 4


def test_healing_turns_it_back_even_from_a_ko_but_not_past_full(card):
    card.click("Heal")
    assert (shown(card), card.spin) == ("DEF 9", 180)
    for _ in range(4):
        card.choose("Hit")
    card.choose("Heal")
    assert (shown(card), card.spin, card.face_down) == ("DEF 4", 270, False)
    card.turn(90)
    assert shown(card) == "DEF 6"


def test_turning_a_knocked_out_card_face_up_gives_its_last_value(card):
    for _ in range(4):
        card.choose("Hit")
    card.flip()
    assert (shown(card), card.spin) == ("DEF 4", 270)


def test_a_slip_the_wrong_way_and_back_is_no_hit(card):
    card.turn(90)
    card.turn(-90)
    assert (shown(card), card.table.chat) == ("DEF 9", [])


def test_a_turn_while_it_is_carried_counts(card):
    card.move((3, 0))
    card.pick_up()
    card.turn(-90)
    card.drop((6, 0))
    assert shown(card) == "DEF 8"


def test_a_snap_point_does_not_wipe_it(firewall, seed):
    snap = {"Position": {"x": 5, "y": 1, "z": 0}, "Rotation": {"x": 0, "y": 180, "z": 0}}
    _, card = lay(firewall, seed, SnapPoints=[snap])
    card.click("Hit")
    card.move((5, 0))
    assert (shown(card), card.spin) == ("DEF 8", 90)


def test_a_hidden_card_gives_nothing_away(card):
    card.flip()
    card.turn(-90)
    card.choose("Hit")
    assert (card.buttons, card.table.chat) == ([], [])
    card.flip()
    assert card.buttons == BUTTONS
    card.to_hand("Red")
    card.choose("Hit", by="Red")
    assert (card.buttons, card.table.chat, card.table.leaks) == ([], [], [])


def test_it_survives_a_load_and_starts_afresh_from_a_hand(card):
    card.click("Hit")
    card.table.reload()
    card.click("Hit")
    assert (shown(card), card.spin) == ("DEF 6", 0)
    card.to_hand("Red")
    card.move((0, 0), by="Red")
    assert shown(card) == "DEF 9"


def test_the_tables_hotkeys_work_on_the_card_under_the_pointer(built, firewall, seed):
    table = Table(read_save(built("ko-inc")["save"]), seed=seed)
    card = table.spawn(firewall | {"Transform": firewall["Transform"] | {"rotZ": 0.0}}, (60, 60))
    table.reload()
    table.hotkey("Hit a card")
    table.hotkey("Hit a card", over=card)
    assert shown(card) == "DEF 8"
    table.hotkey("Heal a card", over=card)
    assert shown(card) == "DEF 9"


def test_the_script_that_every_copy_carries_is_small(firewall):
    assert len(firewall["LuaScript"]) < 6000


def test_a_copy_made_at_any_moment_has_the_cards_present_state(card):
    steps = [
        lambda: card.move((3, 0)),
        lambda: card.click("Hit"),
        lambda: card.turn(-90),
        lambda: card.choose("This way is upright"),
        *[lambda: card.turn(-90)] * 4,
        card.flip,
        lambda: card.click("Heal"),
        lambda: card.to_hand("Red"),
        card.pick_up,
    ]
    for step in steps:
        step()
        copied, present = card.table.run("return {self.getData().LuaScriptState, onSave()}", card)
        assert copied == present


def test_the_state_that_version_0_1_stored_loads(firewall, seed):
    _, card = lay(firewall | {"LuaScriptState": "1 180 90"}, seed, upright=90)
    assert shown(card) == "DEF 8"
