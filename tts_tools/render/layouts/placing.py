"""Works a layout out for one card: conditions, repeats, groups and boxes."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tts_tools.base.problems import Problem, error
from tts_tools.game.cells import cell, number_of, to_text
from tts_tools.game.expressions import ExpressionError, Values
from tts_tools.game.sizes import CardSize
from tts_tools.game.styled import as_typed
from tts_tools.render.layouts.compiling import REMEMBERED, LayerPlan, Layout, Marked, parse_key
from tts_tools.render.layouts.contents import Contents
from tts_tools.render.layouts.edges import edge_problems
from tts_tools.render.layouts.keys import Length
from tts_tools.render.layouts.resources import Resources
from tts_tools.render.layouts.translating import as_cell, as_read, paired
from tts_tools.render.scene import Box, Layer, LayerFrame

MAX_COPIES = 200
MAX_LAYERS = 2000
_LARGEST_BOX = 2
"""In lengths of the card."""


class Within(NamedTuple):
    """What a layer takes from the group, or the card, that it lies in."""

    box: Box
    scale: float
    rotation: float = 0
    opacity: float = 1
    low_ink: str = "auto"
    prefix: str = ""


class Made(NamedTuple):
    layers: list[Marked]
    inside: Within
    problems: list[Problem]
    frame: LayerFrame


class _TooManyLayersError(Exception):
    pass


class Placer:
    """Gathers one card's `layers` and `problems`."""

    def __init__(self, layout: Layout, resources: Resources, size: CardSize) -> None:
        self._layout, self._resources, self._size = layout, resources, size
        self._visited = 0
        self.layers: list[Marked] = []
        self.problems: list[Problem] = []
        self.frames: list[LayerFrame] = []

    def place(self, values: dict[str, object], scale: float = 1) -> None:
        for name, evaluate in self._layout.values.items():
            try:
                values[name] = as_cell(evaluate(values))
            except ExpressionError as failure:
                values[name] = cell("")
                self._fail(f'value "{name}"', failure)
        card = Box(0, 0, self._size.width, self._size.height)
        try:
            for plan in self._layout.layers:
                fit = scale_between(plan.designed_for, self._size) if plan.designed_for else scale
                self._place(plan, values, Within(card.inset(*[-plan.margin * fit] * 2), fit))
        except _TooManyLayersError:
            message = f"Its layout gives more than the limit of {MAX_LAYERS:,} layers. Repeat less."
            self.problems.append(error("too-many-layers", message))
        self.problems += edge_problems([layer for layer, _ in self.layers], self._size)

    def _fail(self, where: str, failure: Exception) -> None:
        code = "bad-expression" if isinstance(failure, ExpressionError) else "bad-value"
        self.problems.append(error(code, f"In {self._layout.name}, {where}: {failure}"))

    def _place(self, plan: LayerPlan, values: Values, within: Within) -> None:
        try:
            for scope, index, count in _copies(plan, values):
                self._visited += 1
                if self._visited > MAX_LAYERS:
                    raise _TooManyLayersError
                if plan.when is None or plan.when(scope):
                    made = self._made(plan, scope, within, index, count)
                    self.layers += made.layers
                    self.problems += made.problems
                    self.frames.append(made.frame)
                    for child in plan.layers:
                        self._place(child, scope, made.inside)
        except (ExpressionError, ValueError) as failure:
            self._fail(f'layer "{within.prefix}{plan.name}"', failure)

    def _made(self, plan: LayerPlan, scope: Values, within: Within, index: int, count: int) -> Made:
        # As text, since cells that differ only in case are equal.
        recipe = repr([scope[name] for name in plan.reads]), within, index, count
        if (made := plan.made.get(recipe)) is None:
            keys = plan.fixed | _parsed({key: get(scope) for key, get in plan.varying.items()})
            if len(plan.made) >= REMEMBERED:
                plan.made.clear()
            made = plan.made[recipe] = self._make(plan, keys, within, index, count)
        assert isinstance(made, Made)
        return made

    def _make(
        self, plan: LayerPlan, keys: dict[str, Any], within: Within, index: int, count: int
    ) -> Made:
        box = _box(keys, within, index - (count - 1) / 2 * keys["centered"])
        longest = _LARGEST_BOX * max(self._size.width, self._size.height)
        if max(box.width, box.height) > longest:
            raise ValueError(
                f"box: It is over the limit of {longest:g} mm. Lengths are millimetres, unless the "
                'layout says otherwise, as with units = "px".'
            )
        if within.rotation:
            box = box.swung(within.rotation, within.box.center)
        name = within.prefix + plan.name
        rotation = (within.rotation + keys["rotation"]) % 360
        opacity = within.opacity * keys["opacity"]
        low_ink = within.low_ink if keys["low_ink"] == "auto" else keys["low_ink"]
        contents = Contents(plan, keys, self._layout, self._resources, within.scale)
        layers = [
            (Layer(name, _rounded(area), content, rotation, opacity, shadow), low_ink)
            for area, content, shadow in (contents.parts(box) if opacity else ())
        ]
        inside = Within(contents.padded(box), within.scale, rotation, opacity, low_ink, f"{name}.")
        return Made(layers, inside, contents.problems, _frame(name, box, rotation, keys, within))


