"""A card in plain words, which Tabletop Simulator shows under its name and searches."""

import re
from collections.abc import Iterable

from tts_tools.game.expressions import own_columns
from tts_tools.game.model import Card, Component
from tts_tools.game.styled import ICON_NAME
from tts_tools.render.auto.wording import Wording
from tts_tools.render.scene import Scene, Text
from tts_tools.render.text.markup import plain_text

_ICONS = re.compile(rf"(?<!\{{)(?:\{{{ICON_NAME}\}})+(?!\}})")
_WITH_DETAILS = ("auto_rules", "auto_body", "auto_rest")
_NO_LETTERS = re.compile(r"\{[^{}]*\}|\W")


def plain_words(text: str) -> str:
    """Without markup, and with each icon as its name."""

    def names(icons: re.Match[str]) -> str:
        before, after = icons.string[: icons.start()][-1:], icons.string[icons.end() :][:1]
        words = " ".join(icons[0][1:-1].split("}{"))
        return f"{' ' * before.isalnum()}{words}{' ' * after.isalnum()}"

    return _ICONS.sub(names, plain_text(text)).replace("\xa0", " ").strip()


def describe(
    card: Card, component: Component, wording: Wording, face: Scene | None, names: set[str]
) -> str:
    """Each cell that the face's layout reads, as `names` tell, and whose words the face shows.

    Neither is enough alone: a layout may test a secret, and a secret 3 may equal a printed one.
    A card's text is there even so, for finished faces; `package` takes it out where it is unshown.
    """
    roles, read = component.roles, _columns_read(names, component, wording)
    texts = (layer.content for layer in face.layers) if face else ()
    printed = [_letters("".join(s.text for s in t.spans)) for t in texts if isinstance(t, Text)]

    def if_printed(text: str) -> str:
        letters = _letters(plain_text(text))
        return text if any(letters in line for line in printed) else ""

    def shown(header: str | None) -> str:
        return if_printed(wording.shown(card, header)) if header in read else ""

    def labelled(headers: Iterable[str | None], joint: str) -> list[str]:
        cells = ((wording.label(h), text) for h in headers if h and (text := shown(h)))
        return [f"{label}{joint}{text}" if label else text for label, text in cells]

    kinds = [roles.type, wording.color_column, wording.subtype, roles.rarity]
    if names.isdisjoint(_WITH_DETAILS):
        numbers = [roles.cost, *roles.stats]
        text = wording.shown(card, roles.text) if component.type == "card" else shown(roles.text)
        rest = [text, *labelled((h for h in roles.other if h not in kinds), ": ")]
    else:
        numbers = [roles.cost if wording.cost(card) else None, *wording.numbers(card)]
        rest = list(map(if_printed, wording.entries(card)))
        rest = rest if any(rest) else [shown(roles.text)]
    lines = [
        " · ".join(dict.fromkeys(filter(None, map(shown, kinds)))),
        " · ".join(labelled(numbers, " ")),
        *rest,
    ]
    return "\n".join(filter(None, map(plain_words, lines)))


def _columns_read(names: set[str], component: Component, wording: Wording) -> set[str | None]:
    roles = component.roles
    behind: dict[str, tuple[str | None, ...]] = {
        **{name: (header,) for name, header in own_columns(component).items()},
        **dict.fromkeys(_WITH_DETAILS, (roles.text, wording.subtype)),
        **dict.fromkeys(("auto_type", "auto_kinds"), (roles.type, wording.color_column)),
        "auto_rest": (roles.text, wording.subtype, *roles.stats),
        "auto_piece_text": (roles.text, roles.cost, *roles.stats),
        **dict.fromkeys(("auto_stats", "auto_badges", "auto_table"), roles.stats),
        **{f"auto_{role}": (getattr(roles, role),) for role in ("cost", "rarity", "text")},
    }
    return {header for name in names for header in behind.get(name, ())}


def _letters(text: str) -> str:
    return _NO_LETTERS.sub("", text).casefold()
