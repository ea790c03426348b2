"""The rulebook, read back from its PDF."""

import io
import json
import re
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from tts_tools import api
from tts_tools.compile import compile_game
from tts_tools.game.paper import parse_paper
from tts_tools.render.rulebook.pagination import Book, booklet_order
from tts_tools.render.rulebook.writing import write_rulebook
from tts_tools.tts.table.rules_bbcode import to_bbcode

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)


def png(color, side):
    Image.new("RGB", (side, side), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


GAME = {
    "game.toml": 'name = "Tiny"\n[print]\npaper = "a4"\n[sheets]\ncell_width = 100',
    "cards.csv": "name,count,tint\nImp,2,#ff0000\nOrc,3,#404040\n",
    "layouts/face.toml": 'size = [20, 30]\n[layers.all]\nfill = "{{ tint }}"',
    "layouts/back.toml": '[layers.all]\nfill = "#ffff00"',
    "my pictures/set up.png": png(GREEN, 300),
    "icons/gem.png": png(BLUE, 32),
}


def pages_of(file):
    with pypdfium2.PdfDocument(file) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


@pytest.fixture
def compiled(write):
    return lambda rules, **more: compile_game(api.load(write(GAME | {"rules.md": rules} | more)))


@pytest.mark.parametrize(
    ("rules", "colors", "notebook"),
    [
        ("[[imp]]", {RED}, "[i]Imp[/i]"),
        ("Play [[Imp]] first.", set(), "Play [b]Imp[/b] first."),
        ("Look:\n[[back of Imp|Its back]]", {YELLOW}, "Look:\n\n[i]Imp: Its back[/i]"),
        ("| A |\n|---|\n| [[Imp]] |", {RED}, "[b]A[/b]\n[i]Imp[/i]"),
        ("![Start](my%20pictures/set%20up.png)", {GREEN}, "[i]Start[/i]"),
        ('![Start](my pictures\\Set Up.png "50%")', {GREEN}, "[i]Start[/i]"),
        ('<p align="center"><img src="my pictures/set up.png"></p>\n\nGo.', {GREEN}, "Go."),
        ("![[set up.png]]\n\nGo.", {GREEN}, "Go."),
        ("Pay 2{gem}.", {BLUE}, "Pay 2 gem."),
        ("Pay ![gems](icons/gem.png) now", {BLUE}, "Pay gems now"),
        ("`{gem}` \\{gem} `[[Imp]]`", set(), "{gem} {gem} [[Imp]]"),
        ("[[components]]", {RED}, "• 5 cards (2 × Imp, 3 × Orc)"),
    ],
)
def test_what_the_page_and_the_notebook_show(compiled, tmp_path, rules, colors, notebook):
    game = compiled(rules)
    assert game.problems == ()
    assert to_bbcode(game.rulebook.blocks) == notebook
    write_rulebook(tmp_path / "a.pdf", game.rulebook, parse_paper("a5"), 50)
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        seen = [color for _, color in pdf[0].render().to_pil().convert("RGB").getcolors(10**6)]
    near = {c for c in (RED, GREEN, BLUE, YELLOW) for s in seen if s == pytest.approx(c, abs=6)}
    assert near == colors


def test_faults_are_at_their_lines_for_every_command(cli, write):
    rules = "---\na: b\n---\n# T\n\nOne\n[[Impp]] {gemm}\n\n![](gone.png) ![](bad.png)\n\nᚠ"
    game = write(GAME | {"rules.md": rules, "bad.png": "no picture"})
    problems = cli.json("validate", game)["problems"]
    assert [(p["code"], p["line"], Path(p["file"]).name) for p in problems] == [
        ("unknown-card", 7, "rules.md"),
        ("unknown-icon", 7, "rules.md"),
        ("rulebook-picture", 9, "rules.md"),
        ("rulebook-picture", 9, "rules.md"),
        ("missing-glyph", None, "rules.md"),
    ]
    assert 'Did you mean "Imp"?' in problems[0]["message"]
    assert cli.json("print", game, "--jobs", 1)["problems"] == problems


def test_no_picture_comes_from_outside_the_game(compiled, write):
    write({"secret.png": png(GREEN, 300)}, "elsewhere")
    assert [p.code for p in compiled("![](../elsewhere/secret.png)").problems] == [
        "rulebook-picture"
    ]


def test_the_contents_lead_to_the_headings_and_the_booklet_folds(cli, write):
    parts = (f"## Part {c}\n\n" + "Some words to fill a line.\n\n" * 22 for c in "ABCD")
    game = write(GAME | {"rules.md": "# Tiny rules\n\n" + "".join(parts)})
    _, rules, booklet = cli.json("print", game, "--booklet", "--jobs", 1)["files"]
    pages = pages_of(rules)
    listed = re.findall(r"(Part \w|Components) (\d+)", pages[0])
    assert len(listed) == 5
    assert all(title in pages[int(number) - 1] for title, number in listed)
    with pypdfium2.PdfDocument(rules) as pdf:
        marks = [(m.get_title(), str(m.get_dest().get_index() + 1)) for m in pdf.get_toc()]
    assert marks == listed
    data = Path(rules).read_bytes()
    assert data.count(b"/FontFile2") == data.count(b"/Type /FontDescriptor") > 0
    assert data.count(b"/Subtype /Link") == 5
    sides = [re.findall(r"Tiny · (\d+)", side) for side in pages_of(booklet)]
    # Five pages on two sheets; the cover has no number.
    assert sides == [[], ["2"], ["3"], ["4", "5"]]


@pytest.mark.parametrize("leftwards", [False, True])
@pytest.mark.parametrize("count", [1, 4, 5, 11])
def test_a_folded_stack_reads_in_order(count, leftwards):
    sides = [side[::-1] if leftwards else side for side in booklet_order(count, leftwards)]
    sheets = list(zip(sides[::2], sides[1::2], strict=True))
    inwards = [page for front, back in sheets for page in (front[1], back[0])]
    outwards = [page for front, back in reversed(sheets) for page in (back[1], front[0])]
    assert inwards + outwards == [*range(count), *[None] * (-count % 4)]


def test_arabic_and_hebrew_stand_at_the_right(compiled, tmp_path):
    game = compiled("שלום עולם\n\nمرحبا")
    assert game.problems == ()
    write_rulebook(tmp_path / "a.pdf", game.rulebook, parse_paper("a5"))
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        text = pdf[0].get_textpage()
        assert "שלום" in text.get_text_range()
        assert text.get_charbox(0)[0] > pdf[0].get_width() * 0.7


@pytest.mark.parametrize(
    "rules",
    [
        "x" * 900,
        "".join(f"{'  ' * depth}- deep\n" for depth in range(9)) + "\n" + ">" * 15 + " quoted",
        "|a" * 60 + "|\n" + "|-" * 60 + "|\n" + "|word" * 60 + "|",
        "|a|b|\n|-|-|\n|" + "word " * 900 + "|b|",
        "[[Imp|A long caption for a card]] " * 40,
    ],
    ids=["word", "nesting", "columns", "cell", "cards"],
)
def test_nothing_runs_off_the_page(compiled, rules):
    book = Book(compiled(rules).rulebook, 105, 148)
    boxes = [mark.box for page in book.pages for mark in page.marks]
    assert min(box.x for box in boxes) >= 0
    assert max(box.right for box in boxes) <= 105
    assert max(box.bottom for box in boxes) <= 148


def test_the_table_gets_a_new_pdf_only_when_its_pages_change(cli, write):
    def rulebook(**files):
        built = cli.json("build", write(GAME | {"rules.md": "[[Imp]]"} | files), "--jobs", 1)
        save = json.loads(Path(built["games"][0]["save"]).read_bytes())
        return [o["CustomPDF"]["PDFUrl"] for o in save["ObjectStates"] if "CustomPDF" in o]

    first = rulebook()
    assert len(first) == 1
    assert rulebook(**{"cards.csv": GAME["cards.csv"].replace("#404040", "#505050")}) == first
    assert rulebook(**{"cards.csv": GAME["cards.csv"].replace("#ff0000", "#505050")}) != first
