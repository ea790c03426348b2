"""Writes artwork as PDF forms, which pages then show as often as they like."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tts_tools.game.colors import Color
from tts_tools.render.artwork.marks import Bitmap, Clipped, Edge, Grouped, Mark, Patch, Writing
from tts_tools.render.paint.stamps import color_table
from tts_tools.render.pdf.embedding import PdfFonts
from tts_tools.render.pdf.inks import Inks, srgb_profile
from tts_tools.render.pdf.objects import PdfObjects, numbers
from tts_tools.render.scene import MM_PER_POINT, Box, Fill

_BLACK_INK = bytes((0, 0, 0, 255))
_LARGEST_OVERPRINT = 24 * MM_PER_POINT
"""What lies beneath would show through larger letters."""
_ANYWHERE = Box(-3000, -3000, 6000, 6000)

Used = defaultdict[str, set[int]]
"""The numbers of the objects that a form names, by their kind."""


class ArtworkWriter:
    def __init__(self, objects: PdfObjects, inks: Inks) -> None:
        self._objects, self._inks = objects, inks
        self.fonts = PdfFonts(objects)
        self._space = "/DeviceCMYK"
        if not inks.profile:
            self._space = f"[/ICCBased {objects.deflated('/N 3', srgb_profile())} 0 R]"
        self._shadings: dict[tuple[Fill, bool], int] = {}

    @property
    def group(self) -> str:
        """The key that makes a page or a form blend its colours as pictures of cards do."""
        return f"/Group << /S /Transparency /CS {self._space} >>"

    def form(self, marks: Sequence[Mark], box: Box = _ANYWHERE, keys: str = "") -> int:
        """In millimetres with y downwards, clipped to `box`."""
        used: Used = defaultdict(set)
        content = "\n".join(self._operators(marks, used))
        named = " ".join(
            f"/{kind} << {' '.join(f'/R{number} {number} 0 R' for number in sorted(some))} >>"
            for kind, some in used.items()
        )
        space = "" if self._inks.profile else f"/ColorSpace << /C {self._space} >> "
        return self._objects.deflated(
            f"/Type /XObject /Subtype /Form /BBox [{numbers(box.x, box.y, box.right, box.bottom)}] "
            f"/Resources << {space}{named} >> {keys}",
            content.encode("ascii"),
        )

    def _operators(self, marks: Iterable[Mark], used: Used) -> Iterator[str]:
        for style, some in groupby(marks, _text_style):
            if style:
                yield self._text([mark for mark in some if isinstance(mark, Writing)], used)
            else:
                yield from (f"q {self._drawn(mark, used)} Q" for mark in some)

    def _drawn(self, mark: Mark, used: Used) -> str:
        match mark:
            case Patch(path, fill, span, even_odd) if len(fill.stops) > 1:
                clip = f"{path} W{'*' * even_odd} n"
                shading = _named(used, "Shading", self._shading(fill))
                return f"{clip} {_gradient_space(fill, span)} cm {shading} sh"
            case Patch(path, fill, _, even_odd, is_fine):
                levels = self._inks.text_levels(fill.color) if is_fine else b""
                return f"{self._color(fill.color, used, levels=levels)} {path} f{'*' * even_odd}"
            case Edge(path, color, width):
                return f"{self._color(color, used, stroke=True)} {width:.3f} w 1 j {path} S"
            case Bitmap(box):
                place = numbers(box.width, 0, 0, -box.height, box.x, box.bottom)
                return f"{place} cm {_named(used, 'XObject', self._image(mark))} Do"
            case Clipped(path, marks):
                return " ".join((f"{path} W* n", *self._operators(marks, used)))
            case Grouped(marks, rotation, (x, y), opacity):
                cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
                turn = numbers(cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos)
                if opacity == 1:
                    return " ".join((f"{turn} cm", *self._operators(marks, used)))
                inner = _named(used, "XObject", self.form(marks, keys=self.group))
                return f"{turn} cm {self._opacity(opacity, used)} {inner} Do"
        raise TypeError(mark)

    def _text(self, writings: list[Writing], used: Used) -> str:
        first, font = writings[0], 0
        style = "3 Tr"
        if first.color:
            levels = self._inks.text_levels(first.color)
            style = self._color(first.color, used, levels=levels)
            if levels == _BLACK_INK and first.may_overprint and first.size <= _LARGEST_OVERPRINT:
                overprint = self._objects.once("/Type /ExtGState /op true /OP true /OPM 1")
                style += f" {_named(used, 'ExtGState', overprint)} gs"
        operators = [f"q {style} BT"]
        for (x, y), size, run, _, _ in writings:
            number, shown = self.fonts.shown(run)
            if number != font:
                font = number
                operators.append(f"{_named(used, 'Font', font)} {size:.4f} Tf")
            operators.append(f"1 0 0 -1 {x:.3f} {y:.3f} Tm {shown}")
        return "\n".join((*operators, "ET Q"))

    def _color(self, color: Color, used: Used, stroke: bool = False, levels: bytes = b"") -> str:
        shares = " ".join(f"{level / 255:.4g}" for level in levels or self._inks.levels(color))
        setting = f"{shares} k" if self._inks.profile else f"/C cs {shares} scn"
        opacity = f" {self._opacity(color[3] / 255, used)}" if color[3] < 255 else ""
        return (setting.upper() if stroke else setting) + opacity

    def _opacity(self, share: float, used: Used) -> str:
        state = self._objects.once(f"/Type /ExtGState /ca {share:.3f} /CA {share:.3f}")
        return f"{_named(used, 'ExtGState', state)} gs"

    def _shading(self, fill: Fill) -> int:
        """From (0, 0) to (1, 0), or from there out to a circle of radius 1."""
        key = Fill(fill.stops), fill.angle is None
        if key not in self._shadings:
            samples = b"".join(map(self._inks.levels, color_table(fill)))
            ranges = "0 1 " * (len(samples) // 256)
            keys = f"/FunctionType 0 /Domain [0 1] /Range [{ranges}] /Size [256] /BitsPerSample 8"
            shape = "3 /Coords [0 0 0 0 0 1]" if fill.angle is None else "2 /Coords [0 0 1 0]"
            self._shadings[key] = self._objects.once(
                f"/ShadingType {shape} /ColorSpace {self._space} /Extend [true true] "
                f"/Function {self._objects.deflated(keys, samples)} 0 R"
            )
        return self._shadings[key]

    def _image(self, picture: Bitmap) -> int:
        width, height = picture.pixels
        common = (
            f"/Type /XObject /Subtype /Image /Width {width} /Height {height} /BitsPerComponent 8"
        )
        keys = f"{common} /ColorSpace {self._space}"
        keys += " /Filter /DCTDecode" if picture.is_jpeg else " /Filter /FlateDecode"
        if picture.is_jpeg and picture.mode == "CMYK":  # Pillow stores these as negatives.
            keys += " /Decode [1 0 1 0 1 0 1 0]"
        if picture.mask:
            mask = f"{common} /ColorSpace /DeviceGray /Filter /FlateDecode"
            keys += f" /SMask {self._objects.once(mask, picture.mask)} 0 R"
        return self._objects.once(keys, bytes(picture.data))


def _text_style(mark: Mark) -> object:
    return (mark.color, mark.size, mark.may_overprint) if isinstance(mark, Writing) else None


def _named(used: Used, kind: str, number: int) -> str:
    used[kind].add(number)
    return f"/R{number}"


def _gradient_space(fill: Fill, span: Box) -> str:
    (x, y), width, height = span.center, max(span.width, 0.01), max(span.height, 0.01)
    if fill.angle is None:
        return numbers(width / 2, 0, 0, height / 2, x, y)
    dx, dy = math.sin(math.radians(fill.angle)), -math.cos(math.radians(fill.angle))
    length = abs(dx) * width + abs(dy) * height
    dx, dy = dx * length, dy * length
    return numbers(dx, dy, -dy, dx, x - dx / 2, y - dy / 2)
