import json
import re
import zlib
from pathlib import Path

import pytest

from tests.publish.saves import CLOUD, codes, deck
from tts_tools.tts.objects import walk


def cloud_address(image):
    return f"{CLOUD}{zlib.crc32(Path(image).name.encode())}/HASH/"


def upload_all(file, *, only=lambda address: True, renumber=False):
    """The save as the game writes it after "Upload All", on Steam's old host."""

    def upload(match):
        old = cloud_address(match[1]).replace(CLOUD, "http://cloud-3.steamusercontent.com/ugc/")
        return f'"{old}"' if only(match[1]) else match[0]

    save = json.loads(re.sub(r'"(file:[^"]+)"', upload, Path(file).read_text(encoding="utf-8")))
    save["ObjectStates"].reverse()
    for item in walk(save["ObjectStates"]) if renumber else ():
        item["GUID"] = ""
        item["CustomDeck"] = {f"{k}1": v for k, v in item.get("CustomDeck", {}).items()}
        if "CardID" in item:
            item["CardID"] = (item["CardID"] // 100 * 10 + 1) * 100 + item["CardID"] % 100
    Path("uploaded.json").write_text(json.dumps(save), encoding="utf-8")
    return "uploaded.json"


def build(cli, game):
    return cli.json("build", game)["games"][0]


@pytest.mark.parametrize("renumber", [False, True])
def test_after_one_edit_one_sheet_is_left_to_upload(cli, game, edit, renumber):
    first = build(cli, game)
    adopted = cli.json("adopt", game, upload_all(first["save"], renumber=renumber))
    assert (adopted["problems"], adopted["to_upload"]) == ([], [])
    assert json.loads((game / "images.lock").read_text(encoding="utf-8")) == {
        "version": 1,
        "images": {Path(image).name: cloud_address(image) for image in first["images"]},
    }
    build(cli, game)
    assert cli.json("check", first["save"], *first["objects"])["problems"] == []

    edit("Draw 5.", "Draw five.")
    second = build(cli, game)
    assert second["to_upload"] == sorted(set(second["images"]) - set(first["images"]))
    assert len(second["to_upload"]) == 1
    edit("Draw five.", "Draw 5.")
    assert build(cli, game)["to_upload"] == []


def test_a_save_with_percent_encoded_addresses_is_read(cli, game):
    built = cli.json("build", game, "-o", "My Gämes")["games"][0]
    text = Path(built["save"]).read_text(encoding="utf-8")
    for image in map(Path, built["images"]):
        text = text.replace(f"file:///{image.as_posix()}", image.as_uri())
    assert "My%20G" in text
    Path("old.json").write_text(text, encoding="utf-8")
    missed = Path(built["images"][0]).name
    partly = upload_all("old.json", only=lambda address: missed not in address)
    [left] = cli.json("adopt", game, partly, "-o", "My Gämes")["to_upload"]
    assert Path(left).name == missed


def test_an_upload_from_before_an_edit_is_not_taken_for_the_new_sheet(cli, game, edit):
    save = upload_all(build(cli, game)["save"])
    edit("Card 5,2,5", "Card 5,2,9")
    result = cli.json("adopt", game, save)
    [left] = result["to_upload"]
    assert codes(result) == ["outdated-upload"]
    assert Path(left).name in result["problems"][0]["message"]


def test_a_deck_saved_alone_is_known_by_its_sheet_numbers(cli, game):
    [saved_deck] = build(cli, game)["objects"]
    unproven = cli.json("adopt", game, upload_all(saved_deck, renumber=True), status=1)
    assert codes(unproven) == ["outdated-upload"]
    assert cli.json("adopt", game, upload_all(saved_deck))["adopted"] == 3


def test_what_the_upload_missed_can_follow(cli, game):
    built = build(cli, game)
    missed = Path(built["images"][0])
    partly = upload_all(built["save"], only=lambda address: missed.name not in address)
    assert cli.json("adopt", game, partly)["to_upload"] == [str(missed)]
    assert cli.json("adopt", game, upload_all(built["save"]))["to_upload"] == []


def test_the_wrong_save_is_refused(cli, game):
    assert codes(cli.json("adopt", game, build(cli, game)["save"], status=1)) == ["not-uploaded"]
    Path("other.json").write_text(json.dumps({"ObjectStates": [deck()]}), encoding="utf-8")
    assert codes(cli.json("adopt", game, "other.json", status=1)) == ["wrong-save"]
    assert not (game / "images.lock").exists()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("<<<<<<< HEAD", "lock-damaged"),
        ('{"version": 1, "images": {"a.jpg": "C:/a.jpg"}}', "lock-damaged"),
        ('{"version": 2, "images": []}', "lock-too-new"),
    ],
)
def test_an_unreadable_lock_file_stops_the_build(cli, game, text, code):
    (game / "images.lock").write_text(text, encoding="utf-8")
    assert codes(cli.json("build", game, status=1)) == [code]
