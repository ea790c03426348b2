"""The cards of a save, of any age, and where each one's picture is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tts_tools.readers.formats.saves import Json, Node, sheets_of, whole_number

_BBCODE = re.compile(r"\[(?:-|/?(?:[biusc]|su[bp])|[0-9a-f]{6}|[0-9a-f]{8})\]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SavedCell:
    """One cell of a `CustomDeck` entry, with the game's defaults filled in."""

    face: str
    back: str
    columns: int
    rows: int
    slot: int
    unique_back: bool
    back_is_hidden: bool
    type: int


def is_deck(node: Node) -> bool:
    return isinstance(node.data.get("DeckIDs"), list)


def is_card(node: Node) -> bool:
    return node.text("Name") in ("Card", "CardCustom") or node.in_deck


def shown_text(node: Node, key: str) -> str:
    """A name or description as players read it."""
    return _BBCODE.sub("", node.text(key)).replace("\r\n", "\n").strip()


def unlisted_cards(deck: Node) -> Iterator[Node]:
    """The oldest decks have ids and no objects. These stand in for them."""
    if is_deck(deck) and not deck.data.get("ContainedObjects"):
        for index, card_id in enumerate(deck.data["DeckIDs"]):
            yield Node({"Name": "Card", "CardID": card_id}, deck, f"ContainedObjects[{index}]")


def place_in_deck(card: Node) -> int | None:
    """Its index in `DeckIDs`, if that list is in step with the deck's cards."""
    if not (card.in_deck and card.parent and is_deck(card.parent)):
        return None
    ids, held = card.parent.data["DeckIDs"], card.parent.data.get("ContainedObjects")
    if held and not (isinstance(held, list) and len(held) == len(ids)):
        return None
    return int(card.step.removeprefix("ContainedObjects[")[:-1])


def deck_of(card: Node) -> Node | None:
    return card.parent if card.in_deck and card.parent and is_deck(card.parent) else None


def number_of(card: Node) -> int | None:
    """The deck's word goes first: the game renumbers its cards, and leaves old numbers on them."""
    deck, place = deck_of(card), place_in_deck(card)
    listed = deck.data["DeckIDs"][place] if deck and place is not None else card.data.get("CardID")
    return whole_number(listed)


def cell_of(card: Node) -> SavedCell | None:
    if (card_id := number_of(card)) is None:
        return None
    deck = card.parent if card.in_deck else None
    index, slot = divmod(card_id, 100)
    own = sheets_of(card)
    sheet = (deck and _sheet(deck, index)) or own.get(index)
    if not sheet and len(own) == 1:
        [sheet] = own.values()
    if not sheet:
        return None
    columns, rows = (whole_number(sheet.get(key)) for key in ("numwidth", "numheight"))
    face, back = (sheet.get(key) for key in ("faceurl", "backurl"))
    return SavedCell(
        face if isinstance(face, str) else "",
        back if isinstance(back, str) else "",
        10 if columns is None else columns,
        7 if rows is None else rows,
        slot,
        sheet.get("uniqueback") is True,
        sheet.get("backishidden") is True,
        whole_number(sheet.get("type")) or 0,
    )


def _sheet(deck: Node, index: int) -> Json | None:
    """Without reading them all, since a deck may have a sheet for each card."""
    sheets = deck.data.get("CustomDeck")
    if isinstance(sheets, dict) and isinstance(sheet := sheets.get(str(index)), dict):
        return {key.lower(): value for key, value in sheet.items()}
    return sheets_of(deck).get(index)
