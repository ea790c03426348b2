"""The `auto_...` values: any spreadsheet's columns, arranged so that one layout can show them."""

import re
from bisect import bisect_left
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.game.cells import cell, fold
from tts_tools.game.colors import parse_color
from tts_tools.game.model import Card, Component, Game
from tts_tools.render.assets import Assets, looks_like_a_picture
from tts_tools.render.auto import columns, subjects, suits
from tts_tools.render.auto.meanings import (
    NEUTRAL,
    is_color_name,
    known_color,
    named_color,
    rarity_color,
    words_of,
)
from tts_tools.render.auto.numbers import Item, Numbers
from tts_tools.render.auto.prose import count_lines
from tts_tools.render.auto.styles import style_of
from tts_tools.render.auto.wording import Wording, usual
from tts_tools.render.card_art import art_of
from tts_tools.render.text.markup import escaped, plain_text

_NAMES = """
    game component component_color style number total name cost type kinds rarity rarity_color
    flavor credit art picture subject color picture_color stats text details body rest rules
    lines room align rank suit suit_color pips has_stats has_art cost_width centered subject_icon
    piece_text tags tag_lines title title_length tint badges table table_size
"""
AUTO_NAMES = frozenset(f"auto_{name}" for name in _NAMES.split())

_ROOMS = (0, 3, 5, 7, 10, 13, 17)
"""The heights of text box to choose from, in lines. They are few, so that most cards share one."""
_SAMPLE = 200
_LONGEST_CODE = 3
_LONG_TAG = 130
"""With its markup."""
_NO_TITLE = re.compile(
    r"((card|deck|game|my|all|new|final|test|sample|untitled|main)s?[ _-]?)*"
    r"(data|list|sheet|book|table|spreadsheet|export|input|karten|cartes|cartas)?[ _(\d)-]*",
    re.IGNORECASE,
)


def _file_words(stem: str) -> str:
    """What a picture's name says of its subject."""
    is_words = stem.replace("_", "").isalpha()
    return re.sub(r"(?i)(?<![a-z])art(work)?(?![a-z])", "", stem) if is_words else ""


