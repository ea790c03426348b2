"""`upload --to gamecrafter`, against a stand-in on this computer."""

import io
import itertools
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.publish.gamecrafter_server import LOGIN, FakeShop
from tts_tools.publish import gamecrafter
from tts_tools.publish.gamecrafter import connection, pictures

PLAIN = '[layers.paper]\nfill = "{{ %s }}"\n'
HEADER = "Name,Count,Paint,Rear\n"
ROWS = "Ant,2,red,black\nBee,1,yellow,black\nCat,3,blue,white\n"
SETTINGS = 'name = "Bugs"\n[look]\nsize = [31.75, 44.45]\n'
GAME = {
    "game.toml": SETTINGS,
    "cards.csv": HEADER + ROWS,
    "layouts/face.toml": PLAIN % "paint",
    "layouts/back.toml": PLAIN % "rear",
}
REAL_SPACING = connection.SECONDS_BETWEEN_CALLS
BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)
WHOLE = [("Ant", 2, RED, BLACK), ("Bee", 1, (255, 255, 0), BLACK), ("Cat", 3, BLUE, WHITE)]


@pytest.fixture
def shop(monkeypatch):
    fake = FakeShop()
    fake.pauses = []
    for key, value in {**LOGIN, "api_url": fake.url}.items():
        monkeypatch.setenv(f"TGC_{key.upper()}", value)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(connection, "SECONDS_BETWEEN_CALLS", 0)
    for module in (gamecrafter, pictures):
        monkeypatch.setattr(module, "time", SimpleNamespace(sleep=fake.pauses.append))
    yield fake
    fake.listener.close()


@pytest.fixture
def upload(cli, write, shop):
    def run(*flags, rows=None, status=0):
        write({"cards.csv": HEADER + rows} if rows else {})
        shop.calls.clear()
        return cli.json("upload", "game", "--to", "gamecrafter", "--jobs", 1, *flags, status=status)

    write(GAME)
    return run


def picture(shop, id):
    return Image.open(io.BytesIO(shop.objects[id]["file"])).convert("RGB")


def printed(shop):
    """What the shop would print: each card's name, quantity, and the colours of its sides."""
    cards = []
    for card in shop.all("card"):
        holder = card if card["back_from"] == "Card" else shop.objects[card["deck_id"]]
        sides = (
            picture(shop, id).getpixel((99, 99)) for id in (card["face_id"], holder["back_id"])
        )
        cards.append((card["name"], card["quantity"], *sides))
    return sorted(cards)


def counts(shop):
    return [len(shop.all(kind)) for kind in ("game", "folder", "deck", "file")]


def said(result, code):
    return [problem["message"] for problem in result["problems"] if problem["code"] == code]


def test_makes_a_private_game_and_then_sends_only_what_changed(upload, shop):
    shop.page_size, shop.faults = 2, {"POST deck": ["warn"]}
    shop.looks_until_ready = 1
    first = upload()
    assert shop.pauses == [1]
    assert (first["uploaded"], first["skipped"], printed(shop)) == (5, 0, WHOLE)
    assert said(first, "shop-says") == ["The Game Crafter says: Mind the bleed."]
    game, [deck] = shop.named("Bugs"), shop.all("deck")
    assert (game["private_viewing"], game["private_sales"]) == ("1", "1")
    assert (deck["identity"], picture(shop, deck["back_id"]).size) == ("MicroDeck", (450, 600))
    assert not any("proofed" in str(fields.get("cards", list(fields))) for _, fields in shop.calls)
    assert {call.split()[1] for call in shop.writes()} == {
        *("folder", "game", "file", "deck", "deck/bulk-cards")
    }
    assert not shop.sessions

    game["name"] = "Renamed at the shop"
    again = upload()
    assert (again["uploaded"], again["skipped"], shop.writes()) == (0, 5, [])

    ant, cat = shop.named("Ant"), shop.named("Cat")
    ant["has_proofed_face"] = cat["has_proofed_face"] = "1"
    changed = upload(rows="Ant,2,lime,black\nCat,4,blue,black\nDog,1,red,black\n")
    assert (changed["uploaded"], changed["skipped"]) == (1, 3)
    assert printed(shop) == [
        *(("Ant", 2, (0, 255, 0), BLACK), ("Cat", 4, BLUE, BLACK), ("Dog", 1, RED, BLACK))
    ]
    assert (ant["has_proofed_face"], cat["has_proofed_face"]) == ("0", "1")
    assert sorted(each["action"] for each in changed["changes"]) == [
        *("add", "change", "change", "remove")
    ]


def test_a_dry_run_changes_nothing_and_foretells_the_real_one(upload, shop):
    for rows in (ROWS, "Ant,5,lime,black\nDog,1,red,black\n"):
        foretold = upload("--dry-run", rows=rows)
        assert shop.writes() == []
        done = upload()
        assert foretold["uploaded"] == done["uploaded"] > 0
        assert sorted(map(str, foretold["changes"])) == sorted(map(str, done["changes"]))


