"""A folder of results that is replaced as a whole, and only where the tool made it."""

import itertools
import json
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from typing import Self

from tts_tools.base.digests import file_digest
from tts_tools.base.files import file_problem, move, write_atomically
from tts_tools.base.problems import ProblemError, error, plural
from tts_tools.base.reach import leads_out, link_problem

BOOKKEEPING = ".tts-tools"
_WAIT_SECONDS = 600


class Output:
    """One job's files under `root`. Use it in a `with` block.

    Files are staged, and move into place when the block ends without an exception. Files from
    the job's last run that were not written again are then removed, unless `prune` is off. A
    ledger of names and digests tells our files from the user's. No link is followed out of
    `root`, since a stranger may have sent it, ledger and all.

    `protect_edits` is for a folder that the user keeps, such as Saves. There, a file of ours that
    has been changed since counts as theirs, and so do links (to a synced folder, say).
    """

    def __init__(
        self, root: Path, job: str, *, prune: bool = True, protect_edits: bool = False
    ) -> None:
        self.root = root.absolute()
        self._prune = prune
        self._protect_edits = protect_edits
        self._ledger = self.root / BOOKKEEPING / f"{job}.json"
        self._staging = self.root / BOOKKEEPING / f"{job}.staging"
        self._staged: dict[str, Path] = {}
        self._digests: dict[str, str] = {}
        self._numbers = itertools.count()

    def __enter__(self) -> Self:
        from filelock import FileLock, Timeout

        if not self._protect_edits and leads_out(self.root, self.root.parent):
            raise ProblemError(link_problem(self.root))
        self._refuse_links([BOOKKEEPING])
        self._ledger.parent.mkdir(parents=True, exist_ok=True)
        self._refuse_links(f"{BOOKKEEPING}/{path.name}" for path in self._ledger.parent.iterdir())
        self._lock = FileLock(self._ledger.with_suffix(".lock"), _WAIT_SECONDS)
        try:
            self._lock.acquire()
        except Timeout:
            message = "Another tts-tools is still writing here. Stop it, or use another folder."
            raise ProblemError(error("output-busy", message, self.root)) from None
        except OSError:
            pass  # Some network drives have no locks; working without one beats not working.
        shutil.rmtree(self._staging, ignore_errors=True)
        self._staging.mkdir(exist_ok=True)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        failure: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if kind is None:
                self._commit()
        finally:
            shutil.rmtree(self._staging, ignore_errors=True)
            self._lock.release()

    def write(self, name: str, data: bytes) -> Path:
        """Stage `data` as `name` (a relative path with `/`). Returns where it will be."""
        self.stage(name).write_bytes(data)
        return self.root / name

    def stage(self, name: str) -> Path:
        """A scratch path for the caller to fill, which will become `root / name`."""
        return self._staged.setdefault(name, self.scratch())

    def scratch(self) -> Path:
        """A path for a temporary file, which `adopt` can turn into a result."""
        return self._staging / str(next(self._numbers))

    def adopt(self, name: str, scratch: Path, digest: str | None = None) -> None:
        """Stage a finished scratch file as `name`. A known digest saves reading it again."""
        self._staged[name] = scratch
        if digest:
            self._digests[name] = digest

    def keep(self, name: str, digest: str) -> bool:
        """Keep the file that is already there, if its content has this digest."""
        if self._leads_out(name) or _digest_if_file(self.root / name) != digest:
            return False
        self._digests[name] = digest
        return True

    def unchanged_files(self) -> dict[str, str]:
        """The files of earlier runs that are still as they were written, with their digests."""
        ours = self._read_ledger()
        present = {name: _digest_if_file(self.root / name) for name in ours}
        return {name: digest for name, digest in present.items() if digest and digest in ours[name]}

    def readable(self, name: str) -> Path:
        """Where a staged or kept file can be read right now."""
        return self._staged.get(name, self.root / name)

    def _leads_out(self, name: str | Path) -> bool:
        return not self._protect_edits and leads_out(self.root / name, self.root)

    def _refuse_links(self, names: Iterable[str]) -> None:
        """Names each link once, however many files lie behind it."""
        links = {
            self.root / next(filter(self._leads_out, reversed(path.parents)), path)
            for path in map(Path, filter(self._leads_out, names))
        }
        if links:
            raise ProblemError(*map(link_problem, sorted(links)))

    def _commit(self) -> None:
        self._refuse_links(self._staged)
        ours = self._read_ledger()
        unknown = (name for name in self._staged if name not in self._digests)
        wanted = self._digests | {name: file_digest(self._staged[name]) for name in unknown}
        present = {name: _digest_if_file(self.root / name) for name in self._staged}
        changed = [name for name in self._staged if present[name] != wanted[name]]
        self._refuse_obstacles({name: present[name] for name in changed}, ours)
        # New files first: a save is never in place before the pictures that it names.
        changed.sort(key=lambda name: present[name] is not None)
        with _uninterrupted():
            self._put_in_place(changed, wanted, ours)

    def _put_in_place(
        self, changed: list[str], wanted: dict[str, str], ours: dict[str, list[str]]
    ) -> None:
        if changed:
            # Noted first, so that a run killed halfway still knows both versions as its own.
            self._write_ledger(ours | {n: [*ours.get(n, []), wanted[n]] for n in changed})
        for name in changed:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            move(self._staged[name], self.root / name)
        left_over = {name: digests for name, digests in ours.items() if name not in wanted}
        if self._prune:
            left_over = self._remove(left_over, wanted)
        ledger = left_over | {name: [digest] for name, digest in wanted.items()}
        if changed or ledger != ours:
            self._write_ledger(ledger)

    def _refuse_obstacles(self, present: dict[str, str | None], ours: dict[str, list[str]]) -> None:
        problems, foreign = [], []
        ours = {name.casefold(): digests for name, digests in ours.items()}
        for name, digest in present.items():
            path = self.root / name
            if not path.exists():
                continue
            known = ours.get(name.casefold())
            if digest is None or not known or (self._protect_edits and digest not in known):
                foreign.append(path)
                continue
            try:
                # Windows refuses to replace a file that a viewer holds; find out before any moves.
                path.open("r+b").close()
            except OSError as failure:
                problems.append(file_problem(failure, path))
        message = (
            "tts-tools did not make this file, or it has been changed since, so it was not "
            "replaced. Move, rename or delete it, and try again."
        )
        if len(foreign) > 1 and not ours and not self._protect_edits:
            others = plural(len(foreign) - 1, "other")
            message = (
                f"tts-tools has no record of making this file and {others}"
                f", so nothing was replaced. The record is the folder {BOOKKEEPING}. If that was "
                f'deleted, and nothing in "{self.root}" is your own work, delete that folder too. '
                "Otherwise choose another place with -o."
            )
            del foreign[1:]
        problems += [error("not-our-file", message, path) for path in foreign]
        if problems:
            raise ProblemError(*problems)

    def _remove(self, stale: dict[str, list[str]], wanted: dict[str, str]) -> dict[str, list[str]]:
        """Delete stale files that are still as we wrote them. Returns those that would not go."""
        stuck = {}
        by_folded = {name.casefold(): self.root / name for name in wanted}
        for name, digests in stale.items():
            path = self.root / name
            twin = by_folded.get(name.casefold())
            try:
                if _digest_if_file(path) in digests and not (twin and twin.samefile(path)):
                    path.unlink()
                    if path.parent != self.root and not any(path.parent.iterdir()):
                        path.parent.rmdir()
            except OSError:
                stuck[name] = digests
        return stuck

    def _read_ledger(self) -> dict[str, list[str]]:
        try:
            files = json.loads(self._ledger.read_bytes())["files"]
            return {
                name: [str(digest) for digest in digests]
                for name, digests in files.items()
                if ".." not in Path(name).parts
                and not Path(name).anchor
                and not self._leads_out(name)
            }
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return {}

    def _write_ledger(self, files: dict[str, list[str]]) -> None:
        ledger = json.dumps({"version": 1, "files": files}, indent=1, sort_keys=True)
        write_atomically(self._ledger, ledger.encode())


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of the block. Only the main thread is ever interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def _digest_if_file(path: Path) -> str | None:
    return file_digest(path) if path.is_file() else None
