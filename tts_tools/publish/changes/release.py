"""Today's release beside the one before it, for a package and for the site alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tts_tools.base.problems import Problem, ProblemError, plural, warning
from tts_tools.publish.changes.comparing import CardChange, compare
from tts_tools.publish.changes.earlier_faces import KeptFaces, faces_in_package, small_face
from tts_tools.publish.changes.notes import change_notes, first_notes
from tts_tools.publish.changes.snapshots import History, read_package, snapshot
from tts_tools.publish.shown_cells import ShownCells
from tts_tools.render import Renderer, Scene

PACKAGES, SITES = "packaged", "site-released"
MOST_PAIRS = 36


@dataclass(frozen=True, slots=True)
class FacePair:
    change: CardChange
    name: str
    before: Image.Image
    after: Scene


class Release:
    """It follows `since`, or else the last different one of its `kind`, or else of the packages."""

    def __init__(
        self, renderer: Renderer, shown: ShownCells, folder: Path, kind: str, since: Path | None
    ) -> None:
        game = renderer.game
        self.now, self._folder, self._since = snapshot(game, renderer, shown), folder, since
        self._scenes = {card.id: renderer.scene(card) for card in game.cards_in_play}
        self._history = History(folder, kind, self.now)
        self._history.before = self._history.before or History(folder, PACKAGES, self.now).before
        self._kept = [KeptFaces(folder, name) for name in dict.fromkeys((kind, PACKAGES))]
        before = read_package(since) if since else self._history.before
        former = {card.id: card.former_names for card in game.cards_in_play}
        self.changes = compare(before, self.now, former) if before else None
        self.notes = (
            change_notes(game.tr, self.now, self.changes)
            if self.changes
            else first_notes(game, self.now)
        )
        self.problems: list[Problem] = []
        self.pairs = self._pairs()

    def remember(self, small: Callable[[Scene], Image.Image] = small_face) -> None:
        """Call it once the release is in place."""
        kept, before = self._kept[0], self._history.before
        self._history.remember()
        for pair in () if self._since else self.pairs:
            if before and not kept.file(before, pair.change.old_id).exists():
                kept.put(before, pair.change.old_id, pair.before)
        for card_id, scene in self._scenes.items():
            if not kept.file(self.now, card_id).exists():
                kept.put(self.now, card_id, small(scene))
        kept.keep_only(self.now, *filter(None, [before]))

    def _pairs(self) -> list[FacePair]:
        """Cards whose words changed come before those that only look different."""
        if self.changes is None:
            return []
        before = self.changes.before

        def has_a_new_face(card: CardChange) -> bool:
            old, new = before.cards[card.old_id].picture, self.now.cards[card.id].picture
            return old.partition(" ")[0] != new.partition(" ")[0]

        changed = filter(has_a_new_face, self.changes.cards)
        cards = sorted(changed, key=lambda card: not (card.cells or card.is_renamed))[:MOST_PAIRS]
        faces = self._earlier_faces({card.old_id for card in cards})
        if lost := sum(card.old_id not in faces for card in cards):
            cause = (
                "that zip holds no separate picture of them"
                if self._since
                else "the earlier package is gone. If you have its zip, name it with --since"
            )
            message = f"No before-and-after picture of {plural(lost, 'changed card')}: {cause}."
            self.problems.append(warning("no-earlier-picture", message, self._since))
        return [
            FacePair(card, self.now.name_of(card.id), faces[card.old_id], self._scenes[card.id])
            for card in cards
            if card.old_id in faces
        ]

    def _earlier_faces(self, ids: set[str]) -> dict[str, Image.Image]:
        assert self.changes
        before = self.changes.before
        faces = faces_in_package(self._since, ids) if self._since and ids else {}
        for kept in self._kept:
            faces |= {i: face for i in ids - faces.keys() if (face := kept.get(before, i))}
        # Release 0.1 kept no faces, but its last zip may still be here.
        for archive in sorted(self._folder.glob("*workshop.zip")) if ids - faces.keys() else ():
            with suppress(ProblemError, OSError):
                held = read_package(archive).cards
                same = {i for i in ids if i in held and held[i].picture == before.cards[i].picture}
                faces = faces_in_package(archive, same) | faces
        return faces
