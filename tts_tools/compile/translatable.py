"""All of a game's own words that players read: what a translator is given, and is checked by."""

import re
from collections.abc import Iterable, Iterator, Mapping

from tts_tools.game.cells import fold
from tts_tools.game.expressions import own_columns
from tts_tools.game.model import MAIN_SECTION, Card, Component, Game
from tts_tools.game.translation import DESCRIPTION, FORMS, NAME, Phrase
from tts_tools.luatools.bundle import Module
from tts_tools.luatools.translated_lines import translated_lines
from tts_tools.readers.guess.cell_kinds import is_color, is_picture
from tts_tools.readers.guess.translated_columns import has_words
from tts_tools.render import Renderer
from tts_tools.render.auto.columns import banners_to_show

_NO_COLUMNS = ("auto_game", "auto_cell", "auto_component", "auto_name", "auto_number", "auto_total")
_NO_WORDS = re.compile(r"\{+[^{}]*\}+|<[^<>]*>|https?://\S+|\b\d*d\d+\b")


def original_cells(renderer: Renderer) -> Iterator[tuple[Card, str]]:
    """Each cell with words that is on a card or in its tooltip, by its header."""
    game = renderer.game
    for card in game.rows_in_play:
        component = game.component_of(card)
        shown = _shown_columns(component, _printed(renderer, card))
        for header in component.columns:
            if header in shown and _is_text(card.fields.get(header, ""), component, header):
                yield card, header


def original_lines(renderer: Renderer, modules: Mapping[str, Module]) -> list[Phrase]:
    """What is on no single card, each text once."""
    game = renderer.game
    said = (texts for each in modules.values() for _, texts in translated_lines(each.source))
    wordings = dict.fromkeys(w for card in game.rows_in_play for w in renderer.layout_words(card))
    places: dict[str, Iterable[str]] = {
        "(table)": _names(game),
        "(header)": _labels(renderer),
        "(layout)": (line for wording in wordings for line in wording.lines),
        "(tooltip)": [game.settings.look.description],
        "(script)": map(FORMS.join, said),
    }
    lines: dict[str, Phrase] = {}
    for place, texts in places.items():
        for text in texts:
            if place == "(layout)" or has_words(_NO_WORDS.sub("", text)):
                lines.setdefault(text, Phrase("", place, text))
    about = {NAME: game.name, DESCRIPTION: game.settings.description.strip()}
    return [*(Phrase("", place, text) for place, text in about.items() if text), *lines.values()]


def _printed(renderer: Renderer, card: Card) -> frozenset[str]:
    return frozenset().union(*(wording.names for wording in renderer.layout_words(card)))


def _is_arranged(names: Iterable[str]) -> bool:
    """Whether a layout shows every column, as the built-in looks do."""
    return any(name.startswith("auto_") and name not in _NO_COLUMNS for name in names)


def _shown_columns(component: Component, names: frozenset[str]) -> set[str | None]:
    roles, columns = component.roles, own_columns(component)
    shown = {roles.name, roles.text, *map(columns.get, names)} - {roles.art, roles.face, roles.back}
    if _is_arranged(names):
        shown |= {roles.type, roles.rarity, roles.flavor, roles.cost, *roles.stats, *roles.other}
    return shown


def _is_text(text: str, component: Component, header: str) -> bool:
    if header == component.roles.name:
        return has_words(text)
    is_tick = header in component.yes_no_columns
    is_code = is_picture(text) or (is_color(text) and text.startswith("#"))
    return has_words(_NO_WORDS.sub("", text)) and not is_tick and not is_code


def _labels(renderer: Renderer) -> Iterator[str]:
    game = renderer.game
    firsts = {card.component: card for card in reversed(game.rows_in_play)}
    for card in reversed(firsts.values()):
        roles = game.component_of(card).roles
        shown = _shown_columns(game.component_of(card), _printed(renderer, card))
        yield from (h for h in (roles.cost, *roles.stats, *roles.other) if h and h in shown)
        for banner in banners_to_show(game.component_of(card)):
            yield from (banner.title, *banner.labels) if banner.columns[0] in shown else ()


def _names(game: Game) -> Iterator[str]:
    settings, given = game.settings, game.settings.behaviours
    rules = [*settings.rules, *(rule for each in settings.formats for rule in each.rules)]
    for named in (
        game.components if len(game.components) > 1 else (),
        settings.table.places,
        given.counters,
        given.card_counters,
        given.turns.full_phases,
        given.actions,
        given.dice,
        [deck for deck in game.decks if not deck.implicit],
        settings.formats,
        settings.selections,
        rules,
    ):
        yield from (each.name for each in named)
    yield from (each.description for each in settings.selections)
    sections = [name for deck in game.decks for name in deck.sections]
    for rule in rules:
        sections += [rule.section] if isinstance(rule.section, str) else rule.section or ()
    yield from (name for name in map(fold, sections) if name not in (MAIN_SECTION, "all"))
    if hp := given.hp_rotation:
        yield hp.label or hp.column.upper()
