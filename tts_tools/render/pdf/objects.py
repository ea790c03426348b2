"""The numbered objects of a PDF file, each forgotten once it is written."""

import hashlib
import zlib
from typing import BinaryIO


class PdfObjects:
    def __init__(self, file: BinaryIO, version: str) -> None:
        self._file = file
        self._offsets: list[int] = []
        self._by_content: dict[bytes, int] = {}
        file.write(b"%%PDF-%b\n%%\xe2\xe3\xcf\xd3\n" % version.encode())

    def reserve(self) -> int:
        """A number for an object that must be named before it can be written."""
        self._offsets.append(0)
        return len(self._offsets)

    def write(self, keys: str, stream: bytes | None = None, number: int = 0) -> int:
        number = number or self.reserve()
        self._offsets[number - 1] = self._file.tell()
        length = "" if stream is None else f" /Length {len(stream)}"
        self._file.write(f"{number} 0 obj\n<< {keys}{length} >>\n".encode("ascii"))
        if stream is not None:
            self._file.writelines((b"stream\n", stream, b"\nendstream\n"))
        self._file.write(b"endobj\n")
        return number

    def once(self, keys: str, stream: bytes | None = None) -> int:
        """As `write`, but an object that is already there is not written again."""
        content = hashlib.sha256(keys.encode("ascii") + (stream or b"")).digest()
        if content not in self._by_content:
            self._by_content[content] = self.write(keys, stream)
        return self._by_content[content]

    def deflated(self, keys: str, stream: bytes) -> int:
        return self.once(f"{keys} /Filter /FlateDecode", zlib.compress(stream, 4))

    def finish(self, catalog: int, info: int) -> None:
        size, start = len(self._offsets) + 1, self._file.tell()
        rows = "".join(f"{offset:010d} 00000 n \n" for offset in self._offsets)
        name = hashlib.sha256(b"".join(self._by_content)).hexdigest()[:32]
        self._file.write(
            f"xref\n0 {size}\n0000000000 65535 f \n{rows}trailer\n"
            f"<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R /ID [<{name}> <{name}>] >>\n"
            f"startxref\n{start}\n%%EOF\n".encode("ascii")
        )


def numbers(*values: float) -> str:
    return " ".join(f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".") for value in values)


def pdf_text(text: str) -> str:
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"
