"""Tables that lie side by side in one tab."""

import pytest

from tests.readers.books import xlsx

UNEVEN = "Heroes,,,Monsters,\nName,Qty,,Name,Qty\nAda,2,,Imp,3\nBo,1,,Rat,4\n,,,Bat,5\n"
EVEN = "Name,Cost,,Name,Cost\nImp,1,,Rat,2\nElf,3,,Bat,4\n"
LEFT, BOTH = ["Imp", "Elf"], ["Imp", "Elf", "Rat", "Bat"]


def names(result):
    return [name for name, _ in result.counts]


def test_tables_of_different_lengths_are_components(read):
    result = read(UNEVEN)
    assert result.counts == [("Ada", 2), ("Bo", 1), ("Imp", 3), ("Rat", 4), ("Bat", 5)]
    assert [card["component"] for card in result["cards"]] == 2 * ["Heroes"] + 3 * ["Monsters"]
    assert result.codes == []


def test_a_table_of_nothing_but_numbers(read):
    result = read("Type,Level,Qty,,Level,Value,Qty\nHire,1,2,,1,5,3\nFire,2,4,,1,9,2\n,,,,2,5,1\n")
    assert [count for _, count in result.counts] == [2, 4, 3, 2, 1]


@pytest.mark.parametrize("sheet", [EVEN, EVEN.replace(",,", ",")])
@pytest.mark.parametrize(
    ("settings", "expected", "codes"),
    [
        ("", LEFT, [("second-table", 1)]),
        ("[spreadsheet]\nside_by_side = false", LEFT, []),
        ("[spreadsheet]\nside_by_side = true", BOTH, []),
        ("[[components]]\nname = 'cards'\nside_by_side = true", BOTH, []),
    ],
)
def test_columns_that_keep_step_are_a_doubt(cards, write, sheet, settings, expected, codes):
    result = cards(write({"cards.csv": sheet, "game.toml": settings}))
    assert (names(result), result.codes) == (expected, codes)


def test_an_entry_takes_one_table_and_leaves_the_other(cards, write):
    settings = "[[components]]\nname = 'Few'\nwhere = 'qty < 3'"
    result = cards(write({"cards.csv": UNEVEN, "game.toml": settings}))
    assert names(result) == ["Imp", "Rat", "Bat", "Ada", "Bo"]


def test_a_named_tab_stays_one_table(read):
    book = xlsx([line.split(",") for line in EVEN.splitlines()[:2]] + [["Elf", "3"]])
    assert names(read(book)) == ["Imp", "Elf", "Rat"]
    named = read(book, "--tab", "Sheet1")
    assert (names(named), named.codes) == (LEFT, [("second-table", 1)])


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Cost,,HP,Text\nImp,1,,2,Bite\nElf,3,,,\n",
        "Name,Type,Count,,Type,Count\nImp,Foe,1,,Foe,3\nElf,Foe,2,,,\n",
    ],
    ids=["a spacer", "a tally"],
)
def test_other_columns_past_a_blank_one_make_no_cards(read, sheet):
    result = read(sheet)
    assert names(result) == LEFT
    assert "second-table" not in dict(result.codes)


def test_runs_of_strange_headers_under_their_own_titles(cards, write):
    sheet = "Ann,Move,Text,Bob,Move,Text\n,Kick,Deal one more now.,,Duck,Take one less now.\n"
    assert ("second-table", 1) in cards(write({"cards.csv": sheet})).codes
    assert len(cards(write({"game.toml": "[spreadsheet]\nside_by_side = true"}))["cards"]) == 2
