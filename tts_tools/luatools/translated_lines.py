"""Finds what a script says to players, so that it carries those translations and no others."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tts_tools.game.seats import PLAYER_COLORS
from tts_tools.game.words import Words
from tts_tools.luatools.tokens import Token, line_of, scan

_ESCAPE = re.compile(r"\\(?:([0-9]{1,3})|x([0-9a-fA-F]{2})|u\{([0-9a-fA-F]{1,5})\}|z\s*|(.))", re.S)
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


def words_data(words: Words, sources: Iterable[str]) -> dict[str, object]:
    """The module `tts-tools/words`, for each line that stands in quotes in the sources."""
    if not words.lines and not words.plurals:
        return {"lines": {}, "plurals": {}}
    quoted = set().union(*map(_quoted, sources))
    used = words.only(
        [*quoted, *(PLAYER_COLORS if any("{seat}" in text for text in quoted) else ())]
    )
    return {"lines": used.lines, "plurals": used.plurals, "forms": used.forms * bool(used.plurals)}


def translated_lines(source: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The line number of each call of `tr` on text in quotes, and the text, with its plural."""
    code = [token for token in scan(source) if token.kind != "comment"]
    for at, token in enumerate(code):
        kinds = [each.kind for each in code[at + 1 : at + 5]] if token.text == "tr" else []
        if kinds[:2] == ["(", "string"] and kinds[2] in (",", ")"):
            texts = code[at + 2 : at + (5 if kinds[2:] == [",", "string"] else 3) : 2]
            yield line_of(source, token.offset), tuple(map(_text, texts))


@lru_cache(maxsize=128)
def _quoted(source: str) -> frozenset[str]:
    return frozenset(_text(token) for token in scan(source) if token.kind == "string")


def _text(token: Token) -> str:
    if token.text[0] == "[":
        fence = token.text.index("[", 1) + 1
        return token.text[fence:-fence].removeprefix("\n")
    return _ESCAPE.sub(_unescaped, token.text[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    decimal, byte, code_point, letter = escape.groups("")
    if digits := decimal or byte or code_point:
        return chr(int(digits, 10 if decimal else 16))
    return _ESCAPED.get(letter, letter)
