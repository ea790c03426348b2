"""What a tag does: our own, and those of HTML, Squib (Pango), nanDECK and CardMaker."""

import re

from tts_tools.game.colors import Color, parse_color

_STYLES = {
    **dict.fromkeys(("b", "strong"), ("bold",)),
    **dict.fromkeys(("i", "em"), ("italic",)),
    **dict.fromkeys(("s", "strike", "del"), ("struck",)),
    **dict.fromkeys(("p", "div", "center", "ul", "ol"), ("block",)),
    **dict.fromkeys(("h1", "h2", "h3"), ("block", "bold")),
    "li": ("block", "item"),
    "small": ("small",),
    "sup": ("raised",),
    "sub": ("lowered",),
    # The layout decides on fonts and sizes, so these give a colour, weight or slant at most.
    **dict.fromkeys(("color", "colour", "fc", "span", "font", "u", "big", "tt", "fs"), ()),
}
NAMES = "|".join(_STYLES)

_FAMILIES = {"strong": "b", "em": "i", "colour": "color"}
_COLOR = re.compile(r"""(?<![\w-])(?:color|foreground|fgcolor) ?[=:] ?["']?(\w+\(.*?\)|#?\w+)""")
_BOLD = re.compile(r"""weight ?[=:] ?["']?(?:\w*bold|heavy|[6-9]00)""")
_ITALIC = re.compile(r"""style ?[=:] ?["']?(?:italic|oblique)""")


def family(name: str) -> str:
    """Tags of one family close each other."""
    return _FAMILIES.get(name.lower(), name.lower())


def effect(name: str, attributes: str) -> tuple[tuple[str, ...], Color | None] | None:
    """The styles and the colour that an opening tag sets. None if its colour is not one."""
    name, attributes = family(name), attributes.lower()
    styles = _STYLES[name] + ("bold",) * bool(_BOLD.search(attributes))
    styles += ("italic",) * bool(_ITALIC.search(attributes))
    if name in ("color", "fc"):
        typed = attributes.strip("=\"' ").removeprefix("0x")
    elif found := _COLOR.search(attributes):
        typed = found[1]
    else:
        return styles, None
    try:
        return styles, parse_color(typed)
    except ValueError:
        return None
