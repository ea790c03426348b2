"""The changes in a player's words, as BBCode, Markdown or HTML."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tts_tools.game.model import Game
from tts_tools.game.words import Words
from tts_tools.publish.changes.comparing import CardChange, ColumnChange, Comparison
from tts_tools.publish.changes.snapshots import Snapshot
from tts_tools.publish.steam import LONGEST_TEXT_BYTES, steam_safe
from tts_tools.render.description import plain_words
from tts_tools.render.text.markup import clean

# These mark what is bold until the words have been escaped. `clean` takes them out of cells.
_BOLD, _UNBOLD = "\x02", "\x03"
_MOST_NAMED = 10


@dataclass(frozen=True, slots=True)
class ChangeNotes:
    tr: Words
    heading: str
    lines: tuple[str, ...]
    instead: str
    """What is said where there are no lines."""

    def as_bbcode(self) -> str:
        """Short enough for a change note on Steam."""
        head = [f"[h2]{steam_safe(self.heading)}[/h2]"] if self.heading else []
        if not self.lines:
            return "\n".join([*head, steam_safe(self.instead), ""])
        room, items = LONGEST_TEXT_BYTES - len("".join(head).encode()) - 150, []
        for shown, item in enumerate(self._marked(steam_safe, "[b]", "[/b]")):
            if (room := room - len(item.encode()) - 5) < 0:
                tr, rest = self.tr, len(self.lines) - shown
                items.append(tr("... and {n} more change", "... and {n} more changes", n=rest))
                break
            items.append(item)
        return "\n".join([*head, "[list]", *(f"[*]{item}" for item in items), "[/list]\n"])

    def as_markdown(self) -> str:
        head = [f"## {_markdown_safe(self.heading)}", ""] if self.heading else []
        items = [f"- {item}" for item in self._marked(_markdown_safe, "**", "**")]
        return "\n".join([*head, *(items or [_markdown_safe(self.instead)]), ""])

    def html_items(self) -> list[str]:
        return list(self._marked(html.escape, "<b>", "</b>"))

    def _marked(self, escape: Callable[[str], str], start: str, end: str) -> Iterator[str]:
        return (escape(line).replace(_BOLD, start).replace(_UNBOLD, end) for line in self.lines)


def first_notes(game: Game, now: Snapshot) -> ChangeNotes:
    """Tiles, tokens and boards are not counted as cards."""
    tr, n = game.tr, len(game.playing_cards)
    cards = tr("First release, with {n} card.", "First release, with {n} cards.", n=n)
    said = cards if n else tr("New: {card}", card=_plain(game.title))
    return ChangeNotes(tr, _heading(tr, now), (), said)


def change_notes(tr: Words, now: Snapshot, changes: Comparison) -> ChangeNotes:
    lines = (*_card_lines(tr, changes), *_deck_lines(tr, changes))
    return ChangeNotes(tr, _heading(tr, now), lines, tr("No card has changed."))


def _heading(tr: Words, now: Snapshot) -> str:
    return now.game_version and tr("Version {version}", version=_plain(now.game_version))


def _cell_lines(tr: Words, card: CardChange) -> list[str]:
    return [
        f"{_plain(tr(column))} {_shown(tr, old)} → {_shown(tr, new)}"
        for column, old, new in card.cells
    ]


def _card_lines(tr: Words, changes: Comparison) -> Iterator[str]:
    before, now = changes.before, changes.now
    yield from (tr("New: {card}", card=_bold(now.name_of(i))) for i in changes.new)
    yield from (tr("Removed: {card}", card=_bold(before.name_of(i))) for i in changes.removed)
    yield from (_column_line(tr, column) for column in changes.columns)
    redrawn = []
    for card in changes.cards:
        name = _bold(now.name_of(card.id))
        if card.is_renamed:
            yield tr("Renamed: {old} → {new}", old=_plain(before.name_of(card.old_id)), new=name)
        if card.cells:
            yield f"{name}: {'; '.join(_cell_lines(tr, card))}"
        elif not card.is_renamed:
            redrawn.append(name)
    if redrawn:
        few, many = ", ".join(redrawn), tr("{n} card", "{n} cards", n=len(redrawn))
        yield tr("New look: {cards}", cards=few if len(redrawn) <= _MOST_NAMED else many)


def _column_line(tr: Words, column: ColumnChange) -> str:
    header = column.new or column.old or ""
    name = _bold(tr(header))
    if column.old and column.new:
        return tr("Renamed: {old} → {new}", old=_plain(tr(column.old)), new=name)
    n = column.cards
    if column.new:
        return tr("New on {n} card: {column}", "New on {n} cards: {column}", n=n, column=name)
    return tr("Gone from {n} card: {column}", "Gone from {n} cards: {column}", n=n, column=name)


def _deck_lines(tr: Words, changes: Comparison) -> Iterator[str]:
    for name in changes.before.decks:
        if name not in changes.now.decks:
            yield tr("Removed deck: {deck}", deck=_bold(tr(name)))
    for name in changes.now.decks:
        if name not in changes.decks:
            yield tr("New deck: {deck}", deck=_bold(tr(name)))
        elif moves := [
            f"{copies:+} {_plain(card)}" for card, copies in changes.decks[name].items()
        ]:
            yield tr("Deck {deck}: {changes}", deck=_bold(tr(name)), changes=", ".join(moves))


def _plain(text: str) -> str:
    return " ".join(clean(text).split())


def _bold(name: str) -> str:
    return f"{_BOLD}{_plain(name)}{_UNBOLD}"


def _shown(tr: Words, cell: str | None) -> str:
    if not cell:
        return tr("(not shown)") if cell is None else tr("(blank)")
    text = _plain(plain_words(cell))
    return f'"{text}"' if " " in text else text


def _markdown_safe(text: str) -> str:
    """Also from Discord's spoilers, and from a name that would call on everyone there."""
    return re.sub(r"[\\`*_~|\[\]<>#&]", r"\\\g<0>", text).replace("@", "@\u200b")
