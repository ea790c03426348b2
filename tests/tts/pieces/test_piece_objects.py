"""Each type of component as the game's own object, measured from the save."""

import json
import math
from pathlib import Path

import pytest
from PIL import ImageColor

from tests.publish.test_adopt import upload_all
from tests.swatches import local_path
from tests.tts.pieces import box as made
from tests.tts.pieces.box import MM, at, named, picture, read, snap_points, tile_millimetres
from tts_tools.tts.objects import walk


@pytest.fixture
def lying(box):
    return [o for o in read(box["save"])["ObjectStates"] if "spares" not in o["GMNotes"]]


@pytest.mark.parametrize(
    ("identity", "shape", "size"),
    [
        ("Valley", 0, (200, 120)),
        ("Desk", 0, (90, 40)),
        ("Coin", 2, (19, 19)),
        ("Ruby", 3, (25.4, 25.4)),
        ("Field", 1, (40, 34.64)),
        ("Wall", 0, (45, 15)),
    ],
)
def test_flat_things_are_tiles_of_their_true_size(lying, identity, shape, size):
    tile = named(lying, identity)[0]
    assert tile["CustomImage"]["CustomTile"]["Type"] == shape
    assert tile_millimetres(tile) == pytest.approx(size, abs=0.1)


def test_a_token_has_two_sides_and_a_long_tile_lies_unturned(lying):
    [coin], [wall] = named(lying, "Coin"), named(lying, "Wall")
    under = picture(coin, "ImageSecondaryURL").getpixel((100, 100))
    assert under == pytest.approx(ImageColor.getrgb("navy"), abs=6)
    face = picture(wall)
    assert max(face.getpixel((face.width // 2, 3))) < 20 < min(face.getpixel((3, face.height // 2)))


def test_supplies_hold_every_copy(lying):
    [coins] = named(lying, "Coin")
    assert (coins["Name"], coins["Number"]) == ("Custom_Tile_Stack", 6)
    bags = {o["Nickname"]: o for o in lying if o["Name"].endswith("Bag")}
    held = {
        name: sorted(o["Nickname"] for o in bag["ContainedObjects"]) for name, bag in bags.items()
    }
    assert held["Gems"] == ["Opal"] * 3 + ["Ruby"] * 2
    assert (bags["Wood"]["Name"], held["Wood"]) == ("Infinite_Bag", ["Wood"])
    cubes = named(lying, "Red cube")
    assert [(c["Name"], c["ColorDiffuse"]) for c in cubes] == [
        ("BlockSquare", {"r": 1, "g": 0, "b": 0})
    ] * 20
    assert cubes[0]["Transform"]["scaleY"] == pytest.approx(8 * MM, abs=0.001)


def test_each_component_of_cards_has_its_own_pile_and_no_piece_is_in_one(lying, box):
    decks = {o["Nickname"]: o for o in lying if o["Name"] == "DeckCustom"}
    assert {name: [c["Nickname"] for c in d["ContainedObjects"]] for name, d in decks.items()} == {
        "Heroes": ["Knight"] * 3,
        "Events": ["Storm"] * 2,
    }
    assert [sheet["Type"] for sheet in decks["Events"]["CustomDeck"].values()] == [4]
    assert sorted(Path(file).stem for file in box["objects"]) == sorted(made.COMPONENTS)
    assert not [o for o in lying if "loader" in o["GMNotes"] or "workshop" in o["GMNotes"]]


def test_the_board_is_locked_in_the_middle_with_its_spots(lying):
    [board], [ogre] = named(lying, "Valley"), named(lying, "Ogre")
    assert (board["Locked"], at(board)) == (True, (0, 0))
    *fields, lair = snap_points(board)
    assert lair == pytest.approx((65 * MM, 40 * MM), abs=0.002)
    assert at(ogre) == pytest.approx(lair, abs=0.002)
    assert all(x < 0 for x, _ in fields)
    # Neighbouring hexagons touch along their flats.
    for one in fields:
        nearest = min(math.dist(one, other) for other in fields if other is not one)
        assert nearest == pytest.approx(34.64 * MM, abs=0.002)


def test_each_seat_has_a_mat_with_pawns_of_its_colour(lying):
    hands = {o["FogColor"]: o for o in lying if o["Name"] == "HandTrigger"}
    for color, hand in hands.items():
        mat = min(named(lying, "Desk"), key=lambda each: math.dist(at(each), at(hand)))
        own = [pawn for pawn in named(lying, "Worker") if pawn["Tags"] == [color]]
        assert [pawn["ColorDiffuse"] | {"a": 0} for pawn in own] == [hand["ColorDiffuse"]] * 2
        for pawn, point in zip(own, snap_points(mat), strict=True):
            assert at(pawn) == pytest.approx(point, abs=0.002)
        assert (mat["Transform"]["rotY"] - hand["Transform"]["rotY"]) % 360 == 180


def test_a_die_shows_the_face_that_it_names(lying):
    die, _ = named(lying, "Weather")
    assert die["Transform"]["scaleX"] * 0.66 == pytest.approx(16 * MM, abs=0.001)
    image = picture(die)
    colors = {"Sun": (255, 0, 0), "Rain": (0, 0, 255), "1,5": (0, 255, 0)}
    # The game's template: where the sides 1 to 6 are, and which way their tops point.
    template = [(1, 5, 1), (1, 3, -1), (3, 5, -1), (3, 3, -1), (5, 3, -1), (5, 5, 1)]
    for side, (x, y, up) in zip(die["RotationValues"], template, strict=True):
        x, y = x * image.width // 6, y * image.height // 6
        assert image.getpixel((x, y)) == pytest.approx(colors[side["Value"]], abs=8)
        assert max(image.getpixel((x, y + up * image.height // 8))) < 20
    assert [side["Value"] for side in die["RotationValues"]] == ["Sun"] * 3 + ["Rain"] * 2 + ["1,5"]


def test_a_games_own_die_leaves_no_roller_for_the_usual_d6(box):
    assert box["tools"] == []


def test_the_rules_lie_on_the_table(lying):
    [book] = [o for o in lying if o["Name"] == "Custom_PDF"]
    assert Path(local_path(book["CustomPDF"]["PDFUrl"])).read_bytes().startswith(b"%PDF")


def facts(value, path=()):
    """Each key with the kind of its value, and for switches the value itself."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in ("ContainedObjects", "States"):
                yield from facts(inner, (*path, key))
    elif isinstance(value, list):
        for inner in value:
            yield from facts(inner, path)
    elif path[-1] in ("Name", "Type", "Stretch", "Stackable", "MaterialIndex", "MeshIndex"):
        yield ".".join(path), value
    else:
        yield ".".join(path), {int: "float"}.get(type(value), type(value).__name__)


def test_only_keys_and_values_that_the_game_writes_are_used(box, reference):
    samples = [read(file) for file in (reference / "tts/samples/components").glob("*.json")]
    seen = {fact for item in walk([s for s in samples if "Name" in s]) for fact in facts(item)}
    # Seen in real saves of which there is no sample.
    seen |= {("Name", name) for name in ("Custom_Tile_Stack", "Figurine_Custom", "PlayerPawn")}
    tile = "CustomImage.CustomTile"
    seen |= {(f"{tile}.Type", 1), (f"{tile}.Stretch", False), (f"{tile}.Stackable", True)}
    seen |= {("MaterialIndex", 0), ("RotationValues.Value", "str")}
    ours = walk([o for file in (box["save"], *box["objects"]) for o in read(file)["ObjectStates"]])
    pieces = [o for o in ours if "CustomDeck" not in o and o["Name"] != "HandTrigger"]
    assert len({o["Name"] for o in pieces}) == 9
    assert {fact for item in pieces for fact in facts(item)} - seen == set()


def test_check_adopt_and_install_cover_pieces(cli, write):
    game = write(made.FILES)
    first = cli.json("build", game, "--jobs", 1, "--install", "--tts-dir", "tts")["games"][0]
    [installed] = Path("tts/Saves/Saved Objects").rglob("Gems.json")
    assert (
        "tts"
        in Path(
            local_path(named(read(installed)["ObjectStates"], "Ruby")[0]["CustomImage"]["ImageURL"])
        ).parts
    )
    assert cli.json("adopt", game, upload_all(first["save"]))["to_upload"] == []
    again = cli.json("build", game, "--jobs", 1)["games"][0]
    assert cli.json("check", again["save"], *again["objects"])["problems"] == []

    save = read(again["save"])
    named(save["ObjectStates"], "Coin")[0]["CustomImage"]["ImageURL"] = ""
    named(save["ObjectStates"], "Wall")[0]["CustomImage"]["CustomTile"]["Type"] = 4
    Path("spoilt.json").write_text(json.dumps(save), encoding="utf-8")
    found = cli.json("check", "spoilt.json", status=1)["problems"]
    assert sorted(problem["code"] for problem in found) == ["bad-shape", "no-picture"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[200, 120]", "[1001, 120]", "from 5 to 1000 mm"),
        ("[30, 40]", "[457, 457]", 'type = "board"'),
        ("Rain,2", "Rain,1", "has 5 faces, and needs 6"),
        ("Coin,6", "Coin,5000", "the limit is 5,000"),
        ('on = "Valley"', 'on = "Valey"', 'Did you mean "Valley"'),
        ("layers.lair", "layers.liar", "has no slots"),
        ('holds = "Lands"', 'holds = "Land"', 'Did you mean "Lands"'),
        ("slots = 4\nlines = 2", "slots = 40\nlines = 2", "does not fit the board"),
        (', amount = "points" },\n  ] }', " },\n  ] }", "are not numbers"),
        ("count = 3 }", 'to = "hand" }', "not held in a hand"),
        ("[19, 19]", "[19, 19]\ncopies = 2", "`copies` is for dice"),
    ],
)
def test_a_mistake_is_named(cli, write, old, new, said):
    game = write({name: text.replace(old, new) for name, text in made.FILES.items()})
    problems = cli.json("validate", game, status=1)["problems"]
    assert [p for p in problems if said in p["message"] and p["line"]], problems


def test_a_game_needs_no_cards(cli, write):
    only = {name: made.COMPONENTS[name] for name in ("Lands", "Workers")}
    game = write(made.FILES | {"game.toml": made.settings(only, "[table]\nrulebook = false\n")})
    built = cli.json("build", game, "--jobs", 1)["games"][0]
    objects = read(built["save"])["ObjectStates"]
    [centre] = [o for o in objects if o["GMNotes"] == "tts-tools:mat:centre"]
    assert at(centre) == (0, 0) and centre["Transform"]["scaleX"] * 2 > 6 * 40 * MM
    assert not [o for o in objects if o["Name"] == "Custom_PDF"]


def test_a_piece_takes_no_name_from_a_card(cli, write):
    order = {name: made.COMPONENTS[name] for name in ("Weather", "Heroes")}
    files = {
        "cards.csv": made.ROWS.replace("Rain", "Knight"),
        "game.toml": made.settings(order, '[[rules]]\nname = "Copies"\ncopies = 3\n'),
        "decks/Army.txt": "3 Knight\n",
    }
    result = cli.json("validate", write(made.FILES | files))
    assert (result["problems"], [deck["legal"] for deck in result["decks"]]) == ([], [True])
