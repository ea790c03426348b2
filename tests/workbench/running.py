"""Runs a command that goes on until Ctrl+C."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

_PATIENCE = 120


class Command:
    def __init__(self, process):
        self.pid, self._output = process.pid, process.stdout

    def result(self):
        """The next object that it prints."""
        lines = []
        for line in self._output:
            lines.append(line)
            if line.rstrip() == "}":
                break
        return json.loads("".join(lines))


@contextmanager
def running(*arguments, cwd=None):
    """Where Ctrl+C can be sent, the command must end cleanly on it."""
    call = [sys.executable, "-m", "tts_tools", *map(str, arguments), "--json"]
    posix = sys.platform != "win32"
    # A test run in the background would pass on its own deafness to Ctrl+C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, cwd=cwd) as process:
        signal.signal(signal.SIGINT, before)
        watchdog = threading.Timer(_PATIENCE, process.kill)
        watchdog.start()
        try:
            yield Command(process)
            if posix:
                process.send_signal(signal.SIGINT)
                assert process.wait() == 0
        finally:
            watchdog.cancel()
            process.kill()
