"""Which cells a card shows. The rest are the designer's own, and stay out of a package.

A layout may use a column in any way, so this is found by trial: the cards are laid out again with
the column blank. Nothing is drawn.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tts_tools.game.model import Card, Component
from tts_tools.render import SIDES, Renderer, plain_text
from tts_tools.render.scene import Qr, Text
from tts_tools.render.text.markup import ICON

ShownCells = Mapping[str, Mapping[str, str]]
"""By card id and header. A blank cell is there if other cards show its column."""

_ICON_NAME = re.compile(r"\{[^{}]*\}")
_NO_LETTER = re.compile(f"[^\\w{ICON}]")


def shown_cells(renderer: Renderer) -> ShownCells:
    game = renderer.game
    printed = {card: _printed(renderer, card) for card in game.cards_in_play}
    cells: dict[str, dict[str, str]] = {card.id: {} for card in printed}
    for component in game.components:
        own = {card: text for card, text in printed.items() if card.component == component.name}
        for column in component.columns:
            showing = set(_cards_showing(component, column, renderer, own))
            for card in own if showing else ():
                text = game.shown(card).fields.get(column, "").strip()
                if card in showing or not text:
                    cells[card.id][column] = text
    return cells


def _cards_showing(
    component: Component, column: str, renderer: Renderer, printed: Mapping[Card, str]
) -> Iterator[Card]:
    game, roles = renderer.game, component.roles
    texts = {card: game.shown(card).fields.get(column, "").strip() for card in printed}
    filled = {card: _letters(text) for card, text in texts.items() if text}
    spelt_out = {card: letters for card, letters in filled.items() if letters in printed[card]}
    # These count in any form: a cost may be pips, a rarity a colour, and a text reworded.
    in_any_form = column in (roles.cost, roles.type, roles.rarity, roles.text, *roles.stats)
    if not (filled if in_any_form else spelt_out):
        return
    blank = {card: replace(card, fields={**card.fields, column: ""}) for card in component.cards}
    blanked = replace(component, cards=tuple(blank.values()))
    components = tuple(blanked if other is component else other for other in game.components)
    cells = {
        card: {**own, column: ""} if column in own else own
        for card, own in game.edition.cells.items()
    }
    without = Renderer(
        replace(game, components=components, edition=replace(game.edition, cells=cells))
    )
    # A hidden 3 may stand beside a printed 3, so the words must go when the cell does.
    is_printed = any(
        _printed(without, blank[card]).count(letters) < printed[card].count(letters)
        for card, letters in spelt_out.items()
    )
    for card in filled:
        if (is_printed and card in spelt_out) or (
            in_any_form and _look(without, blank[card]) != _look(renderer, card)
        ):
            yield card


def _look(renderer: Renderer, card: Card) -> list[str]:
    return [renderer.scene(card, side).key for side in SIDES]


def _printed(renderer: Renderer, card: Card) -> str:
    contents = [layer.content for side in SIDES for layer in renderer.scene(card, side).layers]
    texts = ["".join(span.text for span in c.spans) for c in contents if isinstance(c, Text)]
    return " ".join(map(_letters, [*texts, *(c.data for c in contents if isinstance(c, Qr))]))


def _letters(text: str) -> str:
    """What stays the same between a cell and the card, whatever its style and spacing."""
    plain = _ICON_NAME.sub(ICON, plain_text(text.replace(ICON, "{icon}")))
    return _NO_LETTER.sub("", plain).casefold() or "".join(plain.split())
