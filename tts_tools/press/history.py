"""What has been printed, so that `--changed` can print only the rest.

A side is as it was printed if its design is the same, which holds across versions of the tool,
or else if it draws to the same pixels, which holds across edits that do not show.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.records import read_record
from tts_tools.press.history_v1 import version_1_keys
from tts_tools.press.impressions import Impression
from tts_tools.press.selection import Item
from tts_tools.render import Scene
from tts_tools.render.identity import design_key

_VERSION = 2


class _PrintedSide(msgspec.Struct, frozen=True):
    design: str
    impression: Impression


class _PrintedCard(msgspec.Struct):
    face: _PrintedSide | str
    """Text is a key of version 1."""
    back: _PrintedSide | str | None
    """None if only the front was printed."""
    copies: int


class _Record(msgspec.Struct):
    version: int = _VERSION
    cards: dict[str, _PrintedCard] = {}


class PrintHistory:
    """A missing or damaged record means that nothing has been printed."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / BOOKKEEPING / "printed.json"
        self._impressions: dict[object, Impression] = {}
        self._cards = (read_record(self._file, _Record) or _Record()).cards

    def missing(self, items: Sequence[Item]) -> list[Item]:
        """Every copy of a new or changed card, and the added copies of an unchanged one."""
        self._recognise(items)
        wanted = (replace(item, copies=item.copies - self._on_paper(item)) for item in items)
        return [item for item in wanted if item.copies > 0]

    def remember(self, items: Sequence[Item], impression: Callable[[Scene], Impression]) -> None:
        """Note that all of these are on paper now. Other cards keep their entries.

        `impression` is asked only about sides that were just printed.
        """

        def side(scene: Scene) -> _PrintedSide:
            return _PrintedSide(design_key(scene), impression(scene))

        for item in items:
            if item.copies > self._on_paper(item):
                back = side(item.back) if item.back else None
                self._cards[item.card.id] = _PrintedCard(side(item.face), back, item.copies)
        self._save()

    def _on_paper(self, item: Item) -> int:
        old = self._cards.get(item.card.id)
        if old is None or not _has_design(old.face, item.face):
            return 0
        return old.copies if not item.back or _has_design(old.back, item.back) else 0

    def _recognise(self, items: Sequence[Item]) -> None:
        """Give today's design to each printed side that still looks the same, and keep that."""
        before = msgspec.json.encode(self._cards)
        ids = {item.card.id for item in items}
        for item in items:
            # What was printed before the game had an id column is noted under the card's name.
            if item.card.label in self._cards and item.card.label not in ids:
                self._cards.setdefault(item.card.id, self._cards.pop(item.card.label))
            if old := self._cards.get(item.card.id):
                old.face = self._recognised(old.face, item.face)
                if old.back and item.back:
                    old.back = self._recognised(old.back, item.back)
        if msgspec.json.encode(self._cards) != before:
            self._save()

    def _recognised(self, old: _PrintedSide | str, scene: Scene) -> _PrintedSide | str:
        if isinstance(old, str):
            if old not in version_1_keys(scene):
                return old
            impression = Impression.quick(scene, 0)
        else:
            impression = old.impression
            if _has_design(old, scene):
                return old
            if not self._draws_as(scene, impression):
                return old
        return _PrintedSide(design_key(scene), impression)

    def _draws_as(self, scene: Scene, old: Impression) -> bool:
        if old.card != (scene.size.width, scene.size.height):
            return False
        key = scene.key, old.pixels, old.bleed, old.sketched
        if key not in self._impressions:
            self._impressions[key] = Impression.of(scene, old.pixels, old.bleed, old.sketched)
        return self._impressions[key] == old

    def _save(self) -> None:
        write_atomically(self._file, msgspec.json.encode(_Record(cards=self._cards)))


def _has_design(old: _PrintedSide | str | None, scene: Scene) -> bool:
    return isinstance(old, _PrintedSide) and old.design == design_key(scene)
