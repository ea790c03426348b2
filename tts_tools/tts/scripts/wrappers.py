"""Fills the Jinja wrappers of `templates/scripts/`, which a game's own folder may override."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tts_tools import resources
from tts_tools.base.escaping import xml_safe
from tts_tools.game.model import Game
from tts_tools.luatools.bundle import bundle, game_modules
from tts_tools.luatools.literal import lua_literal
from tts_tools.problems import Problem, ProblemError, error
from tts_tools.readers.text import read_text

if TYPE_CHECKING:
    from jinja2 import Template


def own_folder(game: Game) -> Path | None:
    """Where the game's own Lua may be. What lies beside a bare spreadsheet is not its own."""
    return game.folder if game.from_folder else None


def fill(game: Game, name: str, **values: object) -> str:
    """The wrapper `templates/scripts/<name>.j2`, with the filters `lua` and `xml`."""
    from jinja2 import TemplateError

    folder = own_folder(game)
    path = folder / f"templates/scripts/{name}.j2" if folder else None
    try:
        return _compile(read_text(path) if path and path.is_file() else _built_in(name)).render(
            values
        )
    except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as fault:
        raise ProblemError(_template_fault(fault, path)) from fault


def template_problems(game: Game) -> Iterator[Problem]:
    """Faults in the syntax of the game's own wrappers."""
    folder = own_folder(game)
    for path in sorted(folder.glob("templates/scripts/*.j2")) if folder else ():
        from jinja2 import TemplateError

        try:
            _compile(read_text(path))
        except TemplateError as fault:
            yield _template_fault(fault, path)
        except ProblemError as failure:
            yield from failure.problems


def _template_fault(fault: Exception, path: Path | None) -> Problem:
    cause = str(fault).rstrip(".")
    message = f"This script template cannot be filled: {cause}. Correct it, or remove it."
    return error("script-template", message, path, getattr(fault, "lineno", None))


def script(
    game: Game, name: str, *, data: Mapping[str, object] | None = None, **values: object
) -> str:
    """A whole script: the wrapper `<name>.lua.j2`, filled, and every module that it requires."""
    entry = fill(game, f"{name}.lua", **values)
    return bundle(entry, name=f"{name}.lua.j2", own=game_modules(own_folder(game)), data=data)


@cache
def _built_in(name: str) -> str:
    return read_text(resources.TEMPLATES / "scripts" / f"{name}.j2")


@cache
def _compile(source: str) -> "Template":
    from jinja2 import StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    environment = ImmutableSandboxedEnvironment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(lua=lua_literal, xml=xml_safe)
    return environment.from_string(source)
