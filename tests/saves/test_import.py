"""`new --from SAVE.json`: a stranger's save becomes a game folder."""

import io
import random
import re
import socket
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from tests.saves.tables import (
    COLORS,
    card,
    color_of,
    deck,
    objects,
    picture,
    read,
    write_game,
    write_save,
)
from tts_tools import api
from tts_tools.base import public_hosts
from tts_tools.base.loopback import Listener
from tts_tools.starter.from_save import finding
from tts_tools.tts.local_address import address_of


def sheet_of(colors, columns=2, rows=2):
    image, file = Image.new("RGB", (50 * columns, 70 * rows)), io.BytesIO()
    for slot, color in enumerate(colors):
        row, column = divmod(slot, columns)
        image.paste(COLORS[color], (50 * column, 70 * row, 50 * column + 50, 70 * row + 70))
    image.save(file, "PNG")
    return file.getvalue()


def lone_cards(path, addresses):
    grid = {"NumWidth": 1, "NumHeight": 1}
    cards = [card(f"C{n}", 100, {"FaceURL": url, **grid}) for n, url in enumerate(addresses)]
    return write_save(path, cards)


def faces(folder):
    game = api.load(folder)
    return [
        c.fields["Face"] and color_of(Image.open(game.folder / c.fields["Face"]))
        for c in game.cards
    ]


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            listener.asked.append(self.path)
            self.send_response({"/gone": 404, "/moved": 302, "/busy": 429}.get(self.path, 200))
            self.send_header("Location", "/red")
            self.end_headers()
            self.wfile.write(b"<html>" if self.path == "/page" else sheet_of(["red"], 1, 1))

        def log_message(self, *_):
            pass

    monkeypatch.setattr(finding, "PAUSE", 0)
    monkeypatch.setattr("tts_tools.base.web.RETRY_BACKOFF", 0)
    monkeypatch.setenv("no_proxy", "*")
    listener = Listener(0, Handler)
    listener.asked, listener.url = [], f"http://127.0.0.1:{listener.port}"
    listener.start()
    yield listener
    listener.close()


@pytest.mark.parametrize("seed", range(2))
def test_our_build_imported_and_built_again_gives_the_same_cards(cli, tmp_path, seed):
    def cards(built):
        return sorted(
            (
                *(item[key] for key in ("GMNotes", "Nickname", "Description", "Name")),
                item.get("Number", 1),
                item["Transform"]["scaleX"],
                color_of(picture(item, holder)),
                "CardID" in item and color_of(picture(item, holder, "Back")),
            )
            for file in built.objects
            for item, holder in objects(read(file))
            if item["GMNotes"].startswith("Tiny/")
        )

    chance = random.Random(seed)
    names = chance.sample(["=1+1", "Imp", "Imp", "3 Wolves", "#1 Fan", "007", "Öl", "@x"], 6)
    rows = {
        f"r{n}": (name, chance.randint(1, 3), chance.choice(list(COLORS)), f"+{n}", "card")
        for n, name in enumerate(names)
    } | {"d": ("Penny", chance.randint(1, 4), "gold", "", "coin")}
    built = api.build(api.load(write_game(tmp_path / "tiny", rows)))
    cli("new", "again", "--from", built.save, "--offline")
    again = api.build(api.load("again").with_settings("sheets", {"cell_width": 60}))
    assert cards(again) == cards(built) != []


