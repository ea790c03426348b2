"""The `export` job: one file a card, or the set that a print shop asks for."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tts_tools.base.files import distinct_names, safe_name, slug
from tts_tools.base.output import Output
from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.resources import TEMPLATES
from tts_tools.compile import Compiled
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.game.sizes import CardSize
from tts_tools.press.pdf import Page, PdfWriter
from tts_tools.press.pictures import Drawn, Plate, draw_plates
from tts_tools.press.proofs import CARDS_A_PROOF, write_proof
from tts_tools.press.selection import Item, blamed, picked_name, select
from tts_tools.press.shops import DPI, MPC_DECK_SIZES, SHOPS, size_name

_MOST_MPC_COPIES = 5_000


@dataclass(frozen=True, slots=True)
class ExportJob:
    shop: str
    decks: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    jobs: int | None = 1


@dataclass(frozen=True, slots=True)
class Exported:
    folder: Path
    files: tuple[Path, ...]
    """What to upload."""
    extras: tuple[Path, ...]
    """A shop's upload note and proofs; for `png`, the backs."""
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class _Pair:
    item: Item
    face: Drawn
    back: Drawn


def export_game(
    compiled: Compiled, output_root: Path, job: ExportJob, progress: Progress = no_progress
) -> Exported:
    """Write under `output_root/<game>/export/<shop>/`, replacing the last export for that shop.

    A selection has a folder and a ledger of its own, so it replaces only the same selection.
    """
    game = compiled.game
    items = select(compiled, job.decks, job.cards)
    copies = sum(item.copies for item in items)
    if job.shop == "mpc" and copies > _MOST_MPC_COPIES:
        message = (
            f"These are {copies:,} cards. {SHOPS[job.shop].name} needs files for each copy, so "
            f"the limit is {_MOST_MPC_COPIES:,}. Export one deck with --deck, or lower the counts."
        )
        raise ProblemError(error("too-many-copies", message))
    chosen = picked_name(job.decks, job.cards)
    folder = f"{job.shop}-{chosen}" if chosen else job.shop
    with GameOutput(game, game.results_folder(output_root), f"export-{folder}") as output:
        sides = [_plates(item, job.shop) for item in items]
        plates = draw_plates((p for pair in sides for p in pair), output, job.jobs, progress)
        problems = [*compiled.problems, *blamed(items, plates.problems)]
        problems += output.problems
        by_size: dict[CardSize, list[_Pair]] = defaultdict(list)
        for item, (face, back) in zip(items, sides, strict=True):
            size = CardSize(0, 0) if job.shop == "png" else item.face.size.portrait()
            by_size[size].append(_Pair(item, plates[face], plates[back]))
        writer = _ShopWriter(output, game, job.shop, folder)
        if job.shop == "png":
            writer.plain_files(*by_size.values())
        else:
            for size, pairs in by_size.items():
                writer.deck(size, pairs, f"{size_name(size)}/" if len(by_size) > 1 else "")
                problems += _order_warnings(job.shop, size, pairs)
            writer.note(by_size)
    return Exported(writer.folder, tuple(writer.files), tuple(writer.extras), tuple(problems))


def _plates(item: Item, shop_key: str) -> tuple[Plate, Plate]:
    """Shops take portrait files. A landscape face turns clockwise, and its back the other way."""
    shop = SHOPS[shop_key]
    turned = item.face.size.landscape and shop_key != "png"
    image_format = "JPEG" if shop_key == "drivethru" else "PNG"
    common = shop.pixels(item.face.size), shop.bleed, shop.safe, DPI, image_format
    return (
        Plate(item.face, *common, Image.Transpose.ROTATE_270 if turned else None),
        Plate(item.back, *common, Image.Transpose.ROTATE_90 if turned else None),
    )


def _copies(pairs: Sequence[_Pair]) -> list[_Pair]:
    return [pair for pair in pairs for _ in range(pair.item.copies)]


def _order_warnings(shop_key: str, size: CardSize, pairs: Sequence[_Pair]) -> Iterator[Problem]:
    shop = SHOPS[shop_key]
    if not shop.sells(size):
        yield warning(
            "size-not-known-sold",
            f"{size.width:g} x {size.height:g} mm is not a size that {shop.name} is known to "
            f"sell ({', '.join(shop.sizes)}). Check its templates, or change the layout's size.",
        )
    if shop_key == "mpc" and (count := len(_copies(pairs))) > MPC_DECK_SIZES[-1]:
        yield warning(
            "order-too-large",
            f"These are {count} cards, and {shop.name} takes {MPC_DECK_SIZES[-1]} in one deck. "
            "Split the order, for instance with --deck.",
        )


