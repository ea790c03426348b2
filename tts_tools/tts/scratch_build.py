"""A build that is only looked at, so that the designer's own build stays as it is."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tts_tools.base.digests import file_digest
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.reach import leads_out
from tts_tools.compile import Compiled
from tts_tools.tts import images
from tts_tools.tts.build import BuildOptions, Built, build_game
from tts_tools.tts.cache import cache_file


@contextmanager
def scratch_build(
    compiled: Compiled, output_root: Path, options: BuildOptions, progress: Progress = no_progress
) -> Iterator[Built]:
    """Its files last as long as the block. Pictures are reused from the build in `output_root`."""
    with tempfile.TemporaryDirectory(prefix="tts-tools-", ignore_cleanup_errors=True) as name:
        root = Path(name).resolve()
        with suppress(OSError):  # What could not be copied is drawn.
            _copy_pictures(*map(compiled.game.results_folder, (output_root, root)))
        yield build_game(compiled, root, options, progress)


def _copy_pictures(build: Path, scratch: Path) -> None:
    """Only those that still hold what their names say, which no build has cause to replace."""
    if not cache_file(build).is_file() or leads_out(cache_file(build), build):
        return
    cache_file(scratch).parent.mkdir(parents=True)
    shutil.copyfile(cache_file(build), cache_file(scratch))
    (scratch / images.FOLDER).mkdir()
    for image in (build / images.FOLDER).iterdir():
        is_plain = image.is_file() and not leads_out(image, build)
        if is_plain and file_digest(image).startswith(image.stem.rpartition("-")[2]):
            shutil.copyfile(image, scratch / images.FOLDER / image.name)
