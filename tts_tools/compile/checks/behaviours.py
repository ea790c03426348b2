"""What can be wrong with `[behaviours]`, besides what working them out finds."""

from collections.abc import Iterator

from tts_tools.base.problems import Problem, did_you_mean, error
from tts_tools.compile.behaviours.dice import dice_sets
from tts_tools.compile.behaviours.hp import hp_column, hp_values
from tts_tools.compile.faults import behaviour_fault
from tts_tools.game.cells import fold
from tts_tools.game.colors import parse_color
from tts_tools.game.model import Game


def check_behaviours(game: Game) -> list[Problem]:
    return [*_names(game), *_dice(game), *_hp_rotation(game)]


def _names(game: Game) -> Iterator[Problem]:
    given = game.settings.behaviours
    groups = {
        ("dice",): [each.dice.label for each in dice_sets(game)],
        ("counters",): [each.name for each in given.counters],
        ("card_counters",): [each.name for each in given.card_counters],
        ("turns", "phases"): [each.name for each in given.turns.full_phases],
    }
    for key, names in groups.items():
        folded = [fold(name) for name in names]
        for index, name in enumerate(names):
            if folded[index] in folded[:index]:
                message = f'Two are called "{name}". Give each a `name` of its own.'
                yield behaviour_fault(game, message, *key, index)
    for index, counter in enumerate(given.counters):
        if counter.min is not None and counter.max is not None and counter.min > counter.max:
            yield behaviour_fault(game, "`min` is above `max`. Swap them.", "counters", index)


def _dice(game: Game) -> Iterator[Problem]:
    for index, dice in enumerate(game.settings.behaviours.dice):
        try:
            parse_color(dice.color)
        except ValueError as failure:
            yield behaviour_fault(game, str(failure), "dice", index, "color")


def _hp_rotation(game: Game) -> Iterator[Problem]:
    given, column = game.settings.behaviours.hp_rotation, hp_column(game)
    if given is None:
        return
    if column is None:
        message = f'There is no column "{given.column}". {did_you_mean(given.column, game.columns)}'
        yield behaviour_fault(game, message, "hp_rotation", "column")
        return
    most = 360 // given.degrees
    for card in game.playing_cards:
        values, cell = hp_values(game, card), f'{column} is "{card.fields.get(column, "")[:40]}"'
        if values is None:
            message = (
                f"{cell}. Write a number for each hit point, as 9/7/5. If the spreadsheet made "
                "a date of it, format the column as text and type it again."
            )
            yield card.blame(error("hp-values", message))
        elif len(values) > most:
            message = (
                f"{cell}, but a card that turns by {given.degrees} degrees shows {most} values "
                "at most. Remove some, or lower behaviours.hp_rotation.degrees."
            )
            yield card.blame(error("hp-values", message))
