"""Recognises the keys in a print history of version 1, which release 0.1 wrote.

Such a key is SHA-256 of (SHA-256 of that release's drawing source and the names of its installed
libraries) and the scene. The source is gone, so its hash is kept half done, and finished here:
`hashlib` cannot take up a hash midway.
"""

import hashlib
import math
import struct
from functools import cache

from tts_tools.render import Scene
from tts_tools.render.code_digest import drawing_libraries
from tts_tools.render.identity import scene_bytes

_SOURCE_LENGTH = 223_646
_STATE = "fdce4f8d7f3a9c52f7b8454d9b2c1f287d58bab6466d94f8468d0c898e2a4803"
_SOURCE_END = b"yle._replace(symbol=None)),))\n"
"""What follows the last whole block of 64 bytes."""
_DROPPED_LIBRARY = ("resvg_py", "resvg_py-0.5.0.dist-info")
"""An upgrade may or may not have removed it."""
_WORD = 0xFFFFFFFF


def version_1_keys(scene: Scene) -> set[str]:
    """The keys that release 0.1 may have given this scene on this computer."""
    content = scene_bytes(scene.size, scene.layers)
    return {hashlib.sha256(engine + content).hexdigest() for engine in _engines()}


@cache
def _engines() -> set[bytes]:
    installed = set(drawing_libraries())
    choices = installed, installed.union(_DROPPED_LIBRARY)
    return {_finished(" ".join(sorted(names)).encode()) for names in choices}


def _finished(rest: bytes) -> bytes:
    length = _SOURCE_LENGTH + len(rest)
    data = _SOURCE_END + rest + b"\x80" + bytes((55 - length) % 64) + struct.pack(">Q", 8 * length)
    state = struct.unpack(">8I", bytes.fromhex(_STATE))
    for block in struct.iter_unpack(">16I", data):
        state = _compressed(state, list(block))
    return struct.pack(">8I", *state)


def _compressed(state: tuple[int, ...], words: list[int]) -> tuple[int, ...]:
    """One block of SHA-256, as FIPS 180-4 gives it in section 6.2.2."""
    while len(words) < 64:
        far, near = words[-15], words[-2]
        mixed = (_turned(far, 7, 18) ^ far >> 3) + (_turned(near, 17, 19) ^ near >> 10)
        words.append((words[-16] + words[-7] + mixed) & _WORD)
    primes = (n for n in range(2, 312) if all(n % d for d in range(2, n)))
    a, b, c, d, e, f, g, h = state
    for word, prime in zip(words, primes, strict=True):
        constant = int(math.cbrt(prime) % 1 * 2**32)
        first = h + _turned(e, 6, 11, 25) + (e & f ^ ~e & g) + constant + word
        second = _turned(a, 2, 13, 22) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = (first + second) & _WORD, a, b, c, (d + first) & _WORD, e, f, g
    return tuple((x + y) & _WORD for x, y in zip(state, (a, b, c, d, e, f, g, h), strict=True))


def _turned(word: int, *amounts: int) -> int:
    result = 0
    for amount in amounts:
        result ^= word >> amount | word << 32 - amount
    return result & _WORD
