"""PDFs hold real text and look like the cards' pictures, in sRGB and in a printer's inks."""

import io
import json
import random
import re
import zlib
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

from tests.press.measuring import sheets, sides_by_page
from tests.press.toy_profile import toy_profile
from tests.swatches import swatch_files

MEAN, WORST = 5, 48
"""The tolerance of docs/reference/print-files.md, of 255: over a side, and in a square mm."""

EFFECTS = {
    "plain": 'text = "Plain **bold** *office* {sword}<hr>Below 🎲"',
    "graded": 'text = "Graded"\nfont_size = 26\ncolor = ["red", "blue"]',
    "outlined": 'text = "Outlined"\nfont_size = 20\ncolor = "white"\noutline = "black"',
    "shadowed": 'text = "Shadowed"\nfont_size = 18\nshadow = { offset = [1, 1] }',
    "turned": 'text = "Turned 🎲"\nfont_size = 16\nrotation = 20',
    "faded": 'text = "Faded"\nfont_size = 24\nopacity = 0.5\noutline = "red"',
    "fading": 'text = "Fading"\nfont_size = 24\ncolor = ["black", "black opacity 10%"]',
    "slanted": 'text = "Slanted"\nfont = "Lilita One"\nfont_size = 18\nitalic = true\nbold = true',
    "star": 'shape = "star"\nfill = ["gold", "red"]\ngradient = "radial"\nborder = "black"',
    "icon": 'icon = "shield"\ncolor = ["green", "navy"]\noutline = "black"\nrotation = 90',
    "photo": 'image = "art.jpg"\nradius = 4\nzoom = 1.2\nfocus = [0.2, 0.7]',
    "covered": 'text = "Covered"\nfont_size = 22',
}


def photo(size, seed=1, **options):
    patches = Image.frombytes("RGB", (8, 6), random.Random(seed).randbytes(144))
    file = io.BytesIO()
    patches.resize(size, Image.Resampling.BICUBIC).save(file, "JPEG", **options)
    return file.getvalue()


