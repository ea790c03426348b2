"""Reads the markup of card text. Whatever is not well-formed markup stays text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from tts_tools.game.colors import Color, parse_color
from tts_tools.render.scene import Span, Symbol

ICON = "\ufffc"
"""The text of a span that is an icon."""
RULE = "\f"
"""A line that holds only this is a dividing rule."""

_TOKEN = re.compile(
    r"""(?=[\\*<{])(?:
    \\(?P<escaped>[*{<\\])
    | (?P<newline>\\n|<br\ ?/?>)
    | (?P<rule><hr\ ?/?>)
    | (?P<stars>\*+)
    | <(?P<open>b|i|strong|em|small|colou?r\ ?=\ ?["']?(?P<color>[^<>"'\n]{1,40})["']?)>
    | </(?P<close>b|i|strong|em|small|colou?r)>
    | (?<!\{)\{(?P<icon>[\w+-][\w+/ -]{0,39})\}(?!\})
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "small": "small"}
_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ud800-\udfff\ufeff\ufffc]")
_APOSTROPHE = re.compile(r"'(?<=[^\W\d]')(?=[^\W\d])")

FindSymbol = Callable[[str], Symbol | None]


@dataclass(slots=True)
class _Markup:
    """Text, until it turns out to open (`change` 1) or close (-1) a style."""

    text: str
    style: str = ""
    change: int = 0
    color: Color | None = None
    symbol: Symbol | None = None


def clean(text: str) -> str:
    """`text` with one kind of line break, composed accents, and nothing unprintable."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNPRINTABLE.sub("", _LINE_END.sub("\n", text).replace("\t", " "))
    return unicodedata.normalize("NFC", text)


def parse(text: str, find_symbol: FindSymbol) -> list[Span]:
    """The spans of `text`. A `{name}` for which `find_symbol` has nothing stays as typed."""
    spans: list[Span] = []
    depth: Counter[str] = Counter()
    colors: list[Color | None] = [None]
    for token in _Reader(clean(text), find_symbol).read():
        if token.change:
            depth[token.style] += token.change
            if token.style == "color":
                colors.append(token.color) if token.change > 0 else colors.pop()
        elif token.text:
            styles = depth["bold"] > 0, depth["italic"] > 0, depth["small"] > 0
            spans.append(Span(token.text, *styles, colors[-1], token.symbol))
    return spans


def plain_text(text: str) -> str:
    """A cell without its markup, as for a tooltip. `{fire}` stays, since it carries meaning."""
    return "".join(span.text for span in parse(text, lambda _: None)).replace(f"{RULE}\n", "")


def escaped(text: str) -> str:
    """`text` such that `parse` finds no markup in it."""
    return re.sub(r"[*{<\\]", r"\\\g<0>", text)


def typeset_apostrophes(spans: Iterable[Span]) -> list[Span]:
    return [
        replace(span, text=_APOSTROPHE.sub("’", span.text)) if "'" in span.text else span
        for span in spans
    ]


class _Reader:
    def __init__(self, text: str, find_symbol: FindSymbol) -> None:
        self._text, self._find_symbol = text, find_symbol
        self._tokens: list[_Markup] = []
        self._unclosed: dict[str, list[_Markup]] = {}

    def read(self) -> list[_Markup]:
        position = 0
        for match in _TOKEN.finditer(self._text):
            self._tokens.append(_Markup(self._text[position : match.start()]))
            self._take(match)
            position = match.end()
        return [*self._tokens, _Markup(self._text[position:])]

    def _take(self, match: re.Match[str]) -> None:
        if match["stars"]:
            self._stars(match)
        elif match["close"]:
            style = _STYLES.get(match["close"].lower(), "color")
            self._close(style, _Markup(match[0], style))
        elif match["open"]:
            self._tag(match)
        elif match["icon"]:
            symbol = self._find_symbol(match["icon"])
            self._tokens.append(_Markup(ICON if symbol else match[0], symbol=symbol))
        else:
            self._tokens.append(
                _Markup(match["escaped"] or (f"\n{RULE}\n" if match["rule"] else "\n"))
            )

    def _tag(self, match: re.Match[str]) -> None:
        style = _STYLES.get(match["open"].lower(), "color")
        try:
            color = parse_color(match["color"] or "") if style == "color" else None
        except ValueError:
            self._tokens.append(_Markup(match[0]))
        else:
            self._open(style, _Markup(match[0], style, color=color))

    def _stars(self, match: re.Match[str]) -> None:
        before = self._text[match.start() - 1 : match.start()] or " "
        after = self._text[match.end() : match.end() + 1] or " "
        # In `5*3` and `X*2` a star multiplies; two may still embolden part of a word.
        inside = _is_word(before) and _is_word(after)
        multiplies = inside and (len(match[0]) == 1 or (before + after).isdigit())
        if len(match[0]) > 3 or multiplies:
            self._tokens.append(_Markup(match[0]))
            return
        for marker in {1: ("*",), 2: ("**",), 3: ("**", "*")}[len(match[0])]:
            token = _Markup(marker, "italic" if marker == "*" else "bold")
            # People often leave a space inside the closing stars: `**Guard: **Stay`.
            closes = not before.isspace() or (marker == "**" and not after.isspace())
            if closes and self._unclosed.get(marker):
                self._close(marker, token)
            elif not after.isspace() and not (
                marker == "*" and (_ends_a_term(before) or after == "/")
            ):
                self._open(marker, token)
            else:
                self._tokens.append(token)

    def _open(self, marker: str, token: _Markup) -> None:
        self._unclosed.setdefault(marker, []).append(token)
        self._tokens.append(token)

    def _close(self, marker: str, token: _Markup) -> None:
        if openers := self._unclosed.get(marker):
            openers.pop().change, token.change = 1, -1
        self._tokens.append(token)


def _is_word(character: str) -> bool:
    """Chinese and Japanese have no spaces, so their characters do not count."""
    return character.isalnum() and character < "\u2e80"


def _ends_a_term(character: str) -> bool:
    return _is_word(character) or character in ")/"


@dataclass(frozen=True, slots=True)
class Keywords:
    """Words that are styled wherever they stand, in any letter case."""

    pattern: re.Pattern[str]
    bold: bool
    italic: bool
    color: Color | None

    @staticmethod
    def matching(words: Iterable[str]) -> re.Pattern[str]:
        edge = r"[^\W\u2e80-\U0010ffff]"
        choices = [
            (f"(?<!{edge})" if _is_word(word[0]) else "")
            + re.escape(word)
            + (f"(?!{edge})" if _is_word(word[-1]) else "")
            for word in sorted({clean(w).strip() for w in words} - {""}, key=lambda w: (-len(w), w))
        ]
        return re.compile(f"({'|'.join(choices) or '(?!)'})", re.IGNORECASE)

    def apply(self, spans: Iterable[Span]) -> list[Span]:
        return [
            self._styled(span, part) if index % 2 else replace(span, text=part)
            for span in spans
            for index, part in enumerate(self.pattern.split(span.text))
            if part
        ]

    def _styled(self, span: Span, text: str) -> Span:
        bold, italic = span.bold or self.bold, span.italic or self.italic
        return Span(text, bold, italic, span.small, span.color or self.color)
