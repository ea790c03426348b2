"""Tabletop Simulator's JSON, in the shapes that version 13 writes itself."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tts_tools.game.colors import Rgb

JsonObject = dict[str, Any]

WHITE: Rgb = (1.0, 1.0, 1.0)
BAG_SINKS = 0.185
"""How far below the surface that a bag stands on its origin rests."""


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
        "ColorDiffuse": dict(zip("rgb", color, strict=True)),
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
    scale: float = 1.0,
    thickness: float = 0.1,
    shape: int = 0,
    **keys: Any,
) -> JsonObject:
    """A tile with its picture's proportions. Shapes: 0 box, 1 hexagon, 2 circle, 3 rounded."""
    image = custom_image(url) | {
        "CustomTile": {"Type": shape, "Thickness": thickness, "Stackable": False, "Stretch": True},
    }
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
    for position, item in enumerate(walk(root["ObjectStates"])):
        # An odd step visits every 24-bit number before it repeats one.
        item["GUID"] = f"{(start + position * 0x9E3779) % 0x1000000:06x}"


def encode(root: JsonObject) -> bytes:
    """UTF-8 with a two-space indent, and no `\\u` escapes, which the game's Lua would garble."""
    return msgspec.json.format(msgspec.json.encode(root), indent=2) + b"\n"
