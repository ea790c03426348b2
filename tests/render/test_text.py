import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.render.support import RED, SCALE, encoded, ink_of
from tests.this_computer import needs_cjk
from tts_tools.game.model import Card, Component, Game, Roles
from tts_tools.game.settings import GameSettings
from tts_tools.readers import load_game
from tts_tools.render import Renderer, draw, fonts, measure, measuring
from tts_tools.render.blame import blame
from tts_tools.render.text.fitting import set_text

BOX = '[layers.rules]\ntext = "{{ text }}"\nbox = [10, 10, 40, 20]\n'


def lines(card):
    layer = card.scene.layers[-1]
    rows = {}
    for _, y, word in set_text(layer.content, layer.box.width, layer.box.height).words:
        rows.setdefault(y, []).append("".join(atom.text for atom in word.atoms))
    return ["".join(row) for row in rows.values()]


def test_text_shrinks_only_as_far_as_it_must(look):
    sizes = [look(BOX, text="word " * count).boxes[0].font_size for count in (3, 45, 70)]
    assert sizes[0] == 9
    assert 9 > sizes[1] > sizes[2] >= 5


def test_a_no_break_space_is_as_wide_as_a_space(look):
    plain, joined = (look(BOX, text=gap.join("HHHHHH")).boxes[0].ink for gap in " \xa0")
    assert joined.width == pytest.approx(plain.width, abs=0.05)


def test_many_short_lines_are_fitted_by_height(look):
    card = look(BOX, text="\n".join("abcdefg"))
    assert card.boxes[0].font_size < 7
    assert (card.codes, len(lines(card))) == ([], 7)


def test_a_title_shrinks_instead_of_wrapping(look):
    card = look(BOX + "wrap = false", text="The Very Long Name of the Great Card")
    assert (card.codes, len(lines(card))) == ([], 1)
    assert card.boxes[0].font_size < 9


def test_past_the_floor_a_warning_names_the_row_and_the_cut_shows(look):
    card = look(BOX, text="word " * 400)
    (problem,) = card.problems
    assert (problem.code, problem.line, problem.file.name) == ("text-overflow", 2, "cards.csv")
    assert '"Imp"' in problem.message
    assert lines(card)[-1].endswith("…")


def test_a_word_wider_than_the_box_is_broken_and_none_of_it_lost(look):
    card = look(BOX, text="m" * 90)
    assert (card.codes, "".join(lines(card))) == ([], "m" * 90)


def test_text_is_kerned_and_has_lining_figures(look):
    def ink(text):
        return look(BOX + "font_size = 30", text=text).boxes[0].ink

    assert ink("AV").width + ink("VA").width < ink("AA").width + ink("VV").width - 0.2
    assert ink("9").height == pytest.approx(ink("8").height, abs=0.2)


@needs_cjk
def test_japanese_wraps_between_characters_but_not_before_punctuation(look):
    text = "「カード」を１枚引く。ちょっと待って、" * 3
    card = look(BOX, text=text)
    assert card.codes == []
    assert "".join(lines(card)) == text
    assert len(lines(card)) > 3
    assert not any(line[0] in "」。、ょっー" or line[-1] == "「" for line in lines(card))


@needs_cjk
def test_korean_wraps_at_spaces(look):
    card = look(BOX, text="뽑습니다 " * 9)
    assert all(len(line) % 4 == 0 for line in lines(card))
    assert len(lines(card)) > 1


def test_without_the_cjk_font_the_warning_gives_the_remedy(look, monkeypatch):
    for module in (fonts, measuring):
        monkeypatch.setattr(module, "cjk_family", lambda: None)
    (problem,) = look(BOX, text="手番").problems
    assert (problem.code, problem.line) == ("missing-glyph", 2)
    assert "tts-tools[cjk]" in problem.message


def test_other_fonts_and_icons_stand_in_glyph_by_glyph(look):
    card = look(BOX + 'font = "Cinzel"', text="Ωμέγα Жук → ♥ ⚔️ 🔥 é")
    assert card.codes == []
    assert {"Cinzel", "Noto Sans"} <= {credit.name for credit in card.renderer.credits()}
    assert all(credit.notice or credit.licence_file.is_file() for credit in card.renderer.credits())


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("ᚠ", ["missing-glyph"]),
        ("שלום", []),
        ("{frie}", ["unknown-icon"]),
        ("x" * 6000, ["text-overflow", "text-overflow"]),
    ],
)
def test_what_cannot_be_set_is_said(look, text, codes):
    assert look(BOX, text=text).codes == codes


def test_a_cell_is_never_evaluated(look):
    assert lines(look(BOX, text="{{ 6*7 }}")) == ["{{6*7}}"]


def test_a_font_of_the_game_is_found_by_family_or_file_and_is_part_of_the_key(look):
    def scene(name, bundled):
        files = {"fonts/Mine.TTF": fonts.font_file(bundled).read_bytes()}
        card = look(f'{BOX}font = "{name}"', files, text="Hello")
        assert card.codes == []
        return card.scene

    assert scene("cinzel", "Cinzel").key == scene("fonts\\\\mine.ttf", "Cinzel").key
    assert scene("mine", "Cinzel").key != scene("mine", "Barlow Condensed").key


def test_a_damaged_font_is_reported(look):
    (problem,) = look(BOX, {"fonts/bad.ttf": b"not a font"}, text="Hi").problems
    assert (problem.code, problem.file.name) == ("bad-font", "bad.ttf")


