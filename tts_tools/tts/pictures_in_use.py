"""Which of our pictures the saves in Tabletop Simulator's folder still name.

A picture is known by the hash in its name, which reads the same however its folder is spelt: with
either slash, percent-encoded, or inside a script. So saves are searched, and never parsed.
"""

import os
import re
import time
from collections.abc import Collection, Iterator
from pathlib import Path

import msgspec

from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.records import read_record
from tts_tools.tts.images import HASH_LENGTH

_FOLDERS = ("Saves", "Mods/Workshop")
_HASH = re.compile(rb"-([0-9a-f]{%d})\.(?:jpg|png|pdf)" % HASH_LENGTH, re.IGNORECASE)
_ESCAPED_ASCII = re.compile(rb"\\u00([2-7][0-9a-fA-F])")
# Some disks keep times to 2 s, so a file this young may change again and look the same.
_SETTLED_SECONDS = 3


class _Searched(msgspec.Struct, array_like=True):
    size: int
    changed: int
    hashes: list[str]


def still_named(pictures: Collection[str], root: Path, ignoring: Collection[str]) -> list[str]:
    """Those that a save names, or all if one cannot be read. Names are relative to `root`."""
    if not pictures:
        return []
    try:
        named = _hashes_under(root, {root / name for name in ignoring})
    except OSError:
        return list(pictures)
    return [name for name in pictures if named.intersection(_hashes_in(name.encode()))]


def _hashes_under(root: Path, ignoring: set[Path]) -> set[str]:
    """An index spares reading a save again while its size and date stay the same."""
    index = root / BOOKKEEPING / "saves.json"
    before = read_record(index, dict[str, _Searched]) or {}
    after, named = {}, set()
    for save in _saves(root):
        if save in ignoring:
            continue
        key, stat = ascii(str(save.relative_to(root))), save.stat()
        known = before.get(key)
        if not known or (known.size, known.changed) != (stat.st_size, stat.st_mtime_ns):
            known = _Searched(stat.st_size, stat.st_mtime_ns, _hashes_in(save.read_bytes()))
        named.update(known.hashes)
        if time.time() - stat.st_mtime > _SETTLED_SECONDS:
            after[key] = known
    if after != before:
        write_atomically(index, msgspec.json.encode(after))
    return named


def _saves(root: Path) -> Iterator[Path]:
    """Backups such as `a.json.bak` too, and those in linked folders."""
    pending = [root / name for name in _FOLDERS if (root / name).is_dir()]
    seen = set()
    for folder in pending:
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir():
                    pending.append(Path(entry))
                elif ".json" in entry.name.lower() and entry.is_file():
                    yield Path(entry)


def _hashes_in(data: bytes) -> list[str]:
    # Without its zero bytes, the ASCII in a UTF-16 file reads as any other.
    plain = _ESCAPED_ASCII.sub(lambda code: bytes([int(code[1], 16)]), data.replace(b"\0", b""))
    return sorted({found.decode().lower() for found in _HASH.findall(plain)})
