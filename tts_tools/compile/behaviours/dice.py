"""The table's sets of dice: those of `[behaviours]`, and then each component that is a die."""

from dataclasses import dataclass

from tts_tools.base.escaping import label_safe
from tts_tools.compile.table.places import in_play
from tts_tools.game.cells import number_of
from tts_tools.game.model import Card, Component, Game
from tts_tools.game.settings.behaviours import Dice


@dataclass(frozen=True, slots=True)
class DiceSet:
    dice: Dice
    component: Component | None = None
    """The one whose rows are its faces."""


def dice_sets(game: Game) -> list[DiceSet]:
    """The d6 that every game gets unasked gives way to the game's own dice."""
    own = [
        DiceSet(Dice(name=c.name, count=c.settings.copies, each_seat=bool(c.settings.each_seat)), c)
        for c in in_play(game, "die")
    ]
    given = game.settings.behaviours.dice
    return [DiceSet(dice) for dice in (() if own and given == (Dice(),) else given)] + own


def numbered_dice(game: Game) -> list[Dice]:
    """The sets that show numbers and no pictures. They come first in `dice_sets`."""
    return [each.dice for each in dice_sets(game) if not each.component]


def die_identity(game: Game, die: Component) -> str:
    """A die is no row, so it goes by its component's name, but never by a row's."""
    identity = f"{game.name}/{die.name}"
    return f"{identity} (die)" if identity in game.cards_by_identity() else identity


def face_value(game: Game, face: Card) -> str:
    return label_safe(game.shown(face).name)


def dice_config(dice: Dice) -> dict[str, object]:
    return {
        "name": label_safe(dice.label),
        "sides": dice.sides,
        "count": dice.count,
        "each_seat": dice.each_seat,
        "button": dice.button,
        "target": dice.target,
    }


def set_config(game: Game, each: DiceSet) -> dict[str, object]:
    if (die := each.component) is None:
        return dice_config(each.dice)
    faces = [
        {
            "name": label_safe(row.name),
            "shown": face_value(game, row),
            "id": game.identity(row),
            "number": number_of(row.name),
        }
        for row in die.faces
    ]
    return dice_config(each.dice) | {"notes": die_identity(game, die), "faces": faces}
