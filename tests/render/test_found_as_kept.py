"""Text written for other tools, art where people keep it, and faces finished elsewhere."""

import struct
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.render.support import BLUE, RED, encoded
from tts_tools.game.sizes import CARD_SIZES, CardSize
from tts_tools.readers import load_game
from tts_tools.render import Renderer, draw, plain_text
from tts_tools.render.paint.framing import finished_size
from tts_tools.render.scene import Picture, Text
from tts_tools.render.text.markup import escaped, parse


def png(color=RED, size=(20, 28)):
    return encoded(Image.new("RGB", size, color))


def contents(renderer, kind, side="face"):
    scenes = (renderer.scene(card, side) for card in renderer.game.cards)
    return [[la.content for la in s.layers if isinstance(la.content, kind)] for s in scenes]


def pictures(place, side="face"):
    """Each card's picture by its file's name, and the codes of the problems."""
    renderer = Renderer(load_game(place))
    found = contents(renderer, Picture, side)
    codes = [problem.code for problem in (*renderer.game.problems, *renderer.check())]
    return [shown[0].asset.path.name if shown else None for shown in found], codes


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"a%nb</br>c<br />d\13\e", "a\nb\nc\nd\ne"),
        ("<p>One</p><p>Two</p><ul><li>a</li><li>b</li></ul>", "One\nTwo\n• a\n• b"),
        ("R&amp;D &#8594; <q>go<q><c> R&D; &notes;", 'R&D → "go", R&D; &notes;'),
        (r"Say \qgo on\q in C:\quests", r'Say "go on" in C:\quests'),
        ("<u>Deal</u> <s>3</s>2<sup>2</sup> <img src='icons/fire.png'/>", "Deal 2² {fire}"),
        ("Pay <cost>, 50% now, <p and <s>", "Pay <cost>, 50% now, <p and <s>"),
    ],
)
def test_other_tools_text_reads_right_unless_escaped(typed, shown):
    assert (plain_text(typed), plain_text(escaped(typed))) == (shown, typed)


@pytest.mark.parametrize(
    "typed",
    [
        '<span foreground="red" weight="bold">a</span>b',
        "<span style='background-color: blue; color: #f00; font-weight: 700'>a</span>b",
        '<font color="#FF0000"><b>a</b></font>b',
        "<fc=0xff0000><b>a</b></fc>b",
    ],
)
def test_other_tools_colours(typed):
    spans = [(span.text, span.bold, span.color) for span in parse(typed, lambda _: None)]
    assert spans == [("a", True, (*RED, 255)), ("b", False, None)]


def test_replace_swaps_once_on_the_card_and_in_its_tooltip(cli, write):
    cards = "name,cost,text\nImp,1,Pay GP|Gain G {fire}\n"
    problems = cli.json("validate", write({"cards.csv": cards}))["problems"]
    assert [problem["code"] for problem in problems] == ["bar-in-text"]
    swaps = '[replace]\n"|" = "\\n"\nG = "g"\nGP = "2 Gold"\nfire = "ice"\n'
    folder = write({"game.toml": swaps})
    (texts,) = contents(Renderer(load_game(folder)), Text)
    assert "Pay 2 Gold\ngain g \ufffc" in ["".join(s.text for s in text.spans) for text in texts]
    assert cli.json("build", folder, "--jobs", "1")["problems"] == []
    saves = [path.read_text("utf-8") for path in folder.parent.glob("build/**/*.json")]
    assert any("Pay 2 Gold\\ngain g" in save for save in saves)


@pytest.mark.parametrize(
    ("cell", "file"),
    [
        ("tall-bird", "art/tall-bird.png"),
        ("Tall Bird", "images/tall_bird.png"),
        ("bird.png", "assets/cards/birds/bird.png"),
        ("a brief for the artist", "art/river/Heron.png"),
    ],
)
def test_art_is_found_by_its_cell_or_the_cards_name(write, cell, file):
    folder = write({"cards.csv": f"Name,Cost,Image\nHeron,1,{cell}\n", file: png()})
    assert pictures(folder) == ([file.rpartition("/")[2]], [])


