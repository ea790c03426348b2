"""Draws cards at print resolution into scratch files, on several cores."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tts_tools.base.output import Output
from tts_tools.base.problems import Problem, ProblemError
from tts_tools.base.progress import Progress
from tts_tools.base.workers import process_count, run_all
from tts_tools.compile.output_settings import pixel_problems
from tts_tools.press.pdf import Jpeg
from tts_tools.render import Scene, draw, print_problems

_JPEG_QUALITY = 90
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


@dataclass(frozen=True, slots=True)
class Impression:
    """What a side looked like: a checksum of its pixels, and how to draw them again."""

    card: tuple[float, float]
    """Its size in millimetres."""
    pixels: tuple[int, int]
    bleed: float
    checksum: int

    @classmethod
    def of(cls, scene: Scene, image: Image.Image, bleed: float) -> "Impression":
        card = scene.size.width, scene.size.height
        return cls(card, image.size, bleed, zlib.crc32(image.tobytes()))


@dataclass(frozen=True, slots=True)
class Drawn:
    file: Path
    pixels: tuple[int, int]
    problems: list[Problem]
    impression: Impression

    def jpeg(self) -> Jpeg:
        return Jpeg(self.file.read_bytes(), self.pixels)


@dataclass(frozen=True, slots=True)
class Plates:
    _drawn: dict[tuple[str, object], Drawn]

    def __getitem__(self, plate: Plate) -> Drawn:
        return self._drawn[_key(plate)]

    @property
    def problems(self) -> dict[str, list[Problem]]:
        """By scene key."""
        return {key: drawn.problems for (key, _), drawn in self._drawn.items()}


def draw_plates(
    plates: Iterable[Plate], output: Output, jobs: int | None, progress: Progress
) -> Plates:
    """Draw each distinct plate once."""
    distinct = {_key(plate): plate for plate in plates}
    found = (pixel_problems(one.scene.size, one.bleed, one.dpi) for one in distinct.values())
    if too_large := dict.fromkeys(problem for some in found for problem in some):
        raise ProblemError(*too_large)
    work = [(plate, output.scratch()) for plate in distinct.values()]
    tasks = [work[start : start + _CARDS_A_TASK] for start in range(0, len(work), _CARDS_A_TASK)]
    # A card for print costs about twice one on a deck sheet.
    results = run_all(_draw_some, tasks, process_count(jobs, 2 * len(work)), progress)
    return Plates(dict(zip(distinct, (one for some in results for one in some), strict=True)))


def _key(plate: Plate) -> tuple[str, object]:
    return plate.scene.key, plate.turn


def _draw_some(work: list[tuple[Plate, Path]]) -> list[Drawn]:
    return [_draw_one(plate, file) for plate, file in work]


def _draw_one(plate: Plate, file: Path) -> Drawn:
    scene = plate.scene
    problems = print_problems(scene, plate.safe)
    image = draw(scene, plate.pixels, plate.bleed)
    impression = Impression.of(scene, image, plate.bleed)
    if plate.turn is not None:
        image = image.transpose(plate.turn)
    options = {"quality": _JPEG_QUALITY, "subsampling": 0, "compress_level": 3}
    image.save(file, plate.image_format, dpi=(plate.dpi, plate.dpi), **options)
    return Drawn(file, image.size, problems, impression)
