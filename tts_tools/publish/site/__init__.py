"""The card site: static pages for any host, which also work when opened from a disk."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.web import is_folder_address
from tts_tools.compile import Compiled
from tts_tools.game.ownership import GameOutput
from tts_tools.press.export import Exported
from tts_tools.press.printing import PrintJob, print_game
from tts_tools.press.selection import picked_name, select
from tts_tools.publish.changes.release import SITES, Release
from tts_tools.publish.shown_cells import shown_cells
from tts_tools.publish.site.pages import Printable, SitePages
from tts_tools.publish.site.site_files import SiteFiles


@dataclass(frozen=True, slots=True)
class SiteJob:
    decks: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    site_url: str | None = None
    since: Path | None = None
    jobs: int | None = 1


def export_site(
    compiled: Compiled, output_root: Path, job: SiteJob, progress: Progress = no_progress
) -> Exported:
    """Write under the game's `export/site/`. Chosen decks or cards have a folder of their own."""
    game, root = compiled.game, compiled.game.results_folder(output_root)
    items, _ = select(compiled, job.decks, job.cards)
    address = _address(compiled, job, picked := picked_name(job.decks, job.cards))
    name, shown = "-".join(filter(None, ("site", picked))), shown_cells(compiled.renderer)
    # The notes tell of all cards, so a site of only some has none.
    release = None if picked else Release(compiled.renderer, shown, root, SITES, job.since)
    with GameOutput(game, root, f"export-{name}") as output:
        files = SiteFiles(output, f"export/{name}")
        # Not this computer's usual paper, so that the site is the same everywhere.
        printing = PrintJob(job.decks, job.cards, jobs=job.jobs, usual_paper="a4")
        printed = print_game(compiled, output.scratch(), printing, progress)
        for_players = [file for file in printed.files if file.name != "calibration.pdf"]
        downloads = [Printable.of(game, file, printed) for file in for_players]
        for file, download in zip(for_players, downloads, strict=True):
            shutil.copyfile(file, files.stage(download.path))
        SitePages(compiled, items, shown, files, address).write(release, downloads)
        files.draw_faces(job.jobs, progress)
    problems: list[Problem] = [*printed.problems, *output.problems]
    if not address:
        message = "A card's link will not show its picture in chat. For that, give --site-url."
        problems.append(warning("no-site-url", message))
    if release:
        release.remember(files.small_face)
        problems += release.problems
    first, *rest = files.written
    return Exported(first.parent, (first, *rest), (), tuple(dict.fromkeys(problems)))


def _address(compiled: Compiled, job: SiteJob, picked: str) -> str:
    """Of the site's folder, or blank. That in game.toml is the whole game's, in its language."""
    game = compiled.game
    is_a_part = picked or game.subfolders
    typed = job.site_url or ("" if is_a_part else game.settings.hosting.site_url)
    if not (typed := typed.strip().removesuffix("index.html")):
        return ""
    if not is_folder_address(typed):
        message = (
            "The site's address must be that of a folder, with no password, ? or #, "
            "such as https://example.com/my-game/."
        )
        raise ProblemError(error("bad-site-url", message))
    return typed.rstrip("/").replace(" ", "%20") + "/"
