"""Checks that the words on the mats can be drawn."""

from tts_tools.base.problems import Problem, warning
from tts_tools.compile.glyphs import missing_glyphs
from tts_tools.compile.table.arrange import Arrangement
from tts_tools.game.model import Game
from tts_tools.render import game_fonts


def check_labels(game: Game, arrangement: Arrangement) -> list[Problem]:
    mats = [laid.mat for laid in arrangement.mats]
    labels = {mat.title for mat in mats} | {p.area.label for mat in mats for p in mat.panels}
    if not (unusual := sorted(label for label in labels if not label.isascii())):
        return []
    fonts = game_fonts(game)
    return [
        warning("missing-glyph", f'"{label[:60]}" on the table: {message}', game.settings_file)
        for label in unusual
        if (message := missing_glyphs(label.upper(), fonts, 700))
    ]
