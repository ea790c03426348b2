"""`update` changes our cards and pieces in a save, and nothing else."""

import copy
import random
import sys
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from tests.saves.tables import (
    COLORS,
    ROWS,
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

THEIR_SHEET = {"FaceURL": "https://example.com/f.png", "BackURL": "https://example.com/b.png"}
RENEWED = {"Nickname", "Description", "CardID", "CustomDeck", "CustomImage"}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """The first build, and one object of each row."""
    folder = tmp_path_factory.mktemp("first")
    built = api.build(api.load(write_game(folder / "tiny")), folder / "build")
    found = (item for file in built.objects for item, _ in objects(read(file)))
    return built, {item["GMNotes"][5:]: item for item in found if item["GMNotes"][:5] == "Tiny/"}


def update(cli, save, rows=ROWS, *flags):
    result = cli.json("update", write_game(Path("tiny"), rows), save, "--jobs", 1, *flags)
    return result, read(result["files"][0])


def pile(cards, name=""):
    """As the game leaves a merged deck: renumbered, with old numbers or none on the cards."""
    sheets = {}
    for number, each in enumerate(cards):
        [sheet] = each["CustomDeck"].values()
        index = next((k for k, v in sheets.items() if v == sheet), str(len(sheets) + 1))
        sheets[index], each["CardID"] = sheet, int(index) * 100 + each["CardID"] % 100
        if number % 2:
            del each["CustomDeck"]
    return deck(cards, sheets, name)


def scattered(models, chance):
    copies = [copy.deepcopy(models[id]) for id, row in ROWS.items() for _ in range(row[1])]
    for number, each in enumerate(copies):
        each |= {"GUID": f"{number:06}", "Tags": ["mine"], "LuaScriptState": "7", "New": "ODD"}
    coin, stranger = copies.pop(), card("Imp?", 507, THEIR_SHEET, GUID="")
    chance.shuffle(copies)
    table = [pile([copies.pop() for _ in range(chance.randint(3, 4))] + [stranger])]
    copies.append(coin)
    if chance.random() < 0.5:
        table.append(pile([copies.pop(0), copies.pop(0)]))
    for each in copies:
        key = chance.choice(["", "ContainedObjects", "States", "ChildObjects"])
        held = {"2": each} if key == "States" else [each]
        table.append({"Name": "Bag", "LuaScript": "x=1 -- \ud83d", key: held} if key else each)
    return table


def edited(chance):
    rows = dict(ROWS)
    for id in chance.sample(list(rows), 2):
        name, count, art, text, kind = rows[id]
        more = chance.randint(0, 2) * (kind == "card")
        rows[id] = f"{name} II", count + more, chance.choice([art, "teal"]), f"{text}!", kind
    return {"e": ("Newt", chance.randint(1, 2), "gold", "", "card")} | rows


def without_ours(holder, guids):
    """All that may not change: new cards go, and so do the keys that are renewed."""
    for item, _ in list(objects(holder)):
        if "DeckIDs" in item:
            held = item["ContainedObjects"]
            assert item.pop("DeckIDs") == [each["CardID"] for each in held]
            item["ContainedObjects"] = [each for each in held if each["GUID"] in guids]
            item["CustomDeck"] = {k: v for k, v in item["CustomDeck"].items() if v == THEIR_SHEET}
        elif item.get("GMNotes", "").startswith("Tiny/"):
            for key in RENEWED.intersection(item):
                del item[key]
    return holder


@pytest.mark.parametrize("seed", range(4))
def test_only_our_pieces_change_and_only_after_an_edit(cli, tmp_path, first, seed):
    chance = random.Random(seed)
    save = write_save(tmp_path / "t.json", scattered(first[1], chance), LuaScript="y=2", Z="ODD")
    before = save.read_bytes()
    same, _ = update(cli, save, ROWS, "--remove", "--table-script")
    assert Path(same["files"][0]).read_bytes() == before

    rows = edited(chance)
    result, new = update(cli, save, rows)
    assert save.read_bytes() == before
    ours = [(item, holder) for item, holder in objects(new) if "GMNotes" in item]
    assert Counter(item["GMNotes"][5:] for item, _ in ours) == {k: v[1] for k, v in rows.items()}
    assert len({item["GUID"] for item, _ in ours}) == len(ours)
    for item, holder in ours:
        name, _, art, text, _ = rows[item["GMNotes"][5:]]
        shown = item["Nickname"], item["Description"], color_of(picture(item, holder))
        assert shown == (name, text, art)
    old, new = (read(file, parse_float=str) for file in (save, result["files"][0]))
    guids = {item.get("GUID") for item, _ in objects(old)}
    assert without_ours(new, guids) == without_ours(old, guids)


def test_a_builds_own_files_are_up_to_date(cli, first):
    for file in (first[0].save, *first[0].objects):
        result, _ = update(cli, file, ROWS, "--remove")
        assert Path(result["files"][0]).read_bytes() == file.read_bytes()


def test_lost_copies_go_only_when_asked_and_a_last_card_is_no_deck(cli, tmp_path, first):
    cards = [copy.deepcopy(first[1][id]) for id in "abac"]
    state = {"Name": "Bag", "States": {"2": first[1]["b"]}}
    save = write_save(tmp_path / "t.json", [pile(cards), state])
    rows = {"a": ("Imp", 1, *ROWS["a"][2:]), "e": ("Newt", 1, "gold", "", "card"), "d": ROWS["d"]}
    kept, new = update(cli, save, rows, "--no-add")
    assert len(new["ObjectStates"][0]["DeckIDs"]) == 4
    left = {each["name"]: each["count"] for each in kept["left_over"]}
    assert left == {"Elf": 2, "Orc": 1, "Imp": 1}
    result, new = update(cli, save, rows, "--no-add", "--remove")
    last, holder = new["ObjectStates"]
    assert (last["Name"], last["Transform"], holder) == ("Card", {"posX": 1.5}, state)
    assert color_of(picture(last, new)) == "red"
    assert result["left_over"] == [{"name": "Elf", "count": 1}]


def test_a_stack_follows_its_count_with_the_pieces_taken_from_it(cli, tmp_path, first):
    stack = first[1]["d"] | {"Name": "Custom_Tile_Stack", "Number": 4}
    save = write_save(tmp_path / "t.json", [stack, first[1]["d"]])
    for count, flags, height in ((8, (), 7), (4, (), 4), (4, ("--remove",), 3)):
        _, new = update(cli, save, ROWS | {"d": ("Penny", count, *ROWS["d"][2:])}, *flags)
        assert new["ObjectStates"][0]["Number"] == height


def test_a_hand_made_deck_is_taken_over_by_name(cli, tmp_path):
    cards = [
        card("[ff0000]IMP[-]", 100, LuaScript="mine()", Name="CardCustom"),
        card("Elf", 101, GMNotes="{}"),
        card("Joker", 102),
    ]
    oldest = {"Name": "DeckCustom", "DeckIDs": [100, 101], "CustomDeck": {"1": THEIR_SHEET}}
    save = write_save(tmp_path / "t.json", [deck(cards, {"1": THEIR_SHEET}), oldest])
    assert "--by-name" in cli("update", write_game(Path("tiny")), save, status=1).output
    result, new = update(cli, save, ROWS, "--by-name")
    taken, untouched = new["ObjectStates"]
    imp, elf, joker, *added = taken["ContainedObjects"]
    assert (imp["Name"], imp["GMNotes"], imp["LuaScript"]) == ("Card", "Tiny/a", "mine()")
    assert (elf["GMNotes"], color_of(picture(elf, taken))) == ("{}", "green")
    assert (joker, taken["CustomDeck"]["1"], untouched) == (cards[2], THEIR_SHEET, oldest)
    assert sorted(each["Nickname"] for each in added) == ["Elf", "Imp", "Imp", "Orc", "Orc"]
    assert result["unmatched"] == [{"name": "Joker", "count": 1}, {"name": "", "count": 2}]


def codes(result):
    return {problem["code"] for problem in result["problems"]}


def test_cards_keep_the_numbers_that_the_tables_script_knows_them_by(cli, tmp_path):
    cards = [card("Orc", 1400), card("Imp", 1412), card("Elf", 1403)]
    script = "cost = {[1412] = 2}; x = cost[card.getData().CardID]; y = card.getName() == 'Imp'"
    table = [deck(cards, {"14": THEIR_SHEET}), card("Elf", 1403, THEIR_SHEET)]
    save = write_save(tmp_path / "t.json", table, LuaScript=script)

    def numbered(save):
        pile = save["ObjectStates"][0]
        assert pile["DeckIDs"] == [each["CardID"] for each in pile["ContainedObjects"]]
        cards = (pair for pair in objects(save) if "CardID" in pair[0])
        return Counter((item["CardID"], color_of(picture(item, at))) for item, at in cards)

    result, new = update(cli, save, ROWS, "--by-name")
    assert numbered(new) == {(1400, "blue"): 2, (1412, "red"): 3, (1403, "green"): 2}
    assert not codes(result) & {"renumbered", "renamed-in-script"}
    save = result["files"][0]
    assert not update(cli, save)[0]["changed"]

    rows = ROWS | {"a": ("Devil", 3, "teal", "", "card")}
    del rows["c"]
    result, new = update(cli, save, rows, "--remove")
    assert numbered(new) == {(1412, "teal"): 3, (1403, "green"): 2}
    assert "renamed-in-script" in codes(result)
    # The lost card stays, and needs the deck's old sheet of that number.
    assert "renumbered" in codes(update(cli, save, rows)[0])


def test_kept_numbers_keep_each_cards_own_back_out_of_sight(cli, tmp_path):
    game = write_game(Path("tiny"))
    rows = "id,name,face,back,text,kind\na,Imp,red.png,gold.png,,\nb,Elf,green.png,teal.png,,"
    (game / "cards.csv").write_text(f"{rows}\nd,Penny,gold.png,,,coin", "utf-8")
    table = [deck([card("Imp", 101), card("Elf", 100)], {"1": THEIR_SHEET})]
    save = write_save(tmp_path / "t.json", table, LuaScript="x = data.CardID == 101")
    [pile] = read(cli.json("update", game, save, "--by-name")["files"][0])["ObjectStates"]
    sides = [
        (each["CardID"], *(color_of(picture(each, pile, side)) for side in ("Face", "Back")))
        for each in pile["ContainedObjects"]
    ]
    assert sides == [(101, "red", "gold"), (100, "green", "teal")]
    assert pile["CustomDeck"]["1"]["BackIsHidden"] is False


def test_an_imported_mod_is_known_again_without_names(cli, tmp_path):
    for folder in ("Images", "Workshop"):
        (tmp_path / "Mods" / folder).mkdir(parents=True)
    faces = Image.new("RGB", (100, 140), COLORS["red"])
    faces.paste(COLORS["green"], (50, 0, 100, 70))
    for name in ("f", "b"):
        faces.save(tmp_path / "Mods" / "Images" / f"httpsexamplecom{name}png.png")
    lost = THEIR_SHEET | {"FaceURL": "https://example.com/lost.unity3d"}
    sheets = {"1": THEIR_SHEET | {"NumWidth": 2, "NumHeight": 2}, "2": lost}
    pad = {"Name": "Custom_Token", "CustomImage": {"ImageURL": "https://example.com/pad.png"}}
    cards = [card("", 100), card("", 101), card("Lost", 200)]
    save = write_save(tmp_path / "Mods" / "Workshop" / "1.json", [deck(cards, sheets), pad])
    cli("new", "mine", "--from", save, "--offline")
    assert "asset bundle" in Path("mine/missing-pictures.txt").read_text("utf-8")
    Image.new("RGB", (50, 70), COLORS["teal"]).save("mine/art/faces/card_2.png")
    result = cli.json("update", "mine", save, "--by-name", "--jobs", 1)
    pile, same_pad = read(result["files"][0])["ObjectStates"]
    *ours, left = pile["ContainedObjects"]
    shown = [(each["Nickname"], color_of(picture(each, pile))) for each in ours]
    assert shown == [("", "red"), ("", "teal")]
    assert (left, same_pad, result["absent"]) == (cards[2], pad, [])
    cli("translate", "mine", "--lang", "de", "--csv")
    assert "{{" not in Path("mine/translations/de.csv").read_text("utf-8-sig")
    said = cli("update", "mine", save, "--by-name", "--lang", "de", "--jobs", 1).output
    assert '"Upload All"' in said
    assert said.count("Not translated") == 3
    assert read("build/mine/lang-de/updated/1 (de) (updated).json")["SaveName"] == "Mine (de)"


def test_a_bag_gains_single_pieces_in_its_own_seats_colour(cli, write):
    parts = [("Gems", "token"), ("Cubes", "cube")]
    settings = "".join(
        f'[[components]]\nname = "{name}"\ntype = "{kind}"\nfile = "{name}.csv"\n'
        for name, kind in parts
    )
    settings += '[table]\nseats = 2\n[[table.places]]\nname = "Mine"\nshared = true\n'
    settings += "starts_with = \"name != 'Worker'\"\n"

    def game(more):
        gems, cubes = f"Ruby,{2 + more}\nOpal,2", f"Worker,{18 + more}"
        rows = {"Gems.csv": f"name,count\n{gems}", "Cubes.csv": f"name,count\n{cubes}"}
        return write({"game.toml": settings} | rows)

    save = cli.json("build", game(0))["games"][0]["save"]
    table = read(cli.json("update", game(1), save)["files"][0])
    bags = [
        Counter((item["Nickname"], item["Name"], *item.get("Tags", ())) for item, _ in objects(bag))
        for bag in table["ObjectStates"]
        if bag["Name"] == "Bag"
    ]
    assert bags == [
        {("Worker", "BlockSquare", "White"): 19},
        {("Worker", "BlockSquare", "Green"): 19},
        {("Ruby", "Custom_Tile"): 3, ("Opal", "Custom_Tile"): 2},
    ]


def test_installing_and_updating_again_never_replace_their_source(cli, tmp_path, first):
    # In lower case, the dotted capital is two characters.
    save = write_save(tmp_path / "İKİ.json", [first[1]["a"]])
    (game := tmp_path / "TTS").mkdir()
    result, _ = update(cli, save, ROWS, "--tts-dir", game)
    installed = Path(result["installed"])
    before = installed.read_bytes()
    [sheet] = read(installed)["ObjectStates"][0]["CustomDeck"].values()
    assert (game / "tts-tools").as_posix() in sheet["FaceURL"]
    rows = ROWS | {"a": ("Imp", 3, "teal", "", "card")}
    again = Path(update(cli, installed, rows, "--tts-dir", game)[0]["installed"])
    assert (again.name, installed.read_bytes()) == ("İKİ (updated 2).json", before)
    assert [color_of(picture(*next(objects(read(f))))) for f in (installed, again)] == [
        "red",
        "teal",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="No name there holds a quote.")
def test_pictures_are_installed_from_a_folder_with_a_quote_in_its_name(cli, tmp_path, first):
    save = write_save(tmp_path / "t.json", [first[1]["a"]])
    rows = ROWS | {"a": ("Imp", 3, "teal", "", "card")}
    result, _ = update(cli, save, rows, "-o", '12" box', "--tts-dir", tmp_path / "TTS")
    [sheet] = read(result["installed"])["ObjectStates"][0]["CustomDeck"].values()
    assert (tmp_path / "TTS" / "tts-tools").as_posix() in sheet["FaceURL"]


def test_a_package_takes_the_table_as_its_mod(cli, tmp_path):
    model = {"Name": "Custom_Model", "Nickname": "Castle"}
    save = write_save(
        tmp_path / "t.json", [card("Imp", 100, THEIR_SHEET), model], LuaScript="y = 2"
    )
    game = write_game(Path("tiny"), ROWS | {"a": ("Imp", 3, "teal", "", "card")})
    result = cli.json("package", game, "--save", save, "--by-name", "--jobs", 1)
    mod = read("build/tiny/workshop/Tiny.json")
    imp, castle = mod["ObjectStates"]
    assert (mod["LuaScript"], castle, color_of(picture(imp, mod))) == ("y = 2", model, "teal")
    assert all("/workshop/images/" in sheet["FaceURL"] for sheet in imp["CustomDeck"].values())
    [sheet] = imp["CustomDeck"].values()
    worn = {Path(sheet[side]).name for side in ("FaceURL", "BackURL")}
    assert {Path(file).name for file in result["to_upload"]} == worn
    assert not list(Path("build/tiny/workshop/images").glob("*-mat-*"))
    notes = Path("build/tiny/workshop/changes.txt").read_text("utf-8")
    assert notes == "First release, with 3 cards.\n", "The coin is no card."


def test_strangers_saves_come_through_around_our_card(cli, tmp_path, first, reference):
    for name in ("save", "bag-v12-save", "deck-unique-backs"):
        text = (reference / "tts" / "samples" / f"{name}.json").read_text("utf-8-sig")
        ours = '{"Name": "Card", "GMNotes": "Tiny/a"},'
        start = text.index("[", text.index('"ObjectStates"')) + 1
        (save := tmp_path / f"{name}.json").write_text(text[:start] + ours + text[start:], "utf-8")
        old, new = (read(f, parse_float=str) for f in (save, update(cli, save)[0]["files"][0]))
        assert new["ObjectStates"].pop(0)["Nickname"] == "Imp"
        del old["ObjectStates"][0]
        assert new == old


def test_a_built_table_ends_up_with_the_decks_of_a_new_build(cli):
    def piles(save):
        decks = (item for item, _ in objects(read(save)) if "DeckIDs" in item)
        return [sorted(each["GMNotes"] for each in d["ContainedObjects"]) for d in decks]

    def build(output, fire, ice):
        for name, text in (("Fire", fire), ("Ice", ice)):
            (game / "decks" / f"{name}.txt").write_text(text, "utf-8")
        return api.build(api.load(game), output).save

    ((game := write_game(Path("tiny"))) / "decks").mkdir()
    old = build("old", "3 Imp\n1 Elf", "2 Elf\n2 Orc")
    new = build("build", "1 Imp\n1 Elf\n2 Orc", "4 Elf\n1 Imp")
    result, _ = update(cli, old, ROWS, "--remove")
    assert piles(result["files"][0]) == piles(new) != piles(old)
