"""The cell that the game cuts for a card holds that card's picture."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from PIL import Image, JpegImagePlugin

from tests.swatches import (
    HIDDEN,
    MARK,
    back_color,
    cut,
    face_color,
    local_path,
    near,
    read_json,
    swatch_files,
)
from tts_tools.compile.sheet_grid import largest_grid
from tts_tools.game.settings.sheets import SheetSettings
from tts_tools.game.sizes import CARD_SIZES


def build(cli, folder, *flags):
    (game,) = cli.json("build", folder, "--jobs", 1, *flags)["games"]
    return game, read_json(game["objects"][0])["ObjectStates"][0]


def shows_only(cell, color):
    """Corners too, where a sliver of a neighbour would be."""
    right, bottom = cell.width - 1, cell.height - 1
    points = [(0, 0), (right, 0), (0, bottom), (right, bottom), (right // 2, bottom // 2)]
    return all(near(cell.getpixel(point), color) for point in points)


@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(size=st.integers(1, 150), own_backs=st.booleans(), grid=st.sampled_from(["7x5", "10x7"]))
@example(size=1, own_backs=False, grid="7x5")
@example(size=35, own_backs=True, grid="7x5")
@example(size=36, own_backs=False, grid="7x5")
@example(size=70, own_backs=False, grid="10x7")
@example(size=150, own_backs=True, grid="10x7")
def test_each_cut_cell_holds_its_card(cli, write, size, own_backs, grid):
    folder = write(swatch_files([1] * size, own_backs=own_backs))
    _, pile = build(cli, folder, "--grid", grid, "--cell-width", 33, "--image-format", "png")
    cards = pile.get("ContainedObjects", [pile])
    assert pile["Name"] == ("Card" if size == 1 else "DeckCustom")
    assert [card["Nickname"] for card in cards] == [f"Card {n}" for n in range(size)]
    assert pile.get("DeckIDs", [cards[0]["CardID"]]) == [card["CardID"] for card in cards]
    for number, card in enumerate(cards):
        index, slot = divmod(card["CardID"], 100)
        sheet = pile["CustomDeck"][str(index)]
        assert card["CustomDeck"] == {str(index): sheet}
        assert shows_only(cut(sheet["FaceURL"], sheet, slot), face_color(number))
        assert sheet["UniqueBack"] == (own_backs and size > 1) != sheet["BackIsHidden"]
        if sheet["UniqueBack"]:
            last = sheet["NumWidth"] * sheet["NumHeight"] - 1
            assert shows_only(cut(sheet["BackURL"], sheet, slot), back_color(number))
            assert shows_only(cut(sheet["FaceURL"], sheet, last), HIDDEN)


@pytest.mark.parametrize(("columns", "rows"), [(7, 5), (10, 7)])
def test_the_grid_is_the_smallest_that_fits(columns, rows):
    full = largest_grid(CARD_SIZES["poker"], SheetSettings(columns=columns, rows=rows))
    sizes = {w * h for w in range(2, columns + 1) for h in range(2, rows + 1)}
    for cards in range(1, columns * rows + 1):
        grid = full.shrunk_to(cards)
        assert grid.slots == min(size for size in sizes if size >= cards)
        assert 2 <= grid.columns <= columns
        assert 2 <= grid.rows <= rows


@pytest.mark.parametrize("size", CARD_SIZES.values())
@pytest.mark.parametrize("chosen", [{}, {"columns": 10, "rows": 7}, {"cell_width": 750}])
def test_no_side_passes_4096_unless_both_grid_and_cell_are_forced(size, chosen):
    assert max(largest_grid(size, SheetSettings(**chosen)).pixels) <= 4096


def test_default_sheet(cli, write):
    _, pile = build(cli, write(swatch_files([1] * 35)))
    (sheet,) = pile["CustomDeck"].values()
    with Image.open(local_path(sheet["FaceURL"])) as picture:
        assert (picture.format, picture.size) == ("JPEG", (7 * 585, 5 * 819))
        assert JpegImagePlugin.get_sampling(picture) == 0


def test_an_oversized_sheet_is_a_warning(cli, write):
    folder = write(swatch_files([1] * 4, settings="[sheets]\ncell_width = 1500"))
    assert [p["code"] for p in cli.json("build", folder)["problems"]] == ["sheet-too-large"]


def test_copies_and_identical_rows_share_a_cell(cli, write):
    files = swatch_files([3, 0, 1])
    files["cards.csv"] += "\n" + files["cards.csv"].splitlines()[1].replace("Card 0,3", "Twin,1")
    game, pile = build(cli, write(files))
    assert game["cards"] == 3
    assert [card_id % 100 for card_id in pile["DeckIDs"]] == [0, 0, 0, 1, 0]
    assert pile["ContainedObjects"][-1]["GMNotes"] == "Swatches/Twin"


def test_a_landscape_card_lies_turned_in_a_portrait_cell(cli, write):
    _, pile = build(cli, write(swatch_files([2], size="[88.9, 63.5]")))
    (sheet,) = pile["CustomDeck"].values()
    cell = cut(sheet["FaceURL"], sheet, 0)
    assert (pile["SidewaysCard"], cell.size) == (True, (585, 819))
    assert near(cell.getpixel((cell.width // 4, cell.height * 3 // 4)), MARK)


def test_an_edited_card_gives_its_sheet_a_new_name(cli, write):
    files = swatch_files([1, 1])
    before, _ = build(cli, write(files))
    files["cards.csv"] = files["cards.csv"].replace("#282828", "#ff2828")
    after, _ = build(cli, write(files))
    (gone,) = set(before["images"]) - set(after["images"])
    assert "faces" in gone
    assert not Path(gone).exists()
