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
import threading
import time
from contextlib import suppress

MAX_MEMORY = 2_000_000_000

_SECONDS_TO_START = 120
_EMPTY = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


class SvgDrawingError(Exception):
    """The text says why, as the end of a sentence."""


class SvgProcess:
    """Started on first use, and again after a drawing has ended it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def png(self, source: str, family: str, fonts: list[str], seconds: float) -> bytes:
        """`family` is for text that names none; `fonts` are files.

        Raises `SvgDrawingError`, or `ChildProcessError` if no SVG at all can be drawn.
        """
        with self._lock:
            process = self._running()
            started = time.monotonic()
            try:
                answer = _ask(process, (source, family, fonts, seconds))
            except (OSError, EOFError, pickle.UnpicklingError):
                self._stop()
                late = time.monotonic() - started >= seconds
                limit = f"{seconds:g} seconds" if late else f"{MAX_MEMORY // 10**9} GB of memory"
                doubt = "" if late else ", or more than is free"
                raise SvgDrawingError(f"needs over the limit of {limit} to draw{doubt}") from None
            except BaseException:
                self._stop()
                raise
        if isinstance(answer, str):
            raise SvgDrawingError(f"cannot be drawn ({answer})")
        return answer

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process and self._process.poll() is None:
            return self._process
        self._stop()
        try:
            # -P keeps this folder's modules from hiding the standard library's.
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            # Starting may be slow, or fail, and neither is the fault of the first picture.
            _ask(self._process, (_EMPTY, "", [], _SECONDS_TO_START))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            raise ChildProcessError from None
        return self._process

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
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
