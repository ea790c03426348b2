"""Writes the reference pages from the code: `python run.py python docs/generate.py`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tts_tools.cli import COMMANDS, main
from tts_tools.starter.schemas import schema_files

Schema = dict[str, Any]

_NOTE = "<!-- Made by docs/generate.py. Change the code, and run that. -->"
_TYPES = {"string": "text", "integer": "whole number", "boolean": "true or false"}


def reference_pages() -> dict[str, str]:
    """Each page's text, by its path in the manual."""
    game, layout = (json.loads(schema) for schema in schema_files().values())
    return {
        "reference/commands.md": _page("Commands", _commands()),
        "reference/game-toml.md": _page("Keys of game.toml", _tables(game, "", game, {})),
        "reference/layout-keys.md": _page("Keys of a layout", _tables(layout, "", layout, {})),
    }


def _page(title: str, parts: Iterator[str]) -> str:
    return "\n\n".join([_NOTE, f"# {title}", *parts]) + "\n"


def _commands() -> Iterator[str]:
    """Flags that many commands share are listed once."""
    root = click.Context(main, info_name="tts-tools", terminal_width=100, max_content_width=100)
    commands = [command for name in COMMANDS if (command := main.get_command(root, name))]
    first = {option.name for option in commands[0].params}
    shared = first & {option.name for option in commands[1].params}
    yield "## Flags of most commands"
    yield "Every command takes `--json`, `--quiet` and `--help`; one that reads a game, the rest."
    yield _flags([option for option in commands[0].params if option.name in shared], root)
    for command in commands:
        context = click.Context(command, root, command.name)
        formatter = context.make_formatter()
        command.format_usage(context, formatter)
        command.format_help_text(context, formatter)
        yield f"## {command.name}\n\n```text\n{formatter.getvalue()}```"
        own = [o for o in command.params if isinstance(o, click.Option) and o.name not in shared]
        if own:
            yield _flags(list(own), context)


def _flags(options: list[click.Parameter], context: click.Context) -> str:
    records = (record for option in options if (record := option.get_help_record(context)))
    return _table(["Flag", "Meaning"], [[f"`{flag}`", text] for flag, text in records])


def _tables(table: Schema, path: str, root: Schema, seen: dict[str, str]) -> Iterator[str]:
    seen[table["title"]] = path
    rows, inner = [], []
    for key, value in table["properties"].items():
        kind = _kind(value, root)
        for suffix, child in _children(value, root):
            place = f"{path}.{key}{suffix}".lstrip(".")
            if child["title"] not in seen:
                seen[child["title"]] = place
                inner.append((child, place))
            kind += f": see `{seen[child['title']]}`"
            break
        default = value.get("default")
        shown = "" if default in (None, "", []) or isinstance(default, dict) else _code(default)
        required = "required" if key in table.get("required", ()) else shown
        rows.append([f"`{key}`", kind, required, value.get("description", "")])
    yield f"## `{path}`" if path else "## At the top of the file"
    yield " ".join(table.get("description", "").split())
    yield _table(["Key", "Value", "Default", "Meaning"], rows)
    for child, place in inner:
        yield from _tables(child, place, root, seen)


def _children(value: Schema, root: Schema) -> Iterator[tuple[str, Schema]]:
    if "$ref" in value:
        yield "", root["$defs"][value["$ref"].rpartition("/")[2]]
    for option in (*value.get("anyOf", ()), value.get("items")):
        yield from _children(option, root) if option else ()
    if isinstance(named := value.get("additionalProperties"), dict):
        yield from ((".NAME", child) for _, child in _children(named, root))


def _kind(value: Schema, root: Schema) -> str:
    if "anyOf" in value:
        options = (option for option in value["anyOf"] if option.get("type") != "null")
        return " or ".join(dict.fromkeys(_kind(option, root) for option in options))
    if "enum" in value:
        return ", ".join(map(_code, value["enum"]))
    if value.get("type") == "array":
        return f"list of {len(value['prefixItems'])}" if "prefixItems" in value else "list"
    if value.get("type", "object") == "object":
        return "table"
    bounds = f", {value['minimum']:,} to {value['maximum']:,}" if "maximum" in value else ""
    return f"{_TYPES.get(value['type'], value['type'])}{bounds}"


def _code(value: object) -> str:
    return f"`{json.dumps(value)}`" if "{" not in json.dumps(value) else ""


def _table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in lines)


if __name__ == "__main__":
    for name, text in reference_pages().items():
        (Path(__file__).parent / name).write_text(text, encoding="utf-8", newline="\n")
