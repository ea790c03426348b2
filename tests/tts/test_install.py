"""`build --install`."""

import json
import os
import shutil
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from PIL import Image

from tests.swatches import local_path, read_json, snapshot, swatch_files
from tts_tools.tts.install import data_folder
from tts_tools.tts.local_address import address_of

OBJECTS = Path("tts/Saves/Saved Objects/Swatches")


def test_an_install_outlives_the_build_folder(cli, write):
    cli("build", write(swatch_files([2]) | {"decks/Mine.txt": "2 Card 0"}), "--tts-dir", "tts")
    shutil.rmtree("build")
    (sheet,) = read_json(OBJECTS / "Mine.json")["ObjectStates"][0]["CustomDeck"].values()
    assert local_path(sheet["FaceURL"]).is_file()
    assert (OBJECTS / "Mine.png").is_file()
    assert "/build/" not in Path("tts/Saves/Swatches.json").read_text(encoding="utf-8")


def test_a_second_install_replaces_only_what_the_first_put_there(cli, write, monkeypatch):
    monkeypatch.setenv("TTS_TOOLS_TTS_DIR", "tts")
    folder = write(swatch_files([2]) | {"decks/Old.txt": "2 Card 0"})
    cli("build", folder, "--install")
    (OBJECTS / "Theirs.json").write_text("theirs", encoding="utf-8")
    (folder / "decks/Old.txt").rename(folder / "decks/New.txt")
    cli("build", folder, "--install")
    assert sorted(path.name for path in OBJECTS.glob("*.json")) == ["New.json", "Theirs.json"]


def test_a_save_overwritten_in_the_game_is_kept(cli, write):
    cli("build", write(swatch_files([2])), "--tts-dir", "tts")
    Path("tts/Saves/Swatches.json").write_text("a game in progress", encoding="utf-8")
    before = snapshot("tts")
    result = cli.json("build", write(swatch_files([3])), "--tts-dir", "tts", status=1)
    assert [p["code"] for p in result["problems"]] == ["not-our-file"]
    assert snapshot("tts") == before


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("win32", "OneDrive/Documents/My Games/Tabletop Simulator"),
        ("darwin", "Library/Tabletop Simulator"),
        ("linux", ".local/share/Tabletop Simulator"),
    ],
)
def test_the_games_folder_on_each_system(monkeypatch, tmp_path, platform, expected):
    monkeypatch.delenv("TTS_TOOLS_TTS_DIR")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "OneDrive/Documents")
    assert data_folder(platform) == tmp_path / expected


def addresses_in(file):
    found = []
    json.loads(Path(file).read_bytes(), object_hook=lambda item: found.extend(item.items()))
    return {value for key, value in found if key.endswith("URL") and value}


AWKWARD = ["My Games/Zoë's 100% #1", "a%20b {en} 日本 😀"]
AWKWARD += [] if sys.platform == "win32" else ['say "hi" \\n\tthere']


@pytest.mark.parametrize("folder", AWKWARD)
def test_every_picture_opens_by_the_games_rule(cli, write, folder):
    game = write(swatch_files([2]))
    [made] = cli.json("build", game, "-o", f"{folder}/out", "--tts-dir", f"{folder}/tts")["games"]
    for place, files in (("out", [made["save"], *made["objects"]]), ("tts", made["installed"])):
        addresses = set().union(*map(addresses_in, files))
        assert len(addresses) == len(made["images"])
        for address in addresses:
            assert local_path(address).is_relative_to(Path(folder, place).absolute())
            Image.open(local_path(address)).close()
        assert {p["code"] for p in cli.json("check", *files)["problems"]} == {"local-path"}


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"C:\Users\Zoë\My Games\a.png"), "file:///C:/Users/Zoë/My Games/a.png"),
        (PureWindowsPath(r"\\nas\my files\a.png"), "file://///nas/my files/a.png"),
        (PurePosixPath("/home/me/a#1.png"), "file:////home/me/a#1.png"),
    ],
)
def test_the_form_of_an_address_on_each_system(path, address):
    assert address_of(path) == address


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_folder_that_no_save_can_name_is_refused(cli, write):
    result = cli("build", write(swatch_files([2])), "-o", "caf\udce9", status=1)
    assert "not Unicode" in result.output


def install_cards(cli, write, cards):
    """Installs so many cards, and returns their sheet."""
    cli("build", write(swatch_files([2] * cards)), "--tts-dir", "tts é")
    [sheet] = (a for a in addresses_in("tts é/Saves/Swatches.json") if "-faces-" in a)
    return local_path(sheet)


def naming(address, encoding="utf-8"):
    return json.dumps({"ObjectStates": [{"ImageURL": address}]}).encode(encoding)


@pytest.mark.parametrize(
    ("file", "spell"),
    [
        ("Saves/TS_AutoSave.json", lambda p: naming(f"file:///{p.as_posix()}")),
        ("Saves/Old/Older/Game.JSON", lambda p: naming(p.as_uri())),
        ("Saves/Saved Objects/Swatches/Mine.json", lambda p: naming(str(p).replace("/", "\\"))),
        ("Saves/a.json.bak", lambda p: naming(str(p)).replace(b"-", b"\\u002D")),
        ("Mods/Workshop/1.json", lambda p: naming(str(p), "utf-16")),
    ],
)
def test_a_picture_stays_for_as_long_as_a_save_names_it(cli, write, file, spell):
    first = install_cards(cli, write, 1)
    save = write({file: spell(first)}, "tts é") / file
    os.utime(save, (1e9, 1e9))
    second = install_cards(cli, write, 2)
    install_cards(cli, write, 3)
    assert (first.exists(), second.exists()) == (True, False)
    save.write_bytes(b"{}")
    install_cards(cli, write, 3)
    assert not first.exists()


def test_a_dropped_deck_that_the_user_changed_keeps_its_pictures(cli, write):
    first = install_cards(cli, write, 1)
    with Path("tts é/Saves/Saved Objects/Swatches/Swatches.json").open("ab") as file:
        file.write(b"\n")
    write({"decks/New.txt": "2 Card 0"})
    cli("build", write(swatch_files([2, 2])), "--tts-dir", "tts é")
    assert first.exists()


def test_a_save_is_read_once_and_one_that_cannot_be_read_keeps_all(cli, write, monkeypatch):
    first = install_cards(cli, write, 1)
    os.utime(write({"Saves/Old.json": "{}"}, "tts é") / "Saves/Old.json", (1e9, 1e9))
    second = install_cards(cli, write, 2)
    read_bytes = Path.read_bytes

    def refusing(path):
        if path.name in ("Old.json", "Locked.json"):
            raise PermissionError
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", refusing)
    third = install_cards(cli, write, 3)
    write({"Saves/Locked.json": "{}"}, "tts é")
    install_cards(cli, write, 4)
    assert [sheet.exists() for sheet in (first, second, third)] == [False, False, True]
