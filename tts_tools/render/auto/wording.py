"""Gives each column of a component its place on the card, and words the ones that are text.

Places are settled for the whole component, so that its cards read in the same order.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from tts_tools.game.cells import fold
from tts_tools.game.expressions import shown_text
from tts_tools.game.model import Banner, Card, Component, Game
from tts_tools.game.styled import as_typed
from tts_tools.readers.guess.cell_kinds import is_stat
from tts_tools.readers.guess.vocabulary import hints, meaning, words
from tts_tools.render.auto import columns, prose
from tts_tools.render.auto.headers import Member, as_words, is_unnamed, series
from tts_tools.render.auto.meanings import stat_look
from tts_tools.render.auto.styles import default_look
from tts_tools.render.text.markup import escaped

_LINE_OF_TAGS = 46
MOST_BADGES = 6
_MOST_NUMBERS = 12
_FEW_NUMBERS = 4
_LONGEST_STAT = 9
_LONGEST_COST = 14
_LONGEST_TAG = 20
_LONGEST_CODE = 3
_ARTISTS = """artist artists illustrator illustrators illus artwork art credit credits kunstler
    artiste illustrateur artista ilustrador illustratore artysta художник イラストレーター"""
_SUBTYPES = """subtype subtypes creaturetype race tribe tribes species class traits trait tag
    tags untertyp"""
_TRIVIA = frozenset({"info", "fact", "facts", "fun fact", "trivia", "history", "background"})
_AMOUNTS = frozenset({"num", "number", "count", "amount", "qty", "value"})


class Wording:
    def __init__(self, game: Game, component: Component) -> None:
        self._game, self._component, self._roles = game, component, component.roles
        roles = component.roles
        shown = {roles.cost, roles.text, *roles.stats, *roles.other}
        self._headers = [header for header in component.columns if header in shown]
        self._ticks = columns.tick_columns(component)
        # Both are kept by their first column, which is where they stand on the card.
        self._banners = {each.columns[0]: each for each in columns.banners_to_show(component)}
        self._grouped = {header for each in self._banners.values() for header in each.columns}
        self._groups = {group[0].header: group for group in self._find_groups()}
        self._grouped |= {member.header for group in self._groups.values() for member in group}
        self._cost = None if roles.cost in self._grouped else roles.cost
        self._text = None if roles.text in self._grouped else roles.text
        numbers = (h for h in roles.stats if h not in self._ticks and h not in self._grouped)
        self.stats = [h for h in numbers if not _are_words(columns.filled(component, h))]
        self.color_column = columns.color_column(component)
        self.emoji_column = columns.emoji_column(component)
        single = [h for h in roles.other if h not in self._ticks and h not in self._grouped]
        self._artist = next((header for header in single if _is_called(header, _ARTISTS)), None)
        self.subtype = next(filter(self._is_subtype, single), None)
        self._beside: dict[str, tuple[list[str], list[str]]] = {}

    def cell(self, card: Card, header: str | None) -> str:
        text = card.fields.get(header, "").strip() if header else ""
        return "" if columns.is_filler(text) else text

    def shown(self, card: Card, header: str | None) -> str:
        """The cell as it is printed, with the spreadsheet's own bold and colours."""
        if not (header and self.cell(card, header)):
            return ""
        text = shown_text(self._game, card, header).strip()
        # A list as a program writes it: ["Go left", "Gain 1"].
        items = re.findall(r'"([^"]+)(?:"|$)', text) if text.startswith('["') else ()
        return " — ".join(item.strip() for item in items) or text

    def label(self, header: str) -> str:
        if is_unnamed(header):
            return ""
        return _as_label(self._game.tr(header))

    def name(self, card: Card) -> str:
        """A row with no name is not headed by the start of its own text."""
        header = self._roles.name
        if typed := header and shown_text(self._game, card, header).strip():
            return typed
        if not fold(self.cell(card, self._text)).startswith(fold(card.name).rstrip("….")):
            return card.name
        return self.shown(card, self._text) if columns.is_only_text(self._component) else ""

    def title(self, card: Card) -> str:
        return prose.capitalised(self.name(card) or (self.text(card) if self._text_leads else ""))

    @cached_property
    def _text_leads(self) -> bool:
        """Whether the look sets the text of a row with no name as its heading."""
        if self._roles.name:
            return False
        return (
            self._game.settings.look.face or default_look(self._game, self._component)
        ) == "prompt"

    def cost(self, card: Card) -> str:
        fits = len(self.cell(card, self._cost)) <= _LONGEST_COST
        return self.shown(card, self._cost) if fits else ""

    def text(self, card: Card) -> str:
        text = self.shown(card, self._text)
        return "" if text == self.name(card) else text

    def credit(self, card: Card) -> str:
        return self.shown(card, self._artist)

    def kinds(self, card: Card, *more: str | None) -> list[str]:
        """The type, and the group that gave the card its colour."""
        headers = (self._roles.type, self.color_column, *more)
        cells = (self.shown(card, h) for h in headers if h != self._roles.rarity)
        kinds = (cell for cell in cells if cell and not columns.is_color_code(as_typed(cell)))
        return list(dict.fromkeys(map(prose.without_underscores, kinds)))

    def naming_its_component(self, card: Card) -> list[str]:
        """The columns whose cells do, and so belong with its type."""
        return [h for h in self._roles.other if self.cell(card, h) == card.component]

    def badges(self, card: Card) -> list[str]:
        return self._fitting(card)[:MOST_BADGES]

    def numbers(self, card: Card) -> list[str]:
        """For a look that can set more of them, in a table."""
        fitting = self._fitting(card)
        blank = self._noughts(card, fitting)
        return [header for header in fitting if header not in blank][:_MOST_NUMBERS]

    def _fitting(self, card: Card) -> list[str]:
        return [h for h in self.stats if 0 < len(self.cell(card, h)) <= _LONGEST_STAT]

    def _noughts(self, card: Card, headers: list[str]) -> list[str]:
        """Those that stand for blanks, as on a spell among creatures, which has nothing else."""
        noughts = [header for header in headers if self.cell(card, header) == "0"]
        if len(headers) > 1 and noughts == headers:
            return headers
        return [header for header in self._sparse if header in noughts]

    @cached_property
    def _sparse(self) -> list[str]:
        """Among many numbers, those where 0 is so common that it stands for a blank.

        An attack of 0 is worth saying, if there is room. A number with no label needs its place.
        """
        if len(self.stats) <= _FEW_NUMBERS or any(map(is_unnamed, self.stats)):
            return []
        kept = ("sword", "heart", "shield") if len(self.stats) <= _MOST_NUMBERS else ()
        headers = [h for h in self.stats if stat_look(h)[0] not in kept]
        cells = [text for header in headers for text in columns.filled(self._component, header)]
        return headers if cells.count("0") >= len(cells) / 5 else []

    def details(self, card: Card) -> str:
        """Every column that has no place of its own, for a look with no place for a credit."""
        paragraphs, tags = self._details(card, {self._text, *self.badges(card)})
        return "\n".join(filter(None, [*paragraphs, "\xa0· ".join(tags)]))

    def rules(self, card: Card) -> str:
        """The text, the long details and the flavour."""
        paragraphs = list(map(prose.as_printed, self._beside_numbers(card)[0]))
        return prose.above_flavor(paragraphs, self.shown(card, self._roles.flavor or self._trivia))

    def entries(self, card: Card) -> list[str]:
        """The text and every detail, but for the credit."""
        paragraphs, tags = self._beside_numbers(card)
        heading = [] if self.name(card) else [self.title(card)]
        return [*filter(None, heading), *paragraphs, *tags]

    def tags(self, card: Card) -> str:
        """The short details, in lines that end on no dot."""
        lines: list[str] = []
        for tag in self._beside_numbers(card)[1]:
            if lines and prose.width(lines[-1] + tag) < _LINE_OF_TAGS:
                tag = f"{lines.pop()}\xa0 · \xa0{tag}"
            lines.append(tag)
        return "\n".join(lines)

    def body(self, card: Card) -> str:
        text, details = self.text(card), self.details(card)
        parts = [text, f"<small>{details}</small>" if text and details else details]
        return prose.above_flavor(parts, self.shown(card, self._roles.flavor))

    def is_in_title(self, card: Card, text: str) -> bool:
        """A row with no name is called after its first cells, which need not be said again."""
        return not self._roles.name and f" {fold(text)} " in f" {fold(self.name(card))} "

    def _beside_numbers(self, card: Card) -> tuple[list[str], list[str]]:
        if card.id not in self._beside:
            in_title = (
                header
                for header in filter(is_unnamed, self._roles.other)
                if (text := self.cell(card, header)) and self.is_in_title(card, text)
            )
            said = self.emoji_column, *self.naming_its_component(card), *in_title
            noughts = self._noughts(card, self._fitting(card))
            heading = self._text if self.title(card) != prose.capitalised(self.name(card)) else None
            placed = self._artist, self.subtype, *self.numbers(card), *noughts, *said
            self._beside[card.id] = self._details(card, {*placed, heading, self._trivia})
        return self._beside[card.id]

    @cached_property
    def _trivia(self) -> str | None:
        """A column of background beside the rules, which is set as flavour where there is none."""
        if self._roles.flavor or not self._text or self._text_is_labelled:
            return None
        headers = (h for h in self._roles.other if fold(h) in _TRIVIA and not self._is_short(h))
        return next(headers, None)

    def _details(self, card: Card, elsewhere: set[str | None]) -> tuple[list[str], list[str]]:
        """Paragraphs in the order of their columns, and apart from them all that is short."""
        placed = {*elsewhere, self.color_column, self.cost(card) and self._cost}
        paragraphs: list[str] = []
        tags: list[str] = []
        for is_tag, entry in self._entries(card, placed):
            (tags if is_tag and not prose.BREAK.search(entry) else paragraphs).append(
                re.sub(r"\n\s*\n", "\n", entry)
            )
        return prose.with_amounts_joined(paragraphs), [
            t.replace(" ", "\xa0") if prose.width(t) < prose.LINE else t for t in tags
        ]

    def _entries(self, card: Card, placed: set[str | None]) -> Iterator[tuple[bool, str]]:
        """A cell that repeats another is said once. Two equal moves are still two."""
        said = set()
        if self._text not in placed and not self._text_is_labelled and self.text(card):
            said.add(self.text(card))
            yield False, prose.with_bold_headings(self.text(card))
        for header in self._headers:
            if (group := self._groups.get(header)) and (entry := self._group(card, group)):
                yield self._is_list(group), entry
            if (banner := self._banners.get(header)) and (entry := self._under(card, banner)):
                yield False, entry
            if header in placed or header in self._grouped:
                continue
            is_tag, entry = self._single(card, header)
            if entry and entry not in said:
                said.add(entry)
                yield is_tag, entry

    def _single(self, card: Card, header: str) -> tuple[bool, str]:
        text = self.shown(card, header)
        if text in ("", self.name(card)):
            return False, ""
        if header in self._ticks and not columns.is_ticked(self.cell(card, header)):
            return False, ""
        if header in self._ticks or fold(text) == fold(self.label(header)):
            return True, f"<b>{self.label(header)}</b>"
        if is_unnamed(header):
            return bool(self._text) and self._is_short(header), text
        if header == self._text and not self._text_is_labelled:
            return False, ""
        return self._is_short(header), self._labelled(card, header, text)

    def _under(self, card: Card, banner: Banner) -> str:
        items = []
        for header, label in zip(banner.columns, map(self.label, banner.labels), strict=True):
            text = self.cell(card, header)
            if header in self._ticks:
                items += [label] if columns.is_ticked(text) else []
            elif text not in ("", "0"):
                items.append(f"{self.shown(card, header)}\xa0{label}")
        return f"<b>{self.label(banner.title)}:</b> {', '.join(items)}" if items else ""

    def _labelled(self, card: Card, header: str, text: str) -> str:
        entry = f"<b>{self.label(header)}:</b> {prose.run_on(text)}"
        is_aside = self.text(card) and not self._text_is_labelled and "text" not in hints(header)
        return f"<small>{entry}</small>" if is_aside and not self._is_short(header) else entry

    def _group(self, card: Card, group: list[Member]) -> str:
        cells = {member: self.shown(card, member.header) for member in group}
        cells = {member: text for member, text in cells.items() if text not in ("", card.name)}
        if not cells:
            return ""
        stem = self.label(group[0].stem)
        if self._is_list(group):
            return f"<b>{stem}:</b> {', '.join(cells.values())}"
        numbers = {
            m: text for m, text in cells.items() if is_stat(as_typed(text)) and len(group) > 1
        }
        texts = [text for member, text in cells.items() if member not in numbers]
        if len(group) == 1:
            return texts[0] if meaning(group[0].stem)[0] == "text" else f"<b>{stem}:</b> {texts[0]}"
        if not group[0].number and all(
            prose.width(text) <= _LONGEST_CODE for text in cells.values()
        ):
            parts = (f"{member.rest}\xa0{text}" for member, text in cells.items())
            return f"<b>{stem}:</b> {', '.join(parts)}"
        if numbers and all(member.rest.casefold() in _AMOUNTS for member in numbers):
            return f"<b>{stem}:</b> {' '.join(map(prose.without_underscores, cells.values()))}"
        notes = ", ".join(f"{self.label(m.rest or m.stem)}\xa0{n}" for m, n in numbers.items())
        is_titled = (
            texts and prose.width(texts[0]) <= prose.LINE + 4 and (texts[1:] or group[0] in cells)
        )
        if meaning(group[0].stem)[0] == "text" and len(cells) == 1:
            is_titled = False
        title = prose.BREAK.sub(" ", texts.pop(0)).rstrip(": ") if is_titled else ""
        title = title if group[0].number else "\xa0· ".join(filter(None, [stem, title]))
        head = " ".join(filter(None, [title and f"<b>{title}</b>", notes and f"({notes})"]))
        return ": ".join(filter(None, [head, " · ".join(texts)]))

    def _find_groups(self) -> list[list[Member]]:
        """Numbers alone stay badges. Short cells of one series, as `Likes 1` to 3, are one list."""
        groups: list[list[Member]] = []
        lists: dict[str, list[Member]] = {}
        headers = [header for header in self._headers if header not in self._grouped]
        for group in series(headers, (self._roles.cost, self._roles.text)):
            first = group[0]
            if all(m.header in self._roles.stats or m.header in self._ticks for m in group):
                continue
            if len(group) > 1 or meaning(first.stem)[0] == "text":
                groups.append(group)
            elif not first.rest and self._is_short(first.header):
                lists.setdefault(first.field, []).append(first)
        return [*groups, *(members for members in lists.values() if len(members) > 1)]

    def _is_list(self, group: list[Member]) -> bool:
        return len(group) > 1 and group[0].field == group[1].field

    def _is_short(self, header: str) -> bool:
        are_rules = {*hints(header)} == {"text"}
        return self._usual_lengths.get(header, 0) <= _LONGEST_TAG and not are_rules

    @cached_property
    def _usual_lengths(self) -> dict[str, int]:
        cells = {header: columns.filled(self._component, header) for header in self._headers}
        return {
            header: usual(len(text) + prose.LINE * ("\n" in text) for text in texts)
            for header, texts in cells.items()
            if texts
        } | ({self._roles.text: prose.LINE} if self._roles.text else {})

    @cached_property
    def _text_is_labelled(self) -> bool:
        """`How to win` says something, as does `Good effect` beside `Bad effect`."""
        header = self._text
        if not header or is_unnamed(header) or meaning(header)[0] == "text":
            return False
        if "text" not in hints(header):
            return len(self._headers) > len(self.stats) + 1
        shared = Counter(word for other in self._headers for word in {*words(other)})
        return any(shared[word] > 1 for word in words(header))

    def _is_second_type(self, header: str) -> bool:
        """`Type 2` or `Type desc`, beside `Type`."""
        *stem, last = words(as_words(header)) or ("",)
        return last in ("2", "desc") and tuple(stem) == words(self._roles.type or "") != ()

    def _is_subtype(self, header: str) -> bool:
        if not (_is_called(header, _SUBTYPES) or self._is_second_type(header)):
            return False
        cells = columns.filled(self._component, header)
        return not any(re.search(r"[\d\n<]|.{40}", text) for text in cells)


def _is_called(header: str, known: str) -> bool:
    """By all of its words together, or by the last."""
    named = words(header)
    return not {"".join(named), *named[-1:]}.isdisjoint(map(fold, known.split()))


def usual(sizes: Iterable[int]) -> int:
    """What three in four do not exceed. However large one is, it counts only as one."""
    ordered = sorted(sizes) or [0]
    return ordered[(len(ordered) - 1) * 3 // 4]


def _are_words(cells: list[str]) -> bool:
    """Dashes alone may have made a column pass for numbers."""
    return all(re.fullmatch(r"[^\W\d]{4,}[^\d]*", cell) for cell in cells)


@lru_cache(maxsize=1024)
def _as_label(header: str) -> str:
    return escaped(as_words(re.sub(r"^(Card|Is) (?=[^\W\d])", "", as_words(header))))
