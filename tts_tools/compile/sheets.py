"""Decides which card goes in which cell of which sheet. Nothing is drawn here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tts_tools.base.batches import batches
from tts_tools.compile.sheet_grid import SheetGrid, largest_grid
from tts_tools.game.model import Card
from tts_tools.game.piece_types import PieceShape
from tts_tools.game.sizes import CardSize
from tts_tools.render import Renderer, Scene

# A back on fewer faces than this would waste most of a sheet, and all but name its card.
_FACES_TO_SHARE_A_BACK = 4

Form = Literal["cards", "flat", "hex", "die"]
"""What the game makes of a picture, and so how a scene is drawn into its cell."""


@dataclass(frozen=True, slots=True)
class SheetPicture:
    """One image file to draw: scenes, by slot."""

    label: str
    grid: SheetGrid
    cells: tuple[tuple[int, Scene], ...]
    form: Form = "cards"


@dataclass(frozen=True, slots=True)
class Sheet:
    """A `CustomDeck` entry. With `unique_backs`, the last face is the one shown in hands."""

    faces: SheetPicture
    backs: SheetPicture
    unique_backs: bool
    size: CardSize
    shape: PieceShape
    slots: tuple[tuple[Card, ...], ...]
    """The cards in each slot: rows that look alike share one."""


@dataclass(slots=True)
class _Look:
    face: Scene
    back: Scene
    shape: PieceShape
    cards: list[Card]


class SheetPlan:
    """The sheets of the playing cards, on which each distinct card appears once."""

    def __init__(self, renderer: Renderer) -> None:
        self.sheets = tuple(_sheets(renderer))
        self._numbers = {
            card.id: number
            for number, sheet in enumerate(self.sheets)
            for cards in sheet.slots
            for card in cards
        }

    def number(self, card: Card) -> int:
        """Which of `sheets` has this card."""
        return self._numbers[card.id]

    def size(self, card: Card) -> CardSize:
        return self.sheets[self.number(card)].size

    def by_size(self, cards: Iterable[Card]) -> list[list[Card]]:
        """The cards in groups that can be stacked."""
        groups = defaultdict(list)
        for card in cards:
            sheet = self.sheets[self.number(card)]
            groups[sheet.size, sheet.shape].append(card)
        return list(groups.values())


def _sheets(renderer: Renderer) -> list[Sheet]:
    by_size: dict[tuple[CardSize, PieceShape], dict[tuple[str, str], _Look]] = defaultdict(dict)
    for card in renderer.game.playing_cards:
        face, back = renderer.scene(card, "face"), renderer.scene(card, "back")
        shape = renderer.game.component_of(card).shape
        look = _Look(face, back, shape, [])
        by_size[face.size, shape].setdefault((face.key, back.key), look).cards.append(card)
    sheets: list[Sheet] = []
    for (size, _), looks in by_size.items():
        full = largest_grid(size, renderer.game.settings.sheets)
        for shared_back, group in _by_back(list(looks.values())).items():
            if shared_back:
                sheets += (_with_one_back(part, full) for part in batches(group, full.slots))
            else:
                hidden = renderer.scene(group[0].cards[0], "hidden")
                parts = batches(group, full.slots - 1)
                sheets += (_with_own_backs(part, full, hidden) for part in parts)
    return sheets


def _by_back(looks: Sequence[_Look]) -> Mapping[str | None, list[_Look]]:
    """Looks by the back that they share; under None, those with a back of their own."""
    uses = Counter(look.back.key for look in looks)
    groups = defaultdict(list)
    for look in looks:
        shared = len(uses) == 1 or uses[look.back.key] >= _FACES_TO_SHARE_A_BACK
        groups[look.back.key if shared else None].append(look)
    return groups


def _with_one_back(looks: Sequence[_Look], full: SheetGrid) -> Sheet:
    faces = tuple(enumerate(look.face for look in looks))
    return Sheet(
        faces=SheetPicture("faces", full.shrunk_to(len(looks)), faces),
        backs=SheetPicture("back", SheetGrid(1, 1, full.cell), ((0, looks[0].back),)),
        unique_backs=False,
        size=looks[0].face.size,
        shape=looks[0].shape,
        slots=tuple(tuple(look.cards) for look in looks),
    )


def _with_own_backs(looks: Sequence[_Look], full: SheetGrid, hidden: Scene) -> Sheet:
    grid = full.shrunk_to(len(looks) + 1)
    last = (grid.slots - 1, hidden)
    return Sheet(
        faces=SheetPicture("faces", grid, (*enumerate(look.face for look in looks), last)),
        backs=SheetPicture("backs", grid, (*enumerate(look.back for look in looks), last)),
        unique_backs=True,
        size=looks[0].face.size,
        shape=looks[0].shape,
        slots=tuple(tuple(look.cards) for look in looks),
    )
