"""A card's numbers: which are worth showing, and whether as badges or as a table."""

import re
from functools import cached_property

from tts_tools.game.cells import cell
from tts_tools.game.model import Card, Component
from tts_tools.render.auto.meanings import known_color, named_color, stat_look
from tts_tools.render.auto.wording import MOST_BADGES, Wording, usual

Item = dict[str, object]

_MOST_WITH_ICONS = 4
_LETTERS_IN_A_ROW = 46
"""Of labels that can be read in print, across a poker card."""
_AMOUNT = re.compile(r"(?<=\w) (count|num|number|amount|qty)$", re.IGNORECASE)


class Numbers:
    def __init__(self, component: Component, wording: Wording) -> None:
        self._cards, self._wording = component.cards, wording

    def stats(self, card: Card) -> list[Item]:
        """The first six as they are, for a look that has no table."""
        return self._items(card, self._wording.badges(card), self._plain_looks)

    def badges(self, card: Card) -> list[Item]:
        headers = self._wording.numbers(card)
        return [] if self._in_a_table(headers) else self._items(card, headers, self._looks)

    def table(self, card: Card) -> list[Item]:
        headers = self._wording.numbers(card)
        return self._items(card, headers, self._looks) if self._in_a_table(headers) else []

    def table_size(self, card: Card) -> int:
        """How many entries to leave room for: as most of the set has, or more if need be."""
        headers = self._wording.numbers(card)
        return max(len(headers), self._usual_size) if self._in_a_table(headers) else 0

    def _in_a_table(self, headers: list[str]) -> bool:
        return bool(self._usual_size) or len(headers) > MOST_BADGES

    @cached_property
    def _usual_size(self) -> int:
        """0 if most cards can do with badges."""
        rows = [headers for card in self._cards if (headers := self._wording.numbers(card))]
        size = usual(map(len, rows))
        are_the_game = size > 3 and not any(map(self._wording.rules, self._cards))
        labelled = all(look["label"] for look in self._looks.values())
        return size if labelled and (are_the_game or usual(map(self._is_crowded, rows))) else 0

    def _is_crowded(self, headers: list[str]) -> bool:
        longest = max(len(str(self._looks[header]["label"])) for header in headers)
        return len(headers) > MOST_BADGES or (longest + 1) * len(headers) > _LETTERS_IN_A_ROW

    @cached_property
    def _plain_looks(self) -> dict[str, Item]:
        return {
            header: {
                "label": cell(self._wording.label(header)),
                "icon": cell(icon and f"<small>{{{icon}}}</small>"),
                "color": cell(color or known_color(header) or ""),
            }
            for header in self._wording.stats
            for icon, color in [stat_look(header)]
        }

    @cached_property
    def _looks(self) -> dict[str, Item]:
        """`Jewel count` is `Jewel`, and `Price blue` is blue before it is a price."""
        return {
            header: {
                **look,
                "label": cell(_AMOUNT.sub("", str(look["label"]))),
                "color": cell(named_color(header) or str(look["color"])),
            }
            for header, look in self._plain_looks.items()
        }

    def _items(self, card: Card, headers: list[str], looks: dict[str, Item]) -> list[Item]:
        crowded = {"icon": cell("")} if len(headers) > _MOST_WITH_ICONS else {}
        return [
            {"value": cell(self._wording.shown(card, header)), **looks[header], **crowded}
            for header in headers
        ]
