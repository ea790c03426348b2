"""A game whose cards are flat colours, so that one pixel tells which card a picture shows."""

import functools
import io
import json
from pathlib import Path

from PIL import Image

MARK = (0, 0, 0)
"""The colour of a square in the top left quarter of every side, which tells which way is up."""
HIDDEN = (255, 0, 255)

_SIDE = """
size = {size}
background = "{background}"
[layers.mark]
box = ["15%", "15%", "20%", "20%"]
fill = "black"
"""


def face_color(number):
    return 40 + number % 6 * 40, 40 + number // 6 % 6 * 40, 40 + number // 36 * 40


def back_color(number):
    red, green, blue = face_color(number)
    return red, green, 280 - blue


def swatch_files(counts, *, own_backs=False, size='"poker"', settings=""):
    """Files for the `write` fixture: card `n` is named `Card n`, and has `counts[n]` copies."""
    rows = [
        f"Card {n},{count},{_hex(face_color(n))},{_hex(back_color(n if own_backs else 0))}"
        for n, count in enumerate(counts)
    ]
    return {
        "game.toml": f'name = "Swatches"\n{settings}',
        "cards.csv": "\n".join(["name,count,tint,reverse_tint", *rows]),
        "layouts/face.toml": _SIDE.format(size=size, background="{{ tint }}"),
        "layouts/back.toml": _SIDE.format(size=size, background="{{ reverse_tint }}"),
        "layouts/hidden.toml": _SIDE.format(size=size, background=_hex(HIDDEN)),
    }


def near(pixel, color):
    return all(abs(a - b) <= 12 for a, b in zip(pixel, color, strict=False))


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def local_path(url):
    """The file that the game opens: what follows `file:///`, as a path, with nothing decoded."""
    assert url[:8] == "file:///"
    assert Path(url[8:]).is_absolute()
    return Path(url[8:])


def cut(url, sheet, slot):
    """The cell that Tabletop Simulator shows for a slot of a `CustomDeck` entry."""
    picture = _decoded(local_path(url).read_bytes())
    width, wide_rest = divmod(picture.width, sheet["NumWidth"])
    height, high_rest = divmod(picture.height, sheet["NumHeight"])
    assert wide_rest == high_rest == 0
    row, column = divmod(slot, sheet["NumWidth"])
    assert row < sheet["NumHeight"]
    return picture.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


@functools.lru_cache(maxsize=2)
def _decoded(data):
    """A sheet of faces and its backs are asked for cell after cell."""
    return Image.open(io.BytesIO(data)).copy()


def snapshot(folder):
    """Every file that a user sees under a folder, with its bytes."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file() and ".tts-tools" not in path.parts
    }


def _hex(color):
    return "#{:02x}{:02x}{:02x}".format(*color)
