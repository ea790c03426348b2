"""Draws cards at print resolution into scratch files, on several cores."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from tts_tools.base.batches import batches
from tts_tools.base.output import Output
from tts_tools.base.problems import Problem, ProblemError
from tts_tools.base.progress import Progress
from tts_tools.base.workers import process_count, run_all
from tts_tools.compile.checks.outputs import pixel_problems
from tts_tools.game.sizes import MM_PER_INCH, CardSize
from tts_tools.press.impressions import Impression
from tts_tools.render import Scene, draw, print_problems
from tts_tools.render.paint.cutting import cut_out

_MOST_PIECE_PIXELS = 36_000_000
_LARGE_PIXELS = 12_000_000
_FULL_DPI = 300
_CARDS_A_TASK = 6


@dataclass(frozen=True, slots=True)
class Plate:
    """One side of a card, as a printer gets it."""

    scene: Scene
    pixels: tuple[int, int]
    """As designed, with the bleed."""
    bleed: float
    safe: float
    dpi: int
    image_format: str = "JPEG"
    turn: Image.Transpose | None = None
    crop: tuple[int, int] | None = None
    """Only so many pixels from the middle are kept."""
    cut: bool = False
    """Transparent outside the piece's outline."""

    def problems(self) -> list[Problem]:
        found = print_problems(self.scene, self.safe)
        # Below full DPI, a sharper picture would not print any sharper.
        return [p for p in found if self.dpi >= _FULL_DPI or p.code != "low-resolution"]


def affordable_dpi(size: CardSize, dpi: int) -> int:
    """Lower for a large board, so that drawing it stays within 1 GB of memory."""
    return min(dpi, int(MM_PER_INCH * math.sqrt(_MOST_PIECE_PIXELS / (size.width * size.height))))


@dataclass(frozen=True, slots=True)
class Drawn:
    file: Path
    pixels: tuple[int, int]
    problems: list[Problem]
    impression: Impression | None = None
    """Only of what is printed at home."""


@dataclass(frozen=True)
class Plates:
    _drawn: dict[tuple[str, object], Drawn]

    def __getitem__(self, plate: Plate) -> Drawn:
        return self._drawn[_key(plate)]

    @cached_property
    def _impressions(self) -> dict[str, Impression]:
        return {key: one.impression for (key, _), one in self._drawn.items() if one.impression}

    def impression(self, scene: Scene) -> Impression:
        return self._impressions[scene.key]

    @property
    def problems(self) -> dict[str, list[Problem]]:
        """By scene key."""
        return {key: drawn.problems for (key, _), drawn in self._drawn.items()}


def _picture(plate: Plate, file: Path) -> Drawn:
    image = draw(plate.scene, plate.pixels, plate.bleed)
    if plate.cut:
        image = cut_out(image, plate.scene)
    if plate.crop:
        left, top = (image.width - plate.crop[0]) // 2, (image.height - plate.crop[1]) // 2
        image = image.crop((left, top, left + plate.crop[0], top + plate.crop[1]))
    if plate.turn is not None:
        image = image.transpose(plate.turn)
    notes = PngInfo()
    notes.add(b"sRGB", b"\0")
    options = {"compress_level": 3, "pnginfo": notes, "quality": 90, "subsampling": 0}
    image.save(file, plate.image_format, dpi=(plate.dpi, plate.dpi), **options)
    return Drawn(file, image.size, plate.problems())


def draw_plates(
    plates: Iterable[Plate],
    output: Output,
    jobs: int | None,
    progress: Progress,
    make: Callable[[Plate, Path], Drawn] = _picture,
) -> Plates:
    """Draw each distinct plate once. `make` must be picklable."""
    distinct = {_key(plate): plate for plate in plates}
    found = (pixel_problems(one.scene.size, one.bleed, one.dpi) for one in distinct.values())
    if too_large := dict.fromkeys(problem for some in found for problem in some):
        raise ProblemError(*too_large)
    work = [(plate, output.scratch()) for plate in distinct.values()]
    tasks = batches(work, _CARDS_A_TASK)
    if any(math.prod(plate.pixels) > _LARGE_PIXELS for plate in distinct.values()):
        jobs = 1  # Each process would hold a picture of that size.
    # A card for print costs about twice one on a deck sheet.
    results = run_all(
        partial(_draw_some, make), tasks, process_count(jobs, 2 * len(work)), progress
    )
    return Plates(dict(zip(distinct, (one for some in results for one in some), strict=True)))


def _key(plate: Plate) -> tuple[str, object]:
    """A card and a tile may share a scene, and yet be cut or cropped differently."""
    return plate.scene.key, (plate.turn, plate.pixels, plate.bleed, plate.crop, plate.cut)


def _draw_some(
    make: Callable[[Plate, Path], Drawn], work: Sequence[tuple[Plate, Path]]
) -> list[Drawn]:
    return [make(plate, file) for plate, file in work]
