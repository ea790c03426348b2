"""A card in plain words, which Tabletop Simulator shows under its name and searches."""

import re

from tts_tools.game.model import Card, Component
from tts_tools.render.auto.wording import Wording
from tts_tools.render.scene import Scene, Text
from tts_tools.render.text.markup import plain_text

_ICONS = re.compile(r"(?<!\{)(?:\{[\w+-][\w+/ -]{0,39}\})+(?!\})")
_NO_LETTERS = re.compile(r"\{[^{}]*\}|\W")


def plain_words(text: str) -> str:
    """Without markup, and with each icon as its name."""

    def names(icons: re.Match[str]) -> str:
        before, after = icons.string[: icons.start()][-1:], icons.string[icons.end() :][:1]
        words = " ".join(icons[0][1:-1].split("}{"))
        return f"{' ' * before.isalnum()}{words}{' ' * after.isalnum()}"

    return _ICONS.sub(names, plain_text(text)).replace("\xa0", " ").strip()


def columns_behind(names: set[str], component: Component, wording: Wording) -> set[str | None]:
    """Those that a layout reads through these `auto_` values."""
    roles = component.roles
    rest = (roles.cost, *roles.stats, *roles.other)
    behind: dict[str, tuple[str | None, ...]] = {
        **dict.fromkeys(("auto_rules", "auto_body", "auto_details", "auto_rest"), rest),
        **dict.fromkeys(("auto_type", "auto_kinds"), (roles.type, wording.color_column)),
        "auto_piece_text": (roles.cost, *roles.stats),
        "auto_stats": roles.stats,
        "auto_cost": (roles.cost,),
        "auto_rarity": (roles.rarity,),
    }
    return {header for name in names for header in behind.get(name, ())}


def describe(
    card: Card, component: Component, wording: Wording, face: Scene | None, read: set[str | None]
) -> str:
    """The text, and each other cell whose column the face's layout reads and whose words it shows.

    Neither is enough alone: a layout may test a secret, and a secret 3 may equal a printed one.
    """
    roles = component.roles
    layers = face.layers if face else ()
    texts = (layer.content for layer in layers if isinstance(layer.content, Text))
    printed = [_letters("".join(span.text for span in text.spans)) for text in texts]

    def shown(header: str | None) -> str:
        text = wording.shown(card, header) if header in read else ""
        letters = _letters(plain_text(text))
        return text if any(letters in line for line in printed) else ""

    def labelled(header: str | None) -> str:
        text = shown(header)
        return f"{wording.label(header)} {text}".strip() if header and text else ""

    kinds = [roles.type, wording.color_column, wording.subtype, roles.rarity]
    others = [header for header in roles.other if header not in kinds]
    lines = [
        " · ".join(dict.fromkeys(filter(None, map(shown, kinds)))),
        " · ".join(filter(None, map(labelled, (roles.cost, *roles.stats)))),
        wording.shown(card, roles.text),
        *(f"{wording.label(h)}: {text}".lstrip(": ") for h in others if (text := shown(h))),
    ]
    return "\n".join(filter(None, map(plain_words, lines)))


def _letters(text: str) -> str:
    return _NO_LETTERS.sub("", text).casefold()
