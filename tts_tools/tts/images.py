"""A build's images: drawn or reused, named by their content, and given an address."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PIL import Image

from tts_tools.base.digests import file_digest
from tts_tools.base.file_names import slug
from tts_tools.base.output import Output
from tts_tools.base.progress import Progress
from tts_tools.base.workers import core_count, run_all
from tts_tools.compile.sheets import SheetPicture
from tts_tools.game.model import Game
from tts_tools.tts.cache import Entry, PictureCache, cache_key
from tts_tools.tts.local_address import address_of
from tts_tools.tts.painting import SheetTask, paint_sheet, paint_sheets, save_image

FOLDER = "images"
HASH_LENGTH = 16

_MOST_THREADS = 4
"""About a quarter of drawing is Python, which one thread runs at a time."""
_CARDS_A_PROCESS = 150


class ImageStore:
    """`known` maps file names to the addresses that a host gave them."""

    def __init__(
        self,
        game: Game,
        output: Output,
        cache: PictureCache,
        base_url: str | None,
        known: Mapping[str, str],
    ) -> None:
        self._game = game
        self._output = output
        self._cache = cache
        self._base_url = base_url
        self._known = known
        self._names: dict[str, str] = {}

    @property
    def files(self) -> dict[Path, str]:
        """Each image that has been given an address, with that address."""
        return dict(sorted((self._output.root / name, url) for url, name in self._names.items()))

    def address(self, entry: Entry) -> str:
        path = self._output.root / entry.name
        if self._base_url:
            url = f"{self._base_url.rstrip('/').replace(' ', '%20')}/{path.name}"
        else:
            url = self._known.get(path.name) or address_of(path)
        self._names[url] = entry.name
        return url

    def open(self, url: str) -> Image.Image:
        return Image.open(self._output.readable(self._names[url]))

    def image(self, label: str, key: str, draw: Callable[[], Image.Image]) -> Entry:
        """A picture that is not a sheet. `key` stands for all that `draw` depends on."""

        def write(file: Path) -> str:
            picture = draw()
            image_format = "jpeg" if picture.mode == "RGB" else "png"
            save_image(picture, file, image_format)
            return image_format

        return self.file(label, key, write)

    def file(self, label: str, key: str, write: Callable[[Path], str]) -> Entry:
        """Anything that is named and hosted as a picture is. `write` returns its format."""
        key = cache_key(self._game.key, label, key)
        if entry := self._cache.get(key):
            return entry
        file_format = write(scratch := self._output.scratch())
        digest = file_digest(scratch)
        return self._cache.put(key, Entry(self._place(scratch, label, digest, file_format), digest))

    def sheets(
        self,
        pictures: Sequence[SheetPicture],
        jobs: int | None,
        progress: Progress,
    ) -> list[Entry]:
        """An entry for each picture. Those that the cache lacks are drawn, on several cores."""
        settings = self._game.settings.sheets
        keys = [self._sheet_key(picture) for picture in pictures]
        missing = {k: p for k, p in zip(keys, pictures, strict=True) if not self._cache.get(k)}
        # The largest first, so that the processes finish together.
        order = sorted(missing, key=lambda key: -len(missing[key].cells))
        tasks = [
            SheetTask(each.grid, each.cells, settings, self._output.scratch(), each.form)
            for each in map(missing.__getitem__, order)
        ]
        results = _paint(tasks, core_count(jobs), progress)
        for key, task, digest in zip(order, tasks, results, strict=True):
            name = self._place(task.file, missing[key].label, digest, settings.format)
            self._cache.put(key, Entry(name, digest))
        return [entry for key in keys if (entry := self._cache.get(key))]

    def _sheet_key(self, picture: SheetPicture) -> str:
        settings = self._game.settings.sheets
        cells = [(slot, scene.key) for slot, scene in picture.cells]
        encoding = settings.format, settings.quality
        return cache_key(self._game.key, picture.label, picture.form, picture.grid, cells, encoding)

    def _place(self, scratch: Path, label: str, digest: str, image_format: str) -> str:
        name = f"{FOLDER}/{file_name(self._game, label, digest, image_format)}"
        self._output.adopt(name, scratch, digest)
        return name


def file_name(game: Game, label: str, digest: str, image_format: str) -> str:
    """The game caches an address for ever, so a changed picture needs a new name."""
    stem = f"{slug(game.key, 'game')[:24]}-{slug(label)[:24]}-{digest[:HASH_LENGTH]}"
    return f"{stem}.{'jpg' if image_format == 'jpeg' else image_format}"


def _paint(tasks: Sequence[SheetTask], cores: int, progress: Progress) -> list[str]:
    """Processes where there are cards enough for as many of them as there would be threads."""
    threads = min(cores, _MOST_THREADS)
    processes = min(cores, sum(len(task.cells) for task in tasks) // _CARDS_A_PROCESS)
    if processes >= threads > 1:
        return run_all(paint_sheet, tasks, processes, progress)
    return paint_sheets(tasks, threads, progress)