def test_icons_keywords_and_outlines_are_drawn_in_their_colours(look):
    def has_red(layout, text):
        return RED in {color for _, color in look(layout, text=text).image.getcolors(10**5)}

    large = BOX + "font_size = 30\n"
    assert not has_red(large, "{fire} Fly")
    assert has_red(large + '[icons]\nFire = { icon = "fire", color = "red" }', "{fire}")
    assert has_red('keywords = ["fly"]\nkeyword_style.color = "red"\n' + large, "Fly")
    assert has_red(large + 'outline = "red"\noutline_width = 0.6', "Fly")


def test_an_icon_still_draws_after_its_file_is_renamed(look):
    picture = encoded(Image.new("RGB", (9, 9), RED))
    first = look(BOX, {"icons/old.png": picture}, text="{old}")
    (first.folder / "icons" / "old.png").unlink()
    scene = look(BOX, {"icons/new.png": picture}, text="{new}").scene
    assert RED in {color for _, color in draw(scene, (720, 960)).getcolors()}


PIECES = [
    *("**", "*", "<b>", "</b>", "<i>", "</i>", "<small>", "</small>", "<hr>", "\n", " ", " ", " "),
    *("{fire}", "{2}", "fjord", "Ǻ", "gjpqy", "WWWWWWWWWWWW", "well-known", "日本語。", "「", "♥"),
    *("a\u0301\u0302\u0303\u0304", "\u0323", "\xa0", "\u200b", " !", "שלום", "_", "f", "j"),
    *("بِطَاقَة", "(12)", "\u202e", "\u2067", "เมื่อการ์ดใบนี้", "ทิ้ง", "क्षत्रिय", "🔥", "🧙\u200d♀️", "🇫🇷"),
    *("\xad", "Zauber\xadkarte", "Verhinderungen"),
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=60).map("".join)
STYLES = {
    "plain": "box = [10, 10, 40, 20]",
    "narrow": 'box = [10, 10, 7, 40]\nalign = "right"\nvalign = "bottom"\nitalic = true',
    "title": 'box = [10, 10, 40, 4]\nwrap = false\nfont = "Cinzel"\nfont_size = 20\nbold = true',
    "outlined": 'box = [10, 10, 30, 14]\nalign = "center"\nvalign = "middle"\noutline = "red"',
    "tight": "box = [10, 10, 25, 9]\nline_height = 0.6\nletter_spacing = -0.1\nfont_size = 14",
    "tiny": "box = [10, 10, 1, 1.5]",
}


def style_renderers(folder):
    renderers = {}
    for name, keys in STYLES.items():
        (folder / name / "layouts").mkdir(parents=True)
        layout = f'size = [60, 60]\n[layers.rules]\ntext = "{{{{ text }}}}"\n{keys}'
        (folder / name / "layouts" / "face.toml").write_text(layout, "utf-8")
        components = (Component("", ("text",), Roles(), ()),)
        game = Game("G", "g", folder / name, GameSettings(), None, components, ())
        renderers[name] = Renderer(game)
    return renderers


def assert_inside_or_warned(renderer, text):
    card = Card("Imp", "Imp", 1, {"text": text})
    scene = renderer.scene(card)
    if not (ink := ink_of(draw(scene, (60 * SCALE, 60 * SCALE)))) and len(scene.layers) == 1:
        return
    measured = measure(scene)
    box = measured.boxes[1].box
    # Words are placed on whole pixels, and their edges are smoothed.
    room = box.inset(-1.5 / SCALE, -1.5 / SCALE)
    corners = [(ink[0] / SCALE, ink[1] / SCALE), (ink[2] / SCALE, ink[3] / SCALE)] if ink else []
    assert all(map(room.holds, corners))
    if "text-overflow" in [problem.code for problem in measured.problems]:
        blamed = blame([(card, "face", scene)], lambda _: measured.problems)
        assert any('"Imp"' in problem.message for problem in blamed)
        return
    content = scene.layers[1].content
    words = set_text(content, box.width, box.height).words
    shown = "".join(atom.text for _, _, word in words for atom in word.atoms)
    typed = "".join(span.text for span in content.spans)
    # Any character may be followed by the hyphen of a broken word.
    wanted = "".join(re.escape(c) + "-?" for c in re.sub(r"[\s\u200b\xad]", "", typed))
    assert re.fullmatch(wanted, re.sub(r"[\s\u200b]", "", shown))


@pytest.fixture(scope="module")
def renderers(tmp_path_factory):
    return style_renderers(tmp_path_factory.mktemp("styles"))


@settings(max_examples=200)
@given(st.sampled_from(list(STYLES)), TEXTS)
@example("narrow", "*{fire}* fjord {fire}")
def test_every_glyph_is_inside_its_box_and_all_is_shown_or_a_warning_names_the_card(
    renderers, style, text
):
    assert_inside_or_warned(renderers[style], text)


@pytest.mark.parametrize(
    ("file", "title"), [("sky-port_two.csv", "sky port two"), ("X-Ray.csv", "X-Ray")]
)
def test_a_back_prints_a_file_name_as_words(write, file, title):
    game = load_game(write({file: "name,text\nImp,Flies."}) / file)
    back = Renderer(game).scene(game.cards[0], "back")
    [text] = (layer.content for layer in back.layers if layer.name == "title")
    assert "".join(span.text for span in text.spans) == title
