"""The library, where the game does what its reference would not lead one to expect."""

import pytest

from tests.tts.scripts.play import Play, build

FILES = {
    "cards.csv": "name,count\nImp,20\n",
    "game.toml": """
[behaviours]
dice = [{ name = "d6" }]
setup = { steps = [{ do = "draw", count = 3 }] }
""",
    "lua/main.lua": """
local actions, piles = require("actions"), require("piles")
actions.add({ id = "peek", label = "Peek", on = "play", face_down = true })
actions.add({
  id = "bin", label = "Bin", on = "play", any_turn = true,
  run = function(_, card) piles.discard(card) end,
})
require("events").on("tryObjectRotate", function() end) -- with no answer, it lets cards turn
""",
}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    return build(FILES, tmp_path_factory.mktemp("habits"))["save"]


@pytest.fixture
def play(save, seed):
    return Play.start(save, seed=seed)


def lay(play):
    card = play.hand("White")[0]
    card.move(play.slot("White", "Play"))
    return card


def test_buttons_read_upright_on_either_side_of_a_turned_card(play):
    card = lay(play)
    card.turn(60)
    assert (card.spin, card.buttons, card.button_spins) == (240, ["Bin"], [180])
    card.flip()
    assert (card.buttons, card.button_spins) == (["Peek"], [180])


def test_hot_seat_reaches_colours_that_have_no_seat(play):
    assert {"White", "Green", "Red", "Pink", "Black"} <= set(play.hot_seat_colors)


def test_a_locked_card_joins_the_pile_that_it_is_sent_to(play):
    lay(play).click("Bin")
    card = lay(play)
    play.run(f'getObjectFromGUID("{card.guid}").setLock(true)')
    card.click("Bin")
    assert play.count("White", "Discard") == 2


def test_cards_sent_to_a_locked_card_pile_up_on_it(play):
    first = lay(play)
    first.click("Bin")
    play.run(f'getObjectFromGUID("{first.guid}").setLock(true)')
    for _ in range(2):
        lay(play).click("Bin")
    assert (first.locked, play.count("White", "Discard")) == (True, 2)


def test_a_die_that_is_turned_in_mid_roll_is_rolled_again(play):
    play.rig_dice(1)
    roller = next(thing for thing in play.objects if "Roll d6" in thing.buttons)
    roller.click("Roll d6", settle=False)
    play.advance(20)
    for die in play.find_all(type="Dice"):
        die.turn(15, settle=False)
    play.rig_dice(4)
    play.settle()
    assert play.chat[-1] == "White rolls d6: 4."
