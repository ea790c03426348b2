"""What a card does not show is in nothing that `package` writes."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.publish.conftest import SMALL_SHEETS
from tests.publish.saves import codes
from tts_tools import api
from tts_tools.publish.shown_cells import shown_cells
from tts_tools.render import Renderer

SETTINGS = f'name = "Tiny"\ndescription = "Small."\n{SMALL_SHEETS}[[rules]]\nmax = 60\n'
CARDS = """name,count,cost,text,_private,Notes,Supplier
Imp,2,1,Draw one.,hush1,hush2,hush3
Orc,2,2,Draw two.,hush4,hush5,hush6
"""
NAME_AND_COST = '[layers.title]\ntext = "{{ name }} {{ cost }}"\n'


@pytest.fixture(autouse=True)
def without_gallery_or_playtest(monkeypatch, unplayed):
    monkeypatch.setattr("tts_tools.publish.package.pictures.draw_all", lambda *_: ())


def holding(*words):
    """The files under build/ that hold any of the words. The zip is there unpacked too."""
    files = (file for file in Path("build").rglob("*") if file.is_file())
    return [file.name for file in files if any(word in file.read_bytes() for word in words)]


def notes():
    return Path("build/game/workshop/changes.txt").read_text("utf-8").splitlines()[1:-1]


def test_unshown_columns_are_in_no_file(cli, write):
    game = write({"game.toml": SETTINGS, "cards.csv": CARDS, "layouts/face.toml": NAME_AND_COST})
    cli.json("package", game)
    write({"cards.csv": CARDS.replace("hush", "hushed").replace("2,1,Draw", "3,7,Take")})
    assert codes(cli.json("package", game)) == ["tooltip-left-out"]
    assert notes() == ["[*][b]Imp[/b]: cost 1 → 7; count 2 → 3"]
    assert holding(b"hush", b"_private", b"Supplier", b"Draw two.", b"Take one.") == []

    assert codes(cli.json("package", game, "--keep-tooltips")) == []
    assert "Tiny.json" in holding(b"Take one.")


def test_a_first_version_package_serves_for_since_and_is_not_quoted(cli, write):
    game = write({"game.toml": SETTINGS, "cards.csv": CARDS.replace("Supplier", "_supplier")})
    cells = {"count": "2", "cost": "2", "text": "Draw two.", "_private": "hush7", "Notes": "hush8"}
    cards = {name: {"cells": cells, "picture": "a b"} for name in ("Imp", "Orc", "Elf")}
    state = {"version": 1, "game_version": "", "drawn_by": "", "cards": cards, "decks": {}}
    with zipfile.ZipFile("old.zip", "w") as zipped:
        zipped.writestr("card-list.lock", json.dumps(state))
    history = Path("build/game/.tts-tools/packaged.json")
    history.parent.mkdir(parents=True)
    history.write_text(json.dumps([state]), "utf-8")
    for flags in (("--since", "old.zip"), ()):
        assert codes(cli.json("package", game, *flags)) == ["no-earlier-picture"]
        assert notes() == [
            "[*]Removed: [b]Elf[/b]",
            '[*][b]Imp[/b]: cost 2 → 1; text "Draw two." → "Draw one."',
        ]
        assert holding(b"hush") == []


@pytest.mark.parametrize(
    ("layer", "column", "shown_on"),
    [
        ('text = "{{ notes }}"\nuppercase = true', "Notes", ["Imp", "Orc"]),
        ('text = "{{ notes }}"\nwhen = "cost == 1"', "Notes", ["Imp"]),
        ('text = "{{ notes | first }}"', "Notes", []),
        ('qr = "{{ notes }}"\nbox = [0, 0, 30, 30]', "Notes", ["Imp", "Orc"]),
        ('text = "Marked"\nwhen = "notes"', "Notes", []),
        ('text = "{{ cost }}"', "_power", []),
        ('icon = "star"\nrepeat = "cost"\nbox = [0, 0, 5, 5]', "cost", ["Imp", "Orc"]),
        ('text = "{{ text }}"', "text", ["Imp", "Orc"]),
    ],
)
def test_which_cells_count_as_shown(write, layer, column, shown_on):
    cards = "name,cost,text,Notes,_power\nImp,1,{fire},Straße's end,1\nOrc,2,**Go** on,a {fire},2\n"
    files = {"game.toml": "", "cards.csv": cards, "layouts/face.toml": f"[layers.one]\n{layer}"}
    shown = shown_cells(Renderer(api.load(write(files))))
    assert [card for card, cells in shown.items() if column in cells] == shown_on
