"""The one way by which the page writes: inside the game's folder, atomically, and undoably."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically
from tts_tools.base.problems import ProblemError, error
from tts_tools.base.reach import leads_out, link_problem
from tts_tools.game.tomlfile import parse_toml
from tts_tools.workbench.editing.toml_document import OnOneLineError, TomlDocument
from tts_tools.workbench.session import Session

_BOM = "\ufeff"
_MOST_STEPS = 200

Contents = dict[Path, bytes | None]
"""None is a file that is not there."""


def content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def seal_of(*paths: Path) -> str:
    """What the page sends back with a change, to show which files it was looking at."""
    return digest(repr([(str(path), content_of(path)) for path in paths]).encode())[:16]


def refusal(message: str, file: Path | None = None) -> ProblemError:
    return ProblemError(error("cannot-edit", message, file))


def changed_outside(file: Path) -> ProblemError:
    message = (
        "This file was changed outside the page, so nothing was written. The page shows it as it "
        "is; please try again."
    )
    return ProblemError(error("changed-outside", message, file))


class Draft:
    """Changes to some TOML files, which are written together."""

    def __init__(self, before: Contents) -> None:
        self.before = dict(before)
        self._documents: dict[Path, TomlDocument] = {}

    def document(self, path: Path) -> TomlDocument:
        if path not in self._documents:
            if path not in self.before:
                self.before[path] = content_of(path)
            try:
                text = (self.before[path] or b"").decode("utf-8-sig")
                self._documents[path] = TomlDocument(text.replace("\r\n", "\n"))
            except (UnicodeDecodeError, tomllib.TOMLDecodeError):
                advice = refusal(
                    "The page changes only files that are plain TOML. Save this one as UTF-8, "
                    "with straight quotes and with / in paths.",
                    path,
                )
                raise ProblemError(*parse_toml(path).problems, *advice.problems) from None
        return self._documents[path]

    def start_over(self, path: Path, text: str) -> None:
        self.before.setdefault(path, content_of(path))
        self._documents[path] = TomlDocument(text)

    def after(self) -> Contents:
        return self.before | {path: self._encoded(path) for path in self._documents}

    def _encoded(self, path: Path) -> bytes:
        old, text = self.before[path] or b"", self._documents[path].text
        mark = _BOM if old.startswith(_BOM.encode()) else ""
        return (mark + (text.replace("\n", "\r\n") if b"\r\n" in old else text)).encode()


@dataclass(frozen=True, slots=True)
class _UndoStep:
    before: Contents
    after: Contents
    gesture: str


class GameFiles:
    def __init__(self, folder: Path, session: Session) -> None:
        self.folder, self.session = folder, session
        self._done: list[_UndoStep] = []
        self._undone: list[_UndoStep] = []

    def as_json(self) -> dict[str, bool]:
        return {"undo": bool(self._done), "redo": bool(self._undone)}

    def continues(self, gesture: str) -> bool:
        return bool(gesture and self._done and self._done[-1].gesture == gesture)

    @contextmanager
    def changing(self, gesture: str = "") -> Iterator[Draft]:
        """Each change of one gesture, such as a drag, replaces the last, so they undo as one."""
        last = self._done[-1] if self.continues(gesture) else _UndoStep({}, {}, gesture)
        draft = Draft(last.before)
        try:
            yield draft
        except OnOneLineError:
            raise refusal(
                "That layer is written inside another line, so it cannot be moved or copied here. "
                "Give it a [layers.name] heading of its own."
            ) from None
        present, wanted = draft.before | last.after, draft.after()
        if wanted == present:
            return
        self._replace(present, wanted)
        earlier = self._done[:-1] if last.after else self._done[-_MOST_STEPS:]
        self._done, self._undone = [*earlier, _UndoStep(draft.before, wanted, gesture)], []

    def undo(self) -> None:
        if self._done:
            step = self._done.pop()
            self._replace(step.after, step.before, even_if_broken=True)
            self._undone.append(step)

    def redo(self) -> None:
        if self._undone:
            step = self._undone.pop()
            self._replace(step.before, step.after, even_if_broken=True)
            self._done.append(_UndoStep(step.before, step.after, ""))

    def check_inside(self, path: Path) -> None:
        if leads_out(path, self.folder):
            raise ProblemError(link_problem(path))

    def _replace(self, present: Contents, wanted: Contents, even_if_broken: bool = False) -> None:
        """A change that would spoil every card is taken back, and raised."""
        wanted = {path: data for path, data in wanted.items() if data != present[path]}
        for path in wanted:
            self.check_inside(path)
            if content_of(path) != present[path]:
                raise changed_outside(path)
        was_broken = bool(self.session.broken)
        with self.session.own_change(list(wanted)):
            _write(wanted, present)
        if (broken := self.session.broken) and not (was_broken or even_if_broken):
            with self.session.own_change(list(wanted)):
                _write({path: present[path] for path in wanted}, wanted)
            raise ProblemError(*broken)


def _write(wanted: Contents, present: Contents) -> None:
    """All or none."""
    written = []
    try:
        for path, data in wanted.items():
            _put(path, data)
            written.append(path)
    except OSError:
        for path in written:
            _put(path, present[path])
        raise


def _put(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink(missing_ok=True)
    else:
        # A link within the folder stays a link.
        write_atomically(path.resolve(), data)
