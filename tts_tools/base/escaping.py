"""Keeps a designer's text as text in XML and BBCode."""

import re

_BBCODE_TAG = re.compile(
    r"\[(-|/?(?:[biusc]|su[bp]|url(?:=[^\[\]]*)?)|[0-9a-f]{2}|[0-9a-f]{6}|[0-9a-f]{8})\]",
    re.IGNORECASE,
)
_OPEN_LINK = re.compile(r"\[(url=)", re.IGNORECASE)
_XML_ESCAPES = dict.fromkeys((*range(32), 65534, 65535), " ") | {
    ord("\n"): "&#10;",
    ord("&"): "&amp;",
    ord("<"): "&lt;",
    ord(">"): "&gt;",
    ord('"'): "&quot;",
    ord("'"): "&apos;",
}


def bbcode_safe(text: str) -> str:
    """For tooltips, chat and the notebook. BBCode has no escape, so `[b]` becomes `(b)`."""
    return _OPEN_LINK.sub(r"(\1", _BBCODE_TAG.sub(r"(\1)", text))


def xml_safe(text: str) -> str:
    """For an XML attribute or element."""
    return text.translate(_XML_ESCAPES)


def label_safe(text: str) -> str:
    """One line that is plain in chat, on a button and on the panel, which reads `<b>` as bold."""
    return bbcode_safe(" ".join(text.split())).replace("<", "‹").replace(">", "›")
