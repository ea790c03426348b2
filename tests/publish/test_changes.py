"""The change notes, and the picture beside them."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from tests.publish.conftest import SMALL_SHEETS
from tests.publish.saves import codes
from tts_tools import api
from tts_tools.game.words import Words
from tts_tools.publish.changes.comparing import compare
from tts_tools.publish.changes.notes import change_notes
from tts_tools.publish.changes.snapshots import CardState, Snapshot, snapshot
from tts_tools.publish.shown_cells import shown_cells
from tts_tools.render import Renderer

SHEET = """Name,Cost,Attack,Text
Imp,1,1,When Imp is played you draw a card.
Ogre,4,5,
Elf,2,2,Look at the top card of your deck.
"""


def notes(before, now, former=None):
    return change_notes(Words(), now, compare(before, now, former))


def describe(before, now):
    return notes(before, now).as_bbcode()


@pytest.fixture
def release(write):
    def of(sheet, settings="", deck=None):
        files = {"cards.csv": sheet, "game.toml": f'name = "G"\n{settings}'}
        game = api.load(write(files | ({"decks/a.txt": deck} if deck else {})))
        renderer = Renderer(game)
        return snapshot(game, renderer, shown_cells(renderer))

    return of


@pytest.mark.parametrize(
    ("edits", "lines"),
    [
        ({"Imp": "Fiend"}, ["Renamed: Imp → **Fiend**"]),
        ({"Ogre": "Troll"}, ["Renamed: Ogre → **Troll**"]),
        ({"Elf,2": "Scout,3"}, ["Renamed: Elf → **Scout**", "**Scout**: Cost 2 → 3"]),
        ({"Ogre,4": "Cave Ogre,3"}, ["Renamed: Ogre → **Cave Ogre**", "**Cave Ogre**: Cost 4 → 3"]),
        ({"Ogre,4,5": "Dragon,9,5"}, ["New: **Dragon**", "Removed: **Ogre**"]),
        ({"Attack": "Power"}, ["Renamed: Attack → **Power**"]),
        (
            {"Text\n": "Text,Health\n", ".\n": ".,2\n", "5,\n": "6,,7\n"},
            ["New on 3 cards: **Health**", "**Ogre**: Attack 5 → 6"],
        ),
        ({"Attack": "_attack"}, ["Gone from 3 cards: **Attack**"]),
        ({"Look": "**Look**"}, ["New look: **Elf**"]),
        ({"Ogre": "@all_[x]"}, ["Renamed: Ogre → **@\u200ball\\_\\[x\\]**"]),
    ],
)
def test_what_a_player_reads(release, edits, lines):
    sheet = SHEET
    for old, new in edits.items():
        sheet = sheet.replace(old, new)
    told = notes(release(SHEET), release(sheet)).as_markdown()
    assert told.splitlines() == [f"- {line}" for line in lines]


def test_ids_are_no_change_and_follow_any_rename(release):
    ids = '[spreadsheet]\nid_column = "Code"'
    plain = release("Name,Cost\nImp,1\nOgre,2\n", "", "1 Ogre\nSideboard:\n1 Imp")
    before = release("Code,Name,Cost\nzq,Imp,1\nzr,Ogre,2\n", ids, "1 Ogre\nSideboard:\n1 Imp")
    after = release("Code,Name,Cost\nzr,Ogre,2\nzq,Fiend,1\n", ids, "1 Ogre\nSideboard:\n2 zq")
    assert describe(plain, before) == "No card has changed.\n"
    assert describe(before, after).splitlines()[1:-1] == [
        "[*]Renamed: Imp → [b]Fiend[/b]",
        "[*]Deck [b]a[/b]: +1 Fiend (sideboard)",
    ]


def test_a_former_name_settles_a_rename_that_changed_everything(release):
    before, now = release("Name,Cost\nImp,1\n"), release("Name,Cost\nDragon,9\n")
    assert "Renamed" not in describe(before, now)
    assert "Renamed: Imp" in notes(before, now, {"Dragon": ["Imp"]}).as_bbcode()


def colors_from_the_left(picture):
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    pixels = (image.getpixel((image.width * n // 4, image.height // 2)) for n in (1, 3))
    return ["".join(c for c, level in zip("rgb", p, strict=True) if level > 200) for p in pixels]


def test_the_picture_has_the_old_face_beside_the_new(cli, write, monkeypatch, unplayed):
    monkeypatch.setattr("tts_tools.publish.package.pictures.draw_all", lambda *_: ())
    sheet = "name,tint\nOrc,#00ff00\nImp,{}\n"
    layout = 'size = [30, 40]\n[layers.all]\nfill = "{{ tint }}"'
    settings = f'description = "Small."\n{SMALL_SHEETS}'
    files = {"game.toml": settings, "layouts/face.toml": layout}
    game = write(files | {"cards.csv": sheet.format("#ff0000")})

    def picture(*flags, problems=()):
        assert codes(cli.json("package", game, "--jobs", 1, *flags)) == list(problems)
        file = Path("build/game/workshop/changes.jpg")
        return colors_from_the_left(file.read_bytes()) if file.exists() else None

    assert picture() is None
    with (
        zipfile.ZipFile("build/game/game-workshop.zip") as made,
        zipfile.ZipFile("early.zip", "w") as early,
        zipfile.ZipFile("bare.zip", "w") as bare,
    ):
        # As release 0.1 wrote it, where only the sheets tell how a card looked.
        lock = json.loads(made.read("card-list.lock")) | {"version": 1}
        for name in made.namelist():
            early.writestr(name, json.dumps(lock) if name.endswith(".lock") else made.read(name))
        bare.writestr("card-list.lock", json.dumps(lock).replace('"picture": "', '"picture": "0'))
    write({"cards.csv": sheet.format("#0000ff")})
    assert picture() == picture() == ["r", "b"]
    assert picture("--since", "early.zip", "-o", "other") == ["r", "b"]
    assert colors_from_the_left(Path("other/game/workshop/changes.jpg").read_bytes()) == ["r", "b"]
    assert picture("--since", "bare.zip", problems=["no-earlier-picture"]) is None


def state(cards=None, decks=None):
    cards = {n: CardState({}, picture) for n, picture in (cards or {}).items()}
    return Snapshot(game_version="", drawn_by="", cards=cards, decks=decks or {})


def test_notes_on_decks_and_looks():
    before = state({"Imp": "a"}, {"Fire": {"Imp": 4, "Orc": 1}, "Old": {}})
    now = state({"Imp": "b"}, {"Fire": {"Imp": 2, "Orc": 1, "Elf": 2}})
    assert describe(before, now).splitlines()[1:-1] == [
        "[*]New look: [b]Imp[/b]",
        "[*]Removed deck: [b]Old[/b]",
        "[*]Deck [b]Fire[/b]: -2 Imp, +2 Elf",
    ]


def test_a_cell_that_its_card_stops_showing_is_not_called_blank():
    before, now = state({"Imp": "a"}), state({"Imp": "b"})
    before.cards["Imp"].cells.update(cost="1", text="Fly")
    now.cards["Imp"].cells.update(text="")
    assert "cost 1 → (not shown); text Fly → (blank)" in describe(before, now)


def test_long_notes_are_cut_to_steams_limit():
    notes = describe(state(), state({f"Épée {n}": "" for n in range(1000)}))
    assert 7000 < len(notes.encode()) < 8000
    assert f"and {1001 - notes.count('[*]')} more changes" in notes
