"""The result of compiling a game, which every output reads and none adds to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tts_tools.base.problems import Problem, ProblemError, has_errors
from tts_tools.compile.rules import Referee, Verdict
from tts_tools.compile.scripts.scripts import Scripts
from tts_tools.compile.sheets import SheetPlan
from tts_tools.compile.table.layout import TableLayout
from tts_tools.game.model import Game
from tts_tools.render import Renderer
from tts_tools.render.rulebook.document import RulesDocument


@dataclass(frozen=True, slots=True)
class Compiled:
    game: Game
    renderer: Renderer
    """Holds the scene of each side of each card."""
    sheets: SheetPlan
    referee: Referee
    verdicts: tuple[Verdict, ...]
    """On the game's own decks."""
    rules_text: str
    rulebook: RulesDocument | None
    """None if the game has no rules."""
    addresses: Mapping[str, str]
    """Where images have been uploaded to, by file name."""
    bot: str | None
    faults: tuple[Problem, ...]
    """All that is wrong, but for the rules that decks break."""
    _mod: tuple[TableLayout, Scripts] | None = field(repr=False)
    """None after an error that leaves no table to lay out."""

    @property
    def broken_rules(self) -> tuple[Problem, ...]:
        """Errors to whoever publishes the decks."""
        return tuple(problem for verdict in self.verdicts for problem in verdict.broken)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Broken deck rules are warnings here: designers break their own while testing."""
        return (*self.faults, *(replace(p, level="warning") for p in self.broken_rules))

    @property
    def table(self) -> TableLayout:
        return self._whole()[0]

    @property
    def scripts(self) -> Scripts:
        return self._whole()[1]

    def raise_errors(self, of_the_call: Iterable[Problem] = ()) -> None:
        """Every output starts here. With an error it raises all problems, warnings too."""
        if has_errors(problems := [*self.problems, *of_the_call]):
            raise ProblemError(*dict.fromkeys(problems))

    def _whole(self) -> tuple[TableLayout, Scripts]:
        if self._mod is None:
            raise ProblemError(*self.problems)
        return self._mod
