"""A PDF of pictures, lines and labels, written straight to disk.

ReportLab keeps a whole document in memory until it is saved, which for a thousand cards is most
of a gigabyte. Here a picture is forgotten once it is written. Lengths are in millimetres from
the page's top left corner.
"""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from tts_tools.game.sizes import MM_PER_INCH

POINTS_PER_MM = 72 / MM_PER_INCH
Point = tuple[float, float]
Line = tuple[Point, Point]

_CATALOG, _PAGES, _FONT = 1, 2, 3
_LABEL_ENCODING = "cp1252"


@dataclass(frozen=True, slots=True)
class Jpeg:
    data: bytes
    pixels: tuple[int, int]


def can_label(text: str) -> bool:
    """Whether the viewers' own Helvetica has every character."""
    return text.encode(_LABEL_ENCODING, "ignore").decode(_LABEL_ENCODING) == text


class Page:
    def __init__(self, width: float, height: float, bleed: float = 0) -> None:
        self.width = width
        self.height = height
        self.bleed = bleed
        self.images: set[int] = set()
        self.operations = [f"{POINTS_PER_MM:.7f} 0 0 {POINTS_PER_MM:.7f} 0 0 cm"]

    def image(self, image: int, centre: Point, size: Point, turn: int = 0) -> None:
        """Show an embedded picture of `size`, turned clockwise about its centre."""
        self.images.add(image)
        width, height = size
        fit = _numbers(width, 0, 0, height, -width / 2, -height / 2)
        self.operations.append(f"q {self._frame(centre, turn)} cm {fit} cm /I{image} Do Q")

    def lines(
        self, lines: Iterable[Line], points: float = 0.25, grey: float = 0, dashed: bool = False
    ) -> None:
        path = " ".join(f"{self._at(start)} m {self._at(end)} l" for start, end in lines)
        style = f"{points / POINTS_PER_MM:.3f} w {grey:g} G {'[2 1.5] 0 d' if dashed else ''}"
        if path:
            self.operations.append(f"q {style} {path} S Q")

    def outline(self, corners: Sequence[Point], points: float = 0.25, grey: float = 0) -> None:
        self.operations.append(
            f"q {points / POINTS_PER_MM:.3f} w {grey:g} G {self._path(corners)} S Q"
        )

    def fill(self, corners: Sequence[Point], color: tuple[int, int, int], bleed: float) -> None:
        rgb = _numbers(*(channel / 255 for channel in color))
        self.operations.append(f"q {rgb} rg {rgb} RG {2 * bleed:g} w 1 j {self._path(corners)} B Q")

    @contextmanager
    def clipped(self, corners: Sequence[Point]) -> Iterator[None]:
        """What is drawn in the block shows only inside these corners, if there are any."""
        self.operations += [f"q {self._path(corners)} W n"] if corners else []
        yield
        self.operations += ["Q"] if corners else []

    def overlay(self, other: "Page") -> None:
        """Draw all that a page of the same size holds."""
        self.images |= other.images
        self.operations += other.operations[1:]

    def label(self, text: str, start: Point, points: float, turn: int = 0) -> None:
        """One line of Helvetica, from the left end of its baseline."""
        encoded = text.encode(_LABEL_ENCODING, "replace").hex()
        font = f"/F {points / POINTS_PER_MM:.3f} Tf"
        self.operations.append(f"BT {font} {self._frame(start, turn)} Tm <{encoded}> Tj ET")

    def _path(self, corners: Sequence[Point]) -> str:
        first, *rest = map(self._at, corners)
        return f"{first} m {' l '.join(rest)} l h"

    def _at(self, point: Point) -> str:
        return _numbers(point[0], self.height - point[1])

    def _frame(self, origin: Point, turn: int) -> str:
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        return f"{_numbers(cos, -sin, sin, cos)} {self._at(origin)}"


class PdfWriter:
    """Call `finish` last. The same calls give the same bytes."""

    def __init__(self, file: BinaryIO, title: str) -> None:
        self._file = file
        self._title = title
        self._offsets: dict[int, int] = {}
        self._last_number = _FONT
        self._pages: list[int] = []
        file.write(b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n")

    def embed(self, picture: Jpeg) -> int:
        """Store an RGB picture once. Pages show it by the number returned."""
        width, height = picture.pixels
        return self._write(
            f"/Type /XObject /Subtype /Image /Width {width} /Height {height} "
            "/ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode",
            picture.data,
        )

    def add(self, page: Page) -> None:
        content = zlib.compress("\n".join(page.operations).encode("ascii"))
        images = " ".join(f"/I{number} {number} 0 R" for number in sorted(page.images))
        boxes = f"/MediaBox {_box(page, 0)}"
        if page.bleed:
            boxes += f" /BleedBox {_box(page, 0)} /TrimBox {_box(page, page.bleed)}"
        keys = (
            f"/Type /Page /Parent {_PAGES} 0 R {boxes} "
            f"/Resources << /Font << /F {_FONT} 0 R >> /XObject << {images} >> >> "
            f"/Contents {self._write('/Filter /FlateDecode', content)} 0 R"
        )
        self._pages.append(self._write(keys))

    def finish(self, flip: str | None = None) -> None:
        """Ask viewers to print at 100 %, and on both sides if `flip` is "long" or "short"."""
        duplex = f"/Duplex /DuplexFlip{flip.title()}Edge" if flip else ""
        wishes = f"/ViewerPreferences << /PrintScaling /None {duplex} >>"
        kids = " ".join(f"{number} 0 R" for number in self._pages)
        font = "/Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding"
        self._write(f"/Type /Catalog /Pages {_PAGES} 0 R {wishes}", number=_CATALOG)
        self._write(f"/Type /Pages /Kids [{kids}] /Count {len(self._pages)}", number=_PAGES)
        self._write(font, number=_FONT)
        title = self._title.encode("utf-16-be", "replace").hex()
        info = self._write(f"/Title <feff{title}> /Producer (tts-tools)")
        size, start = len(self._offsets) + 1, self._file.tell()
        rows = "".join(f"{self._offsets[number]:010d} 00000 n \n" for number in range(1, size))
        self._file.write(
            f"xref\n0 {size}\n0000000000 65535 f \n{rows}"
            f"trailer\n<< /Size {size} /Root {_CATALOG} 0 R /Info {info} 0 R >>\n"
            f"startxref\n{start}\n%%EOF\n".encode("ascii")
        )

    def _write(self, keys: str, stream: bytes | None = None, number: int = 0) -> int:
        if not number:
            number = self._last_number = self._last_number + 1
        self._offsets[number] = self._file.tell()
        length = "" if stream is None else f" /Length {len(stream)}"
        self._file.write(f"{number} 0 obj\n<< {keys}{length} >>\n".encode("ascii"))
        if stream is not None:
            self._file.writelines((b"stream\n", stream, b"\nendstream\n"))
        self._file.write(b"endobj\n")
        return number


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 4) + 0.0:.4f}" for value in values)


def _box(page: Page, inset: float) -> str:
    edges = inset, inset, page.width - inset, page.height - inset
    return f"[{_numbers(*(edge * POINTS_PER_MM for edge in edges))}]"
