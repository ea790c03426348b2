"""Cards and piles as objects of a save, once their sheets have addresses."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile import Compiled
from tts_tools.compile.sheets import Sheet
from tts_tools.game.model import Card
from tts_tools.game.sizes import CARD_SIZES, CardSize
from tts_tools.render import game_fonts
from tts_tools.tts.cache import Entry
from tts_tools.tts.images import ImageStore
from tts_tools.tts.objects import CARD_TYPES, JsonObject, Pose, base_object
from tts_tools.tts.piece_objects import PieceObjects

_CARD_TINT = (0.713235259, 0.713235259, 0.713235259)
_SHEET_INDEXES = range(100, 100_000)


@dataclass(frozen=True, slots=True)
class SheetCell:
    """Where the game finds one card's picture."""

    index: int
    slot: int
    sheet: JsonObject
    """The `CustomDeck` entry."""
    size: CardSize

    @property
    def card_id(self) -> int:
        return self.index * 100 + self.slot


class CardObjects:
    def __init__(self, compiled: Compiled, images: ImageStore) -> None:
        self.compiled, self.game = compiled, compiled.game
        self.images, self.fonts = images, game_fonts(self.game)
        self.pieces = PieceObjects(compiled, images)
        self._cells: dict[str, SheetCell] = {}
        self._indexes: set[int] = set()
        self._own_keys: dict[str, JsonObject] = {}

    def add_sheet(self, sheet: Sheet, faces: Entry, backs: Entry) -> None:
        entry = {
            "FaceURL": self.images.address(faces),
            "BackURL": self.images.address(backs),
            "NumWidth": sheet.faces.grid.columns,
            "NumHeight": sheet.faces.grid.rows,
            "BackIsHidden": not sheet.unique_backs,
            "UniqueBack": sheet.unique_backs,
            "Type": CARD_TYPES[sheet.shape],
        }
        # From the content, so that sheets of other games and other builds rarely clash with it.
        seed = zlib.crc32((faces.digest + backs.digest).encode())
        index = _SHEET_INDEXES[seed % len(_SHEET_INDEXES)]
        while index in self._indexes:
            index += 1
        self._indexes.add(index)
        for slot, cards in enumerate(sheet.slots):
            self._cells |= {card.id: SheetCell(index, slot, entry, sheet.size) for card in cards}

    def cell(self, card: Card) -> SheetCell:
        """The cell of any of `game.playing_cards`."""
        return self._cells[card.id]

    def pile(self, cards: Sequence[Card], name: str, pose: Pose) -> JsonObject:
        """A deck of cards of one size, the first on top when face down; or the one card."""
        if len(cards) == 1:
            return self.card(cards[0], pose)
        cells = [self.cell(card) for card in cards]
        return self._object("DeckCustom", cells[0].size, pose) | {
            "Nickname": bbcode_safe(name),
            "DeckIDs": [cell.card_id for cell in cells],
            "CustomDeck": {str(cell.index): dict(cell.sheet) for cell in cells},
            "ContainedObjects": [self.card(card, pose) for card in cards],
        }

    def card(self, card: Card, pose: Pose) -> JsonObject:
        cell = self.cell(card)
        if card.id not in self._own_keys:
            self._own_keys[card.id] = self._describe(card)
        sheet = {"CardID": cell.card_id, "CustomDeck": {str(cell.index): dict(cell.sheet)}}
        return self._object("Card", cell.size, pose) | self._own_keys[card.id] | sheet

    def _describe(self, card: Card) -> JsonObject:
        return {
            "Nickname": bbcode_safe(self.compiled.renderer.title(card)),
            "Description": bbcode_safe(self.compiled.renderer.description(card)),
            "GMNotes": self.game.identity(card),
            "Hands": True,
            "LuaScript": self.compiled.scripts.cards.get(card.id, ""),
        }

    @staticmethod
    def _object(kind: str, size: CardSize, pose: Pose) -> JsonObject:
        scale = size.portrait().height / CARD_SIZES["poker"].height
        if size.landscape:
            # Its picture lies turned to the left in a portrait cell.
            pose = replace(pose, rot_y=pose.rot_y + 90)
        return base_object(
            kind,
            pose,
            scale=(scale, 1, scale),
            color=_CARD_TINT,
            HideWhenFaceDown=True,
            SidewaysCard=size.landscape,
        )
