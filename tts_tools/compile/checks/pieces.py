"""What can be wrong with a component for its type: its size, its keys, and a die's faces."""

from collections.abc import Iterator

from tts_tools.base.problems import Problem, error, plural
from tts_tools.compile.faults import at_key
from tts_tools.compile.table.pieces import PIECES, color_cell
from tts_tools.game.colors import parse_color
from tts_tools.game.model import Game
from tts_tools.game.piece_types import DIE_FACES
from tts_tools.game.sizes import CARD_SIDES
from tts_tools.render import Renderer


def check_pieces(renderer: Renderer) -> list[Problem]:
    return [
        *_card_sizes(renderer),
        *_dice(renderer),
        *_colors(renderer.game),
        *_keys(renderer.game),
    ]


def _card_sizes(renderer: Renderer) -> Iterator[Problem]:
    least, most = CARD_SIDES
    firsts = {renderer.size(card): card for card in reversed(renderer.game.playing_cards)}
    for size, card in firsts.items():
        if not least <= min(size.width, size.height) <= max(size.width, size.height) <= most:
            message = (
                f"A card of {size.width:g} x {size.height:g} mm cannot be made: each side must be "
                f'from {least} to {most} mm. For inches, write "2.5 x 3.5 in". For a board or a '
                'token, set type = "board" or "token" under [[components]] in game.toml.'
            )
            yield card.blame(error("bad-size", message))


def _colors(game: Game) -> Iterator[Problem]:
    for row in game.rows_in_play:
        if not game.component_of(row).usual.sides and (cell := color_cell(row)):
            try:
                parse_color(cell)
            except ValueError as failure:
                yield row.blame(error("bad-value", str(failure)))


def _keys(game: Game) -> Iterator[Problem]:
    for component in game.components:
        given, type = component.settings, component.type
        idle = {
            "supply": given.supply and type not in PIECES and "tokens, tiles and other pieces",
            "each_seat": given.each_seat and type == "card" and "pieces, boards and dice",
            "copies": given.copies > 1 and type != "die" and "dice: other rows have a count",
        }
        for key in filter(idle.get, idle):
            message = f'"{component.name}" is of type "{type}", but `{key}` is for {idle[key]}.'
            problem = error("bad-value", f"{message} Remove it.")
            yield at_key(game, problem, "components", component.index or 0, key)


def _dice(renderer: Renderer) -> Iterator[Problem]:
    for die in (each for each in renderer.game.components if each.type == "die"):
        faces = sum(card.count for card in die.cards)
        if faces not in (0, DIE_FACES):
            message = (
                f'The die "{die.name}" has {plural(faces, "face")}, and needs {DIE_FACES}. Each '
                "row is a face, and its count says how often the die shows it."
            )
            yield error("die-faces", message, die.cards[0].file, die.cards[0].line)
        elif faces and (size := renderer.size(die.faces[0])).width != size.height:
            message = (
                f'The die "{die.name}" is {size.width:g} x {size.height:g} mm, but its faces '
                "must be square. Give it a size such as [16, 16]."
            )
            yield error("bad-size", message, renderer.game.settings_file)
