"""Turns the lengths of a layout file, in whatever units it uses, into millimetres."""

import re
from typing import Any, NamedTuple

from tts_tools.game.cells import number_of
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.render.scene import MM_PER_POINT

_LENGTH_KEYS = frozenset(
    ("box", "step", "points", "radius", "padding", "border_width", "outline_width", "bleed")
) | {"shadow", "size", "designed_for"}
_FONT_SIZE_KEYS = ("font_size", "min_font_size")
_WITH_A_UNIT = re.compile(r'\s*([-+.,\d]+) *(mm|cm|in|pt|px|")\s*', re.IGNORECASE)
_MILLIMETRES = {"mm": 1, "cm": 10, "in": MM_PER_INCH, '"': MM_PER_INCH, "pt": MM_PER_POINT}


class Ruler(NamedTuple):
    """How one file measures."""

    units: str = "mm"
    dpi: float = 300
    margin: float = 0
    """How many millimetres outside the cut its boxes are measured from."""

    def converted(self, key: str, value: Any) -> Any:
        """Lengths in millimetres, and font sizes in points. Anything else stays as it is."""
        if key in _LENGTH_KEYS:
            return self._in(value, self.units, 1)
        return self._in(value, "pt", MM_PER_POINT) if key in _FONT_SIZE_KEYS else value

    def _in(self, value: Any, bare: str, wanted: float) -> Any:
        if isinstance(value, tuple):
            return tuple([self._in(part, bare, wanted) for part in value])
        found = _WITH_A_UNIT.fullmatch(value) if isinstance(value, str) else None
        unit = found[2].lower() if found else bare
        factor = _MILLIMETRES.get(unit, MM_PER_INCH / self.dpi) / wanted
        if (factor == 1 and not found) or str(value).strip().endswith("%"):
            return value
        number = number_of(found[1] if found else value)
        return value if number is None else round(number * factor, 6)
