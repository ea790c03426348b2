"""The `export` job: one file a piece, or the set that a print shop asks for."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tts_tools.base.batches import batches
from tts_tools.base.output import Output
from tts_tools.base.problems import Problem, ProblemError, error, plural
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.resources import TEMPLATES
from tts_tools.compile import Compiled
from tts_tools.compile.color_profile import chosen_profile, version_warnings
from tts_tools.game.model import Card, Game
from tts_tools.game.ownership import GameOutput
from tts_tools.press.artworks import bled_box, draw_artworks, stored_artwork
from tts_tools.press.pictures import Plates, draw_plates
from tts_tools.press.proofs import CARDS_A_PROOF, write_proof
from tts_tools.press.selection import picked_name
from tts_tools.press.shop_order import Order, OrderLine, ShopFile, shop_order
from tts_tools.press.shops import size_name
from tts_tools.render import Scene, Side
from tts_tools.render.blame import blame
from tts_tools.render.fonts import default_stack
from tts_tools.render.pdf.document import PdfWriter
from tts_tools.render.pdf.inks import Inks
from tts_tools.render.pdf.page import Page

_CLOCKWISE = {None: 0, Image.Transpose.ROTATE_270: 90, Image.Transpose.ROTATE_90: -90}


@dataclass(frozen=True, slots=True)
class ExportJob:
    shop: str
    decks: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    jobs: int | None = 1
    color_profile: str | Path | None = None
    """For a PDF, in place of the game's own."""


@dataclass(frozen=True, slots=True)
class Exported:
    folder: Path
    files: tuple[Path, ...]
    """What to upload."""
    extras: tuple[Path, ...]
    """A shop's upload note and proofs; for `png`, the backs."""
    problems: tuple[Problem, ...]
    order: Order | None = None
    """Which product each file belongs to."""


def export_game(
    compiled: Compiled, output_root: Path, job: ExportJob, progress: Progress = no_progress
) -> Exported:
    """Write under the game's `export/<shop>/`, replacing the last export for that shop.

    Chosen decks or cards have a folder and a ledger of their own.
    """
    game, order = compiled.game, shop_order(compiled, job.shop, job.decks, job.cards)
    folder = "-".join(filter(None, (job.shop, picked_name(job.decks, job.cards))))
    if job.shop != "drivethru" and job.color_profile is not None:
        message = "Pictures are always sRGB. Leave out --color-profile, or use --for drivethru."
        raise ProblemError(error("bad-color-profile", message))
    inks = Inks(chosen_profile(game, job.color_profile) if job.shop == "drivethru" else None)
    with GameOutput(game, game.results_folder(output_root), f"export-{folder}") as output:
        files = (file for line in order.lines for file in _files(line))
        plates = draw_plates((file.plate for file in files), output, job.jobs, progress)
        found = plates.problems
        problems = [*compiled.problems, *blame(_sides(order), lambda s: found.get(s.key, ()))]
        problems += [*output.problems, *order.problems, *version_warnings(inks.profile)]
        writer = _ShopWriter(output, game, order, plates, folder)
        for line in order.lines:
            if job.shop == "drivethru":
                sides = (file.plate for file in _files(line))
                writer.pdf(line, draw_artworks(sides, inks, output, job.jobs, progress), inks)
            else:
                writer.pictures(line, backs_are_extras=job.shop == "png")
            if job.shop != "png":
                writer.proofs(line)
        if job.shop != "png":
            writer.note(f"{job.shop}-cmyk" if inks.profile else job.shop)
    return Exported(writer.folder, (*writer.files,), (*writer.extras,), tuple(problems), order)


def _files(line: OrderLine) -> list[ShopFile]:
    return [p.face for p in line.pieces] + [p.back for p in line.pieces if p.back]


def _sides(order: Order) -> Iterator[tuple[Card, Side, Scene]]:
    for piece in (piece for line in order.lines for piece in line.pieces):
        yield piece.card, "face", piece.face.plate.scene
        if piece.back:
            yield piece.card, "back", piece.back.plate.scene


class _ShopWriter:
    def __init__(
        self, output: Output, game: Game, order: Order, plates: Plates, folder: str
    ) -> None:
        self._output = output
        self._game = game
        self._order = order
        self._plates = plates
        self.folder = output.root / "export" / folder
        self.files: list[Path] = []
        self.extras: list[Path] = []

    def pictures(self, line: OrderLine, *, backs_are_extras: bool) -> None:
        faces = {piece.face.name for piece in line.pieces}
        for name, file in {file.name: file for file in _files(line)}.items():
            listed_in = self.extras if backs_are_extras and name not in faces else self.files
            shutil.copyfile(self._plates[file.plate].file, self._stage(name, listed_in))

    def pdf(self, line: OrderLine, artworks: Plates, inks: Inks) -> None:
        bleed, size = self._order.shop.bleed, (line.product or line).size.portrait()
        width, height = size.width + 2 * bleed, size.height + 2 * bleed
        with self._stage(line.pieces[0].face.name, self.files).open("wb") as file:
            pdf, embedded = PdfWriter(file, self._game.title, default_stack(), inks), {}
            for piece in (each for each in line.pieces for _ in range(each.quantity)):
                for plate in (side.plate for side in (piece.back, piece.face) if side):
                    drawn, box = artworks[plate], bled_box(plate.scene.size, plate.bleed)
                    if drawn.file not in embedded:
                        embedded[drawn.file] = pdf.embed(stored_artwork(drawn), box)
                    page, middle = Page(width, height, bleed), (width / 2, height / 2)
                    page.show(embedded[drawn.file], box.center, middle, _CLOCKWISE[plate.turn])
                    pdf.add(page)
            pdf.finish()

    def proofs(self, line: OrderLine) -> None:
        pictures = list({self._plates[f.plate].file: f.plate for f in _files(line)}.items())
        for number, some in enumerate(batches(pictures, CARDS_A_PROOF), 1):
            file = self._stage(f"proofs/{line.folder}proof-{number:02d}.jpg", self.extras)
            write_proof(file, some, self._order.shop.name)

    def note(self, shop_key: str) -> None:
        lines = [*map(self._described, self._order.lines)]
        lines += (f"{part}: has no file, so get it as a stock part" for part in self._order.stock)
        text = (TEMPLATES / "shops" / f"{shop_key}.txt").read_text(encoding="utf-8")
        text = text.format(game=self._game.title, decks="\n".join(f"  {line}" for line in lines))
        self._stage("How to upload.txt", self.extras).write_text(text, encoding="utf-8")

    def _described(self, line: OrderLine) -> str:
        kind, brackets = line.component.type, self._order.shop.deck_sizes
        count = plural(line.quantity, kind, "dice" if kind == "die" else f"{kind}s")
        width, height = self._plates[line.pieces[0].face.plate].pixels
        size = (
            size_name(line.size)
            if line.component.is_plain_card
            else f"{line.size.width:g} x {line.size.height:g} mm"
        )
        text = f"{size}: {count}, {width} x {height} px"
        text += " with bleed" if line.pieces[0].face.plate.bleed else ""
        if brackets and line.quantity <= brackets[-1]:
            text += f'; order "up to {min(n for n in brackets if n >= line.quantity)} cards"'
        text += f"; product: {line.product.name if line.product else 'NONE KNOWN of this size'}"
        return f"{line.folder}  {text}" if len(self._game.components) > 1 else text

    def _stage(self, name: str, listed_in: list[Path]) -> Path:
        listed_in.append(self.folder / name)
        return self._output.stage(f"export/{self.folder.name}/{name}")
