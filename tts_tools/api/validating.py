"""`validate`: the game's own files, and any deck against its rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError
from tts_tools.compile import Compiled, compile_game
from tts_tools.compile.checks.translation import in_this_language
from tts_tools.compile.rules import Verdict
from tts_tools.game.editions import in_language
from tts_tools.game.model import Game
from tts_tools.readers.deck_files import read_deck_files


@dataclass(frozen=True, slots=True)
class Validated:
    problems: tuple[Problem, ...]
    """Of the game itself. Each deck's are in its verdict."""
    verdicts: tuple[Verdict, ...]


def validate(game: Game) -> list[Problem]:
    """Every problem with the game's cards, settings, layouts, art, decks and translations."""
    compiled = compile_game(game)
    return list(dict.fromkeys([*_faults(compiled), *compiled.broken_rules]))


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
    problems, referee = _faults(compiled), compiled.referee
    given = read_deck_files([Path(each) for each in decklists], game, referee.sections)
    try:
        verdicts = referee.judge_all(given or game.decks, format, match=match)
    except ProblemError as failure:
        raise ProblemError(*problems, *failure.problems) from None
    return Validated(problems, tuple(verdicts))


def _faults(compiled: Compiled) -> tuple[Problem, ...]:
    """Unless one language was asked for, with what is wrong only in the game's translations."""
    game, faults = compiled.game, compiled.faults
    for language in () if game.edition.was_chosen else game.languages[1:]:
        edition = in_language(game, language)
        told = {*faults, *(in_this_language(edition, fault) for fault in compiled.faults)}
        faults += tuple(fault for fault in compile_game(edition).faults if fault not in told)
    return faults
