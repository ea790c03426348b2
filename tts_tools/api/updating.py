"""`update`."""

from pathlib import Path

from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.tts.build import BuildOptions
from tts_tools.tts.update.changing import UpdateOptions
from tts_tools.tts.update.files import Updated, install_update, update_save


def update(
    game: Game,
    save: str | Path,
    output: str | Path = "build",
    *,
    by_name: bool = False,
    remove: bool = False,
    add: bool = True,
    table_script: bool = False,
    install: bool = False,
    tts_dir: str | Path | None = None,
    base_url: str | None = None,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> Updated:
    """Write a copy of `save` in which the game's cards and pieces are today's."""
    options = UpdateOptions(by_name, remove, add, table_script)
    building = BuildOptions(base_url, jobs)
    updated = update_save(compile_game(game), Path(save), Path(output), options, building, progress)
    if install or tts_dir:
        return install_update(updated, Path(tts_dir) if tts_dir else None)
    return updated
