"""The styles of a LibreOffice workbook, as far as cards need them: fonts, and rows' heights."""

import re
from functools import cache
from xml.parsers import expat

from tts_tools.game.styled import UNSTYLED, CellStyle
from tts_tools.readers.formats.formatting import text_color

_SECTION = re.compile(rb"<office:(styles|automatic-styles)>.*?</office:\1>", re.DOTALL)
_LENGTH = re.compile(r"(-?\d*\.?\d+)(cm|mm|in|pt)")
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}
_MOST_PARENTS = 20


class OdsStyles:
    def __init__(self, *documents: bytes) -> None:
        self._styles: dict[str, dict[str, str]] = {}
        self._open: dict[str, str] = {}
        self.font = cache(self._font)
        for document in documents:
            for section in _SECTION.finditer(document, 0, _body_start(document)):
                parser = expat.ParserCreate()
                parser.StartElementHandler = self._start
                parser.Parse(section[0], True)

    def row_height(self, name: str) -> float:
        return points(self._styles.get(name, {}).get("style:row-height", "")) or 12.8

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("style:text-properties", "style:table-row-properties"):
            self._open.update(attributes)
        elif tag == "style:style":
            self._open = self._styles[attributes.get("style:name", "")] = attributes
        elif not tag.endswith("-properties") and "style:name" in attributes:
            self._open = {}  # A number format, whose red for negatives is not the style's.

    def _font(self, name: str, around: CellStyle = UNSTYLED) -> CellStyle:
        """What the style leaves unsaid is as in the text `around` it."""
        said: dict[str, str] = {}
        for _ in range(_MOST_PARENTS):
            if name == "Default" or name not in self._styles:
                break
            said = self._styles[name] | said
            name = self._styles[name].get("style:parent-style-name", "")
        style = around
        if weight := said.get("fo:font-weight"):
            style = style._replace(bold=weight in ("bold", "600", "700", "800", "900"))
        if slant := said.get("fo:font-style"):
            style = style._replace(italic=slant != "normal")
        # LibreOffice writes only the one of these that differs from the text around.
        if lines := {said.get(f"style:text-line-through-{key}") for key in ("style", "type")} - {
            None
        }:
            style = style._replace(struck="none" not in lines)
        if position := said.get("style:text-position"):
            lowered = position.startswith(("sub", "-"))
            style = style._replace(raised=not lowered and position[0] != "0", lowered=lowered)
        if said.get("style:use-window-font-color") == "true":
            return style._replace(color="")
        color = said.get("fo:color")
        return style._replace(color=text_color(color[1:])) if color else style


def points(length: str) -> float:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _POINTS[found[2]] if found else 0


def _body_start(document: bytes) -> int:
    start = document.find(b"<office:body")
    return start if start >= 0 else len(document)
