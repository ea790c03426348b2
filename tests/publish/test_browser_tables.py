"""`export --for pcio` and `--for screentop`, read back as the sites would."""

import io
import itertools
import json
import re
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image, ImageColor

PLAIN = '[layers.paper]\nfill = "{{ %s }}"\n'
HEADER = "Name,Count,Paint,Rear\n"
SETTINGS = """
name = "Bugs"
[table]
seats = 2
[behaviours]
coin = true
dice = [{ sides = 8 }]
counters = [{ name = "Life", start = 20, min = 0 }, { name = "Round", shared = true }]
[[components]]
name = "Cards"
file = "cards.csv"
size = [20, 30]
"""
GAME = {
    "game.toml": SETTINGS,
    "cards.csv": HEADER + "Ant,2,red,black\n<b>Bee,1,yellow,black\nCat,3,blue,white\n",
    "layouts/face.toml": PLAIN % "paint",
    "layouts/back.toml": PLAIN % "rear",
}
PIECES = {
    "Coins": ("token", "size = [19, 19]", "Gold,12,yellow,black"),
    "Map": ("board", "size = [120, 80]", "World,1,blue,black"),
    "Die": ("die", "", "Hit,4,red,black\nMiss,2,white,black"),
    "Pawns": ("pawn", "", "Scout,1,red,red"),
}
COLORS = ("red", "yellow", "blue", "black", "white", "lime")


@pytest.fixture
def box(write):
    settings = SETTINGS
    for name, (kind, extra, rows) in PIECES.items():
        look = "" if kind == "pawn" else 'face = "face"\n'
        settings += f'[[components]]\nname = "{name}"\nfile = "{name}.csv"\ntype = "{kind}"\n'
        settings += f"{look}{extra}\n"
        write({f"{name}.csv": HEADER + rows})
    return write(GAME | {"game.toml": settings})


