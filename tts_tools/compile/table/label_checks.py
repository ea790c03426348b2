"""Checks that the words on the mats can be drawn."""

from tts_tools.base.problems import Problem, warning
from tts_tools.compile.table.arrange import Arrangement
from tts_tools.game.model import Game
from tts_tools.render import game_fonts


def check_labels(game: Game, arrangement: Arrangement) -> list[Problem]:
    mats = [laid.mat for laid in arrangement.mats]
    labels = {mat.title for mat in mats} | {p.area.label for mat in mats for p in mat.panels}
    if not (unusual := sorted(label for label in labels if not label.isascii())):
        return []
    from tts_tools.render.measuring import missing_message
    from tts_tools.render.text.words import one_line

    fonts, problems = game_fonts(game), []
    for label in unusual:
        atoms = one_line(label.upper(), fonts, 700).atoms
        if missing := "".join(
            dict.fromkeys(c for a in atoms if a.shaped for c in a.shaped.missing)
        ):
            message = f'"{label[:60]}" on the table: {missing_message(missing)}'
            problems.append(warning("missing-glyph", message, game.settings_file))
    return problems
