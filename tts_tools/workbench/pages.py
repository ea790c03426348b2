"""The pages that `print` would make, as pictures: its own PDF, with small cards on one page."""

import io
import threading
from dataclasses import dataclass

from PIL import Image

from tts_tools.compile import compile_game
from tts_tools.game.model import Game
from tts_tools.game.paper import parse_paper
from tts_tools.press.pages import PageWriter, plan_leaves
from tts_tools.press.pdf import Jpeg, PdfWriter
from tts_tools.press.printing import page_title
from tts_tools.press.selection import select
from tts_tools.render import Scene
from tts_tools.workbench.reading import Json, picture

_PAGE_SCALE = 1.6
_CARD_WIDTH = 380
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
        self._title = page_title(game)
        decks = [choice.deck] if choice.deck else []
        items = select(compile_game(game), decks, low_ink=self._settings.low_ink)
        self._paper = parse_paper(self._settings.paper)
        self._leaves = plan_leaves(items, self._paper, self._settings)
        self._sides = 2 if self._settings.style == "duplex" else 1

    def as_json(self) -> Json:
        papers = (leaf.way.paper for leaf in self._leaves for _ in range(self._sides))
        return {
            "paper": self._paper.name,
            "style": self._settings.style,
            "copies": sum(len(leaf.items) for leaf in self._leaves),
            "pages": [(paper.width, paper.height) for paper in papers],
        }

    def page(self, number: int) -> bytes:
        """A JPEG of the page, counted from 0."""
        import pypdfium2

        style, is_reverse = self._settings.style, number % self._sides == 1
        items = self._leaves[number // self._sides].items
        shown = set() if is_reverse else {item.face.key for item in items}
        shown |= {item.back.key for item in items if is_reverse or style == "fold"}
        blank = Jpeg(_jpeg(Image.new("RGB", (1, 1), "white")), (1, 1))

        def drawn(scene: Scene) -> Jpeg:
            if scene.key not in shown:
                return blank
            return Jpeg(*picture(scene, _CARD_WIDTH, self._settings.bleed))

        file = io.BytesIO()
        pdf = PdfWriter(file, self._title)
        PageWriter(pdf, self._settings, self._title, drawn).write(self._leaves)
        pdf.finish()
        with _PDFIUM, pypdfium2.PdfDocument(file.getvalue()) as document:
            return _jpeg(document[number].render(scale=_PAGE_SCALE).to_pil())


def _jpeg(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.convert("RGB").save(data, "JPEG", quality=88)
    return data.getvalue()
