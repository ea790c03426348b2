"""The table's picture. It takes a whole build, so another process makes it, in a scratch folder."""

import signal
import tempfile
import threading
from multiprocessing import get_context
from multiprocessing.pool import Pool
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError
from tts_tools.game.model import Game

# Cards are tiny on the table's picture.
_CELL_WIDTH = 160


class TablePicture:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: tuple[Pool, tempfile.TemporaryDirectory[str]] | None = None

    def of(self, game: Game) -> bytes:
        with self._lock:
            if self._worker is None:
                pool = get_context("spawn").Pool(1, _leave_interrupts)
                folder = tempfile.TemporaryDirectory(
                    prefix="tts-tools-", ignore_cleanup_errors=True
                )
                self._worker = pool, folder
            result = self._worker[0].apply(_build, (game, Path(self._worker[1].name)))
        if isinstance(result, bytes):
            return result
        raise ProblemError(*result)

    def close(self) -> None:
        if self._worker is not None:
            pool, folder = self._worker
            pool.terminate()
            pool.join()
            folder.cleanup()


def _leave_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _build(game: Game, folder: Path) -> bytes | tuple[Problem, ...]:
    from tts_tools.compile import compile_game
    from tts_tools.tts.build import build_game

    try:
        small = game.with_settings("sheets", {"cell_width": _CELL_WIDTH})
        built = build_game(compile_game(small), folder)
    except ProblemError as failure:
        return failure.problems
    return built.table_picture.read_bytes()
