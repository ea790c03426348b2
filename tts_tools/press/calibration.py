"""A two-sided test page that measures how far a printer's second side drifts."""

from collections.abc import Sequence
from typing import BinaryIO

from tts_tools.game.paper import Paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.render.fonts import default_stack
from tts_tools.render.pdf.document import PdfWriter
from tts_tools.render.pdf.page import Line, Page

_REACH = 8
# Each millimetre of the scale has its own row or column, so its number has room beside it.
_STAGGER = 3.6
_FIRST = 14


def write_calibration(file: BinaryIO, paper: Paper, settings: PrintSettings) -> None:
    """Printed with no offset, so the numbers read off are always the ones to type."""
    front, back = Page(paper.width, paper.height), Page(paper.width, paper.height)
    x, y = paper.width / 2, paper.height / 2
    arm = _FIRST + _STAGGER * (2 * _REACH + 2)
    front.lines([((x - arm, y), (x + arm, y)), ((x, y - arm), (x, y + arm))], points=0.8)
    _paragraph(
        front,
        "Duplex calibration: front",
        [
            "1. Print both pages on one sheet of your card stock, at 100 % (actual size),",
            f"    flipping on the {settings.flip} edge, just as you will print the cards.",
            "2. Turn the sheet over and follow the steps on the back.",
        ],
    )
    _scales(back, x, y)
    _paragraph(
        back,
        "Duplex calibration: back",
        [
            "3. Hold the sheet to a light, this side towards you. The front's cross shows through.",
            "4. On each scale, find the dash that lies on the cross, and read its number.",
            "    If the line falls between two dashes, take the half, such as 1.5.",
            "5. Print the cards with your two numbers:   --offset-x X --offset-y Y",
            "    Or keep them in game.toml, under [print], as offset_x and offset_y.",
        ],
    )
    pdf = PdfWriter(file, "Duplex calibration", default_stack())
    pdf.add(front)
    pdf.add(back)
    pdf.finish(settings.flip)


def _scales(page: Page, x: float, y: float) -> None:
    dashes: list[Line] = []
    for index, shift in enumerate(range(-_REACH, _REACH + 1)):
        distance = _FIRST + index * _STAGGER
        dashes.append(((x + shift, y + distance), (x + shift, y + distance + _STAGGER)))
        page.label(str(shift), (x + shift + 1.8, y + distance + 2.2), 8)
        dashes.append(((x + distance, y + shift), (x + distance + _STAGGER, y + shift)))
        page.label(str(shift), (x + distance + 1.2, y + shift - 1.2), 8)
    page.lines(dashes, points=0.8)
    page.label("X", (x - 18, y + _FIRST + 4), 16)
    page.label("Y", (x + _FIRST, y - 15), 16)


def _paragraph(page: Page, title: str, lines: Sequence[str]) -> None:
    page.label(title, (18, 22), 16)
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        page.label(line, (18 + indent, 32 + number * 5.5), 11, room=page.width - 30)
