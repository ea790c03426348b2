"""Lets cards keep their `CardID`, for a table whose own script looks them up by it.

The number says which cell of which sheet a card shows. So today's faces are copied onto sheets
that have each card in the cell that it had.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from tts_tools.readers.formats.save_cards import SavedCell, cell_of, deck_of, number_of
from tts_tools.readers.formats.saves import Json, Node
from tts_tools.tts.update.models import Models

_LONGEST_SIDE = 4096
_MOST_COLUMNS, _MOST_SLOTS = 10, 70


@dataclass(frozen=True, slots=True)
class _OnSheet:
    card: Node
    index: int
    cell: SavedCell


def keep_numbers(
    nodes: Sequence[Node], matches: Mapping[int, Json], models: Models
) -> Iterator[tuple[Node, Json]]:
    """Each card that can keep its number, with a model that has it. `matches` is by `id`."""
    for cards in _by_sheet(nodes):
        ours = [each for each in cards if id(each.card) in matches]
        cells = {(each.cell.slot, cell_of(Node(matches[id(each.card)]))) for each in ours}
        today = {slot: cell for slot, cell in cells if cell}
        if not ours or len(today) != len(cells) or _shares_a_deck(cards, matches):
            continue
        # Cards on a sheet of the build's keep their numbers anyway.
        if all(number_of(each.card) == matches[id(each.card)]["CardID"] for each in ours):
            continue
        sheet = _sheet(today, models)
        for each in ours:
            number = each.index * 100 + each.cell.slot
            worn = {"CardID": number, "CustomDeck": {str(each.index): sheet}}
            yield each.card, matches[id(each.card)] | worn


def _by_sheet(nodes: Sequence[Node]) -> list[list[_OnSheet]]:
    sheets = defaultdict(list)
    for card in nodes:
        if (cell := cell_of(card)) and (number := number_of(card)) is not None:
            key = number // 100, cell.face, cell.back, cell.columns, cell.rows
            sheets[key].append(_OnSheet(card, number // 100, cell))
    return list(sheets.values())


def _shares_a_deck(cards: Sequence[_OnSheet], matches: Mapping[int, Json]) -> bool:
    """A deck has one sheet of each number, and a card that is not ours needs the old one."""
    decks: dict[int, set[bool]] = defaultdict(set)
    for each in cards:
        decks[id(deck_of(each.card) or each.card)].add(id(each.card) in matches)
    return any(len(kinds) > 1 for kinds in decks.values())


def _sheet(cells: Mapping[int, SavedCell], models: Models) -> Json:
    first = cells[min(cells)]
    unique_back = any(cell.unique_back or cell.back != first.back for cell in cells.values())
    # Its own back would give a card away in a hand, so others then see the last face.
    hides = unique_back and max(cells) + 1 < _MOST_SLOTS
    columns, rows = _grid(max(cells) + 1 + hides)
    faces = {slot: models.picture_of(cell.face, cell) for slot, cell in cells.items()}

    def back_of(cell: SavedCell) -> Image.Image:
        return models.picture_of(cell.back, cell if cell.unique_back else None)

    if hides:
        last = replace(first, slot=first.columns * first.rows - 1)
        hidden = back_of(first) if first.back_is_hidden else models.picture_of(first.face, last)
        faces[columns * rows - 1] = hidden
    back = first.back
    if unique_back:
        backs = {slot: back_of(cell) for slot, cell in cells.items()}
        back = models.add_picture("backs", _painted(backs, columns, rows))
    return {
        "FaceURL": models.add_picture("faces", _painted(faces, columns, rows)),
        "BackURL": back,
        "NumWidth": columns,
        "NumHeight": rows,
        "BackIsHidden": not hides,
        "UniqueBack": unique_back,
        "Type": first.type,
    }


def _grid(slots: int) -> tuple[int, int]:
    """About square, for upright cards. No save has a single row or column of several cells."""
    if slots == 1:
        return 1, 1
    columns = min(_MOST_COLUMNS, math.ceil(math.sqrt(slots * 1.4)))
    return columns, max(2, math.ceil(slots / columns))


def _painted(pictures: Mapping[int, Image.Image], columns: int, rows: int) -> Image.Image:
    width, height = pictures[min(pictures)].size
    scale = min(1, _LONGEST_SIDE / max(width * columns, height * rows))
    width, height = int(width * scale), int(height * scale)
    sheet = Image.new("RGB", (width * columns, height * rows))
    for slot, picture in pictures.items():
        row, column = divmod(slot, columns)
        fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
        sheet.paste(fitted, (column * width, row * height))
    return sheet
