"""Keeps pictures that were slow to make between runs, in a folder of limited size."""

import os
import struct
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PIL import Image

from tts_tools.base.caching import cache_folder, trim
from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically
from tts_tools.render.code_digest import drawing_code

MOST_BYTES = 500_000_000

_LARGEST_SHARE = 0.02
"""Of the folder, for one picture. It is also how much a process writes between two trims."""
_HEADER = struct.Struct("<IIII")
_MODES = {3: "RGB", 4: "RGBA"}

_lock = threading.Lock()
_room = 0.0


def kept(inputs: tuple[object, ...], make: Callable[[], Image.Image]) -> Image.Image:
    """What `make` gives, to the pixel. `inputs` are plain values for all that it depends on."""
    file = cache_folder() / "pictures" / digest(drawing_code() + repr(inputs).encode())[:32]
    with suppress(OSError, ValueError, KeyError, struct.error):
        return _read(file)
    image = make()
    if image.width * image.height * len(image.mode) <= MOST_BYTES * _LARGEST_SHARE:
        with suppress(OSError):  # It only saves time.
            _write(file, image)
    return image


def _read(file: Path) -> Image.Image:
    content = file.read_bytes()
    width, height, bands, checksum = _HEADER.unpack_from(content)
    pixels = memoryview(content)[_HEADER.size :]
    if len(pixels) != width * height * bands or zlib.crc32(pixels) != checksum:
        raise ValueError("damaged")
    os.utime(file)
    return Image.frombytes(_MODES[bands], (width, height), pixels)


def _write(file: Path, image: Image.Image) -> None:
    global _room
    pixels = image.tobytes()
    with _lock:
        if _room < len(pixels):
            _room = MOST_BYTES * _LARGEST_SHARE
            trim(file.parent, MOST_BYTES - _room)
        _room -= len(pixels)
    header = _HEADER.pack(*image.size, len(image.mode), zlib.crc32(pixels))
    write_atomically(file, header + pixels)
