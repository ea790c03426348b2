"""Keeps one game fresh: reads it on every save, and checks its cards in the quiet moments."""

import math
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tts_tools.base.files import file_problem
from tts_tools.base.problems import Problem, ProblemError, internal_error
from tts_tools.compile import compile_game
from tts_tools.readers import ReadOptions, load_game
from tts_tools.render import Renderer
from tts_tools.workbench.broken_files import half_saved, spoiling_errors
from tts_tools.workbench.describing import Json, game_json, problems_json
from tts_tools.workbench.inputs import Stamp, inputs_of, is_linked, stamp_of
from tts_tools.workbench.reading import Reading
from tts_tools.workbench.watching import Watcher

_QUIET_FOR = 0.25
# Windows keeps a file locked for a moment after the last write to it.
_RETRY_AFTER = 1.0


class _OutdatedError(Exception):
    """The game was saved again while it was being checked."""


class Session:
    def __init__(self, source: str | Path, options: ReadOptions) -> None:
        self.source = source
        self.current: Reading | None = None
        """The last good one, or the last of all while none was good."""
        self.options = options
        self._news = threading.Condition()
        self._revision = 0
        self._game_json: Json | None = None
        self._rows = ""
        """Changes with `_game_json`, which a change to a layout leaves as it is."""
        self.broken: list[Problem] = []
        """What spoils every card of the files as they are."""
        self._own_stamps: dict[Path, Stamp | None] = {}
        self._found: Sequence[Problem] = ()
        self._is_checked = self._has_good_cards = False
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

    def state(self, after: int, version: str, rows: str, seconds: float) -> Json:
        """Waits for a revision other than `after`. A game that the page has is left out."""
        with self._news:
            known = self.current is None or self.current.version == version
            self._news.wait_for(lambda: self._revision != after or not known, seconds)
            current, found = self.current, self._found
            game = current.game if current else None
            folder = game.folder if game else None
            known_rows = current is None or current.version == version or self._rows == rows
            return {
                "revision": self._revision,
                "version": current.version if current else "",
                "rows": self._rows,
                "game": None if known_rows else self._game_json,
                "linked": is_linked(self.source, game),
                "broken": problems_json(self.broken, folder),
                "has_good_cards": self._has_good_cards,
                "checked": self._is_checked,
                "problems": [
                    described | {"card": problem.card}
                    for described, problem in zip(problems_json(found, folder), found, strict=True)
                ],
            }

    def reload(self) -> None:
        """Read the files again. If that spoils every card, the last good ones stay."""
        with self._loading:
            self._read()

    @contextmanager
    def own_change(self, files: Sequence[Path]) -> Iterator[None]:
        """Around the page's own writing, which shows at once and need not be noticed again."""
        with self._loading:
            were_there = all(file.is_file() for file in files)
            yield
            self._own_stamps |= {file: stamp_of(str(file)) for file in files}
            only_layouts = all(
                file.is_file() and not file.name.lower().startswith("game.toml") for file in files
            )
            is_slight = were_there and only_layouts and not self.broken
            self._read(self.current if is_slight else None)

    def choose_language(self, code: str) -> None:
        with self._loading:
            languages = self.current.game.languages if self.current else ()
            if code in languages:
                self.options = replace(self.options, lang=None if code == languages[0] else code)
                self._read()

    def _read(self, same_rows: Reading | None = None, is_a_save: bool = False) -> None:
        try:
            game = same_rows.game if same_rows else load_game(self.source, self.options)
            with self.drawing():
                earlier = same_rows and same_rows.renderer.with_new_layouts()
                current = Reading(earlier or Renderer(game, trace=True))
                broken, described = spoiling_errors(current), None if same_rows else game_json(game)
        except Exception as failure:
            self._announce(problems_of(failure))
            return
        with self._news:
            if self.current and self._has_good_cards and is_a_save:
                broken += half_saved(game, self.current.game)
            if not broken or not self._has_good_cards:
                self._has_good_cards = not broken
                self.current, self._is_checked = current, False
                if described:
                    self._game_json, self._rows = described, secrets.token_hex(6)
            self._announce(broken)

    def _announce(self, broken: list[Problem] | None = None) -> None:
        with self._news:
            self.broken = self.broken if broken is None else broken
            self._revision += 1
            self._news.notify_all()

    def _watch(self) -> None:
        # The page gets its new cards first. A save in this moment is noticed right after it.
        while not self._stop.wait(_QUIET_FOR):
            game = self.current.game if self.current else None
            self._watcher.follow([inputs_of(self.source, game)])
            is_locked = any(problem.code == "access-denied" for problem in self.broken)
            saved = self._watcher.wait(_RETRY_AFTER if is_locked else math.inf)
            with self._loading:
                is_own = [self._own_stamps.get(file, ()) == stamp_of(str(file)) for file in saved]
                if not self._stop.is_set() and not (is_own and all(is_own)):
                    self._own_stamps.clear()
                    self._read(is_a_save=True)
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


def problems_of(failure: Exception) -> list[Problem]:
    """Any failure as problems, since the preview must outlive all of them."""
    if isinstance(failure, ProblemError):
        return [problem for problem in failure.problems if problem.level == "error"]
    if isinstance(failure, OSError):
        return [file_problem(failure)]
    return [internal_error(failure)]
