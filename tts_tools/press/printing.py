"""The `print` job: cards and pieces, boxes, the calibration page and the rulebook, as PDFs."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.output import Output
from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import Compiled
from tts_tools.compile.color_profile import chosen_profile, version_warnings
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.game.paper import Paper, parse_paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.press.artworks import draw_artworks, stored_artwork
from tts_tools.press.calibration import write_calibration
from tts_tools.press.history import PrintHistory
from tts_tools.press.page_painting import PagePainter
from tts_tools.press.page_plan import Placement
from tts_tools.press.pages import list_pages, plan_pages
from tts_tools.press.pictures import Plate, affordable_dpi
from tts_tools.press.selection import Item, blamed, picked_name, select
from tts_tools.press.supplies import blank_dice, stock_parts
from tts_tools.press.tuck_box import box_pages
from tts_tools.render.pdf.inks import Inks


@dataclass(frozen=True, slots=True)
class PrintJob:
    decks: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    changed: bool = False
    jobs: int | None = 1
    usual_paper: str = ""
    """For a game that names none. Blank is this computer's."""
    color_profile: str | Path | None = None
    """In place of the game's own."""


@dataclass(frozen=True, slots=True)
class Printed:
    files: tuple[Path, ...]
    """The PDF of cards and pieces first. Empty if `changed` found nothing to print."""
    copies: int
    """Of cards and pieces."""
    pages: int
    paper: str
    problems: tuple[Problem, ...]
    """Warnings."""
    pieces: int = 0
    """How many of the `copies` are not cards."""
    to_find: tuple[str, ...] = ()
    """What the game needs that cannot be printed."""


def print_game(
    compiled: Compiled, output_root: Path, job: PrintJob, progress: Progress = no_progress
) -> Printed:
    """Write under the game's `print/`, as `game.settings.print` says."""
    game, settings = compiled.game, compiled.game.settings.print
    chosen, plain_rows = select(compiled, job.decks, job.cards, settings.low_ink)
    paper, problems = parse_paper(settings.paper or job.usual_paper), list(compiled.problems)
    inks = Inks(chosen_profile(game, job.color_profile))
    problems += version_warnings(inks.profile)
    wanted = [with_printed_sides(item, settings) for item in chosen]
    history = PrintHistory(game.whole.results_folder(output_root))
    items = history.missing(wanted) if job.changed else wanted
    if job.changed and not items:
        return Printed((), 0, 0, paper.name, tuple(problems))
    pages = plan_pages(game, items, paper)
    facing = pages[0].paper if pages else paper
    to_find = (
        () if job.changed else (*stock_parts(compiled, plain_rows), *blank_dice(items, game.tr))
    )
    pages += list_pages(game.tr("You will also need"), to_find, facing)
    documents = {_file_name(game, job, paper, settings.style, inks): pages}
    if settings.box:
        boxes, warnings = box_pages(game, chosen, paper)
        documents |= {_file_name(game, job, paper, "box", inks): boxes} if boxes else {}
        problems += warnings

    with GameOutput(game, game.results_folder(output_root), "print", prune=False) as output:
        placed = [p for some in documents.values() for page in some for p in page.placements]
        plates = draw_artworks(
            (plate_of(p, settings.dpi) for p in placed), inks, output, job.jobs, progress
        )
        problems += [*output.problems, *blamed(items, plates.problems)]
        for name, some in documents.items():
            with output.stage(name).open("wb") as file:
                painter = PagePainter(
                    file, game, lambda p: stored_artwork(plates[plate_of(p, settings.dpi)]), inks
                )
                is_duplex = settings.style == "duplex" and some is pages
                painter.write(some, settings.flip if is_duplex else None)
        names = list(documents)
        if settings.style == "duplex":
            names.append("print/calibration.pdf")
            with output.stage(names[-1]).open("wb") as file:
                write_calibration(file, facing, settings)
        names += _write_rules(output, compiled, paper)
    history.remember(wanted, plates.impression)
    return Printed(
        files=tuple(output.root / name for name in names),
        copies=sum(item.copies for item in items),
        pages=len(pages),
        paper=paper.name,
        problems=tuple(problems),
        pieces=sum(item.copies for item in items if item.component.type != "card"),
        to_find=to_find,
    )


def with_printed_sides(item: Item, settings: PrintSettings) -> Item:
    has_both = settings.style != "grid" or item.component.type == "standee"
    return item if has_both else replace(item, back=None)


def plate_of(placement: Placement, dpi: int) -> Plate:
    size, bleed = placement.scene.size, placement.bleed
    # Only cards have no outline to be clipped to, and theirs is the DPI that was asked for.
    dpi = affordable_dpi(size, dpi) if placement.clip else dpi

    def pixels(side: float) -> int:
        # Up, so that the page is never a hair under the DPI.
        return math.ceil((side + 2 * bleed) * dpi / MM_PER_INCH - 1e-6)

    return Plate(placement.scene, (pixels(size.width), pixels(size.height)), bleed, 0, dpi)


def _write_rules(output: Output, compiled: Compiled, paper: Paper) -> list[str]:
    if compiled.rulebook is None:
        return []
    from tts_tools.render.rulebook.writing import write_booklet, write_rulebook

    settings, stem = compiled.game.settings.print, f"print/{compiled.game.file_stem}-rules"
    names = [f"{stem}.pdf", *[f"{stem}-booklet.pdf"] * settings.booklet]
    write_rulebook(output.stage(names[0]), compiled.rulebook, paper, low_ink=settings.low_ink)
    if settings.booklet:
        write_booklet(output.stage(names[1]), compiled.rulebook, paper, settings.low_ink)
    return names


def _file_name(game: Game, job: PrintJob, paper: Paper, kind: str, inks: Inks) -> str:
    """Says what was chosen, so that one print does not replace another kind."""
    parts = [
        game.file_stem,
        picked_name(job.decks, job.cards),
        "changed" if job.changed else "",
        kind,
        paper.name,
        "low-ink" if game.settings.print.low_ink else "",
        "cmyk" if inks.profile else "",
    ]
    return f"print/{'-'.join(part for part in parts if part)}.pdf"
