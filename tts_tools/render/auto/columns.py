"""Reads a whole component for what its columns are good for, so that its cards match."""

import colorsys
import re
from collections import Counter

from tts_tools.base.digests import digest
from tts_tools.game.cells import fold
from tts_tools.game.colors import parse_color
from tts_tools.game.model import Banner, Component
from tts_tools.readers.guess.vocabulary import meaning, words
from tts_tools.render.auto.headers import is_unnamed
from tts_tools.render.auto.meanings import PALETTE, ground_color, is_color_name, known_color
from tts_tools.render.emoji import emoji_picture

_TICKS = frozenset({"x", "✓", "✔", "yes", "y", "true"})
_CROSSES = frozenset({"no", "n", "false", "-"})
_FILLERS = frozenset({"-", "--", "---", "–", "—", "~", "n/a", "none", "null", "nan", "(none)"})
_COLOR_HEADERS = frozenset({"color", "colour", "couleur", "farbe", "element", "faction", "suit"})
_ELEMENT = re.compile("[eé]l[eé]ment[eo]?s?")
_HEX_COLOR = re.compile(r"#[0-9a-f]{3}([0-9a-f]{3})?")
_CLEAR = PALETTE[:7]
"""Without its olives and browns."""
_SENTENCE = 28
_MOST_DISTINCT = 7


def filled(component: Component, header: str | None) -> list[str]:
    """The column's cells that say something."""
    cells = (card.fields.get(header, "").strip() for card in component.cards) if header else ()
    return [text for text in cells if text and not is_filler(text)]


def is_filler(text: str) -> bool:
    """What people type where they mean nothing."""
    return len(text) <= 6 and text.casefold() in _FILLERS


def icon_column(component: Component) -> str | None:
    """A column of icons: their names, emoji or small pictures."""
    roles = component.roles
    for header in component.columns:
        named = words(header)
        if not named or (meaning(named[-1])[0] != "icon" and named[-1] != "emoji"):
            continue
        # `Cost icon` belongs to another column.
        if header == roles.art or {*named[:-1]} <= {"game", "card", "main"}:
            return header
    return None


def emoji_column(component: Component) -> str | None:
    """One with no header of its own, in which each cell is an emoji."""
    for header in filter(is_unnamed, component.roles.other):
        cells = {*filled(component, header)}
        if cells and all(not text.isascii() and emoji_picture(text) for text in cells):
            return header
    return None


def is_only_text(component: Component) -> bool:
    """Whether its rows have no names, numbers or art."""
    roles = component.roles
    return not (roles.name or roles.cost or roles.art or roles.stats or roles.other)


def is_ticked(text: str) -> bool:
    return fold(text) in _TICKS


def tick_columns(component: Component) -> set[str]:
    """The columns that say only yes or no."""
    headers = (*component.roles.stats, *component.roles.other)
    return {h for h in headers if {*map(fold, {*filled(component, h)})} <= _TICKS | _CROSSES}


def banners_to_show(component: Component) -> list[Banner]:
    """Those without which cells would be misread: over ticks, or over headers that come twice.

    Each has only its columns that are shown.
    """
    ticks = tick_columns(component) if component.banners else set()
    uses = Counter(fold(label) for banner in component.banners for label in banner.labels)
    shown = {*component.roles.stats, *component.roles.other}
    needed = []
    for banner in component.banners:
        labels = dict(zip(banner.columns, banner.labels, strict=True))
        labels = {header: label for header, label in labels.items() if header in shown}
        are_repeated = any(uses[fold(label)] > 1 for label in labels.values())
        fitting = {*ticks, *component.roles.stats} if are_repeated else ticks
        if labels and labels.keys() <= fitting:
            needed.append(Banner(banner.title, (*labels,), (*labels.values(),)))
    return needed


def color_column(component: Component) -> str | None:
    """A column that names colours or elements; or else the type, or one that groups the cards."""
    roles = component.roles
    for name in roles.other:
        is_named = fold(name) in _COLOR_HEADERS or _ELEMENT.fullmatch(family_of(name))
        if is_named and filled(component, name):
            return name
    if filled(component, roles.type):
        return roles.type
    for header in (*roles.other, roles.rarity):
        cells = filled(component, header)
        kinds = {*map(fold, cells)}
        groups = 1 < len(kinds) <= min(len(PALETTE), len(cells) / 2) and not kinds & _TICKS
        groups = groups and all(any(map(str.isalpha, kind[:2])) for kind in kinds)
        if groups and len(cells) > 0.8 * len(component.cards) and max(map(len, kinds)) < _SENTENCE:
            return header
    return None


def color_names_column(component: Component) -> str | None:
    """One whose cells are nearly all the names of colours, under whatever header."""
    for header in component.columns:
        cells = filled(component, header)
        if len(cells) > len(component.cards) / 2 and all(map(is_color_name, cells[:2])):
            return header if sum(map(is_color_name, cells)) >= 0.8 * len(cells) else None
    return None


def family_of(text: str) -> str:
    """`Creature — Elf` and `Creature — Goblin` are both creatures."""
    return fold(re.split(r" [-–—] |[—:,/(]", text)[0])


def colors_by_family(cells: list[str]) -> dict[str, str]:
    """A colour that the word suggests, or else one of the palette.

    It is picked by the name and not by the row, so sorting the spreadsheet recolours nothing.
    """
    families = sorted({*map(family_of, {*cells})})
    colors = {
        family: color
        for family in families
        if (color := family if _HEX_COLOR.fullmatch(family) else known_color(family))
    }
    taken = [_hue_class(color) for color in colors.values()]
    free = sorted(PALETTE, key=lambda color: _hue_class(color) in taken)
    unnamed = [family for family in families if family not in colors]
    pool: list[str] = []
    for family in unnamed:
        pool = pool or free[: max(_MOST_DISTINCT - len(colors), len(unnamed))]
        colors[family] = max(pool, key=lambda color: digest(f"{family}{color}".encode()))
        pool.remove(colors[family])
    return colors


def color_by_name(name: str, subject: str) -> str:
    any_color = _CLEAR[int(digest(name.encode())[:8], 16) % len(_CLEAR)]
    return ground_color(name, subject) or any_color


def is_color_code(text: str) -> bool:
    return bool(_HEX_COLOR.fullmatch(text.lower()))


def _hue_class(color: str) -> int:
    red, green, blue, _ = parse_color(color)
    return round(colorsys.rgb_to_hsv(red, green, blue)[0] * 10) % 10
