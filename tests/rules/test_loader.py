import json
import random
import unicodedata
from collections import Counter

import pytest

from tests.rules.decks import example
from tests.rules.tiles import alone, heard
from tts_tools.compile.rules import Referee
from tts_tools.readers.deck_files import read_deck_files

FORMS = (
    *("{n} {name}", "{n}x {name}", "{n} x {name}", "{n}X{name}", "{n}× {name}", "x{n} {name}"),
    *("{name} x{n}", "{name} ×{n}", "{name}, x {n}", "{name} ({n})", "{name} [x{n}]"),
    *("{name}: {n}", "{name} - {n}", "{name},{n}", "{name}\t{n}", "{n}\t{name}", "{n};{name}"),
    *("{n}.0 {name}", "{name} {n}.0", "{name} {n}x", '{n},"{name}"', "{name}", "{n}　{name}"),
    *("- {n} {name}", "• {name}", "SB: {n} {name}", "{n} {name},", "  {n}\xa0 {name}  "),
    *("{n} {name} # why", "{n} {name} // {n}", "{n} {name} #1", "{n} {name} #2", "２ {name}"),
)
OTHER_LINES = (
    *("", "# a remark", "// 4 Imp", "-----", "Count,Name", "Total: 12", "Sideboard", "Deck"),
    *(
        "Sideboard:",
        "[Leader]",
        "SIDEBOARD (3):",
        "Main deck (40 cards)",
        "Leader: (1)",
        "[side board]",
    ),
)
SPELLINGS = (str, str, str.upper, str.lower, lambda name: unicodedata.normalize("NFD", name))


def paste(loader, text, by="White", label="Paste: Open"):
    loader.click(label, by=by)
    return heard(loader.table, lambda: loader.table.answer(text, by=by), by)


def made(table):
    """The piles on the table, from left to right."""
    piles = table.find_all(type="Deck") + table.find_all(type="Card")
    return sorted(piles, key=lambda pile: pile.position[0])


def contents(pile):
    return Counter([card["gm_notes"] for card in pile.cards] if pile.quantity > 1 else [pile.notes])


def random_line(game, chance):
    if chance.random() < 0.2:
        return chance.choice(OTHER_LINES)
    name = chance.choice(SPELLINGS)(chance.choice(game.cards).name.replace("’", "'"))
    name = name[:-1] if chance.random() < 0.02 else name
    name = name.replace('"', '""') if chance.random() < 0.2 else name
    return chance.choice(FORMS).format(n=chance.choice([0, 1, 2, 2, 3, 10]), name=name)


def test_a_pasted_list_is_read_as_the_same_list_in_a_file(odd, tmp_path):
    (game, built), chance, outcomes = odd, random.Random(6), Counter()
    for number in range(150):
        if number % 25 == 0:
            table, loader = alone(built, "loader", seed=number // 25)
        text = chance.choice(["\n", "\r\n"]).join(random_line(game, chance) for _ in range(6))
        (tmp_path / "list.txt").write_bytes(text.encode())
        [deck] = read_deck_files([tmp_path / "list.txt"], game, ())
        unread = [problem.line for problem in deck.problems if problem.level == "error"]
        heading, *said = paste(loader, text)
        outcomes[bool(unread)] += 1
        if unread:
            assert (heading, made(table)) == ("No deck was made:", []), text
            assert [int(s.split()[1]) if s.startswith("Line") else None for s in said] == unread, (
                text
            )
            continue
        sections = [name for name in ("main", "sideboard", "leader") if name in deck.sections]
        expected = [Counter(map(game.identity, deck.cards(name))) for name in sections]
        assert [contents(pile) for pile in made(table)] == expected, text
        assert said == [problem.message for problem in Referee(game).judge(deck).broken], text
        for pile in made(table):
            pile.delete()
    assert min(outcomes[True], outcomes[False]) > 20


def test_a_loaded_deck_is_secret_has_its_pictures_and_validates_when_saved(built, cli, tmp_path):
    table, loader = alone(built("elementals"), "loader")
    listed = example("elementals").decks[0].file.read_text(encoding="utf-8")
    assert paste(loader, listed, "Red", "Paste a list") == ["Legal (68 cards)."]
    assert [(pile.quantity, pile.face_down) for pile in made(table)] == [
        (50, True),
        (10, True),
        (8, True),
    ]
    assert table.chat_for("White") == []
    saved = tmp_path / "mine.json"
    saved.write_text(json.dumps({"ObjectStates": [pile.json for pile in made(table)]}), "utf-8")
    assert cli.json("validate", "elementals", saved)["decks"][0]["legal"]
    assert cli.json("check", saved)["cards"] == 68


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Imp\n2 Agent 4[b]", 'Line 2 names no card: "2 Agent 4(b)". Did you mean "Agent 47"?'),
        ('"ĢĢ čśŝ 我"\r\n', 'Line 1 names no card: ""ĢĢ čśŝ 我"".'),
        ("", "no cards"),
        ("999999999 Plains", "more than 500 cards"),
        ("Plains\n" * 3000, "longer than 20000"),
        ("9" * 5000, "Line 1 names no card"),
        ("Sidebord:\nImp", 'There is no section "sidebord". Choose from: main, sideboard, leader.'),
    ],
    ids=["typo", "low bytes", "empty", "many", "long", "digits", "section"],
)
def test_a_faulty_list_makes_nothing(odd, text, words):
    table, loader = alone(odd[1], "loader")
    heading, fault = paste(loader, text)
    assert (heading, made(table)) == ("No deck was made:", [])
    assert words in fault


def test_an_occupied_loader_a_missing_bag_and_a_spectator(odd):
    table, loader = alone(odd[1], "loader", seated=("White", "Grey"))
    paste(loader, "Plains")
    assert "Take the cards off" in paste(loader, "Imp")[1]
    made(table)[0].delete()
    table.find("All cards").delete()
    assert 'the bag "All cards"' in paste(loader, "Imp")[1]
    loader.click("Paste: Open", by="Grey")
    assert table.dialog("Grey") is None


def test_a_loader_deleted_while_its_dialog_is_open_raises_no_error(odd):
    table, loader = alone(odd[1], "loader", seed=1)
    loader.click("Paste: Open")
    loader.delete()
    table.advance(frames=2)
    table.answer("Plains")
    assert (made(table), table.errors) == ([], [])


def test_a_renamed_card_is_loaded_by_name_id_or_former_name(cli, write):
    settings = 'name = "G"\n[spreadsheet]\nid_column = "Key"\nformer_names_column = "Was"\n'
    settings += '[[rules]]\nname = "Size"\nmax = 9\n'
    sheet = "Key,Name,Cost,Was\nzq,Fiend,1,Imp\nxv,Ogre,2,\n"
    folder = write({"cards.csv": sheet, "game.toml": settings})
    table, loader = alone(cli.json("build", folder)["games"][0], "loader")
    paste(loader, "1 Fiend\n2 ZQ\n3 imp\n1 Ogre", label="Paste a list")
    assert [contents(pile) for pile in made(table)] == [{"G/zq": 6, "G/xv": 1}]
