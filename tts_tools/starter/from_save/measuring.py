"""How large each thing would be in a box. A save has no millimetres, only scales and shapes."""

import math
from collections import Counter, defaultdict

from tts_tools.compile.table.geometry import TILE_UNITS, UNITS_PER_MM
from tts_tools.game.piece_types import HEX_HEIGHT, PIECE_TYPES, ComponentType
from tts_tools.game.sizes import CARD_SIDES, CARD_SIZES, LARGEST_SIDE, SMALLEST_SIDE, CardSize
from tts_tools.starter.from_save.contents import FoundRow, SaveContents
from tts_tools.tts.piece_objects import DIE_SIDE, STANDEE_HEIGHT

_POKER = CARD_SIZES["poker"]
_TOKEN_SIDE = 3.7
_NEAR = 0.03
_NEAR_OUR_OWN = 0.004
_SAME_SIZE = 0.05
_SMALLEST_BOARD = 200
_USUAL_BOARD = PIECE_TYPES["board"].size.width


class Measurer:
    """Modders scale everything up to be read, so the commonest card is taken for a poker card."""

    def __init__(self, contents: SaveContents) -> None:
        self._exact = contents.is_ours
        scales: Counter[float] = Counter()
        for item, count in contents.counts.items():
            scales[round(item.scale[1], 2)] += count * (item.type == "card" and not self._exact)
        self._usual = next((scale for scale, n in scales.most_common(1) if n and scale), 1.0)
        self._sizes: dict[tuple[str, str], list[CardSize]] = defaultdict(list)

    def size(self, item: FoundRow, aspect: float | None) -> CardSize:
        """`aspect` is the width of its picture over the height, if that was found."""
        size, known = self._measured(item, aspect), self._sizes[item.type, item.shape]
        # Things that were scaled by eye are of one size, and share their pages.
        alike = (each for each in known if _is_near(each, size, _SAME_SIZE))
        if not self._exact and (earlier := next(alike, None)):
            return earlier
        known += [] if self._exact else [size]
        return size

    def _measured(self, item: FoundRow, aspect: float | None) -> CardSize:
        across, deep = (scale / self._usual for scale in item.scale)
        if item.type == "card":
            return self._card(item, deep, aspect)
        shape = (aspect or 1) if item.stretch else 1
        if item.kind == "Custom_Board":
            width, height = _USUAL_BOARD * min(shape, 1), _USUAL_BOARD / max(shape, 1)
            return _within(width, height, SMALLEST_SIDE, LARGEST_SIDE, 0)
        if item.kind == "Custom_Tile":
            depth = HEX_HEIGHT if item.shape == "hex" else 1
            units = TILE_UNITS * across * shape, TILE_UNITS * deep * depth
        elif item.kind == "Custom_Token":
            units = _TOKEN_SIDE * across * math.sqrt(shape), _TOKEN_SIDE * deep / math.sqrt(shape)
        elif item.type == "standee":
            units = STANDEE_HEIGHT * deep * shape, STANDEE_HEIGHT * deep
        else:
            units = DIE_SIDE * deep, DIE_SIDE * deep
        width, height = (side / UNITS_PER_MM for side in units)
        # A picture that covers the whole table would cover dozens of pages.
        most = LARGEST_SIDE if self._exact else _USUAL_BOARD
        return _within(width, height, SMALLEST_SIDE, most, int(self._exact))

    def _card(self, item: FoundRow, scale: float, aspect: float | None) -> CardSize:
        aspect = aspect or _POKER.width / _POKER.height
        longest = _POKER.height * scale
        short = longest * min(aspect, 1 / aspect)
        near = _NEAR_OUR_OWN if self._exact else _NEAR
        known = (s for s in CARD_SIZES.values() if _is_near(s, CardSize(short, longest), near))
        size = next(known, None) or _within(short, longest, *CARD_SIDES, int(self._exact))
        return size.turned() if aspect > 1 else size


def type_of(item: FoundRow, size: CardSize) -> ComponentType:
    """Most mods make their boards and their tokens of tiles."""
    if item.kind not in ("Custom_Tile", "Custom_Token"):
        return item.type
    longest = max(size.width, size.height)
    if item.locked and longest >= _SMALLEST_BOARD:
        return "board"
    return "token" if item.shape == "circle" else item.type


def _within(width: float, height: float, least: float, most: float, digits: int) -> CardSize:
    factor = min(max(1, least / min(width, height)), most / max(width, height))
    return CardSize(*(max(least, round(side * factor, digits)) for side in (width, height)))


def _is_near(one: CardSize, other: CardSize, share: float) -> bool:
    return max(abs(one.width / other.width - 1), abs(one.height / other.height - 1)) < share
