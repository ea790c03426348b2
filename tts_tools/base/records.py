"""Reads what the tool noted for itself in an earlier run."""

from pathlib import Path
from typing import TypeVar

import msgspec

Record = TypeVar("Record")


def read_record(file: Path, kind: type[Record]) -> Record | None:
    """None if the file is missing or damaged: the work then starts afresh."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=kind)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
