"""Paper sizes, in millimetres."""

import locale
import os
import re
import subprocess
import sys
from dataclasses import dataclass

from tts_tools.base.problems import did_you_mean
from tts_tools.game.sizes import measured_sides

PAPER_SIZES = {
    "a3": (297.0, 420.0),
    "a4": (210.0, 297.0),
    "a5": (148.0, 210.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
_SHORTEST, _LONGEST = 40, 2000
_LETTER_COUNTRIES = "US CA MX PH CL CO VE CR GT NI PA PR SV BZ"


@dataclass(frozen=True, slots=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def landscape(self) -> bool:
        return self.width > self.height

    def turned(self) -> "Paper":
        return Paper(self.name, self.height, self.width)


def parse_paper(text: str) -> Paper:
    """A named size or `WxH` with a unit, upright. Blank follows the locale. Raises ValueError."""
    name = "".join(text.lower().split()).replace(",", ".").replace("×", "x") or _usual_paper()
    if name in PAPER_SIZES:
        return Paper(name, *PAPER_SIZES[name])
    if not (sides := measured_sides(name)):
        raise ValueError(
            f'"{text}" is no paper size. {did_you_mean(name, PAPER_SIZES)} '
            'Or give width, height and unit, as in "200x280mm" or "4x6in".'
        )
    short, long = sorted(sides)
    if short < _SHORTEST or long > _LONGEST:
        raise ValueError(
            f'"{text}" is {short:g} x {long:g} mm, and paper must be {_SHORTEST} to {_LONGEST} mm '
            'a side. For inches, write the unit: "8.5x11in".'
        )
    return Paper(name, short, long)


def _usual_paper() -> str:
    country = re.search(r"[_-]([A-Z]{2})\b", _locale_name())
    return "letter" if country and country[1] in _LETTER_COUNTRIES.split() else "a4"


def _locale_name() -> str:
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if name := os.environ.get(variable):
            return name
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    if sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
    return locale.getlocale()[0] or ""
