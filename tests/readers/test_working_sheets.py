"""Sheets that are also a designer's workbench: legends, spare rows, groups and spare tabs."""

import pytest

from tests.readers.books import ods, xlsx
from tts_tools.readers import load_game


def roles(write, text):
    return load_game(write({"cards.csv": text}) / "cards.csv").components[0].roles


def test_a_legend_beside_the_cards_is_not_shown(read, write):
    text = "Name,HP,,Legend,\n,,,,Draft\nImp,1,,,Done\nOgre,1,,,\nElf,1,,,\nOrc,1,,,\nRat,1,,,\n"
    assert read(text).codes == []
    assert roles(write, text).other == ()


def test_many_spare_rows_make_one_warning(read):
    result = read("Name,Type\nImp,Beast\n" + ",Spell\n" * 12)
    assert result.codes == [("row-left-out", 3)]
    assert "12 rows" in result.said


def test_a_lone_cell_above_each_group_is_a_heading(read):
    groups = "".join(
        f"{g}s,,\n{g} A,Draw.,2\n{g} B,Discard.,3\n,,\n" for g in ("Imp", "Elf", "Orc")
    )
    result = read("Name,Text,Count\n" + groups)
    assert [count for _, count in result.counts] == [2, 3] * 3
    assert result.codes == []


def test_stacked_tables_with_reworded_headers_are_components(read):
    text = (
        "Mazo,Nombre del Héroe,Nivel,Habilidad Especial\nHéroes,Ana,Alto,Ama\nHéroes,Bo,Uno,Ve\n"
        "Mazo,Nombre del Arma,Descripción,Habilidad Especial\nArmas,Hacha,Pesada,Corta\n"
    )
    assert [card["component"] for card in read(text)["cards"]] == ["Héroes", "Héroes", "Armas"]


def test_a_colour_is_no_name(read):
    assert read("value,color,symbol\n2,#FF0000,sun.png\n1,#0000FF,moon.png\n").counts == [
        ("sun", 1),
        ("moon", 1),
    ]


def test_a_spread_of_numbers_beside_stats_is_no_doubtful_count(read):
    rows = "".join(f"Imp {n},1,1,{n * 5 % 7 + 1}\n" for n in range(14))
    assert read("Name,Attack,Health,Dread\n" + rows).codes == []


def test_lettered_row_numbers_are_not_shown_and_roman_levels_are_stats(write):
    rows = "".join(f"d{n},Imp {n},II\n" for n in range(1, 8))
    found = roles(write, "did,Name,Level\n" + rows)
    assert (found.stats, found.other) == (("Level",), ())


def test_every_tab_leaves_out_the_removed_cards(read):
    names = {"Heroes": "Ann", "Removed Cards": "Bob", "Old Gods": "Ra"}
    result = read(xlsx({t: [["Name", "Cost"], [n, 1]] for t, n in names.items()}), "--tab", "*")
    assert result.counts == [("Ann", 1), ("Ra", 1)]
    assert 'Left out: "Removed Cards"' in result.said


def test_a_score_sheet_yields_to_a_tab_of_cards(read):
    book = {"Scores": [["Name", "Points"], ["Ann", 3]], "Event cards": [["Name", "Text"], ["Rain"]]}
    assert read(xlsx(book)).counts == [("Rain", 1)]


@pytest.mark.parametrize(
    "save", [xlsx, ods, lambda rows: "\n".join(f"{name},{count}" for name, count in rows)]
)
def test_a_total_does_not_count_towards_the_limit(read, save):
    rows = [["Name", "Count"], ["Imp", 40_000], ["Ogre", 60_000]]
    assert len(read(save([*rows, ["Total", 100_000]])).counts) == 2
    assert read(save([*rows, ["Elf", 1]]), status=1).codes == [("too-large", 3)]
