"""A rule once its expressions are worked out: a set of cards, and bounds on a count over it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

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

    def show(self, amount: int) -> str:
        if self.kind != "sum":
            return str(amount)
        whole, part = divmod(abs(amount), SUM_SCALE)
        return f"{'-' if amount < 0 else ''}{whole}.{part:03}".rstrip("0").rstrip(".")

    @property
    def allowed(self) -> str:
        """The bounds in words: `at most 15`, `none or 5 to 10`."""
        if self.kind == "same_size":
            return "the same as the other deck"
        if self.kind == "copies":
            limits = set(self.cards.values())
            return f"at most {min(limits)} of a card" if len(limits) == 1 else "set for each card"
        return f"none or {self._bounds()}" if self.or_none and self.least else self._bounds()

    def _bounds(self) -> str:
        if self.most is None:
            return f"at least {self.show(self.least)}" if self.least else "any number"
        if self.kind == "count" and self.most == 0:
            return "none"
        if self.least is None:
            return f"at most {self.show(self.most)}"
        if self.least == self.most:
            return f"exactly {self.show(self.most)}"
        return f"{self.show(self.least)} to {self.show(self.most)}"


@dataclass(frozen=True, slots=True)
class RuleSet:
    """The limits of one format. A game that names no formats has one, with no name."""

    name: str
    limits: tuple[Limit, ...]
    sections: tuple[str, ...]
    """The sections that a deck may have, the main one first."""
