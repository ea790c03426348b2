"""The Workshop page's thumbnail and gallery."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from PIL import Image, ImageFilter, ImageOps

from tts_tools.base.batches import batches
from tts_tools.game.model import Game
from tts_tools.game.sizes import CardSize
from tts_tools.render import Renderer, Scene, draw, draw_cut, game_fonts
from tts_tools.render.fonts import FontStack
from tts_tools.render.rulebook.theme import varied
from tts_tools.render.scene import Box, Fill, Layer, Span, Text
from tts_tools.tts.thumbnails import encoded

# A PNG of this size stays under Steam's 1 MB whatever it shows.
_THUMBNAIL = 512
_GALLERY = (1920, 1080)
_CARDS_A_PICTURE = 10
_CARD_PICTURES = 3
_NIGHT = (34, 39, 52)


def draw_all(renderer: Renderer, game: Game, table: Path) -> Iterator[tuple[str, bytes]]:
    cards = varied(game)[: _CARDS_A_PICTURE * _CARD_PICTURES]
    by_size: dict[CardSize, list[Scene]] = {}
    for face in (renderer.scene(card, "face") for card in cards):
        by_size.setdefault(face.size, []).append(face)
    groups = sorted(by_size.values(), key=len, reverse=True)
    thumbnail = (
        _thumbnail(game.title, groups[0][:5], game_fonts(game)) if groups else _square(table)
    )
    yield "thumbnail.png", encoded(thumbnail)
    yield "gallery/table.jpg", table.read_bytes()
    for number, faces in enumerate(chain.from_iterable(map(_even_parts, groups)), 1):
        yield f"gallery/cards-{number}.jpg", encoded(_spread(faces), "JPEG")


def _even_parts(faces: Sequence[Scene]) -> list[Sequence[Scene]]:
    each = math.ceil(len(faces) / math.ceil(len(faces) / _CARDS_A_PICTURE))
    return batches(faces, each)


def _thumbnail(title: str, faces: Sequence[Scene], fonts: FontStack) -> Image.Image:
    """A hand of cards under the name. Drawn at twice the size, to smooth the turned edges."""
    side = 2 * _THUMBNAIL
    cards = [_card(face, (side * 0.5, side * 0.6)) for face in faces]
    canvas = _backdrop(cards[0], (side, side))
    # The first card lies on top in the middle, and the others fan out behind it.
    places = (0, -1, 1, -2, 2) if len(cards) % 2 else (0.5, -0.5, 1.5, -1.5)
    for card, place in reversed(list(zip(cards, places, strict=False))):
        turned = card.rotate(-8 * place, Image.Resampling.BICUBIC, expand=True)
        _lay(canvas, turned, side * (0.5 + 0.092 * place), side * (0.6 + 0.011 * place**2))
    letters = _lettering(title, side * 9 // 10, side // 4, fonts)
    canvas.paste("white", (side // 20, side // 32), letters)
    return canvas.reduce(2)


def _square(table: Path) -> Image.Image:
    """For a game of pawns and cubes alone, which have no faces to show."""
    with Image.open(table) as picture:
        return ImageOps.pad(picture, (_THUMBNAIL, _THUMBNAIL), color=_NIGHT)


def _lettering(title: str, width: int, height: int, fonts: FontStack) -> Image.Image:
    """A mask of the title. It is set as a card's text is, so it fits, in any alphabet."""
    box = Box(0, 0, width / 10, height / 10)
    text = Text(
        (Span(" ".join(title.split())),),
        fonts,
        Fill.plain((0, 0, 0, 255)),
        size=54,
        smallest=6,
        weight=800,
        align=0.5,
        valign=0.5,
        wrap=True,
        line_height=1,
        paragraph_gap=0,
        letter_spacing=0,
        outline=None,
    )
    scene = Scene(CardSize(box.width, box.height), (Layer("title", box, text),), f"title {title}")
    return ImageOps.invert(draw(scene, (width, height)).convert("L"))


def _spread(faces: Sequence[Scene]) -> Image.Image:
    """Cards of one size in centred rows, as large as fits."""
    width, height = _GALLERY
    size = faces[0].size

    def scale(columns: int) -> float:
        rows = math.ceil(len(faces) / columns)
        return 0.95 * min(width / (columns * size.width), height / (rows * size.height))

    columns = max(range(1, len(faces) + 1), key=scale)
    step_x, step_y = size.width * scale(columns), size.height * scale(columns)
    pixels = 0.94 * scale(columns)
    cards = [_card(face, (size.width * pixels, size.height * pixels)) for face in faces]
    canvas = _backdrop(cards[0], _GALLERY)
    rows = batches(cards, columns)
    for row_number, row in enumerate(rows):
        y = height / 2 + step_y * (row_number - (len(rows) - 1) / 2)
        for number, card in enumerate(row):
            _lay(canvas, card, width / 2 + step_x * (number - (len(row) - 1) / 2), y)
    return canvas


def _card(face: Scene, room: tuple[float, float]) -> Image.Image:
    scale = min(room[0] / face.size.width, room[1] / face.size.height)
    return draw_cut(face, (round(face.size.width * scale), round(face.size.height * scale)))


def _backdrop(card: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A dim glow in the card's own colours."""
    colors = card.convert("RGB").resize((4, 5), Image.Resampling.BOX).resize((64, 64))
    glow = Image.blend(colors, Image.new("RGB", colors.size, _NIGHT), 0.3)
    edges = ImageOps.fit(Image.radial_gradient("L"), glow.size)
    glow.paste(_NIGHT, mask=edges)
    return glow.filter(ImageFilter.GaussianBlur(4)).resize(size, Image.Resampling.BILINEAR)


def _lay(canvas: Image.Image, card: Image.Image, x: float, y: float) -> None:
    """Centred on the point, over a soft shadow."""
    left, top = round(x - card.width / 2), round(y - card.height / 2)
    shadow = ImageOps.expand(card.getchannel("A"), 30).filter(ImageFilter.BoxBlur(12))
    canvas.paste("black", (left - 30, top - 24), shadow.point(lambda alpha: alpha * 0.6))
    canvas.paste(card, (left, top), card)
