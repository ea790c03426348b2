import io
import re
import shutil
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from tests.publish.saves import codes
from tts_tools import api
from tts_tools.game import lockfile, model

HOSTED = ("--base-url", "https://example.com/tiny/")
WIDE_AND_RED = 'background = "red"\nlandscape = true'
ZIP = Path("build/game/game-workshop.zip")


def package(cli, *arguments):
    """The zip's contents, by name."""
    with zipfile.ZipFile(cli.json("package", *arguments)["files"][0]) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def test_a_hosted_package_is_whole_reproducible_and_anonymous(cli, game, edit, tmp_path):
    edit('"Tiny"', '"Tiny"\ndescription = "Very [b]small[/b]."', "game.toml")
    Image.new("RGB", (1200, 1200)).save(game / "imp.png")
    edit("text\n", "text,art\n")
    edit("Draw 0.", f"Draw 0.,{game / 'imp.png'}")
    files = package(cli, game, *HOSTED)
    assert b"imp.png" not in files["card-list.lock"]
    assert {"Tiny.json", "Tiny.png", "gallery/table.jpg", "gallery/cards-1.jpg"} < set(files)
    assert any(name.startswith("Saved Objects/") and name.endswith(".json") for name in files)
    images = [name.removeprefix("images/") for name in files if name.startswith("images/")]
    assert files["Tiny.json"].count(b"file:") == 0 < len(images)
    assert all(f"{HOSTED[1]}{name}".encode() in files["Tiny.json"] for name in images)
    assert Image.open(io.BytesIO(files["thumbnail.png"])).size == (512, 512)
    assert len(pypdfium2.PdfDocument(files["print-and-play/game-grid-a4.pdf"])) == 2
    assert b"Very [noparse][[/noparse]b]small" in files["description.txt"]
    assert b"Alegreya Sans (font): OFL-1.1" in files["credits.txt"]
    assert b"SIL OPEN FONT LICENSE" in files["licences/Alegreya Sans.txt"].upper()
    assert b"Upload All" not in files["HOW-TO-UPLOAD.txt"]
    assert not any(tmp_path.name.encode() in data for data in files.values())

    moved = tmp_path / "é elsewhere" / "game"
    edit(str(game), str(moved))
    shutil.copytree(game, moved)
    assert cli.json("package", moved, *HOSTED, "-o", "other")["problems"] == []
    assert Path("other/game", ZIP.name).read_bytes() == ZIP.read_bytes()


@pytest.mark.usefixtures("unplayed")
def test_each_size_of_card_has_gallery_pictures_of_its_own(cli, game, write):
    write({"layouts/face.toml": 'background = "blue"', "layouts/wide.toml": WIDE_AND_RED})
    with (game / "game.toml").open("a", encoding="utf-8") as settings:
        settings.write('[[look.cases]]\nwhen = "cost == 0"\nface = "wide"\n')
    files = package(cli, game)
    has_red = {
        name: Image.open(io.BytesIO(files[name])).getchannel("R").getextrema()[1] > 200
        for name in files
        if name.startswith("gallery/cards")
    }
    assert has_red == {"gallery/cards-1.jpg": False, "gallery/cards-2.jpg": True}


def test_a_game_with_no_picture_has_its_table_as_the_thumbnail(cli, write):
    pawns = '[[components]]\nname = "Pawns"\nfile = "pawns.csv"\ntype = "pawn"\n'
    files = package(cli, write({"pawns.csv": "name,count\nRed,2\n", "game.toml": pawns}, "pawns"))
    assert Image.open(io.BytesIO(files["thumbnail.png"])).size == (512, 512)
    assert [name for name in files if name.startswith("gallery/")] == ["gallery/table.jpg"]


@pytest.mark.usefixtures("unplayed")
def test_a_bundled_game_is_packaged_without_a_write_to_its_folder(cli, game, monkeypatch):
    monkeypatch.setattr(model, "EXAMPLES", game.parent)
    before = sorted(game.rglob("*"))
    lock = lockfile.remember_addresses(api.load(game), {"a.jpg": "https://example.com/a"})
    result = cli("package", game)
    assert lock == Path.cwd() / "game.images.lock"
    assert sorted(game.rglob("*")) == before
    assert "must come first" in result.output
    assert "MUST COME FIRST" in Path("build/game/workshop/HOW-TO-UPLOAD.txt").read_text("utf-8")


