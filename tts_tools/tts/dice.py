"""Dice, and the plates on which scripts put their buttons."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tts_tools.base.escaping import label_safe
from tts_tools.compile import Compiled
from tts_tools.compile.behaviours.dice import numbered_dice
from tts_tools.compile.scripts.scripts import roller_die_notes
from tts_tools.compile.table.things import DIE_ROOM, PLATE_SIZE, ButtonPlate, Die
from tts_tools.game.colors import parse_color, to_rgb
from tts_tools.game.words import Words
from tts_tools.tts.objects import JsonObject, Pose, base_object

_PLATE_HEIGHT = 0.16
_PLATE_TINT = (0.11, 0.12, 0.15)
_DIE_HEIGHT = 0.6

# The rotation at which each side is up, from 1, as the game saves it for its own dice.
# fmt: off
_SIDES_UP = {
    4: ((18, -241, -120), (-90, -60, 0), (18, -121, 0), (18, 0, -240)),
    6: ((-90, 0, 0), (0, 0, 0), (0, 0, -90), (0, 0, 90), (0, 0, -180), (90, 0, 0)),
    8: ((-33, 0, 90), (-33, 0, 180), (33, 180, -180), (33, 180, 90), (33, 180, -90), (33, 180, 0),
        (-33, 0, 0), (-33, 0, -90)),
    10: ((-38, 0, 234), (38, 180, -233), (-38, 0, 20), (38, 180, -17), (-38, 0, 90),
         (38, 180, -161), (-38, 0, 307), (38, 180, -304), (-38, 0, 163), (38, 180, -90)),
    12: ((27, 0, 72), (27, 0, 144), (27, 0, -72), (-27, 180, 180), (90, 180, 0), (27, 0, -144),
         (-27, 180, 36), (-90, 180, 0), (27, 0, 0), (-27, 180, 108), (-27, 108, -36),
         (-27, 36, -108)),
    20: ((-11, 60, 17), (52, -60, -17), (-11, -180, 90), (-11, -180, 162), (-11, -60, 234),
         (-11, -180, 306), (52, -60, 55), (52, -60, 198), (52, -60, 127), (52, -180, -90),
         (308, 0, 90), (306, -240, -52), (-52, -240, 18), (307, 120, 233), (11, 120, -234),
         (11, 0, 54), (11, -120, -17), (11, 0, -90), (-52, -240, -198), (11, 0, -162)),
}
# fmt: on


def roller_objects(compiled: Compiled) -> list[JsonObject]:
    """A roller with its dice behind it, which works on any table; empty if there are no dice."""
    game, script = compiled.game, compiled.scripts.tools.get("roller")
    if script is None:
        return []
    sets, coin = numbered_dice(game), game.settings.behaviours.coin
    depth = 0.4 + 1.0 * max(1, sum(dice.button for dice in sets) + coin)
    plate = ButtonPlate(game.tr("Dice roller"), f"tts-tools:roller:{game.name}")
    roller = plate_object(plate, Pose(y=1.1), depth) | {"Locked": False, "LuaScript": script}
    dice = [
        Die(each, roller_die_notes(game, number))
        for number, each in enumerate(sets, 1)
        for _ in range(each.count)
    ]
    objects = [roller]
    across = min(len(dice), max(4, math.isqrt(len(dice))))
    for index, die in enumerate(dice):
        row, column = divmod(index, across)
        x, z = (column - (across - 1) / 2) * DIE_ROOM, depth / 2 + (row + 0.8) * DIE_ROOM
        objects.append(die_object(game.tr, die, Pose(x, 1.1, z)))
    return objects


def plate_object(plate: ButtonPlate, pose: Pose, depth: float = PLATE_SIZE[1]) -> JsonObject:
    return base_object(
        "BlockSquare",
        replace(pose, y=pose.y + _PLATE_HEIGHT / 2),
        scale=(PLATE_SIZE[0], _PLATE_HEIGHT, depth),
        color=_PLATE_TINT,
        Nickname=label_safe(plate.name),
        GMNotes=plate.notes,
        Locked=True,
    )


def die_object(tr: Words, thing: Die, pose: Pose) -> JsonObject:
    dice = thing.dice
    sides = rotation_values(range(1, dice.sides + 1))
    die = base_object(
        f"Die_{dice.sides}",
        replace(pose, y=pose.y + _DIE_HEIGHT),
        color=to_rgb(parse_color(dice.color)),
        Nickname=label_safe(tr(dice.name)),
        GMNotes=thing.notes,
        MaterialIndex=0,
        RotationValues=sides,
    )
    highest = sides[-1]["Rotation"]
    die["Transform"] |= {"rotX": highest["x"] % 360, "rotZ": highest["z"] % 360}
    return die


def rotation_values(values: Sequence[int | str]) -> list[JsonObject]:
    """For a die with as many sides as there are values."""
    return [
        {"Value": value, "Rotation": dict(zip("xyz", map(float, up), strict=True))}
        for value, up in zip(values, _SIDES_UP[len(values)], strict=True)
    ]
