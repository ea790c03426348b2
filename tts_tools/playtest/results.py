"""What a playtest found, and the statistics drawn from it."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field

from tts_tools.base.problems import Problem
from tts_tools.playtest.faults import Fault

OWN_DECK = "(no deck list)"
_Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Outcome:
    """One game, or one run of the monkey."""

    seed: int
    finished: bool
    moves: int
    faults: tuple[Fault, ...] = ()
    turns: int = 0
    winner: str | None = None
    first: str | None = None
    decks: Mapping[str, str] = field(default_factory=dict)
    """By colour, for everybody who played."""
    refusals: int = 0
    reloads: int = 0
    leaks: tuple[str, ...] = ()
    chat: tuple[str, ...] = ()
    """All of it when a log was asked for, and else the last lines."""


@dataclass(frozen=True, slots=True)
class Rate:
    label: str
    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval, which stays sensible for few games and lopsided results."""
        spread = _Z_95**2 / self.games
        centre = self.share + spread / 2
        margin = math.sqrt(spread * self.share * (1 - self.share) + spread**2 / 4)
        return max(0, (centre - margin) / (1 + spread)), min(1, (centre + margin) / (1 + spread))


@dataclass(frozen=True, slots=True)
class Spread:
    least: int
    median: float
    most: int

    @classmethod
    def of(cls, values: Sequence[int]) -> "Spread | None":
        return cls(min(values), statistics.median(values), max(values)) if any(values) else None


@dataclass(frozen=True, slots=True)
class Playtest:
    outcomes: tuple[Outcome, ...]
    players: int
    by_bots: bool
    """False when the monkey played."""
    problems: tuple[Problem, ...] = ()
    """Each distinct script error, and warnings for unfinished games and revealed cards."""

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def finished(self) -> int:
        """The games played to their end, or the monkey's runs that met no error."""
        return len(self._finished)

    @property
    def errors(self) -> int:
        return sum(len(outcome.faults) for outcome in self.outcomes)

    @property
    def draws(self) -> int:
        return sum(self.by_bots and outcome.winner is None for outcome in self._finished)

    @property
    def moves(self) -> Spread | None:
        return Spread.of([outcome.moves for outcome in self._finished])

    @property
    def turns(self) -> Spread | None:
        return Spread.of([outcome.turns for outcome in self._finished])

    @property
    def by_deck(self) -> list[Rate]:
        """Best first. A game in which all have the same deck says nothing about that deck."""
        rates = _rates(
            (deck, color == outcome.winner)
            for outcome in self._finished
            if len(set(outcome.decks.values())) > 1
            for color, deck in outcome.decks.items()
        )
        return sorted(rates, key=lambda rate: (-rate.share, rate.label))

    @property
    def by_order(self) -> list[Rate]:
        """By place in the order of play, clockwise from whoever starts."""
        seats = ((list(each.decks), each) for each in self._finished if each.first)
        return _rates(
            (_ordinal(place), colors[(start + place) % len(colors)] == outcome.winner)
            for colors, outcome in seats
            for start in [colors.index(outcome.first or "")]
            for place in range(len(colors))
        )

    def as_json(self, *, log: bool = False) -> dict[str, object]:
        def rates(each: list[Rate]) -> list[dict[str, object]]:
            return [asdict(rate) | {"rate": rate.share, "interval": rate.interval} for rate in each]

        shown = ("seed", "finished", "winner", "first", "decks", "turns", "moves", "refusals")
        return {
            "player": "bot" if self.by_bots else "monkey",
            "players": self.players,
            "games": self.games,
            "finished": self.finished,
            "draws": self.draws,
            "errors": self.errors,
            "turns": self.turns and asdict(self.turns),
            "moves": self.moves and asdict(self.moves),
            "by_deck": rates(self.by_deck),
            "by_order": rates(self.by_order),
            "results": [
                {key: getattr(outcome, key) for key in (*shown, *(["chat"] if log else []))}
                for outcome in self.outcomes
            ],
        }

    @property
    def _finished(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.finished]


def _rates(results: Iterable[tuple[str, bool]]) -> list[Rate]:
    games: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for label, has_won in results:
        games[label] += 1
        wins[label] += has_won
    return [Rate(label, wins[label], count) for label, count in games.items()]


def _ordinal(place: int) -> str:
    return f"Goes {('first', 'second', 'third')[place] if place < 3 else f'{place + 1}th'}"
