"""What has been printed, so that `--changed` can print only the rest."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from tts_tools.files import write_atomically
from tts_tools.output import BOOKKEEPING
from tts_tools.press.selection import Item


class _Printed(msgspec.Struct, frozen=True):
    face: str
    back: str | None
    """None if only the front was printed."""
    copies: int


class _Record(msgspec.Struct):
    version: int = 1
    cards: dict[str, _Printed] = {}


class History:
    """A missing or damaged record means that nothing has been printed."""

    def __init__(self, folder: Path, *, with_backs: bool) -> None:
        self._file = folder / BOOKKEEPING / "printed.json"
        self._with_backs = with_backs
        try:
            self._record = msgspec.json.decode(self._file.read_bytes(), type=_Record)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self._record = _Record()

    def missing(self, items: Sequence[Item]) -> list[Item]:
        """Every copy of a new or changed card, and the added copies of an unchanged one."""
        wanted = (replace(item, copies=item.copies - self._on_paper(item)) for item in items)
        return [item for item in wanted if item.copies > 0]

    def remember(self, items: Sequence[Item]) -> None:
        """Note that all of these are on paper now. Other cards keep their entries."""
        for item in self._lacking(items):
            back = item.back.key if self._with_backs else None
            self._record.cards[item.card.id] = _Printed(item.face.key, back, item.copies)
        write_atomically(self._file, msgspec.json.encode(self._record))

    def _lacking(self, items: Sequence[Item]) -> list[Item]:
        return [item for item in items if item.copies > self._on_paper(item)]

    def _on_paper(self, item: Item) -> int:
        old = self._record.cards.get(item.card.id)
        if old is None or old.face != item.face.key:
            return 0
        return old.copies if not self._with_backs or old.back == item.back.key else 0
