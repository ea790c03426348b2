"""The zipped XML of which .xlsx and .ods files are made, read within the limits."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from tts_tools.base import text_files
from tts_tools.base.picture_files import MAX_PICTURE_BYTES
from tts_tools.readers import limits

_CHUNK = 16_384
_VALUE = re.compile(rb"<(?:v|t|text:p)>[^<]")


class Archive:
    def __init__(self, zipped: zipfile.ZipFile, file: Path | str) -> None:
        self._zipped = zipped
        self._parts = {
            part.filename.replace("\\", "/").lstrip("/").lower(): part for part in zipped.infolist()
        }
        self.file = file
        self.pictures: dict[str, str] = {}
        """The cell that stands for each picture which has been taken out, by its part."""
        self._picture_bytes = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def check_size(self) -> None:
        """`zipfile` never unpacks more of a part than its entry declares."""
        cells = (p for name, p in self._parts.items() if name.endswith((".xml", ".rels")))
        size = sum(part.file_size for part in cells)
        text_files.check_size(size, limits.MAX_UNPACKED_BYTES, "an unpacked workbook", self.file)

    def read(self, name: str) -> bytes:
        part = self._parts[name.lower()]
        text_files.check_size(part.file_size, limits.MAX_UNPACKED_BYTES, "a worksheet", self.file)
        with self._zipped.open(part) as stream:
            content = stream.read(part.file_size)
        if b"<!ENTITY" in content:
            raise ValueError("a workbook declares no entities")
        return content

    def read_picture(self, name: str) -> bytes:
        part = self._parts[name.lower()]
        self._picture_bytes += part.file_size
        most = 2 * limits.MAX_WORKBOOK_BYTES
        text_files.check_size(self._picture_bytes, most, "a workbook's pictures", self.file)
        text_files.check_size(part.file_size, MAX_PICTURE_BYTES, "a picture", self.file)
        with self._zipped.open(part) as stream:
            return stream.read(part.file_size)


class StreamedXml:
    """`iterparse` tells of every cell, which takes as long again as parsing does."""

    def __init__(self, xml: bytes) -> None:
        builder = TreeBuilder()
        self.rest = builder.start("", {})
        """Holds what has been parsed and not taken."""
        self._xml, self._parser = xml, XMLParser(target=builder)

    def take(self, parent: str) -> Iterator[Element]:
        """The children of the element at this path, each once it is whole."""
        for start in range(0, len(self._xml), _CHUNK):
            self._parser.feed(self._xml[start : start + _CHUNK])
            if (holder := self.rest.find(parent)) is not None:
                yield from holder[:-1]
                del holder[:-1]
        self._parser.close()
        yield from self.rest.iterfind(f"{parent}/*")


def check_extent(xml: bytes, file: Path | str) -> None:
    """Refuse from the bytes what would take well over five seconds to refuse from the cells."""
    # Blank cells pass no other limit. A full one is up to four elements.
    if xml.count(b"<") - xml.count(b"</") > 4 * limits.MAX_CELLS:
        raise limits.too_many_cells(file)
    if sum(1 for row in xml.split(b"row>") if _VALUE.search(row)) > limits.MAX_ROWS:
        raise limits.too_many_rows(file)
