"""What is not printed but found or bought: pawns, cubes, and blank dice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tts_tools.compile import Compiled
from tts_tools.compile.table.pieces import at_each_seat, own_color
from tts_tools.compile.table.places import seat_count
from tts_tools.game.model import Card
from tts_tools.game.words import Words
from tts_tools.press.selection import Item


def stock_parts(compiled: Compiled, rows: Mapping[Card, int]) -> Iterator[str]:
    """A line for each row that has no picture."""
    for row, copies in rows.items():
        component, size = compiled.game.component_of(row), compiled.renderer.size(row)
        tr, width = compiled.game.tr, f"{size.width:g}"
        kind = (
            tr("pawn, {size} mm wide", size=width)
            if component.type == "pawn"
            else tr("cube, {size} mm", size=width)
        )
        seats = seat_count(compiled.game)
        if seats > 1 and at_each_seat(component) and not own_color(row) and not copies % seats:
            kind += "; " + tr("{count} each in {seats} colours", count=copies // seats, seats=seats)
        yield f"{copies} × {' '.join(compiled.game.shown(row).name.split())} ({kind})"


def blank_dice(items: Sequence[Item], tr: Words) -> Iterator[str]:
    dice = defaultdict(list)
    for item in items:
        if item.component.type == "die":
            dice[item.component.name].append(item)
    for name, faces in dice.items():
        kind = tr("blank die, {size} mm", size=format(faces[0].face.size.width, "g"))
        yield f"{dice_count(faces)} × {tr(name)} ({kind})"


def dice_count(faces: Sequence[Item]) -> int:
    return max(1, faces[0].copies // max(1, faces[0].card.count))
