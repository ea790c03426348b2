"""Reading a game, and `cards`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tts_tools.game.model import Card, Deck, Game
from tts_tools.readers import ReadOptions, load_game


@dataclass(frozen=True, slots=True)
class CardList:
    cards: tuple[Card, ...]
    """In row order, those with count 0 too."""
    copies: int
    decks: tuple[Deck, ...]
    """Those that the designer listed."""


def load(source: str | Path, **reading: Any) -> Game:
    """Read a game folder, spreadsheet, Google Sheets link or example.

    The keywords are the reading flags, such as `tab="Cards"` or `lang="de"`. Faults are in
    `game.problems`; `ProblemError` is raised only when nothing can be read.
    """
    return load_game(source, ReadOptions(**reading))


def cards(game: Game) -> CardList:
    """The cards and decks as they were read."""
    listed = tuple(deck for deck in game.decks if not deck.implicit)
    return CardList(game.cards, sum(card.count for card in game.cards), listed)
