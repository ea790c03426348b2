"""Places what is wrong with a picture at the row that shows it."""

from collections.abc import Callable, Iterable

from tts_tools.base.problems import Problem
from tts_tools.game.model import Card
from tts_tools.render.layouts.choosing import Side
from tts_tools.render.scene import Scene

Finder = Callable[[Scene], Iterable[Problem]]


def measured(scene: Scene) -> tuple[Problem, ...]:
    from tts_tools.render.measuring import measure

    return measure(scene).problems


def blame(sides: Iterable[tuple[Card, Side, Scene]], find: Finder) -> list[Problem]:
    """A back that cards share is blamed on the first of them."""
    problems: list[Problem] = []
    seen: set[object] = set()
    for card, side, scene in sides:
        if side == "face" or (scene.key, scene.problems) not in seen:
            seen.add((scene.key, scene.problems))
            problems += map(card.blame, find(scene))
    return list(dict.fromkeys(problems))
