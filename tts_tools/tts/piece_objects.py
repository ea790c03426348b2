"""Tokens, tiles, boards, picture dice, standees, pawns and cubes as objects of a save."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile import Compiled
from tts_tools.compile.behaviours.dice import die_identity, face_value
from tts_tools.compile.piece_pictures import die_picture, side_pictures, tile_turn
from tts_tools.compile.sheets import SheetPicture
from tts_tools.compile.table.geometry import TILE_THICKNESS, TILE_UNITS, in_units
from tts_tools.compile.table.places import in_play, rows_of
from tts_tools.compile.table.things import Board, PictureDie, Piece, PieceBag
from tts_tools.game.colors import Rgb
from tts_tools.game.model import Card
from tts_tools.game.piece_types import HEX_HEIGHT
from tts_tools.game.sizes import CardSize
from tts_tools.tts.cache import Entry
from tts_tools.tts.dice import rotation_values
from tts_tools.tts.images import ImageStore
from tts_tools.tts.objects import (
    BAG_SINKS,
    JsonObject,
    Pose,
    bag,
    base_object,
    custom_image,
    snap_point,
    tile,
)

# Sizes at scale 1, in the table's units. Only the die's is measured in saves.
DIE_SIDE = 0.66
PAWN_WIDTH = 0.7
STANDEE_HEIGHT = 2.0
_STANDEE_RISES = 0.17
_BAG_TINT: Rgb = (0.55, 0.24, 0.2)
_SPARES_TINT: Rgb = (0.5, 0.4, 0.3)
_BOARD_EDGE: Rgb = (0.15, 0.13, 0.12)
# Once when the table is new, so that a rewind draws the same pieces again.
_SHUFFLING = """\
function onLoad(saved)
  if saved == "" then self.shuffle() end
end

function onSave() return "shuffled" end

function onObjectEnterContainer(container)
  if container == self then self.shuffle() end
