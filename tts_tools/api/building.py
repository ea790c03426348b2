"""`build`."""

from collections.abc import Sequence
from pathlib import Path

from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.selection import select_part
from tts_tools.tts.build import BuildOptions, Built, build_game


def build(
    game: Game,
    output: str | Path = "build",
    *,
    base_url: str | None = None,
    selection: str | None = None,
    components: Sequence[str] = (),
    where: str | None = None,
    jobs: int | None = 1,
    cache: bool = True,
    progress: Progress = no_progress,
) -> Built:
    """Write the sheets, saved objects and save under `output/<game>/`, or raise `ProblemError`.

    With `jobs` other than 1 (None is one for each core), the calling script needs the usual
    `if __name__ == "__main__":` guard.
    """
    compiled = compile_game(select_part(game, selection, components, where), cache=cache)
    return build_game(compiled, Path(output), BuildOptions(base_url, jobs, cache), progress)
