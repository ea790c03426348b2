"""`upload`."""

from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.selection import select_part
from tts_tools.publish.hosting import lock_warnings, open_host, upload_images, with_host
from tts_tools.tts.build import BuildOptions, Built, build_game


@dataclass(frozen=True, slots=True)
class Hosted:
    built: Built
    host: str
    """Its name, to show."""
    is_folder: bool
    """A folder has yet to be published by its owner."""
    uploaded: tuple[Path, ...]
    skipped: tuple[Path, ...]
    """Those that were there already."""
    unsent: tuple[Path, ...]
    problems: tuple[Problem, ...]
    """Warnings, and an error if any image is unsent."""


def upload(
    game: Game,
    output: str | Path = "build",
    *,
    selection: str | None = None,
    jobs: int | None = 1,
    progress: Progress = no_progress,
    **hosting: str | Path | None,
) -> Hosted:
    """Build with web addresses, and put the new images on the game's host.

    Other keywords override the keys of `[hosting]` in `game.toml`, such as `bucket="cards"`.
    """
    game = with_host(select_part(game, selection), hosting)
    settings = game.settings.hosting
    host = open_host(game)
    compiled = compile_game(game)
    built = build_game(compiled, Path(output), BuildOptions(settings.base_url, jobs), progress)
    sent = upload_images(host, built.images, progress)
    there = {*sent.uploaded, *sent.skipped}
    return Hosted(
        built=built,
        host=host.name,
        is_folder=bool(settings.folder),
        uploaded=tuple(sent.uploaded),
        skipped=tuple(sent.skipped),
        unsent=tuple(image for image in built.images if image not in there),
        problems=(*built.problems, *lock_warnings(game), *sent.problems),
    )
