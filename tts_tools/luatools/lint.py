"""Finds faults in Lua without running it.

What cannot work in the game is an error. What runs there, but may not do what was meant, is a
warning.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from tts_tools.base.problems import Level, Problem, did_you_mean, error, shortened, warning
from tts_tools.luatools.api_names import api_names
from tts_tools.luatools.parser import Parsed, parse
from tts_tools.luatools.syntax import syntax_error
from tts_tools.luatools.tokens import LuaSyntaxError

_BYTE_ESCAPE = re.compile(r"\\(?:(1[3-9]\d|12[89]|2\d\d|x[89a-fA-F])|.)", re.DOTALL)
# Skips escapes and sets. A greedy `.*` is harmless at the very end, where it never steps back.
_BACKTRACKING = re.compile(r"%.|\[\^?\]?(?:%.|[^\]])*\]|(\.-|\.[*+](?![)$]*$))")
_ABSENT = {"debug", "dofile", "io", "load", "loadfile", "loadstring", "package", "utf8"}
_UNRELIABLE = {
    "bit32": "mishandles large values in the game. Use arithmetic.",
    "collectgarbage": "cannot be relied on in the game. Remove it.",
    "math.fmod": "gives other results in the game. Use % with a positive divisor.",
    "math.modf": "rounds negative numbers down in the game. Use math.floor.",
}
_OF_OS = {"clock", "date", "difftime", "time"}
_PATTERN_FUNCTIONS = {"find", "match", "gmatch", "gsub"}
_CALLS_OR_INDEXES = {"(", "string", "{", ".", ":", "["}
_TESTS = {"then", "and", "or", "==", "~=", "!="}
_BLOCK_STEPS = {"function": 1, "do": 1, "if": 1, "repeat": 1, "end": -1, "until": -1}


def lint(source: str, file: Path | None = None) -> list[Problem]:
    """The problems of one script, such as a bot."""
    script = _Script(source, file)
    return script.problems(script.defined())


def lint_modules(sources: Mapping[Path, str]) -> list[Problem]:
    """The problems of modules that are bundled into one script, and so share their globals."""
    scripts = [_Script(source, file) for file, source in sources.items()]
    defined = {name for script in scripts for name in script.defined()}
    problems = [problem for script in scripts for problem in script.problems(defined)]
    first: dict[str, Path] = {}
    for file, script in zip(sources, scripts, strict=True):
        for at, event, is_local in script.handlers():
            if is_local:
                message = f"The game never calls a local {event}. Remove the word local."
                problems.append(script.problem(at, "lua-local-handler", message))
            elif first.setdefault(event, file) != file:
                message = (
                    f"{event} is defined in {first[event].name} too, and the game would call "
                    f'only one. Use events.on("{event}", ...) in both.'
                )
                problems.append(script.problem(at, "lua-event-twice", message))
    return problems


class _Script:
    """One file's tokens, which are given by their index. It has none if it does not compile."""

    def __init__(self, source: str, file: Path | None) -> None:
        self._source, self._file = source.removeprefix("\ufeff"), file
        self._unread: list[Problem] = []
        self._tokens, self._marks = self._parse()
        self._texts = [token.text for token in self._tokens] + [""] * 4
        self._globals = {mark.at for mark in self._marks if mark.role == "global"}
        self._targets = {mark.at: mark.other for mark in self._marks if mark.role == "target"}
        self._counted = (0, 1)

    def _parse(self) -> Parsed:
        try:
            try:
                return parse(self._source)
            except LuaSyntaxError:
                if fault := syntax_error(self._source):
                    message = f"The game could not load this Lua: {fault[1]}."
                    self._unread.append(error("lua-syntax", message, self._file, fault[0]))
        except RecursionError:
            message = "This Lua is nested too deeply to be checked. Try it in the game."
            self._unread.append(warning("lua-unchecked", message, self._file))
        return Parsed([], [])

    def problem(self, at: int, code: str, message: str, level: Level = "warning") -> Problem:
        # Lines are counted on from the last problem, as a file may have thousands.
        offset, (start, line) = self._tokens[at].offset, self._counted
        line += self._source.count("\n", start, offset) - self._source.count("\n", offset, start)
        self._counted = (offset, line)
        return Problem(level, code, message, self._file, line)

    def problems(self, defined: Collection[str]) -> list[Problem]:
        found = (*self._unread, *self._names(defined), *self._habits(), *self._assignments())
        return sorted(found, key=lambda problem: problem.line or 0)

    def defined(self) -> set[str]:
        """The globals, and members of globals, that are given a value: `debug`, `Vector.zero`."""
        paths = (
            [text.strip("\"'") for text in self._texts[at : last + 1] if text not in ".:[]"]
            for at, last in self._targets.items()
            if at in self._globals
        )
        return {".".join(path).removeprefix("_G.").removeprefix("_ENV.") for path in paths}

    def _names(self, defined: Collection[str]) -> Iterator[Problem]:
        uses = []
        tested = set()  # `if io then io.write() end` does no harm
        for at in sorted(self._globals):
            name, after, second = self._texts[at : at + 3]
            member = second if after in (".", ":") else ""
            full = f"{name}.{member}" if member else name
            follower = self._tokens[at + (3 if member else 1)].kind
            if follower in _TESTS or self._texts[at - 2] == "type":
                tested.add(full)
            if name not in defined and full not in defined:
                uses.append((at, name, member, full, follower in _CALLS_OR_INDEXES))
        for at, name, member, full, is_needed in uses:
            level: Level = "warning" if name in tested or full in tested else "error"
            if unreliable := _UNRELIABLE.get(name) or _UNRELIABLE.get(full):
                yield self.problem(at, "lua-differs", f"{full} {unreliable}")
            elif (name in _ABSENT and (member or is_needed)) or (
                name == "os" and member and is_needed and member not in _OF_OS
            ):
                message = f"The game's scripts have no {full}. Do without it."
                yield self.problem(at, "lua-sandbox", message, level)
            elif name == "require" and "string" not in (t.kind for t in self._tokens[at : at + 3]):
                message = "A module gets into the game only by a require of its name in quotes."
                yield self.problem(at, "lua-sandbox", message)
            elif member and name != "Color" and name in api_names()["globals"]:
                yield from self._unknown_member(at, name, member, level)

    def _unknown_member(self, at: int, name: str, member: str, level: Level) -> Iterator[Problem]:
        members = api_names()["classes"].get(name)
        if members and member not in members and not member.startswith("__"):
            # MoonSharp finds some members under another spelling, such as `Wait.Time`.
            if _folded(member) in map(_folded, members):
                level = "warning"
            message = f"The game's API has no {name}.{member}. {did_you_mean(member, members)}"
            yield self.problem(at, "lua-unknown-name", message, level)

    def _habits(self) -> Iterator[Problem]:
        calls: list[str] = []  # what each open bracket calls
        for at, (kind, text, _) in enumerate(self._tokens):
            if kind == "(":
                calls.append(self._texts[at - 1])
            elif kind == ")":
                del calls[-1:]
            elif kind == "goto":
                yield self.problem(at, "lua-goto", "The game rejects some uses of goto. Use an if.")
            if kind != "string":
                continue
            if text[0] != "[" and any(match[1] for match in _BYTE_ESCAPE.finditer(text)):
                message = "The game reads each byte escape as a character. Type the character."
                yield self.problem(at, "lua-byte-escape", message)
            is_pattern = calls and calls[-1] in _PATTERN_FUNCTIONS
            if is_pattern and any(match[1] for match in _BACKTRACKING.finditer(text[1:-1])):
                message = (
                    f'On text of 60 characters or more, {shortened(text)} may raise "pattern too '
                    'complex" in the game. Use a class such as [^,]+ in place of .- and .*'
                )
                yield self.problem(at, "lua-pattern", message)

    def _assignments(self) -> Iterator[Problem]:
        """`i, t[i] = ...`, where the game indexes with the new `i`."""
        assigned: set[str] = set()
        indexes: set[str] = set()
        for at, last in self._targets.items():
            if at == last:
                assigned.add(self._texts[at])
            indexes |= {self._texts[i] for i in range(at + 1, last) if self._texts[i - 1] != "."}
            if self._texts[last + 1] != ",":
                for name in sorted(assigned & indexes):
                    message = f"The game would index with the new {name}. Use two statements."
                    yield self.problem(at, "lua-differs", message)
                assigned, indexes = set(), set()

    def handlers(self) -> Iterator[tuple[int, str, bool]]:
        """Each event that is defined at the top: where, and whether as a local that is unused."""
        events = {event for scope in api_names()["events"].values() for event in scope}
        texts, depth = self._texts, 0
        for at, text in enumerate(texts):
            depth += _BLOCK_STEPS.get(text, 0)
            is_function = texts[at - 1] == "function"
            if text not in events or depth != is_function:
                continue
            if at in self._globals and self._targets.get(at) == at:
                yield at, text, False
            elif texts[at - 1 - is_function] == "local" and texts.count(text) == 1:
                yield at, text, True


def _folded(name: str) -> str:
    return name.replace("_", "").lower()
