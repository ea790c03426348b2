"""What is wrong with a user's files. Stages return these; only the command line prints them."""

import difflib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Level = Literal["error", "warning"]

_FILES_OF_LINES = (".toml", ".txt", ".dec", ".lua", ".j2", ".json", ".md", ".xml")


@dataclass(frozen=True, slots=True)
class Question:
    """A doubt in reading, as the key of game.toml that settles it."""

    text: str
    key: str
    answers: tuple[tuple[str, str | int | tuple[str, ...]], ...]
    """Each as its words and the key's value. The first is what was assumed."""
    component: str | None = None
    """Whose key it is, in a game of several. Otherwise it goes under `[spreadsheet]`."""


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault. The message gives the cause and the fix; `file` and `line` give the place."""

    level: Level
    code: str
    message: str
    file: Path | str | None = None  # a str is a web address
    line: int | None = None
    card: str | None = field(default=None, compare=False)
    """The id of the row that it is about."""
    question: Question | None = field(default=None, compare=False)

    def as_json(self) -> dict[str, object]:
        file = str(self.file.absolute()) if isinstance(self.file, Path) else self.file
        return {
            "level": self.level,
            "code": self.code,
            "message": self.message,
            "file": file,
            "line": self.line,
        }


class ProblemError(Exception):
    """Work cannot go on. Carries every problem found so far."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(problem.message for problem in self.problems)


def error(
    code: str, message: str, file: Path | str | None = None, line: int | None = None
) -> Problem:
    return Problem("error", code, message, file, line)


def warning(
    code: str, message: str, file: Path | str | None = None, line: int | None = None
) -> Problem:
    return Problem("warning", code, message, file, line)


def internal_error(failure: Exception) -> Problem:
    """A bug of ours, without its traceback. With `TTS_TOOLS_DEBUG` set, it is raised instead."""
    if os.environ.get("TTS_TOOLS_DEBUG"):
        raise failure
    message = (
        f"tts-tools itself failed ({type(failure).__name__}: {failure}). Please report it, with "
        "what it prints when the variable TTS_TOOLS_DEBUG is set to 1."
    )
    return error("internal-error", message)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.level == "error" for problem in problems)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` most likely misspells, ignoring case."""
    by_folded = {name.casefold(): name for name in known}
    matches = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.6)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message: the nearest name, else the first few valid ones."""
    names = list(known)
    if match := nearest(word, names):
        return f'Did you mean "{match}"?'
    if not names:
        return ""
    return f"Choose from: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"


def shortened(text: str, most: int = 60) -> str:
    """`text` in at most so many characters, to quote it in a message."""
    return text if len(text) <= most else f"{text[: most - 3]}..."


def first_few(texts: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more


def line_word(file: Path | str | None) -> str:
    """What a problem's `line` is called in this file: a spreadsheet has rows."""
    return "line" if str(file).lower().endswith(_FILES_OF_LINES) else "row"


def plural(count: int, noun: str, many: str | None = None) -> str:
    """`1 card`, `2 cards`."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def cards_and_pieces(total: int, pieces: int) -> str:
    """`19 cards and 14 pieces`. Empty if there is neither."""
    counts = {"card": total - pieces, "piece": pieces}
    return " and ".join(plural(count, noun) for noun, count in counts.items() if count)


def quoted(text: str, longest: int = 40) -> str:
    """A cell, short enough for a message."""
    text = " ".join(text.split())
    return f'"{shortened(text, longest)}"'


def listed(texts: Iterable[str], most: int = 6) -> str:
    """`"a", "b" and 3 more`."""
    return first_few([*map(quoted, texts)], most)