@pytest.mark.parametrize("fault", ["drop before", "drop after", "expire", "html", 452, 503])
def test_a_fault_at_every_kind_of_call_leaves_the_game_whole_and_single(upload, shop, fault):
    writes = ("folder", "game", "file", "deck", "deck/bulk-cards")
    shop.faults = {f"POST {kind}": [fault] for kind in writes}
    shop.faults |= {f"GET {path}": [None, fault] for path in ("designer/games", "deck/cards")}
    assert upload()["uploaded"] == 5
    assert not any(shop.faults.values())
    assert (printed(shop), counts(shop)) == (WHOLE, [1, 2, 1, 5])
    assert (set(shop.pauses) == {60}) == (fault == 452)


def test_lists_read_with_an_expired_login_are_not_believed(upload, shop):
    upload()
    shop.faults = {"GET designer/games": ["expire"], "GET deck/cards": ["expire"]}
    assert upload()["changes"] == []
    assert (printed(shop), counts(shop)) == (WHOLE, [1, 2, 1, 5])


@pytest.mark.parametrize("fault", ["half", "twice"])
def test_a_bulk_call_is_read_back(upload, shop, fault):
    shop.faults = {"POST deck/bulk-cards": [fault]}
    upload()
    assert printed(shop) == WHOLE


def test_a_refused_card_is_named_and_the_rest_go_up(upload, shop):
    shop.refused_names = {"Bee"}
    [message] = said(upload(status=1), "upload-refused")
    assert '"Bee"' in message
    assert "That name is not allowed." in message
    assert printed(shop) == WHOLE[::2]


def test_a_refused_picture_is_named_and_not_sent_again(upload, shop):
    shop.faults = {"POST file": [None, 445]}
    [problem] = (each for each in upload(status=1)["problems"] if each["level"] == "error")
    assert "ant[face" in problem["file"]
    assert (shop.writes().count("POST file"), printed(shop)) == (5, WHOLE[1:])


def test_what_the_shop_accepts_and_does_not_show_is_not_sent_for_ever(upload, shop):
    shop.faults = {"POST deck/bulk-cards": ["half"], "POST card": ["ignore"] * 9}
    assert "does not show it" in said(upload(status=1), "upload-refused")[0]
    assert shop.writes().count("POST card") == 1


def test_gives_up_and_resumes_even_without_its_record(upload, shop):
    shop.faults = {"POST file": [None, None, *["drop before"] * 6]}
    broken = upload(status=1)
    assert (broken["uploaded"], len(said(broken, "upload-failed"))) == (2, 1)
    shutil.rmtree("build")
    assert upload()["uploaded"] == 3
    assert (printed(shop), counts(shop)) == (WHOLE, [1, 2, 1, 5])


def test_long_decks_and_large_quantities_keep_to_the_limits(upload, shop):
    upload(rows="".join(f"Card {n},1,red,black\n" for n in range(101)) + "Coin,150,red,black\n")
    assert shop.writes().count("POST deck/bulk-cards") == 2
    assert sorted(card["quantity"] for card in shop.all("card")) == [1] * 101 + [51, 99]


def test_removes_only_what_it_made(upload, shop, write):
    upload()
    [deck], ant = shop.all("deck"), shop.named("Ant")
    shop.add("card", **{k: v for k, v in ant.items() if k != "kind"} | {"name": "Promo"})
    shop.add("deck", name="By hand", game_id=deck["game_id"], identity="MicroDeck")
    shop.named("Bee")["face_id"] = shop.add("file", name="mine.png")["id"]
    write({"game.toml": SETTINGS.replace("31.75, 44.45", "44.45, 63.5")})
    assert len(said(upload(), "not-ours-at-shop")) == 3
    assert sorted(c["name"] for c in shop.all("card") if c["deck_id"] == deck["id"]) == [
        *("Bee", "Promo")
    ]
    assert [each["identity"] for each in shop.all("deck")] == ["MicroDeck"] * 2 + ["MiniDeck"]
    assert set(shop.writes()) & {"DELETE deck", "DELETE file"} == set()


def test_leaves_alone_a_game_that_it_did_not_make_or_that_is_on_sale(upload, shop):
    theirs = shop.add("game", name="Bugs", designer_id=shop.designer["id"])
    assert (len(said(upload(status=1), "not-our-game")), shop.writes()) == (1, [])
    theirs["name"] = "Old bugs"
    upload()
    shop.named("Bugs")["public"] = 1
    assert said(upload(rows="Ant,1,red,black\n", status=1), "game-on-sale")
    assert shop.writes() == []


def test_asks_which_designer(upload, shop):
    other = shop.add("designer", name="Studio", user_id=shop.user["id"])
    assert (len(said(upload(status=1), "which-designer")), shop.writes()) == (1, [])
    upload("--designer", "studio")
    assert shop.named("Bugs")["designer_id"] == other["id"]


