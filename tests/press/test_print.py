"""`print`: the PDFs, measured as pictures."""

import re
from pathlib import Path

import pytest
import zxingcpp
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.press.measuring import sheets, sides_by_page
from tests.swatches import back_color, swatch_files
from tests.swatches import face_color as swatch_color
from tests.this_computer import needs_cjk


def face_color(number):
    return swatch_color(colourful(number))


def colourful(number):
    """Card 0 is grey, like the edges of the page's lettering, so these tests leave it out."""
    return number + 1


def print_swatches(cli, write, counts, *flags, **game):
    folder = write(swatch_files([0, *counts], own_backs=True, **game))
    return cli.json("print", folder, "--jobs", 1, *flags)["files"]


@pytest.mark.parametrize(
    ("size", "paper", "expected"),
    [('"poker"', "a4", (63.5, 88.9)), ('"standard"', "letter", (63, 88))],
)
def test_a_card_has_its_exact_size(cli, write, size, paper, expected):
    (pdf,) = print_swatches(cli, write, [1], "--paper", paper, "--marks", "none", size=size)
    left, top, right, bottom = sheets(pdf, dpi=508)[0].box_of(face_color(0))
    assert (right - left, bottom - top) == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize(
    ("flags", "pages", "paper"),
    [
        ("--paper a4", [9, 9, 1], (210, 297)),
        ("--paper letter", [9, 9, 1], (215.9, 279.4)),
        ("--paper a4 --bleed 3.175", [8, 8, 3], (297, 210)),
        ("--paper letter --bleed 3.175", [6, 6, 6, 1], (279.4, 215.9)),
        ("--paper a3", [18, 1], (420, 297)),
        ("--paper 20x20cm", [4, 4, 4, 4, 3], (200, 200)),
        ("--paper a4 --style fold", [8, 8, 8, 8, 6], (297, 210)),
    ],
)
def test_as_many_as_fit_with_counts_honoured(cli, write, flags, pages, paper):
    (pdf,) = print_swatches(cli, write, [12, 0, 7], *flags.split())
    assert [len(page) for page in sides_by_page(pdf)] == pages
    (first,) = sheets(pdf, most=1)
    assert (first.width, first.height) == pytest.approx(paper, abs=0.01)
    stored = re.findall(rb"/BBox \[(?:0 0 63.5|-3.175) ", Path(pdf).read_bytes())
    assert len(stored) == (4 if "fold" in flags else 2)


@settings(max_examples=14)
@given(
    count=st.integers(1, 11),
    paper=st.sampled_from(["a4", "letter", "a3", "a5"]),
    way=st.sampled_from(["long", "short", "fold"]),
    bleed=st.sampled_from([0, 3]),
    gap=st.sampled_from([0, 2]),
    size=st.sampled_from(['"poker"', '"mini"', "[88.9, 63.5]"]),
)
@example(count=10, paper="a4", way="long", bleed=0, gap=0, size='"poker"')
@example(count=5, paper="letter", way="short", bleed=0, gap=0, size='"poker"')
@example(count=5, paper="a4", way="long", bleed=3, gap=0, size='"poker"')
@example(count=5, paper="a4", way="short", bleed=3, gap=0, size='"poker"')
@example(count=5, paper="letter", way="fold", bleed=0, gap=0, size='"poker"')
def test_every_back_lies_behind_its_own_front(cli, write, count, paper, way, bleed, gap, size):
    style = ["--style", "fold"] if way == "fold" else ["--style", "duplex", "--flip", way]
    flags = ["--paper", paper, "--bleed", bleed, "--gap", gap, *style]
    pages = sheets(print_swatches(cli, write, [1] * count, *flags, size=size)[0], dpi=38.1)
    leaves = zip(pages, pages, strict=True)
    if way != "fold":
        leaves = zip(pages[::2], pages[1::2], strict=True)
    found = 0
    for front, back in leaves:
        while found < count and (face := front.box_of(face_color(found))):
            behind = back.box_of(back_color(colourful(found)))
            left, top, right, bottom = face
            sideways = (way == "long") == (front.width < front.height)
            if way == "fold":
                sideways = abs(behind[1] - top) < 2
            mirrored = (left, front.height - bottom, right, front.height - top)
            if sideways:
                mirrored = (front.width - right, top, front.width - left, bottom)
            assert behind == pytest.approx(mirrored, abs=1.4)
            assert_top_edges_meet(front.marked_corner(face), back.marked_corner(behind), sideways)
            found += 1
    assert found == count


