"""The colours and icons that players expect for common words."""

import re

from tts_tools.game.cells import fold

PALETTE = (
    *("#2f6db3", "#b8402f", "#35854d", "#7b4bab", "#c27a1a", "#1f8a8c"),
    *("#b43f76", "#6e7f2a", "#4a55b0", "#8a5a36", "#566779", "#cf5d26"),
)
NEUTRAL = "#3f5d85"

_COLORS = {
    "#c2412b": "red fire ember flame lava burn rouge rot feu feuer fuego rojo fuoco fogo",
    "#2a72b8": "blue water sea ocean bleu blau eau wasser agua azul acqua água",
    "#3a8646": "green forest nature plant grass wood vert grün verde",
    "#8c6239": "brown earth stone rock ground terre erde tierra terra",
    "#c79a1e": "yellow gold light holy sun electric lightning jaune gelb",
    "#74469f": "purple violet arcane psychic poison void",
    "#3d3a48": "black dark darkness shadow death undead noir schwarz",
    "#3d9bb0": "cyan teal ice frost air wind sky luft vent viento aire vento aria",
    "#d06a1f": "orange",
    "#c2508a": "pink magenta fairy",
    "#8f8a7c": "white blanc weiss",
    "#66707c": "gray grey silver metal steel neutral colorless colourless",
}
_COLOR_NAMES = {
    "#c9302c": "red crimson scarlet rouge rot rote roter rojo roja rosso rossa vermelho vermelha "
    "rood czerwony czerwona красный красная 赤 红",
    "#2a72b8": "blue bleu bleue blau blaue blauer azul blu blauw niebieski "
    "niebieska синий синяя 青 蓝",
    "#3a8646": "green vert verte grün grüne grüner verde groen zielony "
    "zielona зелёный зеленый 緑 绿",
    "#8c6239": "brown marron braun marrón marrone marrom bruin",
    "#dcae12": "yellow jaune gelb gelbe gelber amarillo amarilla giallo gialla amarelo "
    "amarela geel żółty żółta жёлтый желтый 黄",
    "#74469f": "purple violet lila violett morado morada roxo roxa paars fioletowy 紫",
    "#2e2c36": "black noir noire schwarz schwarze negro negra nero nera preto preta zwart czarny "
    "czarna чёрный черный 黒 黑",
    "#3d9bb0": "cyan teal turquoise",
    "#e0701a": "orange naranja arancione laranja oranje",
    "#d1558f": "pink magenta",
    "#a39e90": "white blanc blanche weiss weisse blanco blanca bianco bianca branco "
    "branca biały 白",
    "#66707c": "gray grey gris grau grigio cinza",
}
_SUBJECTS = {
    "#c2412b": "🔥 🌋 💥 🩸 ❤️ 😈 👹 😡 🧨",
    "#2a72b8": "💧 🌊 🌧️ ⛈️ 🐟 🐋 🦈 🐙 🦑 🐬 ⚓ ⛵ 🚢 🎣 🔱 🧜",
    "#3a8646": "🌲 🌳 🌴 🌱 🌿 🍄 🪵 🐺 🦌 🐻 🍎",
    "#3d9bb0": "❄️ 💨 ⛅ ☁️ 🌪️ 🦅 🐦 🕊️ ✈️",
    "#c79a1e": "☀️ 🌾 🏜️ 🐪 🦁",
    "#74469f": "🔮 🧙 🪄 ✨ 🌙 🌌 🪐 👻 💀 ☠️",
}
"""The grounds that suit them."""
_PLACES = {
    "#2a72b8": "river lake harbor harbour island coast pond swamp reef",
    "#3a8646": "woods meadow jungle pasture garden",
    "#c79a1e": "desert field fields sand beach wheat coin",
    "#66707c": "mountain mountains cave mine quarry ore iron",
    "#8c6239": "hill hills clay",
}
_STATS = {
    ("sword", "#b5372a"): "attack atk att damage dmg power pow strength str might attaque angriff",
    ("heart", "#2f8a4a"): "health hp life lives hitpoints vitality pv vie leben vida",
    ("shield", "#2f68ad"): "defense defence def armor armour toughness block shield défense",
    ("run-fast", "#1f858a"): "speed spd move movement agility initiative vitesse",
    ("star", "#b9831a"): "vp points victory score pts prestige fame",
    ("database", "#b9831a"): "gold coins coin money value price worth",
    ("creation", "#7447a8"): "mana magic mp",
    ("lightning-bolt", "#c2701c"): "energy stamina",
    ("bullseye-arrow", "#66707c"): "range reach",
    ("clover", "#5b8a2a"): "luck lucky",
}
_RARITIES = {
    "#f07a2e": "legendary mythic legend unique l m",
    "#b57cf0": "epic super ultra e sr",
    "#f2c54b": "rare r",
    "#7fd0e8": "uncommon u",
}

_COLOR_OF = {word: color for color, words in _COLORS.items() for word in words.split()}
_NAMED = {fold(word): color for color, words in _COLOR_NAMES.items() for word in words.split()}
_GROUND_OF = {each: color for color, subjects in _SUBJECTS.items() for each in subjects.split()}
_PLACE_COLOR_OF = {word: color for color, words in _PLACES.items() for word in words.split()}
_STAT_OF = {word: look for look, words in _STATS.items() for word in words.split()}
_RARITY_OF = {word: color for color, words in _RARITIES.items() for word in words.split()}


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))


def known_color(text: str) -> str | None:
    return next((_COLOR_OF[word] for word in words_of(text) if word in _COLOR_OF), None)


def named_color(text: str) -> str | None:
    """One that is named outright, where `known_color` also takes a hint."""
    return next((_NAMED[word] for word in words_of(text) if word in _NAMED), None)


def is_color_name(text: str) -> bool:
    return fold(text) in _NAMED


def ground_color(name: str, subject: str) -> str | None:
    places = (_PLACE_COLOR_OF[word] for word in words_of(name) if word in _PLACE_COLOR_OF)
    return known_color(name) or next(places, _GROUND_OF.get(subject))


def stat_look(header: str) -> tuple[str, str]:
    """An icon's name and a colour, or two blanks."""
    words = words_of(header.lower().replace("hit points", "hp"))
    return next((_STAT_OF[word] for word in words if word in _STAT_OF), ("", ""))


def rarity_color(text: str) -> str:
    return next((_RARITY_OF[word] for word in words_of(text) if word in _RARITY_OF), "#d5d9de")