class AutoValues:
    def __init__(self, game: Game, component: Component, assets: Assets) -> None:
        self._source, self._assets = game, assets
        self._own, self._roles = component, component.roles
        self._known: dict[tuple[str, str], object] = {}

    @cached_property
    def wording(self) -> Wording:
        return Wording(self._source, self._own)

    def value(self, name: str, card: Card) -> object:
        if (name, card.id) not in self._known:
            value = getattr(self, f"_{name.removeprefix('auto_')}")(card)
            self._known[name, card.id] = cell(value) if isinstance(value, str) else value
        return self._known[name, card.id]

    def _game(self, _: Card) -> str:
        """A name taken from a file such as `sky-port.csv` is words, and `data.csv` gives none."""
        name = self._source.edition.name or self._source.name
        if self._source.settings.name or name != self._source.name:
            return name
        if _NO_TITLE.fullmatch(name):
            return ""
        return re.sub(r"[-_]+", " ", name) if name.islower() and " " not in name else name

    @cached_property
    def _named_apart(self) -> list[str]:
        """The components whose backs name them. Cards that share a deck must not be told apart."""
        game = self._source
        in_decks = (
            {entry.card.component for entry in deck.entries}
            for deck in game.decks
            if not deck.implicit
        )
        mixed = {name for names in in_decks if len(names) > 1 for name in names}
        apart = [c.name for c in game.components if not c.shares_deck and c.name not in mixed]
        return apart if len(game.components) > 1 else []

    def _component(self, _: Card) -> str:
        name = self._own.name
        return self._source.tr(name).replace("_", " ") if name in self._named_apart else ""

    @cached_property
    def _component_colors(self) -> dict[str, str]:
        return columns.colors_by_family(self._named_apart)

    def _component_color(self, card: Card) -> str:
        return self._component(card) and self._component_colors[columns.family_of(self._own.name)]

    @cached_property
    def _style_name(self) -> str:
        return style_of(self._source) or "modern"

    def _style(self, _: Card) -> str:
        return self._style_name

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {card.id: number for number, card in enumerate(self._own.cards, 1)}

    def _number(self, card: Card) -> int:
        return self._numbers.get(card.id, 0)

    def _total(self, _: Card) -> int:
        return len(self._own.cards)

    def _name(self, card: Card) -> str:
        return self.wording.name(card)

    def _title(self, card: Card) -> str:
        return self.wording.title(card)

    @cached_property
    def _usual_title_length(self) -> int:
        return usual(len(self._title(card)) for card in self._own.cards)

    def _title_length(self, card: Card) -> int:
        return max(len(self._title(card)), self._usual_title_length)

    def _cost(self, card: Card) -> str:
        return self.wording.cost(card)

    def _cost_width(self, card: Card) -> int:
        """In digits; an icon is as wide as two."""
        return len(re.sub(r"\{[^{}]*\}", "00", plain_text(self._cost(card))))

    def _rarity(self, card: Card) -> str:
        return self.wording.shown(card, self._roles.rarity)

    def _rarity_color(self, card: Card) -> str:
        return rarity_color(self.wording.cell(card, self._roles.rarity))

    def _flavor(self, card: Card) -> str:
        return self.wording.shown(card, self._roles.flavor)

    def _credit(self, card: Card) -> str:
        return self.wording.credit(card)

    def _text(self, card: Card) -> str:
        return self.wording.text(card)

    def _type(self, card: Card) -> str:
        return " · ".join(self.wording.kinds(card))

    def _kinds(self, card: Card) -> str:
        wording = self.wording
        kinds = wording.kinds(card, wording.emoji_column, wording.subtype)
        stated = (wording.shown(card, header) for header in wording.naming_its_component(card))
        kinds = list(dict.fromkeys([*stated, *kinds]))
        if (tab := self._tab_as_type(card)) and fold(tab) not in map(fold, kinds):
            kinds.insert(0, escaped(tab))
        return " · ".join(kind for kind in kinds if not wording.is_in_title(card, kind))

    def _tab_as_type(self, card: Card) -> str:
        """`Events` says what its cards are, and `Cards (2)` does not."""
        name = self._own.name
        is_telling = len(name) > _LONGEST_CODE and not _NO_TITLE.fullmatch(name)
        is_needed = self._own.type == "card" and not self._roles.type
        return self._component(card) if is_telling and is_needed else ""

    def _art(self, card: Card) -> str:
        art = art_of(self._source, card, self._assets)
        return "" if columns.is_filler(art) else art

    @cached_property
    def _icon_column(self) -> str | None:
        return columns.icon_column(self._own)

    def _has_art(self, card: Card) -> bool:
        return bool((art := self._art(card)) and self._assets.has(art))

    def _picture(self, card: Card) -> str:
        """Art that fills its box. An icon is shown whole, as the subject."""
        art = self._art(card)
        return "" if art == self.wording.cell(card, self._icon_column) else art

    @cached_property
    def _language(self) -> str:
        stated = self._source.settings.look.language.partition("-")[0].lower()
        texts = (text for card in self._own.cards[:_SAMPLE] for text in card.fields.values())
        return stated or subjects.language_of(
            text for text in texts if " " in text or not text.isascii()
        )

    def _subject(self, card: Card) -> str:
        if self._picture(card) and self._has_art(card):
            return ""
        wording, language = self.wording, self._language
        icon = wording.cell(card, self._icon_column)
        if icon and (
            looks_like_a_picture(icon) or self._assets.find(f"icons/{icon}", PICTURE_SUFFIXES)
        ):
            return icon
        rank = suits.rank_of(self._own, card) if (suit := self._suit_of(card)) else ""
        if suit and rank:
            return suits.figure_of(card, rank) or suit.icon
        art = PurePosixPath(self._art(card).replace("\\", "/"))
        kinds = " ".join(wording.kinds(card, wording.subtype))
        return (
            subjects.named_icon(icon)
            or subjects.named_icon("" if art.suffix else art.name)
            or subjects.subject_of(card.name, language)
            or subjects.subject_of(icon, "en")
            or subjects.subject_of(_file_words(art.stem), "en")
            or subjects.named_icon(wording.cell(card, wording.emoji_column))
            or subjects.subject_of(kinds, language, vague=False)
            or subjects.subject_of_rules(wording.cell(card, self._roles.text), language)
            or subjects.subject_of(kinds, language)
            or subjects.subject_of(self._tab_as_type(card) and self._own.name, language)
        )

    def _subject_icon(self, card: Card) -> str:
        """One that stands for the card's group."""
        found = (subjects.subject_of(kind, self._language) for kind in self.wording.kinds(card))
        return next(filter(None, found), "")

    def _suit_of(self, card: Card) -> suits.Suit | None:
        return suits.suit_of(self._own, card, self.wording.color_column)

    def _suit(self, card: Card) -> str:
        return suit.icon if (suit := self._suit_of(card)) else ""

    def _suit_color(self, card: Card) -> str:
        suit = self._suit_of(card)
        return self._chosen_color(card) or (suit.color if suit else self._tint(card))

    def _rank(self, card: Card) -> str:
        return suits.rank_of(self._own, card)

    def _pips(self, card: Card) -> list[dict[str, float]]:
        return suits.pips_of(self._rank(card)) if self._suit_of(card) else []

    @cached_property
    def _colors(self) -> tuple[dict[str, str], dict[str, str]]:
        """Those that the game chose, and those that we do."""
        chosen = {}
        for name, color in self._source.settings.look.colors.items():
            with suppress(ValueError):
                chosen[fold(name)] = f"#{bytes(parse_color(color)[:3]).hex()}"
        groups = columns.filled(self._own, self.wording.color_column)
        return chosen, columns.colors_by_family(groups)

    def _chosen_color(self, card: Card) -> str:
        cells = (self.wording.cell(card, h) for h in (self.wording.color_column, self._roles.type))
        names = (name for text in cells for name in (fold(text), columns.family_of(text)))
        return next((self._colors[0][name] for name in names if name in self._colors[0]), "")

    def _color(self, card: Card) -> str:
        family = columns.family_of(self.wording.cell(card, self.wording.color_column))
        return self._chosen_color(card) or self._colors[1].get(family, NEUTRAL)

    @cached_property
    def _color_names(self) -> str | None:
        return columns.color_names_column(self._own)

    def _stated_color(self, card: Card) -> str | None:
        """One that the game chose, or that a cell names."""
        group = self.wording.cell(card, self.wording.color_column)
        is_a_color = all(map(is_color_name, words_of(card.name)))
        return (
            self._chosen_color(card)
            or (group if columns.is_color_code(group) else named_color(group))
            or named_color(self.wording.cell(card, self._color_names))
            or (named_color(card.name) if is_a_color else None)
        )

    def _tint(self, card: Card) -> str:
        color = self._stated_color(card) or self._color(card)
        return (self._component_color(card) or color) if color == NEUTRAL else color

    def _picture_color(self, card: Card) -> str:
        """A Red Dragon is on red. Where nothing groups the cards, each has a colour of its own."""
        group = self.wording.cell(card, self.wording.color_column)
        if color := self._stated_color(card) or (not known_color(group) and named_color(card.name)):
            return color
        if (color := self._color(card)) != NEUTRAL or self._color_names:
            return color
        if self._own.type == "card" and (color := self._component_color(card)):
            return color
        return columns.color_by_name(card.name, str(self.value("auto_subject", card)))

    @cached_property
    def _figures(self) -> Numbers:
        return Numbers(self._own, self.wording)

    def _stats(self, card: Card) -> list[Item]:
        return self._figures.stats(card)

    def _badges(self, card: Card) -> list[Item]:
        return self._figures.badges(card)

    def _table(self, card: Card) -> list[Item]:
        return self._figures.table(card)

    def _table_size(self, card: Card) -> int:
        return self._figures.table_size(card)

    def _has_stats(self, _: Card) -> bool:
        return bool(self.wording.stats)

    def _details(self, card: Card) -> str:
        return self.wording.details(card)

    def _body(self, card: Card) -> str:
        return self.wording.body(card)

    def _rules(self, card: Card) -> str:
        return self.wording.rules(card)

    def _tags(self, card: Card) -> str:
        return self.wording.tags(card)

    def _tag_lines(self, card: Card) -> int:
        tags = str(self.value("auto_tags", card))
        return sum(1 + len(line) // _LONG_TAG for line in tags.splitlines())

    def _rest(self, card: Card) -> str:
        """The body and the stats, for a look that has no badges."""
        return self._after_numbers(card, self.wording.badges(card), self._body(card))

    def _piece_text(self, card: Card) -> str:
        """The cost, the stats and the text, for a piece that has room for no more."""
        cost = [self._roles.cost] if self._roles.cost and self._cost(card) else []
        return self._after_numbers(card, [*cost, *self.wording.badges(card)], self._text(card))

    def _after_numbers(self, card: Card, headers: list[str], text: str) -> str:
        label, value = self.wording.label, self.wording.shown
        numbers = (f"<b>{label(header)}</b>\xa0{value(card, header)}" for header in headers)
        return "\n".join(filter(None, ["\xa0· ".join(numbers), text]))

    def _line_count(self, name: str, card: Card) -> int:
        return count_lines(str(self.value(name, card)))

    @cached_property
    def _usual_lines(self) -> int:
        counts = sorted(filter(None, (self._line_count("auto_body", c) for c in self._own.cards)))
        return min(counts[len(counts) * 4 // 5], counts[len(counts) // 2] + 1) if counts else 0

    def _lines(self, card: Card) -> int:
        """How many lines to leave room for: alike across the set, but for none or far more."""
        own, usual = self._line_count("auto_body", card), self._usual_lines
        return own if not own or own > max(usual * 1.3, 3) else max(usual, 1)

    def _align(self, card: Card) -> str:
        return "center" if self._usual_lines <= 4 and self._lines(card) <= 6 else "start"

    def _centered(self, card: Card) -> bool:
        """Alike across the set, but for a text too long to read centred."""
        return self._usual_room <= _ROOMS[2] and self._room(card) <= _ROOMS[3]

    def _own_room(self, card: Card) -> int:
        lines = self._line_count("auto_rules", card)
        lines = lines and lines + self._tag_lines(card)
        # A line or so too many is made up by slightly smaller type. The least box is for one.
        needed = max(lines * 0.87, _ROOMS[2]) if lines > 1 else lines
        return _ROOMS[min(bisect_left(_ROOMS, needed), len(_ROOMS) - 1)]

    @cached_property
    def _usual_room(self) -> int:
        return usual(filter(None, map(self._own_room, self._own.cards)))

    def _room(self, card: Card) -> int:
        """That of most of the set, which no single long text moves, or more if need be."""
        own = self._own_room(card)
        return own and max(own, self._usual_room)
