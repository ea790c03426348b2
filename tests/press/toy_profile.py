"""A made-up press, as the smallest ICC profile that LittleCMS takes. Its black is all four inks."""

import struct
from itertools import product

_GRID = 3


def _to_ink(light, red, yellow):
    dark = 255 - light
    tinted = (dark + 128 - red, dark + red - 128, dark + yellow - 128)
    return (*(min(max(ink, 0), 200) for ink in tinted), dark * 3 // 4)


def _to_lab(cyan, magenta, yellow, black):
    return (255 - black) * (1020 - cyan - magenta - yellow) // 1020, 128, 128


def _table(inputs, outputs, convert):
    identity = struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    points = product((0, 128, 255), repeat=inputs)
    grid = b"".join(bytes(convert(*point)) for point in points)
    head = b"mft1" + bytes((0, 0, 0, 0, inputs, outputs, _GRID, 0)) + identity
    return head + bytes(range(256)) * inputs + grid + bytes(range(256)) * outputs


def toy_profile(version=2):
    white = struct.pack(">3i", 63190, 65536, 54061)
    name = b"desc" + struct.pack(">2I", 0, 10) + b"Toy press\0" + bytes(78)
    tags = {b"desc": name, b"wtpt": b"XYZ \0\0\0\0" + white}
    tags |= {b"A2B0": _table(4, 3, _to_lab), b"B2A0": _table(3, 4, _to_ink)}
    start, index, body = 132 + 12 * len(tags), b"", b""
    for tag, data in tags.items():
        index += tag + struct.pack(">2I", start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = struct.pack(">2I4B", start + len(body), 0, version, 0, 0, 0) + b"prtrCMYKLab "
    head = (head + bytes(12) + b"acsp").ljust(68, b"\0") + white
    return head.ljust(128, b"\0") + struct.pack(">I", len(tags)) + index + body
