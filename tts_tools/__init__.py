"""From a card spreadsheet to a scripted Tabletop Simulator mod and print-ready cards.

The names in `__all__`, `tts_tools.api` and `tts_tools.playtest` are public. The rest is private.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Card",
    "Deck",
    "Game",
    "Problem",
    "ProblemError",
    "build",
    "load",
    "print_cards",
    "validate",
]

if TYPE_CHECKING:
    from tts_tools.api import build, load, print_cards, validate
    from tts_tools.base.problems import Problem, ProblemError
    from tts_tools.game.model import Card, Deck, Game


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command line starts quickly."""
    if name in __all__:
        for module in ("base.problems", "game.model", "api"):
            if found := getattr(importlib.import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
