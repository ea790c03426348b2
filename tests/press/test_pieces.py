"""The rest of the box, on paper and at the shop. Lengths are measured on the rendered pages."""

from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from tests.press.measuring import Sheet, sheets
from tests.swatches import near
from tts_tools import api
from tts_tools.compile import compile_game
from tts_tools.press.shop_order import shop_order
from tts_tools.press.tiling import OVERLAP
from tts_tools.press.tuck_box import PLAY

RED, BLUE, BLEED = (200, 40, 40), (40, 40, 200), 1.5
SIDE = 'background = "{}"\n[layers.mark]\nbox = ["20%", "20%", "10%", "10%"]\nfill = "black"\n'
FINE = 508
"""DPI at which a pixel is 0.05 mm."""


def game_of(*components, count=1):
    """Each component is (type, shape, size), and is named after its type."""
    files = {
        "layouts/red.toml": SIDE.format("#c82828"),
        "layouts/blue.toml": SIDE.format("#2828c8"),
        "game.toml": 'name = "Box"\n',
    }
    for kind, shape, size in components:
        files[f"{kind}.csv"] = f"name,count\nA {kind},{6 if kind == 'die' else count}\n"
        files["game.toml"] += (
            f'[[components]]\nname = "{kind}"\nfile = "{kind}.csv"\ntype = "{kind}"\n'
            f'shape = "{shape}"\nsize = {list(size)}\n'
        )
        files["game.toml"] += 'face = "red"\n' if kind not in ("pawn", "cube") else ""
        files["game.toml"] += (
            'back = "blue"\n' if kind in ("card", "token", "tile", "standee") else ""
        )
    return files


def printed(cli, write, files, *flags, paper="80x110mm", dpi=FINE, file=0):
    return sheets(cli.json("print", write(files), "--paper", paper, *flags)["files"][file], dpi)


def size_of(box):
    return box[2] - box[0], box[3] - box[1]


def cut_line(page: Sheet, around):
    """The box of the dark line inside a piece's coloured bleed, to the middle of the line."""
    scale = page.picture.width / page.width
    edges = [round(edge * scale) for edge in around]
    dark = page.picture.crop(edges).getchannel("R").point(lambda value: 255 * (value < 120))
    left, top, right, bottom = dark.getbbox()
    return (right - left) / scale - 0.09, (bottom - top) / scale - 0.09


@pytest.mark.parametrize(
    ("kind", "shape", "size"),
    [("token", "circle", (19, 19)), ("tile", "hex", (40, 34.64)), ("card", "circle", (45, 45))],
)
def test_a_piece_is_true_in_size_and_its_back_lies_behind_it(cli, write, kind, shape, size):
    front, back = printed(cli, write, game_of((kind, shape, size)), "--style", "duplex")
    face, reverse = front.box_of(RED), back.box_of(BLUE)
    assert sorted(cut_line(front, face)) == pytest.approx(sorted(size), abs=0.1)
    assert min(size_of(face)) == pytest.approx(min(size) + 2 * BLEED, abs=0.15)
    mirrored = front.width - face[2], face[1], front.width - face[0], face[3]
    if front.width > front.height:
        mirrored = face[0], front.height - face[3], face[2], front.height - face[1]
    assert reverse == pytest.approx(mirrored, abs=0.1)
    assert front.at(face[0] + 1, face[1] + 1) == (255, 255, 255)


@pytest.mark.parametrize("shape", ["circle", "hex"])
def test_text_that_the_outline_cuts_is_reported(cli, write, shape):
    files = game_of(("tile", shape, (40, 40)))
    for name, place in (("corner", 1), ("middle", 15)):
        files["layouts/red.toml"] += (
            f'[layers.{name}]\ntext = "Hi"\nbox = [{place}, {place}, 8, 6]\n'
        )
    (problem,) = cli.json("print", write(files))["problems"]
    assert 'layer "corner" runs over the edge' in problem["message"]


