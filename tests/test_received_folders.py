"""A folder that someone else made reaches none of the user's other files."""

import hashlib
import json
import os
from pathlib import Path

import pytest

from tests.swatches import read_json, snapshot, swatch_files
from tests.this_computer import link
from tts_tools.tts.cache import _seal

SMALL = ["--jobs", 1]
DEEP = "[" * 100_000 + "]" * 100_000
NESTED = f'{{"key": {{"other": {DEEP}}}}}'


def problems(result):
    return [(problem["code"], Path(problem["file"])) for problem in result["problems"]]


@pytest.fixture
def game(write):
    return write(swatch_files([1]))


@pytest.fixture
def private(write):
    files = {"main.lua": "-- secret", "diary": "name\nSecret", "list.csv": "name\nImp"}
    return write(files | {"a.png": "secret"}, "private")


@pytest.mark.parametrize(
    "name",
    [
        *("lua/main.lua", "lua/deep/er.lua", "bot.lua", "Rules.md", "game.toml", "decks/a.txt"),
        *("templates/scripts/table.lua.j2", "images.lock", "lua/", "decks/", "templates/scripts/"),
    ],
)
def test_a_link_to_what_would_be_read_is_refused(cli, game, private, name):
    link(game / name, private if name.endswith("/") else private / "main.lua")
    result = cli.json("build", game, *SMALL, status=1)
    assert problems(result) == [("link-leads-out", game / name)]
    assert not Path("build").exists()


@pytest.mark.parametrize("name", ["art/Card 0.png", "fonts/a.ttf", "layouts/face.toml", "icons/"])
def test_a_link_to_a_part_of_the_look_is_passed_over_aloud(cli, game, private, name):
    link(game / name, private if name.endswith("/") else private / "diary")
    assert ("link-leads-out", game / name) in problems(cli.json("validate", game))


def test_a_link_out_is_found_behind_a_link_that_stays_inside(cli, game, private):
    link(game / "shared/main.lua", private / "main.lua")
    link(game / "lua", game / "shared")
    assert problems(cli.json("cards", game, status=1)) == [
        ("link-leads-out", game / "lua/main.lua")
    ]


def test_links_that_stay_inside_and_a_link_to_the_whole_game_work(cli, game, write, tmp_path):
    write({"mine.lua": "marker = 1234567"})
    link(game / "lua/main.lua", game / "mine.lua")
    link(tmp_path / "shortcut", game)
    save = cli.json("build", "shortcut", *SMALL)["games"][0]["save"]
    assert "marker = 1234567" in read_json(save)["LuaScript"]


def test_art_may_be_linked_to_a_trusted_folder(cli, game, private, monkeypatch):
    monkeypatch.setenv("TTS_TOOLS_PICTURE_FOLDERS", str(private))
    link(game / "art", private)
    assert cli.json("cards", game)["problems"] == []


@pytest.mark.parametrize("name", ["fonts/a.ttf", "fonts", "art/Card 0.png", "lua/a.lua", "decks"])
def test_a_link_to_itself_is_no_crash(cli, game, name):
    link(game / name, game / name)
    assert cli.json("build", game, *SMALL)["games"]


@pytest.mark.parametrize("file", ["../private/diary", "../private", "linked.csv"])
def test_only_a_spreadsheet_is_read_from_outside(cli, write, private, file):
    game = write({"game.toml": f'[spreadsheet]\nfile = "{file}"'})
    if file == "linked.csv":
        link(game / file, private / "diary")
    result = cli.json("cards", game, status=1)
    assert ([p["code"] for p in result["problems"]], result["cards"]) == (["outside-file"], [])


def test_an_outside_spreadsheet_is_shown_by_its_whole_path(cli, write, private):
    game = write({"game.toml": '[spreadsheet]\nfile = "../private/list.csv"'})
    assert str((private / "list.csv").resolve()) in cli("cards", game).output


def test_new_copies_nothing_from_behind_a_link(cli, game, private):
    link(game / "art/more", private)
    link(game / "art/a.png", private / "a.png")
    for number, source in enumerate([game, game / "cards.csv"]):
        cli("new", f"copy{number}", "--from", source)
        assert b"secret" not in snapshot(f"copy{number}").values()


def test_new_writes_nothing_through_a_link(cli, private, tmp_path):
    before = snapshot(private)
    link(tmp_path / "fresh/.schemas", private)
    assert cli.json("new", "fresh", status=1)["problems"][0]["code"] == "link-leads-out"
    assert snapshot(private) == before


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *(("build", 2), ("build/game", 1), ("build/game/images", 1), ("build/game/old", 0)),
        *(("build/game/.tts-tools", 1), ("build/game/.tts-tools/build.staging", 1)),
    ],
)
def test_a_link_and_a_ledger_under_build_harm_nothing(cli, game, private, name, status):
    os.chdir(game)
    link(game / name, private)
    claimed = [hashlib.sha256(b"-- secret").hexdigest()]
    ledger = Path("build/game/.tts-tools/build.json")
    ledger.parent.mkdir(parents=True, exist_ok=True)
    names = ("main.lua", "images/main.lua", "old/main.lua")
    ledger.write_text(json.dumps({"version": 1, "files": dict.fromkeys(names, claimed)}))
    before = sorted(private.rglob("*")), snapshot(private)
    assert "link" in cli("build", game, *SMALL, status=status).output or not status
    assert (sorted(private.rglob("*")), snapshot(private)) == before


def test_the_user_may_name_a_link_as_the_output_folder(cli, game, private):
    os.chdir(game)
    link(game / "drive", private)
    cli("build", game, *SMALL, "-o", "drive")
    assert (private / "game/images").is_dir()


@pytest.mark.parametrize(
    ("arguments", "record", "text"),
    [
        (["build", *SMALL], "build.json", DEEP),
        (["build", *SMALL], "cache", f"{_seal(NESTED.encode()).decode()}\n{NESTED}"),
        (["print", "--changed"], "printed.json", f'{{"other": {DEEP}}}'),
        (["package"], "packaged.json", f'[{{"other": {DEEP}}}]'),
    ],
    ids=["ledger", "cache", "printed", "packaged"],
)
def test_a_deeply_nested_record_counts_as_none(cli, game, write, arguments, record, text):
    write({record: text}, "build/game/.tts-tools")
    assert cli.json(*arguments, game)["ok"]


def test_a_deeply_nested_lock_file_is_damaged(cli, game, write):
    write({"images.lock": f'{{"other": {DEEP}}}'})
    result = cli.json("build", game, *SMALL, status=1)
    assert problems(result) == [("lock-damaged", game / "images.lock")]


def test_a_folder_has_its_lua_without_settings_and_a_bare_spreadsheet_has_none(cli, write):
    game = write({"cards.csv": "name\nImp", "lua/main.lua": "marker = 1234567"})
    for source, expected in ((game, True), (game / "cards.csv", False)):
        save = cli.json("build", source, *SMALL)["games"][0]["save"]
        assert ("marker = 1234567" in read_json(save)["LuaScript"]) == expected
