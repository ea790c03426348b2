"""Puts copies into decks and bags, and takes them out."""

import copy
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tts_tools.readers.formats.save_cards import is_deck, place_in_deck
from tts_tools.readers.formats.saves import Json, Node, sheets_of, whole_number
from tts_tools.tts.objects import guids_from
from tts_tools.tts.update.renewing import wear


def free_guids(nodes: Sequence[Node]) -> Iterator[str]:
    """The same ones for the same save."""
    taken = {node.text("GUID") for node in nodes}
    start = zlib.crc32(ascii(sorted(taken)).encode())
    return (guid for guid in guids_from(start) if guid not in taken)


def add(holder: Node, model: Json, guid: str) -> None:
    """A card goes to the bottom of a face-down deck, and takes the deck's size."""
    item = copy.deepcopy(model) | {"GUID": guid}
    if is_deck(holder):
        wear(item, model, holder)
        holder.data["DeckIDs"].append(item["CardID"])
        if isinstance(pose := holder.data.get("Transform"), dict):
            item["Transform"] = dict(pose)
    holder.data["ContainedObjects"].append(item)


def can_be_removed(item: Node) -> bool:
    """States and attachments are parts of another object, which may not be ours."""
    carries = any(item.data.get(key) for key in ("States", "ChildObjects"))
    key = item.step.partition("[")[0]
    is_listed = item.parent is not None and isinstance(item.parent.data.get(key), list)
    return is_listed and key in ("ObjectStates", "ContainedObjects") and not carries


def remove(items: Iterable[Node]) -> list[Node]:
    """Returns the decks that lost cards."""
    by_holder: dict[int, list[Node]] = defaultdict(list)
    for item in items:
        by_holder[id(item.parent)].append(item)
    decks = []
    for leaving in by_holder.values():
        holder, key = leaving[0].parent, leaving[0].step.partition("[")[0]
        assert holder is not None
        gone, in_step = {id(item.data) for item in leaving}, place_in_deck(leaving[0]) is not None
        staying = [(at, item) for at, item in enumerate(holder.data[key]) if id(item) not in gone]
        holder.data[key] = [item for _, item in staying]
        if is_deck(holder):
            ids = holder.data["DeckIDs"]
            holder.data["DeckIDs"] = [
                ids[at] if in_step else item.get("CardID")
                for at, item in staying
                if in_step or isinstance(item, dict)
            ]
            decks.append(holder)
    return decks


def dissolve(deck: Node) -> None:
    """The game has no deck of under two cards: the last card takes its place."""
    cards = deck.data["ContainedObjects"]
    if not cards and can_be_removed(deck):
        remove([deck])
    elif len(cards) == 1 and isinstance(card := cards[0], dict):
        card_id = whole_number(deck.data["DeckIDs"][0])
        if card_id is not None and card_id // 100 in sheets_of(deck):
            sheets = deck.data["CustomDeck"].items()
            card["CardID"] = card_id
            card["CustomDeck"] = {k: v for k, v in sheets if whole_number(k) == card_id // 100}
        kept = ("Transform", "Locked", "States", "ChildObjects")
        card |= {key: deck.data[key] for key in kept if key in deck.data}
        deck.data.clear()
        deck.data.update(card)
