"""The built cards and images, from which saved objects and tables are put together."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from tts_tools.base.escaping import bbcode_safe
from tts_tools.game.model import Card, Game
from tts_tools.game.sizes import CARD_SIZES, CardSize
from tts_tools.render import Renderer, plain_text
from tts_tools.tts.cache import Entry
from tts_tools.tts.images import ImageStore
from tts_tools.tts.objects import JsonObject, Pose, base_object
from tts_tools.tts.scripts import card_script
from tts_tools.tts.sheets import Sheet

# At scale 1 a poker card is about 3.1 units long.
UNITS_PER_MM = 3.1 / CARD_SIZES["poker"].height
_CARD_TINT = (0.713235259, 0.713235259, 0.713235259)
_SHEET_INDEXES = range(100, 100_000)


@dataclass(frozen=True, slots=True)
class Cell:
    """Where the game finds one card's picture."""

    index: int
    slot: int
    sheet: JsonObject
    """The `CustomDeck` entry."""
    size: CardSize

    @property
    def card_id(self) -> int:
        return self.index * 100 + self.slot


class Kit:
    def __init__(self, game: Game, renderer: Renderer, images: ImageStore) -> None:
        self.game = game
        self.renderer = renderer
        self._images = images
        self._cells: dict[str, Cell] = {}
        self._indexes: set[int] = set()
        self._own_keys: dict[str, JsonObject] = {}

    def add_sheet(self, sheet: Sheet, faces: Entry, backs: Entry) -> None:
        entry = {
            "FaceURL": self._images.address(faces),
            "BackURL": self._images.address(backs),
            "NumWidth": sheet.faces.grid.columns,
            "NumHeight": sheet.faces.grid.rows,
            "BackIsHidden": not sheet.unique_backs,
            "UniqueBack": sheet.unique_backs,
            "Type": 0,
        }
        # From the content, so that sheets of other games and other builds rarely clash with it.
        seed = zlib.crc32((faces.digest + backs.digest).encode())
        index = _SHEET_INDEXES[seed % len(_SHEET_INDEXES)]
        while index in self._indexes:
            index += 1
        self._indexes.add(index)
        for slot, cards in enumerate(sheet.slots):
            self._cells |= {card.id: Cell(index, slot, entry, sheet.size) for card in cards}

    def cell(self, card: Card) -> Cell:
        """The cell of any of `game.cards_in_play`."""
        return self._cells[card.id]

    def card_size(self, card: Card) -> tuple[float, float]:
        """Width and depth in table units, as it lies when it reads upright."""
        size = self.cell(card).size
        return size.width * UNITS_PER_MM, size.height * UNITS_PER_MM

    def by_size(self, cards: Iterable[Card]) -> list[list[Card]]:
        """The cards in groups that can be stacked."""
        groups = defaultdict(list)
        for card in cards:
            groups[self.cell(card).size].append(card)
        return list(groups.values())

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

    def image(self, name: str, key: str, draw: Callable[[], Image.Image]) -> str:
        """The address of a picture. `draw` runs only if `key`, all that it depends on, is new."""
        return self._images.address(self._images.image(name, key, draw))

    def picture(self, url: str) -> Image.Image:
        """An image of this build, not yet decoded (so `draft` works). The caller closes it."""
        return self._images.open(url)

    def _describe(self, card: Card) -> JsonObject:
        return {
            "Nickname": bbcode_safe(card.name),
            "Description": bbcode_safe(plain_text(card.fields.get(self.game.roles.text or "", ""))),
            "GMNotes": self.game.identity(card),
            "Hands": True,
            "LuaScript": card_script(self.game, card),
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
