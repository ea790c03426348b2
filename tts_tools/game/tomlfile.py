"""Reads a TOML file into typed structs, and reports every bad key at once."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tts_tools.base.files import file_problem
from tts_tools.base.problems import Problem, error
from tts_tools.base.text import NotTextError, decode
from tts_tools.game.tomlcheck import TypeChecker
from tts_tools.game.tomltext import KeyPath, key_lines, line_of, mended_line, with_forward_slashes

T = TypeVar("T")

MAX_BYTES = 1_000_000
_MAX_FAULTY_LINES = 50
_HINTS = (
    ("overwrite|twice|Duplicate", "This key or table is already set above. Keep one of the two."),
    ('Unterminated|Illegal character|Expected "\'"', "A quotation mark is not closed."),
    ("Invalid value", 'Put text in straight quotes, as in name = "My game".'),
    ("Expected '='", 'Write a setting as key = value, and start a remark with "#".'),
    ("Unclosed", "A comma or a closing bracket is missing here or on the line above."),
    (
        "Expected newline",
        "Something follows the value. Put text in quotes, and write 2.5 rather than 2,5.",
    ),
)


@dataclass(frozen=True, slots=True)
class TomlFile:
    """A parsed file. `data` is None if it could not be parsed."""

    data: dict[str, Any] | None
    problems: list[Problem]
    text: str = ""
    _lines: dict[KeyPath, int] = field(default_factory=dict)

    def line(self, *path: str | int) -> int | None:
        """The line of a key, as in `line("rules", 0, "max")`, or of the table around it."""
        if not self._lines and self.data:
            self._lines.update(key_lines(self.text))
        return line_of(self._lines, path)


def read_toml(path: Path, struct: type[T]) -> tuple[T | None, list[Problem]]:
    """The file as `struct`, less its bad keys; None if nothing can be made of it."""
    parsed = parse_toml(path)
    if parsed.data is None:
        return None, parsed.problems
    value, problems = convert(parsed.data, struct, path, parsed.line)
    return value, parsed.problems + problems


def convert(
    data: object,
    struct: type[T],
    file: Path | str | None = None,
    line: Callable[..., int | None] = lambda *path: None,
    at: KeyPath = (),
) -> tuple[T | None, list[Problem]]:
    """Parsed TOML as `struct`. `line` is `TomlFile.line`; `at` is where `data` is in its file."""
    try:
        return msgspec.convert(data, struct), []
    except msgspec.ValidationError:
        checker = TypeChecker(struct)
        cleaned = checker.clean(data, struct, at)
    problems = [error(code, message, file, line(*path)) for code, message, path in checker.faults]
    problems.sort(key=lambda problem: problem.line or 0)
    return None if cleaned is None else msgspec.convert(cleaned, struct), problems


def parse_toml(path: Path) -> TomlFile:
    """Parse a file in any encoding. Curly quotes and Windows paths are taken as they were meant."""
    try:
        if path.stat().st_size > MAX_BYTES:
            message = f"The file is over the limit of {MAX_BYTES // 10**6} MB for settings."
            return TomlFile(None, [error("too-large", message, path)])
        decoded = decode(path.read_bytes())
    except OSError as failure:
        return TomlFile(None, [file_problem(failure, path)])
    except NotTextError as failure:
        return TomlFile(None, [error("not-text", f"{failure} Save it as UTF-8 text.", path)])
    if decoded.text.startswith("{\\rtf"):
        return TomlFile(None, [error("not-text", "This is rich text. Save as plain text.", path)])
    parsed = _parse(with_forward_slashes(decoded.text).split("\n"), path)
    parsed.problems.extend(decoded.warnings(path))
    return parsed


def key_line(file: Path | None, *path: str | int) -> int | None:
    """The line at which to report a key's fault. A bare spreadsheet has no file, and no line."""
    return parse_toml(file).line(*path) if file else None


def _parse(lines: list[str], path: Path) -> TomlFile:
    """Mend or drop each line that the parser refuses, while that leaves the rest meaningful."""
    problems: list[Problem] = []
    # Each try parses the whole file, so a long one gets fewer.
    for _ in range(max(3, 3_000_000 // (1000 + sum(map(len, lines))))):
        text = "\n".join(lines)
        try:
            return TomlFile(tomllib.loads(text), problems, text)
        except RecursionError:
            return TomlFile(None, [error("toml-syntax", "Brackets are nested too deep.", path)])
        except ValueError as failure:
            complaint = str(failure)
        place = re.search(r"at line (\d+)", complaint)
        number = int(place[1]) if place else text.rstrip().count("\n") + 1
        line = lines[number - 1]
        if (mended := mended_line(line, complaint)) != line:
            lines[number - 1] = mended
            continue
        problems.append(error("toml-syntax", _explain(complaint, line), path, number))
        is_one_setting = re.match(r"\s*[\w.-]+\s*[=:](?!.*(\[[^\]]*$|\"\"\"|'''))", line)
        if not is_one_setting or "Unclosed" in complaint or len(problems) >= _MAX_FAULTY_LINES:
            return TomlFile(None, problems)
        lines[number - 1] = ""
    return TomlFile(
        None, [*problems, error("toml-syntax", _explain(complaint, line), path, number)]
    )


def _explain(complaint: str, line: str) -> str:
    fallback = re.sub(r" \(at .*", "", complaint) + "."
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, complaint)), fallback)
    return f"Cannot read `{line.strip()[:60]}`. {hint}"
