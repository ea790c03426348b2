"""What can be wrong with `[behaviours]`, and with a game's own Lua, before anything runs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from tts_tools.game.cells import fold
from tts_tools.game.colors import parse_color
from tts_tools.game.model import Game
from tts_tools.luatools.bundle import bundle, game_modules, library_modules
from tts_tools.luatools.syntax import syntax_error
from tts_tools.problems import Problem, ProblemError, did_you_mean, error, warning
from tts_tools.tts.scripts.config import Config, behaviour_fault
from tts_tools.tts.scripts.hp import hp_column, hp_values
from tts_tools.tts.scripts.wrappers import own_folder, template_problems

MAIN_MODULE = "main"
_MADE = ("config", "rule_book", "sources")
_OWN_ON_SAVE = re.compile(r"^[ \t]*(function\s+onSave\b|onSave\s*=)", re.MULTILINE)


def check_behaviours(game: Game) -> list[Problem]:
    found = (_names(game), _dice(game), _hp_rotation(game), Config(game).problems, _lua(game))
    return [*chain(*found), *template_problems(game)]


def _names(game: Game) -> Iterator[Problem]:
    given = game.settings.behaviours
    groups = {
        ("dice",): [each.label for each in given.dice],
        ("counters",): [each.name for each in given.counters],
        ("card_counters",): [each.name for each in given.card_counters],
        ("turns", "phases"): [each.name for each in given.turns.full_phases],
    }
    for key, names in groups.items():
        folded = [fold(name) for name in names]
        for index, name in enumerate(names):
            if folded[index] in folded[:index]:
                message = f'Two are called "{name}". Give each a `name` of its own.'
                yield behaviour_fault(game, message, *key, index)
    for index, counter in enumerate(given.counters):
        if counter.min is not None and counter.max is not None and counter.min > counter.max:
            yield behaviour_fault(game, "`min` is above `max`. Swap them.", "counters", index)


def _dice(game: Game) -> Iterator[Problem]:
    for index, dice in enumerate(game.settings.behaviours.dice):
        try:
            parse_color(dice.color)
        except ValueError as failure:
            yield behaviour_fault(game, str(failure), "dice", index, "color")


def _hp_rotation(game: Game) -> Iterator[Problem]:
    given, column = game.settings.behaviours.hp_rotation, hp_column(game)
    if given is None:
        return
    if column is None:
        message = f'There is no column "{given.column}". {did_you_mean(given.column, game.columns)}'
        yield behaviour_fault(game, message, "hp_rotation", "column")
        return
    most = 360 // given.degrees
    for card in game.cards_in_play:
        values, cell = hp_values(game, card), f'{column} is "{card.fields.get(column, "")[:40]}"'
        if values is None:
            message = (
                f"{cell}. Write a number for each hit point, as 9/7/5. If the spreadsheet made "
                "a date of it, format the column as text and type it again."
            )
            yield card.blame(error("hp-values", message))
        elif len(values) > most:
            message = (
                f"{cell}, but a card that turns by {given.degrees} degrees shows {most} values "
                "at most. Remove some, or lower behaviours.hp_rotation.degrees."
            )
            yield card.blame(error("hp-values", message))


def _lua(game: Game) -> Iterator[Problem]:
    folder = own_folder(game)
    try:
        modules = game_modules(folder)
        if MAIN_MODULE in modules:
            bundle(f'require("{MAIN_MODULE}")', own=modules, data=dict.fromkeys(_MADE, True))
    except ProblemError as failure:
        yield from failure.problems
        return
    runs = MAIN_MODULE in modules and game.settings.behaviours.panel
    if modules and not runs:
        message = "This Lua is never run: the table starts from lua/main.lua, if `panel` is on."
        yield warning("lua-unused", message, next(iter(modules.values())).path)
    if game.settings.behaviours.setup.first == "script" and not runs:
        message = '"script" leaves it to lua/main.lua, but there is none. Choose "random".'
        yield behaviour_fault(game, message, "setup", "first")
    for name, module in modules.items():
        if name in library_modules() or name in _MADE:
            message = f'The library has a module called "{name}" too. Rename this file.'
            yield error("lua-name", message, module.path)
        with suppress(RecursionError):  # Too deeply nested to judge.
            if fault := syntax_error(module.source):
                message = f"The game could not load this Lua: {fault[1]}."
                yield error("lua-syntax", message, module.path, fault[0])
        if found := _OWN_ON_SAVE.search(module.source):
            message = "The library saves the game. Keep your data in state.slice(...), not onSave."
            line = module.source.count("\n", 0, found.start()) + 1
            yield error("lua-on-save", message, module.path, line)
