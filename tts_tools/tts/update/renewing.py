"""Gives one object the words, pictures and script of its model, and touches nothing else."""

from tts_tools.base.web import is_url
from tts_tools.readers.formats.save_cards import SavedCell, cell_of, deck_of, place_in_deck
from tts_tools.readers.formats.saves import Json, Node, sheets_of, whole_number
from tts_tools.tts.local_address import PREFIX, file_name_in, local_file
from tts_tools.tts.update.own_scripts import has_own_script

_ADDRESSES = {"CustomImage": ("ImageURL", "ImageSecondaryURL"), "CustomPDF": ("PDFUrl",)}


def renew(item: Node, model: Json, *, keep_notes: bool, must_wear: bool = False) -> bool:
    """Whether anything changed. `must_wear` is for a card whose deck has its new sheet already."""
    keys = ["Nickname", "Description"]
    keys += [] if keep_notes else ["GMNotes"]
    keys += [] if has_own_script(item) or not _either_scripted(item, model) else ["LuaScript"]
    changed = [_set(item.data, key, model[key]) for key in keys]
    if "CardID" not in model:
        changed.append(_renew_piece(item, model))
    elif must_wear or not shows(item, model):
        _renew_card(item, model)
        changed.append(True)
    return any(changed)


def _either_scripted(item: Node, model: Json) -> bool:
    return bool(item.text("LuaScript").strip() or model["LuaScript"])


def _set(holder: Json, key: str, value: object) -> bool:
    """A key that is left out is as good as an empty one."""
    if holder.get(key) == value or not (holder.get(key) or value):
        return False
    holder[key] = value
    return True


def _same_picture(old: object, new: str) -> bool:
    """A file's name holds its hash, so an installed or hosted copy is as good as the build's."""
    if old == new or not isinstance(old, str) or not new.startswith(PREFIX):
        return old == new
    return file_name_in(old) == file_name_in(new) and bool(is_url(old) or local_file(old))


def _same_cell(old: SavedCell | None, new: SavedCell | None) -> bool:
    if old is None or new is None:
        return False
    shapes = [(c.columns, c.rows, c.slot, c.unique_back, c.type) for c in (old, new)]
    pictures = (old.face, new.face), (old.back, new.back)
    return shapes[0] == shapes[1] and all(_same_picture(*pair) for pair in pictures)


def shows(card: Node, model: Json) -> bool:
    return _same_cell(cell_of(card), cell_of(Node(model)))


def _renew_card(card: Node, model: Json) -> None:
    deck = deck_of(card)
    wear(card.data, model, deck)
    if deck and (place := place_in_deck(card)) is not None:
        deck.data["DeckIDs"][place] = card.data["CardID"]
    _set(card.data, "SidewaysCard", model["SidewaysCard"])
    if card.text("Name") == "CardCustom":  # It would show the whole sheet.
        card.data["Name"] = "Card"


def wear(card: Json, model: Json, deck: Node | None) -> None:
    """Give a card its model's cell, under a number that no other sheet of its deck has."""
    index, slot = divmod(model["CardID"], 100)
    [sheet] = model["CustomDeck"].values()
    if deck:
        if not isinstance(deck.data.get("CustomDeck"), dict):
            deck.data["CustomDeck"] = {}
        while deck.data["CustomDeck"].setdefault(str(index), dict(sheet)) != sheet:
            index += 1
    card["CardID"], card["CustomDeck"] = index * 100 + slot, {str(index): dict(sheet)}


def hand_over_sheet(card: Node, model: Json) -> None:
    """Free the number of the model's sheet in the card's deck, so that `wear` can give it."""
    deck = deck_of(card)
    if deck and isinstance(sheets := deck.data.get("CustomDeck"), dict):
        sheets |= {index: dict(sheet) for index, sheet in model["CustomDeck"].items()}


def sheets_in_use(deck: Node) -> set[int]:
    ids = map(whole_number, deck.data["DeckIDs"])
    return {card_id // 100 for card_id in ids if card_id is not None}


def drop_sheets(deck: Node, once_in_use: set[int]) -> None:
    """Those that the update left without a card. The game would still fetch their pictures."""
    for index in (once_in_use - sheets_in_use(deck)).intersection(sheets_of(deck)):
        deck.data["CustomDeck"].pop(str(index), None)


def _renew_piece(piece: Node, model: Json) -> bool:
    changed = []
    for group, keys in _ADDRESSES.items():
        if group in model and isinstance(own := piece.data.get(group), dict):
            stale = [key for key in keys if not _same_picture(own.get(key), model[group][key])]
            changed += [_set(own, key, model[group][key]) for key in stale]
            if "CustomTile" in model[group] and isinstance(tile := own.get("CustomTile"), dict):
                shape = model[group]["CustomTile"]
                changed += [_set(tile, key, shape[key]) for key in ("Type", "Stretch") if stale]
    if "RotationValues" in model and _values(piece.data) != _values(model):
        changed.append(_set(piece.data, "RotationValues", model["RotationValues"]))
    return any(changed)


def _values(die: Json) -> list[str]:
    """Without the angles, which the game rounds anew whenever it saves."""
    sides = die.get("RotationValues")
    listed = sides if isinstance(sides, list) else []
    return [str(side.get("Value")) for side in listed if isinstance(side, dict)]
