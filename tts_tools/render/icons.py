"""The built-in icons (Material Design Icons), by name, and by the symbols that they stand for."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from tts_tools.base.resources import dependency_folder

ICON_SET = "Material Design Icons"
ICON_LICENCE = "Apache-2.0"
_PACKAGE = "fonticon_mdi7"

# What designers call things that the set has under another name.
_ALIASES = {
    **dict.fromkeys(("attack", "atk", "damage", "dmg", "blade", "dagger"), "sword"),
    **dict.fromkeys(("defense", "defence", "def", "armor", "armour"), "shield"),
    **dict.fromkeys(("health", "hp", "life"), "heart"),
    **dict.fromkeys(("coin", "coins", "money"), "circle-multiple"),
    **dict.fromkeys(("energy", "lightning", "bolt"), "lightning-bolt"),
    **dict.fromkeys(("air", "wind"), "weather-windy"),
    **dict.fromkeys(("magic", "mana"), "creation"),
    **dict.fromkeys(("tap", "exhaust"), "arrow-down-right-bold"),
    **dict.fromkeys(("speed", "spd"), "run-fast"),
    **dict.fromkeys(("die", "dice"), "dice-5"),
    "flame": "fire",
    "ice": "snowflake",
    "sun": "white-balance-sunny",
    "moon": "moon-waning-crescent",
    "gem": "diamond-stone",
    "potion": "bottle-tonic",
    "poison": "bottle-tonic-skull",
    "wood": "pine-tree",
    "time": "timer-sand",
}
_CHESS = ("king", "queen", "rook", "bishop", "knight", "pawn")
_SYMBOLS = {
    **dict.fromkeys("♥❤", "cards-heart"),
    **dict.fromkeys("★⭐", "star"),
    **dict.fromkeys("✓✔✅", "check-bold"),
    **dict.fromkeys("✗✘✖❌", "close-thick"),
    **dict.fromkeys("☠💀", "skull"),
    **dict(zip("⚀⚁⚂⚃⚄⚅", (f"dice-{n}" for n in range(1, 7)), strict=True)),
    **dict.fromkeys("\u20e0🚫⛔", "cancel"),
    **dict(zip("♚♛♜♝♞♟", (f"chess-{piece}" for piece in _CHESS), strict=True)),
    "♔": "crown-outline",
    "♡": "cards-heart-outline",
    "♦": "cards-diamond",
    "♠": "cards-spade",
    "♣": "cards-club",
    "☆": "star-outline",
    "●": "circle",
    "○": "circle-outline",
    "►": "play",
    "➡": "arrow-right-bold",
    "⚔": "sword-cross",
    "🗡": "sword",
    "⚡": "lightning-bolt",
    "☀": "white-balance-sunny",
    "🌙": "moon-waning-crescent",
    "💧": "water",
    "🎲": "dice-5",
    "💎": "diamond-stone",
    "💰": "sack",
    "🍃": "leaf",
    "✨": "creation",
    "⚠": "alert",
    "⏳": "timer-sand",
}


def icon_font() -> Path:
    return dependency_folder(_PACKAGE) / "fonts" / "materialdesignicons-webfont.ttf"


def icon_licence_file() -> Path:
    return dependency_folder(_PACKAGE) / "fonts" / "LICENSE"


@cache
def _table() -> str:
    """The package's list of names. Searching its text is many times quicker than importing it."""
    return (dependency_folder(_PACKAGE) / "mdi7.py").read_text("utf-8")


@lru_cache(maxsize=4096)
def icon_glyph(name: str) -> str:
    """The icon's character in the icon font, or "" if there is none of that name."""
    name = name.strip().lower()
    key = re.sub("[ -]", "_", _ALIASES.get(name, name))
    heading = f'\n    {key} = "\\U'
    start = _table().find(heading) + len(heading)
    return chr(int(_table()[start : start + 8], 16)) if start >= len(heading) else ""


def icon_names() -> list[str]:
    listed = re.findall(r'\n    (\w+) = "\\U', _table())
    return [*_ALIASES, *(name.replace("_", "-") for name in listed)]


def symbol_glyph(character: str) -> str:
    """The icon for a symbol or emoji that text fonts lack, such as ♥ or 🔥."""
    if character not in _SYMBOLS and unicodedata.category(character) != "So":
        return ""
    return icon_glyph(_SYMBOLS.get(character) or unicodedata.name(character, "?"))
