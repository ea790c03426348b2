"""Splits Lua into tokens by the rules of MoonSharp, the game's interpreter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

KEYWORDS = frozenset(
    re.findall(
        r"\w+",
        "and break do else elseif end false for function goto if in local nil not or repeat "
        "return then true until while",
    )
)
_IN_DOUBLE = r'"(?:[^"\\\r\n]++|\\z\s*+|\\\r\n|\\.)*+'
_IN_SINGLE = _IN_DOUBLE.replace('"', "'")
# What is unfinished takes all that was searched for its end, so that no text is read again.
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<name>[^\W\d]\w*+)
    | (?P<comment>--\[(?P<c>=*+)\[.*?\](?P=c)\] | --(?!\[=*+\[)[^\n]*+ | \A\#![^\n]*+)
    | (?P<long>\[(?P<s>=*+)\[.*?\](?P=s)\])
    | (?P<string>{_IN_DOUBLE}" | {_IN_SINGLE}')
    | (?P<unfinished>(?:--)?\[=*+\[.* | {_IN_DOUBLE} | {_IN_SINGLE})
    | (?P<number>0[xX](?=[.0-9a-fA-F])[0-9a-fA-F]*+(?:\.[0-9a-fA-F]*+)?(?:[pP][+-]?[0-9]++)?
        | (?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]*+)?)
    | (?P<symbol>\.\.\.?|[=~!<>]=|::|\$\{{|\S)
    | (?P<eof>\Z))""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"""\\(?:[abfnrtvz\\"'\[\]\r\n]|x[0-9a-fA-F]{2}|u\{[0-9a-fA-F]{1,8}\}|([0-9]{1,3})|(.))""",
    re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    """`name`, `number`, `string` or `eof`; for a keyword or a symbol, its text."""
    text: str
    offset: int


class LuaSyntaxError(Exception):
    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.offset = offset


def scan(source: str) -> Iterator[Token]:
    """The tokens of any text, up to `eof`, with the further kinds `comment` and `unfinished`."""
    for match in _TOKEN.finditer(source):
        kind = str(match.lastgroup)
        text, offset = match[kind], match.start(kind)
        if kind == "symbol" or text in KEYWORDS:
            kind = text
        yield Token("string" if kind == "long" else kind, text, offset)


def tokens(source: str) -> Iterator[Token]:
    """Every token but comments, and then `eof` for ever. Raises at one that is malformed."""
    for token in scan(source):
        if token.kind != "comment":
            _check(*token)
            yield token
    while True:
        yield Token("eof", "", len(source))


def without_comments(source: str) -> str:
    return _TOKEN.sub(lambda match: " " if match["comment"] else match[0], source)


def line_of(source: str, offset: int) -> int:
    return source.count("\n", 0, offset) + 1


def _check(kind: str, text: str, offset: int) -> None:
    if kind == "unfinished":
        what = "comment" if text[0] == "-" else "string"
        raise LuaSyntaxError(f"a {what} starts here and is never closed", offset)
    if kind == "number" and text[-1] in "eE+-" and text[:2].lower() != "0x":
        raise LuaSyntaxError(f"'{text[:30]}' is no number", offset)
    if kind == "string" and text[0] != "[" and "\\" in text:
        for escape in _ESCAPE.finditer(text):
            if escape[2] or int(escape[1] or 0) > 255:
                raise LuaSyntaxError(f"'{escape[0]}' is no escape; write a backslash twice", offset)
