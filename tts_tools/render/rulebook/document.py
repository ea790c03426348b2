"""The rules with every name, icon and picture found: what the PDF, notebook and site all show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tts_tools.game.model import Card
from tts_tools.render.rulebook.theme import Theme
from tts_tools.render.scene import Asset, Scene, Symbol


@dataclass(frozen=True, slots=True)
class Passage:
    """Words in one style. With a `symbol`, the text is what stands in for it."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    symbol: Symbol | None = None
    link: str = ""
    """A web address."""
    card: Card | None = None


Passages = tuple[Passage, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    passages: Passages


@dataclass(frozen=True, slots=True)
class Prose:
    passages: Passages


@dataclass(frozen=True, slots=True)
class Bullets:
    start: int | None
    """The first number, if it is numbered."""
    items: tuple["Blocks", ...]


@dataclass(frozen=True, slots=True)
class Aside:
    blocks: "Blocks"


@dataclass(frozen=True, slots=True)
class Tabulation:
    rows: tuple[tuple["Blocks", ...], ...]
    """The first holds the headers."""
    aligns: tuple[float | None, ...]
    """From 0, left, to 1, right."""


@dataclass(frozen=True, slots=True)
class Divider:
    pass


@dataclass(frozen=True, slots=True)
class Figure:
    source: Scene | Asset
    size: tuple[float, float]
    """In millimetres, where there is room."""
    caption: str = ""
    share: float | None = None
    """Of the text's width, if the designer has said."""
    card: Card | None = None
    label: str = ""
    """What to say where it cannot be shown."""


@dataclass(frozen=True, slots=True)
class Figures:
    figures: tuple[Figure, ...]


@dataclass(frozen=True, slots=True)
class BoxEntry:
    title: str
    detail: str
    samples: tuple[Scene, ...] = ()


@dataclass(frozen=True, slots=True)
class BoxList:
    """What the game is made of."""

    entries: tuple[BoxEntry, ...]


Block = Heading | Prose | Bullets | Aside | Tabulation | Divider | Figures | BoxList
Blocks = tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Cover:
    title: Passages
    description: str
    byline: str
    faces: tuple[Scene, ...]
    contents_title: str
    appendix: Blocks
    """The components, for rules that do not list them."""


@dataclass(frozen=True, slots=True)
class RulesDocument:
    title: str
    """The game's, with its version."""
    blocks: Blocks
    theme: Theme
    cover: Cover | None
    """None for rules too short to need a contents page."""
    key: str
    """Changes with anything that could change its pages."""


def words_of(passages: Passages) -> str:
    return "".join(passage.text for passage in passages)


def every_block(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        match block:
            case Bullets():
                yield from every_block(inner for item in block.items for inner in item)
            case Aside():
                yield from every_block(block.blocks)
            case Tabulation():
                yield from every_block(b for row in block.rows for cell in row for b in cell)
