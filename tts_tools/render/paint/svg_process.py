"""Runs resvg in a process of its own, since only a process can be stopped in mid-drawing.

A few bytes of SVG can ask for hours of work or all the memory there is. This file is also that
process's program, so it imports nothing of the tool.
"""

import atexit
import faulthandler
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress

MAX_MEMORY = 2_000_000_000

_SECONDS_TO_START = 120
_EMPTY = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


class SvgDrawingError(Exception):
    """The text says why, as the end of a sentence."""


class SvgProcess:
    """Started on first use, and again after a drawing has ended it. Each thread gets its own."""

    def __init__(self) -> None:
        self._started: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []
        atexit.register(self._stop_all)

    def png(self, source: str, family: str, fonts: list[str], seconds: float) -> bytes:
        """`family` is for text that names none; `fonts` are files.

        Raises `SvgDrawingError`, or `ChildProcessError` if no SVG at all can be drawn.
        """
        process = self._take_idle() or self._start()
        started = time.monotonic()
        try:
            answer = _ask(process, (source, family, fonts, seconds))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop(process)
            late = time.monotonic() - started >= seconds
            limit = f"{seconds:g} seconds" if late else f"{MAX_MEMORY // 10**9} GB of memory"
            doubt = "" if late else ", or more than is free"
            raise SvgDrawingError(f"needs over the limit of {limit} to draw{doubt}") from None
        except BaseException:
            self._stop(process)
            raise
        self._idle.append(process)
        if isinstance(answer, str):
            raise SvgDrawingError(f"cannot be drawn ({answer})")
        return answer

    def _take_idle(self) -> "subprocess.Popen[bytes] | None":
        with suppress(IndexError):
            while (process := self._idle.pop()).poll() is not None:
                self._stop(process)
            return process
        return None

    def _start(self) -> "subprocess.Popen[bytes]":
        try:
            # -P keeps this folder's modules from hiding the standard library's.
            process = subprocess.Popen(
                [sys.executable, "-P", __file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            raise ChildProcessError from None
        self._started.add(process)
        try:
            # Starting may be slow, or fail, and neither is the fault of the first picture.
            _ask(process, (_EMPTY, "", [], _SECONDS_TO_START))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop(process)
            raise ChildProcessError from None
        return process

    def _stop(self, process: "subprocess.Popen[bytes]") -> None:
        self._started.discard(process)
        process.kill()
        with suppress(OSError), process:
            pass

    def _stop_all(self) -> None:
        while self._idle:
            self._stop(self._idle.pop())
        # A thread is still reading from each of the others, and closes its pipes itself.
        for process in tuple(self._started):
            process.kill()


def _ask(process: "subprocess.Popen[bytes]", question: object) -> bytes | str:
    assert process.stdin and process.stdout
    pickle.dump(question, process.stdin)
    process.stdin.flush()
    answer: bytes | str = pickle.load(process.stdout)
    return answer


def _draw(source: str, family: str, fonts: list[str]) -> bytes:
    import resvg

    options = resvg.usvg.Options.default()
    options.dpi, options.font_family, options.font_size = 96, family, 16
    for font in fonts:
        options.load_font_file(font)
    return bytes(resvg.render(resvg.usvg.Tree.from_str(source, options), (1, 0, 0, 0, 1, 0)))


def _serve() -> None:
    # Python's own handler would wait for the drawing to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    while True:  # Until the parent closes the pipe.
        source, family, fonts, seconds = pickle.load(sys.stdin.buffer)
        # This timer needs no help from Python, which resvg holds up, nor from a parent.
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer: bytes | str
        try:
            answer = _draw(source, family, fonts)
        except ImportError:
            raise
        except BaseException as failure:  # Rust's panics are no `Exception`.
            answer = str(failure)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
