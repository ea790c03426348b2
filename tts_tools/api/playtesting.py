"""`playtest`."""

from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.playtest import Playtest, play
from tts_tools.playtest.mods import ModPlaytest, play_mod
from tts_tools.playtest.runner import MONKEY_MOVES
from tts_tools.tts.build import BuildOptions
from tts_tools.tts.scratch_build import scratch_build

_GAMES_OF_BOTS, _GAMES_OF_MONKEY = 50, 4


@dataclass(frozen=True, slots=True)
class Playtested:
    results: Playtest
    chart: Path | None
    """Drawn once bots have finished a game."""
    problems: tuple[Problem, ...]
    """The game's warnings, and the scripts' errors."""


def playtest(
    game: Game,
    output: str | Path = "build",
    *,
    games: int | None = None,
    seed: int = 0,
    players: int | None = None,
    monkey: bool = False,
    moves: int | None = None,
    log: bool = False,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> Playtested:
    """Play the game's table with its bot, or at random. Only the chart goes under `output`."""
    compiled = compile_game(game)
    monkey = monkey or moves is not None
    games = games or (_GAMES_OF_BOTS if compiled.bot and not monkey else _GAMES_OF_MONKEY)
    with scratch_build(compiled, Path(output), BuildOptions(jobs=jobs), progress) as built:
        results = play(
            built.save,
            compiled,
            games,
            seed,
            players=players,
            monkey=monkey,
            moves=MONKEY_MOVES if moves is None else moves,
            log=log,
            jobs=jobs,
            progress=progress,
        )
    chart, warnings = _write_chart(results, game, Path(output)) if results.by_bots else (None, [])
    return Playtested(results, chart, (*compiled.problems, *results.problems, *warnings))


def playtest_save(
    save: str | Path,
    *,
    moves: int | None = None,
    games: int | None = None,
    seed: int = 0,
    players: int | None = None,
    log: bool = False,
    progress: Progress = no_progress,
) -> ModPlaytest:
    """Load anyone's save or saved object, and play it at random. Nothing is written."""
    moves = MONKEY_MOVES if moves is None else moves
    return play_mod(Path(save), moves, range(seed, seed + (games or 1)), players, log, progress)


def _write_chart(
    results: Playtest, game: Game, output_root: Path
) -> tuple[Path | None, list[Problem]]:
    """With no finished game there is no chart, and the last run's is removed."""
    from tts_tools.playtest.chart import draw_chart
    from tts_tools.render import game_fonts

    chart = None
    with GameOutput(game, game.results_folder(output_root), "playtest") as output:
        if results.finished:
            chart = output.write("playtest.png", draw_chart(results, game.name, game_fonts(game)))
    return chart, output.problems
