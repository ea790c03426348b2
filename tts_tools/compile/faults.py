"""Places a fault at its key in `game.toml`."""

from dataclasses import replace

from tts_tools.base.problems import Level, Problem, error
from tts_tools.game.model import Game
from tts_tools.game.tomlfile import key_line


def at_key(game: Game, problem: Problem, *key: str | int) -> Problem:
    return replace(problem, file=game.settings_file, line=key_line(game.settings_file, *key))


def behaviour_fault(game: Game, message: str, *key: str | int) -> Problem:
    """`key` is under `[behaviours]`."""
    name = ".".join(part for part in key if isinstance(part, str))
    return at_key(game, error("behaviours", f"behaviours.{name}: {message}"), "behaviours", *key)


def table_fault(game: Game, message: str, *key: str | int, level: Level = "error") -> Problem:
    """`key` is under `[table]`."""
    return at_key(game, Problem(level, "table", message), "table", *key)
