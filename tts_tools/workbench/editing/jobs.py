"""Runs an order in a process of its own, so that the page stays quick and a job can be stopped."""

import _thread
import signal
import threading
from contextlib import suppress
from dataclasses import asdict
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

from tts_tools.api.loading import load
from tts_tools.base.problems import error, has_errors
from tts_tools.readers import ReadOptions
from tts_tools.workbench.describing import Json, problems_json
from tts_tools.workbench.editing.shipping import Shipped, ShippingOrder, ship
from tts_tools.workbench.session import problems_of

_MOST_FILES = 8
_TIDYING_UP = 5


class Job:
    def __init__(self, folder: Path, reading: ReadOptions, order: ShippingOrder) -> None:
        self.shipped: Shipped | None = None
        self._folder, self._progress = folder, (0, 0)
        self._is_stopped = False
        context = get_context("spawn")
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(folder, reading, order, theirs))
        self._process.start()
        theirs.close()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def as_json(self) -> Json:
        if (shipped := self.shipped) is None:
            return {"running": True, "progress": self._progress}
        return {
            "running": False,
            "failed": has_errors(shipped.problems) or not shipped.summary,
            "summary": shipped.summary,
            "files": [file.name for file in shipped.files[:_MOST_FILES]],
            "more_files": len(shipped.files[_MOST_FILES:]),
            "folder": str(shipped.files[0].parent) if shipped.files else "",
            "problems": problems_json(dict.fromkeys(shipped.problems), self._folder),
        }

    def stop(self) -> None:
        """As Ctrl+C would, so that nothing is left half written."""
        if self.shipped is None:
            self._is_stopped = True
            with suppress(OSError):
                self._line.send(None)
        self._listener.join(_TIDYING_UP)
        self._process.terminate()

    def _listen(self) -> None:
        try:
            while not isinstance(news := self._line.recv(), Shipped):
                self._progress = news
        except (EOFError, OSError):
            lost = error("job-lost", "It ended before it was done. Is the computer out of memory?")
            news = Shipped("Stopped.", (), ()) if self._is_stopped else Shipped("", (), [lost])
        self.shipped = news
        self._process.join()


def _work(folder: Path, reading: ReadOptions, order: ShippingOrder, line: Connection) -> None:
    def await_stop() -> None:
        with suppress(EOFError, OSError):
            line.recv()
        _thread.interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=await_stop, daemon=True).start()
    try:
        shipped = ship(load(folder, **asdict(reading)), order, lambda *steps: line.send(steps))
    except KeyboardInterrupt:
        return
    except Exception as failure:
        shipped = Shipped("", (), problems_of(failure))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    line.send(shipped)
