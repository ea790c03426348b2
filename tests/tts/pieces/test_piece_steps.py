"""Behaviours that reach pieces with no Lua, played in the double."""

from collections import Counter

import pytest

from tests.tts.pieces import box as made
from tests.workbench.stand_in import StandIn
from tts_tools.playtest import Table


@pytest.fixture
def table(box):
    table = Table.load(box["save"], seated=("White", "Green"))
    table.click("Set up", by="White")
    return table


def in_purse(table):
    slots = (table.slot("White", "purse", number) for number in (1, 2))
    found = Counter()
    for thing in (thing for slot in slots for thing in table.at(slot)):
        found[thing.name] += thing.quantity
    return found


def test_the_set_up_fills_spots_from_a_bag(table):
    for number in range(1, 5):
        [tile] = table.at(table.slot(None, "fields", number), within=0.1)
        assert tile.name in ("Field", "Lake")
    assert table.find("Lands").quantity == 2


def test_a_shuffled_bag_gives_another_order_each_game(box):
    bags = (Table.load(box["save"], seed=seed).find("Lands") for seed in range(4))
    assert len({tuple(item["name"] for item in bag.cards) for bag in bags}) > 1


def test_a_stack_is_drawn_down_and_paid_back_whole(table):
    before = table.card_counts()
    assert (before["Box/Coin"], before["Box/Worker"], before["Box/Wood"]) == (6, 4, 0)
    for _ in range(3):
        table.click("Earn", by="White")
    assert in_purse(table) == {"Coin": 6}
    assert table.chat[-1] == "Coins is empty."
    table.click("Chop", by="White")
    table.click("Pay", by="White")
    assert in_purse(table) == {"Wood": 2}
    assert table.find("Coin").quantity == 6
    assert table.card_counts() == before + Counter({"Box/Wood": 2})


def test_picture_dice_are_announced_by_name_and_add_what_they_show(table):
    table.rig_dice("Sun", "1,5")
    table.click("Look up", by="White")
    assert table.chat[-1] == "White rolls Weather: Sun, 1,5."
    assert "9" in table.find(notes="tts-tools:counter:White:1").buttons
    table.rig_dice("Rain")
    table.find_all("Weather")[0].roll(by="Green")
    assert table.chat[-1] == "Green rolls Weather: Rain."


def test_an_empty_bag_ends_the_game_and_a_restart_lays_everything_out_again(box, table):
    def pieces(table):
        ours = (thing for thing in table.objects if thing.type in ("Tile", "Figurine", "Bag"))
        return sorted(
            (t.name, t.quantity, round(t.position[0], 1), round(t.position[2], 1)) for t in ours
        )

    start = Table.load(box["save"])
    table.click("Dig", by="White")
    table.click("Chop", by="White")
    table.find("Ogre").delete()
    table.find_all("Worker")[0].move((0, 0))
    player = next(color for color in ("White", "Green") if f"{color} goes first." in table.chat)
    table.click("End turn", by=player)
    assert table.chat[-1] == "White wins. The most Score: 16."
    table.click("Restart", by="White")
    assert pieces(table) == pieces(start)
    assert table.card_counts() == start.card_counts()


def test_the_monkey_breaks_nothing(table):
    assert table.monkey(150).total() == 150


def test_a_push_gives_pieces_their_new_pictures_where_they_lie(cli, write, box, table):
    def pictures(save):
        return {
            o["CustomImage"]["ImageURL"][-20:] for o in made.named(save["ObjectStates"], "Lake")
        }

    game, stand_in = (
        write(made.FILES | {"cards.csv": made.ROWS.replace("hex,blue", "hex,teal")}, "box"),
        StandIn(),
    )
    stand_in.table, counts, old = table, table.card_counts(), pictures(table.save())
    try:
        result = cli.json("build", game, "--jobs", 1, *stand_in.flags)
    finally:
        stand_in.close()
    assert result["problems"] == []
    assert old != pictures(table.save()) == pictures(made.read(result["games"][0]["save"]))
    assert table.card_counts() == counts
    assert len(table.at(table.slot(None, "fields", 1), within=0.1)) == 1
