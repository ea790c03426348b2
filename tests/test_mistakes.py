"""Slips at the command line get plain words, and cost no file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.swatches import swatch_files
from tts_tools.base.output import Output
from tts_tools.base.problems import ProblemError

CARDS = {"cards.csv": "name,cost\nImp,1\n"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["print", "My", "cards.csv"], 'a space in it: "My cards.csv"'),
        (["My cards.csv"], 'tts-tools build "My cards.csv"'),
        (["new", "My cards.csv"], '--from "My cards.csv"'),
        (["new", "x", "--from", "My cards.csv", "--pictures", "nowhere"], "There is no folder"),
        (["build", "-o", "My cards.csv"], "is a file. Name a folder"),
        (["print", "-o", "cards.pdf"], "looks like a file"),
        (["print", "--bleed", "nan"], "millimetres, from 0 to 10"),
        (["print", "--gap", "-1"], "millimetres, from 0 to 50"),
    ],
)
def test_a_wrong_call_says_what_to_type(cli, write, arguments, words):
    write({"My cards.csv": CARDS["cards.csv"]}, ".")
    assert words in cli(*arguments, status=2).stderr


def test_values_as_people_type_them(cli, write):
    game = write(swatch_files([1]))
    typed = cli.json("print", game, "--style", "Fold", "--gutter", "1,5mm", "-o", 'a"')["files"]
    clean = cli.json("print", game, "--style", "fold", "--gutter", "1.5", "-o", "b")["files"]
    assert Path(typed[0]).is_relative_to(Path("a").absolute())
    assert Path(typed[0]).read_bytes() == Path(clean[0]).read_bytes()


@pytest.mark.parametrize("name", ["CON", "what?"])
def test_a_new_folder_has_a_name_that_windows_takes(cli, name):
    assert cli.json("new", name, status=1)["problems"][0]["code"] == "bad-folder-name"


def test_one_game_does_not_replace_another_of_its_name(cli, write):
    games = [write(swatch_files([n]), f"{n}/game") for n in (1, 2)]
    result = cli.json("build", *games, status=1)
    assert ([p["code"] for p in result["problems"]], len(result["games"])) == (["same-name"], 1)


def test_the_saves_folder_stands_for_the_one_that_holds_it(cli, write):
    saves = write({"TS_Save_1.json": "{}"}, "tts/Saves")
    result = cli.json("build", write(swatch_files([1])), "--tts-dir", saves, "-o", ".")
    assert Path(result["games"][0]["installed"][0]).parent == saves
    assert [problem["code"] for problem in result["problems"]] == ["output-in-game"]


def test_a_deleted_record_is_one_problem_that_names_it(tmp_path):
    def run(data):
        with Output(tmp_path, "job") as output:
            for name in "abc":
                output.write(name, data)

    run(b"old")
    shutil.rmtree(tmp_path / ".tts-tools")
    with pytest.raises(ProblemError, match=r"2 others.*\.tts-tools") as caught:
        run(b"new")
    assert (len(caught.value.problems), (tmp_path / "a").read_bytes()) == (1, b"old")


def test_a_file_for_each_of_too_many_copies_is_refused(cli, write):
    game = write({"cards.csv": "name,count\nImp,5001\n"})
    result = cli.json("export", game, "--for", "mpc", status=1)
    assert [problem["code"] for problem in result["problems"]] == ["too-many-copies"]


def test_an_unreadable_folder_is_not_taken_for_an_empty_one(cli, write, monkeypatch):
    game, scandir = write(CARDS | {"layouts/face.toml": 'extends = "party"'}), os.scandir

    def refusing(path):
        if str(path).endswith("layouts") and str(game) in str(path):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert cli.json("validate", game, status=1)["problems"][0]["code"] == "access-denied"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk(write):
    command = [sys.executable, "-m", "tts_tools", "cards", write(CARDS), "--json"]
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith(b"Error: The output could not be written")
    assert len(result.stderr.splitlines()) == 1


def test_settings_lost_in_a_crash_are_not_taken_for_none(cli, write):
    result = cli.json("validate", write(CARDS | {"game.toml": bytes(300)}), status=1)
    assert "only zeros" in result["problems"][0]["message"]


def test_half_saved_lua_is_not_built(cli, write):
    game = write(CARDS | {"game.toml": "", "lua/main.lua": "local x = 1\nif x != 2 then"})
    (problem,) = cli.json("build", game, status=1)["problems"]
    assert (Path(problem["file"]).name, problem["line"]) == ("main.lua", 2)
