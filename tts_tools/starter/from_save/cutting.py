"""Cuts each face and back out of its picture, and writes it as a file of the new game."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from tts_tools.base.digests import digest
from tts_tools.base.file_names import native_slug
from tts_tools.base.progress import Progress
from tts_tools.game.piece_types import HEX_HEIGHT
from tts_tools.game.sizes import CardSize
from tts_tools.starter.from_save.contents import Cutout, FoundRow
from tts_tools.starter.from_save.finding import PictureFinder, PictureNotFoundError
from tts_tools.starter.from_save.measuring import Measurer
from tts_tools.tts.painting import DIE_FLAT, UPSIDE_DOWN_DIE_SLOTS

_LONGEST_SIDE = 5900


@dataclass(slots=True)
class CutPictures:
    faces: dict[FoundRow, str] = field(default_factory=dict)
    backs: dict[FoundRow, str] = field(default_factory=dict)
    sizes: dict[FoundRow, CardSize] = field(default_factory=dict)
    missing: dict[str, tuple[str, list[FoundRow]]] = field(default_factory=dict)
    """By address: why, and what wears it."""


class Cutter:
    """One picture is open at a time. Faces come first, since they give their backs a shape."""

    def __init__(self, finder: PictureFinder, measurer: Measurer, folder: Path) -> None:
        self._finder, self._measurer, self._folder = finder, measurer, folder
        self._cut = CutPictures()
        self._files: dict[object, str] = {}
        self._names: Counter[str] = Counter()

    def cut(self, items: Iterable[FoundRow], progress: Progress) -> CutPictures:
        faces: dict[str, list[tuple[FoundRow, Cutout]]] = defaultdict(list)
        backs: dict[str, list[tuple[FoundRow, Cutout]]] = defaultdict(list)
        for item in items:
            faces[item.face.address].append((item, item.face))
            if item.back and item.back != item.face:
                backs[item.back.address].append((item, item.back))
        jobs = [(True, *job) for job in faces.items()] + [(False, *job) for job in backs.items()]
        for done, (is_face, address, wanted) in enumerate(jobs, 1):
            self._cut_picture(address, wanted, is_face)
            progress(done, len(jobs))
        self._cut.backs |= {i: file for i, file in self._cut.faces.items() if i.back == i.face}
        return self._cut

    def _cut_picture(
        self, address: str, wanted: list[tuple[FoundRow, Cutout]], is_face: bool
    ) -> None:
        try:
            if address in self._cut.missing:
                raise PictureNotFoundError
            found = self._finder.find(address)
        except PictureNotFoundError as failure:
            self._miss(address, str(failure), [item for item, _ in wanted])
            return
        for item, cutout in wanted:
            if (cell := _cell(found.image, cutout, item)) is None:
                self._miss(address, "a card lies outside its grid", [item])
                continue
            if is_face:
                self._cut.sizes[item] = self._measurer.size(item, cell.width / cell.height)
            size, files = self._cut.sizes[item], self._cut.faces if is_face else self._cut.backs
            key = cutout, size, item.kind, item.shape, item.sideways
            if key not in self._files:
                shared = len(wanted) > 1 and cutout.columns * cutout.rows == 1
                stem = (item.pile if shared and not is_face else item.name) or item.pile
                name = f"{'faces' if is_face else 'backs'}/{native_slug(stem, item.type)}"
                self._files[key] = self._write(_shaped(cell, size), name, found.is_jpeg)
            files[item] = self._files[key]

    def _miss(self, address: str, reason: str, items: list[FoundRow]) -> None:
        for item in items:
            if item not in self._cut.sizes:
                self._cut.sizes[item] = self._measurer.size(item, None)
        self._cut.missing.setdefault(address, (reason, []))[1].extend(items)

    def _write(self, image: Image.Image, stem: str, is_jpeg: bool) -> str:
        """Equal pictures share a file, so that cards with one back are known to have one."""
        if (pixels := (image.size, digest(image.tobytes()))) not in self._files:
            self._names[stem] += 1
            number = f"_{self._names[stem]}" if self._names[stem] > 1 else ""
            name = f"art/{stem}{number}.{'jpg' if is_jpeg else 'png'}"
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            # Without whatever else the stranger's file held.
            image.info.clear()
            options = {"quality": 95, "subsampling": 0} if is_jpeg else {"compress_level": 3}
            image.save(self._folder / name, None, **options)
            self._files[pixels] = name
        return self._files[pixels]


def _cell(picture: Image.Image, cutout: Cutout, item: FoundRow) -> Image.Image | None:
    """Upright, and only the part that the game shows."""
    columns, rows = cutout.columns, cutout.rows
    if not (0 < columns <= picture.width and 0 < rows <= picture.height):
        return None
    if cutout.slot >= columns * rows:
        return None
    row, column = divmod(cutout.slot, columns)
    width, height = picture.width / columns, picture.height / rows
    shown = (DIE_FLAT, DIE_FLAT) if item.type == "die" else (1.0, 1.0)
    if item.kind == "Custom_Tile" and item.shape == "hex" and not item.stretch:
        shown = 1.0, HEX_HEIGHT
    left, top = (column + (1 - shown[0]) / 2) * width, (row + (1 - shown[1]) / 2) * height
    x, y = round(left), round(top)
    size = max(1, int(width * shown[0])), max(1, int(height * shown[1]))
    cell = picture.crop((x, y, min(x + size[0], picture.width), min(y + size[1], picture.height)))
    if item.type == "die" and cutout.slot in UPSIDE_DOWN_DIE_SLOTS:
        return cell.transpose(Image.Transpose.ROTATE_180)
    if item.sideways and cell.height > cell.width:
        return cell.transpose(Image.Transpose.ROTATE_270)
    return cell


def _shaped(cell: Image.Image, size: CardSize) -> Image.Image:
    """Stretched as the game stretches it. Any other shape would be cropped, or taken for bleed."""
    scale = min(
        max(cell.width / size.width, cell.height / size.height),
        min(_LONGEST_SIDE, 1.5 * max(cell.size)) / max(size.width, size.height),
    )
    wanted = max(1, round(size.width * scale)), max(1, round(size.height * scale))
    is_near = all(abs(a - b) <= 1 for a, b in zip(wanted, cell.size, strict=True))
    return cell if is_near else cell.resize(wanted, Image.Resampling.LANCZOS)
