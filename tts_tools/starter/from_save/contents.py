"""What a save holds that can be printed: each different card and piece, counted, and its decks."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tts_tools.compile.piece_pictures import DIE_SLOTS
from tts_tools.game.piece_types import DIE_FACES, ComponentType, PieceShape
from tts_tools.readers.formats.save_cards import (
    cell_of,
    is_card,
    is_deck,
    shown_text,
    unlisted_cards,
)
from tts_tools.readers.formats.saves import Json, Node, whole_number
from tts_tools.tts.objects import card_shape, tile_shape

_TOOL = "tts-tools:"
_HOLDS_COPIES = (f"{_TOOL}spares:", f"{_TOOL}sample")
_NOT_PRINTED = {
    "Custom_Model": "3D model",
    "Custom_Assetbundle": "3D model",
    "Custom_PDF": "PDF",
    "Custom_Dice": "die that is not six-sided",
    "Card": "card with no picture of its own",
    "PlayerPawn": "pawn or block",
    "Block": "pawn or block",
}


@dataclass(frozen=True, slots=True)
class Cutout:
    """One cell of a picture, or all of it."""

    address: str
    columns: int = 1
    rows: int = 1
    slot: int = 0


@dataclass(frozen=True, slots=True)
class FoundRow:
    """A row to be. Copies are equal, however each was scaled or wherever it lay."""

    kind: str
    """The game's own name for it, such as `Custom_Tile`."""
    type: ComponentType
    shape: PieceShape
    name: str
    description: str
    face: Cutout
    back: Cutout | None = None
    notes: str = ""
    die: str = ""
    """The name of the die that it is a face of."""
    scale: tuple[float, float] = field(default=(1, 1), compare=False)
    sideways: bool = field(default=False, compare=False)
    stretch: bool = field(default=True, compare=False)
    locked: bool = field(default=False, compare=False)
    pile: str = field(default="", compare=False)


@dataclass(slots=True)
class FoundDeck:
    name: str
    cards: list[tuple[str, FoundRow]] = field(default_factory=list)
    """Each with its section."""


@dataclass(slots=True)
class SaveContents:
    title: str
    is_ours: bool
    """True if a build made its cards, whose scales are then true sizes."""
    counts: Counter[FoundRow] = field(default_factory=Counter)
    decks: list[FoundDeck] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


def read_contents(nodes: Sequence[Node]) -> SaveContents:
    game = _our_game(nodes)
    contents = SaveContents(game or " ".join(nodes[0].text("SaveName").split()), bool(game))
    piles: dict[int, tuple[Node | None, list[FoundRow]]] = {}
    in_library: list[FoundRow] = []
    for node in (each for held in nodes[1:] for each in (held, *unlisted_cards(held))):
        if _inside(node, _HOLDS_COPIES) or node.text("GMNotes").startswith(_TOOL):
            continue
        if not (items := list(_items(node, game))):
            kind = "Card" if is_card(node) else node.text("Name")
            contents.left_out.update(
                [word for start, word in _NOT_PRINTED.items() if kind.startswith(start)][:1]
            )
        elif _inside(node, (f"{_TOOL}library", f"{_TOOL}bag:")):
            in_library += items
        elif is_card(node):
            deck = node.parent if node.in_deck else None
            piles.setdefault(id(deck), (deck, []))[1].extend(items)
        else:
            number = whole_number(node.data.get("Number")) if "Stack" in node.text("Name") else 1
            for item in items:
                contents.counts[item] += max(number or 1, 1)
    _add_decks(contents, list(piles.values()))
    contents.counts.update(item for item in in_library if item not in contents.counts)
    return contents


def _our_game(nodes: Sequence[Node]) -> str:
    """A build writes `<game>/<id>` on each card."""
    notes = [node.text("GMNotes") for node in nodes if is_card(node) or "CustomImage" in node.data]
    notes = [note for note in notes if not note.startswith(_TOOL)]
    games = Counter(note.partition("/")[0] for note in notes if "/" in note and "\n" not in note)
    game, times = next(iter(games.most_common(1)), ("", 0))
    return game if 2 * times > len(notes) and not game.startswith(("{", "[", "http")) else ""


def _inside(node: Node, notes: tuple[str, ...]) -> Node | None:
    holder = node.parent
    while holder and not holder.text("GMNotes").startswith(notes):
        holder = holder.parent
    return holder


