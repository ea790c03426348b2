"""A folder that the user publishes, such as a GitHub Pages checkout."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tts_tools.base.files import file_problem, write_atomically
from tts_tools.base.problems import ProblemError
from tts_tools.publish.hosting.host import Stored


class FolderHost:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self.name = str(self._folder)

    def survey(self, images: Sequence[Path]) -> Mapping[Path, Stored]:
        return {image: self._stored(image) for image in images}

    def put(self, image: Path) -> None:
        try:
            write_atomically(self._folder / image.name, image.read_bytes())
        except OSError as failure:
            raise ProblemError(file_problem(failure, self._folder)) from None

    def _stored(self, image: Path) -> Stored:
        copy = self._folder / image.name
        if not copy.is_file():
            return Stored.NOTHING
        ours, theirs = image.read_bytes(), copy.read_bytes()
        if ours == theirs:
            return Stored.SAME
        # The start of ours is a copy that was cut short.
        return Stored.NOTHING if ours.startswith(theirs) else Stored.OTHER
