"""The game's rules as a PDF on the table. It is set only when they have changed."""

from pathlib import Path

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile import Compiled
from tts_tools.game.model import Game
from tts_tools.game.paper import parse_paper
from tts_tools.tts.images import ImageStore
from tts_tools.tts.objects import JsonObject, Pose, base_object

_SCREEN_DPI = 170


def rulebook_notes(game: Game) -> str:
    return f"tts-tools:rulebook:{game.name}"


def rulebook_object(compiled: Compiled, images: ImageStore, pose: Pose) -> JsonObject:
    game, document = compiled.game, compiled.rulebook
    assert document is not None, "only a game with rules has a place for them"

    def write(file: Path) -> str:
        from tts_tools.render.rulebook.writing import write_rulebook

        write_rulebook(file, document, parse_paper("a4"), _SCREEN_DPI)
        return "pdf"

    address = images.address(images.file("rules", document.key, write))
    return base_object(
        "Custom_PDF",
        pose,
        Nickname=bbcode_safe(game.title),
        GMNotes=rulebook_notes(game),
        CustomPDF={"PDFUrl": address, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0},
    )
