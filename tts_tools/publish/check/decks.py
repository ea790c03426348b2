"""Whether every card of a save can be cut from a sheet."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tts_tools.base.problems import Problem, error, plural, warning
from tts_tools.readers.formats.save_cards import is_card, is_deck
from tts_tools.readers.formats.saves import CHILD_KEYS, Json, Node, sheets_of, whole_number

_LARGEST_GRID = (10, 7)
_SHAPES: dict[str, tuple[type, str]] = {
    "ContainedObjects": (list, "a list"),
    "ChildObjects": (list, "a list"),
    "DeckIDs": (list, "a list"),
    "States": (dict, "an object"),
    "CustomDeck": (dict, "an object"),
    "LuaScript": (str, "text"),
    "XmlUI": (str, "text"),
}


def check_shape(node: Node) -> Iterator[Problem]:
    """Values of a kind that the game's reader cannot take."""
    for key, (kind, wanted) in _SHAPES.items():
        value = node.data.get(key)
        if value is not None and not isinstance(value, kind):
            yield error("bad-structure", f"{key} must be {wanted}. Correct it, or remove it.")
    for key in CHILD_KEYS:
        held = node.data.get(key)
        children = held.values() if isinstance(held, dict) else held
        if isinstance(held, list | dict) and any(not isinstance(c, dict) for c in children or ()):
            yield error("bad-structure", f"{key} holds something that is no object. Remove that.")


def count_cards(node: Node) -> int:
    return len(_card_ids(node))


def check_cards(node: Node) -> Iterator[Problem]:
    if is_deck(node):
        yield from _check_deck(node)
    elif node.text("Name") in ("Deck", "DeckCustom") and node.data.get("ContainedObjects"):
        yield error("deck-ids-mismatch", "The deck has no DeckIDs. List each card's CardID there.")
    slots: dict[int, set[int]] = {}
    for value in _card_ids(node):
        card_id = whole_number(value)
        if card_id is None or not 0 <= card_id < 2**31:
            message = f"{value!r:.40} is no card id. An id is the sheet's number * 100 + the slot."
            yield error("bad-card-id", message)
        else:
            slots.setdefault(card_id // 100, set()).add(card_id % 100)
    sheets = sheets_of(node) if slots else {}
    for index, used in slots.items():
        if index in sheets:
            yield from _check_sheet(index, sheets[index], used)
        elif index != 0:  # Ids below 100 are the game's own playing cards.
            yield error(
                "unknown-sheet",
                f"Card {index * 100 + min(used)} is cut from sheet {index}, which is not in this "
                "object's CustomDeck. Add the sheet, or correct the id.",
            )


def _card_ids(node: Node) -> list[Any]:
    """A card in a deck is judged with the deck: the game leaves stale numbers on the card."""
    if is_deck(node):
        return list(node.data["DeckIDs"])
    card_id = node.data.get("CardID")
    return [card_id] if is_card(node) and card_id is not None and not node.in_deck else []


def _check_deck(node: Node) -> Iterator[Problem]:
    listed = [whole_number(value) for value in node.data["DeckIDs"]]
    if len(listed) < 2:
        message = f"A deck of {plural(len(listed), 'card')} does not appear. Make it a Card."
        yield warning("short-deck", message)
    cards = node.data.get("ContainedObjects")
    if not cards or not isinstance(cards, list):  # The oldest saves have only the ids.
        return
    held = [whole_number(card.get("CardID")) if isinstance(card, dict) else None for card in cards]
    if held == listed:
        return
    if len(held) != len(listed):
        cause = f"DeckIDs lists {plural(len(listed), 'card')}, but the deck holds {len(held)}"
    else:
        at = next(i for i, card_id in enumerate(held) if card_id != listed[i])
        name = Node(cards[at]).text("Nickname")[:40] if isinstance(cards[at], dict) else ""
        card = f'that card, "{name}",' if name else "that card"
        found = "no CardID" if held[at] is None else f"CardID {held[at]}"
        cause = f"DeckIDs[{at}] is {node.data['DeckIDs'][at]!r:.40}, but {card} has {found}"
        if Counter(held) == Counter(listed):
            cause += " (the same cards in another order)"
    yield error("deck-ids-mismatch", f"{cause}. List each card's CardID there, in order.")


def _check_sheet(index: int, sheet: Json, slots: set[int]) -> Iterator[Problem]:
    face, back = sheet.get("faceurl"), sheet.get("backurl")
    if not isinstance(face, str) or not face.strip():
        yield error("no-face", f"Sheet {index} has no FaceURL. Give the address of its picture.")
    if not isinstance(back, str) or not back.strip():
        yield warning("no-back", f"Sheet {index} has no BackURL. Give the address of its back.")
    columns, rows = (
        default if sheet.get(key) is None else whole_number(sheet[key])
        for key, default in zip(("numwidth", "numheight"), _LARGEST_GRID, strict=True)
    )
    if columns is None or rows is None or min(columns, rows) < 1:
        yield error("bad-grid", f"Sheet {index} needs a NumWidth and a NumHeight of 1 or more.")
        return
    if columns > _LARGEST_GRID[0] or rows > _LARGEST_GRID[1]:
        message = f"Sheet {index} is {columns} by {rows}; the game makes none over 10 by 7."
        yield warning("large-grid", f"{message} Split it.")
    last = columns * rows - 1
    if max(slots) > last:
        yield error(
            "slot-outside-grid",
            f"Card {index * 100 + max(slots)} is slot {max(slots)} of sheet {index}, whose "
            f"{columns} by {rows} grid ends at slot {last}. Correct the grid or the id.",
        )
    if last in slots and not sheet.get("backishidden"):
        yield warning(
            "card-in-hidden-slot",
            f"Card {index * 100 + last} is in the last slot of sheet {index}, which is what others "
            'see of every card in a hand. Turn on "Back is Hidden", or leave that slot free.',
        )
