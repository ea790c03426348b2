"""Dice, and the plates on which scripts put their buttons."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tts_tools.base.escaping import label_safe
from tts_tools.game.colors import parse_color
from tts_tools.game.model import Game
from tts_tools.game.settings.behaviours import Dice
from tts_tools.tts.objects import JsonObject, Pose, base_object
from tts_tools.tts.scripts.wrappers import script

if TYPE_CHECKING:
    from tts_tools.tts.kit import Kit

SHARED = "shared"
_PLATE_WIDTH, _PLATE_HEIGHT, _PLATE_DEPTH = 2.8, 0.16, 1.4
_PLATE_TINT = (0.11, 0.12, 0.15)
_DIE_ROOM = 1.5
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


class Piece(NamedTuple):
    """An object for a mat: the room that it needs, and what makes it, given the mat's surface."""

    width: float
    depth: float
    make: Callable[[Pose], JsonObject]
    label: str = ""


def seat_objects(kit: "Kit", color: str | None) -> list[Piece]:
    """What lies in front of one seat or, for None, in the middle; from left to right."""
    given, owner = kit.game.settings.behaviours, color or SHARED
    pieces = []

    def add_plate(name: str, notes: str) -> None:
        if given.panel:
            pieces.append(Piece(_PLATE_WIDTH, _PLATE_DEPTH, partial(_plate, name, notes)))

    if color is None:
        add_plate("Set up", "tts-tools:setup")
    for number, counter in enumerate(given.counters, 1):
        if counter.shared == (color is None):
            add_plate(counter.name, f"tts-tools:counter:{owner}:{number}")
    for number, dice in enumerate(given.dice, 1):
        if dice.each_seat == (color is not None):
            if dice.button:
                add_plate(f"Roll {dice.label}", f"tts-tools:roll:{owner}:{number}")
            make = partial(_die, dice, f"tts-tools:die:{owner}:{number}")
            pieces += [Piece(_DIE_ROOM, _DIE_ROOM, make, dice.name)] * dice.count
    if given.coin and color is None:
        add_plate("Toss a coin", "tts-tools:coin")
    return pieces


def dice_objects(game: Game) -> list[JsonObject]:
    """A roller with its dice behind it, which works on any table; empty if there are no dice."""
    given = game.settings.behaviours
    if not given.dice and not given.coin:
        return []
    sets = [
        dice_config(dice) | {"notes": f"tts-tools:roller-die:{game.name}:{number}"}
        for number, dice in enumerate(given.dice, 1)
    ]
    rollable = [each for each in sets if each["button"]]
    depth = 0.4 + 1.0 * max(1, len(rollable) + given.coin)
    roller = _plate("Dice roller", f"tts-tools:roller:{game.name}", Pose(y=1.1), depth)
    roller |= {
        "Locked": False,
        "LuaScript": script(game, "dice_roller", sets=rollable, coin=given.coin),
    }
    dice = [
        (each, str(config["notes"]))
        for each, config in zip(given.dice, sets, strict=True)
        for _ in range(each.count)
    ]
    objects = [roller]
    across = min(len(dice), max(4, math.isqrt(len(dice))))
    for index, (each, notes) in enumerate(dice):
        row, column = divmod(index, across)
        x, z = (column - (across - 1) / 2) * _DIE_ROOM, depth / 2 + (row + 0.8) * _DIE_ROOM
        objects.append(_die(each, notes, Pose(x, 1.1, z)))
    return objects


def dice_config(dice: Dice) -> dict[str, object]:
    return {
        "name": label_safe(dice.label),
        "sides": dice.sides,
        "count": dice.count,
        "each_seat": dice.each_seat,
        "button": dice.button,
        "target": dice.target,
    }


def _plate(name: str, notes: str, pose: Pose, depth: float = _PLATE_DEPTH) -> JsonObject:
    return base_object(
        "BlockSquare",
        replace(pose, y=pose.y + _PLATE_HEIGHT / 2),
        scale=(_PLATE_WIDTH, _PLATE_HEIGHT, depth),
        color=_PLATE_TINT,
        Nickname=label_safe(name),
        GMNotes=notes,
        Locked=True,
    )


def _die(dice: Dice, notes: str, pose: Pose) -> JsonObject:
    red, green, blue = (round(part / 255, 4) for part in parse_color(dice.color)[:3])
    sides = [dict(zip("xyz", map(float, up), strict=True)) for up in _SIDES_UP[dice.sides]]
    die = base_object(
        f"Die_{dice.sides}",
        replace(pose, y=pose.y + _DIE_HEIGHT),
        color=(red, green, blue),
        Nickname=label_safe(dice.name),
        GMNotes=notes,
        MaterialIndex=0,
        RotationValues=[{"Value": n, "Rotation": up} for n, up in enumerate(sides, 1)],
    )
    die["Transform"] |= {"rotX": sides[-1]["x"] % 360, "rotZ": sides[-1]["z"] % 360}
    return die
