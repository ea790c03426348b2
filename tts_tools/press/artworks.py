"""Makes each side's artwork into a scratch file, on several cores."""

import pickle
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from tts_tools.base.output import Output
from tts_tools.base.progress import Progress
from tts_tools.game.colors import WHITE
from tts_tools.game.sizes import CardSize
from tts_tools.press.impressions import Impression
from tts_tools.press.pictures import Drawn, Plate, Plates, draw_plates
from tts_tools.render import Box
from tts_tools.render.artwork.layering import flat_artwork, layered_artwork
from tts_tools.render.artwork.marks import Mark, Patch, box_path
from tts_tools.render.pdf.inks import Inks
from tts_tools.render.scene import Fill


def bled_box(size: CardSize, bleed: float) -> Box:
    return Box(0, 0, size.width, size.height).inset(-bleed, -bleed)


def artwork(plate: Plate, inks: Inks) -> list[Mark]:
    whole = bled_box(plate.scene.size, plate.bleed)
    paper = Patch(box_path(whole), Fill.plain(WHITE), whole)
    if inks.profile:
        return [paper, *flat_artwork(plate.scene, plate.pixels, plate.bleed, inks.picture)]
    return [paper, *layered_artwork(plate.scene, plate.pixels, plate.bleed)]


def draw_artworks(
    plates: Iterable[Plate], inks: Inks, output: Output, jobs: int | None, progress: Progress
) -> Plates:
    return draw_plates(plates, output, jobs, progress, partial(_store, inks))


def stored_artwork(drawn: Drawn) -> list[Mark]:
    marks: list[Mark] = pickle.loads(drawn.file.read_bytes())
    return marks


def _store(inks: Inks, plate: Plate, file: Path) -> Drawn:
    file.write_bytes(pickle.dumps(artwork(plate, inks)))
    return Drawn(file, plate.pixels, plate.problems(), Impression.quick(plate.scene, plate.bleed))
