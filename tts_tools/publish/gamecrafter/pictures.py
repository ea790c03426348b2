"""The game's pictures at the shop. Each is named by its content, sent once, and never removed."""

import time
from collections.abc import Iterable
from pathlib import Path

from tts_tools.base.digests import file_digest
from tts_tools.base.file_names import slug
from tts_tools.base.progress import Progress
from tts_tools.publish.gamecrafter.changes import ShopChanges
from tts_tools.publish.gamecrafter.connection import ShopObject

PROCESSING_PAUSES = (1, 2, 4, 8, 15)
_DIGITS = 16


class ShopPictures:
    def __init__(self, files: Iterable[Path]) -> None:
        self._digests = {file: file_digest(file)[:_DIGITS] for file in files}
        self._distinct = {digest: file for file, digest in reversed(self._digests.items())}
        self._ids: dict[str, str] = {}
        self._there_at_first: set[str] | None = None
        self.in_folder: set[str] = set()
        """The ids of all pictures that were ever sent for this game."""

    def id_of(self, file: Path) -> str | None:
        return self._ids.get(self._digests[file])

    def sent(self) -> tuple[Path, ...]:
        return self._files(self._ids.keys() - (self._there_at_first or set()))

    def skipped(self) -> tuple[Path, ...]:
        return self._files(self._there_at_first or set())

    def send(self, changes: ShopChanges, folder: str, progress: Progress) -> None:
        there = changes.listed("folder", folder, "files")
        self._ids = {_digest_in_name(each): each["id"] for each in there}
        if self._there_at_first is None:
            self._there_at_first = set(self._ids)
        missing = [(key, file) for key, file in self._distinct.items() if key not in self._ids]
        for done, (digest, file) in enumerate(reversed(missing), 1):
            name = f"{slug(file.stem.partition('[')[0])[:40]}-{digest}.png"
            fields = {"name": name, "folder_id": folder}
            if made := changes.make("this picture", "POST", "file", fields=fields, file=file):
                self._ids[digest] = made
            progress(done, len(missing))
        self.in_folder = {each["id"] for each in there} | set(self._ids.values())
        if missing and not changes.dry_run:
            _let_process(changes, folder)

    def _files(self, digests: set[str]) -> tuple[Path, ...]:
        return tuple(sorted(file for key, file in self._distinct.items() if key in digests))


def _let_process(changes: ShopChanges, folder: str) -> None:
    """The shop may not take a picture for a card before it has read the picture's size."""
    for pause in PROCESSING_PAUSES:
        if all(f.get("status") != "Processing" for f in changes.listed("folder", folder, "files")):
            return
        time.sleep(pause)


def _digest_in_name(file: ShopObject) -> str:
    """The shop keeps a digest too, but does not say how it is written."""
    return str(file["name"]).removesuffix(".png")[-_DIGITS:]
