"""Draws planned sheets into files. This is all that a worker process runs."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tts_tools.base.digests import file_digest
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.workers import run_in_threads
from tts_tools.compile.sheet_grid import SheetGrid
from tts_tools.compile.sheets import Form
from tts_tools.game.piece_types import HEX_HEIGHT, points_up
from tts_tools.game.settings.sheets import SheetSettings
from tts_tools.render import Scene, draw

# The flat of a die's face is this share of its cell; the rest lies on the rounded edges.
DIE_FLAT = 0.9
UPSIDE_DOWN_DIE_SLOTS = (6, 8)

_spare_canvas: list[Image.Image] = []


@dataclass(frozen=True, slots=True)
class SheetTask:
    grid: SheetGrid
    cells: tuple[tuple[int, Scene], ...]
    settings: SheetSettings
    file: Path
    form: Form = "cards"


def paint_sheet(task: SheetTask) -> str:
    """Returns the digest of the file."""
    return paint_sheets([task], 1)[0]


def paint_sheets(
    tasks: Sequence[SheetTask], threads: int, progress: Progress = no_progress
) -> list[str]:
    """The digest of each file. Work goes out by the card, and a sheet's last card saves it."""
    canvases: dict[int, Image.Image] = {}
    missing = [len(task.cells) for task in tasks]
    digests: dict[int, str] = {}
    lock = threading.Lock()

    def paint(cell: tuple[int, int, Scene]) -> None:
        index, slot, scene = cell
        task = tasks[index]
        picture = _draw_cell(task, slot, scene)
        with lock:
            if index not in canvases:
                canvases[index] = _canvas(task)
            canvases[index].paste(picture, task.grid.corner(slot))
            missing[index] -= 1
            if missing[index]:
                return
        digests[index] = _save(task, canvases.pop(index))
        progress(len(digests), len(tasks))

    cells = [(index, *cell) for index, task in enumerate(tasks) for cell in task.cells]
    run_in_threads(paint, cells, threads)
    return [digests[index] for index in range(len(tasks))]


def _save(task: SheetTask, sheet: Image.Image) -> str:
    if task.form == "die":
        # The template's empty row is given the die's colour, as the game blurs it in from afar.
        width, row = sheet.width, task.grid.cell[1]
        sheet.paste(sheet.crop((0, row, width, row + 1)).resize((width, row)))
    save_image(sheet, task.file, task.settings.format, task.settings.quality)
    _spare_canvas[:] = [sheet]
    return file_digest(task.file)


def _draw_cell(task: SheetTask, slot: int, scene: Scene) -> Image.Image:
    cell, size = task.grid.cell, scene.size
    if task.form == "die":
        face = draw(scene, cell, size.width * (1 / DIE_FLAT - 1) / 2)
        return face.rotate(180) if slot in UPSIDE_DOWN_DIE_SLOTS else face
    if task.form == "hex":
        # The hexagon's points touch the square's sides, and bleed fills the rest.
        flats, points = sorted((size.width, size.height))
        bleed = flats * (1 / HEX_HEIGHT - 1) / 2
        margin = round(cell[0] * bleed / points)
        pixels = cell[0] + 2 * margin, cell[1]
        if points_up("hex", size):
            wide = draw(scene, pixels[::-1], bleed).transpose(Image.Transpose.ROTATE_90)
        else:
            wide = draw(scene, pixels, bleed)
        return wide.crop((margin, 0, margin + cell[0], cell[1]))
    return draw(scene, cell) if task.form == "flat" else draw_upright(scene, cell)


def _canvas(task: SheetTask) -> Image.Image:
    """The last sheet will do if all of it is drawn over: fresh memory costs a tenth of a sheet."""
    with suppress(IndexError):
        spare = _spare_canvas.pop()
        if spare.size == task.grid.pixels and len(task.cells) == task.grid.slots:
            return spare
        del spare
    return Image.new("RGB", task.grid.pixels)


def draw_upright(scene: Scene, cell: tuple[int, int]) -> Image.Image:
    """The scene in a portrait cell: the game does not turn a landscape card's picture itself."""
    if scene.size.landscape:
        return draw(scene, (cell[1], cell[0])).transpose(Image.Transpose.ROTATE_90)
    return draw(scene, cell)


def save_image(image: Image.Image, file: Path, image_format: str, quality: int = 90) -> None:
    if image_format == "png":
        image.save(file, "PNG", compress_level=1)
    else:
        # 4:4:4, since halving the colour resolution smears small coloured text.
        image.save(file, "JPEG", quality=quality, subsampling=0)