def assert_top_edges_meet(front_corner, back_corner, sideways):
    """Seen through the paper, an upright back has its top left behind the front's top right."""
    top_right = {(0, 0): (1, 0), (1, 0): (1, 1), (1, 1): (0, 1), (0, 1): (0, 0)}[front_corner]
    x, y = back_corner
    assert ((1 - x, y) if sideways else (x, 1 - y)) == top_right


def test_an_offset_moves_the_backs_only_and_calibration_is_separate(cli, write):
    flags = ["--style", "duplex", "--paper", "a4"]
    plain = sheets(print_swatches(cli, write, [1], *flags)[0], dpi=127)
    pdf, calibration = print_swatches(cli, write, [1], *flags, "--offset-x", 2, "--offset-y", -1)
    front, back = sheets(pdf, dpi=127)
    assert front.picture == plain[0].picture
    left, top, *_ = plain[1].box_of(back_color(1))
    assert back.box_of(back_color(1))[:2] == pytest.approx((left + 2, top - 1), abs=0.25)
    assert "--offset-x" in sheets(calibration)[1].text


@pytest.mark.parametrize("name", ["Swatches", "Żółć ゲーム"])
def test_the_margin_has_a_ruler_the_game_and_the_page(cli, write, name):
    files = swatch_files([10]) | {"game.toml": f'name = "{name}"\nversion = "0.3"'}
    (pdf,) = cli.json("print", write(files), "--paper", "a4")["files"]
    text = sheets(pdf)[1].text
    assert "50 mm" in text
    assert "page 2 of 2" in text
    assert f"{name} 0.3" in text


def test_each_style_of_marks_differs(cli, write):
    def ink(style):
        (page,) = sheets(print_swatches(cli, write, [9], "--marks", style, "--gap", 1)[0], dpi=127)
        return page.picture.tobytes()

    assert len({ink(style) for style in ("crosses", "margin", "lines", "none")}) == 4


@pytest.mark.parametrize(("locale", "paper"), [("en_US.UTF-8", "letter"), ("de_DE.UTF-8", "a4")])
def test_the_default_paper_follows_the_locale(cli, write, monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)
    assert print_swatches(cli, write, [1])[0].endswith(f"-{paper}.pdf")


def test_changed_prints_only_new_looks_and_added_copies(cli, write):
    def printed(counts, edit=("", "")):
        files = swatch_files(counts)
        files["cards.csv"] = files["cards.csv"].replace(*edit)
        pdfs = cli.json("print", write(files), "--changed")["files"]
        return sum(len(page) for pdf in pdfs for page in sides_by_page(pdf))

    assert printed([3, 2, 1]) == 6
    assert printed([3, 2, 1]) == 0
    assert printed([3, 4, 1]) == 2
    assert printed([3, 4, 1], ("#282828", "#ff2828")) == 3


def test_one_deck_or_some_cards(cli, write):
    folder = write(swatch_files([1, 2, 1]) | {"decks/Mine.txt": "4 Card 0\nCard 2"})
    for flags, copies in ((["--deck", "mine"], 5), (["--card", "card 1"], 2), ([], 4)):
        assert len(sides_by_page(cli.json("print", folder, *flags)["files"][0])[0]) == copies
    problems = cli.json("print", folder, "--deck", "Mien", "--card", "Crad 2", status=1)["problems"]
    assert [p["message"].split("Did you mean ")[1] for p in problems] == ['"Mine"?', '"Card 2"?']


