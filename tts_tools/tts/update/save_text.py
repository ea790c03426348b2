"""Writes a stranger's save back, and points it at other copies of our pictures."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from tts_tools.readers.formats.saves import Json, WrittenNumber
from tts_tools.tts.local_address import address_of

_LOCAL_FILE = re.compile(rb'(?<!\\)"file:[^"\n]*[\\/]([^"\n\\/]+)"')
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


def addresses_in(folder: Path, images: Iterable[Path]) -> dict[str, str]:
    return {image.name: address_of(folder / image.name) for image in images}


def with_pictures_at(data: bytes, addresses: Mapping[str, str]) -> bytes:
    """A local file of one of these names is ours wherever it lies, since names hold a hash."""
    moved = {name.encode(): msgspec.json.encode(address) for name, address in addresses.items()}
    return _LOCAL_FILE.sub(lambda found: moved.get(found[1], found[0]), data)