def test_selections_and_languages_are_games_of_their_own_and_the_build_stays(
    cli, upload, shop, write
):
    part = '[[selections]]\nname = "Red"\nwhere = "paint == \'red\'"\n'
    write({"game.toml": SETTINGS + part})
    write(
        {"cards.csv": "Name,Name (de),Count,Paint,Rear\nAnt,Ameise,1,red,red\nBee,Biene,1,tan,red"}
    )
    built = cli.json("build", "game", "--jobs", 1)["games"][0]
    files = {
        path: path.read_bytes()
        for path in Path(built["save"]).parent.rglob("*.*")
        if path.is_file()
    }
    for flags in ((), ("--selection", "Red"), ("--lang", "de")):
        upload(*flags)
    assert [game["name"] for game in shop.all("game")] == ["Bugs", "Bugs (Red)", "Bugs (de)"]
    assert [card["name"] for card in shop.all("card")] == ["Ant", "Bee", "Ant", "Ameise", "Biene"]
    assert files == {path: path.read_bytes() for path in files}


def test_every_type_of_piece(upload, shop, write):
    components = {
        "Coins": ("token", "size = [19, 19]", "Gold,12,yellow,black"),
        "Mat": ("board", "size = [101.6, 76.2]", "Field,1,lime,black"),
        "Map": ("board", "size = [228.6, 457.2]", "World,1,blue,black"),
        "Die": ("die", "copies = 2", "Hit,4,red,black\nMiss,2,white,black"),
        "Odd": ("tile", "size = [15, 40]", "Strip,1,red,black"),
        "Pawns": ("pawn", "", "Red pawn,3,red,red"),
    }
    settings = 'name = "Box"\n'
    for name, (kind, extra, rows) in components.items():
        look = "" if kind == "pawn" else 'face = "face"\n'
        settings += f'[[components]]\nname = "{name}"\nfile = "{name}.csv"\ntype = "{kind}"\n'
        settings += f"{look}{extra}\n"
        write({f"{name}.csv": HEADER + rows})
    write({"game.toml": settings})
    assert upload()["by_hand"] == ["Odd (fits no product)", "3 × Red pawn (pawn, 16 mm wide)"]
    gold, field, world, die = map(shop.named, ("Gold", "Field", "World", "Die"))
    assert (gold["quantity"], shop.objects[gold["set_id"]]["identity"]) == (12, "MediumCircleChit")
    assert (field["kind"], field["back_id"]) == ("twosided", field["face_id"])
    assert (world["kind"], picture(shop, world["face_id"]).size) == ("onesidedgloss", (2775, 5475))
    sides = [picture(shop, die[f"side{n}_id"]).getpixel((90, 90)) for n in range(1, 7)]
    assert (die["quantity"], sides) == (2, [RED] * 4 + [WHITE] * 2)

    write({"game.toml": settings.partition('[[components]]\nname = "Mat"')[0]})
    upload()
    assert {each["name"] for each in shop.objects.values() if "game_id" in each} == {
        "Coins",
        "cards",
    }


def test_keeps_to_the_rate_limit(upload, shop, monkeypatch):
    """By a clock that only sleeping moves."""
    clock, answer, moments = [0.0], shop.answer, []
    fake_time = SimpleNamespace(
        monotonic=lambda: clock[0], sleep=lambda seconds: clock.insert(0, clock[0] + seconds)
    )
    monkeypatch.setattr(connection, "time", fake_time)
    monkeypatch.setattr(connection, "SECONDS_BETWEEN_CALLS", REAL_SPACING)
    shop.answer = lambda *call: moments.append(clock[0]) or answer(*call)
    upload()
    assert min(later - earlier for earlier, later in itertools.pairwise(moments)) >= 0.25


def test_credentials_are_in_no_message_and_no_file(upload, shop, monkeypatch, tmp_path):
    shop.faults = {"POST deck": [450]}
    results = [upload(status=1), upload()]
    monkeypatch.setenv("TGC_PASSWORD", "another-secret")
    results.append(upload(status=1))
    assert (len(said(results[-1], "wrong-key")), len(shop.calls)) == (1, 1)
    files = (path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    everything = str(results).encode() + b"".join(files)
    secrets = (*LOGIN.values(), "another-secret", "SESSION-")
    assert [secret for secret in secrets if secret.encode() in everything] == []


def test_a_missing_login_or_an_unsafe_address_stops_it_before_any_call(upload, shop, monkeypatch):
    monkeypatch.delenv("TGC_PASSWORD")
    monkeypatch.setenv("TGC_API_URL", shop.url.replace("http", "ftp"))
    assert [each["code"] for each in upload(status=1)["problems"]] == ["no-key", "bad-endpoint"]
    assert (shop.calls, Path("build").exists()) == ([], False)


def test_flags_of_a_host_and_of_the_shop_do_not_mix(cli, upload):
    cli("upload", "game", "--to", "gamecrafter", "--folder", "site", status=2)
    cli("upload", "game", "--dry-run", "--folder", "site", status=2)