end
"""


class PieceObjects:
    """Give `pictures` to be drawn, and their entries to `take`, before asking for an object."""

    def __init__(self, compiled: Compiled, images: ImageStore) -> None:
        game, renderer = compiled.game, compiled.renderer
        self._game, self._renderer, self._images = game, renderer, images
        flat = (
            row
            for c in in_play(game, "token", "tile", "board", "standee")
            for row in rows_of(game, c)
        )
        self._wanted = {game.identity(r): side_pictures(renderer, r) for r in flat}
        for die in in_play(game, "die"):
            self._wanted[f"die {die.name}"] = [die_picture(renderer, die)]
        self._entries: dict[str, list[Entry]] = {}

    @property
    def pictures(self) -> list[SheetPicture]:
        return [picture for pictures in self._wanted.values() for picture in pictures]

    def take(self, entries: Sequence[Entry]) -> None:
        each = iter(entries)
        self._entries = {key: [next(each) for _ in sides] for key, sides in self._wanted.items()}

    def piece(self, piece: Piece, pose: Pose) -> JsonObject:
        """`pose` is on the surface that it stands on."""
        (width, depth), keys = in_units(piece.size), self._described(piece.row)
        if piece.seat:
            keys["Tags"] = [piece.seat]
        if piece.type == "cube":
            resting, scale = replace(pose, y=pose.y + width / 2), (width, min(width, depth), depth)
            return base_object("BlockSquare", resting, scale=scale, color=piece.color, **keys)
        if piece.type == "pawn":
            scale = (width / PAWN_WIDTH,) * 3
            keys["MaterialIndex"] = 0
            return base_object("PlayerPawn", pose, scale=scale, color=piece.color, **keys)
        if piece.type == "standee":
            scale = (depth / STANDEE_HEIGHT,) * 3
            resting = replace(pose, y=pose.y + _STANDEE_RISES * scale[1])
            keys["CustomImage"] = custom_image(*self._addresses(keys["GMNotes"]))
            return base_object("Figurine_Custom", resting, scale=scale, color=piece.color, **keys)
        if piece.face_down:
            pose = replace(pose, y=pose.y + TILE_THICKNESS * piece.count, face_down=True)
        item = self._tile(piece.row, piece.size, pose, piece.color)
        if piece.count == 1:
            return item
        item["CustomImage"]["CustomTile"]["Stackable"] = True
        stack = {"Number": piece.count, "MaterialIndex": -1, "MeshIndex": -1}
        return item | {"Name": "Custom_Tile_Stack"} | stack

    def bag(self, held: PieceBag, pose: Pose) -> JsonObject:
        plain = len(set(held.pieces)) == 1
        first = held.pieces[0]
        return bag(
            [self.piece(piece, pose) for piece in held.pieces],
            replace(pose, y=pose.y - BAG_SINKS),
            endless=held.endless,
            color=first.color if plain and first.type in ("pawn", "cube") else _BAG_TINT,
            Nickname=bbcode_safe(
                self._game.shown(first.row).name if plain else self._game.tr(held.name)
            ),
            GMNotes=f"tts-tools:{'endless' if held.endless else 'supply'}:{self._game.name}",
            Locked=True,
            LuaScript="" if plain else _SHUFFLING,
        )

    def spares(self, objects: Sequence[JsonObject], pose: Pose) -> JsonObject:
        """The objects keep their own poses inside it."""
        resting, name = replace(pose, y=pose.y - BAG_SINKS), self._game.tr("Spare pieces")
        inner = bag(copy.deepcopy(objects), resting, color=_SPARES_TINT, Nickname=name)
        keys = {"Nickname": name, "GMNotes": f"tts-tools:spares:{self._game.name}", "Locked": True}
        return bag([inner], resting, endless=True, color=_SPARES_TINT, **keys)

    def board(self, board: Board, pose: Pose) -> JsonObject:
        item = self._tile(board.row, board.size, pose, _BOARD_EDGE)
        item |= {"Locked": True, "Grid": False, "Snap": False, "Tooltip": False}
        turned = tile_turn(self._renderer, board.row)
        if points := list(_snap_points(board, item["Transform"], turned)):
            item["AttachedSnapPoints"] = points
        return item

    def die(self, die: PictureDie, pose: Pose) -> JsonObject:
        component, side = die.component, in_units(die.size)[0]
        [address] = self._addresses(f"die {component.name}")
        return base_object(
            "Custom_Dice",
            replace(pose, y=pose.y + side / 2),
            scale=(side / DIE_SIDE,) * 3,
            Nickname=bbcode_safe(self._game.tr(component.name)),
            GMNotes=die_identity(self._game, component),
            Snap=False,
            CustomImage=custom_image(address) | {"CustomDice": {"Type": 1}},
            RotationValues=rotation_values(
                [face_value(self._game, row) for row in component.faces]
            ),
        )

    def _tile(self, row: Card, size: CardSize, pose: Pose, edge: Rgb) -> JsonObject:
        """A tile is two units deep, and as wide as its picture's shape makes it."""
        if turn := tile_turn(self._renderer, row):
            size, pose = size.turned(), replace(pose, rot_y=pose.rot_y + turn)
        shape, (width, depth) = self._game.component_of(row).shape, in_units(size)
        keys = self._described(row)
        face, *own_back = self._addresses(keys["GMNotes"])
        back, scale = own_back[0] if own_back else "", depth / TILE_UNITS
        item = tile(face, pose, back=back, scale=scale, shape=shape, color=edge, **keys)
        if shape == "hex":
            item["CustomImage"]["CustomTile"]["Stretch"] = False
            item["Transform"]["scaleX"] = round(width / TILE_UNITS, 4)
            item["Transform"]["scaleZ"] = round(depth / TILE_UNITS / HEX_HEIGHT, 4)
        return item

    def _addresses(self, key: str) -> list[str]:
        return [self._images.address(entry) for entry in self._entries[key]]

    def _described(self, row: Card) -> JsonObject:
        return {
            "Nickname": bbcode_safe(self._game.shown(row).name),
            "Description": bbcode_safe(self._renderer.description(row)),
            "GMNotes": self._game.identity(row),
            "HideWhenFaceDown": self._game.component_of(row).type in ("token", "tile"),
        }


def _snap_points(board: Board, pose: JsonObject, turned: int) -> Iterator[JsonObject]:
    """In the tile's own space, where x grows to the picture's left and z downwards."""
    surface = board.surface
    for panel, turn in zip(surface.panels, board.turns, strict=True):
        for slot in panel.slots:
            right, down = slot.centre[0] - surface.width / 2, slot.centre[1] - surface.depth / 2
            right, down = (down, -right) if turned else (right, down)
            x, z = round(-right / pose["scaleX"], 5) + 0.0, round(down / pose["scaleZ"], 5) + 0.0
            yield snap_point(x, TILE_THICKNESS, z, None if turn is None else turn - turned)
