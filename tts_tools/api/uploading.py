"""`upload`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.selection import select_part
from tts_tools.publish.hosting.choosing import lock_warnings, open_host, with_host
from tts_tools.publish.hosting.sending import upload_images
from tts_tools.tts.build import BuildOptions, Built, build_game

if TYPE_CHECKING:
    from tts_tools.publish.gamecrafter import AtShop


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
    sent = upload_images(host, tuple(built.addresses), progress)
    there = {*sent.uploaded, *sent.skipped}
    return Hosted(
        built=built,
        host=host.name,
        is_folder=bool(settings.folder),
        uploaded=tuple(sent.uploaded),
        skipped=tuple(sent.skipped),
        unsent=tuple(image for image in built.addresses if image not in there),
        problems=(*built.problems, *lock_warnings(game), *sent.problems),
    )


def upload_to_gamecrafter(
    game: Game,
    output: str | Path = "build",
    *,
    selection: str | None = None,
    designer: str | None = None,
    dry_run: bool = False,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> "AtShop":
    """Make or update a private game in the account that the environment names."""
    from tts_tools.publish.gamecrafter import send_game
    from tts_tools.publish.gamecrafter.connection import Login

    login = Login.from_environment()
    return send_game(
        compile_game(select_part(game, selection)),
        Path(output),
        login,
        designer=designer,
        dry_run=dry_run,
        jobs=jobs,
        progress=progress,
    )
