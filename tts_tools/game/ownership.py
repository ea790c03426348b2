"""Whose results lie in a place, so that two games of one name do not replace each other's."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import msgspec

from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING, Output
from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.records import read_record
from tts_tools.game.model import Game

_SHEET_ID = re.compile(r"/d/(?:e/)?([\w-]+)")


class _Owner(msgspec.Struct):
    file: str = ""
    """The game's settings or spreadsheet. While it is there, the game has not moved."""
    folder: str = ""
    nearby: str = ""
    """The folder as seen from the results, which holds when both are moved or copied together."""
    link: str = ""
    """For a game that is only a link: a digest, since whoever has the link can read the sheet."""


class GameOutput(Output):
    """An `Output` in `build/<key>/`. All of a game's jobs there share one record of its owner.

    The results of a game that is still where it was are refused. Those of one that has gone, as a
    moved or renamed one has, are taken over, with a warning in `problems`.
    """

    def __init__(
        self, game: Game, root: Path, job: str, *, prune: bool = True, protect_edits: bool = False
    ) -> None:
        super().__init__(root, job, prune=prune, protect_edits=protect_edits)
        self.problems: list[Problem] = []
        self._game = game
        self._owner = _owner_of(game, self.root)

    def __enter__(self) -> Self:
        super().__enter__()
        try:
            self._check_owner()
        except BaseException as failure:
            self.__exit__(type(failure), failure, None)
            raise
        return self

    @property
    def _record(self) -> Path:
        return self.root / BOOKKEEPING / "owner.json"

    @property
    def _place(self) -> Path:
        """What a user deletes to give the place up."""
        return self.root

    def _saves(self) -> Iterable[Path]:
        return filter(Path.is_file, self.root.glob("*.json"))

    def _way_out(self) -> str:
        return (
            "Rename this game's folder or spreadsheet, or choose another place with -o. Or, if "
            "this folder holds nothing that you need, delete it."
        )

    def _commit(self) -> None:
        super()._commit()
        if read_record(self._record, _Owner) != self._owner:
            write_atomically(self._record, msgspec.json.encode(self._owner))

    def _check_owner(self) -> None:
        other = read_record(self._record, _Owner)
        if other is None:
            if not all(map(self._has_a_card_of_ours, self._saves())):
                self._warn("a game with other cards")
        elif not self._is_us(other):
            where = "another linked sheet" if other.link else f'"{other.folder}"'
            if self._place.exists() and self._is_still_there(other):
                message = (
                    f"This is from another game of the same name, in {where}, so nothing was "
                    f"replaced. {self._way_out()}"
                )
                raise ProblemError(error("same-name", message, self._place))
            if self._place.exists():
                self._warn(f"a game that has left {where}")

    def _warn(self, whose: str) -> None:
        message = (
            f"This was made from {whose}, and this game takes it over. If they are the same game, "
            "all is well. If not, give one of them another name."
        )
        self.problems.append(warning("taken-over", message, self._place))

    def _is_us(self, other: _Owner) -> bool:
        ours = self._owner
        if ours.link or other.link:
            return ours.link == other.link
        if other.nearby == ours.nearby or other.folder == ours.folder:
            return True
        # A disk that ignores case has many spellings of one folder.
        return self._is_still_there(other) and self._game.folder.samefile(other.folder)

    def _is_still_there(self, other: _Owner) -> bool:
        if other.link:
            return True
        # A stranger may have sent the record, and must not make us call on a network share.
        shares = {Path(path).drive for path in (other.file, other.folder)} - {""}
        if any(len(share) > 2 and share != Path(self._owner.folder).drive for share in shares):
            return False
        return os.path.exists(other.file) and os.path.exists(other.folder)  # noqa: PTH110

    def _has_a_card_of_ours(self, save: Path) -> bool:
        """Results of release 0.1 have no record, but their cards carry `<game>/<id>`."""
        notes = re.findall(rb'"GMNotes": "[^"/]*/(.*)"', save.read_bytes())
        ids = {msgspec.json.encode(card.id)[1:-1] for card in self._game.cards}
        return not notes or any(
            note in ids or note.rpartition(b"/")[2] in ids for note in set(notes)
        )


class InstallOutput(GameOutput):
    """Tabletop Simulator's folder holds many games, each under its name."""

    def __init__(self, game: Game, root: Path) -> None:
        self.name = game.file_title
        # A save that the user overwrote in the game is theirs: it may hold uploaded addresses.
        super().__init__(game, root, f"install-{self.name}", protect_edits=True)

    @property
    def _record(self) -> Path:
        return self.root / BOOKKEEPING / f"owner-{self.name}.json"

    @property
    def _place(self) -> Path:
        return self.root / "Saves" / f"{self.name}.json"

    def _saves(self) -> Iterable[Path]:
        return filter(Path.is_file, [self._place])

    def _way_out(self) -> str:
        return (
            "Give this game another `name` in its game.toml, or rename its spreadsheet. Or, to "
            "replace the other's install, rename or delete this save."
        )


def _owner_of(game: Game, root: Path) -> _Owner:
    source = game.settings_file or (game.cards[0].file if game.cards else None) or game.folder
    if isinstance(source, str):
        sheet = _SHEET_ID.search(source)
        return _Owner(link=digest((sheet[1] if sheet else source).encode()))
    folder = game.folder.resolve()
    try:
        nearby = os.path.relpath(folder, root.resolve())
    except ValueError:  # on another drive
        nearby = str(folder)
    # A path need not be Unicode, and JSON must.
    paths = (str(path).encode(errors="replace").decode() for path in (source, folder, nearby))
    return _Owner(*paths)
