"""A rule once its expressions are worked out: a set of cards, and bounds on a count over it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tts_tools.game.words import Words

Kind = Literal["count", "sum", "distinct", "copies", "same_size"]

SUM_SCALE = 1000
"""Sums are kept in whole thousandths, so that Python and Lua add and print them alike."""


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    kind: Kind
    sections: tuple[str, ...] | None
    """None for every section."""
    cards: Mapping[int, int] = field(default_factory=dict)
    """By index in `game.cards`: what one copy adds, or for `copies`, how many are allowed."""
    values: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """For `distinct`: each card's values, as indexes in `labels`."""
    labels: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None
    or_none: bool = False
    selective: bool = False
    """Whether a condition picks its cards, which are then worth naming."""
    tr: Words = field(default_factory=Words, repr=False, compare=False)

    def show(self, amount: int) -> str:
        if self.kind != "sum":
            return str(amount)
        whole, part = divmod(abs(amount), SUM_SCALE)
        return f"{'-' if amount < 0 else ''}{whole}.{part:03}".rstrip("0").rstrip(".")

    @property
    def allowed(self) -> str:
        """The bounds in words: `at most 15`, `none or 5 to 10`."""
        tr = self.tr
        if self.kind == "same_size":
            return tr("the same as the other deck")
        if self.kind == "copies":
            limits = set(self.cards.values())
            is_one = len(limits) == 1
            return (
                tr("at most {most} of a card", most=min(limits))
                if is_one
                else tr("set for each card")
            )
        bounds = self._bounds()
        return tr("none or {bounds}", bounds=bounds) if self.or_none and self.least else bounds

    def _bounds(self) -> str:
        tr, least, most = self.tr, self.show(self.least or 0), self.show(self.most or 0)
        if self.most is None:
            return tr("at least {least}", least=least) if self.least else tr("any number")
        if self.kind == "count" and self.most == 0:
            return tr("none")
        if self.least is None:
            return tr("at most {most}", most=most)
        if self.least == self.most:
            return tr("exactly {most}", most=most)
        return tr("{least} to {most}", least=least, most=most)


@dataclass(frozen=True, slots=True)
class RuleSet:
    """The limits of one format. A game that names no formats has one, with no name."""

    name: str
    limits: tuple[Limit, ...]
    sections: tuple[str, ...]
    """The sections that a deck may have, the main one first."""
