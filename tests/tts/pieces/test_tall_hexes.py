"""A hexagon that is higher than wide has its points up, in the game and at the shop."""

import math

import pytest
from PIL import Image

from tests.render.support import encoded
from tests.swatches import near
from tests.tts.pieces.box import MM, at, named, picture, read, snap_points, tile_millimetres
from tts_tools.playtest import Table

RED, WHITE = (255, 0, 0), (255, 255, 255)
SETTINGS = """
name = "Box"
[[components]]
name = "lands"
type = "tile"
shape = "hex"
size = [44, 50.8]
[[components]]
name = "map"
type = "board"
shape = "{board}"
size = [173.2, 200]
face = "map"
[[table.places]]
name = "Fields"
on = "map"
holds = "lands"
grid = "hex"
slots = 3
lines = 2
[behaviours]
setup = {{ steps = [{{ do = "fill", place = "Fields", from = "lands" }}] }}
"""


def files(board="rectangle"):
    """The tile is drawn on the shop's template, and is red down to 2 mm inside its cut."""
    face = Image.new("RGB", (600, 675), WHITE)
    face.paste(RED, (0, 0, 600, 61))
    return {
        "game.toml": SETTINGS.format(board=board),
        "lands.csv": "name,count,face,back\nField,3,field.png,field.png\n",
        "map.csv": "name\nValley\n",
        "art/field.png": encoded(face),
        "layouts/map.toml": 'background = "green"',
    }


@pytest.mark.parametrize("board", ["rectangle", "hex"])
def test_tiles_lie_upright_in_a_grid_of_their_own_kind(cli, write, board):
    built = cli.json("build", write(files(board)), "--jobs", 1)
    assert built["problems"] == []
    objects = read(save := built["games"][0]["save"])["ObjectStates"]
    tile, valley = named(objects, "Field")[0], named(objects, "Valley")[0]
    assert tile_millimetres(tile) == pytest.approx((50.8, 44), abs=0.1)
    face = picture(tile)
    assert near(face.getpixel((3, face.height // 2)), RED)
    assert tile["Transform"]["rotY"] == 270

    x, z = at(valley)
    spots = [((right - x) / MM, (far - z) / MM) for right, far in snap_points(valley)]
    expected = [(-33, 19.05), (11, 19.05), (-11, -19.05)]
    assert max(map(math.dist, spots, expected)) < 0.1

    table = Table.load(save, seated=("White",))
    table.click("Set up", by="White")
    [laid] = table.at(table.slot(None, "fields", 3), within=0.1)
    assert laid.rotation[1] == pytest.approx(270, abs=0.1)


def test_the_cut_has_its_points_up_and_the_shop_gets_it_turned(cli, write, tmp_path):
    game = write(files())
    cli("export", game, "--for", "png", "--component", "lands", "--jobs", 1)
    with Image.open(next(tmp_path.rglob("Field.png"))) as cut:
        assert [cut.getpixel(p)[3] for p in ((260, 8), (150, 8), (4, 170))] == [255, 0, 255]
        assert [near(cut.getpixel((260, y))[:3], RED) for y in (18, 30)] == [True, False]
    made = cli.json("export", game, "--for", "gamecrafter", "--component", "lands", "--jobs", 1)
    assert made["problems"] == []
    with Image.open(next(tmp_path.rglob("001-field?face*"))) as face:
        assert (face.size, face.getpixel((670, 300))) == ((675, 600), RED)
