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
    site_url: str | None = None,
    since: str | Path | None = None,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> Exported:
    """Write a shop's, a table's or a site's files, under `output/<game>/export/<target>/`."""
    if target not in (known := (*_WRITERS, "site")):
        message = f'There is no export for "{target}". {did_you_mean(target, known)}'
        raise ProblemError(error("unknown-export", message))
    if target != "site" and (site_url or since):
        message = "--site-url and --since go with --for site. Leave them out."
        raise ProblemError(error("unknown-export", message))
    compiled = compile_game(select_part(game, selection, components, where))
    if target == "site":
        from tts_tools.publish.site import SiteJob, export_site

        site = SiteJob(tuple(decks), tuple(cards), site_url, Path(since) if since else None, jobs)
        return export_site(compiled, Path(output), site, progress)
    job = ExportJob(target, tuple(decks), tuple(cards), jobs, color_profile)
    return _WRITERS[target](compiled, Path(output), job, progress)
