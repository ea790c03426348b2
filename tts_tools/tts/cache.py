"""Remembers which inputs made which picture, so that a rebuild draws only what changed.

The pictures themselves are the last build's output files, checked against their digests before
use. So the cache is one small index, which never outgrows the last build.
"""

from pathlib import Path

import msgspec

from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING, Output
from tts_tools.render.code_digest import drawing_code


class Entry(msgspec.Struct, frozen=True):
    name: str
    digest: str


class PictureCache:
    def __init__(self, output: Output, *, reuse: bool = True) -> None:
        self._output = output
        self._file = cache_file(output.root)
        self._earlier = self._read() if reuse else {}
        self._current: dict[str, Entry] = {}

    def get(self, key: str) -> Entry | None:
        """The picture made from these inputs, which is then kept in the output."""
        if key not in self._current:
            entry = self._earlier.get(key)
            if entry is None or not self._output.keep(entry.name, entry.digest):
                return None
            self._current[key] = entry
        return self._current[key]

    def put(self, key: str, entry: Entry) -> Entry:
        self._current[key] = entry
        return entry

    def save(self) -> None:
        if self._current != self._earlier:
            body = msgspec.json.encode(self._current, order="sorted")
            write_atomically(self._file, _seal(body) + b"\n" + body)

    def _read(self) -> dict[str, Entry]:
        try:
            seal, _, body = self._file.read_bytes().partition(b"\n")
            return msgspec.json.decode(body, type=dict[str, Entry]) if seal == _seal(body) else {}
        except (OSError, ValueError, RecursionError):
            return {}


def cache_file(folder: Path) -> Path:
    return folder / BOOKKEEPING / "cache"


def cache_key(*inputs: object) -> str:
    """A key for these plain values."""
    return digest(repr(inputs).encode())


def _seal(body: bytes) -> bytes:
    """Broken by damage to the index, and by any change to the code that draws."""
    return digest(drawing_code() + body).encode()
