"""Each kind of thing on a mat as an object of a save."""

from collections.abc import Iterator
from dataclasses import replace

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile.table.geometry import CARD_THICKNESS, MAT_THICKNESS, TILE_UNITS
from tts_tools.compile.table.layout import Placed
from tts_tools.compile.table.mats import Mat
from tts_tools.compile.table.things import (
    Board,
    ButtonPlate,
    Die,
    EndlessBag,
    PictureDie,
    Piece,
    PieceBag,
    Pile,
    Rulebook,
    SamplePile,
    SparePieces,
    Thing,
    ToolTile,
)
from tts_tools.game.colors import Rgb, to_rgb
from tts_tools.game.words import Words
from tts_tools.render import mat_colors
from tts_tools.tts.cache import cache_key
from tts_tools.tts.card_objects import CardObjects
from tts_tools.tts.dice import die_object, plate_object
from tts_tools.tts.mat_picture import draw_mat
from tts_tools.tts.objects import BAG_SINKS, JsonObject, Pose, bag, tile
from tts_tools.tts.rulebook_object import rulebook_object

_DROP = 0.1


def thing_object(cards: CardObjects, thing: Thing, pose: Pose) -> JsonObject:
    """`pose` is on the surface that the thing stands on."""
    match thing:
        case Pile():
            height = pose.y + _DROP + len(thing.cards) * CARD_THICKNESS / 2
            resting = replace(pose, y=height, face_down=thing.face_down)
            return cards.pile(thing.cards, thing.name, resting)
        case SamplePile():
            return _sample(
                thing_object(cards, Pile(thing.cards, ""), pose), cards.game.tr("Sample")
            )
        case EndlessBag():
            inside = [thing_object(cards, thing.pile, pose)]
            keys = {"Nickname": bbcode_safe(thing.pile.name), "GMNotes": thing.notes}
            resting = replace(pose, y=pose.y - BAG_SINKS)
            return bag(inside, resting, endless=True, color=thing.tint, Locked=True, **keys)
        case ButtonPlate():
            return plate_object(thing, pose)
        case Die():
            return die_object(cards.game.tr, thing, pose)
        case ToolTile():
            return mat_object(cards, thing.mat, thing.kind, pose) | {
                "Nickname": bbcode_safe(thing.mat.title),
                "Description": bbcode_safe(_how_to_use(cards.game.tr, thing)),
                "GMNotes": f"tts-tools:{thing.kind}:{cards.game.name}",
                "Locked": True,
                "LuaScript": cards.compiled.scripts.tools[thing.kind],
            }
    return _piece_object(cards, thing, pose)


def _piece_object(cards: CardObjects, thing: Thing, pose: Pose) -> JsonObject:
    match thing:
        case Piece():
            return cards.pieces.piece(thing, pose)
        case PieceBag():
            return cards.pieces.bag(thing, pose)
        case Board():
            return cards.pieces.board(thing, pose)
        case PictureDie():
            return cards.pieces.die(thing, pose)
        case Rulebook():
            return rulebook_object(cards.compiled, cards.images, pose)
        case SparePieces():
            return cards.pieces.spares(list(_starting_pieces(cards)), pose)
    raise TypeError("A huddle is laid out piece by piece.")


def standing_object(cards: CardObjects, each: Placed) -> JsonObject:
    return thing_object(cards, each.thing, Pose(each.x, each.y, each.z, each.rot))


def _starting_pieces(cards: CardObjects) -> Iterator[JsonObject]:
    for each in cards.compiled.table.standing():
        thing = each.thing
        if isinstance(thing, Piece) or (isinstance(thing, PieceBag) and not thing.endless):
            yield standing_object(cards, each)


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


def _how_to_use(tr: Words, tool: ToolTile) -> str:
    if tool.kind == "checker":
        return tr("Put each part of a deck on its place and click Check. Only you see the answer.")
    return tr("Click the button and paste a deck list. Only you see the list and the answer.")


def _sample(pile: JsonObject, name: str) -> JsonObject:
    for item in (pile, *pile.get("ContainedObjects", ())):
        item |= {"Nickname": bbcode_safe(name), "Description": "", "LuaScript": ""}
        item["GMNotes"] = "tts-tools:sample"
    return pile | {"Locked": True}
