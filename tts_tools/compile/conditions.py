"""The conditions of deck rules and column checks, worked out over all cards."""

import functools
import re
from typing import Any

from tts_tools.base.problems import Level, Problem, nearest
from tts_tools.game.cells import fold, to_text
from tts_tools.game.expressions import (
    ExpressionError,
    Values,
    card_values,
    compile_expression,
    expression_over,
    normal_name,
)
from tts_tools.game.model import Game
from tts_tools.game.tomlfile import TomlFile, parse_toml
from tts_tools.game.tomltext import KeyPath

_QUOTED = re.compile(r"'([^']+)'|\"([^\"]+)\"")


class Conditions:
    """Works expressions out for a whole game, and collects the faults of its settings."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.problems: list[Problem] = []

    @functools.cached_property
    def _values(self) -> list[Values]:
        return [card_values(self.game, card) for card in self.game.cards]

    @functools.cached_property
    def _toml(self) -> TomlFile | None:
        return parse_toml(self.game.settings_file) if self.game.settings_file else None

    def fault(self, code: str, message: str, at: KeyPath, level: Level = "error") -> None:
        line = self._toml.line(*at) if self._toml else None
        self.problems.append(Problem(level, code, message, self.game.settings_file, line))

    def lost_a_key(self, at: KeyPath) -> bool:
        """Whether the reader refused a key of this table, which then means something else."""
        game = self.game
        lines = {
            p.line for p in game.problems if p.file == game.settings_file and p.level == "error"
        }
        if not lines or not self._toml:
            return False
        table: Any = self._toml.data
        try:
            for step in at:
                table = table[step]
            return any(self._toml.line(*at, key) in lines for key in table)
        except (LookupError, TypeError):
            return False

    def evaluate(self, source: str) -> list[object]:
        """The expression's value for each card. Raises `ExpressionError`."""
        expression = expression_over(self.game, source)
        results = []
        for card, values in zip(self.game.cards, self._values, strict=True):
            try:
                results.append(expression(values))
            except ExpressionError as failure:
                raise ExpressionError(f'For "{card.name}": {failure}') from None
        return results

    def misspelling(self, source: str) -> str:
        """A sentence about a quoted word that no card has, though one has nearly the same."""
        words = [single or double for single, double in _QUOTED.findall(source)]
        if not words or any(fold(source) == fold(header) for header in self.game.columns):
            return ""
        names = compile_expression(source).names
        known = {to_text(values[name]).strip() for values in self._values for name in names}
        for header, check in self.game.settings.columns.items():
            if normal_name(header) in names:
                known.update(map(to_text, check.values))
        folded = [*map(fold, known), *map(fold, self.game.columns)]
        for word in words:
            whole_word = re.compile(rf"(?<!\w){re.escape(fold(word))}(?!\w)")
            if not any(map(whole_word.search, folded)) and (match := nearest(word, sorted(known))):
                return f'No card has "{word}". Did you mean "{match}"?'
        return ""
