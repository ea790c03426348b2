"""`print`."""

from collections.abc import Sequence
from pathlib import Path

from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.selection import select_part
from tts_tools.press.printing import Printed, PrintJob, print_game


def print_cards(
    game: Game,
    output: str | Path = "build",
    *,
    decks: Sequence[str] = (),
    cards: Sequence[str] = (),
    changed: bool = False,
    selection: str | None = None,
    components: Sequence[str] = (),
    where: str | None = None,
    color_profile: str | Path | None = None,
    jobs: int | None = 1,
    progress: Progress = no_progress,
    **settings: object,
) -> Printed:
    """Write the print-and-play PDFs under `output/<game>/print/`, or raise `ProblemError`.

    Other keywords override the keys of `[print]` in `game.toml`, such as `paper="letter"`.
    """
    job = PrintJob(tuple(decks), tuple(cards), changed, jobs, color_profile=color_profile)
    game = select_part(game, selection, components, where)
    compiled = compile_game(game.with_settings("print", settings))
    return print_game(compiled, Path(output), job, progress)
