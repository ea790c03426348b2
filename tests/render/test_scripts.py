"""Emoji, other scripts and long words, judged by where the glyphs land."""

import subprocess
import sys

import pytest

from tests.render.support import SCALE
from tts_tools.render.text.fitting import set_text
from tts_tools.render.text.shaping import shape

BOX = '[layers.rules]\ntext = "{{ text }}"\nbox = [5, 10, 50, 40]\n'
NARROW = '[layers.rules]\ntext = "{{ text }}"\nbox = [5, 5, 26, 60]\nfont_size = 12\n'


def atoms_by_line(card):
    """From left to right."""
    layer = card.scene.layers[-1]
    setting, rows = set_text(layer.content, layer.box.width, layer.box.height), {}
    for x, y, word in setting.words:
        em = setting.size * 25.4 / 72
        rows.setdefault(y, []).extend((x + atom.ink[0] * em, atom) for atom in word.atoms)
    return [[atom for _, atom in sorted(row, key=lambda p: p[0])] for row in rows.values()]


def lines(card, gap=" "):
    return [gap.join(atom.text for atom in row) for row in atoms_by_line(card)]


@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [
        ("גרום 12 נזק.", "נזק. 12 גרום"),
        ("أضف Fire Bolt إلى يدك.", "يدك. إلى Fire Bolt أضف"),
        ("Play דרקון אדום now.", "Play אדום דרקון now."),
        ("שלוף Fire Bolt.", ". Fire Bolt שלוף"),
        ("שלוף 1 2 🔥 **קלף**", "קלף 🔥 2 1 שלוף"),
        ("Imp גורם נזק רב", "רב נזק גורם Imp"),
    ],
)
def test_words_stand_in_reading_order(look, typed, from_the_left):
    card = look(BOX, text=typed)
    assert (card.codes, lines(card)) == ([], [from_the_left])


def test_letters_run_from_the_right_and_brackets_face_inwards(look):
    [[atom]] = atoms_by_line(look(BOX, text="(אב)."))
    drawn = [glyph.id for glyph in sorted(atom.shaped.glyphs, key=lambda glyph: glyph.x)]
    assert drawn == [shape(atom.style.face, letter).glyphs[0].id for letter in ".(בא)"]


def test_arabic_joins_across_a_change_of_colour(look):
    def glyphs(text):
        [row] = atoms_by_line(look(BOX, text=text))
        return [glyph.id for atom in row for glyph in atom.shaped.glyphs]

    assert glyphs("<color=red>س</color>حب") == glyphs("سحب")


def test_right_to_left_wraps_from_its_first_word_and_keeps_to_the_right(look):
    card = look(NARROW, text="אחת שתיים שלוש ארבע חמש")
    assert " ".join(lines(card)[::-1]).split()[::-1] == "אחת שתיים שלוש ארבע חמש".split()  # noqa: SIM905
    assert len(lines(card)) > 1
    assert look(BOX, text="אב").ink[2] == pytest.approx(55, abs=0.4)
    assert look(BOX + 'align = "left"', text="אב").ink[0] == pytest.approx(5, abs=0.4)


def test_thai_breaks_between_words_at_full_size(look):
    words = ["เมื่อ", "การ์ด", "ใบ", "นี้", "เข้า", "สู่", "สนาม"] * 3
    card = look(NARROW, text="".join(words))
    assert (card.codes, card.boxes[0].font_size) == ([], 12)
    assert " ".join(lines(card)).split() == words
    assert len(lines(card)) > 2


def test_a_long_word_is_hyphenated_in_its_language_before_anything_shrinks(look):
    card = look(NARROW, text="Draw a card for each misunderstandingly played spell.")
    assert card.boxes[0].font_size == 12
    assert lines(card)[1:3] == ["each misunder-", "standingly"]
    text = "Take one misunderstandingly played spell."
    finnish = look(NARROW, {"game.toml": '[look]\nlanguage = "fi"'}, text=text)
    assert finnish.boxes[0].font_size < 12, "there is no dictionary, and no other is used"
    german = look(NARROW, text="Ziehe eine Schadensverhinderungskarte und lege sie ab.")
    assert lines(german)[1:3] == ["Schadensver-", "hinderungs-"]


def test_soft_hyphens_are_obeyed_and_otherwise_unseen(look):
    text = "Eine Schadens\xadverhinderungs\xadzauber\xadkarte."
    assert lines(look(NARROW, text=text)) == ["Eine Schadens-", "verhinderungs-", "zauberkarte."]
    assert look(BOX, text="Zauber\xadkarte").image == look(BOX, text="Zauberkarte").image


def test_a_title_shrinks_a_little_rather_than_break_and_an_address_gets_no_hyphen(look):
    assert lines(look(NARROW, text="Misunderstanding")) == ["Misunderstanding"]
    assert "-" not in "".join(lines(look(NARROW, text="Go and see misunderstanding.example")))


@pytest.mark.parametrize("emoji", ["🔴", "❤️", "👍🏽", "🧙\u200d♀️", "🇫🇷", "1️⃣", "🪙", "🛡"])
def test_an_emoji_is_one_picture_in_colour_and_is_credited(look, emoji):
    card = look(BOX + "font_size = 30", text=emoji)
    assert card.codes == []
    assert card.boxes[0].ink.width == pytest.approx(30 * 25.4 / 72, abs=0.1)
    assert any(max(color) - min(color) > 80 for _, color in card.image.getcolors(10**5))
    assert "Twemoji" in {credit.name for credit in card.renderer.credits()}


def test_signs_that_are_text_keep_the_colour_of_the_text(look):
    card = look(BOX, text="♥ ★ © ⚔ 1 #")
    assert all(len(set(color)) == 1 for _, color in card.image.getcolors())
    assert "Twemoji" not in {credit.name for credit in card.renderer.credits()}


def test_a_white_emoji_shows_on_white(look):
    assert look(BOX + "font_size = 30", text="⚪").image.convert("L").getextrema()[0] < 160


@pytest.mark.parametrize("font", ["Alegreya Sans", "Cinzel", "Lilita One"])
def test_a_missing_character_is_marked(look, font):
    card = look(f'{BOX}font = "{font}"', text="ᚠ")
    assert card.codes == ["missing-glyph"]
    assert (card.ink[2] - card.ink[0]) * SCALE > 8


def test_latin_text_loads_none_of_the_libraries(write):
    folder = write({"cards.csv": "name,text\nImp,Déjà vu: first-strike → ♥ “now”."})
    code = (
        "import sys, pathlib, tts_tools.readers as r, tts_tools.render as d\n"
        "assert not d.Renderer(r.load_game(pathlib.Path(sys.argv[1]))).check()\n"
        "assert not {'bidi', 'icu4py', 'pyphen'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, folder / "cards.csv"], check=True)
