"""Runs the double's Lua core. Commands go in as Lua literals and replies come back as JSON.

Lua is handed one function of Python, from text to text, where no script can reach it.
"""

import functools
import json
import os
import re
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tts_tools.luatools.api_names import api_names
from tts_tools.luatools.bundle import LIBRARY_PREFIX, source_of
from tts_tools.luatools.literal import lua_literal
from tts_tools.luatools.plain_lua import plain_lua
from tts_tools.luatools.syntax import syntax_error
from tts_tools.playtest.faults import THE_TABLE, Fault, ImpossibleActionError

CORE = Path(__file__).with_name("core")
RECORD_VARIABLE = "TTS_TOOLS_RECORD"
_MAX_MEMORY = 512 * 2**20

_BOOT = """
local sources, translate = ...
local loaded = { plain_lua = function(source)
  local ok, plain = pcall(translate, source)
  return ok and plain or source
end }
python, package, io, dofile, loadfile = nil, nil, nil, nil, nil
function require(name)
  if not loaded[name] then loaded[name] = assert(load(sources[name], "=double/" .. name))() end
  return loaded[name]
end
local double = require("main")
return function(command)
  return double(assert(load("return " .. command, "=command", "t", {}))())
end
"""

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# The library's handlers rewrite an error's place themselves, for the game's chat.
_LOCATED = re.compile(r"(.+?\.lua(?:\.j2)?), line (\d+): ")
_CONFIG = re.compile(r'^MODULES\["config"\] = function\(\)\n(.*?)\nend$', re.DOTALL | re.MULTILINE)
_REFUSED_SYNTAX = re.compile(r" near ('.*'|<eof>|char\(\d+\))$")
_REMOVED = re.compile(r"global '(require|load\w*|dofile|io|debug|package)' \(a nil value\)")


class Engine:
    """One Lua interpreter that holds one table."""

    def __init__(self) -> None:
        from lupa.lua52 import LuaRuntime

        runtime = LuaRuntime(
            encoding=None, register_eval=False, register_builtins=False, max_memory=_MAX_MEMORY
        )
        sources = {name.encode(): text.encode() for name, text in core_modules().items()}
        self._double = runtime.execute(_BOOT.encode(), runtime.table_from(sources), _translate)
        self._sources: dict[int, str] = {}
        self._recording = _new_recording()
        self.remarks: list[tuple[str, Fault]] = []
        """What a lenient table has let pass, each with its kind: see `core/reports.lua`."""

    def send(self, command: str, **arguments: object) -> tuple[Any, list[Fault]]:
        """The command's result, and the script errors that it led to."""
        reply = self._exchange(lua_literal({"command": command, **arguments}, lenient=True))
        faults = [self._fault(entry) for entry in reply["errors"]]
        self.remarks += [(entry["kind"], self._fault(entry)) for entry in reply.get("remarks", ())]
        failure = reply.get("failure", "")
        if failure.startswith("impossible: ") and not faults:
            raise ImpossibleActionError(failure.removeprefix("impossible: "))
        if failure and not faults:
            cause = failure if os.environ.get("TTS_TOOLS_DEBUG") else failure.split("\n")[0]
            faults = [Fault(f"the double could not go on: {cause}", THE_TABLE)]
        return reply.get("result"), faults

    def layout_of(self, save: Mapping[str, Any]) -> dict[str, Any]:
        """The seats and places of a table that `build` made; empty for any other."""
        config = _CONFIG.search(save.get("LuaScript") or "")
        return (config and self.send("layout", source=config[1])[0]) or {}

    def _exchange(self, command: str) -> dict[str, Any]:
        from lupa.lua52 import LuaError

        try:
            text = _from_cesu(self._double(_to_cesu(command)))
        except LuaError as failure:
            return {"errors": [], "failure": str(failure) or "not enough memory"}
        reply: dict[str, Any] = json.loads(text, strict=False)
        if self._recording:
            with self._recording.open("a", encoding="utf-8") as file:
                file.write(json.dumps({"command": command, "reply": reply}) + "\n")
        return reply

    def _fault(self, entry: dict[str, Any]) -> Fault:
        message, chunk, line = entry["message"], entry["chunk"], entry.get("line")
        if removed := _REMOVED.search(message):
            message += f"; the game's sandbox has no {removed[1]}"
        if _REFUSED_SYNTAX.search(message) and (fault := syntax_error(self._source(chunk))):
            # Lua 5.2 may have stopped at something before it that the game takes, such as `!=`.
            is_misplaced = fault[0] != line or message.endswith(("'!'", "'|'"))
            line, message = fault if is_misplaced else (line, message)
        file = None
        if located := _LOCATED.match(message):
            file, line, message = located[1], int(located[2]), message[located.end() :]
        elif line:
            file, line = self._place(chunk, line)
        if file and file.startswith(LIBRARY_PREFIX):
            # The library failed on what the game's own Lua gave it.
            callers = (self._place(c["chunk"], c["line"]) for c in entry.get("callers") or ())
            if own := next((place for place in callers if place[0].startswith("lua/")), None):
                message += f" (in {file}, line {line}, which this line calls)"
                file, line = own
        file = None if file == "script" else file
        return Fault(message, entry["script"], file, line, entry.get("move"), entry.get("after"))

    def _place(self, chunk: int, line: int) -> tuple[str, int]:
        return source_of(self._source(chunk), line)

    def _source(self, chunk: int) -> str:
        if chunk not in self._sources:
            self._sources[chunk] = self.send("source", chunk=chunk)[0] or ""
        return self._sources[chunk]


def chat_lines(engine: Engine, last: int | None = None) -> tuple[str, ...]:
    lines, _ = engine.send("chat", last=last)
    return tuple(
        f"(to {line['to']}) {line['text']}" if line.get("to", "Grey") != "Grey" else line["text"]
        for line in lines or ()
    )


def _new_recording() -> Path | None:
    """A file for this session's commands and replies, named after the test that is running."""
    if not (folder := os.environ.get(RECORD_VARIABLE)):
        return None
    Path(folder).mkdir(parents=True, exist_ok=True)
    test = re.sub(r"\W+", "-", os.environ.get("PYTEST_CURRENT_TEST", "session"))[-100:]
    return Path(folder) / f"{test}-{uuid.uuid4().hex[:8]}.jsonl"


@functools.cache
def core_modules() -> dict[str, str]:
    """The core's Lua source, by the name that `require` takes."""
    return {
        ".".join(file.relative_to(CORE).with_suffix("").parts): file.read_text(encoding="utf-8")
        for file in sorted(CORE.rglob("*.lua"))
    } | {"names": f"return {lua_literal(api_names())}\n"}


def _translate(source: bytes) -> bytes:
    return _to_cesu(plain_lua(_from_cesu(source)))


def _to_cesu(text: str) -> bytes:
    def surrogates(match: re.Match[str]) -> str:
        high, low = divmod(ord(match[0]) - 0x10000, 0x400)
        return chr(0xD800 + high) + chr(0xDC00 + low)

    return _ASTRAL.sub(surrogates, text).encode("utf-8", "surrogatepass")


def _from_cesu(data: bytes) -> str:
    try:
        text = data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "replace")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
