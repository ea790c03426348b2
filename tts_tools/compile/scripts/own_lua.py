"""A game's own Lua, bot and script templates, read and checked."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.text_files import read_decoded
from tts_tools.compile.faults import behaviour_fault
from tts_tools.compile.scripts.wrappers import Wrappers
from tts_tools.game.model import Game
from tts_tools.luatools.bundle import Module, bundle, game_modules, library_modules, required

MAIN_MODULE = "main"
BOT_FILE = "bot.lua"
_MADE = ("config", "rule_book", "sources")
_OWN_ON_SAVE = re.compile(r"^[ \t]*(function\s+onSave\b|onSave\s*=)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class OwnLua:
    modules: Mapping[str, Module]
    wrappers: Wrappers
    bot: str | None
    """With the modules that it requires."""
    problems: tuple[Problem, ...]


def read_own_lua(game: Game) -> OwnLua:
    """What lies beside a bare spreadsheet is not its own."""
    folder = game.folder if game.from_folder else None
    wrappers, modules, bot = Wrappers(folder), {}, None
    problems = list(wrappers.problems)
    try:
        modules = game_modules(folder)
        problems += [*_use_problems(game, modules), *_module_problems(modules)]
        problems += _lint_problems(modules)
    except ProblemError as failure:
        problems += failure.problems
    try:
        if folder and game.is_playable and (folder / BOT_FILE).is_file():
            bot = _read_bot(folder / BOT_FILE, modules, problems)
    except ProblemError as failure:
        problems += failure.problems
    return OwnLua(modules, wrappers, bot, tuple(problems))


def _read_bot(file: Path, modules: Mapping[str, Module], problems: list[Problem]) -> str:
    from tts_tools.luatools.lint import lint

    read = read_decoded(file)
    problems += [*read.warnings(file), *lint(read.text, file)]
    return bundle(read.text, name=BOT_FILE, own=modules)


def _use_problems(game: Game, modules: Mapping[str, Module]) -> Iterator[Problem]:
    runs = MAIN_MODULE in modules and game.settings.behaviours.panel
    if modules and not runs and game.is_playable:
        message = "This Lua is never run: the table starts from lua/main.lua, if `panel` is on."
        yield warning("lua-unused", message, next(iter(modules.values())).path)
    if game.settings.behaviours.setup.first == "script" and not runs:
        message = '"script" leaves it to lua/main.lua, but there is none. Choose "random".'
        yield behaviour_fault(game, message, "setup", "first")


def _module_problems(modules: Mapping[str, Module]) -> Iterator[Problem]:
    for name, module in modules.items():
        yield from module.warnings
        if name in library_modules() or name in _MADE:
            message = f'The library has a module called "{name}" too. Rename this file.'
            yield error("lua-name", message, module.path)
        if found := _OWN_ON_SAVE.search(module.source):
            message = "The library saves the game. Keep your data in state.slice(...), not onSave."
            line = module.source.count("\n", 0, found.start()) + 1
            yield error("lua-on-save", message, module.path, line)


def _lint_problems(modules: Mapping[str, Module]) -> Iterator[Problem]:
    """What would fail only if it ran is no error in a module that nothing requires."""
    if not modules:
        return
    from tts_tools.luatools.lint import lint_modules

    used = set()
    if MAIN_MODULE in modules:
        known = {**modules, **library_modules(), **dict.fromkeys(_MADE, Module("", ""))}
        try:
            found = required(Module("", f'require("{MAIN_MODULE}")'), known)
        except ProblemError as failure:
            yield from failure.problems
            used = {modules[MAIN_MODULE].path}
        else:
            used = {module.path for module in found.values()}
    for problem in lint_modules({each.path: each.source for each in modules.values() if each.path}):
        matters = problem.file in used or problem.code == "lua-syntax"
        yield problem if matters else replace(problem, level="warning")
