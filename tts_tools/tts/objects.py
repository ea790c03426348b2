"""Tabletop Simulator's JSON, in the shapes that version 13 writes itself."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tts_tools.game.colors import Rgb
from tts_tools.game.piece_types import PieceShape

JsonObject = dict[str, Any]

WHITE: Rgb = (1.0, 1.0, 1.0)
BAG_SINKS = 0.185
"""How far below the surface that a bag stands on its origin rests."""

TILE_TYPES: dict[PieceShape, int] = {"rectangle": 0, "hex": 1, "circle": 2, "rounded": 3}
CARD_TYPES: dict[PieceShape, int] = {"rounded": 0, "rectangle": 1, "hex": 3, "circle": 4}


@dataclass(frozen=True, slots=True)
class Pose:
    """A place on the table. `rot_y` grows clockwise from above; 180 reads upright from -Z."""

    x: float = 0.0
    y: float = 1.2
    z: float = 0.0
    rot_y: float = 180.0
    face_down: bool = False


def transform(pose: Pose, scale: tuple[float, float, float] = (1, 1, 1)) -> JsonObject:
    values = {
        "posX": pose.x,
        "posY": pose.y,
        "posZ": pose.z,
        "rotX": 0,
        "rotY": pose.rot_y % 360,
        "rotZ": 180 if pose.face_down else 0,
        "scaleX": scale[0],
        "scaleY": scale[1],
        "scaleZ": scale[2],
    }
    # Adding 0.0 makes a float, and turns -0.0 into 0.0.
    return {key: round(value, 4) + 0.0 for key, value in values.items()}


def rgb(color: Rgb) -> JsonObject:
    return dict(zip("rgb", color, strict=True))


def snap_point(x: float, y: float, z: float, turn: float | None) -> JsonObject:
    """With no `turn`, it leaves alone the rotation of what lands on it."""
    position = {"Position": {"x": x, "y": y, "z": z}}
    if turn is None:
        return position
    return position | {"Rotation": {"x": 0.0, "y": turn % 360.0, "z": 0.0}}


def tile_shape(number: int | None) -> PieceShape:
    return next((shape for shape, known in TILE_TYPES.items() if known == number), "rectangle")


def card_shape(number: int) -> PieceShape:
    """The game has two hexagons: 2 has rounded corners."""
    number = 3 if number == 2 else number
    return next((shape for shape, known in CARD_TYPES.items() if known == number), "rounded")


def base_object(
    kind: str,
    pose: Pose,
    *,
    scale: tuple[float, float, float] = (1, 1, 1),
    color: Rgb = WHITE,
    **keys: Any,
) -> JsonObject:
    """An object of type `kind`. `keys` are set by their JSON names: `Nickname="Deck"`."""
    return {
        "GUID": "",
        "Name": kind,
        "Transform": transform(pose, scale),
        "Nickname": "",
        "Description": "",
        "GMNotes": "",
        "ColorDiffuse": rgb(color),
        "LayoutGroupSortIndex": 0,
        "Value": 0,
        "Locked": False,
        "Grid": True,
        "Snap": True,
        "IgnoreFoW": False,
        "MeasureMovement": False,
        "DragSelectable": True,
        "Autoraise": True,
        "Sticky": True,
        "Tooltip": True,
        "GridProjection": False,
        "HideWhenFaceDown": False,
        "Hands": False,
        "LuaScript": "",
        "LuaScriptState": "",
        "XmlUI": "",
    } | keys


def custom_image(url: str, back: str = "") -> JsonObject:
    return {"ImageURL": url, "ImageSecondaryURL": back, "ImageScalar": 1.0, "WidthScale": 0.0}


def tile(
    url: str,
    pose: Pose,
    *,
    back: str = "",
    scale: float = 1.0,
    thickness: float = 0.1,
    shape: PieceShape = "rectangle",
    **keys: Any,
) -> JsonObject:
    """A tile with its picture's proportions."""
    form = {"Type": TILE_TYPES[shape], "Thickness": thickness, "Stackable": False, "Stretch": True}
    image = custom_image(url, back) | {"CustomTile": form}
    return base_object("Custom_Tile", pose, scale=(scale, 1, scale), CustomImage=image, **keys)


def bag(
    contents: Sequence[JsonObject], pose: Pose, *, endless: bool = False, **keys: Any
) -> JsonObject:
    """A bag. An endless one holds a single object, and hands out copies of it."""
    kind = "Infinite_Bag" if endless else "Bag"
    return base_object(
        kind, pose, MaterialIndex=-1, MeshIndex=-1, ContainedObjects=list(contents), **keys
    )


def saved_object(objects: Sequence[JsonObject]) -> JsonObject:
    """The root of a saved object. A save is this with its table's keys filled in."""
    return {
        "SaveName": "",
        "Date": "",
        "VersionNumber": "",
        "GameMode": "",
        "GameType": "",
        "GameComplexity": "",
        "Tags": [],
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "",
        "Sky": "",
        "Note": "",
        "TabStates": {},
        "LuaScript": "",
        "LuaScriptState": "",
        "XmlUI": "",
        "ObjectStates": list(objects),
    }


def walk(objects: Sequence[JsonObject]) -> Iterator[JsonObject]:
    """Each of our objects, and then what it contains."""
    for item in objects:
        yield item
        yield from walk(item.get("ContainedObjects", ()))


def assign_guids(root: JsonObject, seed: str) -> None:
    """Give every object a GUID of its own, which depends only on `seed` and its position."""
    start = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:3])
    for item, guid in zip(walk(root["ObjectStates"]), guids_from(start), strict=False):
        item["GUID"] = guid


def guids_from(start: int) -> Iterator[str]:
    """An odd step visits every 24-bit number before it repeats one."""
    return (f"{number % 0x1000000:06x}" for number in itertools.count(start, 0x9E3779))


def encode(root: JsonObject) -> bytes:
    """UTF-8 with a two-space indent, and no `\\u` escapes, which the game's Lua would garble."""
    return msgspec.json.format(msgspec.json.encode(root), indent=2) + b"\n"