@pytest.mark.usefixtures("unplayed")
def test_the_change_notes_compare_with_the_last_package(cli, game, edit, monkeypatch):
    monkeypatch.setattr("tts_tools.publish.package.pictures.draw_all", lambda *_: ())
    assert package(cli, game, *HOSTED)["changes.txt"] == b"First release, with 6 cards.\n"
    shutil.copy(ZIP, "published.zip")
    edit("Card 5,2,5,Draw 5.", "Card 5,2,4,Draw [i].")
    edit("Card 0", "Imp")
    notes = package(cli, game, *HOSTED)["changes.txt"]
    assert notes.decode().splitlines() == [
        "[list]",
        "[*]Renamed: Card 0 → [b]Imp[/b]",
        '[*][b]Card 5[/b]: cost 5 → 4; text "Draw 5." → "Draw [noparse][[/noparse]i]."',
        "[/list]",
    ]
    assert package(cli, game, *HOSTED)["changes.txt"] == notes
    assert (
        package(cli, game, *HOSTED, "-o", "new", "--since", "published.zip")["changes.txt"] == notes
    )
    refused = cli.json("package", game, "--since", game / "cards.csv", status=1)
    assert codes(refused) == ["not-a-package"]


def test_an_illegal_deck_is_refused_unless_allowed(cli, game, edit):
    edit("[sheets]", '[[rules]]\nname = "Size"\nmax = 3\n[sheets]', "game.toml")
    (game / "decks").mkdir()
    (game / "decks" / "big.txt").write_text("4 Card 1", encoding="utf-8")
    [problem] = cli.json("package", game, status=1)["problems"]
    assert "--allow-illegal" in problem["message"]
    assert not Path("build").exists()
    allowed = cli.json("package", game, "--allow-illegal")
    assert problem["code"] in codes(allowed)
    assert ZIP.is_file()


@pytest.mark.parametrize(
    ("script", "code"), [("local x = = 1", "lua-syntax"), ("error('boom')", "script-error")]
)
def test_a_broken_script_is_refused(cli, game, script, code):
    (game / "lua").mkdir()
    (game / "lua" / "main.lua").write_text(script, encoding="utf-8")
    assert code in codes(cli.json("package", game, status=1))
    assert not ZIP.exists()


@pytest.mark.usefixtures("unplayed")
def test_local_addresses_name_the_packages_own_images(cli, game):
    result = cli.json("package", game, "-o", "Mes créations")
    home = Path("Mes créations/game/workshop").absolute()
    texts = [file.read_text("utf-8") for file in home.rglob("*.json")]
    named = {Path(path) for text in texts for path in re.findall('"file:///(.*?)"', text)}
    assert named == set((home / "images").iterdir()) == set(map(Path, result["to_upload"]))


@pytest.mark.parametrize(("art", "code"), [("gone.png", "missing-art"), ("bad.png", "bad-picture")])
@pytest.mark.usefixtures("unplayed")
def test_a_stand_in_for_a_picture_is_refused_unless_allowed(cli, game, edit, art, code):
    (game / "bad.png").write_bytes(b"\x89PNG\r\n\x1a\n and no more")
    edit("text\n", "text,art\n")
    edit("Draw 0.", f"Draw 0.,{art}")
    [problem] = cli.json("package", game, status=1)["problems"]
    assert (problem["code"], problem["line"]) == (code, 2)
    assert "--allow-missing-pictures" in problem["message"]
    assert not ZIP.exists()
    assert code in codes(cli.json("package", game, "--allow-missing-pictures"))
    assert ZIP.is_file()


@pytest.mark.parametrize(
    ("name", "is_long"), [("é" * 64, False), ("é" * 64 + "!", True)], ids=("128", "129")
)
@pytest.mark.usefixtures("unplayed")
def test_the_steps_check_the_title_and_say_to_choose_local(cli, game, edit, name, is_long):
    edit("Tiny", name, "game.toml")
    assert ("long-title" in codes(cli.json("package", game))) == is_long
    steps = Path("build/game/workshop/HOW-TO-UPLOAD.txt").read_text("utf-8")
    assert ("too long" in steps) == is_long
    assert 'choose "Local"' in steps
