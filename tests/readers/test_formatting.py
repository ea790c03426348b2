"""What a designer sees in a workbook's cells, the same in Excel's format and LibreOffice's."""

import base64
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.readers.books import zipped
from tests.render.support import BLUE, RED, encoded
from tts_tools.game.styled import UNSTYLED, CellStyle, as_typed, styled_text, with_marks
from tts_tools.readers import load_game
from tts_tools.render import Renderer, plain_text
from tts_tools.render.scene import Picture, Text

# Each style as XlsxWriter and as OpenDocument spell it.
STYLES = {
    "bold": ({"bold": True}, 'fo:font-weight="bold"'),
    "italic": ({"italic": True}, 'fo:font-style="italic"'),
    "red": ({"font_color": "#cc0000"}, 'fo:color="#cc0000"'),
    "yellow": ({"font_color": "#ffff00"}, 'fo:color="#ffff00"'),
    "white": ({"font_color": "#ffffff"}, 'fo:color="#ffffff"'),
    "struck": ({"font_strikeout": True}, 'style:text-line-through-type="single"'),
    "raised": ({"font_script": 1}, 'style:text-position="super 58%"'),
    "lowered": ({"font_script": 2}, 'style:text-position="-33% 58%"'),
}
PNG = {color: encoded(Image.new("RGB", (16, 16), color)) for color in (RED, BLUE)}
LAYOUT = """
[layers.text]
text = "{{ text | replace('b', 'b') }}"
[layers.art]
image = "{{ auto_art }}"
"""


def excel(rows, pictures=(), in_cell=False):
    """A cell is text, `(text, style)`, or a list of those. A picture is (row, column, colour)."""
    saved = io.BytesIO()
    with pytest.importorskip("xlsxwriter").Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        fonts = {name: book.add_format(style[0]) for name, style in STYLES.items()}
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if isinstance(cell, list):
                    runs = ([r] if isinstance(r, str) else [fonts[r[1]], r[0]] for r in cell)
                    sheet.write_rich_string(y, x, *(part for run in runs for part in run))
                else:
                    sheet.write(
                        y, x, *([cell] if isinstance(cell, str) else [cell[0], fonts[cell[1]]])
                    )
        for y, x, color in pictures:
            add = sheet.embed_image if in_cell else sheet.insert_image
            add(y, x, "a.png", {"image_data": io.BytesIO(PNG[color])})
    return saved.getvalue()


def document(rows, pictures=(), flat=True, shapes=""):
    def frame(color):
        data = f"<office:binary-data>{base64.b64encode(PNG[color]).decode()}</office:binary-data>"
        image = (
            f"<draw:image>{data}" if flat else f'<draw:image xlink:href="Pictures/{color[0]}.png">'
        )
        return f'<draw:frame svg:y="0cm" svg:height="0.4cm">{image}</draw:image></draw:frame>'

    def span(run):
        return (
            run
            if isinstance(run, str)
            else f'<text:span text:style-name="{run[1]}">{run[0]}</text:span>'
        )

    def cell(y, x, value):
        style = f' table:style-name="{value[1]}"' if isinstance(value, tuple) else ""
        text = value[0] if style else "".join(map(span, value))
        over = "".join(frame(color) for *place, color in pictures if place == [y, x])
        return f"<table:table-cell{style}>{over}<text:p>{text}</text:p></table:table-cell>"

    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {style[1]}/></style:style>'
        for name, style in STYLES.items()
    )
    body = "".join(
        f"<table:table-row>{''.join(cell(y, x, v) for x, v in enumerate(row))}</table:table-row>"
        for y, row in enumerate(rows)
    )
    return (
        f'<?xml version="1.0"?><office:document><office:automatic-styles>{styles}'
        f'</office:automatic-styles><office:body><table:table table:name="Cards">{shapes}{body}'
        "</table:table></office:body></office:document>"
    )


def libre(rows, pictures=()):
    files = {f"Pictures/{color[0]}.png": content for color, content in PNG.items()}
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": document(rows, pictures, flat=False), **files})


def faces(write, book, files=None):
    folder = write({"cards.xlsx": book, "layouts/face.toml": LAYOUT, **(files or {})})
    game = load_game(folder)
    renderer = Renderer(game)
    return game, [[layer.content for layer in renderer.scene(c).layers] for c in game.cards]


def styled(face):
    """The spans that differ from the layer's own style."""
    spans = [span for content in face if isinstance(content, Text) for span in content.spans]
    found = ((s.text, s.bold, s.italic, s.color and s.color[:3], s.rise) for s in spans)
    return [span for span in found if any(span[1:])]


def art(face):
    pictures = [content.asset.path for content in face if isinstance(content, Picture)]
    return pictures[0].read_bytes() if pictures else None


