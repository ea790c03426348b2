"""A game: its components, their rows, and its decks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from tts_tools.base.digests import digest
from tts_tools.base.file_names import safe_name
from tts_tools.base.problems import Problem, shortened
from tts_tools.base.resources import EXAMPLES
from tts_tools.game.cells import Values, mostly_yes_or_no
from tts_tools.game.edition import Edition
from tts_tools.game.piece_types import PIECE_TYPES, ComponentType, PieceShape, PieceType
from tts_tools.game.settings import GameSettings
from tts_tools.game.settings.components import ComponentSettings
from tts_tools.game.words import Words

MAIN_SECTION = "main"
_UNDECLARED = ComponentSettings(name="")


@dataclass(frozen=True, slots=True)
class Card:
    """One row of a component."""

    id: str
    """Unique in its game: its cell in the `id_column`, or else its `label`."""
    name: str
    count: int
    fields: Mapping[str, str] = field(hash=False)
    """Every column of its component, by its header, as the text that a spreadsheet shows."""
    file: Path | str | None = None
    line: int | None = None
    tab: str | None = None
    component: str = ""
    """Its component's name."""
    namesake: int = 1
    """2 for the second row with this name, and so on."""
    former_names: tuple[str, ...] = ()
    translated_names: tuple[str, ...] = field(default=(), compare=False)

    @property
    def label(self) -> str:
        """What people call it. Unique in its game: the name, with ` #2` where a name repeats."""
        return self.name if self.namesake == 1 else f"{self.name} #{self.namesake}"

    @property
    def known_as(self) -> tuple[str, ...]:
        """Its id, and then what stood for it before it had one or was renamed."""
        return tuple(dict.fromkeys([self.id, self.label, *self.former_names]))

    def blame(self, problem: Problem) -> Problem:
        """The problem, placed at this card's row and headed by its name."""
        name = shortened(" ".join(self.name.split()))
        tab = f' (tab "{self.tab}")' if self.tab else ""
        message = f'"{name}"{tab}: {problem.message}'
        return replace(problem, message=message, file=self.file, line=self.line, card=self.id)


@dataclass(frozen=True, slots=True)
class DeckEntry:
    card: Card
    count: int
    section: str = MAIN_SECTION
    """In lower case."""
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    entries: tuple[DeckEntry, ...]
    file: Path | str | None = None
    problems: tuple[Problem, ...] = ()
    """What went wrong in reading it, such as a misspelt name."""
    implicit: bool = False
    """True for the deck of every card that a game with no deck lists gets."""

    @property
    def sections(self) -> tuple[str, ...]:
        """The sections that hold cards, the main one first."""
        names = dict.fromkeys(entry.section for entry in self.entries if entry.count)
        return tuple(sorted(names, key=lambda name: name != MAIN_SECTION))

    def cards(self, section: str | None = None) -> list[Card]:
        """Every copy, in list order, of one section or of all."""
        return [
            entry.card
            for entry in self.entries
            if section in (None, entry.section)
            for _ in range(entry.count)
        ]


@dataclass(frozen=True, slots=True)
class Roles:
    """Which column holds what, by header."""

    name: str | None = None
    count: str | None = None
    cost: str | None = None
    type: str | None = None
    rarity: str | None = None
    text: str | None = None
    flavor: str | None = None
    art: str | None = None
    face: str | None = None
    """A finished picture of the whole face."""
    back: str | None = None
    """A finished picture of the card's own back."""
    stats: tuple[str, ...] = ()
    other: tuple[str, ...] = ()
    """The remaining columns that are worth showing on a card."""
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Banner:
    """A heading in the spreadsheet that stands over several columns."""

    title: str
    columns: tuple[str, ...]
    labels: tuple[str, ...]
    """Their headers as typed: the second `Wood`, which is the column `Wood 2`, is `Wood`."""