def effects_game():
    layout = 'background = ["#ffe", "#acf"]\n'
    for index, (name, keys) in enumerate(EFFECTS.items()):
        box = [4 + index % 2 * 28, 4 + index // 2 * 13.5, 27, 12.5]
        layout += f"[layers.{name}]\nbox = {box}\n{keys}\n"
    layout += '[layers.cover]\nimage = "art.jpg"\nbox = [44, 72, 14, 12]\n'
    return {
        "cards.csv": "name,count\nImp,3\n",
        "layouts/face.toml": layout,
        "layouts/back.toml": '[layers.art]\nimage = "art.jpg"\n[layers.code]\nqr = "Imp"\n'
        "box = [20, 20, 20, 20]",
        "art.jpg": photo((480, 360), comment=b"Taken at home"),
        "press.icc": toy_profile(),
    }


def assert_alike(page, picture_file):
    with Image.open(picture_file) as picture:
        drawn = page.picture.crop((0, 0, *picture.size))
        assert max(ImageStat.Stat(ImageChops.difference(drawn, picture)).mean) <= MEAN
        coarse = ImageChops.difference(drawn.reduce(12), picture.reduce(12))
        assert max(most for _, most in coarse.getextrema()) <= WORST


def assert_pages_match_pictures(cli, game, *flags):
    (pdf,) = cli.json("export", game, "--for", "drivethru", *flags)["files"]
    face, back = cli.json("export", game, "--for", "gamecrafter", *flags)["files"]
    for page, picture in zip(sheets(pdf, dpi=299.999, most=2), (back, face), strict=True):
        assert_alike(page, picture)
    return pdf


def drawing_operators(pdf):
    forms = re.findall(rb"(?s)/Subtype /Form.*?stream\n(.*?)\nendstream", Path(pdf).read_bytes())
    return b"\n".join(map(zlib.decompress, forms)).decode("ascii")


def test_every_effect_looks_as_its_picture_does_and_is_searchable(cli, write):
    pdf = assert_pages_match_pictures(cli, write(effects_game()))
    words = sheets(pdf, most=2)[1].text.split()
    assert {name.title() for name, keys in EFFECTS.items() if "text" in keys} < set(words)
    assert words[:3] == ["Plain", "bold", "office"]
    assert drawing_operators(pdf).count("3 Tr") == 2, "only gradients hide their letters"


@pytest.mark.parametrize("game", ["ko-inc", "nftcg"])
def test_an_example_looks_as_its_pictures_do(cli, game):
    assert_pages_match_pictures(cli, game, "--card", cli.json("cards", game)["cards"][0]["name"])


@pytest.mark.parametrize(
    "phrase", ["Difficult fjord café", "שלום עולם", "لا سلام هنا", "カードを引く", "จั่วการ์ดน้ำ"]
)
def test_a_phrase_in_any_script_is_found(cli, write, phrase):
    layout = '[layers.name]\ntext = "{{ name }}"\nbox = [5, 5, 50, 20]'
    folder = write({"cards.csv": f"name,count\n{phrase},1", "layouts/face.toml": layout})
    with pypdfium2.PdfDocument(cli.json("print", folder)["files"][0]) as document:
        text = document[0].get_textpage()
        assert text.search(phrase).get_next(), text.get_text_range()


def test_art_is_stored_once_as_it_is_and_large_art_is_scaled_to_the_dpi(cli, write):
    layout = '[layers.art]\nimage = "{{ art }}"\nbox = [0, 0, 50.8, 25.4]'
    rows = "name,count,art\nImp,3,near.jpg\nOrc,2,near.jpg\nElf,1,huge.jpg"
    near = photo((800, 400), comment=b"Taken at home")
    files = {"cards.csv": rows, "layouts/face.toml": layout, "near.jpg": near + b"A video"}
    folder = write(files | {"huge.jpg": photo((1900, 950))})
    data = Path(cli.json("print", folder, "--dpi", 320)["files"][0]).read_bytes()
    assert re.findall(rb"/Image /Width (\d+)", data) == [b"800", b"640"]
    assert near[-1000:] in data
    assert b"Taken at home" not in data
    assert b"A video" not in data


def test_another_picture_or_another_part_of_it_is_a_change(cli, write):
    def printed(seed, keys=""):
        layout = f'[layers.art]\nimage = "art.jpg"\n{keys}'
        files = {"layouts/face.toml": layout, "art.jpg": photo((200, 100), seed)}
        pdfs = cli.json("print", write(files | {"cards.csv": "name,count\nImp,1"}), "--changed")
        return len(pdfs["files"])

    assert (printed(1), printed(1, "focus = [0.5, 0.1]"), printed(2)) == (1, 0, 1)
    assert printed(2, "focus = [0.1, 0.5]") == 1


def test_files_say_that_they_are_srgb_and_can_be_made_again(cli, write):
    folder = write(effects_game())
    first, second = (
        Path(cli.json("print", folder, "-o", name)["files"][0]).read_bytes() for name in "ab"
    )
    assert first == second
    assert b"/ICCBased" in first
    assert b"/DeviceRGB" not in first
    assert first.count(b"/FontFile2") == first.count(b"/Subtype /Type0") > 0
    with Image.open(cli.json("export", folder, "--for", "png")["files"][0]) as picture:
        assert picture.info["srgb"] == 0


def test_a_profile_gives_four_inks_and_black_text_in_one(cli, write):
    folder = write(effects_game() | {"game.toml": '[print]\ncolor_profile = "press.icc"'})
    result = cli.json("export", folder, "--for", "drivethru")
    (pdf,) = result["files"]
    data, operators = Path(pdf).read_bytes(), drawing_operators(pdf)
    assert data.startswith(b"%PDF-1.4")
    for needed in (b"(PDF/X-1a:2003)", b"/S /GTS_PDFX", b"/Trapped /False", b"/ID [", b"/ModDate"):
        assert needed in data
    assert zlib.compress(toy_profile(), 4) in data
    assert not re.search(rb"/(SMask|Transparency|ICCBased|DeviceRGB|ca) ", data)
    assert data.count(b"/TrimBox [9 9 189 261]") == 6
    assert "q 0 0 0 1 k /R" in operators
    assert not re.search(r"\b(rg|RG|scn|SCN)\b", operators)
    face = sheets(pdf, dpi=100, most=2)[1]
    assert {"Plain", "Covered", "Faded", "Turned"} < set(face.text.split())
    assert min(face.at(1, 1)) > 200, "the pale ground is no negative"
    assert "no preflight" in Path(result["extras"][-1]).read_text(encoding="utf-8")


def test_text_that_pixels_cover_stays_under_them_in_ink(cli, write):
    layout = (
        '[layers.under]\ntext = "MMMM"\nfont_size = 30\nbox = [5, 5, 50, 20]\n'
        '[layers.cover]\nimage = "white.png"\nbox = [2, 2, 60, 26]\n'
        '[layers.clear]\ntext = "MMMM"\nfont_size = 30\nbox = [5, 45, 50, 20]\n'
    )
    files = {"cards.csv": "name,count\nImp,1", "layouts/face.toml": layout}
    folder = write(files | {"press.icc": toy_profile()})
    Image.new("RGB", (60, 26), "white").save(folder / "white.png")
    flags = "--for", "drivethru", "--color-profile", folder / "press.icc"
    face = sheets(cli.json("export", folder, *flags)["files"][0])[1]
    _, top, _, _ = face.picture.convert("L").point(lambda level: level < 128).getbbox()
    assert top / face.picture.height * face.height > 45


def test_the_flag_wins_and_cmyk_does_not_replace_srgb(cli, write):
    folder = write(swatch_files([1], settings='[print]\ncolor_profile = "a.icc"'))
    (folder / "a.icc").write_bytes(toy_profile(version=4))
    inked = cli.json("print", folder, "--paper", "a4")
    (plain,) = cli.json("print", folder, "--paper", "a4", "--color-profile", "sRGB")["files"]
    assert inked["files"] == [plain.replace(".pdf", "-cmyk.pdf")]
    assert [problem["code"] for problem in inked["problems"]] == ["color-profile-version"]
    assert sides_by_page(inked["files"][0]) == sides_by_page(plain)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("other.icc", toy_profile(), "was not found"),
        ("../a.icc", toy_profile(), "outside the game"),
        ("a.icc", b"<html>", "not an ICC profile"),
        ("a.icc", toy_profile()[:3000], "is damaged"),
        ("a.icc", toy_profile().replace(b"prtrCMYK", b"mntrRGB "), "not for a printer"),
    ],
    ids=["missing", "outside", "a web page", "cut short", "a screen's"],
)
def test_validate_names_what_is_wrong_with_a_profile(cli, write, name, content, cause):
    files = swatch_files([1], settings=f"[print]\ncolor_profile = {json.dumps(name)}")
    (problem,) = cli.json("validate", write(files | {"a.icc": content}), status=1)["problems"]
    assert cause in problem["message"]
    assert (Path(problem["file"]).name, problem["line"]) == ("game.toml", 3)
