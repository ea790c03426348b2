"""Tabletop Simulator's External Editor API: one JSON message a connection, in each direction."""

import json
import queue
import re
import socket
import socketserver
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tts_tools.base.loopback import HOST, Listener
from tts_tools.base.problems import Problem, warning
from tts_tools.luatools.bundle import source_of, source_path

Message = dict[str, Any]

GLOBAL = "-1"
ASK_FOR_SCRIPTS, RUN_LUA = 0, 3
_SCRIPTS, _ERROR, CUSTOM = 1, 3, 4
_PATIENCE = 10
_SCRIPTS_PATIENCE = 2
_MOST_BYTES = 64 * 2**20
# The library's handlers place an error themselves; otherwise it has MoonSharp's place, or Lua's.
_PLACED = re.compile(
    r"(?:[^\n]{0,80}?:\(\d+,[\d,-]+\): )?([^\n:]{1,200}?\.lua(?:\.j2)?), line (\d+): "
)
_UNPLACED = re.compile(r"[^\n]{0,80}?:\(?(\d{1,9})(?:,[\d,-]+\))?: ")


class Editor:
    """Our end of the API. It hears replies only if no other program has the reply port."""

    def __init__(self, game_port: int, reply_port: int) -> None:
        self.game_port, self.reply_port = game_port, reply_port
        self._listener: Listener | None = None
        self._inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._errors: list[Message] = []
        self._scripts: dict[str, str] = {}

    def listen(self) -> bool:
        """Take the reply port, if it is free."""
        if self._listener is None:
            try:
                self._listener = Listener(self.reply_port, partial(_Receiver, self._inbox))
            except OSError:
                return False
            self._listener.start()
        return True

    def close(self) -> None:
        if self._listener is not None:
            self._listener.close()

    def send(self, kind: int, **keys: object) -> bool:
        """False if the game is not there."""
        # The game decodes each read by itself, and would break a character that two reads share.
        data = json.dumps({"messageID": kind, **keys}).encode("ascii")
        try:
            with socket.create_connection((HOST, self.game_port), _PATIENCE) as connection:
                connection.sendall(data)
        except OSError:
            return False
        return True

    def receive(self, seconds: float) -> Iterator[Message]:
        """The messages that have come, and those that come within this time."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 or not self._inbox.empty():
            try:
                message = self._inbox.get(timeout=min(max(left, 0), 0.25))
            except queue.Empty:
                continue
            if message.get("messageID") == _ERROR:
                self._errors.append(message)
            elif message.get("messageID") == _SCRIPTS:
                states = message.get("scriptStates")
                listed = (
                    (s for s in states if isinstance(s, dict)) if isinstance(states, list) else ()
                )
                self._scripts = {str(s.get("guid")): str(s.get("script", "")) for s in listed}
            yield message

    def script_errors(self, folder: Path, seconds: float = 0) -> list[Problem]:
        """The errors since the last call, each at its file and line. `folder` is the game's."""
        for _ in self.receive(seconds):
            pass
        # The running scripts may be older than the last build, so the game is asked for them.
        unplaced = any(not _PLACED.match(str(error.get("error"))) for error in self._errors)
        if unplaced and self.send(ASK_FOR_SCRIPTS):
            any(m.get("messageID") == _SCRIPTS for m in self.receive(_SCRIPTS_PATIENCE))
        errors, self._errors = self._errors, []
        return [
            script_problem(
                str(error.get("error", "")),
                folder,
                self._scripts.get(str(error.get("guid")), ""),
                str(error.get("errorMessagePrefix", "")),
            )
            for error in errors
        ]


def script_problem(text: str, folder: Path, script: str = "", prefix: str = "") -> Problem:
    """A warning, since the build itself is sound. Another mod's error is passed on as it is."""
    file, line, rest = "", 0, text
    if found := _PLACED.match(text):
        file, line, rest = found[1], int(found[2]), text[found.end() :]
    elif found := _UNPLACED.match(text):
        (file, line), rest = source_of(script, int(found[1])), text[found.end() :]
    if not file.endswith((".lua", ".j2")):
        return warning("script-error", f"In the game: {prefix}{text}")
    return warning("script-error", f"In the game: {rest}", source_path(file, folder), line)


class _Receiver(socketserver.StreamRequestHandler):
    timeout = _PATIENCE

    def __init__(self, inbox: queue.SimpleQueue[Message], *arguments: Any) -> None:
        self._inbox = inbox
        super().__init__(*arguments)

    def handle(self) -> None:
        try:
            message = json.loads(self.rfile.read(_MOST_BYTES))
        except (ValueError, RecursionError):
            return
        if isinstance(message, dict):
            self._inbox.put(message)
