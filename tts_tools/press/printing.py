"""The `print` job: cards, the calibration page and the rulebook, as PDFs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.output import Output
from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import Compiled
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.game.paper import Paper, parse_paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.press.calibration import write_calibration
from tts_tools.press.history import PrintHistory
from tts_tools.press.pages import Leaf, PageWriter, plan_leaves
from tts_tools.press.pdf import PdfWriter
from tts_tools.press.pictures import Plate, Plates, draw_plates
from tts_tools.press.selection import blamed, picked_name, select
from tts_tools.readers.rules_text import rules_file
from tts_tools.render import Scene


@dataclass(frozen=True, slots=True)
class PrintJob:
    decks: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    changed: bool = False
    jobs: int | None = 1
    usual_paper: str = ""
    """For a game that names none. Blank is this computer's."""


@dataclass(frozen=True, slots=True)
class Printed:
    files: tuple[Path, ...]
    """The cards' PDF first. Empty if `changed` found nothing to print."""
    copies: int
    pages: int
    paper: str
    problems: tuple[Problem, ...]
    """Warnings."""


def print_game(
    compiled: Compiled, output_root: Path, job: PrintJob, progress: Progress = no_progress
) -> Printed:
    """Write under `output_root/<game>/print/`, as `game.settings.print` says."""
    game, settings = compiled.game, compiled.game.settings.print
    wanted = select(compiled, job.decks, job.cards, settings.low_ink)
    paper, problems = parse_paper(settings.paper or job.usual_paper), list(compiled.problems)
    with_backs = settings.style != "grid"
    history = PrintHistory(game.whole.results_folder(output_root), with_backs=with_backs)
    items = history.missing(wanted) if job.changed else wanted
    if not items:
        return Printed((), 0, 0, paper.name, tuple(problems))
    leaves = plan_leaves(items, paper, settings)
    rules = compiled.rules_text

    with GameOutput(game, game.results_folder(output_root), "print", prune=False) as output:
        problems += output.problems
        scenes = [item.face for item in items] + [item.back for item in items if with_backs]
        plates = draw_plates((_plate(s, settings) for s in scenes), output, job.jobs, progress)
        problems += blamed(items, plates.problems)
        names = [_file_name(game, job, settings, paper)]
        pages = _write_cards(output.stage(names[0]), game, leaves, plates)
        if settings.style == "duplex":
            names.append("print/calibration.pdf")
            with output.stage(names[-1]).open("wb") as file:
                write_calibration(file, leaves[0].way.paper, settings)
        if rules.strip():
            made, warnings = _write_rules(output, game, rules, paper)
            names += made
            problems += warnings
    history.remember(wanted, lambda scene: plates[_plate(scene, settings)].impression)
    files = tuple(output.root / name for name in names)
    return Printed(files, sum(item.copies for item in items), pages, paper.name, tuple(problems))


def _plate(scene: Scene, settings: PrintSettings) -> Plate:
    def pixels(side: float) -> int:
        # Up, so that the page is never a hair under the DPI.
        return math.ceil((side + 2 * settings.bleed) * settings.dpi / MM_PER_INCH - 1e-6)

    size = pixels(scene.size.width), pixels(scene.size.height)
    return Plate(scene, size, settings.bleed, safe=0, dpi=settings.dpi)


def _write_cards(path: Path, game: Game, leaves: Sequence[Leaf], plates: Plates) -> int:
    settings, title = game.settings.print, page_title(game)
    with path.open("wb") as file:
        pdf = PdfWriter(file, title)
        writer = PageWriter(pdf, settings, title, lambda s: plates[_plate(s, settings)].jpeg())
        pages = writer.write(leaves)
        pdf.finish(settings.flip if settings.style == "duplex" else None)
    return pages


def _write_rules(
    output: Output, game: Game, rules: str, paper: Paper
) -> tuple[list[str], list[Problem]]:
    from tts_tools.press.rulebook import write_rulebook

    name, scratch = f"print/{game.file_stem}-rules.pdf", output.scratch()
    warnings = write_rulebook(scratch, rules, page_title(game), paper)
    placed = [replace(problem, file=rules_file(game)) for problem in warnings]
    if not scratch.is_file():
        return [], placed
    output.adopt(name, scratch)
    return [name], placed


def page_title(game: Game) -> str:
    return " ".join(f"{game.title} {game.settings.version}".split())


def _file_name(game: Game, job: PrintJob, settings: PrintSettings, paper: Paper) -> str:
    """Says what was chosen, so that one print does not replace another kind."""
    parts = [
        game.file_stem,
        picked_name(job.decks, job.cards),
        "changed" if job.changed else "",
        settings.style,
        paper.name,
        "low-ink" if settings.low_ink else "",
    ]
    return f"print/{'-'.join(part for part in parts if part)}.pdf"
