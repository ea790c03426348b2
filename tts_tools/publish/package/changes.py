"""What changed in the cards and decks since the last package."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from tts_tools import __version__
from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.problems import ProblemError, error
from tts_tools.game.model import MAIN_SECTION, Card, Deck, Game
from tts_tools.game.words import Words
from tts_tools.publish.package.shown_cells import ShownCells
from tts_tools.publish.package.texts import LONGEST_TEXT_BYTES, steam_safe
from tts_tools.render import Renderer, Side
from tts_tools.render.identity import design_key

FILE = "card-list.lock"
_AS_WRITTEN = Words()
_LARGEST_FILE = 100_000_000
_SIDES: tuple[Side, ...] = ("face", "back")


class CardState(msgspec.Struct, omit_defaults=True):
    cells: dict[str, str]
    """Those that the card shows, and its count."""
    picture: str
    name: str = ""
    """Blank where it is the id."""


class Snapshot(msgspec.Struct, kw_only=True):
    version: int = 2
    """Version 1 holds every cell, shown or not."""
    game_version: str
    drawn_by: str
    """Pictures' keys can be compared only where this is equal."""
    cards: dict[str, CardState]
    """By id."""
    decks: dict[str, dict[str, int]]
    """Copies by id, which ` (section)` follows outside the main section."""

    def name_of(self, card_id: str) -> str:
        return (card_id in self.cards and self.cards[card_id].name) or card_id


class History:
    """Packaging the same cards again lists the same changes, so the last two states are kept."""

    def __init__(self, folder: Path, now: Snapshot) -> None:
        self._file = folder / BOOKKEEPING / "packaged.json"
        self.now = now
        try:
            known = msgspec.json.decode(self._file.read_bytes(), type=list[Snapshot])
        except (OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            known = []
        states = (_upgraded(state, now) for state in reversed(known))
        self.before = next((state for state in states if state != now), None)

    def remember(self) -> None:
        states = [state for state in (self.before, self.now) if state]
        write_atomically(self._file, msgspec.json.encode(states))


def snapshot(game: Game, renderer: Renderer, shown: ShownCells) -> Snapshot:
    return Snapshot(
        game_version=game.settings.version,
        drawn_by=f"tts-tools {__version__}",
        cards={card.id: _record(renderer, card, shown[card.id]) for card in game.cards_in_play},
        decks={deck.name: _listed(deck) for deck in game.decks if not deck.implicit},
    )


def encode(state: Snapshot) -> bytes:
    return msgspec.json.format(msgspec.json.encode(state), indent=1) + b"\n"


def read_package(archive: Path) -> Snapshot:
    try:
        with zipfile.ZipFile(archive) as zipped, zipped.open(FILE) as file:
            return msgspec.json.decode(file.read(_LARGEST_FILE), type=Snapshot)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, RuntimeError):
        message = "This is no zip that `tts-tools package` wrote. Give --since one of those."
        raise ProblemError(error("not-a-package", message, archive)) from None


def describe(before: Snapshot | None, now: Snapshot, tr: Words = _AS_WRITTEN) -> str:
    """In Steam's BBCode, and short enough for a change note."""
    version = tr("Version {version}", version=now.game_version)
    lines = [f"[h2]{steam_safe(version)}[/h2]"] if now.game_version else []
    if before is None:
        first = tr(
            "First release, with {n} card.", "First release, with {n} cards.", n=len(now.cards)
        )
        return "\n".join([*lines, first, ""])
    before = _with_ids_of(now, _upgraded(before, now))
    items = [*_card_changes(tr, before, now), *_deck_changes(tr, before, now)]
    if not items:
        return "\n".join([*lines, tr("No card has changed."), ""])
    lines.append("[list]")
    room = LONGEST_TEXT_BYTES - len("".join(lines).encode()) - 100
    for shown, item in enumerate(items):
        if (room := room - len(item.encode()) - 5) < 0:
            rest = tr("... and {n} more change", "... and {n} more changes", n=len(items) - shown)
            lines.append(f"[*]{rest}")
            break
        lines.append(f"[*]{item}")
    return "\n".join([*lines, "[/list]\n"])


def _upgraded(state: Snapshot, now: Snapshot) -> Snapshot:
    """An early snapshot, cut down to the cells that its cards show today."""
    if state.version > 1:
        return state
    cards = {}
    for name, card in state.cards.items():
        columns = now.cards[name].cells if name in now.cards else {}
        cards[name] = CardState({key: card.cells.get(key, "") for key in columns}, card.picture)
    return msgspec.structs.replace(state, version=now.version, cards=cards)


