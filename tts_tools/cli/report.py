"""Tells the user what happened: as text on any console or pipe, or as one JSON object."""

import io
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from tts_tools.base.files import file_problem
from tts_tools.base.problems import (
    Problem,
    ProblemError,
    has_errors,
    internal_error,
    line_word,
    plural,
)
from tts_tools.base.progress import Progress, no_progress

if TYPE_CHECKING:
    from rich.console import RenderableType

_ALIKE_TO_FOLD = 3
_LINES_NAMED = 12
_CARD_NAME = re.compile(r'\A".*?"(?=: | \(tab )')
_SHOWN_OF_A_WARNING = 10
_SHOWN_OF_THE_ALIKE = {"low-resolution": 3, "untranslated": 3}
"""These come once for each card of a whole set, and would bury every other warning."""
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Report:
    """Collects a command's problems and results. `data` holds the JSON's own keys."""

    def __init__(self, *, as_json: bool, quiet: bool, data: dict[str, Any]) -> None:
        self.data = data
        self.as_json = as_json
        self.strict = False
        """When set, warnings fail the command too."""
        self._silent = as_json or quiet
        self._problems: dict[Problem, None] = {}
        self._last_lines: list[str] = []
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")

    def add(self, problems: Iterable[Problem]) -> None:
        """Note problems. They are printed at the end, each once."""
        self._problems.update(dict.fromkeys(problems))

    def say(self, text: str) -> None:
        """Print a line of plain text now."""
        if not self._silent:
            click.echo(_printable(text))

    def show(self, renderable: "RenderableType") -> None:
        """Print a rich table now. Wrap users' text in `rich.text.Text`."""
        if not self._silent:
            from rich.console import Console

            width = None if sys.stdout and sys.stdout.isatty() else 200
            Console(markup=False, highlight=False, emoji=False, width=width).print(renderable)

    def conclude(self, text: str) -> None:
        """Say, after the problems, what was made, where, and what to do next."""
        if text not in self._last_lines:
            self._last_lines.append(text)

    @contextmanager
    def progress(self, label: str) -> Iterator[Progress]:
        """A progress bar, on a terminal only."""
        if self._silent or not (sys.stderr and sys.stderr.isatty()):
            yield no_progress
            return
        from rich import progress
        from rich.console import Console

        columns = (
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
        )
        with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Turn a failure inside the block into problems, and carry on after it."""
        try:
            yield
        except ProblemError as failure:
            self.add(failure.problems)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except OSError as failure:
            self.add([file_problem(failure)])
        except Exception as failure:
            self.add([internal_error(failure)])

    def finish(self) -> int:
        """Print all that was collected, forget it, and return the exit status."""
        problems = list(self._problems)
        failed = has_errors(problems) or (self.strict and bool(problems))
        if self.as_json:
            result = {"ok": not failed, "problems": [p.as_json() for p in problems], **self.data}
            # ASCII, so that it survives any console; indented by msgspec, which is far quicker.
            click.echo(msgspec.json.format(json.dumps(result, default=_absolute), indent=2))
        else:
            _print_problems(problems)
            for line in self._last_lines:
                self.say(line)
            if failed and not self._last_lines:
                errors = sum(self.strict or problem.level == "error" for problem in problems)
                self.say(f"Stopped by {plural(errors, 'problem')}. Fix the above and run it again.")
        self._problems.clear()
        self._last_lines.clear()
        return int(failed)


def short_path(path: Path | str) -> str:
    """A path as a user would type it from here."""
    if isinstance(path, Path) and path.is_relative_to(Path.cwd()):
        return str(path.relative_to(Path.cwd()))
    return str(path)


def _most_shown(code: str) -> int:
    return _SHOWN_OF_THE_ALIKE.get(code, _SHOWN_OF_A_WARNING)


def _print_problems(problems: list[Problem]) -> None:
    """Warnings first, so that the errors are what is left on the screen."""
    seen: Counter[str] = Counter()
    problems = _folded(problems)
    for problem in problems:
        if problem.level == "warning":
            seen[problem.code] += 1
            if seen[problem.code] <= _most_shown(problem.code):
                _print_problem(problem)
    for code, count in seen.items():
        if count > _most_shown(code):
            more = plural(count - _most_shown(code), "more warning")
            click.echo(f"... and {more} of the kind {code}; --json lists all.", err=True)
    for problem in problems:
        if problem.level == "error":
            _print_problem(problem)


def _folded(problems: list[Problem]) -> list[Problem]:
    """A fault that many rows share, such as one of their layout, is told once."""
    alike: dict[object, list[Problem]] = {}
    for index, problem in enumerate(problems):
        cause = _CARD_NAME.sub("", problem.message) if problem.card and problem.line else index
        alike.setdefault((problem.level, problem.file, cause), []).append(problem)
    folded = []
    for first, *others in alike.values():
        if len(others) < _ALIKE_TO_FOLD:
            folded += [first, *others]
        else:
            lines = ", ".join(str(other.line) for other in others[:_LINES_NAMED])
            lines += ", ..." * (len(others) > _LINES_NAMED)
            more = f"{len(others):,} more {line_word(str(first.file))}s"
            folded.append(replace(first, message=f"{first.message} The same in {more}: {lines}"))
    return folded


def _print_problem(problem: Problem) -> None:
    place = short_path(problem.file) if problem.file else ""
    if problem.line is not None:
        place += f", {line_word(place)} {problem.line}"
    level = f"{problem.level}:"
    if not (os.environ.get("NO_COLOR") or _shows_color_codes_as_text()):
        level = click.style(level, fg="red" if problem.level == "error" else "yellow", bold=True)
    text = f"{place}: {problem.message}" if place else problem.message
    click.echo(f"{level} {_printable(text)}", err=True)


def _printable(text: str) -> str:
    """A cell must not be able to steer the terminal."""
    return _CONTROL_CODES.sub("?", text)


def _absolute(value: object) -> str:
    if isinstance(value, Path):
        return str(value.absolute())
    raise TypeError(f"{type(value).__name__} has no JSON form")


def _shows_color_codes_as_text() -> bool:
    """Windows' older console does, and that is what a double-click may open."""
    if os.name != "nt" or not sys.stderr.isatty():
        return False
    from rich.console import detect_legacy_windows

    return detect_legacy_windows()
