"""Rewrites MoonSharp's own syntax as Lua 5.2, line for line, so that the double can run it."""

import re
import sys
from itertools import pairwise

from tts_tools.luatools.parser import Mark, parse
from tts_tools.luatools.tokens import LuaSyntaxError, Token

_SYMBOLS = {"!=": "~=", "${": "{"}
_ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|([\[\]])|.)", re.DOTALL)
_METHOD = (
    "local function _METHOD_(object, name) local method = object[name] "
    "return method and function(...) return method(object, ...) end end "
)


def plain_lua(source: str) -> str:
    """The same program without its comments. Source that the game cannot compile is unchanged."""
    source = source.removeprefix("\ufeff")
    try:
        tokens, marks = parse(source)
    except (LuaSyntaxError, RecursionError):
        return source
    texts = [_plain(token) for token in tokens]
    for at, (before, token) in enumerate(pairwise(tokens), 1):
        if before.kind in (".", ":") and not token.text.isascii():
            texts[at - 1 : at + 1] = "", f'["{token.text}"]'
    for mark in marks:
        _rewrite(mark, tokens, texts)

    parts, end = [_METHOD] if any("_METHOD_(" in text for text in texts) else [], 0
    for token, text in zip(tokens, texts, strict=True):
        parts += ("\n" * source.count("\n", end, token.offset) or " ", text)
        end = token.offset + len(token.text)
    return "".join(parts)


def _plain(token: Token) -> str:
    if token.kind == "name":  # Right for a local or a label; other names are rewritten again.
        return "".join(c if c.isascii() else f"_u{ord(c):x}_" for c in token.text)
    if token.kind == "string" and token.text[0] != "[":
        return _ESCAPE.sub(_unescaped, token.text)
    return _SYMBOLS.get(token.text, token.text)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1] and (code := int(escape[1], 16)) <= sys.maxunicode:
        return f"\\{code:03d}" if code < 128 else chr(code)
    return escape[2] or escape[0]


def _rewrite(mark: Mark, tokens: list[Token], texts: list[str]) -> None:
    role, at, other = mark
    name = tokens[at].text
    if role == "surplus":
        texts[at] = ""
    elif role == "elseif":
        texts[at] = "elseif"
    elif role == "lambda":
        closer = next(index for index in range(at + 1, other) if tokens[index].kind == "|")
        texts[at], texts[closer] = "function(", ") return"
        texts[other] += " end"
    elif role == "target":
        is_foreign = not all(token.text.isascii() for token in tokens[at : other + 1])
        if is_foreign and tokens[at - 1].kind == "function":
            texts[at - 1], texts[other + 1] = "", "= function("
            if tokens[other - 1].kind == ":":
                texts[other - 1] = "." if tokens[other].text.isascii() else ""
                texts[other + 1] += "self" if tokens[other + 2].kind == ")" else "self,"
    elif name.isascii():
        return
    elif role == "method":
        texts[other], texts[at] = f"_METHOD_({texts[other]}", f', "{name}")'
    else:
        texts[at] = f'_ENV["{name}"]' if role == "global" else f'["{name}"]'
