"""A project that was made with other tools, taken over as it lies."""

import io

import pytest
from PIL import Image, ImageDraw

from tests.render.support import RED, Look, encoded
from tts_tools import api
from tts_tools.compile import compile_game
from tts_tools.render import draw
from tts_tools.render.fonts import font_file
from tts_tools.render.rulebook.document import Figures, Prose, Tabulation, words_of
from tts_tools.render.rulebook.pagination import Book
from tts_tools.render.rulebook.strips import PictureMark, WordMark

DOT = encoded(Image.new("RGB", (40, 20), RED))
BOARD = '[[components]]\nname = "cards"\n[[components]]\nname = "map"\ntype = "board"\n'
WITH_BOARD = {"game.toml": BOARD, "cards.csv": "name\nImp\n", "map.csv": "name\nValley\n"}


def compiled(write, files):
    return compile_game(api.load(write(files)))


def test_a_spreadsheet_in_a_subfolder_is_pointed_out_and_stays_there(cli, write):
    folder = write({"tools/tools.csv": "name\nSaw\n"}, "town")
    assert "tools/tools.csv" in cli("cards", folder, status=1).output
    cli("new", folder, "--from", folder / "tools" / "tools.csv")
    game = api.load(folder)
    assert (game.name, game.cards[0].file) == ("town", folder / "tools" / "tools.csv")
    assert not (folder / "tools.csv").exists()


def test_a_file_name_is_found_in_folders_of_any_name(write):
    look = Look(write, '[layers.a]\nimage = "dot.png"', {"parts/frames/old/dot.png": DOT})
    assert (look.codes, look.at(30, 40)) == ([], RED)


def test_values_hold_lists(write):
    layout = (
        '[values]\nspots = { by = "form", pair = [[5, 6], [25, 36]], otherwise = [] }\n'
        '[layers.dot]\nrepeat = "spots"\nstep = [0, 0]\nfill = "red"\n'
        'box = ["{{ item[0] + 1 }}", "{{ item[1] }}", 4, 4]'
    )
    assert [each.box[:2] for each in Look(write, layout, form="pair").boxes] == [(6, 6), (26, 36)]


def test_a_fault_of_many_rows_is_told_once(cli, write):
    rows = "".join(f"Card {n},{'gone' if n else 'lost'}.png\n" for n in range(6))
    folder = write({"cards.csv": f"name,art\n{rows}"})
    said = cli("validate", folder).stderr
    assert (said.count("gone.png"), said.count("lost.png")) == (1, 1)
    assert "The same in 4 more rows: 4, 5, 6, 7" in said
    assert len(cli.json("validate", folder)["problems"]) == 6


def restyled(style, weight):
    from fontTools.ttLib import TTFont

    font = TTFont(font_file("Marcellus"))
    font["OS/2"].usWeightClass = weight
    for record in font["name"].names:
        record.string = {1: "Old", 2: style}.get(record.nameID, record.string)
    font.save(data := io.BytesIO())
    return data.getvalue()


def test_fonts_that_misstate_their_weights_go_by_their_styles(write):
    files = {"fonts/a.ttf": restyled("Light", 400), "fonts/b.ttf": restyled("Regular", 400)}
    look = Look(write, '[layers.a]\ntext = "Imp"\nfont = "Old"', files)
    family = look.scene.layers[-1].content.fonts.families[0]
    assert [family.closest(weight, False).path.stem for weight in (300, 400)] == ["a", "b"]


@pytest.mark.parametrize(
    ("pixels", "size"),
    [((3075, 1575), (254, 127)), ((200, 300), (304.8, 457.2)), ((225, 225), (457.2, 457.2))],
)
def test_a_finished_board_tells_its_size(write, pixels, size):
    board = {"map.csv": "name,face\nValley,v.png\n", "v.png": encoded(Image.new("L", pixels))}
    made = compiled(write, WITH_BOARD | board)
    found = made.renderer.size(made.game.cards[-1])
    assert ((found.width, found.height), list(made.problems)) == (size, [])


def test_a_spot_on_a_board_leaves_the_rest_of_the_table_as_it_was(write):
    spot = '[[table.places]]\nname = "Port"\non = "map"\nbox = [5, 5, 90, 90]\n'
    before = compiled(write, WITH_BOARD).table.plan
    after = compiled(write, WITH_BOARD | {"game.toml": BOARD + spot}).table.plan
    assert after.seats == before.seats
    assert [place.id for place in after.places] == ["port", "play", "deck", "discard"]


def test_a_cut_out_token_gets_its_rim_as_bleed_and_its_face_as_back(write):
    disc = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(disc).ellipse((0, 0, 199, 199), "blue", RED, 10)
    settings = '[[components]]\nname = "coins"\ntype = "token"\n'
    files = {"game.toml": settings, "coins.csv": "name,face\nCoin,c.png\n", "c.png": encoded(disc)}
    made = compiled(write, files)
    face, back = (made.renderer.scene(made.game.cards[0], side) for side in ("face", "back"))
    assert back.key == face.key
    image = draw(face, (250, 250), 3.175)
    assert [image.getpixel(p) for p in ((40, 40), (125, 1), (125, 125))] == [RED, RED, (0, 0, 255)]


def test_a_row_typed_twice_is_no_clash_of_names(write):
    rows = "name,text\nStorm,Wind\nStorm,Wind\nStorm,Hail\n"
    found = compiled(write, {"cards.csv": rows}).problems
    assert [(problem.code, problem.line) for problem in found] == [("repeated-name", 4)]


def rules(write, text):
    return compiled(write, {"cards.csv": "name\nImp\n", "dot.png": DOT, "rules.md": text}).rulebook


def test_rules_may_have_a_table_in_html(write):
    table, after = rules(
        write,
        '<table width="100%">\n<tr><th>Tile<th>Rank</th></tr>\n<!-- <tr><td>old -->\n'
        '<tr><td><img src="dot.png" height="48"><td>1. <b>Top</b>\n<tr><td>-\n</table>\nAfter',
    ).blocks
    assert (type(table), words_of(after.passages)) == (Tabulation, "After")
    cells = [block for row in table.rows for cell in row for block in cell]
    texts = [words_of(block.passages) for block in cells if isinstance(block, Prose)]
    assert texts == ["Tile", "Rank", "1. Top", "-"]
    [shown] = (block.figures[0] for block in cells if isinstance(block, Figures))
    assert shown.size == pytest.approx((25.4, 12.7))


def test_words_that_lead_up_to_a_picture_stay_on_its_page(write):
    document = rules(write, "Word.\n\n" * 12 + 'It looks like:\n\n![](dot.png "100%")')
    last = Book(document, 105, 100).pages[-1].marks
    picture = next(mark for mark in last if isinstance(mark, PictureMark))
    assert any(isinstance(mark, WordMark) and mark.box.y < picture.box.y for mark in last)
