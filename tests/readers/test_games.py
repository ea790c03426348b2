"""What GAME may be, and game folders."""

import pytest

from tts_tools.base.resources import example_games
from tts_tools.readers import load_game

SHEET = "Name,Count\nImp,3\nDodo,0\n"
CARDS = [("Imp", 3), ("Dodo", 0)]


def test_cards_shows_a_table_and_what_was_chosen(cli, write):
    sheet = "Name,Qty,Text\nImp,3,[bold]Hot\nDodo,0,Gone\n"
    output = cli("cards", write({"Mon jeu é.csv": sheet}) / "Mon jeu é.csv").output
    for part in ('copies from "Qty" (--count-column)', "[bold]Hot", "Dodo", "é: 2 cards, 3 copies"):
        assert part in output


def test_a_folder_needs_only_a_spreadsheet(write):
    clutter = {"~$cards.xlsx": "x", ".~lock.cards.ods#": "x", "._cards.csv": "x", "sums.csv": "x"}
    game = load_game(write({"Cards.CSV": SHEET, **clutter}))
    assert (game.name, game.problems) == ("game", ())
    assert [(deck.implicit, len(deck.cards())) for deck in game.decks] == [(True, 3)]


def test_of_two_spreadsheets_none_is_picked_in_silence(cards, write):
    result = cards(write({"cards.csv": SHEET, "cards.xlsx": SHEET}), status=1)
    assert 'file = "cards.csv"' in result.said


def test_a_game_left_out(cards, write, monkeypatch):
    assert "There is no game" in cards(status=1).said
    write(
        {"a/cards.csv": SHEET, "b/game.toml": "", "b/x.csv": "Name\nRat\n", "c/x.txt": ""}, "cards"
    )
    assert cards().counts == [*CARDS, ("Rat", 1)]
    assert cards("b").counts == [("Rat", 1)]
    monkeypatch.chdir("cards/a")
    assert cards().counts == CARDS


@pytest.mark.parametrize("name", example_games())
def test_bundled_games_are_read_by_name_without_a_word(cards, name):
    result = cards(name)
    assert (len(result.counts) >= 18, result.codes) == (True, [])


def test_a_local_game_goes_before_a_bundled_one(cards, write):
    write({"cards.csv": SHEET}, "kort")
    assert cards("kort").counts == CARDS


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("krot", '"kort"?'), ("game/crds.csv", '"cards.csv"?'), ("x" * 300, "no such"), ("", "empty")],
    ids=lambda value: value[:15],
)
def test_a_missing_game_gets_the_nearest_name(cards, write, typed, advice):
    write({"cards.csv": SHEET})
    assert advice in cards(typed, status=1).said


def test_all_faults_come_in_one_run(cards, write):
    settings = 'nmae = "X"\n[[spreadsheet]]\nfile = ["a.csv", "gone.csv"]\ntext_column = "Txt"\n'
    folder = write({"game.toml": settings, "a.csv": f"{SHEET}Rat,few\n", "decks/a.txt": "2 Impp"})
    assert cards(folder, status=1).codes == [
        ("unknown-key", 1),
        ("missing-file", None),
        ("bad-count", 4),
        ("missing-column", None),
        ("unknown-card", 1),
    ]


def test_each_file_has_its_own_settings_and_flags_go_first(cards, write):
    settings = (
        '[[spreadsheet]]\nfile = "data\\New.csv"\n'
        '[[spreadsheet]]\nfile = "b.txt"\nheader_row = 0\nname_column = "B"\ncount_column = 1\n'
    )
    folder = write({"game.toml.txt": settings, "data/new.csv": SHEET, "b.txt": "2;Rat\n"})
    result = cards(folder)
    assert (result.counts, result.column("Name")[2]) == ([*CARDS, ("Rat", 2)], "Rat")
    assert {count for _, count in cards(folder, "--count-column", "none").counts} == {1}


def test_repeated_names_get_their_own_ids(write):
    game = load_game(write({"cards.csv": "Name,Cost\nImp,1\nIMP,2\nImp #2,3\n"}))
    assert [card.id for card in game.cards] == ["Imp", "IMP #3", "Imp #2"]


def test_a_folder_of_pictures(cards, write):
    names = ["10.png", "2.png", "Fall back.png", "Fire_Imp x3.JPG", "Fire_Imp-back.png", "back.png"]
    result = cards(write(dict.fromkeys([*names, "Thumbs.db", "._2.png", "Total.png"], "x")))
    assert result.counts == [("2", 1), ("10", 1), ("Fall back", 1), ("Fire Imp", 3), ("Total", 1)]
    assert result.column("face")[3] == "Fire_Imp x3.JPG"
    assert result.column("back")[2:4] == ["back.png", "Fire_Imp-back.png"]


def test_pictures_beside_a_spreadsheet(write):
    settings = '[spreadsheet]\nfile = ["cards.csv", "done"]'
    game = load_game(
        write({"game.toml": settings, "cards.csv": SHEET, "done/Rat[face,2].png": "x"})
    )
    rat = game.cards[2]
    assert (rat.name, rat.count, rat.fields[game.components[0].roles.face]) == (
        "Rat",
        2,
        "done/Rat[face,2].png",
    )
