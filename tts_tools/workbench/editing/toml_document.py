"""Changes a TOML file and leaves the rest of it as it was typed.

The file is held as its tables, each with the comments that stand directly over it. tomlkit edits
the keys within one table. Whole tables move as text, since tomlkit would leave their comments
behind.
"""

import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import tomlkit
from tomlkit.items import Array

from tts_tools.game.tomltext import KeyPath


class OnOneLineError(Exception):
    """The table has no [header] of its own, so it cannot be moved."""


@dataclass(slots=True)
class _Section:
    path: KeyPath
    lead: str = ""
    header: str = ""
    body: str = ""

    def is_under(self, path: KeyPath) -> bool:
        return self.path[: len(path)] == path


class TomlDocument:
    """Raises `tomllib.TOMLDecodeError` for text that is not TOML."""

    def __init__(self, text: str) -> None:
        tomllib.loads(text)
        self._tables = _split(text)

    @property
    def text(self) -> str:
        parts = [table.lead + table.header + table.body for table in self._tables]
        ended = [part if part[-1:] in ("", "\n") else f"{part}\n" for part in parts[:-1]]
        return "".join([*ended, parts[-1]])

    def get(self, path: KeyPath) -> Any:
        found: Any = tomllib.loads(self.text)
        try:
            for key in path:
                found = found[key]
        except (LookupError, TypeError):
            return None
        return found

    def set(self, path: KeyPath, value: object) -> None:
        """None removes the key, or the table."""
        if isinstance(value, dict) and isinstance(old := self.get(path), dict):
            for name in old | value:
                self.set((*path, name), value.get(name))
            return
        if self._places_under(path):
            self._tables = [table for table in self._tables if not table.is_under(path)]
            # The later entries of an [[array]] move up.
            self._tables = _split(self.text)
            if value is None:
                return
        if value is None and self.get(path) is None:
            return
        table = self._home(path)
        document = tomlkit.parse(table.body if table.body[-1:] in "\n" else f"{table.body}\n")
        *parents, key = path[len(table.path) :]
        inner: Any = document
        for parent in parents:
            if isinstance(parent, str) and parent not in inner:
                inner[parent] = tomlkit.inline_table()
            inner = inner[parent]
        _assign(inner, key, value)
        table.body = document.as_string()

    def add_table(self, path: KeyPath) -> None:
        """After the tables beside it. A path that ends in a number adds to an [[array]]."""
        self._insert(path, [_Section(path, "\n" if self.text.strip() else "", _header(path))])

    def copy(self, path: KeyPath, target: KeyPath) -> None:
        copies = [replace(table, lead="\n") for table in self._whole(path)]
        self._insert(target, [_renamed(table, path, target) for table in copies], after=path)

    def rename(self, path: KeyPath, target: KeyPath) -> None:
        """The table keeps its place in the file, whatever it now lies in."""
        self._whole(path)
        self._tables = [_renamed(t, path, target) if t.is_under(path) else t for t in self._tables]

    def arrange(self, parent: KeyPath, names: Sequence[str]) -> None:
        """Puts those of `parent`'s tables in this order, where the first of them stood."""
        moved = [table for name in names for table in self._whole((*parent, name))]
        if not moved:
            return
        place = min(map(self._tables.index, moved))
        rest = [table for table in self._tables if table not in moved]
        self._tables = [*rest[:place], *moved, *rest[place:]]
        for table in moved:
            if not table.lead.startswith("\n") and (table is not moved[0] or rest[0].body):
                table.lead = f"\n{table.lead}"

    def _whole(self, path: KeyPath) -> list[_Section]:
        tables = [table for table in self._tables if table.is_under(path)]
        if not tables:
            raise OnOneLineError(path)
        return tables

    def _home(self, path: KeyPath) -> _Section:
        """The table whose text holds the key, which is made if there is none."""
        around = (
            t for t in self._tables if len(t.path) < len(path) and path[: len(t.path)] == t.path
        )
        table = max(around, key=lambda table: len(table.path))
        inside = path[len(table.path) :]
        if len(inside) == 1 or inside[0] in tomllib.loads(table.body):
            return table
        self.add_table(path[:-1])
        return self._home(path)

    def _insert(self, path: KeyPath, tables: list[_Section], after: KeyPath = ()) -> None:
        kin = [after] if after else [path[:size] for size in range(len(path), -1, -1)]
        nearest = next(found for each in kin if (found := self._places_under(each)))
        self._tables[nearest[-1] + 1 : nearest[-1] + 1] = tables

    def _places_under(self, path: KeyPath) -> list[int]:
        return [place for place, table in enumerate(self._tables) if table.is_under(path)]


def _assign(table: Any, key: str | int, value: object) -> None:
    old = table.get(key) if isinstance(key, str) else table[key]
    if value is None:
        del table[key]
    elif isinstance(old, Array) and isinstance(value, list) and len(old) == len(value):
        for index, item in enumerate(value):
            _assign(old, index, item)
    elif old != value or isinstance(old, bool) != isinstance(value, bool):
        table[key] = _inline(value)


def _inline(value: object) -> object:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(inner) for key, inner in value.items()})
    return table


def _header(path: KeyPath) -> str:
    name = ".".join(tomlkit.key(key).as_string() for key in path if isinstance(key, str))
    return f"[[{name}]]\n" if isinstance(path[-1], int) else f"[{name}]\n"


def _renamed(table: _Section, old: KeyPath, new: KeyPath) -> _Section:
    path = (*new, *table.path[len(old) :])
    remark = getattr(_header_item(table.header), "trivia", None)
    comment = f"{remark.comment_ws}{remark.comment}" if remark else ""
    return replace(table, path=path, header=f"{_header(path).rstrip()}{comment}\n")


def _header_item(header: str) -> object:
    item: Any = tomlkit.parse(header)
    while isinstance(item, dict) and item:
        item = next(iter(item.values()))
    return item


def _split(text: str) -> list[_Section]:
    tables = [_Section(())]
    entries: Counter[KeyPath] = Counter()
    for line in text.replace("\n", "\n\0").split("\0"):
        last = tables[-1]
        # Within a list or a long string, a line may start with a bracket too.
        if line.lstrip().startswith("[") and _is_toml(last.body):
            last.body, lead = _parted(last.body, is_top=not last.header)
            tables.append(_Section(_path_of(line, entries), lead, line))
        else:
            last.body += line
    return tables


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _parted(body: str, is_top: bool) -> tuple[str, str]:
    """The body, and the blank lines and comments at its end, which introduce the next table."""
    lines = body.splitlines(keepends=True)
    end = len(lines)
    while end and lines[end - 1].lstrip().startswith("#"):
        end -= 1
    if (is_top and not end) or not _is_toml("".join(lines[:end])):
        return body, ""
    while end and not lines[end - 1].strip():
        end -= 1
    return "".join(lines[:end]), "".join(lines[end:])


def _path_of(header: str, entries: Counter[KeyPath]) -> KeyPath:
    """`entries` counts the tables of each [[array]] so far."""
    path: KeyPath = ()
    inner: Any = tomllib.loads(header)
    while isinstance(inner, dict) and inner:
        [(key, inner)] = inner.items()
        path = (*path, key)
        if isinstance(inner, list):
            entries[path] += 1
        if path in entries:
            path = (*path, entries[path] - 1)
    return path
