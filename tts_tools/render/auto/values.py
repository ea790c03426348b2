"""The `auto_...` values: any spreadsheet's columns, arranged so that one layout can show them."""

import re
from contextlib import suppress
from functools import cached_property

from tts_tools.game.cells import cell, fold
from tts_tools.game.colors import parse_color
from tts_tools.game.model import Card, Component, Game
from tts_tools.render.assets import Assets
from tts_tools.render.auto import columns
from tts_tools.render.auto.meanings import NEUTRAL, known_color, rarity_color, stat_look
from tts_tools.render.text.markup import escaped

_ROLES = ("cost", "rarity", "flavor")
_WORKED_OUT = (
    *("game", "number", "total", "name", "type", "art", "color", "rarity_color"),
    *("stats", "text", "details", "body", "rest", "lines", "align"),
)
AUTO_NAMES = frozenset(f"auto_{name}" for name in (*_ROLES, *_WORKED_OUT))

_MOST_STATS = 6
_MOST_WITH_ICONS = 4
_LONGEST_STAT = 9
_LONGEST_COST = 14
_LINE = 36
"""About how many characters make a line of rules text on a poker card."""


class AutoValues:
    def __init__(self, game: Game, component: Component, assets: Assets) -> None:
        self._source, self._assets = game, assets
        self._component, self._roles = component, component.roles
        self._bodies: dict[str, str] = {}

    def value(self, name: str, card: Card) -> object:
        value = getattr(self, f"_{name.removeprefix('auto_')}")(card)
        return cell(value) if isinstance(value, str) else value

    def _cell(self, card: Card, header: str | None) -> str:
        return card.fields.get(header, "").strip() if header else ""

    def _game(self, _: Card) -> str:
        """A name taken from a file such as `sky-port.csv` is printed as words."""
        name = self._source.name
        if self._source.settings.name or " " in name or not name.islower():
            return name
        return re.sub(r"[-_]+", " ", name)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {card.id: number for number, card in enumerate(self._component.cards, 1)}

    def _number(self, card: Card) -> int:
        return self._numbers.get(card.id, 0)

    def _total(self, _: Card) -> int:
        return len(self._component.cards)

    def _name(self, card: Card) -> str:
        return self._cell(card, self._roles.name) or card.name

    def _cost(self, card: Card) -> str:
        cost = self._cell(card, self._roles.cost)
        return cost if len(cost) <= _LONGEST_COST else ""

    def _rarity(self, card: Card) -> str:
        return self._cell(card, self._roles.rarity)

    def _rarity_color(self, card: Card) -> str:
        return rarity_color(self._rarity(card))

    def _flavor(self, card: Card) -> str:
        return self._cell(card, self._roles.flavor)

    def _text(self, card: Card) -> str:
        text = self._cell(card, self._roles.text)
        return "" if text == self._name(card) else text

    def _type(self, card: Card) -> str:
        """The type, and the group that gave the card its colour."""
        headers = dict.fromkeys([self._roles.type, self._color_column])
        parts = (self._cell(card, h) for h in headers if h != self._roles.rarity)
        return " · ".join(part for part in parts if part and not columns.is_color_code(part))

    def _art(self, card: Card) -> str:
        return self._cell(card, self._roles.art) or self._assets.named_after(card.name)

    @cached_property
    def _color_column(self) -> str | None:
        return columns.color_column(self._component)

    @cached_property
    def _colors(self) -> tuple[dict[str, str], dict[str, str]]:
        """Those that the game chose, and those that we do."""
        chosen = {}
        for name, color in self._source.settings.look.colors.items():
            with suppress(ValueError):
                chosen[fold(name)] = f"#{bytes(parse_color(color)[:3]).hex()}"
        return chosen, columns.colors_by_family(columns.filled(self._component, self._color_column))

    def _color(self, card: Card) -> str:
        chosen, ours = self._colors
        group, kind = self._cell(card, self._color_column), self._cell(card, self._roles.type)
        family = columns.family_of(group)
        names = (fold(group), family, fold(kind), columns.family_of(kind))
        return next((chosen[name] for name in names if name in chosen), ours.get(family, NEUTRAL))

    @cached_property
    def _ticks(self) -> set[str]:
        return columns.tick_columns(self._component)

    @cached_property
    def _stat_looks(self) -> dict[str, dict[str, object]]:
        return {
            header: {
                "label": cell("" if _is_unnamed(header) else _label(header)),
                "icon": cell(icon and f"<small>{{{icon}}}</small>"),
                "color": cell(color or known_color(header) or ""),
            }
            for header in self._roles.stats
            if header not in self._ticks
            for icon, color in [stat_look(header)]
        }

    def _badges(self, card: Card) -> list[str]:
        fitting = (h for h in self._stat_looks if 0 < len(self._cell(card, h)) <= _LONGEST_STAT)
        return list(fitting)[:_MOST_STATS]

    def _stats(self, card: Card) -> list[dict[str, object]]:
        headers = self._badges(card)
        crowded = {"icon": cell("")} if len(headers) > _MOST_WITH_ICONS else {}
        return [
            {"value": cell(self._cell(card, header)), **self._stat_looks[header], **crowded}
            for header in headers
        ]

    def _details(self, card: Card) -> str:
        """Every column that has no place of its own: short ones share a line."""
        roles = self._roles
        placed = {*self._badges(card), self._color_column, self._cost(card) and roles.cost}
        short, long = [], []
        for header in (roles.cost, *roles.stats, *roles.other):
            if not header or header in placed or not (text := self._cell(card, header)):
                continue
            text = re.sub(r"\n\s*\n", "\n", text)
            if header in self._ticks:
                short += [f"<b>{_label(header)}</b>"] if columns.is_ticked(text) else []
            elif _is_unnamed(header):
                long.append(text)
            else:
                entry = f"<b>{_label(header)}:</b> {text}"
                is_short = len(header) + len(text) < _LINE / 2 + 2 and "\n" not in text
                (short if is_short else long).append(entry)
        tags = " · ".join(entry.replace(" ", "\xa0") for entry in short).replace(" ·", "\xa0·")
        return "\n".join(filter(None, [*long, tags]))

    def _body(self, card: Card) -> str:
        """The text, the details and the flavour text, to be shrunk as one."""
        if card.id not in self._bodies:
            text, details, flavor = self._text(card), self._details(card), self._flavor(card)
            details = f"<small>{details}</small>" if text and details else details
            rules = "\n".join(filter(None, [text, details]))
            flavor = flavor and f"<small><i>{flavor}</i></small>"
            self._bodies[card.id] = "<hr>".join(filter(None, [rules, flavor]))
        return self._bodies[card.id]

    def _rest(self, card: Card) -> str:
        """The body and the stats, for a look that has no badges."""
        stats = (f"<b>{stat['label']}</b>\xa0{stat['value']}" for stat in self._stats(card))
        return "\n".join(filter(None, ["\xa0· ".join(stats), self._body(card)]))

    @cached_property
    def _usual_lines(self) -> int:
        counts = sorted(filter(None, (_count_lines(self._body(c)) for c in self._component.cards)))
        return min(counts[len(counts) * 4 // 5], counts[len(counts) // 2] + 1) if counts else 0

    def _lines(self, card: Card) -> int:
        """How many lines to leave room for: alike across the set, but for none or far more."""
        own, usual = _count_lines(self._body(card)), self._usual_lines
        return own if not own or own > max(usual * 1.3, 3) else max(usual, 1)

    def _align(self, card: Card) -> str:
        return "center" if self._usual_lines <= 4 and self._lines(card) <= 6 else "left"


def _label(header: str) -> str:
    words = header.replace("_", " ").strip()
    words = words.capitalize() if words.islower() or (words.isupper() and len(words) > 3) else words
    return escaped(words)


def _is_unnamed(header: str) -> bool:
    return bool(re.fullmatch(r"column \w{1,3}", header, re.IGNORECASE))


def _count_lines(body: str) -> int:
    paragraphs = re.sub(r"</?\w+>|\*\*", "", re.sub(r"<[hb]r>|\\n", "\n", body)).splitlines()
    widths = (len(p) + (0 if p.isascii() else sum(c >= "\u2e80" for c in p)) for p in paragraphs)
    return sum(-(-width // _LINE) for width in widths) + len(paragraphs) // 4
