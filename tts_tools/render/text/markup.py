"""Reads the markup of card text. Whatever is not well-formed markup stays text."""

import html
import html.entities
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PureWindowsPath

from msgspec.structs import replace

from tts_tools.game.colors import BLACK, WHITE, Color, brightness, mix, parse_color
from tts_tools.game.styled import ANY_MARK, ICON_NAME, STYLE_MARK, UNSTYLED, CellStyle, as_swapped
from tts_tools.render.scene import LoweredSpan, RaisedSpan, Span, Symbol
from tts_tools.render.text import tags
from tts_tools.render.text.breaks import SOFT_HYPHEN

ICON = "\ufffc"
"""The text of a span that is an icon."""
RULE = "\f"
"""A line that holds only this is a dividing rule."""

# Tags are ASCII: ignoring case, `i` would also match the Turkish `İ` and `ı`.
_TOKEN = re.compile(
    rf"""(?=[\\*<{{%&\ufdd0])(?:
    \\(?P<escaped>[*{{<\\]|%(?=n)|&(?=\#?\w+;))
    | (?P<newline>(?:\\13\\)(?:\\10\\)?|\\n|(?-i:%n)|</?br\ ?/?>)
    | (?P<rule><hr\ ?/?>)
    | (?P<stars>\*+)
    | <(?P<open>(?a:{tags.NAMES}))(?P<attributes>\ ?=[^<>\n]{{1,44}}|\ [^<>\n=]+=[^<>\n]{{1,200}})?>
    | </(?P<close>(?a:{tags.NAMES}))>
    | <img(?:=|\ [^<>]{{0,200}}?src\ ?=\ ?)["']?(?P<picture>[^<>"';]{{1,200}}?)(?:["';][^<>]*)?/?>
    | (?P<character>&\#?\w{{1,10}};|<(?a:q|c|spc)>)
    | \\q(?P<quoted>[^\\<*{{]{{1,200}})\\q
    | (?<!\{{)\{{(?P<icon>{ICON_NAME})\}}(?!\}})
    | (?P<mark>{STYLE_MARK})
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_CARDMAKER = {"<q>": '"', "<c>": ",", "<spc>": " "}
_BRACES = re.compile(r"\{[^{}]{1,60}\}")
_RAISED = str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ")
_LOWERED = str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋")
_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffc]")
_APOSTROPHE = re.compile(r"'(?<=[^\W\d]')(?=[^\W\d])")

FindSymbol = Callable[[str], Symbol | None]


@dataclass(slots=True)
class _Markup:
    """Text, until it turns out to open (`change` 1) or close (-1) its styles."""

    text: str
    styles: tuple[str, ...] = ()
    change: int = 0
    color: Color | None = None
    symbol: Symbol | None = None
    cell_style: CellStyle | None = None


def clean(text: str, *, soft_hyphens: bool = False) -> str:
    """`text` with one kind of line break, composed accents, and nothing unprintable."""
    if text.isascii() and text.isprintable():
        return text
    tidied = ANY_MARK.sub("", _tidy(text))
    return tidied if soft_hyphens else tidied.replace(SOFT_HYPHEN, "")


def _tidy(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = _UNPRINTABLE.sub("", _LINE_END.sub("\n", as_swapped(text)).replace("\t", " "))
    return unicodedata.normalize("NFC", text)


def parse(text: str, find_symbol: FindSymbol, ink: Color = BLACK) -> list[Span]:
    """The spans of `text`. A `{name}` for which `find_symbol` has nothing stays as typed.

    `ink` is the colour of the text around, which tells whether it stands on light or dark.
    """
    if text.isascii() and text.isprintable() and not _TOKEN.search(text):
        return [Span(str.__str__(text))] if text else []
    spans: list[Span] = []
    depth: Counter[str] = Counter()
    colors: list[Color | None] = [None]
    own = UNSTYLED
    for token in _Reader(_tidy(text), find_symbol).read():
        if token.cell_style:
            own = token.cell_style
        elif token.change:
            for style in token.styles:
                depth[style] += token.change
            if token.color:
                colors.append(token.color) if token.change > 0 else colors.pop()
            if "block" in token.styles and spans and not spans[-1].text.endswith("\n"):
                spans.append(Span("\n"))
            if "item" in token.styles and token.change > 0:
                spans.append(Span("• "))
        elif token.text and not depth["struck"]:
            lowered = LoweredSpan if depth["lowered"] or own.lowered else Span
            kind = RaisedSpan if depth["raised"] or own.raised else lowered
            bold, italic = depth["bold"] > 0 or own.bold, depth["italic"] > 0 or own.italic
            color = colors[-1] or (_readable(own.color, ink) if own.color else None)
            spans.append(kind(token.text, bold, italic, depth["small"] > 0, color, token.symbol))
    return spans


def _readable(sheet_color: str, ink: Color) -> Color:
    """A colour chosen for a spreadsheet's white may vanish on the card: keep just its hue then."""
    color = parse_color(f"#{sheet_color}")
    level = brightness(color)
    if brightness(ink) > 0.5:
        return mix(color, WHITE, (0.7 - level) / (1 - level)) if level < 0.7 else color
    return mix(color, BLACK, 1 - 0.5 / level) if level > 0.5 else color


def plain_text(text: str) -> str:
    """A cell without its markup, as for a tooltip. `{fire}` stays, since it carries meaning."""
    return _plain_text(str.__str__(text))  # As cells, texts that differ in case would be equal.


@lru_cache(maxsize=1024)
def _plain_text(text: str) -> str:
    shifts: dict[type, dict[int, int]] = {RaisedSpan: _RAISED, LoweredSpan: _LOWERED}
    parts = (span.text.translate(shifts.get(type(span), {})) for span in parse(text, _no_symbol))
    return "".join(parts).replace(f"{RULE}\n", "").replace(SOFT_HYPHEN, "").strip("\n")


def _no_symbol(_: str) -> None:
    return None


def escaped(text: str) -> str:
    """`text` such that `parse` finds no markup in it."""
    return re.sub(r"[*{<\\]|%(?=[nN])|&(?=#?\w+;)", r"\\\g<0>", text)


def typeset_apostrophes(spans: Iterable[Span]) -> list[Span]:
    return [
        replace(span, text=_APOSTROPHE.sub("’", span.text)) if "'" in span.text else span
        for span in spans
    ]


class _Reader:
    def __init__(self, text: str, find_symbol: FindSymbol) -> None:
        self._text = text if text.isascii() else _BRACES.sub(_marks_outside, text)
        self._find_symbol = find_symbol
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
            self._close(tags.family(match["close"]), _Markup(match[0]))
        elif match["open"] and (effect := tags.effect(match["open"], match["attributes"] or "")):
            self._open(tags.family(match["open"]), _Markup(match[0], effect[0], color=effect[1]))
        else:
            self._tokens.append(self._single(match))

    def _single(self, match: re.Match[str]) -> _Markup:
        if match["mark"]:
            return _Markup("", cell_style=CellStyle.of_mark(match[0]))
        if name := match["icon"] or match["picture"]:
            symbol = self._find_symbol(name)
            typed = match[0] if match["icon"] else f"{{{PureWindowsPath(name).stem}}}"
            return _Markup(ICON if symbol else typed, symbol=symbol)
        if match["quoted"]:
            return _Markup(f'"{match["quoted"]}"')
        if match["character"]:
            return _Markup(_character(match[0]))
        if match["newline"] or match["rule"]:
            return _Markup(f"\n{RULE}\n" if match["rule"] else "\n")
        return _Markup(match["escaped"] or match[0])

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
            token = _Markup(marker, ("italic" if marker == "*" else "bold",))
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
            opener = openers.pop()
            opener.change, token.change = 1, -1
            token.styles, token.color = opener.styles, opener.color
        self._tokens.append(token)


def _marks_outside(braces: re.Match[str]) -> str:
    """Formatting a word by double-clicking it leaves out its braces."""
    marks = re.findall(STYLE_MARK, braces[0])
    return "".join([*marks[:1], ANY_MARK.sub("", braces[0]), *marks[1:]])


def _character(typed: str) -> str:
    if typed[0] == "<":
        return _CARDMAKER[typed.lower()]
    is_known = typed[1] == "#" or typed[1:] in html.entities.html5
    return clean(html.unescape(typed)) if is_known else typed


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
            + f"{SOFT_HYPHEN}?".join(map(re.escape, word))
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
        return replace(span, text=text, bold=bold, italic=italic, color=span.color or self.color)
