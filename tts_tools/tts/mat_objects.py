"""Each kind of thing on a mat as an object of a save."""

from dataclasses import replace

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile.table.geometry import CARD_THICKNESS, MAT_THICKNESS, TILE_UNITS
from tts_tools.compile.table.mats import Mat
from tts_tools.compile.table.things import (
    ButtonPlate,
    Die,
    EndlessBag,
    Pile,
    SamplePile,
    Thing,
    ToolTile,
)
from tts_tools.game.colors import Rgb, to_rgb
from tts_tools.tts.cache import cache_key
from tts_tools.tts.card_objects import CardObjects
from tts_tools.tts.dice import die_object, plate_object
from tts_tools.tts.mat_picture import draw_mat, mat_colors
from tts_tools.tts.objects import JsonObject, Pose, bag, tile

_DROP = 0.1
# A bag's origin rests below the surface that it stands on.
_BAG_SINKS = 0.185
_TOOL_DESCRIPTIONS = {
    "checker": "Put each part of a deck on its place and click Check. Only you see the answer.",
    "loader": "Click the button and paste a deck list. Only you see the list and the answer.",
}


def thing_object(cards: CardObjects, thing: Thing, pose: Pose) -> JsonObject:
    """`pose` is on the surface that the thing stands on."""
    match thing:
        case Pile():
            height = pose.y + _DROP + len(thing.cards) * CARD_THICKNESS / 2
            resting = replace(pose, y=height, face_down=thing.face_down)
            return cards.pile(thing.cards, thing.name, resting)
        case SamplePile():
            return _sample(thing_object(cards, Pile(thing.cards, ""), pose))
        case EndlessBag():
            inside = [thing_object(cards, thing.pile, pose)]
            keys = {"Nickname": bbcode_safe(thing.pile.name), "GMNotes": thing.notes}
            resting = replace(pose, y=pose.y - _BAG_SINKS)
            return bag(inside, resting, endless=True, color=thing.tint, Locked=True, **keys)
        case ButtonPlate():
            return plate_object(thing, pose)
        case Die():
            return die_object(thing, pose)
        case ToolTile():
            return mat_object(cards, thing.mat, thing.kind, pose) | {
                "Nickname": f"Deck {thing.kind}",
                "Description": _TOOL_DESCRIPTIONS[thing.kind],
                "GMNotes": f"tts-tools:{thing.kind}:{cards.game.name}",
                "Locked": True,
                "LuaScript": cards.compiled.scripts.tools[thing.kind],
            }


def mat_object(
    cards: CardObjects, mat: Mat, label: str, pose: Pose, edge: Rgb | None = None
) -> JsonObject:
    cloth, accent = mat_colors(cards.game)
    key = cache_key(mat, cloth, accent, cards.fonts.identity)
    image = cards.images.image(label, key, lambda: draw_mat(mat, cloth, accent, cards.fonts))
    url = cards.images.address(image)
    item = tile(url, pose, thickness=MAT_THICKNESS, color=edge or to_rgb(accent))
    item["Transform"]["scaleX"] = round(mat.width / TILE_UNITS, 4)
    item["Transform"]["scaleZ"] = round(mat.depth / TILE_UNITS, 4)
    return item


def _sample(pile: JsonObject) -> JsonObject:
    for item in (pile, *pile.get("ContainedObjects", ())):
        item |= {"Nickname": "Sample", "Description": "", "LuaScript": ""}
        item["GMNotes"] = "tts-tools:sample"
    return pile | {"Locked": True}