def test_art_above_the_sheet_is_read_only_beside_a_data_folder_or_when_allowed(write, monkeypatch):
    cards = "Name,Art\nHeron,assets/heron.png\n"
    folder = write({"data/cards.csv": cards, "other/cards.csv": cards, "assets/heron.png": png()})
    assert pictures(folder / "data/cards.csv") == (["heron.png"], [])
    (problem,) = Renderer(load_game(folder / "other/cards.csv")).check()
    assert "TTS_TOOLS_PICTURE_FOLDERS" in problem.message
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder.parent))
    assert pictures(folder / "data/cards.csv") == ([None], ["missing-art"])
    monkeypatch.setenv("TTS_TOOLS_PICTURE_FOLDERS", str(folder / "assets"))
    assert pictures(folder / "other/cards.csv") == (["heron.png"], [])


@pytest.mark.parametrize("spare", ["art/Ogre.xcf", "art/orge.png"])
def test_a_picture_that_a_card_without_one_passed_over_is_named(write, spare):
    files = {"cards.csv": "name,cost\nImp,1\nOgre,2\n", "art/Imp.png": png(), spare: png()}
    (problem,) = Renderer(load_game(write(files))).check()
    assert (problem.code, problem.line, spare in problem.message) == (
        "picture-passed-over",
        3,
        True,
    )
    assert pictures(write({"art/Ogre.png": png()}))[1] == []


def test_a_folder_of_faces_reads_newer_formats_and_names_the_rest(write):
    header = b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, 28, 20, 8, 3) + bytes(14)
    psd = header + b"\xff" * 560 + bytes(1120)
    avif = encoded(Image.new("RGB", (20, 28), RED), "AVIF")
    folder = write({"A.avif": avif, "B.psd": psd, "C.png": png(), "C.psd": psd, "D.kra": "x"})
    write({"E.heic": (Path(__file__).parent / "fixtures/red.heic").read_bytes()})
    assert pictures(folder) == (["A.avif", "B.psd", "C.png", "E.heic"], ["picture-passed-over"])
    renderer = Renderer(load_game(folder))
    for card in renderer.game.cards:
        assert draw(renderer.scene(card), (20, 28)).getpixel((9, 9)) == pytest.approx(RED, abs=6)


@pytest.mark.parametrize(
    ("pixels", "size"),
    [
        *((p, CARD_SIZES["poker"]) for p in ((750, 1050), (825, 1125), (822, 1122), (488, 680))),
        *((p, CARD_SIZES["tarot"]) for p in ((825, 1425), (900, 1500), (1800, 3000), (550, 950))),
        ((816, 1110), CARD_SIZES["standard"]),
        ((1125, 750), CARD_SIZES["bridge"].turned()),
        ((600, 825), CARD_SIZES["mini"]),
        ((1125, 1125), CARD_SIZES["square"]),
        ((825, 825), CardSize(63.5, 63.5)),
        ((1125, 1725), CardSize(88.9, 139.7)),
    ],
)
def test_a_finished_face_tells_its_size(pixels, size):
    assert finished_size(pixels) == size


def test_a_face_keeps_its_shape_or_the_crop_is_announced(write):
    folder = write({"Moon.png": png(size=(55, 95))})
    renderer = Renderer(load_game(folder))
    assert (renderer.size(renderer.game.cards[0]), renderer.check()) == (CARD_SIZES["tarot"], [])
    assert pictures(write({"game.toml": '[look]\nsize = "poker"'}))[1] == ["picture-cropped"]


@pytest.mark.parametrize(("blank", "kind"), [("white", "JPEG"), ((0, 0, 0, 0), "PNG")])
def test_rounded_corners_and_their_bleed_take_the_borders_colour(write, blank, kind):
    face = Image.new("RGB" if kind == "JPEG" else "RGBA", (375, 525), blank)
    ImageDraw.Draw(face).rounded_rectangle((0, 0, 374, 524), 18, RED, "black", 16)
    renderer = Renderer(load_game(write({"Imp.png": encoded(face, kind)})))
    scene = renderer.scene(renderer.game.cards[0])
    image = draw(scene, scene.size.pixels(150, 3), 3).convert("L")
    ImageDraw.Draw(image).rectangle((28, 28, image.width - 28, image.height - 28), 0)
    assert image.getextrema()[1] < 50


def test_a_rows_own_back_beats_the_general_one(write):
    files = {"art/back.png": png(), "art/own.png": png(BLUE)}
    files |= {"cards.csv": "name,back\nRope,\nWood,own.png\n"}
    folder = write(files | {"game.toml": '[look]\nback = "art/back.png"'})
    assert pictures(folder, "back")[0] == ["back.png", "own.png"]
