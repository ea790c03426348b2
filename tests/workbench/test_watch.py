"""What counts as a save, and `build --watch`."""

import json
import os
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.workbench.running import running
from tts_tools.playtest import Table
from tts_tools.readers import load_game
from tts_tools.workbench.inputs import inputs_of
from tts_tools.workbench.watching import Watcher

CARDS = "name,count,art\nImp,2,shots/imp.png\n"
A_GLANCE = 0.05


@pytest.fixture
def watch():
    def start(source):
        watcher = stack.enter_context(closing(Watcher([inputs_of(source, None)])))
        watcher.follow([inputs_of(source, load_game(source))])
        return watcher

    with ExitStack() as stack:
        yield start


def test_saving_as_excel_does_is_one_change(watch, write):
    game = write({"cards.csv": CARDS})
    watcher, sheet = watch(game), game / "cards.csv"
    write({"~$cards.csv": "x", ".~lock.cards.csv#": "x", "A1B2C3D4": CARDS + "Ogre,1,\n"})
    assert watcher.wait(A_GLANCE) == []
    sheet.rename(game / "E5F6.tmp")
    finish = threading.Timer(0.05, (game / "A1B2C3D4").rename, [sheet])
    finish.start()
    assert watcher.wait(30) == [sheet]
    finish.join()
    (game / "E5F6.tmp").unlink()
    assert watcher.wait(A_GLANCE) == []


@pytest.mark.parametrize(
    "name", ["layouts/face.toml", "fonts/Own/Own.ttf", "frames/new/gold.svg", "lua/main.lua"]
)
def test_any_input_of_a_game_folder_counts(watch, write, name):
    game = write({"cards.csv": CARDS})
    watcher = watch(game)
    write({name: "new"})
    assert watcher.wait(30) == [game / name]


def test_a_save_during_the_reading_is_not_lost(write):
    game = write({"cards.csv": CARDS})
    with closing(Watcher([inputs_of(game, None)])) as watcher:
        read = load_game(game)
        write({"cards.csv": CARDS + "Ogre,1,\n"})
        watcher.follow([inputs_of(game, read)])
        assert watcher.wait(30) == [game / "cards.csv"]


def test_the_folder_around_a_bare_spreadsheet_is_not_searched(watch, write, monkeypatch):
    others = {"tax/2020/forms.csv": "", "pictures/trip/imp.png": "", "other.csv": ""}
    downloads = write({"duel.csv": CARDS, "shots/imp.png": "old", **others})
    listed, scandir = set(), os.scandir
    watcher = watch(downloads / "duel.csv")
    monkeypatch.setattr(os, "scandir", lambda path: listed.add(Path(path)) or scandir(path))
    write(dict.fromkeys([*others, "holiday.png"], "new"))
    assert watcher.wait(A_GLANCE) == []
    write({"shots/imp.png": "newer"})
    assert watcher.wait(30) == [downloads / "shots/imp.png"]
    assert listed == {downloads, downloads / "shots", downloads / "pictures"}


def test_a_build_inside_the_game_is_not_an_input(cli, watch, write):
    game = write({"cards.csv": "name\nImp\n"})
    watcher = watch(game)
    cli("build", game, "-o", game / "out", "--cell-width", 32)
    assert watcher.wait(A_GLANCE) == []


def test_watch_rebuilds_pushes_and_outlives_a_bad_save(write, tts):
    game = write({"cards.csv": "name,count,text\nImp,2,Bites.\n"})
    tts.table = Table.empty()
    # The worst place for the output: the game's own folder.
    flags = "--watch", "-o", game.parent, "--cell-width", 32, *tts.flags
    with running("build", game, *flags) as command:
        deck = command.result()["games"][0]["objects"][0]
        tts.table.spawn(json.loads(Path(deck).read_bytes()))

        write({"cards.csv": "name,count,text\nImp,many,Bites.\n"})
        failed = command.result()
        assert (failed["ok"], failed["games"]) == (False, [])

        write({"cards.csv": "name,count,text\nImp,3,Gnaws.\n"})
        assert command.result()["games"][0]["push"]["cards"] == 3
        cards = tts.table.find(type="Deck").json["ContainedObjects"]
        assert [card["Description"] for card in cards] == ["Gnaws."] * 3

        tts.report_error("lua/main.lua, line 3: later on")
        (problem,) = command.result()["problems"]
        assert (problem["file"], problem["line"]) == (str(game / "lua/main.lua"), 3)
