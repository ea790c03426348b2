"""The cards as the site lists them: only the cells that each shows, and filters on those."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tts_tools.base.file_names import distinct_names, native_slug
from tts_tools.game.cells import parse_number
from tts_tools.game.expressions import shown_text
from tts_tools.game.model import MAIN_SECTION, Deck, Game
from tts_tools.press.selection import Item
from tts_tools.publish.shown_cells import ShownCells
from tts_tools.render import Renderer
from tts_tools.render.auto.headers import as_words, is_unnamed
from tts_tools.render.description import plain_words

_MOST_FILTERS, _MOST_CHOICES, _LONGEST_CHOICE = 8, 20, 24


class ListedCell(NamedTuple):
    label: str
    marked: str
    """With its markup."""
    plain: str


@dataclass(frozen=True, slots=True)
class ListedCard:
    item: Item
    name: str
    path: str
    cells: tuple[ListedCell, ...]

    @property
    def summary(self) -> str:
        said = (f"{c.label}: {c.plain}" if len(c.plain) < 25 else c.plain for c in self.cells)
        return " ".join(" · ".join(part.removeprefix(": ") for part in said).split())


class ListedSection(NamedTuple):
    name: str
    """Blank for the main one."""
    entries: list[tuple[int, ListedCard]]


@dataclass(frozen=True, slots=True)
class ListedDeck:
    name: str
    slug: str
    sections: tuple[ListedSection, ...]
    size: int
    as_text: str
    """A list that the deck loader reads."""


class SiteFilter(NamedTuple):
    label: str
    choices: list[str]
    held: dict[str, list[str]]
    """The choices that each card fits, by its path."""


def listed_cards(renderer: Renderer, items: Sequence[Item], shown: ShownCells) -> list[ListedCard]:
    game = renderer.game
    names = [renderer.title(game.shown(item.card)) for item in items]
    slugs = distinct_names(native_slug(name[:60], "card") for name in names)
    return [
        ListedCard(item, str(name), f"cards/{slug}.html", tuple(_cells(game, item, shown)))
        for item, name, slug in zip(items, names, slugs, strict=True)
    ]


def _cells(game: Game, item: Item, shown: ShownCells) -> Iterator[ListedCell]:
    roles = item.component.roles
    for header, text in shown.get(item.card.id, {}).items():
        if text and header not in (roles.name, roles.count, roles.art, roles.face, roles.back):
            label = "" if is_unnamed(header) else as_words(game.tr(header))
            marked = shown_text(game, game.shown(item.card), header).strip()
            yield ListedCell(label, marked, plain_words(marked))


def listed_decks(game: Game, cards: Sequence[ListedCard]) -> list[ListedDeck]:
    """Those whose cards are all on the site."""
    by_id = {card.item.card.id: card for card in cards}

    def sections(deck: Deck) -> Iterator[ListedSection]:
        for section in deck.sections:
            counts = Counter(card.id for card in deck.cards(section))
            name = "" if section == MAIN_SECTION else section
            yield ListedSection(name, [(n, by_id[card_id]) for card_id, n in counts.items()])

    def as_text(parts: Sequence[ListedSection]) -> Iterator[str]:
        for name, entries in parts:
            yield from ["", f"{name.capitalize()}:"] if name else []
            yield from (f"{n} {game.shown(card.item.card).label}" for n, card in entries)

    decks = [d for d in game.decks if not d.implicit and d.cards()]
    decks = [deck for deck in decks if all(card.id in by_id for card in deck.cards())]
    slugs = distinct_names(native_slug(game.tr(deck.name), "deck") for deck in decks)
    return [
        ListedDeck(game.tr(deck.name), slug, parts, len(deck.cards()), "\n".join(as_text(parts)))
        for deck, slug in zip(decks, slugs, strict=True)
        for parts in [tuple(sections(deck))]
    ]


def site_filters(
    game: Game, cards: Sequence[ListedCard], decks: Sequence[ListedDeck]
) -> list[SiteFilter]:
    """The component, the deck, and each column with a few short values: words before numbers."""
    columns: dict[str, dict[str, list[str]]] = {}
    for card in cards:
        for label, _, plain in card.cells:
            parts = plain.split(", ") if len(plain) <= 2 * _LONGEST_CHOICE else [plain]
            columns.setdefault(label, {})[card.path] = parts
    in_decks: dict[str, list[str]] = {}
    for deck in decks:
        for _, card in (entry for section in deck.sections for entry in section.entries):
            in_decks.setdefault(card.path, []).append(deck.name)
    components = {card.path: [game.tr(card.item.component.name)] for card in cards}
    fixed = [_filter(game.tr("Components"), components), _filter(game.tr("Deck"), in_decks)]
    found = [
        one
        for one in (_filter(label, held) for label, held in columns.items() if label)
        if 1 < len(one.choices) <= min(_MOST_CHOICES, len(one.held) * 0.7)
        if all(len(c) <= _LONGEST_CHOICE and not c.endswith(".") for c in one.choices)
    ]
    found.sort(key=lambda one: parse_number(one.choices[0]) is not None)
    useful = [one for one in fixed if len(one.choices) > 1 or 0 < len(one.held) < len(cards)]
    return [*useful, *found[:_MOST_FILTERS]]


def _filter(label: str, held: dict[str, list[str]]) -> SiteFilter:
    def order(choice: str) -> tuple[bool, float]:
        number = parse_number(choice)
        return number is None, float(number or 0)

    choices = dict.fromkeys(choice for some in held.values() for choice in some)
    return SiteFilter(label, sorted(choices, key=order), held)
