"""`new`: a folder that builds at once, and never overwrites."""

import io
import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest
from PIL import Image

from tests.swatches import snapshot
from tests.this_computer import needs_cjk
from tts_tools.base.resources import EXAMPLES, TEMPLATES

SHEET = (
    'Notes: draft 3\n\nTitre;Quantité;Coût;Texte;Image\nÉpée;2;3;"Dit ""$x""";photos\\IMG_1.JPG\n'
)


def photo():
    data = io.BytesIO()
    Image.new("RGB", (900, 700), "teal").save(data, "JPEG")
    return data.getvalue()


def faces(cli, game):
    files = cli.json("export", game, "--for", "png", "--jobs", 1)["files"]
    return [Path(file).read_bytes() for file in files]


def test_the_starter_builds_with_no_warning(cli):
    cli("new", "my 'first' game")
    assert cli.json("validate", "my 'first' game", "--strict")["decks"][0]["legal"]
    result = cli.json("build", "my 'first' game", "--cell-width", 64)
    assert (result["problems"], result["games"][0]["name"]) == ([], "my 'first' game")


@needs_cjk
def test_a_copy_of_an_example_has_the_same_cards(cli):
    cli("new", "mine", "--from", "ko-inc")
    assert cli.json("cards", "mine")["cards"] == cli.json("cards", "ko-inc")["cards"]
    assert cli.json("validate", "mine")["problems"] == []


@pytest.mark.parametrize("target", ["mine", "stuff"])
def test_from_a_spreadsheet_the_guesses_and_the_look_are_written_out(cli, write, target):
    stuff = write({"jeu.csv": SHEET.encode("cp1252"), "photos/img_1.jpg": photo()}, "stuff")
    write({"photos/holiday.jpg": photo()}, "stuff")
    before = faces(cli, stuff / "jeu.csv")
    cli("new", target, "--from", stuff / "jeu.csv")
    settings = tomllib.loads(Path(target, "game.toml").read_text(encoding="utf-8"))
    assert settings["spreadsheet"]["count_column"] == "Quantité"
    assert "[layers.title]" in Path(target, "layouts/face.toml").read_text(encoding="utf-8")
    assert Path(target, "photos/holiday.jpg").exists() == (target == "stuff")
    assert faces(cli, target) == before


def test_every_commented_setting_works_when_switched_on(cli, write):
    cli("new", "mine", "--from", write({"cards.csv": "name,type\nImp,Spell\n"}) / "cards.csv")
    file = Path("mine/game.toml")
    text = re.sub(r"^# (?=\[|\w+ = )", "", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
    file.write_text(text, encoding="utf-8")
    problems = cli.json("validate", "mine", status=1)["problems"]
    assert [problem["message"].split(":")[0] for problem in problems] == ["Deck size"]


@pytest.mark.parametrize("taken", ["game.toml", "rules.md", "mine.csv"])
def test_nothing_is_overwritten(cli, write, taken):
    folder = write({taken: "mine"})
    assert cli.json("new", folder, status=1)["problems"][0]["code"] == "already-there"
    assert snapshot(folder) == {taken: b"mine"}


def test_real_spreadsheets_read_the_same_from_their_new_folder(cli, reference):
    for number, sheet in enumerate(sorted((reference / "real").glob("*.[ctxo]*"))):
        cli("new", number, "--from", sheet)
        assert cli.json("cards", number)["cards"] == cli.json("cards", sheet)["cards"], sheet.name


def test_the_schemas_accept_our_files_and_catch_a_misspelt_key(cli):
    cli("new", "mine")
    for file, others in (
        (Path("mine/game.toml"), EXAMPLES.glob("*/game.toml")),
        (Path("mine/layouts/face.toml"), TEMPLATES.glob("layouts/*.toml")),
    ):
        named = file.read_text(encoding="utf-8").splitlines()[0].removeprefix("#:schema ")
        schema = json.loads((file.parent / named).read_bytes())
        validator = jsonschema.Draft202012Validator(schema)
        for toml in (file, *others):
            validator.validate(tomllib.loads(toml.read_text(encoding="utf-8")))
        assert validator.is_valid({"format_version": 1})
        assert not validator.is_valid({"format_verison": 1})


def test_a_flag_that_is_no_setting_is_not_written_down(cli, write):
    sheet = write({"imps.csv": "name,name (de)\nImp,Kobold\n"}) / "imps.csv"
    cli("new", "mine", "--from", sheet, "--lang", "de", "--offline")
    assert cli.json("cards", "mine", "--lang", "de")["cards"][0]["name"] == "Kobold"
