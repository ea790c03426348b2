"""A site's files. Pictures are named by what they show, so no cache serves an old one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from tts_tools.base.batches import batches
from tts_tools.base.digests import digest
from tts_tools.base.output import Output
from tts_tools.base.progress import Progress
from tts_tools.base.workers import process_count, run_all
from tts_tools.publish.changes.earlier_faces import FACE_PIXELS, face_pixels, small_face
from tts_tools.render import Scene, draw
from tts_tools.render.outlines import polygon
from tts_tools.render.paint.inspection import is_svg, size_to_draw
from tts_tools.render.paint.pictures import scaled
from tts_tools.render.paint.symbols import symbol_picture
from tts_tools.render.rulebook.theme import INK
from tts_tools.render.scene import Asset, Symbol
from tts_tools.tts.thumbnails import encoded

_LARGE, _ILLUSTRATION, _ICON = 1040, 1600, 72
_FACES_A_TASK = 8


class SitePicture(NamedTuple):
    path: str
    width: int
    height: int
    small: str = ""
    outline: str = ""
    """As CSS, since the file itself has square corners."""


class SiteFiles:
    def __init__(self, output: Output, folder: str) -> None:
        self._output, self._folder = output, folder
        self._names = {"index.html": None}
        self._faces: dict[str, tuple[Scene, SitePicture]] = {}
        self._others: dict[Asset | Symbol, SitePicture] = {}

    @property
    def written(self) -> list[Path]:
        """`index.html` first."""
        return [self._output.root / self._folder / name for name in self._names]

    def stage(self, name: str) -> Path:
        self._names[name] = None
        return self._output.stage(f"{self._folder}/{name}")

    def write(self, name: str, data: bytes) -> None:
        self.stage(name).write_bytes(data)

    def face(self, scene: Scene) -> SitePicture:
        """It is drawn by `draw_faces`."""
        if scene.key not in self._faces:
            stem, size = f"pictures/{scene.key[:16]}", face_pixels(scene, _LARGE)
            picture = SitePicture(f"{stem}.jpg", *size, f"{stem}-small.jpg", _outline(scene))
            self._faces[scene.key] = scene, picture
        return self._faces[scene.key][1]

    def draw_faces(self, jobs: int | None, progress: Progress) -> None:
        work = [(s, self.stage(p.path), self.stage(p.small)) for s, p in self._faces.values()]
        tasks = batches(work, _FACES_A_TASK)
        run_all(_draw_some, tasks, process_count(jobs, 2 * len(work)), progress)

    def small_face(self, scene: Scene) -> Image.Image:
        """Once the files are in place."""
        if scene.key not in self._faces:
            return small_face(scene)
        with Image.open(self._output.root / self._folder / self.face(scene).small) as face:
            return face.convert("RGB")

    def illustration(self, asset: Asset) -> SitePicture:
        """Drawn anew, so that neither a camera's notes nor an SVG's scripts go out."""
        if asset not in self._others:
            width, height = size_to_draw(asset) or (1, 1)
            scale = min(_ILLUSTRATION / max(width, height), 3 if is_svg(asset) else 1)
            size = max(round(width * scale), 1), max(round(height * scale), 1)
            self._others[asset] = self.picture(scaled(asset, size))
        return self._others[asset]

    def icon(self, symbol: Symbol) -> SitePicture:
        if symbol not in self._others:
            self._others[symbol] = self.picture(symbol_picture(symbol, _ICON, INK))
        return self._others[symbol]

    def picture(self, image: Image.Image) -> SitePicture:
        kind, suffix = ("JPEG", "jpg") if image.mode == "RGB" else ("PNG", "png")
        data = encoded(Image.frombytes(image.mode, image.size, image.tobytes()), kind)
        self.write(name := f"pictures/{digest(data)[:16]}.{suffix}", data)
        return SitePicture(name, *image.size, name)


def _outline(scene: Scene) -> str:
    width, height = scene.size.width, scene.size.height
    if scene.cut.shape == "rectangle":
        radius = scene.cut.radii[0]
        return f"border-radius:{radius / width:.1%}/{radius / height:.1%}"
    if scene.cut.shape == "circle":
        return "border-radius:50%"
    points = (f"{x / width:.1%} {y / height:.1%}" for x, y in polygon(scene.cut, width, height))
    return f"clip-path:polygon({','.join(points)})"


def _draw_some(work: Sequence[tuple[Scene, Path, Path]]) -> None:
    for scene, large, small in work:
        image = draw(scene, face_pixels(scene, _LARGE))
        image.save(large, "JPEG", quality=88, subsampling=0)
        reduced = ImageOps.contain(image, (FACE_PIXELS, FACE_PIXELS), Image.Resampling.LANCZOS)
        reduced.save(small, "JPEG", quality=86)
