"""What a release's cards show and its decks hold, as it is stored."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import msgspec

from tts_tools import __version__
from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.problems import ProblemError, error
from tts_tools.base.records import read_record
from tts_tools.game.model import MAIN_SECTION, Card, Deck, Game
from tts_tools.publish.shown_cells import ShownCells
from tts_tools.render import Renderer, Side
from tts_tools.render.identity import design_key

FILE = "card-list.lock"
LARGEST_FILE = 100_000_000
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, RuntimeError)
_SIDES: tuple[Side, ...] = ("face", "back")


class CardState(msgspec.Struct, omit_defaults=True):
    cells: dict[str, str]
    """Those that the card shows, and its count."""
    picture: str
    name: str = ""
    """Blank where it is the id."""
    component: str = ""
    """Blank in a game of one."""


class Snapshot(msgspec.Struct, kw_only=True):
    version: int = 2
    """Version 1 holds every filled cell, shown or not."""
    game_version: str
    drawn_by: str
    """Pictures' keys can be compared only where this is equal."""
    cards: dict[str, CardState]
    """By id."""
    decks: dict[str, dict[str, int]]
    """Copies by id, which ` (section)` follows outside the main section."""

    def name_of(self, card_id: str) -> str:
        return (card_id in self.cards and self.cards[card_id].name) or card_id

    def split_entry(self, listed: str) -> tuple[str, str]:
        """The id in a deck's entry, and what follows it. Both may hold brackets."""
        opened = (at for at in range(len(listed), 0, -1) if listed.startswith(" (", at))
        end = next((at for at in (len(listed), *opened) if listed[:at] in self.cards), len(listed))
        return listed[:end], listed[end:]


class History:
    """Releasing the same cards again lists the same changes, so the last two states are kept."""

    def __init__(self, folder: Path, name: str, now: Snapshot) -> None:
        self._file = folder / BOOKKEEPING / f"{name}.json"
        self.now = now
        known = read_record(self._file, list[Snapshot]) or []
        self.before = next((state for state in reversed(known) if state != now), None)

    def remember(self) -> None:
        states = [state for state in (self.before, self.now) if state]
        write_atomically(self._file, msgspec.json.encode([upgraded(s, self.now) for s in states]))


def snapshot(game: Game, renderer: Renderer, shown: ShownCells) -> Snapshot:
    return Snapshot(
        game_version=game.settings.version,
        drawn_by=f"tts-tools {__version__}",
        cards={card.id: _record(renderer, card, shown[card.id]) for card in game.cards_in_play},
        decks={deck.name: _listed(deck) for deck in game.decks if not deck.implicit},
    )


def upgraded(state: Snapshot, now: Snapshot) -> Snapshot:
    """An early snapshot, cut down to the columns that cards show today."""
    if state.version > 1:
        return state
    shown = {column: "" for card in now.cards.values() for column in card.cells}
    filled = {column for card in state.cards.values() for column in card.cells}
    cards = {}
    for name, card in state.cards.items():
        columns = now.cards[name].cells if name in now.cards else shown
        cells = {key: card.cells.get(key, "") for key in columns if key in filled}
        cards[name] = CardState(cells, card.picture)
    return msgspec.structs.replace(state, version=now.version, cards=cards)


def encode(state: Snapshot) -> bytes:
    return msgspec.json.format(msgspec.json.encode(state), indent=1) + b"\n"


def read_package(archive: Path) -> Snapshot:
    try:
        with zipfile.ZipFile(archive) as zipped, zipped.open(FILE) as file:
            return msgspec.json.decode(file.read(LARGEST_FILE), type=Snapshot)
    except ZIP_FAULTS:
        message = "This is no zip that `tts-tools package` wrote. Give --since one of those."
        raise ProblemError(error("not-a-package", message, archive)) from None


def _record(renderer: Renderer, card: Card, shown: Mapping[str, str]) -> CardState:
    game = renderer.game
    roles = game.component_of(card).roles
    cells = {column: str(text) for column, text in shown.items() if column != roles.name}
    if roles.count:
        cells[roles.count] = card.fields.get(roles.count, "").strip() and str(card.count)
    face, back = (design_key(renderer.scene(card, side)) for side in _SIDES)
    label = str(game.shown(card).label)
    component = card.component if len(game.components) > 1 else ""
    return CardState(cells, f"{face} {back}", "" if label == card.id else label, component)


def _listed(deck: Deck) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for entry in deck.entries:
        section = "" if entry.section == MAIN_SECTION else f" ({entry.section})"
        counts[entry.card.id + section] += entry.count
    return dict(counts)