@dataclass(frozen=True)
class Component:
    """One kind of thing in the box, such as the heroes or the coins."""

    name: str
    """Unique in its game."""
    columns: tuple[str, ...]
    roles: Roles
    cards: tuple[Card, ...]
    """Its rows in order, those with count 0 too."""
    type: ComponentType = "card"
    shape: PieceShape = "rounded"
    settings: ComponentSettings = _UNDECLARED
    """Its entry in `[[components]]`, with its size, face and back."""
    index: int | None = None
    """Which entry that is, to place a fault at its line."""
    shares_deck: bool = False
    """True for the tabs and files listed under `[spreadsheet]`: one pile, with one back."""
    table: int | None = None
    """Its number among the tables that are stacked in its tab, if there are several."""
    banners: tuple[Banner, ...] = ()

    @property
    def usual(self) -> PieceType:
        """What holds for its type: which sides have a picture, and how thick it is."""
        return PIECE_TYPES[self.type]

    @property
    def is_plain_card(self) -> bool:
        """Whether straight cuts across a page set it free."""
        return self.type == "card" and self.shape in ("rectangle", "rounded")

    @property
    def faces(self) -> tuple[Card, ...]:
        """Of a die: its rows, each as often as its count."""
        return tuple(card for card in self.cards for _ in range(card.count))

    @cached_property
    def yes_no_columns(self) -> frozenset[str]:
        """Those in which `no` is an answer and not a word on the card."""
        return frozenset(
            header
            for header in self.columns
            if mostly_yes_or_no(card.fields.get(header, "") for card in self.cards)
        )


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A tab, a table or a spreadsheet that gave no cards."""

    name: str
    reason: str
    """As in "a glossary"."""
    file: Path | str
    tab: str | None = None
    in_doubt: bool = False
    """True if it may hold cards after all."""


@dataclass(frozen=True, slots=True)
class Selection:
    whole: "Game"
    ids: frozenset[str]
    """Of the rows that are in play."""
    playable: bool
    folders: tuple[str, ...]
    label: str
    name: str = ""
    """Of the one in `[[selections]]`, if it is that and nothing less."""


@dataclass(frozen=True)
class Game:
    """What is derived from the fields is worked out once, and anew after `replace` or pickling."""

    name: str
    key: str
    """The folder's name or the spreadsheet's stem, safe as a file name: `build/<key>/`."""
    folder: Path
    """Absolute. Art and other paths are relative to it."""
    settings: GameSettings
    settings_file: Path | None
    """None if there is no game.toml, and for a bare spreadsheet."""
    components: tuple[Component, ...]
    decks: tuple[Deck, ...]
    choices: tuple[str, ...] = ()
    """What the reader decided for itself (tab, encoding, columns), as sentences to show."""
    problems: tuple[Problem, ...] = ()
    """Everything found in reading, the decks' problems too. Errors here stop a build."""
    from_folder: bool = False
    """False for a bare spreadsheet, whose `folder` may be anything, such as Downloads."""
    left_out: tuple[LeftOut, ...] = ()
    summary: tuple[str, ...] = ()
    """What every command says of the reading: a line for each component, and what is left out."""
    edition: Edition = field(default_factory=Edition)
    """All else is in the language that the game is written in, whichever is being made."""
    selection: Selection | None = None

    def __getstate__(self) -> dict[str, object]:
        return {own.name: getattr(self, own.name) for own in fields(self)}

    @property
    def whole(self) -> "Game":
        return self.selection.whole if self.selection else self

    @property
    def is_example(self) -> bool:
        """Whether its folder ships with the tool, and so is not ours to write to."""
        return self.folder.resolve().is_relative_to(EXAMPLES.resolve())

    @property
    def is_playable(self) -> bool:
        """False for a selection that is only added to the game's table."""
        return self.selection is None or self.selection.playable

    @property
    def file_title(self) -> str:
        """What saves are called, as a file name that no other language or selection shares."""
        title = f"{self.title} ({self.language})" if self.edition.is_translation else self.title
        name = safe_name(title)
        if not self.subfolders or name == title:
            return name
        return f"{name[:-7]} {digest(title.encode(errors='replace'))[:6]}"

    @property
    def subfolders(self) -> tuple[str, ...]:
        """What keeps the results of a translation or a selection apart from all others."""
        language = (f"lang-{self.language}",) if self.edition.is_translation else ()
        return language + (self.selection.folders if self.selection else ())

    @property
    def file_stem(self) -> str:
        """How the names of PDFs and packages start."""
        return "-".join([self.key, *self.subfolders])

    def results_folder(self, output_root: Path) -> Path:
        """Where every output goes."""
        return output_root.joinpath(self.key, *self.subfolders)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The headers of all components."""
        return tuple(dict.fromkeys(h for component in self.components for h in component.columns))

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The rows of all components in order, those with count 0 too."""
        return tuple(card for component in self.components for card in component.cards)

    @cached_property
    def known_values(self) -> dict[Card, Values]:
        """Where `card_values` keeps its results."""
        return {}

    @cached_property
    def _components_by_name(self) -> dict[str, Component]:
        return {component.name: component for component in self.components}

    def component_of(self, card: Card) -> Component:
        return self._components_by_name[card.component]

    def role_text(self, card: Card, role: str) -> str:
        """The card's cell in the column that has this role in its component, or else nothing."""
        return card.fields.get(getattr(self.component_of(card).roles, role) or "", "")

    @cached_property
    def rows_in_play(self) -> tuple[Card, ...]:
        """Of every type: those with a count, and any that a deck lists."""
        if self.selection:
            return tuple(card for card in self.cards if card.id in self.selection.ids)
        listed = {entry.card.id for deck in self.decks for entry in deck.entries if entry.count}
        return tuple(card for card in self.cards if card.count or card.id in listed)

    @cached_property
    def cards_in_play(self) -> tuple[Card, ...]:
        """The rows to draw: all that are in play but pawns and cubes, which have no picture."""
        return tuple(row for row in self.rows_in_play if self.component_of(row).usual.sides)

    @cached_property
    def playing_cards(self) -> tuple[Card, ...]:
        """The rows in play that are cards: only these make decks and lie on sheets."""
        return tuple(row for row in self.rows_in_play if not self.is_piece(row))

    @cached_property
    def deck_rows(self) -> tuple[Card, ...]:
        """The rows that a deck list may name: all that are cards, those with count 0 too."""
        return tuple(row for row in self.cards if not self.is_piece(row))

    def is_piece(self, row: Card) -> bool:
        return self.component_of(row).type != "card"

    @property
    def language(self) -> str:
        return self.edition.language

    @property
    def languages(self) -> tuple[str, ...]:
        """The one that the game is written in, and then its translations."""
        return self.edition.languages

    @property
    def tr(self) -> Words:
        """Call it for every word that a player reads: `game.tr("Roll {dice}", dice=name)`."""
        return self.edition.words

    @property
    def title_with_version(self) -> str:
        return " ".join(f"{self.title} {self.settings.version}".split())

    @property
    def title(self) -> str:
        """The name as players read it."""
        name = self.edition.name or self.name
        return f"{name} ({self.tr(self.selection.label)})" if self.selection else name

    @property
    def description(self) -> str:
        own = self.settings.description
        is_whole = own == self.whole.settings.description
        return (self.edition.description or own) if is_whole else self.tr(own)

    def shown(self, card: Card) -> Card:
        """The card as players read it, with its name and cells in the edition's language."""
        if not (cells := self.edition.cells.get(card.id)):
            return card
        name = " ".join(cells.get(self.component_of(card).roles.name or "", card.name).split())
        return replace(card, name=name, fields={**card.fields, **cells})

    def identity(self, card: Card) -> str:
        """What a card carries in its `GMNotes`, and by which scripts know it."""
        return f"{self.name}/{card.id}"

    def cards_by_identity(self) -> dict[str, Card]:
        """With the identities that cards carry if they were saved before they had ids."""
        earlier = {f"{self.name}/{old}": card for card in self.cards for old in card.former_names}
        named = {f"{self.name}/{card.label}": card for card in self.cards}
        return earlier | named | {self.identity(card): card for card in self.cards}

    def with_settings(self, table: str, values: Mapping[str, object]) -> "Game":
        """This game with keys of one `game.toml` table overridden, as by flags. None sets none."""
        given = {key: value for key, value in values.items() if value is not None}
        changed = structs.replace(getattr(self.settings, table), **given)
        return replace(self, settings=structs.replace(self.settings, **{table: changed}))
