import json
import socket
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.publish.saves import CLOUD, card, check, codes, deck, picture, sheet, tile
from tts_tools.publish.check import Checker
from tts_tools.readers.formats import saves

BROKEN = {
    "another id": (deck(DeckIDs=[700, 701, 703]), "deck-ids-mismatch", "DeckIDs[2] is 703"),
    "another order": (deck(DeckIDs=[701, 700, 702]), "deck-ids-mismatch", "another order"),
    "an id short": (deck(DeckIDs=[700, 701]), "deck-ids-mismatch", "the deck holds 3"),
    "no ids": (deck(DeckIDs=None), "deck-ids-mismatch", "no DeckIDs"),
    "sheet": (deck((700, 901)), "unknown-sheet", "sheet 9"),
    "a lone card's sheet": (card(901), "unknown-sheet", "sheet 9"),
    "slot": (deck((700, 706)), "slot-outside-grid", "ends at slot 5"),
    "default grid": (
        card(770, CustomDeck={"7": sheet(NumWidth=None, NumHeight=None)}),
        "slot-outside-grid",
        "10 by 7",
    ),
    "grid": (card(CustomDeck={"7": sheet(NumWidth=0)}), "bad-grid", "NumWidth"),
    "face": (deck(CustomDeck={"7": sheet(FaceURL=" ")}), "no-face", "Sheet 7"),
    "id": (card("seven"), "bad-card-id", "seven"),
    "shape": (card(States=[]), "bad-structure", "States"),
    "lua": (card(LuaScript="\nif x then\n"), "lua-syntax", "'if' of line 2"),
    "xml": (card(XmlUI="<Panel>\n<Text>\n</Panel>"), "xml-syntax", "<Text> of line 2"),
    "ampersand": (card(XmlUI="<Text>R & D</Text>"), "xml-syntax", "&amp;"),
    "entities": (card(XmlUI='<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "xml-syntax", "line 1"),
}
FINE = {
    "renumbered": deck(
        (900, 901), CustomDeck={"9": sheet()}
    ),  # Its cards keep sheet 7, and share a GUID.
    "built-in deck": deck((0, 51), CustomDeck=None),
    "built-in card": {"Name": "Card", "CardID": 12},
    "from 2015": {
        "Name": "DeckCustom",
        "GUID": "",
        "DeckIDs": [100, 168],
        "CustomDeck": {"1": {"FaceURL": "example.com/a.jpg", "BackURL": "example.com/b.jpg"}},
    },
    "numbers as text": card("701", CustomDeck={"7": sheet(NumWidth="3", NumHeight=2.0)}),
    "several roots": card(XmlUI='<?xml version="1.0"?>\n<Defaults/><!-- é --><Text>a</Text> b'),
    "prefixes": tile(f"{{en}}{CLOUD}1/A/{{fr}}{CLOUD}1/B/"),
    "verifycache": tile(f"{{verifycache}}{CLOUD}1/A/"),
    "dlc": tile("<Some Game>board.png"),
    "tablet": {"Name": "Tablet", "Tablet": {"PageURL": "https://imgur.com/a/abc"}},
    "dropbox": tile("https://www.dropbox.com/s/a/b.png?dl=0&raw=1"),
    "github": tile("https://github.com/o/r/blob/main/a.png?raw=true"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_what_would_break_is_an_error(cli, fault):
    broken, code, words = BROKEN[fault]
    [problem] = check(cli, broken, status=1)["problems"]
    assert (problem["level"], problem["code"]) == ("error", code)
    assert words in problem["message"]


@pytest.mark.parametrize("oddity", FINE)
def test_what_the_game_accepts_is_not_reported(cli, oddity):
    assert codes(check(cli, FINE[oddity])) == []


def test_it_looks_everywhere_and_names_the_path(cli):
    figure = {"Name": "Figurine", "GUID": "bbb222", "ChildObjects": [card(706, Nickname="Imp")]}
    token = {"Name": "Token", "Nickname": "Day", "States": {"2": figure}}
    bag = {"Name": "Bag", "Nickname": "Box", "ContainedObjects": [deck(), token]}
    result = check(cli, card(), bag, status=1, LuaScript="x = = 1")
    assert (result["decks"], result["cards"]) == (1, 5)
    assert [problem["message"].split(": ")[0] for problem in result["problems"]] == [
        'Bag "Box" > Token "Day" > Figurine bbb222 > Card "Imp" '
        "(ObjectStates[1].ContainedObjects[1].States[2].ChildObjects[0])",
        "Global",
    ]


def test_a_card_in_the_hidden_slot_warns_and_strict_fails(cli):
    sheets = {"7": sheet(BackIsHidden=False)}
    assert codes(check(cli, deck((700, 704), CustomDeck=sheets))) == []
    risky = deck((700, 705), CustomDeck=sheets)
    assert codes(check(cli, risky)) == ["card-in-hidden-slot"]
    check(cli, risky, flags=["--strict"], status=1)


@pytest.mark.parametrize(
    ("address", "code", "better"),
    [
        ("file:///C:/Users/me/a%20b.png", "local-path", None),
        ("D:\\art\\a.png", "local-path", None),
        ("/home/me/a.png", "local-path", None),
        ("a.png", "local-path", None),
        ("http://localhost:8000/a.png", "private-address", None),
        ("ftp://example.com/a.png", "bad-address", None),
        ("http://cloud-3.steamusercontent.com/ugc/1/A/", "superseded-host", f"{CLOUD}1/A/"),
        ("https://cdn.discordapp.com/attachments/1/2/a.png?ex=1", "expiring-host", None),
        ("https://b.example.com/a.png?X-Amz-Expires=60", "expiring-host", None),
        ("https://i.imgur.com/abc.png", "blocked-host", None),
        ("https://drive.google.com/uc?id=abc", "blocked-host", None),
        ("https://imgur.com/a/abc", "share-page", None),
        ("https://imgur.com/abc", "share-page", "https://i.imgur.com/abc.png"),
        (
            "https://www.dropbox.com/scl/fi/a/b.png?rlkey=k&dl=0",
            "share-page",
            "https://www.dropbox.com/scl/fi/a/b.png?rlkey=k&dl=1",
        ),
        ("https://dropbox.com/s/a/b.png", "share-page", "https://www.dropbox.com/s/a/b.png?dl=1"),
        (
            "https://drive.google.com/file/d/a-b/view?usp=sharing",
            "share-page",
            "https://drive.google.com/uc?export=download&id=a-b",
        ),
        (
            "https://github.com/o/r/blob/main/a.png",
            "share-page",
            "https://raw.githubusercontent.com/o/r/main/a.png",
        ),
    ],
)
def test_risky_addresses_warn_once_and_offline(cli, monkeypatch, address, code, better):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("used the network"))
    [problem] = check(cli, tile(address), SkyURL=address)["problems"]
    assert (problem["level"], problem["code"]) == ("warning", code)
    assert "(used 2 times)" in problem["message"]
    assert better is None or problem["message"].endswith(f"Use {better}")


def test_addresses_in_scripts_and_ui_assets_are_seen(cli):
    script = 'a = "file:///C:/a.png" -- b = "file:///C:/b.png"'
    assets = [{"Name": "logo", "URL": "C:\\logo.png"}]
    assert codes(check(cli, LuaScript=script, CustomUIAssets=assets)) == ["local-path"] * 2


@pytest.mark.parametrize(
    ("content", "found"),
    [
        (picture((4096, 2)), []),
        (picture((4097, 2)), ["oversized-image"]),
        (picture((2, 4097), kind="JPEG", progressive=True), ["oversized-image"]),
        (picture(mode="CMYK", kind="JPEG", icc_profile=b"\xff\xc0" * 300_000), ["cmyk-image"]),
        (picture(kind="WEBP"), ["image-format"]),
    ],
    ids=["largest", "wide", "tall", "cmyk", "webp"],
)
def test_local_pictures_are_judged(cli, tmp_path, content, found):
    file = tmp_path / "é a.png"
    file.write_bytes(content)
    for address in (str(file), f"file:///{file}", f"file:///{file.as_posix()}"):
        assert codes(check(cli, tile(address))) == ["local-path", *found]


@pytest.mark.parametrize("name", ["My Games.png", "é.png", "a#1.png"])
def test_a_percent_encoded_local_address_will_not_load(cli, tmp_path, name):
    file = tmp_path / name
    file.write_bytes(picture())
    [problem] = check(cli, tile(file.as_uri()), status=1)["problems"]
    assert problem["code"] == "encoded-path"
    assert problem["message"].endswith(f"use file:///{file.as_posix()}")
    file.unlink()
    assert "will not load" in check(cli, tile(file.as_uri()))["problems"][0]["message"]


def test_a_percent_sign_may_be_part_of_a_name(cli, tmp_path):
    (tmp_path / "Al's%20art.png").write_bytes(picture())
    address = f"file:///{tmp_path.as_posix()}/Al's%20art.png"
    for result in (check(cli, tile(address)), check(cli, LuaScript=f'a = "{address}"')):
        [problem] = result["problems"]
        assert "Upload All" in problem["message"]


def test_guids_that_scripts_name(cli):
    script = """
        BAG_GUID, color = nil, "ff0000"
        board = '000001'
        zoneGuids = {"000002", "aaa111"}
        -- getObjectFromGUID("000008")
        function onLoad()
            getObjectFromGUID("000003") getObjectFromGUID(board) getObjectFromGUID("ccc333")
        end"""
    [problem] = check(cli, deck(), LuaScript=script)["problems"]
    assert problem["code"] == "unknown-guid"
    assert "has: 000001, 000002, 000003." in problem["message"]


def test_scripts_are_never_run(cli):
    check(cli, LuaScript='io.open("ran", "w"):close()')
    assert not Path("ran").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_leave_them(cli, encoding):
    text = json.dumps(deck(Nickname="é, ] // x"), ensure_ascii=False)
    Path("a.json").write_bytes(f'// mine\r\n{{"ObjectStates": [{text}, /* */ ],}}'.encode(encoding))
    assert cli.json("check", "a.json") == {"ok": True, "problems": [], "decks": 1, "cards": 3}


def test_every_unreadable_file_is_named_in_one_run(cli, monkeypatch):
    monkeypatch.setattr(saves, "LARGEST_MEGABYTES", 1)
    nested = '{"ContainedObjects": [' * 101 + "]}" * 101
    files = {
        "cut": ('{\n"ObjectStates": [{"Name": "Ca', "bad-json"),
        "empty": ("", "not-a-save"),
        "other": ("[1]", "not-a-save"),
        "binary": ("\x10\0\0\0\x02Save", "not-a-save"),
        "large": (" " * 1_000_001, "save-too-large"),
        "bags": (f'{{"ObjectStates": [{nested}]}}', "save-too-deep"),
        "brackets": ("[" * 900_000, "save-too-deep"),
    }
    for name, (text, _) in files.items():
        Path(name).write_text(text, encoding="utf-8")
    result = cli.json("check", *files, "absent", status=1)
    assert codes(result) == [*(code for _, code in files.values()), "missing-file"]
    assert result["problems"][0]["line"] == 2


KEYS = st.sampled_from([*deck(), *sheet(), "7", "CardID", "States", "LuaScript", "XmlUI", "URL"])
LEAVES = st.none() | st.integers() | st.floats() | st.text(max_size=6) | st.just("Card")
VALUES = st.recursive(
    LEAVES, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v), max_leaves=6
)


@given(changes=st.dictionaries(KEYS, VALUES, min_size=1, max_size=3))
def test_any_json_gets_a_verdict(tmp_path_factory, changes):
    file = tmp_path_factory.getbasetemp() / "odd.json"
    objects = [deck(**changes), card(CustomDeck={"7": sheet(**changes)}), card() | changes]
    file.write_text(json.dumps({"ObjectStates": objects}), encoding="utf-8")
    assert all(problem.file == file for problem in Checker().check(file).problems)


def test_files_that_the_game_wrote_have_no_error(cli, reference):
    result = cli.json("check", *(reference / "tts" / "samples").glob("*.json"))
    assert result["ok"]
    assert result["decks"] >= 3


def test_faults_planted_in_our_own_table_are_found(cli, game):
    built = cli.json("build", game, "--base-url", "https://example.com/")["games"][0]
    assert cli.json("check", built["save"], *built["objects"], *built["tools"])["problems"] == []
    text = Path(built["save"]).read_text(encoding="utf-8")
    for old, new, code in [
        ('"DeckIDs": [', '"DeckIDs": [1, ', "deck-ids-mismatch"),
        ('"CustomDeck"', '"Lost"', "unknown-sheet"),
        ('"NumHeight": 2', '"NumHeight": 1', "slot-outside-grid"),
        ('"FaceURL"', '"Lost"', "no-face"),
        ('"LuaScript": "', '"LuaScript": "end ', "lua-syntax"),
        ('"XmlUI": "', '"XmlUI": "<Panel>', "xml-syntax"),
        ('"BackIsHidden": true', '"BackIsHidden": false', "card-in-hidden-slot"),
        ('"LuaScript": "', '"LuaScript": "getObjectFromGUID(\'abcdef\') ', "unknown-guid"),
        ("https://example.com/", "file:///C:/", "local-path"),
    ]:
        Path("planted.json").write_text(text.replace(old, new), encoding="utf-8")
        assert code in codes(cli.json("check", "planted.json", "--strict", status=1))
