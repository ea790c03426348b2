"""Cards, decks and the game that holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from tts_tools.base.problems import Problem, shortened
from tts_tools.game.settings import GameSettings

MAIN_SECTION = "main"


@dataclass(frozen=True, slots=True)
class Card:
    """One row of the spreadsheet."""

    id: str
    """Unique in its game: the name, with ` #2` and so on where a name repeats."""
    name: str
    count: int
    fields: Mapping[str, str] = field(hash=False)
    """Every column of the game, by its header, as the text that a spreadsheet shows."""
    file: Path | str | None = None
    line: int | None = None
    tab: str | None = None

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


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    key: str
    """The folder's name or the spreadsheet's stem, safe as a file name: `build/<key>/`."""
    folder: Path
    """Absolute. Art and other paths are relative to it."""
    settings: GameSettings
    settings_file: Path | None
    """None if there is no game.toml, and for a bare spreadsheet."""
    columns: tuple[str, ...]
    roles: Roles
    cards: tuple[Card, ...]
    """In row order, those with count 0 too."""
    decks: tuple[Deck, ...]
    choices: tuple[str, ...] = ()
    """What the reader decided for itself (tab, encoding, columns), as sentences to show."""
    problems: tuple[Problem, ...] = ()
    """Everything found in reading, the decks' problems too. Errors here stop a build."""
    from_folder: bool = False
    """False for a bare spreadsheet, whose `folder` may be anything, such as Downloads."""

    @property
    def cards_in_play(self) -> tuple[Card, ...]:
        """The cards to draw: those with a count, and any that a deck lists."""
        listed = {entry.card.id for deck in self.decks for entry in deck.entries if entry.count}
        return tuple(card for card in self.cards if card.count or card.id in listed)

    def identity(self, card: Card) -> str:
        """What a card carries in its `GMNotes`, and by which scripts know it."""
        return f"{self.name}/{card.id}"

    def with_settings(self, table: str, values: Mapping[str, object]) -> "Game":
        """This game with keys of one `game.toml` table overridden, as by flags. None sets none."""
        given = {key: value for key, value in values.items() if value is not None}
        changed = structs.replace(getattr(self.settings, table), **given)
        return replace(self, settings=structs.replace(self.settings, **{table: changed}))