def test_a_standee_has_its_sides_head_to_head(cli, write):
    (page,) = printed(cli, write, game_of(("standee", "rounded", (20, 30))), "--marks", "none")
    face, back = page.box_of(RED), page.box_of(BLUE)
    for side in (face, back):
        assert size_of(side) == pytest.approx((20 + 2 * BLEED, 30 + BLEED), abs=0.1)
    assert back[3] == pytest.approx(face[1], abs=0.1)
    assert near(page.at(face[0] + BLEED + 5, face[1] + 7.5), (0, 0, 0))
    assert near(page.at(back[2] - BLEED - 5, back[3] - 7.5), (0, 0, 0))


@pytest.mark.parametrize(("size", "turned"), [((80, 120), False), ((120, 80), True)])
def test_a_tiled_board_goes_together_again(cli, write, size, turned):
    scale, (width, height) = 20, size
    art = Image.new("RGB", (width * scale, height * scale), RED)
    for step in range(-2400, 2400, 180):
        ImageDraw.Draw(art).line((step, 0, step + 1800, 2600), BLUE, 50)
    files = game_of(("board", "rectangle", size))
    files["layouts/red.toml"] = '[layers.map]\nimage = "map.png"\nbox = [0, 0, "100%", "100%"]\n'
    folder = write(files)
    art.save(folder / "map.png")
    pages = sheets(
        cli.json("print", folder, "--paper", "80x110mm", "--marks", "none")["files"][0], FINE
    )
    assert [page.text.split("part ")[1][:2] for page in pages] == ["A1", "A2", "B1", "B2"]
    whole = Image.new("RGB", art.size)
    for number, page in enumerate(pages):
        picture = page.picture.rotate(90 * turned, expand=True)
        coloured = ImageChops.difference(*(picture.getchannel(band) for band in "RG"))
        coloured = ImageChops.lighter(coloured, ImageChops.difference(*picture.split()[1:]))
        left, top, right, _ = coloured.point(lambda value: 255 * (value > 60)).getbbox()
        beyond = BLEED if number % 2 else OVERLAP
        assert (right - left) / scale == pytest.approx(width / 2 + BLEED + beyond, abs=0.101)
        # As a person does it: trim the left and top, and lay it over what is there.
        trimmed = picture.crop((left + 30, top + 30, *picture.size))
        whole.paste(trimmed, (number % 2 * art.width // 2, number // 2 * art.height // 2))
    wrong = ImageChops.difference(whole, art).convert("L").point(lambda value: value > 30)
    # Less is wrong than if all of it lay 0.1 mm to one side.
    moved = ImageChops.difference(ImageChops.offset(art, 2, 0), art).convert("L")
    assert ImageStat.Stat(wrong).mean[0] < ImageStat.Stat(moved.point(lambda v: v > 30)).mean[0]


def test_each_component_has_its_pages_and_single_sides_stay_single(cli, write):
    parts = (
        ("die", "rounded", (10, 10)),
        ("token", "circle", (10, 10)),
        ("cube", "rectangle", (8, 8)),
    )
    pages = printed(cli, write, game_of(*parts, count=3), "--style", "duplex", dpi=50, paper="a5")
    assert [(bool(p.box_of(RED)), bool(p.box_of(BLUE))) for p in pages] == [
        *((True, False), (False, False), (True, False), (False, True), (False, False))
    ]
    assert "stickers for 10 mm dice" in pages[0].text
    game = api.load(write(game_of(*parts, count=3)))
    needed = api.print_cards(game, game.folder.parent / "out", components=["cube", "die"])
    assert (needed.copies, needed.to_find) == (
        6,
        ("12 × A cube (cube, 8 mm; 3 each in 4 colours)", "1 × die (blank die, 10 mm)"),
    )


def test_the_box_holds_what_every_seat_has(write):
    kinds = ("die", "board", "token", "pawn")
    files = game_of(*((kind, "rectangle", (16, 16)) for kind in kinds))
    toml = files["game.toml"].replace('type = "die"', 'type = "die"\ncopies = 2')
    toml = toml.replace('type = "board"', 'type = "board"\neach_seat = true')
    files["game.toml"] = toml + "[table]\nseats = 3\n"
    order = shop_order(compile_game(api.load(write(files))), "gamecrafter")
    assert [line.quantity for line in order.lines] == [2, 3, 1]
    assert order.stock == ("3 × A pawn (pawn, 16 mm wide; 1 each in 3 colours)",)


def test_a_tuck_box_fits_its_deck_and_a_thick_deck_gets_several(cli, write):
    files, flags = game_of(("card", "rounded", (20, 30)), count=20), ("--box", "--card-thickness")
    (page,) = printed(cli, write, files, *flags, "0.5", paper="100x110mm", file=1)
    width, depth, glue, ink = 20 + PLAY, 20 * 0.5 + PLAY, 9, 1
    assert size_of(page.box_of(BLUE))[0] == pytest.approx(
        glue + 2 * (width + depth + ink), abs=0.15
    )
    boxes = printed(cli, write, files, *flags, "1", paper="100x110mm", file=1, dpi=20)
    assert ["box for 10 cards" in box.text for box in boxes] == [True, True]


SHOP_GAME = game_of(
    ("card", "rounded", (31.75, 44.45)),
    ("token", "circle", (19, 19)),
    ("tile", "hex", (31.75, 27.5)),
    ("die", "rounded", (16, 16)),
    ("standee", "rounded", (20, 20)),
    ("pawn", "circle", (16, 16)),
    count=2,
)


def test_the_game_crafter_gets_its_own_products_and_pixels(write, tmp_path):
    game = api.load(write(SHOP_GAME))
    order = shop_order(compile_game(game), "gamecrafter")
    exported = api.export(game, tmp_path / "out", target="gamecrafter")
    found, named = {}, set()
    for line in order.lines:
        files = [side.name for p in line.pieces for side in (p.face, p.back) if side]
        named |= {exported.folder / name for name in files}
        with Image.open(exported.folder / files[0]) as picture:
            found[line.folder] = (
                line.product and line.product.name,
                picture.size,
                line.quantity,
                len(files),
            )
    assert found == {
        "card/": ("MicroDeck", (450, 600), 2, 2),
        "token/": ("MediumCircleChit", (300, 300), 2, 2),
        "tile/": ("MiniHexTile", (450, 450), 2, 2),
        "die/": ("CustomColorD6", (180, 180), 1, 6),
        "standee/": (None, (311, 311), 2, 2),
    }
    assert named == set(exported.files)
    assert ["The nearest is SmallStandee" in p.message for p in order.problems] == [True]
    # The hexagon's canvas is square, and its picture is not stretched to fill it.
    with Image.open(next(f for f in exported.files if f.match("tile/*face*"))) as picture:
        mark = Sheet(picture.convert("RGB"), 38.1, 38.1, "").box_of((0, 0, 0))
    assert mark[:2] == pytest.approx((3.175 + 6.35, 5.3 + 5.5), abs=0.1)


def test_png_cuts_shaped_pieces_out_and_card_shops_say_what_they_leave(cli, write):
    game, corners = write(SHOP_GAME), {}
    for file in map(Path, cli.json("export", game, "--for", "png")["files"]):
        with Image.open(file) as picture:
            corners[file.parent.name] = picture.convert("RGBA").getpixel((0, 0))[3]
    assert corners == {"card": 255, "token": 0, "tile": 0, "die": 0, "standee": 0}
    result = cli.json("export", game, "--for", "mpc")
    assert {Path(file).parent.parent.name for file in result["files"]} == {"card"}
    assert [p["code"] for p in result["problems"]].count("shop-cannot-make") == 4


def test_a_card_and_a_tile_with_one_face_are_each_cut_their_own_way(cli, write):
    game = write(game_of(("card", "rounded", [50, 70]), ("tile", "rounded", [50, 70])))
    corners = {}
    for file in map(Path, cli.json("export", game, "--for", "png")["files"]):
        with Image.open(file) as picture:
            corners[file.parent.name] = picture.convert("RGBA").getpixel((0, 0))[3]
    assert corners == {"card": 255, "tile": 0}
