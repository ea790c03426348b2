"""The pages that `print` would make, as pictures: its own PDF, coarser, a page at a time."""

import io
import threading
from dataclasses import dataclass

from PIL import Image

from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.paper import parse_paper
from tts_tools.press.artworks import artwork
from tts_tools.press.page_painting import PagePainter
from tts_tools.press.page_plan import Placement
from tts_tools.press.pages import plan_pages
from tts_tools.press.printing import plate_of, with_printed_sides
from tts_tools.press.selection import select
from tts_tools.render.artwork.marks import Mark
from tts_tools.render.pdf.inks import SRGB
from tts_tools.workbench.describing import Json

_PAGE_SCALE = 1.6
_DPI = 120
# PDFium is not thread-safe, and each game's requests have a lock of their own.
_PDFIUM = threading.Lock()


@dataclass(frozen=True, slots=True)
class PrintChoice:
    """Blank leaves it to `game.toml`."""

    paper: str = ""
    style: str = ""
    deck: str = ""
    low_ink: bool = False


class PrintPages:
    def __init__(self, game: Game, choice: PrintChoice) -> None:
        flags = {"paper": choice.paper, "style": choice.style, "low_ink": choice.low_ink}
        game = game.with_settings("print", {key: value or None for key, value in flags.items()})
        self._settings = game.settings.print
        self._game = game
        decks = [choice.deck] if choice.deck else []
        chosen, _ = select(compile_game(game), decks, low_ink=self._settings.low_ink)
        self._items = [with_printed_sides(item, self._settings) for item in chosen]
        self._paper = parse_paper(self._settings.paper)
        self._pages = plan_pages(game, self._items, self._paper)

    def as_json(self) -> Json:
        return {
            "paper": self._paper.name,
            "style": self._settings.style,
            "copies": sum(item.copies for item in self._items),
            "pages": [(page.paper.width, page.paper.height) for page in self._pages],
        }

    def page(self, number: int) -> bytes:
        """A JPEG of the page, counted from 0."""
        import pypdfium2

        def drawn(placed: Placement) -> list[Mark]:
            return artwork(plate_of(placed, _DPI), SRGB)

        file = io.BytesIO()
        PagePainter(file, self._game, drawn, SRGB).write(self._pages, only=number + 1)
        with _PDFIUM, pypdfium2.PdfDocument(file.getvalue()) as document:
            return _jpeg(document[0].render(scale=_PAGE_SCALE).to_pil())


def _jpeg(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.convert("RGB").save(data, "JPEG", quality=88)
    return data.getvalue()