@pytest.mark.parametrize("save", [excel, libre])
def test_formatted_words_reach_the_card_and_fields_stay_plain(write, save):
    texts = [
        [("Guard. ", "bold"), "Gain ", ("2 red", "red"), (" *now", "italic")],
        ["Deal ", ("3", "struck"), "2 ", ("big", "struck"), " hits."],
        ["Score 2", ("3", "raised"), " of H", ("2", "lowered"), "O."],
        [("Ghost", "white"), " and ", ("sun", "yellow")],
        ("All bold.", "bold"),
    ]
    game, shown = faces(write, save([["Name", "Text"], *zip("ABCDE", texts, strict=True)]))
    assert [card.fields["Text"] for card in game.cards[:3]] == [
        "Guard. Gain 2 red *now",
        "Deal 2 hits.",
        "Score 23 of H2O.",
    ]
    assert list(map(styled, shown)) == [
        [
            ("Guard. ", True, False, None, 0),
            ("2 red", False, False, (204, 0, 0), 0),
            *((part, False, True, None, 0) for part in (" ", "*", "now")),
        ],
        [],
        [("3", False, False, None, 0.33), ("2", False, False, None, -0.14)],
        [("sun", False, False, (144, 144, 0), 0)],
        [("All bold.", True, False, None, 0)],
    ]
    assert not game.problems


@pytest.mark.parametrize("save", [excel, libre])
def test_a_column_or_a_row_in_one_style_is_decoration_and_a_struck_row_is_named(write, save):
    rows = [
        [("Name", "bold"), ("Text", "bold")],
        ["Ant", ("Dig.", "italic")],
        ["Bee", ("Fly.", "italic")],
        ["Cat", ("Nap.", "italic")],
        [("Dog", "red"), ("Bark.", "red")],
        [("Eel", "struck"), ("Swim.", "struck")],
    ]
    game, shown = faces(write, save(rows))
    assert list(map(styled, shown)) == [[]] * 4
    assert [(problem.code, problem.line) for problem in game.problems] == [("struck-out", 6)]


@pytest.mark.parametrize("save", [excel, libre, document, lambda *a: excel(*a, in_cell=True)])
def test_pictures_in_or_over_cells_are_the_rows_art(write, save):
    rows = [["Name", "Art", "Text"], ["Ant", "", "Dig."], ["Bee", "", "Fly."], ["Cat", "", "Nap."]]
    game, shown = faces(write, save(rows, [(1, 1, RED), (3, 1, BLUE)]))
    assert (list(map(art, shown)), game.problems) == ([PNG[RED], None, PNG[BLUE]], ())


@pytest.mark.parametrize("save", [excel, libre])
def test_a_picture_over_text_is_art_too_a_logo_is_not_and_a_stray_one_is_named(write, save):
    rows = [["Name", "Text"], ["Ant", "Dig."], ["Bee", "Fly."], ["", ""], ["", ""]]
    game, shown = faces(write, save(rows, [(0, 0, BLUE), (1, 0, RED), (2, 1, BLUE), (4, 1, RED)]))
    assert list(map(art, shown)) == [PNG[RED], PNG[BLUE]]
    assert [(problem.code, problem.line) for problem in game.problems] == [
        ("picture-passed-over", 5)
    ]


@pytest.mark.parametrize("save", [excel, libre])
def test_pictures_to_the_left_of_a_bare_list_of_names_are_its_art(write, save):
    rows = [["", "Name"], ["", "Ant"], ["", "Bee"]]
    game, shown = faces(write, save(rows, [(1, 0, RED), (2, 0, BLUE)]))
    assert ([card.name for card in game.cards], game.problems) == (["Ant", "Bee"], ())
    assert list(map(art, shown)) == [PNG[RED], PNG[BLUE]]


def test_a_chart_in_a_flat_file_is_no_tab(write):
    data = '<table:table table:name="local"><table:table-row/></table:table>'
    chart = (
        f"<table:shapes><draw:frame><draw:object>{data}</draw:object></draw:frame></table:shapes>"
    )
    game, _ = faces(write, document([["Name", "Text"], ["Ant", "Dig."]], shapes=chart))
    assert ([card.name for card in game.cards], game.problems) == (["Ant"], ())


def test_a_formatted_cell_compares_counts_and_names_files_as_its_text(write):
    layout = """
    [layers.text]
    when = "name == 'ant' and cost + 1 == 3"
    text = "{{ name[0] }}{{ name[1:] }} {{ name | length }}"
    [layers.art]
    image = "{{ name }}.png"
    """
    rows = [["Name", "Cost", "Text"], [["A", ("nt", "bold")], ("2", "red"), "Dig."]]
    files = {"layouts/face.toml": layout, "Ant.png": PNG[RED], "game.toml": '[replace]\nA = "E"'}
    _, (face,) = faces(write, excel(rows), files)
    assert ([s.text for s in face[1].spans], art(face)) == (["Ant 3"], PNG[RED])


STYLE = st.tuples(st.booleans(), st.sampled_from(["", "0a1b2c"])).map(
    lambda pair: CellStyle(bold=pair[0], color=pair[1])
)


@given(st.lists(st.tuples(st.text("abé 3"), STYLE | st.just(UNSTYLED))))
def test_marks_come_off_without_a_trace(runs):
    plain = "".join(text for text, _ in runs)
    marked = with_marks(styled_text(plain, runs), {"a": "b", "b": "a"})
    assert as_typed(marked) == plain
    assert plain_text(marked) == plain.translate(str.maketrans("ab", "ba"))