def _with_ids_of(now: Snapshot, before: Snapshot) -> Snapshot:
    """A card whose id is gone, as when a game first gets an id column, is followed by its name."""
    new = now.cards.keys() - before.cards.keys()
    by_name = {now.name_of(card_id): card_id for card_id in new}
    moved: dict[str, str] = {}
    for old in before.cards:
        if old not in now.cards and (card_id := by_name.get(before.name_of(old), "")) in new:
            moved[old] = card_id
            new.remove(card_id)

    def entry(listed: str) -> str:
        card_id, section = _split_entry(listed, before)
        return moved.get(card_id, card_id) + section

    cards = {
        moved.get(old, old): msgspec.structs.replace(card, name=before.name_of(old))
        for old, card in before.cards.items()
    }
    decks = {
        name: {entry(listed): copies for listed, copies in counts.items()}
        for name, counts in before.decks.items()
    }
    return msgspec.structs.replace(before, cards=cards, decks=decks)


def _split_entry(listed: str, state: Snapshot) -> tuple[str, str]:
    """The id in a deck's entry, and what follows it. Both may hold brackets."""
    ends = [len(listed), *(at for at in range(len(listed), 0, -1) if listed.startswith(" (", at))]
    end = next((at for at in ends if listed[:at] in state.cards), len(listed))
    return listed[:end], listed[end:]


def _record(renderer: Renderer, card: Card, shown: Mapping[str, str]) -> CardState:
    roles = renderer.game.component_of(card).roles
    cells = {column: text for column, text in shown.items() if column != roles.name}
    if roles.count:
        cells[roles.count] = card.fields.get(roles.count, "").strip() and str(card.count)
    face, back = (design_key(renderer.scene(card, side)) for side in _SIDES)
    label = renderer.game.shown(card).label
    name = "" if label == card.id else label
    return CardState(cells, f"{face} {back}", name)


def _listed(deck: Deck) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for entry in deck.entries:
        section = "" if entry.section == MAIN_SECTION else f" ({entry.section})"
        counts[entry.card.id + section] += entry.count
    return dict(counts)


def _card_changes(tr: Words, before: Snapshot, now: Snapshot) -> Iterator[str]:
    yield from (
        tr("New: {card}", card=_bold(now.name_of(i))) for i in now.cards if i not in before.cards
    )
    yield from (
        tr("Removed: {card}", card=_bold(before.name_of(i)))
        for i in before.cards
        if i not in now.cards
    )
    redrawn = []
    for card_id, card in now.cards.items():
        if (old := before.cards.get(card_id)) is None:
            continue
        name, old_name = now.name_of(card_id), before.name_of(card_id)
        if name != old_name:
            yield tr("Renamed: {old} → {new}", old=_plain(old_name), new=_bold(name))
        if cells := [
            f"{_plain(tr(column))} {_shown(tr, old.cells.get(column))} → "
            + _shown(tr, card.cells.get(column))
            for column in old.cells | card.cells
            if old.cells.get(column, "") != card.cells.get(column, "")
        ]:
            yield f"{_bold(name)}: {'; '.join(cells)}"
        elif name == old_name and old.picture != card.picture and before.drawn_by == now.drawn_by:
            redrawn.append(name)
    if redrawn:
        few, many = ", ".join(map(_bold, redrawn)), tr("{n} card", "{n} cards", n=len(redrawn))
        yield tr("New look: {cards}", cards=few if len(redrawn) <= 10 else many)


def _deck_changes(tr: Words, before: Snapshot, now: Snapshot) -> Iterator[str]:
    def named(listed: str) -> str:
        state = now if _split_entry(listed, now)[0] in now.cards else before
        card_id, section = _split_entry(listed, state)
        return state.name_of(card_id) + section

    yield from (
        tr("Removed deck: {deck}", deck=_bold(tr(name)))
        for name in before.decks
        if name not in now.decks
    )
    for name, counts in now.decks.items():
        if name not in before.decks:
            yield tr("New deck: {deck}", deck=_bold(tr(name)))
        elif moves := [
            f"{change:+} {_plain(named(listed))}"
            for listed in before.decks[name] | counts
            if (change := counts.get(listed, 0) - before.decks[name].get(listed, 0))
        ]:
            yield tr("Deck {deck}: {changes}", deck=_bold(tr(name)), changes=", ".join(moves))


def _plain(text: str) -> str:
    return steam_safe(" ".join(text.split()))


def _bold(name: str) -> str:
    return f"[b]{_plain(name)}[/b]"


def _shown(tr: Words, cell: str | None) -> str:
    if not cell:
        return tr("(not shown)") if cell is None else tr("(blank)")
    return f'"{_plain(cell)}"' if len(cell.split()) > 1 else _plain(cell)
