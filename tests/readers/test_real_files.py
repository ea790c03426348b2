"""Other designers' spreadsheets, untouched and with no flags."""

import json

from python_calamine import CalamineWorkbook

from tts_tools.base.problems import has_errors
from tts_tools.readers import ReadOptions, load_game


def test_they_give_what_a_person_reads_in_them(reference):
    for file, expected in json.loads((reference / "real/expected.json").read_bytes()).items():
        game = load_game(reference / "real" / file)
        assert not has_errors(game.problems), file
        cards = game.components[0].cards
        assert len(game.components) == (18 if file == "coliseum.ods" else 1), file
        assert expected == {
            "tab": game.cards[0].tab,
            "cards": len(cards),
            "copies": sum(card.count for card in cards),
            "count_column": game.components[0].roles.count,
            "name_column": None
            if game.components[0].roles.name == "Column A"
            else game.components[0].roles.name,
            "first": game.cards[0].name,
            "last": cards[-1].name,
        }


def test_workbook_cells_agree_with_calamine(reference):
    for file in ("spider-monkey.xlsx", "bolt-rats.xlsx", "coliseum.ods"):
        path = reference / "real" / file
        with CalamineWorkbook.from_path(path) as book:
            tabs = {
                n: book.get_sheet_by_name(n, load_merged_cells=False).to_python(False)
                for n in book.sheet_names
            }
        for card in load_game(path, ReadOptions(tab="*")).cards:
            rows = tabs[card.tab]
            for header, value in zip(rows[0], rows[card.line - 1], strict=True):
                shown = card.fields.get(header, "")
                if isinstance(value, float):
                    assert abs(float(shown) - value) <= 0.05
                else:
                    assert shown.split() == value.split()
