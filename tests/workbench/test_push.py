"""`build --push`, against a stand-in that runs the pushed Lua in the double."""

import copy
import json
import socket
from pathlib import Path

import pytest

from tests.workbench.stand_in import free_port
from tts_tools.playtest import Table
from tts_tools.tts import push
from tts_tools.tts.objects import walk

CARDS = "name,count,power,text\nImp,3,1,Bites.\nOgre,2,5,Smashes.\nWisp,2,2,Glows.\n"
EDITED = CARDS.replace("1,Bites.", '7,"Gnaws ""č"" ]] --"')
SETTINGS = """
name = "Duel"
[sheets]
cell_width = 40
[behaviours]
card_counters = [{ name = "Power", start = "power" }]
"""
FILES = {
    "cards.csv": CARDS,
    "game.toml": SETTINGS,
    "layouts/face.toml": '[layers.words]\ntext = "{{ name }} {{ power }}"\n',
    "layouts/back.toml": 'background = "navy"\n',
    "decks/Starter.txt": "3 Imp\n2 Ogre\n2 Wisp\n",
    "lua/main.lua": "local a = 1\nlocal marked = a\nreturn marked\n",
}


@pytest.fixture
def game(write):
    return write(FILES)


def read(path):
    return json.loads(Path(path).read_bytes())


def build(cli, game, *flags):
    result = cli.json("build", game, "--jobs", 1, *flags)
    return result["games"][0] | {"codes": [p["code"] for p in result["problems"]], **result}


