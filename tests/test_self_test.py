"""The save that tries the real game, run in the double."""

import copy
import json

import pytest
from click.testing import CliRunner

from tts_tools import __version__
from tts_tools.cli import main
from tts_tools.playtest import Table

# The double opens no pictures and has no models, so it cannot know these shapes.
UNKNOWN_TO_THE_DOUBLE = {
    *("Size: Round card", "Size: Hexagonal card", "Size: Long tile", "Size: Hexagonal tile"),
    *("Size: Board", "Size: Picture die", "Size: Standee"),
}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("self-test")
    flags = ["-o", str(folder / "build"), "--tts-dir", str(folder), "--json"]
    reply = json.loads(CliRunner().invoke(main, ["self-test", *flags]).stdout)
    assert reply["problems"] == []
    [installed] = (folder / "Saves").glob("*.json")
    assert reply["save"] == str(installed)
    return json.loads(installed.read_bytes())


def run(save, **options):
    table = Table.load(save, **options)
    table.advance(seconds=90)
    return table


def report(table):
    [text] = (tab["body"] for tab in table.save()["TabStates"].values() if tab["title"] == "Report")
    return text


def lines(table, *statuses):
    found = (line.partition(": ") for line in report(table).splitlines())
    return {rest.partition(" (")[0] for status, _, rest in found if status in statuses}


def failures(table):
    return lines(table, "FAILED", "ERROR") - UNKNOWN_TO_THE_DOUBLE


@pytest.mark.parametrize(("seed", "answer"), [(0, "yes"), (1, "no")])
def test_it_runs_through_and_tells_each_open_question_s_two_sides_apart(save, seed, answer):
    table = run(save, seed=seed)
    assert failures(table) == set()
    assert len(lines(table, "ok")) >= 38
    assert "0 not run" in table.chat[-1]
    assert __version__ in report(table).splitlines()[0]
    notes = [line for line in report(table).splitlines() if line.startswith("NOTE")]
    assert len(notes) == 8 and all(line.endswith(f"({answer})") for line in notes)
    assert len(table.objects) == len(save["ObjectStates"])


def changed(save, name):
    save = copy.deepcopy(save)
    [item] = (item for item in save["ObjectStates"] if item["Nickname"] == name)
    return save, item


def test_a_changed_size_gives_a_failed_line_with_what_was_measured(save):
    save, cube = changed(save, "Cube")
    cube["Transform"]["scaleY"] *= 1.5
    table = run(save)
    assert failures(table) == {"Size: Cube"}
    assert "y 30.0 mm for 20.0" in report(table)


def test_a_mirrored_snap_point_gives_a_failed_line(save):
    save, board = changed(save, "Board")
    board["AttachedSnapPoints"][0]["Position"]["x"] *= -1
    assert failures(run(save)) == {"A board's snap point lies where the tool means it to"}


def test_a_check_that_breaks_stops_no_other(save):
    save, pawn = changed(save, "Pawn")
    save["ObjectStates"].remove(pawn)
    table = run(save)
    assert failures(table) == lines(table, "ERROR") == {"Size: Pawn"}
    assert "0 not run" in report(table)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("while true do runner.frames(1) end", "it did not end"),
        (
            "local gone = bench.copy('Cube', 1) gone.destruct() runner.frames(3) gone.getName()",
            "see the red line",
        ),
    ],
)
def test_nor_does_one_that_hangs_or_that_the_game_ends(save, fault, said):
    start = 'fact("A script can shuffle", function()'
    broken = save | {"LuaScript": save["LuaScript"].replace(start, f"{start} {fault}")}
    table = run(broken, strict=False, quirks={"pcall_catches_dead_references": False})
    assert failures(table) == {"A script can shuffle"}
    assert said in report(table) and "0 not run" in report(table)


def test_a_person_s_answers_and_keys_reach_the_report_and_survive_a_load(save):
    table = run(save)
    assert len(lines(table, "not answered")) == 13
    table.click("Set up", by="White")
    assert len(table.hand("White")) == 1
    assert [thing.name for thing in table.at(table.slot(None, "Spot"))] == ["Hexagonal tile"]
    for name in ("Face up", "Face down"):
        assert table.find(name).button_spins == [180]
    table.find("1. Mats").click("Yes")
    table.find("2. Search").click("No")
    table.find("d20").turn(15)
    table.find("d20").type_number(7)
    table.find("Round card").turn(15)
    table.numpad(1)
    table.click("Paste", by="White")
    table.answer("2 Élan\n1 Fox", by="White")
    table.reload()
    assert "1. Mats" in lines(table, "ok")
    assert failures(table) == {"2. Search"}
    assert lines(table, "not seen") == set()
    assert sum("is running" in line for line in table.chat) <= 1
