"""`validate`: the game's own files, and any deck against its rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError
from tts_tools.compile import compile_game
from tts_tools.compile.rules import Verdict
from tts_tools.game.model import Game
from tts_tools.readers.deck_files import read_deck_files


@dataclass(frozen=True, slots=True)
class Validated:
    problems: tuple[Problem, ...]
    """Of the game itself. Each deck's are in its verdict."""
    verdicts: tuple[Verdict, ...]


def validate(game: Game) -> list[Problem]:
    """Every problem with the game's cards, settings, layouts, art and decks."""
    compiled = compile_game(game)
    return list(dict.fromkeys([*compiled.faults, *compiled.broken_rules]))


def validate_decks(
    game: Game,
    decklists: Sequence[str | Path] = (),
    *,
    format: str | None = None,
    match: bool = False,
) -> Validated:
    """The game's problems, and a verdict on each deck, rule by rule.

    `decklists` are deck lists, saved decks or folders of them; with none, the game's own decks
    are judged. With `match`, the decks play each other.
    """
    compiled = compile_game(game)
    problems, referee = compiled.faults, compiled.referee
    given = read_deck_files([Path(each) for each in decklists], game, referee.sections)
    try:
        verdicts = referee.judge_all(given or game.decks, format, match=match)
    except ProblemError as failure:
        raise ProblemError(*problems, *failure.problems) from None
    return Validated(problems, tuple(verdicts))
