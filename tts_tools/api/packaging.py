"""`package`."""

from collections.abc import Sequence
from pathlib import Path

from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.selection import select_part
from tts_tools.publish.package import Packaged, PackageOptions, package_game


def package(
    game: Game,
    output: str | Path = "build",
    *,
    save: str | Path | None = None,
    by_name: bool = False,
    base_url: str | None = None,
    allow_illegal: bool = False,
    allow_missing_pictures: bool = False,
    keep_tooltips: bool = False,
    online: bool = False,
    since: str | Path | None = None,
    selection: str | None = None,
    components: Sequence[str] = (),
    where: str | None = None,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> Packaged:
    """Validate, check and playtest the mod, then write all that the Workshop asks for.

    On any error, `ProblemError` is raised and the last package stays. The build is not changed.
    """
    options = PackageOptions(
        base_url=base_url,
        allow_illegal=allow_illegal,
        allow_missing_pictures=allow_missing_pictures,
        keep_tooltips=keep_tooltips,
        online=online,
        since=Path(since) if since else None,
        jobs=jobs,
        save=Path(save) if save else None,
        by_name=by_name,
    )
    game = select_part(game, selection, components, where)
    return package_game(compile_game(game), Path(output), options, progress)
