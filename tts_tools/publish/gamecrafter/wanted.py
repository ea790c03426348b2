"""A game's order, as the objects that the shop keeps."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.file_names import distinct_names
from tts_tools.base.problems import shortened
from tts_tools.game.model import Game
from tts_tools.press.shop_order import Order, OrderLine

MEMBERS = {
    "deck": ("card", "cards", "deck_id"),
    "twosidedset": ("twosided", "members", "set_id"),
    "twosidedsluggedset": ("twosidedslugged", "members", "set_id"),
}
"""For each kind of set: its members' kind, their list, and their field that names the set."""
_MOST_COPIES = 99


@dataclass(frozen=True, slots=True)
class Wanted:
    """A deck, a set, a board or a die; or a card or piece in one."""

    kind: str
    name: str
    fields: Mapping[str, str | int]
    pictures: Mapping[str, Path]
    """By the shop's word for the side. The first is the one that it is known by."""
    members: tuple["Wanted", ...] = ()

    def files(self) -> Iterator[Path]:
        yield from self.pictures.values()
        for member in self.members:
            yield from member.files()


def list_name(kind: str, product: str) -> str:
    """Of the game's list that such a part is in."""
    return f"{kind if kind in MEMBERS else product.lower()}s"


def wanted_parts(game: Game, order: Order, folder: Path) -> tuple[Wanted, ...]:
    """`folder` holds the order's files. A line that fits no product is left out."""
    parts: list[Wanted] = []
    for line in order.lines:
        if line.product:
            parts += _parts(game, line, order.shop.kind_of(line.product), line.product.name, folder)
    return _named_apart(parts)


def _parts(game: Game, line: OrderLine, kind: str, product: str, folder: Path) -> Iterator[Wanted]:
    name, fields = game.tr(line.component.name), {"identity": product}
    if line.component.type == "die":
        sides = {f"side{n}": folder / piece.face.name for n, piece in enumerate(line.pieces, 1)}
        yield from _copies(Wanted(kind, name, fields, sides), line.quantity)
    elif kind in MEMBERS:
        yield _set(game, line, Wanted(kind, name, fields, {}), folder)
    else:
        for piece in line.pieces:
            face = {"face": folder / piece.face.name}
            board = Wanted(kind, game.shown(piece.card).label, fields, face)
            yield from _copies(board, piece.quantity)


def _set(game: Game, line: OrderLine, part: Wanted, folder: Path) -> Wanted:
    """The commonest back is the set's, so that it is proofed once. A board shows its face twice."""
    backs = [piece.back or piece.face for piece in line.pieces]
    [(usual, _)] = Counter(back.plate.scene.key for back in backs).most_common(1)
    members: list[Wanted] = []
    for piece, back in zip(line.pieces, backs, strict=True):
        is_own, pictures = back.plate.scene.key != usual, {"face": folder / piece.face.name}
        # Only a card is known to have a switch between its own back and its deck's.
        fields = {"back_from": "Card" if is_own else "Deck"} if part.kind == "deck" else {}
        if is_own or not fields:
            pictures["back"] = folder / back.name
        member = Wanted(MEMBERS[part.kind][0], game.shown(piece.card).label, fields, pictures)
        members += _copies(member, piece.quantity)
    shared = next(back for back in backs if back.plate.scene.key == usual)
    return replace(part, pictures={"back": folder / shared.name}, members=_named_apart(members))


def _copies(one: Wanted, quantity: int) -> Iterator[Wanted]:
    for done in range(0, quantity, _MOST_COPIES):
        yield replace(one, fields={**one.fields, "quantity": min(quantity - done, _MOST_COPIES)})


def _named_apart(things: list[Wanted]) -> tuple[Wanted, ...]:
    names = distinct_names(shortened(" ".join(each.name.split())) for each in things)
    return tuple(replace(each, name=name) for each, name in zip(things, names, strict=True))
