"""Makes a library module as short as it can be while each line stays on its line.

It is for a script of which a save holds thousands. Errors still give the line in the source file.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_letters

from tts_tools.luatools.tokens import KEYWORDS, Token, scan

_WORDS = {"name", "number", *KEYWORDS}
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")


def minified(source: str) -> str:
    """No local in `source` may be named as a global that it uses, which luacheck sees to."""
    code = [token for token in scan(source) if token.kind != "comment"]
    variables = set(_variables(code))
    declared = set(_declared(code))
    uses = Counter(code[at].text for at in sorted(variables) if code[at].text in declared)
    taken = {code[at].text for at in variables}.difference(declared) | KEYWORDS
    short = ("".join(letters) for n in (1, 2) for letters in product(ascii_letters, repeat=n))
    free = (name for name in short if name not in taken)
    names = {name: next(free) for name, _ in uses.most_common()}
    parts, before = [], Token("", "", 0)
    for at, token in enumerate(code):
        breaks = source.count("\n", before.offset + len(before.text), token.offset)
        parts.append("\n" * breaks or " " * _would_merge(before, token))
        parts.append(names.get(token.text, token.text) if at in variables else token.text)
        before = token
    return "".join(parts)


def _variables(code: Sequence[Token]) -> Iterator[int]:
    """Where a name stands that is neither a field nor a key."""
    brackets = [""]
    for at, token in enumerate(code):
        # Within a function in a table, `a, b = ...` is a statement again.
        if token.kind in (*_OPENING, "function", "do", "if", "repeat"):
            brackets.append(token.kind)
        elif token.kind in (*_CLOSING, "end", "until"):
            brackets.pop()
        elif token.kind == "name" and code[at - 1].kind not in (".", ":"):
            is_key = brackets[-1] == "{" and code[at + 1].kind == "="
            yield from () if is_key else (at,)


def _declared(code: Sequence[Token]) -> Iterator[str]:
    for at, token in enumerate(code):
        if token.kind == "function":
            start = next(n for n in range(at, len(code)) if code[n].kind == "(") + 1
        elif token.kind in ("local", "for"):
            start = at + 1 + (code[at + 1].kind == "function")
        else:
            continue
        for n in range(start, len(code) - 1, 2):
            if code[n].kind == "name" and code[n].text != "self":
                yield code[n].text
            if code[n].kind != "name" or code[n + 1].kind != ",":
                break


def _would_merge(before: Token, after: Token) -> bool:
    if before.kind in _WORDS and after.kind in _WORDS:
        return True
    # A number takes in a dot beside it, and MoonSharp is not known to agree with Lua on the rest.
    kinds = before.kind, after.kind
    is_by_a_dot = "number" in kinds and ".." in kinds
    return is_by_a_dot or before.text[-1:] + after.text[:1] in ("--", "[[", "[=", "..", "==")