def test_decks_of_any_age_are_cut_counted_and_listed(cli, tmp_path):
    (tmp_path / "faces.png").write_bytes(sheet_of(["red", "green", "blue"]))
    (tmp_path / "old.png").write_bytes(sheet_of(["back"] * 11 + ["teal", "gold"], 10, 7))
    local = {name: address_of(tmp_path / f"{name}.png") for name in ("faces", "old")}
    sheet = {"FaceURL": local["faces"], "NumWidth": 2, "NumHeight": 2}
    cards = [card("[b]=A1[/b]", 202, Description="-2+3\x07"), *[card("Elf", 201)] * 2]
    oldest = {"Name": "Deck", "DeckIDs": [111, 112], "CustomDeck": {"1": {"FaceURL": local["old"]}}}
    bag = {"Name": "Bag", "Nickname": "../Relics", "ContainedObjects": [oldest]}
    token = {"Name": "Custom_Token", "Nickname": "Elf", "CustomImage": {"ImageURL": "elf.png"}}
    save = write_save(tmp_path / "t.json", [deck(cards, {"2": sheet}, "Main"), bag, token])
    assert "stay their owners'" in cli("new", "mod", "--from", save, "--offline").output
    game = api.load("mod")
    assert [(c.name, c.count) for c in game.cards[:2]] == [("=A1", 1), ("Elf", 2)]
    assert faces("mod") == ["blue", "green", "teal", "gold", ""]
    assert {d.name: len(d.cards()) for d in game.decks} == {"Main": 3, "Relics": 2}
    cells = [c for row in openpyxl.load_workbook("mod/cards.xlsx").active for c in row]
    assert "f" not in {cell.data_type for cell in cells}
    assert "already has" in cli("new", "mod", "--from", save, "--offline", status=1).output


def test_a_mod_too_large_for_one_table_can_still_be_used(cli, tmp_path):
    def board(number):
        image = {"ImageURL": f"board-{number}.png"}
        return {"Name": "Custom_Board", "Nickname": f"Map {number}", "CustomImage": image}

    save = write_save(tmp_path / "t.json", [board(number % 4) for number in range(250)])
    assert "in bags" in cli("new", "mod", "--from", save, "--offline").output
    cli("validate", "mod")


def test_only_the_pixels_of_real_pictures_are_taken(cli, tmp_path):
    (tmp_path / "diary.png").write_text("SECRET")
    (tmp_path / "padded.png").write_bytes(sheet_of(["red"], 1, 1) + b"SECRET")
    files = [address_of(tmp_path / name) for name in ("diary.png", "padded.png", "none.png", "")]
    result = cli.json("new", "mod", "--from", lone_cards(tmp_path / "t.json", files), "--offline")
    assert faces("mod") == ["", "red", "", ""]
    assert not any(b"SECRET" in Path(file).read_bytes() for file in result["files"])
    assert [each["address"] for each in result["missing"]] == [files[0], *files[2:]]
    assert files[0] in Path("mod/missing-pictures.txt").read_text("utf-8")


def test_the_web_comes_last_and_only_as_allowed(cli, tmp_path, server):
    urls = [f"{server.url}/{name}" for name in ("cached", "a", "gone", "page", "busy", "late")]
    (cache := tmp_path / "TTS" / "Mods" / "Images").mkdir(parents=True)
    (cache / f"{re.sub('[^a-z0-9]', '', urls[0])}.png").write_bytes(sheet_of(["blue"], 1, 1))
    start = "--from", lone_cards(tmp_path / "t.json", urls), "--tts-dir", tmp_path / "TTS"
    assert "--allow-private" in cli("new", "one", *start).output
    cli("new", "two", *start, "--allow-private", "--offline")
    assert (server.asked, faces("one")) == ([], ["blue", *[""] * 5])
    cli("new", "three", *start, "--allow-private")
    assert faces("three") == ["blue", "red", *[""] * 4]
    assert list(dict.fromkeys(server.asked)) == ["/a", "/gone", "/page", "/busy"]
    cli("new", "four", *start, "--allow-private")
    assert server.asked.count("/a") == 1


@pytest.mark.parametrize(("public_looks", "asked"), [(1, []), (2, ["/moved"])])
def test_a_host_that_turns_private_is_dropped(
    cli, tmp_path, server, monkeypatch, public_looks, asked
):
    """Between the look-up and the connection, or by a redirect."""
    looks = iter([True] * public_looks)
    monkeypatch.setattr(public_hosts, "is_public", lambda _: next(looks, False))
    found = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda *a, **k: found(*a, **k)[:1])
    save = lone_cards(tmp_path / "t.json", [f"{server.url}/moved"])
    [missing] = cli.json("new", "mod", "--from", save)["missing"]
    assert ("private network" in missing["reason"], server.asked) == (True, asked)


def test_strangers_saves_give_games_that_validate(cli, reference):
    for name in ("save", "deck", "deck-unique-backs"):
        save = reference / "tts" / "samples" / f"{name}.json"
        cli("new", save.stem, "--from", save, "--offline")
        cli("validate", save.stem)