def _add_decks(contents: SaveContents, piles: list[tuple[Node | None, list[FoundRow]]]) -> None:
    """A build lays a deck out for each seat and in a bag, and those are one deck."""
    in_bags: dict[str, FoundDeck] = {}
    seen: set[frozenset[tuple[FoundRow, int]]] = set()
    bags = [deck and _inside(deck, (f"{_TOOL}deck:",)) for deck, _ in piles]
    for bag, (deck, items) in sorted(zip(bags, piles, strict=True), key=lambda pair: not pair[0]):
        held = frozenset(Counter(items).items())
        if contents.is_ours and not bag and held in seen:
            continue
        seen.add(held)
        contents.counts.update(items)
        if bag:
            name, section = _deck_and_section(bag)
            if name not in in_bags:
                contents.decks.append(in_bags.setdefault(name, FoundDeck(name)))
            in_bags[name].cards += ((section, item) for item in items)
        else:
            name = _pile_name(deck) if deck else "Loose cards"
            contents.decks.append(FoundDeck(name or "Deck", [("main", item) for item in items]))


def _deck_and_section(bag: Node) -> tuple[str, str]:
    parts = bag.text("GMNotes").split(":")[2:]
    if len(parts) > 2 and parts[-1].isdecimal():
        parts.pop()
    return ":".join(parts[:-1]), parts[-1]


def _pile_name(node: Node | None) -> str:
    """Its own, or else that of the bag that it is in."""
    while node and node.parent:
        if name := " ".join(shown_text(node, "Nickname").split()):
            return name
        node = node.parent
    return ""


def _items(node: Node, game: str) -> Iterator[FoundRow]:
    notes, image = node.text("GMNotes"), _part(node.data, "CustomImage")
    sized = node.parent if node.in_deck and node.parent else node
    pose, kind = _part(sized.data, "Transform"), node.text("Name").removesuffix("_Stack")
    face, back = (Node(image).text(key).strip() for key in ("ImageURL", "ImageSecondaryURL"))
    item = FoundRow(
        kind,
        "token",
        "rectangle",
        " ".join(shown_text(node, "Nickname").split()),
        shown_text(node, "Description"),
        Cutout(face),
        Cutout(back or face),
        notes.removeprefix(f"{game}/") if game and notes.startswith(f"{game}/") else "",
        scale=(_scale(pose.get("scaleX")), _scale(pose.get("scaleZ"))),
        locked=node.data.get("Locked") is True,
        pile=_pile_name(node.parent),
    )
    if is_card(node):
        yield from _card(node, replace(item, sideways=sized.data.get("SidewaysCard") is True))
    elif not face or is_deck(node):
        return
    elif kind == "Custom_Tile":
        tile = _part(image, "CustomTile")
        shape = tile_shape(whole_number(tile.get("Type")))
        yield replace(item, type="tile", shape=shape, stretch=tile.get("Stretch") is not False)
    elif kind == "Custom_Token":
        yield item
    elif kind == "Custom_Board":
        yield replace(item, type="board", back=None)
    elif kind == "Figurine_Custom":
        yield replace(item, type="standee", shape="rounded")
    elif kind == "Custom_Dice" and whole_number(_part(image, "CustomDice").get("Type")) == 1:
        die = replace(item, type="die", shape="rounded", back=None, die=item.name or "Die")
        for slot, value in zip(DIE_SLOTS, _die_values(node), strict=True):
            yield replace(die, name=value, description="", notes="", face=Cutout(face, 3, 3, slot))


def _card(node: Node, item: FoundRow) -> Iterator[FoundRow]:
    if (cell := cell_of(node)) and cell.face.strip():
        face = Cutout(cell.face.strip(), cell.columns, cell.rows, cell.slot)
        address = cell.back.strip()
        back = replace(face, address=address) if cell.unique_back else Cutout(address)
        shape = card_shape(cell.type)
        yield replace(
            item, kind="Card", type="card", shape=shape, face=face, back=back if address else None
        )


def _die_values(die: Node) -> list[str]:
    sides = die.data.get("RotationValues")
    listed = sides if isinstance(sides, list) else []
    values = [str(side["Value"]) for side in listed if isinstance(side, dict) and "Value" in side]
    return values if len(values) == DIE_FACES else [str(n + 1) for n in range(DIE_FACES)]


def _part(holder: Json, key: str) -> Json:
    part = holder.get(key)
    return part if isinstance(part, dict) else {}


def _scale(value: object) -> float:
    is_usable = isinstance(value, int | float) and 0 < abs(value) < 1000 and math.isfinite(value)
    return abs(float(value)) if is_usable and isinstance(value, int | float) else 1.0