def test_two_sizes_get_pages_of_their_own_that_face_one_way(cli, write):
    look = "[[look.cases]]\nwhen = \"name == 'Card 1'\"\nsize = 'tarot'"
    (pdf,) = cli.json("print", write(swatch_files([2, 5], settings=look)), "--paper", "a4")["files"]
    assert sides_by_page(pdf) == [[(63.5, 88.9)] * 2, [(69.85, 120.65)] * 4, [(69.85, 120.65)]]
    assert len({page.width for page in sheets(pdf)}) == 1


def test_a_card_larger_than_the_paper_or_a_wrong_paper_is_refused(cli, write):
    folder = write(swatch_files([1]))
    (problem,) = cli.json("print", folder, "--paper", "6x9cm", status=1)["problems"]
    assert "63.5 x 88.9 mm does not fit" in problem["message"]
    assert '"letter"' in cli("print", folder, "--paper", "lettre", status=2).stderr


def test_a_pdf_held_open_is_a_clear_error(cli, write, monkeypatch):
    (pdf,) = print_swatches(cli, write, [1])
    before, real_open = Path(pdf).read_bytes(), Path.open

    def as_on_windows(path, mode="r", *rest, **keys):
        if path == Path(pdf) and "+" in mode:
            raise PermissionError(13, "Permission denied", pdf)
        return real_open(path, mode, *rest, **keys)

    monkeypatch.setattr(Path, "open", as_on_windows)
    (problem,) = cli.json("print", write(swatch_files([2])), status=1)["problems"]
    assert (problem["file"], "close it" in problem["message"]) == (pdf, True)
    assert Path(pdf).read_bytes() == before


def test_low_ink_leaves_the_paper_nearly_white(cli):
    def darkness(*flags):
        pdf = cli.json("print", "kort", "--card", first, *flags)["files"][0]
        grey = sheets(pdf)[0].picture.convert("L")
        return sum((255 - level) * count for level, count in enumerate(grey.histogram()))

    first = cli.json("cards", "kort")["cards"][0]["name"]
    assert 0 < darkness("--low-ink") < darkness() / 4


def test_codes_scan_from_the_page_behind_the_right_card(cli):
    cards = cli.json("cards", "nftcg")["cards"][:3]
    flags = [part for card in cards for part in ("--card", card["name"])]
    pdf = cli.json("print", "nftcg", "--style", "duplex", "--paper", "a4", *flags)["files"][0]
    codes = zxingcpp.read_barcodes(sheets(pdf, dpi=150)[1].picture)
    right_to_left = sorted(codes, key=lambda code: -code.position.top_left.x)
    assert [code.text for code in right_to_left] == [card["fields"]["url"] for card in cards]


@needs_cjk
def test_the_rulebook_keeps_its_text_as_text(cli, write):
    rules = (
        "# Żółw\n\nRoll **two** <dice> & add.\n\n1. First\n   - Inner\n2. Second\n\n"
        "| Die | Result |\n|---|---|\n| 6 | Привет |\n\nゲーム 🎲\n"
    )
    result = cli.json("print", write(swatch_files([1]) | {"rules.md": rules}))
    text = sheets(result["files"][1])[0].text
    for words in ("Żółw", "Roll two <dice> & add.", "2. Second", "Inner", "Привет", "ゲーム"):
        assert words in text
    assert result["problems"] == []


def test_the_rulebook_leaves_out_front_matter_and_comments(cli, write):
    rules = "---\ntitle: Draft\n---\n<!-- Secret -->\n\nOne<BR>two\n"
    result = cli.json("print", write(swatch_files([1]) | {"rules.md": rules}))
    text = sheets(result["files"][1])[0].text
    assert text.splitlines()[-3:-1] == ["One", "two"]  # The last line is the page's number.
    assert "Draft" not in text
    assert "Secret" not in text


def test_rules_nested_too_deep_are_shown_as_typed(cli, write):
    rules = "*" * 3000 + "deep" + "*" * 3000
    result = cli.json("print", write(swatch_files([1]) | {"rules.md": rules}))
    assert [problem["code"] for problem in result["problems"]] == ["rulebook-failed"]
    assert "deep" in "".join("".join(s.text.split()) for s in sheets(result["files"][1]))
