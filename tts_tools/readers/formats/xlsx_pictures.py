"""The pictures of an Excel workbook: those over its cells, and those placed in them."""

import posixpath
from collections.abc import Callable, Iterator
from functools import cached_property
from xml.etree.ElementTree import Element

from openpyxl.xml.constants import REL_NS

from tts_tools.readers.formats.sheet_pictures import Floating, picture_cell, row_under
from tts_tools.readers.formats.zipped_xml import Archive

_EMU_PER_POINT = 12_700


class XlsxPictures:
    """`tree` parses a part, and `parts` are the workbook's, by their kind in lower case."""

    def __init__(
        self, archive: Archive, tree: Callable[[str], Element], parts: dict[str, str]
    ) -> None:
        self._archive, self._tree, self._parts = archive, tree, parts

    def floating(self, sheet: str, row_height: Callable[[int], float]) -> Iterator[Floating]:
        for drawing in filter(self._archive.__contains__, self._links(sheet, "drawing").values()):
            images = self._links(drawing, "image")
            for anchor in self._tree(drawing) if images else ():
                for blip in anchor.iterfind(".//{*}pic/{*}blipFill/{*}blip"):
                    part = images.get(blip.get(f"{{{REL_NS}}}embed", ""), "")
                    column = _number(anchor, "from/col")
                    cell = picture_cell(self._archive, part)
                    yield Floating(_row_of(anchor, row_height), column, cell)

    def in_cell(self, value_metadata: str) -> str:
        """The picture of a cell whose `vm` is this, or nothing if it is another rich value."""
        return picture_cell(self._archive, self._placed.get(value_metadata, ""))

    @cached_property
    def _placed(self) -> dict[str, str]:
        """From a cell, four lists in turn lead to its picture's part."""
        kinds = ("sheetmetadata", "rdrichvalue", "rdrichvaluestructure", "richvaluerel")
        if not all(self._parts.get(kind, "") in self._archive for kind in kinds):
            return {}
        metadata, values, structures, rels = (self._tree(self._parts[kind]) for kind in kinds)
        images = self._links(self._parts["richvaluerel"], "image")
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        placed = {}
        for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
            value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
            keys = (key.get("n") for key in structures[int(value.attrib["s"])])
            fields = dict(zip(keys, value.findall("{*}v"), strict=False))
            if (index := fields.get("_rvRel:LocalImageIdentifier")) is not None:
                link = rels[int(index.text or 0)].get(f"{{{REL_NS}}}id", "")
                placed[str(number)] = images.get(link, "")
        return placed

    def _links(self, part: str, kind: str) -> dict[str, str]:
        folder, name = posixpath.split(part)
        listing = f"{folder}/_rels/{name}.rels"
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            for link in (self._tree(listing) if listing in self._archive else ())
            if link.get("Type", "").endswith(f"/{kind}") and (target := link.get("Target"))
        }


def _row_of(anchor: Element, row_height: Callable[[int], float]) -> int:
    row, down = _number(anchor, "from/row") + 1, _number(anchor, "from/rowOff")
    if (position := anchor.find("{*}pos")) is not None:
        down = int(position.get("y", 0))
    if (extent := anchor.find("{*}ext")) is not None:
        height = float(extent.get("cy", 0))
    else:
        spanned = range(row, min(_number(anchor, "to/row") + 1, row + 2))
        height = sum(map(row_height, spanned)) * _EMU_PER_POINT
        height += _number(anchor, "to/rowOff") - down
    return row_under(row, down / _EMU_PER_POINT, height / _EMU_PER_POINT, row_height)


def _number(anchor: Element, path: str) -> int:
    return int(float(anchor.findtext("{*}" + path.replace("/", "/{*}")) or 0))
