"""The game's rules as a PDF on the table. It is set only when they have changed."""

from pathlib import Path

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile import Compiled
from tts_tools.game.model import Game
from tts_tools.game.paper import parse_paper
from tts_tools.render.fonts import FontStack
from tts_tools.tts.cache import cache_key
from tts_tools.tts.images import ImageStore
from tts_tools.tts.objects import JsonObject, Pose, base_object


def rulebook_notes(game: Game) -> str:
    return f"tts-tools:rulebook:{game.name}"


def rulebook_object(
    compiled: Compiled, images: ImageStore, fonts: FontStack, pose: Pose
) -> JsonObject:
    game, text = compiled.game, compiled.rules_text

    def write(file: Path) -> None:
        from tts_tools.render.rulebook import write_rulebook

        # `print` gives the warnings, and the notebook has the rules whole in any case.
        for markdown in (text, f"# {game.title}"):
            problems = write_rulebook(file, markdown, game.title, parse_paper("a4"), fonts)
            if all(problem.code != "rulebook-failed" for problem in problems):
                return

    address = images.address(
        images.document("rules", cache_key(game.title, text, fonts.identity), write)
    )
    return base_object(
        "Custom_PDF",
        pose,
        Nickname=bbcode_safe(game.title),
        GMNotes=rulebook_notes(game),
        CustomPDF={"PDFUrl": address, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0},
    )
