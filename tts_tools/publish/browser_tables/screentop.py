"""Sheets for Screentop.gg, and the numbers to type there: it has no file to import."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image

from tts_tools.base.batches import batches
from tts_tools.base.file_names import distinct_names, safe_name
from tts_tools.base.output import Output
from tts_tools.base.problems import ProblemError, error
from tts_tools.base.progress import Progress
from tts_tools.base.resources import TEMPLATES
from tts_tools.compile import Compiled
from tts_tools.compile.sheet_grid import SheetGrid
from tts_tools.game.model import Card, Game
from tts_tools.game.ownership import GameOutput
from tts_tools.game.sizes import CardSize
from tts_tools.press.export import Exported, ExportJob
from tts_tools.press.pictures import Plate, draw_plates
from tts_tools.press.selection import Item, picked_name, select
from tts_tools.press.supplies import dice_count, stock_parts
from tts_tools.publish.browser_tables.screen_plates import screen_plate, suffix

_LONGEST_SIDE = 4096
_MOST_ACROSS = 10


def export_screentop(
    compiled: Compiled, output_root: Path, job: ExportJob, progress: Progress
) -> Exported:
    game = compiled.game
    items, plain_rows = select(compiled, job.decks, job.cards)
    if not items:
        message = "Nothing here has a picture that can be exported. Choose other components."
        raise ProblemError(error("no-cards", message))
    by_sheet = list(_by_sheet(items))
    names = distinct_names(safe_name(game.tr(batch[0].component.name)) for batch in by_sheet)
    sheets: dict[str, list[Plate]] = {}
    places: dict[Card, str] = {}
    lines: list[str] = []
    for name, batch in zip(names, by_sheet, strict=True):
        sides = _sides(name, batch)
        sheets |= sides
        lines += _described(game, name, batch, sides)
        places |= {item.card: f"{name}, index {n}" for n, item in enumerate(batch, 1)}
    lines += _supplies(game, list(stock_parts(compiled, plain_rows)))
    lines += () if job.cards else _deck_lists(game, places)
    name = "-".join(filter(None, ("screentop", picked_name(job.decks, job.cards))))
    with GameOutput(game, game.results_folder(output_root), f"export-{name}") as output:
        _paint(sheets, output, f"export/{name}", job.jobs, progress)
        text = (TEMPLATES / "screentop.txt").read_text(encoding="utf-8")
        text = text.format(game=game.title, numbers="\n".join(lines))
        note = output.write(f"export/{name}/How to set up.txt", text.encode())
    files = tuple(note.parent / sheet for sheet in sheets)
    return Exported(note.parent, files, (note,), (*compiled.problems, *output.problems))


def _by_sheet(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """As many of one component and size as fit a sheet. A die has a cell for each of its sides."""
    groups: dict[tuple[str, CardSize], list[Item]] = defaultdict(list)
    for item in items:
        cells = item.card.count if item.component.type == "die" else 1
        groups[item.component.name, item.face.size] += [item] * cells
    for group in filter(None, groups.values()):
        plate = screen_plate(group[0].face, group[0].component, _LONGEST_SIDE)
        yield from batches(group, math.prod(_most_cells(plate)))


def _most_cells(plate: Plate) -> tuple[int, int]:
    columns, rows = (min(_MOST_ACROSS, _LONGEST_SIDE // side) for side in plate.pixels)
    return columns, rows


def _grid(plates: Sequence[Plate]) -> SheetGrid:
    rows = math.ceil(len(plates) / _most_cells(plates[0])[0])
    return SheetGrid(math.ceil(len(plates) / rows), rows, plates[0].pixels)


def _sides(name: str, batch: Sequence[Item]) -> dict[str, list[Plate]]:
    """By file name: the faces, and then one back, or a back for each face."""
    faces = [screen_plate(item.face, item.component, _LONGEST_SIDE) for item in batch]
    backs = [screen_plate(item.back, item.component, _LONGEST_SIDE) for item in batch if item.back]
    sides = {"faces": faces}
    if backs:
        is_shared = len({back.scene.key for back in backs}) == 1
        sides |= {"back": backs[:1]} if is_shared else {"backs": backs}
    return {f"{name} {side}{suffix(faces[0])}": plates for side, plates in sides.items()}


def _paint(
    sheets: dict[str, list[Plate]],
    output: Output,
    folder: str,
    jobs: int | None,
    progress: Progress,
) -> None:
    drawn = draw_plates((p for plates in sheets.values() for p in plates), output, jobs, progress)
    for name, plates in sheets.items():
        grid, first = _grid(plates), plates[0]
        sheet = Image.new("RGBA" if first.cut else "RGB", grid.pixels)
        for slot, plate in enumerate(plates):
            with Image.open(drawn[plate].file) as picture:
                sheet.paste(picture, grid.corner(slot))
        sheet.save(output.stage(f"{folder}/{name}"), first.image_format, quality=90, subsampling=0)


def _described(
    game: Game, name: str, batch: Sequence[Item], sides: dict[str, list[Plate]]
) -> Iterator[str]:
    component, size = batch[0].component, batch[0].face.size
    is_die = component.type == "die"
    yield f"\n{name} ({component.type}, {component.shape})"
    for file, plates in sides.items():
        grid = _grid(plates)
        yield f'  "{file}": columns {grid.columns}, rows {grid.rows}'
    yield f"  width {size.width * 4:.0f}, height {size.height * 4:.0f}"
    yield f"  dice {dice_count(batch)}\n  index  side" if is_die else "  index  copies  name"
    for index, item in enumerate(batch, 1):
        copies = "" if is_die else f"{item.copies:>6}  "
        yield f"  {index:>5}  {copies}{_name(game, item.card)}"


def _supplies(game: Game, stock: Sequence[str]) -> Iterator[str]:
    lines = [*stock]
    for counter in game.settings.behaviours.counters:
        whose = "one for the table" if counter.shared else "one for each player"
        lines.append(f"Counter {game.tr(counter.name)}: starts at {counter.start}, {whose}")
    if lines:
        yield "\nWith no picture"
        yield from (f"  {line}" for line in lines)


def _deck_lists(game: Game, places: dict[Card, str]) -> Iterator[str]:
    for deck in game.decks:
        entries = [entry for entry in deck.entries if entry.count]
        if deck.implicit or not all(entry.card in places for entry in entries):
            continue
        for section in deck.sections:
            yield f"\nDeck list: {deck.name}" + (f" ({section})" if deck.sections[1:] else "")
            for entry in (entry for entry in entries if entry.section == section):
                yield f"  {entry.count:>3} x {_name(game, entry.card)} ({places[entry.card]})"


def _name(game: Game, card: Card) -> str:
    return " ".join(game.shown(card).label.split())
