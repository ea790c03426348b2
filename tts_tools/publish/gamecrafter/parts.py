"""Compares the game's parts at the shop with those that are wanted, and mends the difference."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tts_tools.base.batches import batches
from tts_tools.base.problems import Problem, warning
from tts_tools.publish.gamecrafter.changes import ShopChanges
from tts_tools.publish.gamecrafter.connection import ShopObject, TurnedAwayError
from tts_tools.publish.gamecrafter.pictures import ShopPictures
from tts_tools.publish.gamecrafter.record import ShopRecord
from tts_tools.publish.gamecrafter.wanted import MEMBERS, Wanted, list_name

_CARDS_A_CALL = 100
_SIDES = ("face", "back", *(f"side{number}" for number in range(1, 7)))


@dataclass(frozen=True, slots=True)
class _ShopList:
    kind: str
    """Of what is in it."""
    parent_kind: str
    parent: str
    name: str
    parent_field: str
    inside: str = ""
    """The set's name, to show."""

    def shown(self, name: str) -> str:
        return f'"{name}" in "{self.inside}"' if self.inside else f'"{name}"'


class ShopParts:
    def __init__(self, changes: ShopChanges, pictures: ShopPictures, record: ShopRecord) -> None:
        self.done: dict[tuple[str, str], None] = {}
        """Each as "add", "change" or "remove", and what."""
        self.warnings: list[Problem] = []
        self._changes = changes
        self._pictures = pictures
        self._record = record
        self._posted: set[tuple[str, str]] = set()
        """The parent and name of all that this run has asked the shop to make."""
        self._seen: set[str] = set()

    def mend(self, game: str, parts: Sequence[Wanted]) -> None:
        self.warnings, lists = [], defaultdict(list)
        for part in parts:
            name = list_name(part.kind, str(part.fields["identity"]))
            lists[name].append(part)
            self._record.lists[name] = part.kind
        for name, kind in self._record.lists.items():
            self._mend_list(_ShopList(kind, "game", game, name, "game_id"), lists[name])

    def _mend_list(self, place: _ShopList, wanted: Sequence[Wanted]) -> bool:
        """Whether nothing but what is wanted is left in it."""
        there = self._changes.listed(place.parent_kind, place.parent, place.name)
        pairs, others = self._paired(place, wanted, there)
        for each in (each for each in there if each["id"] not in self._seen):
            self._seen.add(each["id"])
            if self._has_our_picture(each) and (place.parent, each["name"]) in self._posted:
                self._record.made.add(each["id"])
                self.done["add", place.shown(each["name"])] = None
        kept = [each for each in others if not self._remove(place, each)]
        missing = []
        for one in wanted:
            if (found := pairs.get(one.name)) is None:
                missing.append(one)
            elif found["id"] in self._record.made or self._has_our_picture(found):
                self._record.made.add(found["id"])
                self._change(place, one, found)
                self._mend_members(place.kind, found["id"], one.name, one.members)
            else:
                self._warn(
                    f"{place.shown(one.name)} was made by hand at the shop, so it was not updated. "
                    "To have tts-tools keep it, delete it there and run this again."
                )
        self._add(place, missing)
        return not kept

    def _mend_members(self, kind: str, id: str, name: str, members: Sequence[Wanted]) -> bool:
        if kind not in MEMBERS:
            return True
        member_kind, listed_as, field = MEMBERS[kind]
        return self._mend_list(_ShopList(member_kind, kind, id, listed_as, field, name), members)

    def _paired(
        self, place: _ShopList, wanted: Sequence[Wanted], there: list[ShopObject]
    ) -> tuple[dict[str, ShopObject], list[ShopObject]]:
        """By name, and then by picture, since the shop may have tidied a name. And the rest."""
        pairs: dict[str, ShopObject] = {}
        for by_name in (True, False):
            found = defaultdict(list)
            for each in sorted(there, key=lambda each: each["id"] not in self._record.made):
                mark = each["name"] if by_name else each.get("face_id")
                found[mark, None if place.inside else each.get("identity")].append(each)
            for one in (one for one in wanted if one.name not in pairs):
                face = one.pictures.get("face")
                mark = one.name if by_name else face and self._pictures.id_of(face)
                if mark and (alike := found[mark, one.fields.get("identity")]):
                    pairs[one.name] = alike.pop(0)
            taken = {each["id"] for each in pairs.values()}
            there = [each for each in there if each["id"] not in taken]
        return pairs, there

    def _has_our_picture(self, found: ShopObject) -> bool:
        shown = next(filter(None, (found.get(f"{side}_id") for side in _SIDES)), None)
        return shown in self._pictures.in_folder

    def _fields(self, one: Wanted) -> dict[str, str | int] | None:
        """None if the shop has refused one of its pictures."""
        ids = {
            f"{side}_id": self._pictures.id_of(file) or "" for side, file in one.pictures.items()
        }
        return {**one.fields, **ids} if all(ids.values()) else None

    def _change(self, place: _ShopList, one: Wanted, found: ShopObject) -> None:
        wanted = self._fields(one) or {}
        fields = {key: value for key, value in wanted.items() if str(found.get(key)) != str(value)}
        # The designer approved the old picture, and has not seen the new one.
        fields |= {f"has_proofed_{side}": 0 for side in _SIDES if f"{side}_id" in fields}
        what = place.shown(one.name)
        if fields and self._changes.make(what, "PUT", place.kind, found["id"], fields=fields):
            self.done["change", what] = None

    def _add(self, place: _ShopList, missing: Sequence[Wanted]) -> None:
        ready = [(one, fields) for one in missing if (fields := self._fields(one))]
        fresh = [(one, f) for one, f in ready if (place.parent, one.name) not in self._posted]
        if place.kind == "card" and len(fresh) > 1 and not self._changes.dry_run:
            self._add_in_bulk(place, [{"name": one.name, **fields} for one, fields in fresh])
            return
        for one, fields in ready:
            what = place.shown(one.name)
            fields |= {"name": one.name, place.parent_field: place.parent}
            with self._posting(place, [one.name]):
                made = self._changes.make(what, "POST", place.kind, fields=fields)
            if made:
                self._record.made.add(made)
                self.done["add", what] = None
                self._mend_members(place.kind, made, one.name, one.members)

    def _add_in_bulk(self, deck: _ShopList, cards: list[dict[str, str | int]]) -> None:
        """The answer is not trusted. The next look finds those left out, and each goes alone."""
        for some in batches(cards, _CARDS_A_CALL):
            with self._posting(deck, (str(card["name"]) for card in some)):
                self._changes.attempt("deck", deck.parent, "bulk-cards", cards=json.dumps(some))

    @contextmanager
    def _posting(self, place: _ShopList, names: Iterable[str]) -> Iterator[None]:
        new = {(place.parent, name) for name in names} - self._posted
        self._posted |= new
        try:
            yield
        except TurnedAwayError:
            self._posted -= new
            raise

    def _remove(self, place: _ShopList, found: ShopObject) -> bool:
        what = place.shown(found["name"])
        if not (found["id"] in self._record.made and self._has_our_picture(found)):
            self._warn(
                f"{what} is at the shop but not in your game. tts-tools has no record of making "
                "it as it is, so it stays, and would be printed. Delete it there if it should go."
            )
            return False
        is_empty = self._mend_members(place.kind, found["id"], found["name"], ())
        if is_empty and self._changes.make(what, "DELETE", place.kind, found["id"]):
            self.done["remove", what] = None
            return True
        return False

    def _warn(self, message: str) -> None:
        self.warnings.append(warning("not-ours-at-shop", message))
