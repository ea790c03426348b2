"""JSON Schemas of `game.toml` and of layouts, made from the structs that read them."""

import json

import msgspec

from tts_tools.game.settings import GameSettings
from tts_tools.render.layout_format import LayoutSpec

FOLDER = ".schemas"
"""In a game folder. A `#:schema` line at the top of each TOML file points editors to it."""


def schema_files() -> dict[str, bytes]:
    """Each schema, by its path in a game folder."""
    kinds = {"game": GameSettings, "layout": LayoutSpec}
    return {f"{FOLDER}/{name}.json": _schema(kind) for name, kind in kinds.items()}


def with_schema_line(name: str, toml: bytes) -> bytes:
    """A game folder's file, headed by the line that names its schema, if it has one."""
    if name == "game.toml":
        schema = f"./{FOLDER}/game.json"
    elif name.startswith("layouts/") and name.endswith(".toml"):
        schema = f"{'../' * name.count('/')}{FOLDER}/layout.json"
    else:
        return toml
    # A byte-order mark must stay first, so such a file is left as it is.
    if b"#:schema" in toml or not toml[:1].isascii():
        return toml
    return f"#:schema {schema}\n".encode() + toml


def _schema(kind: type) -> bytes:
    schema = msgspec.json.schema(kind)
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    root = schema["$defs"][schema["$ref"].rpartition("/")[2]]
    return json.dumps(head | root | {"$defs": schema["$defs"]}, indent=1).encode() + b"\n"
