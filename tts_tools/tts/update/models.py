"""Today's version of each of a game's objects, and how to know it in a save."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

import msgspec

from tts_tools.game.model import Card
from tts_tools.readers.deck_list import name_key
from tts_tools.readers.formats.save_cards import is_card, shown_text
from tts_tools.readers.formats.saves import Json, Node, nodes_of
from tts_tools.tts.build import Built
from tts_tools.tts.local_address import with_pictures_at
from tts_tools.tts.objects import Pose

_TOOLS = ("checker", "loader", "roller", "rulebook")
_SAMPLE = "tts-tools:sample"


class Models:
    """`addresses` says where the local pictures will lie, by file name."""

    def __init__(
        self, built: Built, addresses: Mapping[str, str], without_tooltip: Collection[Card] = ()
    ) -> None:
        def read(data: bytes) -> list[Node]:
            return nodes_of(msgspec.json.decode(with_pictures_at(data, addresses)))

        self.game = game = built.game
        self.table = read(built.save.read_bytes())
        self.saved = [node for file in built.objects for node in read(file.read_bytes())]
        tools = [node for file in built.tools for node in read(file.read_bytes())]
        cards = [built.card_objects.card(card, Pose()) for card in game.playing_cards]
        loose = read(msgspec.json.encode({"ObjectStates": cards}))
        self.prefix = f"{game.name}/"
        self._tools = {f"tts-tools:{tool}:{game.name}" for tool in _TOOLS}
        self._models: dict[str, Json] = {}
        for node in (*loose, *self.saved, *self.table, *tools):
            if key := self._key(node):
                self._models.setdefault(key, node.data)
        for card in without_tooltip:
            self._models.get(game.identity(card), {})["Description"] = ""
        self._today = {old: game.identity(row) for old, row in game.cards_by_identity().items()}
        self._elsewhere = {game.identity(row) for row in game.whole.rows_in_play}
        self._by_name = self._names()

    def __getitem__(self, identity: str) -> Json:
        return self._models[identity]

    def of(self, node: Node) -> Json | None:
        key = self._key(node)
        return self._models.get(key) or self._models.get(self._today.get(key, ""))

    def has_left(self, node: Node) -> bool:
        """Whether it was made from a row that the game has lost, or no longer plays."""
        notes = node.text("GMNotes")
        in_play = self._today.get(notes, notes) in self._elsewhere
        return notes.startswith(self.prefix) and not in_play and self.of(node) is None

    def named_like(self, node: Node) -> list[Json]:
        found = self._by_name.get(name_key(shown_text(node, "Nickname")), {}).values()
        return [model for model in found if kind_of(Node(model)) == kind_of(node)]

    @property
    def identities(self) -> list[str]:
        return [key for key in self._models if key.startswith(self.prefix)]

    def label(self, identity: str) -> str:
        return str(self._models[identity]["Nickname"])

    def _key(self, node: Node) -> str:
        notes = node.text("GMNotes")
        if notes == _SAMPLE and is_card(node):
            return _sample_key(node)
        return notes if notes.startswith(self.prefix) or notes in self._tools else ""

    def _names(self) -> dict[str, dict[str, Json]]:
        """A name that a row has today goes before one that another row once had."""
        names: dict[str, dict[str, Json]] = defaultdict(dict)
        former: dict[str, dict[str, Json]] = defaultdict(dict)
        for identity in self.identities:
            names[name_key(self.label(identity))][identity] = self[identity]
        for row in self.game.rows_in_play:
            if model := self._models.get(identity := self.game.identity(row)):
                names[name_key(row.name)][identity] = model
                for name in row.former_names:
                    former[name_key(name)][identity] = model
        return former | names


def kind_of(node: Node) -> str:
    """Objects of one kind can take each other's pictures."""
    return "Card" if is_card(node) else node.text("Name").removesuffix("_Stack")


def listed(names: Counter[str], most: int = 8) -> str:
    shown = [
        (f'"{name}"' if name else "no name") + (f" ({count})" if count > 1 else "")
        for name, count in list(names.items())[:most]
    ]
    return ", ".join(shown) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def _sample_key(card: Node) -> str:
    """Samples say nothing of their row, but are locked in place."""
    pile = card.parent if card.in_deck and card.parent else card
    pose = pile.data.get("Transform")
    place = [pose.get(key) for key in ("posX", "posZ")] if isinstance(pose, dict) else []
    rounded = [f"{value:.1f}" for value in place if isinstance(value, int | float)]
    return " ".join([_SAMPLE, *rounded, card.step if card.in_deck else ""])
