"""Changed cards, before and after, as pictures to post with the notes."""

from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw, ImageOps

from tts_tools.base.batches import batches
from tts_tools.game.model import Game
from tts_tools.publish.changes.earlier_faces import FACE_PIXELS, face_pixels, small_face
from tts_tools.publish.changes.release import FacePair, Release
from tts_tools.render import game_fonts
from tts_tools.render.fonts import FontStack
from tts_tools.render.paint.cutting import cut_out
from tts_tools.tts.lettering import lettering, stamp
from tts_tools.tts.thumbnails import encoded

_PAIRS_A_PICTURE = 6
_GAP, _ARROW, _NAME, _LABEL = 44, 70, 54, 34
_NIGHT, _GREY = (34, 39, 52), (170, 177, 192)


def draw_pairs(game: Game, release: Release) -> Iterator[tuple[str, bytes]]:
    fonts, labels = game_fonts(game), (game.tr("Before"), game.tr("After"))
    for number, pairs in enumerate(batches(release.pairs, _PAIRS_A_PICTURE), 1):
        picture = _grid([_pair(pair, labels, fonts) for pair in pairs])
        yield "changes.jpg" if number == 1 else f"changes-{number}.jpg", encoded(picture, "JPEG")


def _pair(pair: FacePair, labels: Sequence[str], fonts: FontStack) -> Image.Image:
    earlier = ImageOps.contain(pair.before, (FACE_PIXELS, face_pixels(pair.after)[1]))
    faces = [cut_out(face, pair.after) for face in (earlier, small_face(pair.after))]
    width, top = faces[0].width + _ARROW + faces[1].width, _NAME + 10
    bottom = top + faces[1].height
    canvas = Image.new("RGB", (width, bottom + _LABEL + 6), _NIGHT)

    def write(text: str, px: int, middle: float, y: int, color: tuple[int, int, int]) -> None:
        mask = lettering(text[:80], (width, px * 0.7), fonts=fonts)
        stamp(canvas, mask, (middle, y + px / 2), color)

    write(pair.name, _NAME, width / 2, 0, (255, 255, 255))
    for face, left, label in zip(faces, (0, width - faces[1].width), labels, strict=True):
        canvas.paste(face, (left, top), face)
        write(label, _LABEL, left + face.width / 2, bottom + 6, _GREY)
    x, y = faces[0].width + _ARROW // 2, (top + bottom) // 2
    ImageDraw.Draw(canvas).polygon([(x - 12, y - 22), (x + 16, y), (x - 12, y + 22)], _GREY)
    return canvas


def _grid(cells: Sequence[Image.Image]) -> Image.Image:
    columns = min(len(cells), 2)
    width, height = (max(cell.size[axis] for cell in cells) + 2 * _GAP for axis in (0, 1))
    canvas = Image.new("RGB", (width * columns, height * -(-len(cells) // columns)), _NIGHT)
    for index, cell in enumerate(cells):
        row, column = divmod(index, columns)
        canvas.paste(cell, (column * width + (width - cell.width) // 2, row * height + _GAP))
    return canvas
