"""Which object of an imported save each row was made from. Most mods' cards have no names."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from tts_tools.base.records import read_record
from tts_tools.game.model import Card, Game
from tts_tools.readers.formats.save_cards import cell_of, shown_text
from tts_tools.readers.formats.saves import Node

FILE = "from-save.json"


class Origin(msgspec.Struct, frozen=True):
    address: str
    slot: int
    nickname: str
    name: str
    """The row's, which is made up if the object has none."""
    face: str
    """The file that its picture became, by which a renamed row is known. Empty if missing."""


def encode(origins: Iterable[Origin]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(list(origins))) + b"\n"


class Origins:
    def __init__(self, game: Game) -> None:
        origins = read_record(game.folder / FILE, list[Origin]) if game.from_folder else None
        self.made_up = {each.name for each in origins or () if not each.nickname}
        self._game = game
        self._origins: dict[tuple[str, int, str], list[Origin]] = defaultdict(list)
        self._named: dict[str, list[Card]] = defaultdict(list)
        self._showing: dict[str, list[Card]] = defaultdict(list)
        for each in origins or ():
            self._origins[each.address, each.slot, each.nickname].append(each)
        for row in game.rows_in_play if origins else ():
            self._named[row.name].append(row)
            self._showing[game.role_text(row, "face")].append(row)

    def rows_of(self, node: Node) -> list[Card]:
        return list(dict.fromkeys(row for each in self._of(node) for row in self._rows(each)))

    def lacks_picture(self, node: Node) -> bool:
        """Whether its row still shows a stand-in for a picture that the import could not get."""
        missing = (row for each in self._of(node) if not each.face for row in self._rows(each))
        return any(not self._game.role_text(row, "face") for row in missing)

    def _of(self, node: Node) -> list[Origin]:
        image, cell = node.data.get("CustomImage"), cell_of(node)
        address = Node(image).text("ImageURL") if isinstance(image, dict) else ""
        address, slot = (cell.face, cell.slot) if cell else (address, 0)
        nickname = " ".join(shown_text(node, "Nickname").split())
        return self._origins.get((address.strip(), slot, nickname), [])

    def _rows(self, origin: Origin) -> list[Card]:
        named = self._named.get(origin.name, [])
        showing = self._showing.get(origin.face, []) if origin.face else []
        return [row for row in named if row in showing] or named or showing
