"""What the tool has made at the shop. Nothing else there is ever removed."""

from pathlib import Path

import msgspec

from tts_tools.base.files import write_atomically
from tts_tools.base.records import read_record


class ShopRecord(msgspec.Struct):
    title: str
    game: str = ""
    """Its id, by which it is found after the designer renames it at the shop."""
    made: set[str] = msgspec.field(default_factory=set)
    lists: dict[str, str] = msgspec.field(default_factory=dict)
    """The game's lists that parts were put in, each with the kind of part."""
    version: int = 1

    def save(self, path: Path) -> None:
        write_atomically(path, msgspec.json.encode(self, order="deterministic"))


def shop_record(path: Path, title: str) -> ShopRecord:
    """A game with a new name starts afresh: it may be a copy, and the first must not change."""
    record = read_record(path, ShopRecord)
    return record if record and record.title == title else ShopRecord(title)
