"""Writes a stranger's save back as it was read."""

import json

from tts_tools.readers.formats.saves import Json, WrittenNumber

_scalar = json.JSONEncoder(ensure_ascii=False).encode


def encode_as_read(save: Json) -> bytes:
    """In the game's own layout, with keys in their order and numbers as they were spelt."""
    # Half of a surrogate pair is no UTF-8, and goes back as the escape that it came as.
    return _written(save, "\n").encode(errors="backslashreplace")


def _written(value: object, line: str) -> str:
    inner = f"{line}  "
    if isinstance(value, dict) and value:
        entries = [f"{inner}{_scalar(key)}: {_written(v, inner)}" for key, v in value.items()]
        return f"{{{','.join(entries)}{line}}}"
    if isinstance(value, list) and value:
        return f"[{','.join([inner + _written(item, inner) for item in value])}{line}]"
    return value.spelling if isinstance(value, WrittenNumber) else _scalar(value)
