"""Waits for a save.

The system's notices only wake the watcher. What counts is whether an input's stamp differs, so
lock files and our own output start nothing, and a drive that sends no notices still works.
"""

import math
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from tts_tools.workbench.inputs import Inputs, Stamp

_LOOK_EVERY = 1.5
_NOTICE_STEP_MS = 20
_NOTICE_WAIT_MS = 250
_STILL_FOR = 0.03
# Excel renames the old file away before it renames the new one into place.
_GONE_FOR = 0.3
_MOST_SETTLING = 2.0


class Watcher:
    """Make it before the files are first read, so that no save is missed."""

    def __init__(
        self,
        inputs: Sequence[Inputs],
        stop: threading.Event | None = None,
        alone: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        """`alone` holds back busy threads, beside which each look at a file waits for the GIL."""
        self._alone = alone
        self._inputs = inputs
        self._stop = stop or threading.Event()
        self._ours: set[str] = set()
        self._folders: set[Path] = set()
        self._notices: Generator[object] | None = None
        self._read_at = time.time_ns()
        self._stamps = self._scan()

    def follow(self, inputs: Sequence[Inputs], written: Iterable[Path] = ()) -> None:
        """Say what the inputs turned out to be, and which files are our own output."""
        self._ours.update(map(str, written))
        self._stamps = {path: s for path, s in self._stamps.items() if path not in self._ours}
        if inputs != self._inputs:
            before = self._scan()
            self._inputs = inputs
            now, known = self._scan(), self._stamps
            # A newly followed file counts as saved only if that was after the reading began.
            began, ended = self._read_at, time.time_ns()
            added = {p: s for p, s in now.items() if p not in before and not began < s[0] <= ended}
            self._stamps = added | {p: s for p, s in known.items() if p in now or p not in before}

    def wait(self, seconds: float = math.inf) -> list[Path]:
        """The files that changed, once they are at rest. Empty on time-out or stop."""
        deadline, next_look = time.monotonic() + seconds, 0.0
        while not self._stop.is_set() and time.monotonic() < deadline:
            # Notices for new folders begin only now, so what came before them needs a look.
            if self._notices is None:
                next_look = 0.0
            if self._is_woken() or time.monotonic() >= next_look:
                next_look = time.monotonic() + _LOOK_EVERY
                if changed := self._changes():
                    return changed
        return []

    def close(self) -> None:
        if self._notices is not None:
            self._notices.close()
            self._notices = None

    def _changes(self) -> list[Path]:
        stamps, began = self._scan(), time.monotonic()
        while stamps != self._stamps and time.monotonic() - began < _MOST_SETTLING:
            time.sleep(_STILL_FOR)
            earlier, stamps = stamps, self._scan()
            vanished = self._stamps.keys() - stamps.keys()
            if earlier == stamps and (not vanished or time.monotonic() - began > _GONE_FOR):
                break
        changed = {path for path, _ in stamps.items() ^ self._stamps.items()}
        self._stamps, self._read_at = stamps, time.time_ns()
        return sorted(map(Path, changed))

    def _scan(self) -> dict[str, Stamp]:
        with self._alone():
            scans = [inputs.scan() for inputs in self._inputs]
        folders = {folder for some, _ in scans for folder in some}
        if folders != self._folders:
            self.close()
            self._folders = folders
        return {p: s for _, stamps in scans for p, s in stamps.items() if p not in self._ours}

    def _is_woken(self) -> bool:
        if self._notices is None:
            self._notices = self._listen(self._folders)
        return bool(next(self._notices, True))

    def _listen(self, folders: set[Path]) -> Generator[object]:
        import watchfiles

        def matters(change: watchfiles.Change, path: str) -> bool:
            # A download in the same folder sends a stream of notices.
            return change != watchfiles.Change.modified or path in self._stamps

        try:
            if folders:
                yield from watchfiles.watch(
                    *folders,
                    watch_filter=matters,
                    debounce=_NOTICE_WAIT_MS,
                    step=_NOTICE_STEP_MS,
                    rust_timeout=_NOTICE_WAIT_MS,
                    yield_on_timeout=True,
                    stop_event=self._stop,
                    recursive=False,
                    ignore_permission_denied=True,
                )
        except (OSError, RuntimeError):
            pass  # The system has no notices to spare: look instead.
        while True:
            yield not self._stop.wait(_NOTICE_WAIT_MS / 1000)
