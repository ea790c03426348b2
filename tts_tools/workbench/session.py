"""Keeps one game fresh: reads it on every save, and checks its cards in the quiet moments."""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tts_tools.base.files import file_problem
from tts_tools.base.problems import Problem, ProblemError, internal_error
from tts_tools.compile import compile_game
from tts_tools.readers import ReadOptions, load_game
from tts_tools.workbench.inputs import inputs_of, is_linked
from tts_tools.workbench.reading import Json, Reading, problems_json
from tts_tools.workbench.watching import Watcher

_QUIET_FOR = 0.25
# Windows keeps a file locked for a moment after the last write to it.
_RETRY_AFTER = 1.0


class _OutdatedError(Exception):
    """The game was saved again while it was being checked."""


class Session:
    def __init__(self, source: str | Path, reading: ReadOptions) -> None:
        self.source = source
        self.current: Reading | None = None
        """The last good one."""
        self._reading = reading
        self._news = threading.Condition()
        self._revision = 0
        self._game_json: Json | None = None
        self._broken: list[Problem] = []
        self._found: Sequence[Problem] = ()
        self._is_checked = False
        self._drawing, self._loading = threading.Lock(), threading.Lock()
        self._busy_at = 0.0
        self._stop = threading.Event()
        self._watcher = Watcher([inputs_of(source, None)], self._stop, self.drawing)
        self._threads = [
            threading.Thread(target=job, daemon=True) for job in (self._watch, self._check)
        ]
        self.reload()
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._stop.set()
        self._announce()
        for thread in self._threads:
            thread.join(5)

    def hold_checks(self) -> None:
        """The page is asking for things, which a busy thread beside it would slow."""
        self._busy_at = time.monotonic()

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """The renderer serves one thread at a time, and the page goes before the checks."""
        self.hold_checks()
        with self._drawing:
            try:
                yield
            finally:
                self.hold_checks()

    def state(self, after: int, version: str, seconds: float) -> Json:
        """Waits for a revision other than `after`. The game is left out if it is `version`."""
        with self._news:
            known = self.current is None or self.current.version == version
            self._news.wait_for(lambda: self._revision != after or not known, seconds)
            current, found = self.current, self._found
            game = current.game if current else None
            folder = game.folder if game else None
            return {
                "revision": self._revision,
                "version": current.version if current else "",
                "game": self._game_json if current and current.version != version else None,
                "linked": is_linked(self.source, game),
                "broken": problems_json(self._broken, folder),
                "checked": self._is_checked,
                "problems": [
                    described | {"card": problem.card}
                    for described, problem in zip(problems_json(found, folder), found, strict=True)
                ],
            }

    def reload(self) -> None:
        """Read the files again. If that spoils every card, the last good ones stay."""
        with self._loading:
            try:
                game = load_game(self.source, self._reading)
                with self.drawing():
                    current = Reading(game)
                    broken, described = _spoilers(current), current.as_json()
            except Exception as failure:
                self._announce(problems_of(failure))
                return
            with self._news:
                if not broken or self.current is None:
                    self.current, self._game_json, self._is_checked = current, described, False
                self._announce(broken)

    def _announce(self, broken: list[Problem] | None = None) -> None:
        with self._news:
            self._broken = self._broken if broken is None else broken
            self._revision += 1
            self._news.notify_all()

    def _watch(self) -> None:
        # The page gets its new cards first. A save in this moment is noticed right after it.
        while not self._stop.wait(_QUIET_FOR):
            game = self.current.game if self.current else None
            self._watcher.follow([inputs_of(self.source, game)])
            is_locked = any(problem.code == "access-denied" for problem in self._broken)
            self._watcher.wait(_RETRY_AFTER if is_locked else math.inf)
            if not self._stop.is_set():
                self.reload()
        self._watcher.close()

    def _check(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(
                    lambda: self._stop.is_set() or (self.current and not self._is_checked)
                )
            if self._stop.is_set() or self.current is None:
                return
            self._check_current(self.current)

    def _check_current(self, current: Reading) -> None:
        """Until it is done, the last problems stay."""

        def give_way(done: int, total: int) -> None:
            self._drawing.release()
            try:
                if not self._await_quiet(current):
                    raise _OutdatedError
            finally:
                self._drawing.acquire()

        found: Sequence[Problem]
        try:
            with self._drawing:
                give_way(0, 0)
                found = compile_game(
                    current.game, renderer=current.renderer, progress=give_way
                ).faults
        except _OutdatedError:
            return
        except Exception as failure:
            found = problems_of(failure)
        with self._news:
            if current is self.current:
                self._found, self._is_checked = found, True
                self._announce()

    def _await_quiet(self, current: Reading) -> bool:
        """False once there is no point in going on."""
        while self._loading.locked() or time.monotonic() - self._busy_at < _QUIET_FOR:
            if self._stop.wait(0.02):
                break
        return current is self.current and not self._stop.is_set()


def _spoilers(current: Reading) -> list[Problem]:
    """The errors after which no card can be trusted: those of the layouts and of `game.toml`."""
    game = current.game
    in_settings = (p for p in game.problems if game.settings_file and p.file == game.settings_file)
    return [p for p in (*in_settings, *current.renderer.problems) if p.level == "error"]


def problems_of(failure: Exception) -> list[Problem]:
    """Any failure as problems, since the preview must outlive all of them."""
    if isinstance(failure, ProblemError):
        return [problem for problem in failure.problems if problem.level == "error"]
    if isinstance(failure, OSError):
        return [file_problem(failure)]
    return [internal_error(failure)]
