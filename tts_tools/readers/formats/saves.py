"""Reads any Tabletop Simulator save or saved object, and walks its objects."""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tts_tools.base.files import file_problem
from tts_tools.base.problems import ProblemError, error

Json = dict[str, Any]

LARGEST_MEGABYTES = 200
DEEPEST_NESTING = 100
CHILD_KEYS = ("ObjectStates", "ContainedObjects", "States", "ChildObjects")

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENTS = re.compile(rf"{_STRING}|(//[^\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_TRAILING_COMMAS = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])", re.DOTALL)
_WHERE_SAVES_ARE = "Saves are the .json files in the game's Saves and Mods/Workshop folders."


@dataclass(frozen=True, slots=True)
class Node:
    """An object of a save, or the save itself, and where it sits."""

    data: Json
    parent: "Node | None" = None
    step: str = ""
    """How it is reached from its parent, such as `ContainedObjects[3]`."""

    def text(self, key: str) -> str:
        value = self.data.get(key)
        return value if isinstance(value, str) else ""

    @property
    def in_deck(self) -> bool:
        return (
            self.parent is not None
            and self.step.startswith("ContainedObjects")
            and self.parent.data.get("DeckIDs") is not None
        )

    @property
    def path(self) -> str:
        """The way to it, both as a player finds it and as an editor does."""
        chain: list[Node] = []
        node = self
        while node.parent is not None:
            chain.insert(0, node)
            node = node.parent
        if not chain:
            return "Global"
        return f"{' > '.join(n._label for n in chain)} ({'.'.join(n.step for n in chain)})"

    @property
    def _label(self) -> str:
        nickname = " ".join(self.text("Nickname").split())[:40]
        name = f'"{nickname}"' if nickname else self.text("GUID")[:12]
        return f"{self.text('Name')[:40] or 'Object'} {name}".strip()


class WrittenNumber(float):
    """A number that keeps its spelling, such as `4.2E-07` or `1.50`, for writing it back."""

    __slots__ = ("spelling",)
    spelling: str

    def __new__(cls, spelling: str) -> "WrittenNumber":
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number


def read_nodes(path: Path, *, keep_spelling: bool = False) -> list[Node]:
    """The save, then every object in file order: in bags, decks, states and attachments too."""
    return list(_walk(_read_save(path, keep_spelling), path))


def nodes_of(save: Json) -> list[Node]:
    """As `read_nodes`, for a save that has been read already."""
    return list(_walk(save, None))


def sheets_of(node: Node) -> dict[int | None, Json]:
    """An object's sheets by number. Their keys are in lower case, as the game ignores case."""
    sheets = node.data.get("CustomDeck")
    return {
        whole_number(index): {key.lower(): value for key, value in sheet.items()}
        for index, sheet in (sheets.items() if isinstance(sheets, dict) else ())
        if isinstance(sheet, dict)
    }


def whole_number(value: object) -> int | None:
    """The game's reader takes `"7"` and `7.0` for 7."""
    if isinstance(value, str):
        return int(value) if value.strip().isdecimal() and len(value) < 20 else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def _read_save(path: Path, keep_spelling: bool) -> Json:
    """The file's JSON, read as leniently as the game's own reader does."""
    try:
        save = _parse(_read_text(path), keep_spelling)
    except json.JSONDecodeError as failure:
        message = (
            f"This is not valid JSON: {failure.msg.removesuffix(' at').lower()} at column "
            f"{failure.colno}. If the file was cut short or edited, save it again in the game."
        )
        raise ProblemError(error("bad-json", message, path, failure.lineno)) from None
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError:
        message = "A number in this file has thousands of digits. Save it again in the game."
        raise ProblemError(error("bad-json", message, path)) from None
    if not isinstance(save, dict) or not isinstance(save.get("ObjectStates"), list):
        message = (
            f'This is no save or saved object: it has no "ObjectStates" list. {_WHERE_SAVES_ARE}'
        )
        raise ProblemError(error("not-a-save", message, path))
    return save


def _walk(save: Json, file: Path | None) -> Iterator[Node]:
    pending = [(Node(save), 0)]
    while pending:
        node, depth = pending.pop()
        if depth > DEEPEST_NESTING:
            raise _too_deep(file)
        yield node
        pending.extend((child, depth + 1) for child in reversed(list(_children(node))))


def _children(node: Node) -> Iterator[Node]:
    for key in CHILD_KEYS:
        held = node.data.get(key)
        if isinstance(held, list | dict):
            for index, child in held.items() if isinstance(held, dict) else enumerate(held):
                if isinstance(child, dict):
                    yield Node(child, node, f"{key}[{index}]")


def _read_text(path: Path) -> str:
    if not path.is_file():
        cause = "This is a folder." if path.is_dir() else "There is no such file."
        raise ProblemError(error("missing-file", f"{cause} {_WHERE_SAVES_ARE}", path))
    if path.stat().st_size > LARGEST_MEGABYTES * 1_000_000:
        message = f"This file is over {LARGEST_MEGABYTES} MB, the most that is read. Split the mod."
        raise ProblemError(error("save-too-large", message, path))
    try:
        data = path.read_bytes()
    except OSError as failure:
        raise ProblemError(file_problem(failure, path)) from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    if "\0" in text[:1000] or not text.strip():
        cause = "is not text" if text.strip() else "is empty"
        raise ProblemError(error("not-a-save", f"This file {cause}. {_WHERE_SAVES_ARE}", path))
    return text


def _parse(text: str, keep_spelling: bool) -> object:
    hooks: dict[str, Any] = {"parse_float": WrittenNumber} if keep_spelling else {}
    try:
        return json.loads(text, strict=False, **hooks)
    except json.JSONDecodeError:
        # Json.NET passes over comments and trailing commas, so hand-edited saves have them.
        for extras in (_COMMENTS, _TRAILING_COMMAS):
            text = extras.sub(lambda m: re.sub(".", " ", m[1]) if m[1] else m[0], text)
        return json.loads(text, strict=False, **hooks)


def _too_deep(path: Path | None) -> ProblemError:
    message = (
        f"Things are nested more than {DEEPEST_NESTING} deep, the most that is read. "
        "Take some bags out of their bags."
    )
    return ProblemError(error("save-too-deep", message, path))