def color_of(picture):
    pixel = picture.convert("RGB").getpixel((picture.width // 2, picture.height // 2))
    near = (c for c in COLORS if all(abs(a - b) < 9 for a, b in zip(pixel, ImageColor.getrgb(c))))  # noqa: B905
    return next(near, pixel)


class Room:
    def __init__(self, cli, *flags):
        self.result = cli.json("export", "game", "--for", "pcio", "--jobs", 1, *flags)
        self.file = Path(self.result["files"][0])
        self.zip = zipfile.ZipFile(io.BytesIO(self.file.read_bytes()))
        self.widgets = json.loads(self.zip.read("widgets.json"))
        self.by_id = {widget["id"]: widget for widget in self.widgets}

    def all(self, kind):
        return [widget for widget in self.widgets if widget["type"] == kind]

    def picture(self, address):
        return Image.open(io.BytesIO(self.zip.read(address.removeprefix("package://"))))

    def kind(self, card):
        return self.by_id[card["deck"]]["cardTypes"][card["cardType"]]

    def side(self, card, template):
        [image] = self.by_id[card["deck"]][template]["objects"]
        return self.picture(self.kind(card)[image["value"]])

    def piles(self):
        found = {}
        for card in self.all("card"):
            found.setdefault(card["parent"], Counter())[self.kind(card)["label"]] += 1
        return [(self.by_id[pile]["label"], dict(cards)) for pile, cards in found.items()]


def test_a_room_holds_the_whole_box(cli, box):
    room = Room(cli)
    assert (room.file.suffix, len(room.by_id)) == (".pcio", len(room.widgets))
    assert Counter(
        (room.kind(c)["label"], *(color_of(room.side(c, f"{s}Template")) for s in ("face", "back")))
        for c in room.all("card")
    ) == {("Ant", "red", "black"): 2, ("<b>Bee", "yellow", "black"): 1, ("Cat", "blue", "white"): 3}
    [pile] = {card["parent"] for card in room.all("card")}
    assert room.by_id[pile]["hasShuffleButton"]
    assert not any(card["faceup"] for card in room.all("card"))
    pieces = {room.kind(piece)["label"]: piece for piece in room.all("piece")}
    assert Counter(room.kind(piece)["label"] for piece in room.all("piece")) == {
        "Gold": 12,
        "Hit": 4,
        "Miss": 2,
        "Scout": 2,
    }
    assert room.side(pieces["Gold"], "faceTemplate").getpixel((0, 0))[3] == 0
    assert room.kind(pieces["Hit"])["back"] == room.kind(pieces["Miss"])["back"]
    [board], [hand] = room.all("board"), room.all("hand")
    assert (color_of(room.picture(board["boardImage"])), hand["id"]) == ("blue", "hand")
    assert board["width"] / board["height"] == pytest.approx(1.5, abs=0.02)
    assert [(c["label"], c["counterValue"], c.get("counterMin")) for c in room.all("counter")] == [
        *(("Round", 0, None), ("Life", 20, 0), ("Life", 20, 0))
    ]
    assert [s["options"] for s in room.all("spinner")] == [[*range(1, 9)], ["Heads", "Tails"]]
    before = room.file.read_bytes()
    assert Room(cli).file.read_bytes() == before


@pytest.mark.parametrize("seats", [1, 4, 10])
def test_nothing_overlaps_or_leaves_the_table(cli, box, seats):
    settings = (box / "game.toml").read_text("utf-8")
    (box / "game.toml").write_text(settings.replace("seats = 2", f"seats = {seats}"), "utf-8")
    room = Room(cli)
    boxes = [
        (w["x"], w["y"], w["x"] + w["width"], w["y"] + w["height"])
        for w in room.widgets
        if "width" in w
    ]
    assert all(b[0] >= 0 and b[1] >= 0 and b[2] <= 1600 and b[3] <= 1000 for b in boxes)
    for a, b in itertools.combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    warned = any(each["code"] == "room-has-fewer-seats" for each in room.result["problems"])
    assert warned == (len(room.all("labelText")) < seats)


def test_seats_get_the_deck_lists_and_the_rest_lie_in_the_middle(cli, write):
    lists = {"decks/a.txt": "2 Ant", "decks/b.txt": "1 Ant\n1 Cat", "decks/c.txt": "3 Cat"}
    write(GAME | lists)
    assert sorted((name.lower(), cards) for name, cards in Room(cli).piles()) == [
        ("a", {"Ant": 2}),
        ("b", {"Ant": 1, "Cat": 1}),
        ("c", {"Cat": 3}),
        ("spares", {"<b>Bee": 1}),
    ]
    refused = cli.json("export", "game", "--for", "pcio", "--deck", "a", status=1)
    assert refused["problems"][-1]["code"] == "not-for-a-room"


def test_a_room_speaks_the_language_and_warns_when_too_full(cli, write):
    write(GAME | {"cards.csv": "Name,Name (de),Count,Paint,Rear\nAnt,Ameise,999,red,red\n"})
    write({"decks/a.txt": "700 Ant"})
    room = Room(cli, "--lang", "de")
    assert [each["labelContent"] for each in room.all("labelText")] == ["Spieler 1", "Spieler 2"]
    assert room.kind(room.all("card")[0])["label"] == "Ameise"
    assert "room-too-full" in [each["code"] for each in room.result["problems"]]


def cells(folder, note, name):
    """Cut up by the numbers that the designer is told to type."""
    columns, rows = map(
        int, re.search(rf'"{re.escape(name)}": columns (\d+), rows (\d+)', note).groups()
    )
    with Image.open(folder / name) as sheet:
        assert (sheet.width % columns, sheet.height % rows, max(sheet.size) <= 4096) == (0, 0, True)
        w, h = sheet.width // columns, sheet.height // rows
        corners = ((x * w, y * h) for y in range(rows) for x in range(columns))
        return [color_of(sheet.crop((x, y, x + w, y + h))) for x, y in corners]


def test_screentop_sheets_match_the_numbers(cli, box):
    [note_file] = map(Path, cli.json("export", "game", "--for", "screentop")["extras"])
    folder, note = note_file.parent, note_file.read_text("utf-8")
    assert cells(folder, note, "Cards faces.jpg") == ["red", "yellow", "blue"]
    assert cells(folder, note, "Cards backs.jpg") == ["black", "black", "white"]
    assert cells(folder, note, "Die faces.png") == ["red"] * 4 + ["white"] * 2
    assert re.findall(r"^ +(\d+) +(\d+)  (.*)", note, re.M) == [
        *(("1", "2", "Ant"), ("2", "1", "<b>Bee"), ("3", "3", "Cat")),
        *(("1", "12", "Gold"), ("1", "1", "World")),
    ]
    assert "2 × Scout" in note
    assert "Life: starts at 20" in note


def test_a_long_deck_takes_several_screentop_sheets(cli, write):
    rows = "".join(f"Card {n},1,{COLORS[n % 6]},black\n" for n in range(103))
    write(GAME | {"cards.csv": HEADER + rows})
    result = cli.json("export", "game", "--for", "screentop", "--jobs", 1)
    note, files = Path(result["extras"][0]).read_text("utf-8"), [*map(Path, result["files"])]
    found = [cells(file.parent, note, file.name) for file in files]
    assert found[0] + found[2] == [COLORS[n % 6] for n in range(103)]
    assert found[1] == found[3] == ["black"]
