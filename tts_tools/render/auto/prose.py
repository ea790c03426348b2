"""Tidies a cell's text for print, and guesses how much room it takes."""

import re

from tts_tools.game.styled import as_typed
from tts_tools.render.icons import icon_glyph

LINE = 36
"""About how many characters make a line of rules text on a poker card."""
BREAK = re.compile(r"\n|\\n|%n|</?[hb]r ?/?>")
_BROKEN_LINE = re.compile(r" *\n(?=[a-z])")
_BRACKETED = re.compile(r"^(\[\w[\w ]{1,18}\]) ?(?=\w)", re.MULTILINE)
"""`[Action]` at the start of a line."""
_COLONS = re.compile(r"(?<![^\W\d]):([a-z]{3,20}):(?![^\W\d])")
_KEYWORDS = re.compile(r"[a-z]\w{2,19}( ?[;,|] ?[a-z]\w{2,19})*")
_PACKED_WORDS = re.compile(r"[^\W\d]{3,20}(([,;]| ?\| ?)[^\W\d]{3,20})+")
"""`melee,fast`, or `Melee | Fast`."""
_AMOUNT_LINE = re.compile(r"(<b>[^<>]+:</b> )(\d+ [^\n.]{1,24})")
_HEADING = re.compile(r"^[^\W\d][\w-]*(?: [\w-]+){0,2}:(?=\s)", re.MULTILINE)
"""`On death:` at the start of a line."""


def above_flavor(parts: list[str], flavor: str) -> str:
    flavor = flavor and f"<small><i>{flavor}</i></small>"
    return "<hr>".join(filter(None, ["\n".join(filter(None, parts)), flavor]))


def with_amounts_joined(paragraphs: list[str]) -> list[str]:
    """`Gain: 1 wood` and `Gain: 2 clay` are one line."""
    joined: list[str] = []
    for paragraph in paragraphs:
        found = _AMOUNT_LINE.fullmatch(paragraph)
        if found and joined and joined[-1].startswith(found[1]):
            joined[-1] += f", {found[2]}"
        else:
            joined.append(paragraph)
    return joined


def as_printed(paragraph: str) -> str:
    """`halt;bury` is a list of keywords, and `:fire:` an icon."""
    paragraph = _COLONS.sub(lambda m: f"{{{m[1]}}}" if icon_glyph(m[1]) else m[0], paragraph)
    if _KEYWORDS.fullmatch(paragraph) and re.search(r"\w[;,|]\w", paragraph):
        return "\xa0· ".join(word.capitalize() for word in re.findall(r"\w+", paragraph))
    return _BRACKETED.sub(r"<b>\1</b> ", capitalised(paragraph))


def capitalised(text: str) -> str:
    """But not a word such as `iPhone` or `d6`."""
    return (
        text[:1].upper() + text[1:]
        if text.partition(" ")[0].islower() and text[:2].isalpha()
        else text
    )


def width(text: str) -> int:
    return len(re.sub(r"</?\w+>", "", as_typed(text)))


def count_lines(text: str) -> int:
    text = as_typed(text)
    paragraphs = re.sub(r"</?\w+>|\*\*", "", BREAK.sub("\n", text)).splitlines()
    sizes = (len(p) + (0 if p.isascii() else sum(c >= "\u2e80" for c in p)) for p in paragraphs)
    return sum(-(-size // LINE) for size in sizes) + len(paragraphs) // 4


def without_underscores(text: str) -> str:
    return text.replace("_", " ") if text.isidentifier() else text


def run_on(text: str) -> str:
    """To follow a label. A line that was broken to fit its cell goes on in lower case."""
    text = _BROKEN_LINE.sub(" ", text)
    return ", ".join(re.findall(r"[^\s,;|]+", text)) if _PACKED_WORDS.fullmatch(text) else text


def with_bold_headings(text: str) -> str:
    return _HEADING.sub(r"<b>\g<0></b>", text)
