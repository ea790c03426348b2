"""Layouts for a design that was made elsewhere."""

import pytest

from tests.render.support import BLUE, GREEN, RED, WHITE
from tts_tools.render import fonts

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}</svg>'
WHOLE = '[layers.art]\nimage = "a.svg"\nbox = [10, 10, 40, 40]'


@pytest.mark.parametrize(
    ("head", "box"),
    [
        ('units = "px"', "[150, 300, 300, 150]"),
        ('units = "px"\ndpi = 600', '["{{ 100 * 3 }}", 600, 600, "12.7mm"]'),
        ('units = "in"', "[0.5, 1, 1, 0.5]"),
        ("", '["36pt", "1in", "300 px", "1.27cm"]'),
        ('units = "px"\norigin = "bleed"', "[187.5, 337.5, 300, 150]"),
        ('origin = "bleed"\nbleed = 3', "[15.7, 28.4, -24.9, 12.7]"),
    ],
)
def test_the_same_box_in_other_units_and_from_the_bleed(look, head, box):
    card = look(f'size = "60 x 80"\n{head}\n[layers.a]\nfill = "red"\nbox = {box}')
    assert card.codes == []
    assert card.boxes[0].box == pytest.approx((12.7, 25.4, 25.4, 12.7), abs=0.001)


def test_units_belong_to_the_file_and_spare_font_sizes_and_defaults(look):
    base = '[layers.a]\ntext = "A"\nbox = [5, 5, 30, 30]\nborder = "red"\nshadow.color = "blue"'
    layout = (
        'size = [750, 1050]\nunits = "px"\norigin = "bleed"\nextends = "base"\n'
        '[layers.a]\nfont_size = 20\n[layers.b]\ntext = "B"\nfont_size = "50px"\n'
        'box = [75, 600, 300, 300]\nshadow.color = "blue"'
    )
    card = look(layout, {"layouts/base.toml": base})
    assert (card.codes, card.scene.size.width) == ([], 63.5)
    assert card.boxes[0].box == (5, 5, 30, 30)
    assert [box.font_size for box in card.boxes[1:]] == [20, pytest.approx(12)]
    assert card.scene.layers[-1].shadow == card.scene.layers[1].shadow


def test_a_style_is_shared_and_yields_to_the_layer_but_not_to_what_it_extends(look):
    base = '[layers.a]\ntext = "A"\nfont_size = 7\n[layers.c]\ntext = "C"\nstyle = "big"'
    layout = (
        'extends = "base"\n[styles.big]\nfont_size = 20\nfont = "Cinzel"\n[layers.a]\n'
        'style = "big"\n[layers.b]\ntext = "B"\nstyle = ["big"]\nfont_size = 11'
    )
    card = look(layout, {"layouts/base.toml": base})
    assert (card.codes, [box.font_size for box in card.boxes]) == ([], [20, 20, 11])
    assert {layer.content.fonts.families[0].name for layer in card.scene.layers[1:]} == {"Cinzel"}


@pytest.mark.parametrize(
    ("layout", "code", "words"),
    [
        ('[styles.title]\n[layers.a]\nstyle = "titel"', "unknown-style", '"title"'),
        ('[styles.title]\ntext = "A"', "bad-layer", "cannot hold"),
        ("dpi = 0", "bad-value", "dpi"),
        ("bleed = 3", "unused-key", "origin"),
        ('[layers.a]\nfill = "red"\nbox = [0, 0, 825, 1125]', "bad-value", 'units = "px"'),
        ('[layers.a]\nicon = "fire"\nbox = [75, 75, 20, 20]', "off-the-card", '"a"'),
        ('[layers.a]\nfill = "red"\nbox = [0.5, 0.5, -0.5, -0.5]', "white-bleed", '"a"'),
        ('[layers.a]\nfill = "red"\nradius = 3', "white-bleed", '"a"'),
    ],
)
def test_a_mistake_is_named(look, layout, code, words):
    (problem,) = look(layout).problems
    assert problem.code == code
    assert words in problem.message


