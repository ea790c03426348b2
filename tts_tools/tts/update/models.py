"""Today's version of each of a game's objects, and how to know it in a save."""

from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import Path

import msgspec
from PIL import Image

from tts_tools.base.digests import file_digest
from tts_tools.base.problems import first_few
from tts_tools.game.model import Card
from tts_tools.readers.deck_list import name_key
from tts_tools.readers.formats.save_cards import SavedCell, is_card, shown_text
from tts_tools.readers.formats.saves import Json, Node, nodes_of
from tts_tools.tts import images
from tts_tools.tts.build import Built
from tts_tools.tts.local_address import address_of, addresses_in, with_pictures_at
from tts_tools.tts.objects import Pose
from tts_tools.tts.painting import save_image
from tts_tools.tts.update.origins import Origins

_TOOLS = ("checker", "loader", "roller", "rulebook")
_SAMPLE = "tts-tools:sample"


class Models:
    """`folder` is where the local pictures will lie."""

    def __init__(self, built: Built, folder: Path, without_tooltip: Collection[Card] = ()) -> None:
        addresses = addresses_in(folder, built.local_images)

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
        self.origins = Origins(game)
        self._folder, self._scratch = folder, built.folder / images.FOLDER
        self._files = {addresses.get(f.name, url): f for f, url in built.addresses.items()}
        self._local = list(built.local_images)
        self._opened: tuple[str, Image.Image] | None = None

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
        """The models, of any kind, of the rows that were made from it, or else have its name."""
        made = (self._models.get(self.game.identity(row)) for row in self.origins.rows_of(node))
        named = self._by_name.get(name_key(shown_text(node, "Nickname")), {})
        return [model for model in made if model] or list(named.values())

    def picture_of(self, address: str, cell: SavedCell | None) -> Image.Image:
        """One of the build's pictures, or one cell of it."""
        if not self._opened or self._opened[0] != address:
            with Image.open(self._files[address]) as opened:
                self._opened = address, opened.convert("RGB")
        whole = self._opened[1]
        if cell is None:
            return whole
        width, height = whole.width // cell.columns, whole.height // cell.rows
        row, column = divmod(cell.slot, cell.columns)
        return whole.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))

    def add_picture(self, label: str, picture: Image.Image) -> str:
        """Returns its address. It is local, since a host has only the pictures of a build."""
        settings, draft = self.game.settings.sheets, self._scratch / "draft"
        save_image(picture, draft, settings.format, settings.quality)
        name = images.file_name(self.game, label, file_digest(draft), settings.format)
        self._local.append(draft.replace(self._scratch / name))
        return address_of(self._folder / name)

    def local_pictures(self, save: bytes) -> list[Path]:
        """Those that it names and that no host has, as they lie until the build is dropped."""
        return [file for file in dict.fromkeys(self._local) if file.name.encode() in save]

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


def tallied(names: Counter[str], most: int = 8) -> str:
    shown = [
        (f'"{name}"' if name else "no name") + (f" ({count})" if count > 1 else "")
        for name, count in names.items()
    ]
    return first_few(shown, most)


def _sample_key(card: Node) -> str:
    """Samples say nothing of their row, but are locked in place."""
    pile = card.parent if card.in_deck and card.parent else card
    pose = pile.data.get("Transform")
    place = [pose.get(key) for key in ("posX", "posZ")] if isinstance(pose, dict) else []
    rounded = [f"{value:.1f}" for value in place if isinstance(value, int | float)]
    return " ".join([_SAMPLE, *rounded, card.step if card.in_deck else ""])
