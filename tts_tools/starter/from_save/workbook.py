"""Sorts what was found into components, and writes their spreadsheet and their settings."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.file_names import distinct_names
from tts_tools.game.piece_types import DIE_FACES, ComponentType, PieceShape
from tts_tools.game.sizes import CARD_SIZES, CardSize
from tts_tools.readers.limits import MAX_CELL_LENGTH
from tts_tools.starter.components import toml_lines
from tts_tools.starter.from_save.contents import FoundRow, SaveContents
from tts_tools.starter.from_save.cutting import CutPictures
from tts_tools.starter.from_save.measuring import type_of
from tts_tools.starter.text_tabs import add_tab, empty_workbook

FILE = "cards.xlsx"
_WIDTHS = {"Name": 32, "Count": 8, "Description": 60, "Face": 36, "Back": 36, "ID": 24}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_TAB = 26
_SIZE_NAMES = {size: name for name, size in CARD_SIZES.items()}
_MOST_DICE = 20


@dataclass(frozen=True, slots=True)
class FoundComponent:
    name: str
    type: ComponentType
    shape: PieceShape
    size: CardSize
    rows: tuple[tuple[FoundRow, int], ...]
    copies: int = 1


def clean(text: str) -> str:
    return _NOT_IN_XML.sub("", text)[:MAX_CELL_LENGTH]


def components_of(contents: SaveContents, pictures: CutPictures) -> list[FoundComponent]:
    """One for each type, shape and size, and for each die. Cards come first."""
    groups: dict[tuple[ComponentType, PieceShape, CardSize, str], list[FoundRow]] = defaultdict(
        list
    )
    for item in contents.counts:
        size = pictures.sizes[item]
        die = f"{item.die}\n{item.face.address}" if item.die else ""
        if die and len(groups["die", item.shape, size, die]) == DIE_FACES:
            continue  # The same die, with other words for its faces.
        groups[type_of(item, size), item.shape, size, die].append(item)
    keys = sorted(groups, key=lambda key: (key[0] != "card", key[0], -len(groups[key])))
    kinds = Counter(key[0] for key in keys)
    names = []
    for index, (kind, _, size, _) in enumerate(keys):
        is_only = kinds[kind] == 1 or (kind == "card" and index == 0)
        measure = "" if is_only else f" {size.width:.0f} x {size.height:.0f}"
        name = groups[keys[index]][0].die or f"{kind.title()}s{measure}"
        names.append(re.sub(r"[\\/*?:\[\]']", "", clean(name))[:_LONGEST_TAB].strip() or "Die")
    found = []
    for name, key in zip(distinct_names(names), keys, strict=True):
        counts = [contents.counts[item] for item in groups[key]]
        dice = math.gcd(*counts) if key[0] == "die" else 1
        rows = tuple(zip(groups[key], [1] * len(counts) if key[3] else counts, strict=True))
        found.append(FoundComponent(name, *key[:3], rows, min(dice, _MOST_DICE)))
    return found


def ids_of(components: Sequence[FoundComponent]) -> dict[FoundRow, str]:
    """Those that a build gave, if they say more than the names. `update` knows cards by them."""
    ids = {
        item: clean(item.notes) or f"{component.name} {number}"
        for component in components
        for number, (item, _) in enumerate(component.rows, 1)
    }
    tells_more = any(item.notes not in ("", item.name) for item in ids)
    return ids if tells_more and len({id.casefold() for id in ids.values()}) == len(ids) else {}


def write_workbook(
    file: Path,
    components: Sequence[FoundComponent],
    pictures: CutPictures,
    ids: dict[FoundRow, str],
) -> None:
    """A workbook, since a cell of a CSV file that starts with `=` is opened as a formula."""
    book = empty_workbook()
    headers, unnamed = list(_WIDTHS)[: None if ids else -1], Counter[str]()
    for component in components:
        rows: list[Sequence[str | int]] = [headers]
        for item, count in component.rows:
            if not (name := clean(item.name).strip()):
                unnamed[stem := clean(item.pile)[:60].strip() or component.type.title()] += 1
                name = f"{stem} {unnamed[stem]}"
            sides = (files.get(item, "") for files in (pictures.faces, pictures.backs))
            values: list[str | int] = [name, count, clean(item.description), *sides]
            rows.append([*values, ids[item]] if ids else values)
        add_tab(book, component.name, rows, _WIDTHS.values()).freeze_panes = "B2"
    book.save(file)


def spreadsheet_keys(has_ids: bool) -> str:
    roles = {"name": "Name", "count": "Count", "text": "Description", "face": "Face"}
    roles |= {"back": "Back"} | ({"id": "ID"} if has_ids else {})
    columns = {f"{role}_column": header for role, header in roles.items()}
    return toml_lines({"file": FILE, "header_row": 1, **columns})


def component_entry(component: FoundComponent, in_bag: bool) -> str:
    """A board can lie in a bag only as a tile."""
    size = component.size
    keys: dict[str, object] = {"name": component.name, "tab": component.name}
    keys |= {"type": component.type, "shape": component.shape}
    keys["size"] = _SIZE_NAMES.get(size) or [size.width, size.height]
    if in_bag and component.type not in ("card", "die"):
        keys |= {"type": "tile" if component.type == "board" else component.type, "supply": "bag"}
    keys |= {"copies": component.copies} if component.copies > 1 else {}
    return f"\n[[components]]\n{toml_lines(keys)}\n"
