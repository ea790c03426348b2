"""Fills the Jinja wrappers of `templates/scripts/`, which a game's own folder may override."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tts_tools.base import resources
from tts_tools.base.escaping import xml_safe
from tts_tools.base.problems import Problem, ProblemError, error
from tts_tools.base.text_files import read_text
from tts_tools.luatools.literal import lua_literal

if TYPE_CHECKING:
    from jinja2 import Template


class Wrappers:
    """`problems` holds the faults in the syntax of the game's own."""

    def __init__(self, folder: Path | None) -> None:
        self.problems: list[Problem] = []
        self._own: dict[str, tuple[Path, Template]] = {}
        for path in sorted(folder.glob("templates/scripts/*.j2")) if folder else ():
            from jinja2 import TemplateError

            try:
                self._own[path.stem] = path, _compile(read_text(path))
            except TemplateError as fault:
                self.problems.append(_template_fault(fault, path))
            except ProblemError as failure:
                self.problems += failure.problems

    def fill(self, name: str, **values: object) -> str:
        """The wrapper `templates/scripts/<name>.j2`, with the filters `lua` and `xml`."""
        from jinja2 import TemplateError

        path, template = self._own.get(name) or (None, _built_in(name))
        try:
            return template.render(values)
        except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as fault:
            raise ProblemError(_template_fault(fault, path)) from fault


def _template_fault(fault: Exception, path: Path | None) -> Problem:
    cause = str(fault).rstrip(".")
    message = f"This script template cannot be filled: {cause}. Correct it, or remove it."
    return error("script-template", message, path, getattr(fault, "lineno", None))


@cache
def _built_in(name: str) -> "Template":
    return _compile(read_text(resources.TEMPLATES / "scripts" / f"{name}.j2"))


def _compile(source: str) -> "Template":
    from jinja2 import StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    environment = ImmutableSandboxedEnvironment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(lua=lua_literal, xml=xml_safe)
    return environment.from_string(source)
