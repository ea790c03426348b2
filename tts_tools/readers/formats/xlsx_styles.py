"""The fonts of an Excel workbook's cells and of the runs of text in them."""

import colorsys
from xml.etree.ElementTree import Element

from openpyxl.styles.colors import COLOR_INDEX

from tts_tools.game.styled import UNSTYLED, CellStyle
from tts_tools.readers.formats.formatting import text_color

OwnRuns = list[tuple[str, CellStyle | None]]
"""None for a run that has its cell's font."""

# Links, which come after these, are coloured by Excel and not by the designer.
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)))


class XlsxStyles:
    def __init__(self, styles: Element, theme: Element) -> None:
        slots = (theme.find(f".//{{*}}clrScheme/{{*}}{name}/*") for name in _THEME_ORDER)
        self._theme = ["" if c is None else c.get("lastClr", c.get("val", "")) for c in slots]
        own = styles.iterfind("{*}colors/{*}indexedColors/*")
        self._indexed = [color.get("rgb", "") for color in own] or list(COLOR_INDEX)
        elements = styles.findall("{*}fonts/{*}font")
        self._usual_color = ""  # Until the first font has told it.
        self._usual_color = self._font(elements[0]).color if elements else ""
        fonts = {str(index): self._font(font) for index, font in enumerate(elements)}
        self.of_cells = {
            index: font
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if (font := fonts.get(style.get("fontId", "0"), UNSTYLED)) != UNSTYLED
        }

    def runs(self, string: Element) -> OwnRuns:
        """A string's parts, without the readings that Japanese text carries beside them."""
        runs: OwnRuns = [(string.findtext("{*}t", ""), None)]
        for run in string.iterfind("{*}r"):
            font = run.find("{*}rPr")
            runs.append((run.findtext("{*}t", ""), None if font is None else self._font(font)))
        return [run for run in runs if run[0]]

    def _font(self, font: Element) -> CellStyle:
        parts = {part.tag.rpartition("}")[2]: part for part in font}
        on = {name for name, part in parts.items() if part.get("val") not in ("0", "false")}
        shift = parts["vertAlign"].get("val") if "vertAlign" in parts else None
        color = text_color(self._color(parts["color"])) if "color" in parts else ""
        is_link = "u" in on and parts["u"].get("val") != "none" and color[4:] > color[:2]
        color = "" if is_link or color == self._usual_color else color
        raised, lowered = shift == "superscript", shift == "subscript"
        return CellStyle("b" in on, "i" in on, raised, lowered, color, "strike" in on)

    def _color(self, color: Element) -> str:
        try:
            if "theme" in color.attrib:
                digits = self._theme[int(color.attrib["theme"])]
            else:
                digits = color.get("rgb") or self._indexed[int(color.attrib["indexed"])]
            return _tinted(digits[-6:], float(color.get("tint", 0)))
        except (LookupError, ValueError):
            return ""  # "Automatic", or one that Excel too shows as black.


def _tinted(digits: str, tint: float) -> str:
    if not 0 < abs(tint) <= 1:
        return digits
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))
    light = light * (1 + tint) if tint < 0 else light * (1 - tint) + tint
    return bytes(round(part * 255) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()
