"""`export`."""

from collections.abc import Sequence
from pathlib import Path

from tts_tools.base.problems import ProblemError, did_you_mean, error
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.selection import select_part
from tts_tools.press.export import Exported, ExportJob, export_game
from tts_tools.press.shops import SHOPS
from tts_tools.publish.browser_tables.pcio import export_pcio
from tts_tools.publish.browser_tables.screentop import export_screentop

_WRITERS = dict.fromkeys(SHOPS, export_game) | {"pcio": export_pcio, "screentop": export_screentop}


def export(
    game: Game,
    output: str | Path = "build",
    *,
    target: str = "png",
    decks: Sequence[str] = (),
    cards: Sequence[str] = (),
    selection: str | None = None,
    components: Sequence[str] = (),
    where: str | None = None,
    color_profile: str | Path | None = None,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> Exported:
    """Write pictures, or a shop's or a table's files, under `output/<game>/export/<target>/`."""
    if target not in _WRITERS:
        message = f'There is no export for "{target}". {did_you_mean(target, _WRITERS)}'
        raise ProblemError(error("unknown-export", message))
    job = ExportJob(target, tuple(decks), tuple(cards), jobs, color_profile)
    game = select_part(game, selection, components, where)
    return _WRITERS[target](compile_game(game), Path(output), job, progress)
