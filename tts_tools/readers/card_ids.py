"""Gives each row what it is known by: its id, its number among namesakes, its former names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tts_tools.base.problems import Problem, error, quoted, warning
from tts_tools.game.cells import fold
from tts_tools.game.model import Card
from tts_tools.readers.deck_list import name_key
from tts_tools.readers.sheet_cards import SheetCards


def identified(
    parts: Sequence[SheetCards], are_pieces: Sequence[bool], problems: list[Problem]
) -> list[Card]:
    """The cards of all parts, in order. Their ids differ even where that is reported as a fault."""
    rows = [(part, card) for part in parts for card in part.cards]
    # Cards are numbered first, so that adding a token or a die never renames one.
    is_piece = [piece for part, piece in zip(parts, are_pieces, strict=True) for _ in part.cards]
    order = sorted(range(len(rows)), key=is_piece.__getitem__)
    numbers = dict(zip(order, _namesakes([rows[index][1] for index in order]), strict=True))
    first_with: dict[str, Card] = {}
    cards: list[Card] = []
    for index, (part, row) in enumerate(rows):
        card = replace(
            row, namesake=numbers[index], former_names=_former_names(row, part.former_names)
        )
        wanted = " ".join(card.fields[part.id].split()) if part.id else card.label
        twin = first_with.setdefault(fold(wanted), card)
        if not wanted or twin is not card:
            problems.append(card.blame(_bad_id(wanted, part.id, card, twin)))
            wanted = f"{card.label}\n{len(cards)}"  # No id or name holds a line break.
        cards.append(replace(card, id=wanted))
    if any(part.id or part.former_names for part in parts):
        problems += _shadowed(cards)
    return cards


def _namesakes(cards: list[Card]) -> Iterator[int]:
    names = {fold(card.name) for card in cards}
    seen: Counter[str] = Counter()
    for card in cards:
        key = fold(card.name)
        seen[key] += 1
        while seen[key] > 1 and f"{key} #{seen[key]}" in names:
            seen[key] += 1
        yield seen[key]


def _former_names(card: Card, header: str | None) -> tuple[str, ...]:
    names = re.split(r"[;\n]", card.fields[header]) if header else ()
    return tuple(" ".join(name.split()) for name in names if name.strip())


def _bad_id(wanted: str, header: str | None, card: Card, twin: Card) -> Problem:
    if not wanted:
        message = f"Column {quoted(header or '')} is blank. Give it an id that no card has had."
        return error("blank-id", message)
    place = f"row {twin.line}"
    if twin.tab and twin.tab != card.tab:
        place += f" of the tab {quoted(twin.tab)}"
    elif twin.file != card.file:
        place += " of another file"
    message = (
        f"The id {quoted(wanted)} also belongs to {quoted(twin.name)} ({place}). "
        "Give the newer card an id that no card has had."
    )
    return error("repeated-id", message)


def _shadowed(cards: list[Card]) -> Iterator[Problem]:
    """In a deck list, a name goes before an id, and an id before a former name."""
    meant = {name_key(card.id): card for card in cards}
    meant |= {name_key(card.label): card for card in cards}
    for card in cards:
        for word in card.known_as:
            if (other := meant.setdefault(name_key(word), card)) is not card and word != card.label:
                kind = "id" if word == card.id else "former name"
                message = (
                    f"In deck lists, its {kind} {quoted(word)} means {quoted(other.label)} (row "
                    f"{other.line}). Call this card by its name there, or change the {kind}."
                )
                yield card.blame(warning("shadowed-name", message))
