"""Moves a layer's `box`, and leaves each of its lengths in the form in which it was written."""

import re
from collections.abc import Sequence
from typing import Any

from tts_tools.render.layouts.units import Ruler
from tts_tools.render.scene import LayerFrame
from tts_tools.workbench.editing.game_files import refusal

Written = float | str

_NUMBER = r"[-+]?\d*\.?\d+"
_SUM = r"\{\{(?P<sum>[^{}]*)\}\}"
_LENGTH = re.compile(rf'\s*(?:(?P<number>{_NUMBER})|{_SUM})(?P<unit> *[a-z%"]*)\s*')
_LAST_TERM = re.compile(r"(.*\S) ([-+]) (\d*\.?\d+)")
_LOOSER_THAN_PLUS = re.compile(r"\b(if|and|or|not|in|is)\b|[<>=~]")
_SMALLEST = 0.2
_UNSEEN = 0.004


def units_of(ruler: Ruler) -> dict[str, float]:
    """The millimetres in each unit, and under "" in the file's plain numbers."""
    units = ("", "mm", "cm", "in", '"', "pt", "px")
    return {unit: float(ruler.converted("box", f"1{unit}")) for unit in units}


def in_own_units(key: str, value: Any, theirs: Ruler, own: Ruler) -> Any:
    """Another file's value, with its unit spelt out wherever this file would read it otherwise."""
    if isinstance(value, list):
        return [in_own_units(key, part, theirs, own) for part in value]
    if theirs.converted(key, 1) == own.converted(key, 1) or isinstance(value, bool | dict):
        return value
    if not isinstance(value, str):
        return f"{_tidy(theirs.converted(key, value), 1)}mm"
    return f"{value}{theirs.units}" if value.endswith("}}") else value


def moved_box(
    box: Sequence[Written], frame: LayerFrame, change: Sequence[float], units: dict[str, float]
) -> list[Written]:
    """`change` is how far the left, top, width and height go, in millimetres on the card."""
    moved = list(box)
    for axis in (0, 1):
        shift, size, pull = change[axis], frame.box[axis + 2], frame.pull[axis]
        growth = max(change[axis + 2], _SMALLEST - size) if change[axis + 2] else 0
        offset = (shift + growth * pull) * (-1 if pull == 1 else 1)
        whole = frame.around[axis + 2]
        lengths = {unit: mm * frame.scale for unit, mm in units.items()} | {"%": whole / 100}
        moved[axis] = _shifted(box[axis], offset, lengths)
        if not frame.stretches[axis]:
            moved[axis + 2] = _shifted(box[axis + 2], growth, lengths)
        elif _gap(frame, axis) - growth - offset > -_UNSEEN:
            moved[axis + 2] = _shifted(box[axis + 2], growth + offset, lengths)
        else:
            # Past the opposite edge, a length can no longer be measured from it.
            moved[axis + 2] = _shifted(0, size + growth, lengths)
    return moved


def plain_box(millimetres: Sequence[float], unit: float) -> list[float]:
    return [_tidy(length / unit, unit) for length in millimetres]


def _gap(frame: LayerFrame, axis: int) -> float:
    """How far short of its room a stretched box ends."""
    box = frame.box.swung(-frame.around_rotation, frame.around.center)
    size, whole, pull = box[axis + 2], frame.around[axis + 2], frame.pull[axis]
    offset = (box[axis] - frame.around[axis] - (whole - size) * pull) * (-1 if pull == 1 else 1)
    return float(whole - offset - size)


def _shifted(written: Written, by: float, units: dict[str, float]) -> Written:
    if abs(by) < _UNSEEN:
        return written
    if not isinstance(written, str):
        return _tidy(written + by / units[""], units[""])
    found = _LENGTH.fullmatch(written)
    if not found or not (unit := units.get(found["unit"].strip())):
        raise refusal(f'"{written}" cannot be moved by dragging. Change it under "Box".')
    if found["number"]:
        return f"{_tidy(float(found['number']) + by / unit, unit)}{found['unit']}"
    return f"{{{{ {_plus(found['sum'].strip(), by / unit, unit)} }}}}{found['unit']}"


def _plus(expression: str, amount: float, unit: float) -> str:
    """Drag after drag changes one number at its end."""
    outside, removed = expression, 1
    while removed:
        outside, removed = re.subn(r"\([^()]*\)|\[[^\[\]]*\]", "", outside)
    if _LOOSER_THAN_PLUS.search(outside):
        expression = f"({expression})"
    elif last := _LAST_TERM.fullmatch(expression):
        expression, amount = last[1], amount + float(last[2] + last[3])
    amount = _tidy(amount, unit)
    return f"{expression} {'+' if amount > 0 else '-'} {abs(amount)}" if amount else expression


def _tidy(number: float, unit: float) -> float:
    """To about a hundredth of a millimetre."""
    number = round(number, 2 if unit < 2 else 3)
    return int(number) if number == int(number) else number
