"""Two games of one name, across commands."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.swatches import snapshot
from tts_tools import api
from tts_tools.base.problems import ProblemError
from tts_tools.game.ownership import GameOutput


@pytest.fixture
def sheets(write):
    write({"Saves/other.txt": ""}, "tts")
    return [write({"cards.csv": f"name,count\n{n},2\n"}, n) / "cards.csv" for n in ("Imp", "Owl")]


def codes(cli, *arguments, status=0):
    return [problem["code"] for problem in cli.json(*arguments, status=status)["problems"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("build", "build"),
        ("build", "print"),
        ("build", "package"),
        ("print", "export --for png"),
        ("export --for png", "build"),
    ],
)
def test_another_games_results_are_not_replaced(cli, sheets, first, second):
    cli(*first.split(), sheets[0])
    before = snapshot("build")
    result = cli.json(*second.split(), sheets[1], status=1)
    [problem] = [p for p in result["problems"] if p["level"] == "error"]
    assert problem["code"] == "same-name"
    assert str(sheets[0].parent) in problem["message"]
    assert snapshot("build") == before


def test_another_games_install_is_not_replaced_until_its_save_is_deleted(cli, sheets):
    cli("build", sheets[0], "--tts-dir", "tts")
    before, second = snapshot("tts"), ("build", sheets[1], "-o", "other", "--tts-dir", "tts")
    assert codes(cli, *second, status=1) == ["same-name"]
    assert snapshot("tts") == before
    Path("tts/Saves/cards.json").unlink()
    assert codes(cli, *second) == []
    assert codes(cli, "build", sheets[0], "--tts-dir", "tts", status=1) == ["same-name"]


def test_a_moved_game_takes_its_results_along_with_one_warning_each(cli, sheets):
    cli("build", sheets[0], "--tts-dir", "tts")
    Path("Imp").rename("Renamed")
    assert codes(cli, "build", "Renamed/cards.csv", "--tts-dir", "tts") == ["taken-over"] * 2
    assert codes(cli, "build", "Renamed/cards.csv", "--tts-dir", "tts") == []


def test_a_game_that_is_copied_with_its_build_is_the_same_game(cli, sheets):
    cli("build", sheets[0], "-o", "Imp/build")
    shutil.copytree("Imp", "Copy")
    assert codes(cli, "build", "Copy/cards.csv", "-o", "Copy/build") == []


def test_a_failed_build_claims_nothing(cli, sheets):
    Path("build/cards").mkdir(parents=True)
    Path("build/cards/table.jpg").write_bytes(b"mine")
    cli("build", sheets[0], status=1)
    Path("build/cards/table.jpg").unlink()
    assert codes(cli, "build", sheets[1]) == []


@pytest.mark.parametrize(("again", "expected"), [(0, []), (1, ["taken-over"] * 2)])
def test_results_with_no_record_are_known_by_their_cards(cli, sheets, again, expected):
    cli("build", sheets[0], "--tts-dir", "tts")
    Path("build/cards/.tts-tools/owner.json").unlink()
    Path("tts/.tts-tools/owner-cards.json").write_bytes(b"[damaged")
    assert codes(cli, "build", sheets[again], "--tts-dir", "tts") == expected


def test_linked_sheets_differ_by_their_id_which_is_not_recorded(sheets, tmp_path):
    game = api.load(sheets[0])

    def write_from(link):
        card = replace(game.cards[0], file=f"https://docs.google.com/spreadsheets/d/{link}")
        components = (replace(game.components[0], cards=(card,)),)
        with GameOutput(replace(game, components=components), tmp_path / "out", "job") as output:
            assert output.problems == []

    write_from("SECRET/edit")
    write_from("SECRET/edit?usp=sharing")
    assert b"SECRET" not in (tmp_path / "out/.tts-tools/owner.json").read_bytes()
    with pytest.raises(ProblemError, match="another linked sheet"):
        write_from("OTHER/edit")
