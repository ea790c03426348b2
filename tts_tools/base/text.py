"""Turns the bytes of a user's text file into text, whichever program saved it."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem, warning

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# What spreadsheet programs and editors save in. Among all that it knows, chardet errs more.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp437", "cp850", "cp852", "cp866", "iso8859-2", "cp932", "cp949", "gb18030", "big5"),
)
_EVERYDAY_NAMES = {
    "ansi": "cp1252",
    "dos": "cp850",
    "oem": "cp850",
    "mac": "mac-roman",
    "unicode": "utf-16",
    # What Windows calls Shift-JIS has more characters than the standard of that name.
    "shift-jis": "cp932",
    "sjis": "cp932",
}
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    """With every line ending as a line feed."""
    encoding: str
    doubt: str | None = None
    """For a file that is not Unicode, a sentence that shows a word as it was read."""

    def warnings(self, file: Path) -> list[Problem]:
        """The doubt, for a file that no flag gives an encoding to."""
        fix = "If that is wrong, save the file as UTF-8."
        return [warning("encoding", f"{self.doubt} {fix}", file)] if self.doubt else []


class NotTextError(ValueError):
    """The bytes are not text, or not in the encoding that was asked for."""


def codec_name(name: str) -> str | None:
    """Python's name for an encoding as a user may spell it, or None if there is none."""
    spelt = re.sub(r"[\s_]+", "-", name.strip().lower())
    try:
        codec = codecs.lookup(_EVERYDAY_NAMES.get(spelt, spelt)).name
        "a".encode(codec)
    except (LookupError, ValueError):
        return None
    return None if "escape" in codec or codec in ("idna", "punycode") else codec


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """A byte-order mark goes before `encoding`; with neither, chardet decides."""
    if data and not data.strip(b"\0"):
        raise NotTextError("This file holds only zeros, as after a crash. Restore it from a copy.")
    given = None if data.startswith(_BYTE_ORDER_MARKS) else encoding
    codec = given or _detect(data.rstrip(b"\x1a"))
    try:
        text = data.decode(codec)
    except UnicodeError as failure:
        line = data.count(b"\n", 0, getattr(failure, "start", 0)) + 1
        raise NotTextError(f"Line {line} is not valid {codec} text.") from None
    # DOS programs end a file with Ctrl-Z, and some pad it with zeros.
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text or data.startswith(b"\0\0\0\0"):
        raise NotTextError("This is not a text file, or it is damaged.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    is_certain = given or codec.startswith(("utf", "ascii"))
    return Decoded(text, codec, None if is_certain else _doubt(text, codec))


def _detect(data: bytes) -> str:
    # Loading chardet's models takes as long as reading a thousand cards. Control characters may
    # be UTF-16, or no text at all, which it tells.
    if data and not _CONTROL.search(data):
        with suppress(UnicodeError):
            if data.decode("utf-8").isascii():
                return "ascii"
            return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    # One pasted byte makes chardet take a whole UTF-8 file for Thai or Czech.
    text = data.decode(errors="replace")
    if 0 < 3 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf-8"
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES)["encoding"]
    if found is None:
        raise NotTextError("This is not a text file, or it is damaged.")
    return codecs.lookup(found).name


def _doubt(text: str, codec: str) -> str:
    at = found.start() if (found := _NOT_ASCII.search(text)) else 0
    before = re.split(r'[\s,;|"]', text[max(0, at - 20) : at], flags=re.A)[-1]
    after = re.split(r'[\s,;|"]', text[at : at + 20], flags=re.A)[0]
    return f'The file is not Unicode. Read as {codec}, a guess, it has "{before}{after}".'