def scale_between(designed: CardSize, actual: CardSize) -> float:
    designed, actual = designed.portrait(), actual.portrait()
    return min(actual.width / designed.width, actual.height / designed.height)


def _parsed(raw: dict[str, Any]) -> dict[str, Any]:
    """A blank cell leaves a key at its default."""
    keys = {}
    for key, value in raw.items():
        try:
            value = value if key == "text" else _without_marks(value)
            if not isinstance(value, str) or value.strip():
                keys[key] = parse_key(key, value)
        except ValueError as failure:
            raise ValueError(f"{key}: {failure}") from None
    return keys


def _without_marks(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_without_marks, value))
    return as_typed(value) if isinstance(value, str) else value


def _copies(plan: LayerPlan, values: Values) -> Iterator[tuple[Values, int, int]]:
    if plan.repeat is None:
        yield values, 0, 1
        return
    items = _items(plan.repeat(values))
    count = len(items)
    for index, item in enumerate(items):
        loop = {"index": index + 1, "index0": index, "length": count}
        loop |= {"first": index == 0, "last": index == count - 1}
        yield {**values, "item": item, "loop": loop}, index, count


def _items(value: object) -> list[object]:
    """A number counts from 1. Text is a list with commas, so a blank cell is an empty one."""
    number = number_of(value)
    if number is not None and "," not in as_typed(to_text(value)):
        items: list[object] = list(range(1, min(int(number), MAX_COPIES + 1) + 1))
    elif isinstance(value, list | tuple):
        items = [cell(item) if isinstance(item, str) else item for item in value]
    else:
        items = (
            paired(_parts(value, ","), _parts(as_read(value), "[,、，]"))
            if as_read(value) is not value
            else _parts(value, ",")
        )
    if len(items) > MAX_COPIES:
        raise ValueError(f"repeat: It gives more than the limit of {MAX_COPIES} copies.")
    return items


def _parts(text: object, commas: str) -> list[object]:
    return [cell(part.strip()) for part in re.split(commas, to_text(text)) if part.strip()]


def _box(keys: dict[str, Any], within: Within, steps: float) -> Box:
    around, scale = within.box, within.scale

    def span(start: Length, length: Length, whole: float, pull: float) -> tuple[float, float]:
        offset, size = start[0] * scale + start[1] * whole, length[0] * scale + length[1] * whole
        size = size if size > 0 else max(whole - offset + size, 0)
        return (whole - size) * pull + (-offset if pull == 1 else offset), size

    left, top, wide, tall = keys["box"]
    anchor = keys["anchor"]
    x, width = span(left, wide, around.width, _pull(anchor, "left", "right"))
    y, height = span(top, tall, around.height, _pull(anchor, "top", "bottom"))
    if keys["step"]:
        across, down = keys["step"]
        x += steps * (across[0] * scale + across[1] * around.width)
        y += steps * (down[0] * scale + down[1] * around.height)
    else:
        x += steps * (-width if "right" in anchor else width)
    return Box(around.x + x, around.y + y, width, height)


def _frame(
    name: str, box: Box, rotation: float, keys: dict[str, Any], within: Within
) -> LayerFrame:
    around, anchor = within.box, keys["anchor"]
    pull = _pull(anchor, "left", "right"), _pull(anchor, "top", "bottom")
    sides = zip(keys["box"][2:], (around.width, around.height), strict=True)
    wide, tall = (length[0] * within.scale + length[1] * whole <= 0 for length, whole in sides)
    return LayerFrame(
        name, box, rotation, around, within.rotation, within.scale, pull, (wide, tall)
    )


def _pull(anchor: str, near: str, far: str) -> float:
    return 0 if near in anchor else 1 if far in anchor else 0.5


def _rounded(box: Box) -> Box:
    """Keeps the last digits of sines and sums, which differ between systems, out of keys."""
    return Box(*(round(side, 4) + 0.0 for side in box))
