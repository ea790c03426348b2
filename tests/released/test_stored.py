"""What users made with the release still opens, and means the same."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter

import tts_tools
from tests.released import observing
from tests.released.observing import EXAMPLES, FIXTURES, GAMES, HOST, SMALL, lend_art, read_json
from tests.this_computer import needs_cjk
from tts_tools import playtest
from tts_tools.press import history_v1

# Of 255, after a blur.
TOLERANCE = 20
RECORDED_WITH = [
    *("fonticon_materialdesignicons7-7.2.96.dist-info", "pillow-13.0.0.dist-info", "resvg"),
    *("resvg-0.2.0.dist-info", "segno-1.6.6.dist-info", "uharfbuzz-0.57.0.dist-info"),
]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def edit(file, old, new):
    assert old.encode() in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_folder_gives_the_same_cards_and_verdicts(cli, home, facts, name):
    folder = lend_art(home / name)
    before = contents(folder)
    found = observing.cards_and_verdicts(cli, folder)
    found["built"] = observing.built_decks(cli.json("build", folder, *SMALL)["games"][0])
    assert found == facts["games"][name]
    assert contents(folder) == before


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_games_own_lua_and_bot_play_to_the_end(cli, home, name):
    with (home / name / "game.toml").open("a") as settings:
        settings.write("\n[sheets]\ncell_width = 64\n")
    result = cli.json("playtest", lend_art(home / name), "--games", 1, "--jobs", 1)
    assert (result["finished"], result["errors"]) == (1, 0)
    assert result["playtests"][0]["player"] != "monkey"


def difference(picture, file):
    with Image.open(file) as recorded:
        assert picture.size == recorded.size
        pair = (p.convert("RGB").filter(ImageFilter.GaussianBlur(1)) for p in (picture, recorded))
        return max(most for _, most in ImageChops.difference(*pair).getextrema())


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_looks_the_same(cli, home, facts, name):
    pictures = observing.thumbnails(cli, lend_art(home / name), facts["pictures"][name])
    for picture, file in zip(pictures, sorted(FIXTURES.glob(f"{name}-*.jpg")), strict=True):
        assert difference(picture, file) <= TOLERANCE, file.name


def test_a_build_folder_is_still_known_as_the_tools_own(cli, home):
    stored, one = home / "stored/tiny", (home / "tiny", "--jobs", 1, "-o", home / "stored")
    stale = [stored / "decks/Imps.json", stored / "export/png/Giant.png"]
    assert all(file.exists() for file in stale)
    (stored / "decks/Mine.json").write_text("mine")
    (home / "tiny/decks/Imps.txt").rename(home / "tiny/decks/Devils.txt")
    edit(home / "tiny/cards.csv", "Giant,6,3", "Titan,6,3")
    edit(home / "tiny/cards.csv", "Imp,6,1", "Imp,6,2")
    edit(home / "tiny/decks/Giants.txt", "Giant", "Titan")
    cli("build", *one)
    cli("export", *one, "--for", "png")
    assert not any(file.exists() for file in stale)
    assert (stored / "decks/Mine.json").read_text() == "mine"

    files = cli.json("package", *one, "--base-url", HOST)["files"]
    assert_tells_of_the_imp(files)


def assert_tells_of_the_imp(files):
    [notes] = [Path(file).read_text("utf-8") for file in files if file.endswith("changes.txt")]
    assert [line for line in notes.splitlines() if "Imp" in line and "power" in line]
    return notes


def test_changes_are_listed_since_a_package(cli, home):
    edit(home / "tiny/cards.csv", "Imp,6,1", "Imp,6,2")
    since = ("--since", home / "package.zip", "--base-url", HOST, "--jobs", 1)
    notes = assert_tells_of_the_imp(cli.json("package", home / "tiny", *since)["files"])
    assert "Giant" not in notes and "Élan" not in notes


@needs_cjk
def test_print_history_still_knows_what_is_on_paper(cli, home, monkeypatch):
    """Its keys hold only where the libraries and fonts are those that it was written with."""
    monkeypatch.setattr(history_v1, "drawing_libraries", lambda: RECORDED_WITH)
    monkeypatch.setattr(history_v1, "_engines", history_v1._engines.__wrapped__)
    edit(home / "tiny/cards.csv", "Imp,6,1", "Imp,6,2")
    printed = tts_tools.print_cards(tts_tools.load(home / "tiny"), home / "stored", changed=True)
    assert printed.copies == 6


def test_a_lock_file_keeps_and_gives_its_addresses(cli, home):
    lock = Path(shutil.copy(home / "images.lock", home / "tiny"))
    recorded = read_json(lock)
    built = cli.json("build", home / "tiny", "--jobs", 1, "--base-url", HOST)["games"][0]
    uploaded = observing.upload_all(built["save"], home / "uploaded.json")
    cli("adopt", home / "tiny", uploaded, "--jobs", 1)
    assert all(name in lock.read_text("utf-8") for name in recorded["images"])

    # A name holds a hash of the picture, which another JPEG encoder changes.
    addresses = {Path(file).name: f"{HOST}{n}.jpg" for n, file in enumerate(built["images"])}
    lock.write_text(json.dumps(recorded | {"images": addresses}))
    again = cli.json("build", home / "tiny", "--jobs", 1)["games"][0]
    assert not again["to_upload"]
    assert f"{HOST}0.jpg" in Path(again["save"]).read_text("utf-8")


@pytest.mark.parametrize("name", ["tiny", "ko-inc"])
def test_saved_games_and_decks_are_accepted(cli, home, name):
    save = home / "played" / f"{name}.json"
    cli("check", save)
    table = playtest.Table.load(save)
    seen = table.fingerprint()
    table.reload()
    assert table.fingerprint() == seen
    [deck] = cli.json("validate", lend_art(home / name), save.with_stem(f"{name} deck"))["decks"]
    assert deck["legal"]


def test_todays_script_goes_on_with_a_saved_game(cli, home, facts):
    today = read_json(cli.json("build", home / "tiny", *SMALL)["games"][0]["save"])
    scripts = {key: today[key] for key in ("LuaScript", "XmlUI")}
    table = playtest.Table.load(read_json(home / "played/tiny.json") | scripts)
    assert table.run("return standing()") == facts["standing"]
    table.click("End turn", by=facts["standing"].split(",")[0])
    assert "round 3, 4 storms" in table.run("return standing()")


def test_todays_card_script_reads_a_saved_cards_hit_points(cli, home):
    today = read_json(cli.json("build", lend_art(home / "ko-inc"), *SMALL)["games"][0]["save"])
    scripts = {o["GMNotes"]: o["LuaScript"] for o in observing.objects_in(today) if "CardID" in o}
    loose = read_json(home / "played/ko-inc.json")["ObjectStates"]
    [hit] = [o for o in loose if o.get("LuaScriptState", "").endswith(" 90")]
    renewed = hit | {"LuaScript": scripts[hit["GMNotes"]]}

    def numbers_shown(card):
        table = playtest.Table.load(card)
        table.advance(seconds=1)
        return re.findall(r"\d+", " ".join(table.find(type="Card").buttons))

    assert numbers_shown(renewed) == numbers_shown(hit)
    assert numbers_shown(renewed) != numbers_shown(renewed | {"LuaScriptState": ""})