class _ShopWriter:
    def __init__(self, output: Output, game: Game, shop_key: str, folder: str) -> None:
        self._output = output
        self._game = game
        self._key = shop_key
        self._shop = SHOPS[shop_key]
        self.folder = output.root / "export" / folder
        self.files: list[Path] = []
        self.extras: list[Path] = []

    def plain_files(self, pairs: Sequence[_Pair]) -> None:
        names = distinct_names(safe_name(pair.item.card.name, "card") for pair in pairs)
        backs: dict[Path, str] = {}
        for name, pair in zip(names, pairs, strict=True):
            shutil.copyfile(pair.face.file, self._stage(f"{name}.png", self.files))
            backs.setdefault(pair.back.file, name)
        for file, name in backs.items():
            where = f"backs/{name if len(backs) > 1 else 'back'}.png"
            shutil.copyfile(file, self._stage(where, self.extras))

    def deck(self, size: CardSize, pairs: Sequence[_Pair], folder: str) -> None:
        """One card size, which a shop prints as one deck."""
        if self._key == "drivethru":
            self._pdf(size, pairs, folder)
        else:
            named = _tagged(pairs) if self._key == "gamecrafter" else _numbered(pairs)
            for name, drawn in named:
                shutil.copyfile(drawn.file, self._stage(folder + name, self.files))
        pictures = list(dict.fromkeys([p.face.file for p in pairs] + [p.back.file for p in pairs]))
        for number, start in enumerate(range(0, len(pictures), CARDS_A_PROOF), 1):
            file = self._stage(f"proofs/{folder}proof-{number:02d}.jpg", self.extras)
            write_proof(file, pictures[start : start + CARDS_A_PROOF], self._shop)

    def note(self, by_size: dict[CardSize, list[_Pair]]) -> None:
        decks = []
        for size, pairs in by_size.items():
            count, (width, height) = len(_copies(pairs)), pairs[0].face.pixels
            line = f"  {size_name(size)}: {count} cards, {width} x {height} px with bleed"
            if self._key == "mpc" and count <= MPC_DECK_SIZES[-1]:
                line += f'; order "up to {min(n for n in MPC_DECK_SIZES if n >= count)} cards"'
            decks.append(line)
        text = (TEMPLATES / "shops" / f"{self._key}.txt").read_text(encoding="utf-8")
        text = text.format(game=self._game.title, decks="\n".join(decks))
        self._stage("How to upload.txt", self.extras).write_text(text, encoding="utf-8")

    def _pdf(self, size: CardSize, pairs: Sequence[_Pair], folder: str) -> None:
        bleed = self._shop.bleed
        width, height = size.width + 2 * bleed, size.height + 2 * bleed
        with self._stage(f"{folder}{self._game.file_stem}.pdf", self.files).open("wb") as file:
            pdf, embedded = PdfWriter(file, self._game.title), {}
            for pair in _copies(pairs):
                for side in (pair.back, pair.face):
                    if side.file not in embedded:
                        embedded[side.file] = pdf.embed(side.jpeg())
                    page = Page(width, height, bleed)
                    page.image(embedded[side.file], (width / 2, height / 2), (width, height))
                    pdf.add(page)
            pdf.finish()

    def _stage(self, name: str, listed_in: list[Path]) -> Path:
        listed_in.append(self.folder / name)
        return self._output.stage(f"export/{self.folder.name}/{name}")


def _tagged(pairs: Sequence[_Pair]) -> Iterator[tuple[str, Drawn]]:
    """A face and its back share a stem, and the tag holds the number of copies."""
    for stem, pair in zip(_stems(pairs), pairs, strict=True):
        yield f"{stem}[face,{pair.item.copies}].png", pair.face
        yield f"{stem}[back,{pair.item.copies}].png", pair.back


def _numbered(pairs: Sequence[_Pair]) -> Iterator[tuple[str, Drawn]]:
    """A file for each copy, so that both folders sort into the same order."""
    copies = _copies(pairs)
    stems = _stems(copies)
    yield from ((f"fronts/{stem}.png", p.face) for stem, p in zip(stems, copies, strict=True))
    yield from ((f"backs/{stem}.png", p.back) for stem, p in zip(stems, copies, strict=True))


def _stems(pairs: Sequence[_Pair]) -> list[str]:
    digits = max(3, len(str(len(pairs))))
    names = (slug(pair.item.card.name, "card") for pair in pairs)
    return [f"{number:0{digits}d}-{name}" for number, name in enumerate(names, 1)]
