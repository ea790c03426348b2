"""A tiny game with one of everything, and ways to measure its save."""

import json
import math
from pathlib import Path

from PIL import Image

from tests.swatches import local_path
from tts_tools.tts.objects import walk

MM = 3.1 / 88.9
"""A poker card is 3.1 units long."""

ROWS = """\
name,count,kind,tint,points
Knight,3,hero,red,
Storm,2,event,blue,
Valley,1,board,green,
Desk,1,mat,gray,
Coin,6,coin,gold,1
Ruby,2,gem,red,5
Opal,3,gem,white,2
Wood,1,goods,brown,
Field,3,hex,lime,
Lake,3,hex,blue,
Wall,2,wall,gray,
Ogre,1,standee,olive,
Worker,2,pawn,,
Red cube,20,cube,,
Sun,3,face,#ff0000,2
Rain,2,face,#0000ff,0
"1,5",1,face,#00ff00,7
"""
COMPONENTS = {
    "Heroes": ("hero", "size = [30, 40]"),
    "Events": ("event", 'shape = "circle"\nsize = [30, 30]'),
    "Map": ("board", 'type = "board"\nsize = [200, 120]\nface = "map"'),
    "Mats": ("mat", 'type = "board"\nsize = [90, 40]\neach_seat = true'),
    "Coins": ("coin", 'type = "token"\nsize = [19, 19]'),
    "Gems": ("gem", 'type = "token"\nshape = "rounded"\nsupply = "bag"'),
    "Goods": ("goods", 'type = "token"\nsupply = "endless"'),
    "Lands": ("hex", 'type = "tile"\nshape = "hex"\nsize = [40, 34.64]\nsupply = "bag"'),
    "Walls": ("wall", 'type = "tile"\nsize = [45, 15]'),
    "Monsters": ("standee", 'type = "standee"'),
    "Workers": ("pawn", 'type = "pawn"'),
    "Cubes": ("cube", 'type = "cube"'),
    "Weather": ("face", 'type = "die"\ncopies = 2'),
}
TABLE = """
[sheets]
cell_width = 40
[table]
seats = 2
[[table.places]]
name = "Fields"
on = "Map"
holds = "Lands"
grid = "hex"
slots = 4
lines = 2
box = [0, 0, 100, 120]
[[table.places]]
name = "Lair"
on = "Valley"
starts_with = "kind == 'standee'"
[[table.places]]
name = "Beds"
on = "Mats"
grid = "square"
size = [40, 40]
starts_with = "kind == 'pawn'"
[[table.places]]
name = "Purse"
slots = 2
[behaviours]
counters = [{ name = "Score" }]
setup = { steps = [{ do = "fill", place = "Fields", from = "Lands" }] }
ending = { most = "Score", empty = "Gems", steps = [
  { do = "total", counter = "Score", amount = "points" },
] }
actions = [
  { name = "Dig", any_turn = true, steps = [{ do = "draw", from = "Gems", count = 5 }] },
  { name = "Earn", any_turn = true, steps = [{ do = "draw", from = "Coins", count = 3 }] },
  { name = "Pay", any_turn = true, steps = [{ do = "move", from = "Purse", to = "Coins" }] },
  { name = "Chop", any_turn = true, steps = [{ do = "draw", from = "Goods", count = 2 }] },
  { name = "Look up", any_turn = true, steps = [
    { do = "roll", dice = "Weather", counter = "Score", amount = "points" },
  ] },
]
"""


def settings(components=COMPONENTS, rest=TABLE):
    entries = (
        f'[[components]]\nname = "{name}"\nfile = "cards.csv"\nwhere = "kind == \'{kind}\'"\n'
        + ("" if "face =" in keys else 'face = "plain"\n')
        + f'back = "under"\n{keys}\n'
        for name, (kind, keys) in components.items()
    )
    return 'name = "Box"\n' + "".join(entries) + rest


FILES = {
    "cards.csv": ROWS,
    "game.toml": settings(),
    "rules.md": "# Box\n\nTake turns.\n",
    "layouts/plain.toml": (
        'background = "{{ tint }}"\n[layers.top]\nbox = [0, 0, 0, "20%"]\nfill = "black"\n'
    ),
    "layouts/under.toml": 'background = "navy"\n',
    "layouts/map.toml": 'background = "green"\n[layers.lair]\nbox = [150, 10, 30, 20]\n',
}


def read(path):
    return json.loads(Path(path).read_bytes())


def named(objects, identity):
    return [item for item in walk(objects) if item["GMNotes"] == f"Box/{identity}"]


def picture(item, side="ImageURL"):
    with Image.open(local_path(item["CustomImage"][side])) as image:
        return image.convert("RGB")


def tile_millimetres(item):
    """A tile is 2 deep and follows its picture's shape; a hexagon is 2 by 1.73."""
    pose, image = item["Transform"], picture(item)
    is_hex = item["CustomImage"]["CustomTile"]["Type"] == 1
    width, depth = (2, math.sqrt(3)) if is_hex else (2 * image.width / image.height, 2)
    return width * pose["scaleX"] / MM, depth * pose["scaleZ"] / MM


def snap_points(board):
    """In the world: scaled, turned clockwise from above, and moved with the board."""
    pose = board["Transform"]
    sin, cos = math.sin(math.radians(pose["rotY"])), math.cos(math.radians(pose["rotY"]))
    for point in board["AttachedSnapPoints"]:
        x, z = point["Position"]["x"] * pose["scaleX"], point["Position"]["z"] * pose["scaleZ"]
        yield pose["posX"] + x * cos + z * sin, pose["posZ"] - x * sin + z * cos


def at(item):
    return item["Transform"]["posX"], item["Transform"]["posZ"]
