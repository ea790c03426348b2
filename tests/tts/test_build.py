"""`build`, from the command line to the files."""

import re
from pathlib import Path

import pytest
from PIL import Image

from tests.swatches import local_path, read_json, snapshot, swatch_files
from tts_tools.tts.objects import walk

CARDS = "Name,Qty,Cost,Text\nEmber Imp,3,1,Deal 1 damage.\nTide Ward,2,2,Block [FF0000] once.\n"


def urls(path):
    return re.findall(r'URL": "([^"]+)"', Path(path).read_text(encoding="utf-8"))


def test_a_bare_spreadsheet_builds_in_a_folder_with_a_space_and_an_accent(cli, write):
    sheet = write({"Mes cartes été.csv": CARDS}, "jeu é") / "Mes cartes été.csv"
    said = cli("build", sheet, "-o", "sortie à moi").stdout
    assert "only this computer" in said
    assert re.match(r"Built .*2 cards.*sortie à moi.*Next: ", said.splitlines()[-1])
    (game,) = cli.json("build", sheet, "-o", "sortie à moi")["games"]
    (deck,) = read_json(game["objects"][0])["ObjectStates"]
    assert [c["Nickname"] for c in deck["ContainedObjects"]] == ["Ember Imp"] * 3 + [
        "Tide Ward"
    ] * 2
    assert "[FF0000]" not in deck["ContainedObjects"][-1]["Description"]
    assert {str(local_path(url)) for url in urls(game["save"])} == set(game["images"])


def test_example_has_an_object_a_deck_each_with_a_thumbnail(built):
    game = built("ko-inc")
    assert (game["cards"], len(game["objects"])) == (18, 3)
    for file in [*game["objects"], *game["tools"], game["save"]]:
        with Image.open(Path(file).with_suffix(".png")) as thumbnail:
            assert (thumbnail.format, thumbnail.size) == ("PNG", (256, 256))
        guids = [item["GUID"] for item in walk(read_json(file)["ObjectStates"])]
        assert len(set(guids)) == len(guids)
        assert all(re.fullmatch("[0-9a-f]{6}", guid) for guid in guids)


def test_saved_objects_use_only_keys_that_the_game_writes(built, reference):
    known = read_json(reference / "tts" / "keys.json")
    game = built("ko-inc")
    for file in [*game["objects"], *game["tools"]]:
        root = read_json(file)
        assert set(root) <= set(known["saved_object_root"]["keys"])
        for item in walk(root["ObjectStates"]):
            assert set(item) <= set(known["objects"][item["Name"]]["keys"])


def test_with_a_base_url_the_same_input_gives_the_same_bytes_anywhere(cli, write):
    for place in ("one", "two"):
        folder = write({"cards.csv": CARDS}, f"{place}/game")
        result = cli("build", folder, "-o", f"{place}-out", "--base-url", "https://example.com/a b")
        assert "only this computer" not in result.stdout
    assert snapshot("one-out") == snapshot("two-out")
    for url in urls(next(Path("one-out/game").glob("*.json"))):
        assert Path("one-out/game/images", url.removeprefix("https://example.com/a%20b/")).is_file()


@pytest.mark.parametrize("url", ["example.com/x", "file:///x", "https://me:secret@example.com/"])
def test_a_bad_base_url_is_refused(cli, write, url):
    result = cli.json("build", write({"cards.csv": CARDS}), "--base-url", url, status=1)
    assert [p["code"] for p in result["problems"]] == ["bad-base-url"]
    assert "secret" not in result["problems"][0]["message"]


def test_every_fault_is_named_in_one_run_and_the_last_good_build_stays(cli, write):
    face = '[layers.a]\ntext = "{{ name }}"\n[layers.b]\nimage = "{{ art }}"\n'
    folder = write({"cards.csv": "name,count,art\nImp,1,\nOgre,2,\n", "layouts/face.toml": face})
    cli("build", folder)
    good = snapshot("build")
    write(
        {
            "cards.csv": "name,count,art\nImp,lots,\nOgre,2,ogre.png\n",
            "game.toml": '[sheets]\nfromat = "png"\n',
            "layouts/face.toml": face + '[layers.c]\ntext = "{{ nmae }}"\n',
        }
    )
    result = cli.json("build", folder, status=1)
    found = {(Path(p["file"]).name, p["line"]): p["message"] for p in result["problems"]}
    assert (result["ok"], result["games"]) == (False, [])
    assert "lots" in found["cards.csv", 2]
    assert "ogre.png" in found["cards.csv", 3]
    assert '"format"' in found["game.toml", 2]
    assert '"name"' in found["face.toml", 6]
    assert snapshot("build") == good


def test_one_broken_game_does_not_stop_the_next(cli, write):
    result = cli.json("build", "nowhere.csv", write(swatch_files([1])), status=1)
    assert [game["name"] for game in result["games"]] == ["Swatches"]


def test_an_illegal_deck_is_built_with_a_warning(cli, write):
    folder = write(swatch_files([2], settings='[[rules]]\nname = "Deck size"\nmin = 5\n'))
    result = cli.json("build", folder)
    assert [p["level"] for p in result["problems"]] == ["warning"]
    assert len(result["games"][0]["objects"]) == 1


def test_sections_are_piles_side_by_side(cli, write):
    files = swatch_files([1, 1]) | {"decks/mine.txt": "3 Card 0\nSideboard:\nCard 1\n"}
    (game,) = cli.json("build", write(files))["games"]
    main, side = read_json(game["objects"][0])["ObjectStates"]
    assert (len(main["DeckIDs"]), side["Name"], side["Nickname"]) == (3, "Card", "Card 1")
    assert side["Transform"]["posX"] - main["Transform"]["posX"] > 2.3


def test_files_of_the_users_are_never_replaced_or_removed(cli, write):
    folder = write(swatch_files([1]))
    write({"Swatches.json": "mine", "images/notes.txt": "mine"}, "build/game")
    assert cli.json("build", folder, status=1)["problems"][0]["code"] == "not-our-file"
    assert snapshot("build/game") == {"Swatches.json": b"mine", "images/notes.txt": b"mine"}
    Path("build/game/Swatches.json").unlink()
    cli("build", folder)
    assert Path("build/game/images/notes.txt").read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["spider-monkey.xlsx", "plunder-items.csv", "karcianka.csv"])
def test_real_spreadsheets_build_with_the_right_counts(cli, reference, name):
    expected = read_json(reference / "real" / "expected.json")[name]
    (game,) = cli.json("build", reference / "real" / name, "--cell-width", 64, "--jobs", 1)["games"]
    (deck,) = read_json(game["objects"][0])["ObjectStates"]
    assert len(deck["DeckIDs"]) == expected["copies"]
