"""How much of the table an object of a save covers, from its JSON."""

import math
from dataclasses import dataclass

from tts_tools.compile.table.geometry import BAG_WIDTH, TILE_UNITS
from tts_tools.game.piece_types import HEX_HEIGHT
from tts_tools.tts.objects import TILE_TYPES, JsonObject
from tts_tools.tts.piece_objects import DIE_SIDE, PAWN_WIDTH, STANDEE_HEIGHT

CARD_KINDS = frozenset({"Card", "DeckCustom"})
TILE_KINDS = frozenset({"Custom_Tile", "Custom_Tile_Stack"})
_CARD_LENGTH = 3.1
_SIZES = {
    "Bag": (BAG_WIDTH, BAG_WIDTH),
    "Infinite_Bag": (BAG_WIDTH, BAG_WIDTH),
    "Custom_Dice": (DIE_SIDE, DIE_SIDE),
    "PlayerPawn": (PAWN_WIDTH, PAWN_WIDTH),
    "Custom_PDF": (2.7, 3.8),
}


@dataclass(frozen=True, slots=True)
class Footprint:
    """A rectangle, `width` by `depth` before it is turned by `rot`."""

    x: float
    z: float
    width: float
    depth: float
    rot: float

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The least x and z, and the greatest."""
        cos, sin = (abs(f(math.radians(self.rot))) for f in (math.cos, math.sin))
        half_x = (self.width * cos + self.depth * sin) / 2
        half_z = (self.width * sin + self.depth * cos) / 2
        return self.x - half_x, self.z - half_z, self.x + half_x, self.z + half_z


def footprint(item: JsonObject, aspect: float = 1.0) -> Footprint:
    """`aspect` is the width of a card's or a tile's picture over its height."""
    kind, pose = item["Name"], item["Transform"]
    width, depth = _SIZES.get(kind, (1.0, 1.0))
    if kind in CARD_KINDS:
        width, depth = _CARD_LENGTH * aspect, _CARD_LENGTH
    elif kind in TILE_KINDS:
        is_hex = item["CustomImage"]["CustomTile"]["Type"] == TILE_TYPES["hex"]
        width, depth = TILE_UNITS * aspect, TILE_UNITS * (HEX_HEIGHT if is_hex else 1)
    elif kind == "Figurine_Custom":
        width, depth = STANDEE_HEIGHT * min(aspect, 1), STANDEE_HEIGHT * min(aspect, 1)
    rot = 180 if kind.startswith("Die_") else pose["rotY"]
    return Footprint(
        pose["posX"], pose["posZ"], width * pose["scaleX"], depth * pose["scaleZ"], rot
    )
