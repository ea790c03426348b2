"""How cards looked in an earlier release: from the faces kept then, or cut from its zip."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec
from PIL import Image

from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.reach import leads_out
from tts_tools.publish.changes.snapshots import LARGEST_FILE, ZIP_FAULTS, Snapshot
from tts_tools.render import Scene, draw
from tts_tools.tts.objects import walk

FACE_PIXELS = 520
_PICTURE_FAULTS = (OSError, ValueError, Image.DecompressionBombError)
_ODD_CONTENT = (*ZIP_FAULTS, *_PICTURE_FAULTS, TypeError, AttributeError, ZeroDivisionError)


def face_pixels(scene: Scene, longest: int = FACE_PIXELS) -> tuple[int, int]:
    scale = longest / max(scene.size.width, scene.size.height)
    return max(round(scene.size.width * scale), 1), max(round(scene.size.height * scale), 1)


def small_face(scene: Scene) -> Image.Image:
    return draw(scene, face_pixels(scene))


class KeptFaces:
    """A small picture of each face in the releases that a `History` holds."""

    def __init__(self, folder: Path, name: str) -> None:
        self._root, self._folder = folder, folder / BOOKKEEPING / f"{name}-faces"

    def file(self, state: Snapshot, card_id: str) -> Path:
        face = state.cards[card_id].picture.partition(" ")[0]
        return self._folder / f"{digest(face.encode())[:24]}.jpg"

    def get(self, state: Snapshot, card_id: str) -> Image.Image | None:
        file = self.file(state, card_id)
        with suppress(*_PICTURE_FAULTS):
            if not leads_out(file, self._root):
                return Image.open(io.BytesIO(file.read_bytes()), formats=["JPEG"]).convert("RGB")
        return None

    def put(self, state: Snapshot, card_id: str, face: Image.Image) -> None:
        if not leads_out(file := self.file(state, card_id), self._root):
            face.save(data := io.BytesIO(), "JPEG", quality=88)
            write_atomically(file, data.getvalue())

    def keep_only(self, *states: Snapshot) -> None:
        wanted = {self.file(state, card_id) for state in states for card_id in state.cards}
        for file in self._folder.glob(f"{'[0-9a-f]' * 24}.jpg"):
            if file not in wanted and not leads_out(file, self._root):
                file.unlink(missing_ok=True)


def faces_in_package(archive: Path, ids: set[str]) -> dict[str, Image.Image]:
    """Of those cards and flat pieces that its saves and pictures hold."""
    faces: dict[str, Image.Image] = {}
    with suppress(*_ODD_CONTENT), zipfile.ZipFile(archive) as zipped:
        places: dict[str, dict[str, tuple[int, int, int, bool]]] = {}
        for card_id, item in _objects(zipped, ids):
            with suppress(*_ODD_CONTENT):
                address, place = _place(item)
                name = unquote(address).replace("\\", "/").rpartition("/")[2]
                places.setdefault(name, {})[card_id] = place
        for name, cells in places.items():
            with suppress(*_ODD_CONTENT), zipped.open(f"images/{name}") as file:
                sheet = Image.open(io.BytesIO(file.read(LARGEST_FILE)), formats=["JPEG", "PNG"])
                faces |= {card_id: _cell(sheet, *place) for card_id, place in cells.items()}
    return faces


def _objects(zipped: zipfile.ZipFile, ids: set[str]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The game may have had another name, and a name or an id may hold a slash."""
    for name in (name for name in zipped.namelist() if name.endswith(".json")):
        with zipped.open(name) as file:
            objects = msgspec.json.decode(file.read(LARGEST_FILE))["ObjectStates"]
        for item in walk(objects):
            parts = item.get("GMNotes", "").split("/")
            tails = ("/".join(parts[start:]) for start in range(1, len(parts)))
            if card_id := next(filter(ids.__contains__, tails), None):
                yield card_id, item


def _place(item: Mapping[str, Any]) -> tuple[str, tuple[int, int, int, bool]]:
    if "CustomDeck" not in item:
        return item["CustomImage"]["ImageURL"], (0, 1, 1, False)
    index, slot = divmod(item["CardID"], 100)
    sheet = item["CustomDeck"][str(index)]
    return sheet["FaceURL"], (slot, sheet["NumWidth"], sheet["NumHeight"], item["SidewaysCard"])


def _cell(sheet: Image.Image, slot: int, columns: int, rows: int, sideways: bool) -> Image.Image:
    width, height = sheet.width // columns, sheet.height // rows
    row, column = divmod(slot, columns)
    face = sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
    face.thumbnail((FACE_PIXELS, FACE_PIXELS))
    return (face.transpose(Image.Transpose.ROTATE_270) if sideways else face).convert("RGB")