def pictures(objects):
    """For each card name, every picture that the game would show for it."""
    shown = {}
    for holder in walk(objects):
        cards = [holder] if "CardID" in holder else holder.get("ContainedObjects", [])
        ids = holder.get("DeckIDs") or [holder.get("CardID")]
        for card, number in zip(cards, ids, strict=True) if ids[0] else ():
            sheet = holder["CustomDeck"][str(number // 100)]
            if card["GMNotes"] != "tts-tools:sample":
                shown.setdefault(card["GMNotes"], set()).add((sheet["FaceURL"], number % 100))
    return shown


def arrangement(table):
    return {
        item["GUID"]: (
            [round(item["Transform"][key], 2) for key in ("posX", "posZ")],
            [round(item["Transform"][key]) % 360 for key in ("rotY", "rotZ")],
            item.get("Locked"),
            [inner.get("GMNotes") for inner in walk([item])],
        )
        for item in table.save()["ObjectStates"]
    }


def start(table):
    table.click("Deck: Starter", by="White")
    table.click("Set up", by="White")
    return [thing for thing in table.find_all(type="Deck") if thing.quantity > 2]


@pytest.mark.parametrize("seed", [0, 1])
def test_cards_change_wherever_they_lie_and_nothing_moves(cli, game, tts, seed):
    table = tts.table = Table.load(build(cli, game)["save"], seed=seed)
    deck = start(table)[0]
    deck.draw(2)
    deck.take((1, 30)).turn(90)
    before, hand = arrangement(table), {card.guid for card in table.hand("White")}
    others = [(t, t.json) for t in table.objects if t.type not in ("Card", "Deck", "Infinite")]

    (game / "cards.csv").write_text(EDITED, encoding="utf-8")
    built = build(cli, game, *tts.flags)

    assert built["codes"] == []
    assert built["push"] == {"sent": True, "cards": 7 + 7 + 7 + 3}
    objects = table.save()["ObjectStates"]
    assert pictures(objects) == pictures(read(built["save"])["ObjectStates"])
    texts = {card["Description"] for card in walk(objects) if card.get("GMNotes") == "Duel/Imp"}
    assert texts == {'Power 7\nGnaws "č" ]] --'}
    assert arrangement(table) == before
    assert {card.guid for card in table.hand("White")} == hand
    assert len(hand) >= 2
    assert all(thing.alive and thing.json == data for thing, data in others)
    assert build(cli, game, *tts.flags)["push"]["cards"] == 0


def test_after_an_install_pushed_cards_show_the_installed_pictures(cli, game, tts):
    install = "--tts-dir", "Zoë's 100% #1"
    table = tts.table = Table.load(build(cli, game, *install)["installed"][0])
    (game / "cards.csv").write_text(EDITED, encoding="utf-8")
    installed = build(cli, game, *install, *tts.flags)["installed"][0]
    assert pictures(table.save()["ObjectStates"]) == pictures(read(installed)["ObjectStates"])


def test_the_next_set_up_has_the_new_cards_lists_and_numbers(cli, game, tts):
    table = tts.table = Table.load(build(cli, game)["save"])
    start(table)
    (game / "cards.csv").write_text(EDITED + "Troll,1,9,New.\n", encoding="utf-8")
    (game / "decks/Starter.txt").write_text("2 Imp\n1 Troll\n", "utf-8")
    built = build(cli, game, *tts.flags)
    table.click("Restart", by="White")
    table.click("Do it anyway", by="White")
    deck = start(table)[0]

    assert table.card_counts()["Duel/Troll"] == 2
    assert table.card_counts()["Duel/Imp"] == 4
    assert table.card_counts()["Duel/Ogre"] == 0
    fresh = pictures(read(built["save"])["ObjectStates"])
    assert pictures(table.save()["ObjectStates"]) == fresh
    bag = table.find(notes="tts-tools:deck:Starter:main").json
    assert sorted(pictures([bag])) == ["Duel/Imp", "Duel/Troll"]
    card = deck.take(play_place(table, deck))
    card.flip()
    assert {"Imp": "Power 7", "Troll": "Power 9"}[card.name] in card.buttons


def play_place(table, deck):
    """The nearest snap point in the row before the deck's."""
    x, _, z = deck.position
    mats = table.save()["SnapPoints"]
    points = [(point["Position"]["x"], point["Position"]["z"]) for point in mats]
    free = [p for p in points if 0 < p[1] / z < 0.9 and not table.at(p)]
    return min(free, key=lambda point: abs(point[0] - x) + abs(point[1] - z))


def test_a_card_in_play_keeps_its_counters(cli, game, tts):
    table = tts.table = Table.load(build(cli, game)["save"])
    deck = start(table)[0]
    card = deck.take(play_place(table, deck))
    card.flip()
    card.click(0)
    place, buttons = card.position, card.buttons
    (game / "layouts/back.toml").write_text('background = "red"\n', "utf-8")
    build(cli, game, *tts.flags)
    assert not card.alive
    assert table.at((place[0], place[2]))[0].buttons == buttons


def test_an_undealt_deck_on_any_table_follows_its_list(cli, game, tts):
    table = tts.table = Table.empty()
    table.spawn(read(build(cli, game)["objects"][0]), at=(3, 4)).shuffle()
    order = [card["GMNotes"] for card in table.find("Starter").json["ContainedObjects"]]
    (game / "cards.csv").write_text(CARDS + "Troll,1,9,New.\n", "utf-8")
    (game / "decks/Starter.txt").write_text("1 Troll\n3 Imp\n2 Wisp\n", "utf-8")
    build(cli, game, *tts.flags)
    cards = table.at((3, 4))[0].json["ContainedObjects"]
    assert [c["GMNotes"] for c in cards] == [n for n in order if n != "Duel/Ogre"] + ["Duel/Troll"]


def test_other_games_cards_stay_even_inside_our_deck_and_bags_are_searched(cli, game, tts):
    deck = read(build(cli, game)["objects"][0])["ObjectStates"][0]
    (game / "cards.csv").write_text(EDITED, encoding="utf-8")
    new = read(build(cli, game)["objects"][0])["ObjectStates"][0]
    # The stranger's sheet has the very number that our new one wants.
    ((index, sheet),) = new["CustomDeck"].items()
    sheets = {index: sheet | {"FaceURL": "https://example.com/other.jpg"}}
    stranger = new["ContainedObjects"][0] | {"GMNotes": "Other/Imp", "CustomDeck": sheets}
    bag = {"Name": "Bag", "GMNotes": "", "ContainedObjects": [copy.deepcopy(deck), stranger]}
    deck["ContainedObjects"].insert(1, stranger)
    deck["DeckIDs"].insert(1, stranger["CardID"])
    deck["CustomDeck"] |= sheets
    table = tts.table = Table.empty()
    table.spawn(deck, at=(0, 0))
    table.spawn(bag, at=(8, 0))
    loose = table.spawn(stranger, at=(-8, 0))

    build(cli, game, *tts.flags)
    assert pictures(table.save()["ObjectStates"]) == pictures([new, stranger])
    assert loose.alive


def test_it_says_what_it_had_to_leave(cli, game, tts):
    table = tts.table = Table.load(build(cli, game)["save"])
    held = start(table)[0].take((1, 30))
    held.pick_up()
    (game / "cards.csv").write_text(EDITED.replace("Wisp", "Spark"), encoding="utf-8")
    (game / "decks/Starter.txt").write_text("3 Imp\n2 Spark\n", "utf-8")
    (game / "game.toml").write_text(SETTINGS.replace('"Power"', '"Might"'), "utf-8")
    codes = build(cli, game, *tts.flags)["codes"]
    assert codes == ["card-left-behind", "card-held", "table-out-of-date"]
    assert held.alive

    tts.table = Table.empty()
    assert build(cli, game, *tts.flags)["codes"] == ["not-on-table"]


def test_script_errors_are_placed_by_the_script_that_is_running(cli, game, tts):
    save = read(build(cli, game)["save"])
    tts.table = Table.load(save)
    line = save["LuaScript"].split("\n").index("local marked = a") + 1
    (game / "lua/main.lua").write_text("\n" * 9 + FILES["lua/main.lua"], "utf-8")
    tts.errors = [
        f"chunk_0:({line},4-8): attempt to index a nil value",
        "tts-tools/lua/piles.lua, line 12: no such place",
        "something else",
    ]
    found = {p["message"]: p for p in build(cli, game, *tts.flags)["problems"]}
    own = found["In the game: attempt to index a nil value"]
    assert (own["file"], own["line"]) == (str(game / "lua/main.lua"), 2)
    library = found["In the game: no such place"]
    assert (Path(library["file"]).is_file(), library["line"]) == (True, 12)
    assert found["In the game: Error in Global Script: something else"]["file"] is None


def test_the_build_succeeds_with_no_game_running(cli, game):
    ports = f"[push]\ngame_port = {(port := free_port())}\nreply_port = {free_port()}\n"
    (game / "game.toml").write_text(SETTINGS + ports, "utf-8")
    built = build(cli, game, "--push")
    assert built["ok"] and Path(built["save"]).is_file()
    assert built["push"] == {"sent": False, "cards": None}
    assert f"does not answer on port {port}" in built["problems"][0]["message"]


def test_it_still_pushes_when_an_editor_holds_the_reply_port(cli, game, tts):
    table = tts.table = Table.empty()
    deck = table.spawn(read(build(cli, game)["objects"][0]))
    (game / "cards.csv").write_text(EDITED, encoding="utf-8")
    with socket.create_server(("127.0.0.1", tts.reply_port)):
        assert build(cli, game, *tts.flags)["codes"] == ["reply-port-in-use"]
        assert tts.ran.acquire(timeout=30)
    assert not deck.alive


def test_a_game_that_never_answers_does_not_hang_the_build(cli, game, monkeypatch):
    monkeypatch.setattr(push, "ANSWER_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ports = "--game-port", silent.getsockname()[1], "--reply-port", free_port()
        assert build(cli, game, "--push", *ports)["codes"] == ["no-answer"]


@pytest.mark.parametrize("sets_no_state", [False, True])
def test_a_push_does_not_undo_a_recent_hit(cli, write, tts, sets_no_state):
    cards = "name,count,power,hp\nImp,3,1,9/8/6\nOgre,2,5,4/3\nWisp,2,2,2/1\n"
    settings = SETTINGS + 'hp_rotation = { column = "hp", label = "DEF" }\n'
    game = write(FILES | {"cards.csv": cards, "game.toml": settings})
    save = read(build(cli, game)["save"])
    table = tts.table = Table.load(save)
    imp = next(o for o in walk(save["ObjectStates"]) if o.get("GMNotes") == "Duel/Imp")
    if sets_no_state:  # as on a table that version 0.1 made, where only onSave tells the state
        imp = imp | {"LuaScript": imp["LuaScript"].replace("self.script_state", "local _")}
    card = table.spawn(imp | {"Transform": imp["Transform"] | {"rotZ": 0.0}}, (60, 60))
    table.autosave()
    card.click("Hit")

    (game / "cards.csv").write_text(cards.replace("9/8/6", "9/7/6"), encoding="utf-8")
    build(cli, game, *tts.flags)

    assert "DEF 7" in table.at((60, 60))[0].buttons
