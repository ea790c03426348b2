"""Joins Lua modules into the one string that an object or a save can hold.

The game has no `require`. A bundle defines its own, and its second line maps the bundle's lines
back to their files, for `source_of` here and for `lua/errors.lua` in the game.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from tts_tools.base import resources
from tts_tools.base.problems import Problem, ProblemError, did_you_mean, error
from tts_tools.base.text_files import read_decoded
from tts_tools.game.words import Words
from tts_tools.luatools.literal import lua_literal
from tts_tools.luatools.minify import minified
from tts_tools.luatools.tokens import line_of, scan
from tts_tools.luatools.translated_lines import words_data

LIBRARY_PREFIX = "tts-tools/lua/"
# No module of a game's own has a slash in its name, so nothing under this can clash with one.
_NAMESPACE = "tts-tools/"
# The library's names outside it. One more here would break each game that has such a module.
_BARE_NAMES = """
    actions board bot_tools buttons card_buttons chat codec console counters deck_checker
    deck_limits deck_list deck_loader deck_rules dice dice_roller dice_sets errors events hp
    hp_rotation lists match panel piles places push setup state steps tasks tool_tile turns
"""
_FORMER_NAMES = {"pushed": "push_receiver", "stock": "card_copies"}
_WORDS = _NAMESPACE + "words"
_ON_EVERY_CARD = (LIBRARY_PREFIX + "hp_rotation.lua",)
_minified = cache(minified)
_HEADER = "-- Made by tts-tools. The next build replaces any change made here."
_MAP_START = "local SOURCES = {"
_MAP_ENTRY = re.compile(r'\{(\d+),(\d+),("(?:[^"\\]|\\.)*")\}')
_LOADER = (
    "local MODULES, LOADED = {}, {sources = SOURCES} "
    "local function require(name) LOADED[name] = LOADED[name] or "
    '(MODULES[name] or error("no module named " .. tostring(name), 2))() or true '
    "return LOADED[name] end"
)


@dataclass(frozen=True, slots=True)
class Module:
    file: str
    """As errors name it."""
    source: str
    path: Path | None = None
    warnings: tuple[Problem, ...] = ()
    """From reading the file."""


def bundle(
    entry: str,
    *,
    name: str = "script",
    own: Mapping[str, Module] = {},
    data: Mapping[str, object] | None = None,
    words: Words | None = None,
) -> str:
    """`entry` with every module that it requires, from the library or the game's `own`.

    Each item of `data` is a module too, which returns that value. Raises `ProblemError` for a
    module that is missing or that requires itself.
    """
    given = {
        key: Module(key, f"return {lua_literal(value)}") for key, value in (data or {}).items()
    }
    start = Module(name, entry)
    found = required(start, {**own, **library_modules(), **given})
    if _WORDS in found:
        said = words_data(words or Words(), (module.source for module in (start, *found.values())))
        found[_WORDS] = Module(_WORDS, f"return {lua_literal(said)}")

    lines, places = [_HEADER, "", _LOADER], []
    for key, module in (*found.items(), (None, start)):
        if key is not None:
            lines.append(f"MODULES[{lua_literal(key)}] = function()")
        source = _minified(module.source) if module.file in _ON_EVERY_CARD else module.source
        body = source.rstrip().split("\n")
        places.append([len(lines) + 1, len(lines) + len(body), module.file])
        lines += body if key is None else [*body, "end"]
    lines[1] = _MAP_START + lua_literal(places)[1:]
    return "\n".join(lines) + "\n"


def required(start: Module, known: Mapping[str, Module]) -> dict[str, Module]:
    """Every module that `start` needs, each after those that it needs itself."""
    found: dict[str, Module] = {}
    _collect(start, known, found, ())
    return found


def source_of(script: str, line: int) -> tuple[str, int]:
    """The file and line that a line of a bundle came from; `("script", line)` if from none."""
    head = script.split("\n", 2)
    if len(head) > 2 and head[1].startswith(_MAP_START):
        for first, last, file in _MAP_ENTRY.findall(head[1]):
            if int(first) <= line <= int(last):
                return json.loads(file), line - int(first) + 1
    return "script", line


def source_path(file: str, folder: Path) -> Path:
    """Where a file that `source_of` named lies: in the library, or in the game's `folder`."""
    in_library = file.startswith(LIBRARY_PREFIX)
    return (resources.LUA if in_library else folder) / file.removeprefix(LIBRARY_PREFIX)


@cache
def library_modules() -> Mapping[str, Module]:
    """The modules of `lua/`, less their comments and indentation but line for line.

    Each is `tts-tools/<file>`. Where one has two names, both give the same instance.
    """
    modules, bare = {}, _BARE_NAMES.split()
    aliases = {former: _NAMESPACE + stem for former, stem in _FORMER_NAMES.items()}
    aliases |= {_NAMESPACE + name: name for name in bare}
    for path in sorted(resources.LUA.glob("*.lua")):
        lines = (line.strip() for line in path.read_text(encoding="utf-8").split("\n"))
        source = "\n".join("" if line.startswith("--") else line for line in lines)
        name = path.stem if path.stem in bare else _NAMESPACE + path.stem
        modules[name] = Module(LIBRARY_PREFIX + path.name, source, path)
    modules[_WORDS] = Module(_WORDS, "")  # Each bundle fills it with its own lines.
    for alias, name in aliases.items():
        modules[alias] = replace(modules[name], source=f'return require("{name}")')
    return modules


def game_modules(folder: Path | None) -> dict[str, Module]:
    """The modules of a game's own `lua/`: `lua/rules/fight.lua` is `rules.fight`."""
    if folder is None:
        return {}
    modules = {}
    for path in sorted((folder / "lua").rglob("*.lua")):
        relative = path.relative_to(folder)
        if path.is_file() and not path.name.startswith("."):
            key = ".".join(relative.with_suffix("").parts[1:])
            read = read_decoded(path)
            modules[key] = Module(relative.as_posix(), read.text, path, tuple(read.warnings(path)))
    return modules


@lru_cache(maxsize=256)
def _requires(source: str) -> tuple[tuple[str, int], ...]:
    """The name in quotes of each `require`, and its offset."""
    if "require" not in source:
        return ()
    # Most modules require at their top, and the rest need not be read.
    code, last = [], source.rindex("require")
    for token in scan(source):
        if token.kind not in ("comment", "("):
            code.append(token)
            if token.offset > last:
                break
    return tuple(
        (name, call.offset)
        for before, call, after in zip([code[-1], *code], code, code[1:], strict=False)
        if call.text == "require" and before.kind not in (".", ":") and after.kind == "string"
        if (name := after.text.strip("\"'[=]")) != "sources"
    )


def _collect(
    module: Module, known: Mapping[str, Module], found: dict[str, Module], trail: tuple[str, ...]
) -> None:
    for name, offset in _requires(module.source):
        if name in found:
            continue
        line = line_of(module.source, offset)
        if name in trail:
            loop = " -> ".join((*trail[trail.index(name) :], name))
            message = (
                f"These Lua modules require each other: {loop}. "
                "Move what they share into a module of its own."
            )
            raise ProblemError(error("lua-require-loop", message, module.path, line))
        if name not in known:
            hint = did_you_mean(name, known)
            message = f'There is no Lua module "{name}" in the game\'s lua folder. {hint}'
            raise ProblemError(error("lua-missing-module", message, module.path, line))
        _collect(known[name], known, found, (*trail, name))
        found[name] = known[name]


def is_bundle(script: str) -> bool:
    """Whether a build wrote this script."""
    return script.startswith(_HEADER)