@pytest.mark.parametrize(
    "layout",
    ['[layers.a]\nfill = "red"', 'background = "red"\n[layers.a]\nfill = "blue"\nradius = 3'],
)
def test_a_frame_that_fills_the_bleed_is_fine(look, layout):
    card = look(layout, bleed=3)
    assert card.codes == []
    assert not card.shows(WHITE, -2.5, -2.5)


@pytest.mark.parametrize("shape", ["circle", "hex"])
def test_text_outside_a_pieces_cut_is_warned_of(look, shape):
    def codes(box):
        settings = f'[[components]]\nname = "Coins"\ntype = "token"\nshape = "{shape}"\n'
        files = {"game.toml": f'{settings}file = "cards.csv"\nface = "face"\nback = "face"'}
        return set(look(f'[layers.a]\ntext = "Gold"\nbox = {box}', files).codes)

    assert (codes("[2, 2, 20, 8]"), codes("[20, 30, 20, 8]")) == ({"text-overflow"}, set())


SHEET = SVG.format(
    '<rect width="100" height="100" fill="lime"/><path id="shape" d="M0 0h4v2H0z"/>'
    '<g style="display:none" transform="translate(120 5)" fill="red"><use id="far" href="#shape"/>'
    '</g><defs><symbol id="kept" viewBox="0 0 2 1"><path fill="blue" d="M0 0h2v1H0z"/></symbol>'
    "</defs>"
)


@pytest.mark.parametrize(
    ("key", "color"),
    [('fit = "contain"\nimage = "a.svg#far"', RED), ('icon = "a.svg#kept"', BLUE)],
)
def test_one_object_of_an_svg_fills_its_box_alone(look, key, color):
    card = look(f"[layers.a]\nbox = [10, 10, 40, 40]\n{key}", {"a.svg": SHEET})
    assert card.codes == []
    assert card.ink == pytest.approx((10, 20, 50, 40), abs=0.3)
    assert card.shows(color, 30, 30)
    assert look(WHOLE, {"a.svg": SHEET}).shows(GREEN, 30, 30)


def test_an_id_that_is_not_there_is_named(look):
    (problem,) = look('[layers.a]\nimage = "a.svg#kep"', {"a.svg": SHEET}).problems
    assert 'Did you mean "kept"' in problem.message


@pytest.mark.parametrize(
    ("content", "codes"),
    [
        ("<flowRoot><flowPara>Words</flowPara></flowRoot>", ["svg-content"]),
        ("<flowRoot><flowPara/></flowRoot>", []),
        ("<foreignObject><p>Words</p></foreignObject>", ["svg-content"]),
        ("<switch><foreignObject><p>A</p></foreignObject><text>A</text></switch>", []),
        ('<g font-family="Arial"><text y="20">A</text></g>', ["svg-font"]),
        ('<text y="20" style="font: bold 9px Papyrus, serif">A</text>', ["svg-font"]),
        ('<text y="20" font-family="Cinzel, Arial">A</text>', []),
        ('<text y="20">ᚠ</text>', ["missing-glyph"]),
    ],
)
def test_what_an_svg_loses_is_said(look, content, codes):
    assert look(WHOLE, {"a.svg": SVG.format(content)}).codes == codes


def test_an_svg_is_set_in_the_games_own_font(look):
    renamed = fonts.font_file("Marcellus").read_bytes()
    for encoding in ("ascii", "utf-16-be"):
        renamed = renamed.replace("Marcellus".encode(encoding), "Mycellium".encode(encoding))
    text = SVG.format('<text y="50" font-size="40" font-family="{}">Quag</text>')
    bundled = look(WHOLE, {"a.svg": text.format("Marcellus")})
    own = look(WHOLE, {"a.svg": text.format("Mycellium"), "fonts/m.ttf": renamed})
    assert (own.codes, own.image) == ([], bundled.image)
