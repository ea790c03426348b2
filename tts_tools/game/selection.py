"""Part of a game as a game of its own.

Every row stays, so that a chosen one keeps its identity, its number and its look. The others are
only out of play.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from tts_tools.base.file_names import safe_name
from tts_tools.base.problems import Problem, ProblemError, did_you_mean, error, warning
from tts_tools.game.cells import fold
from tts_tools.game.expressions import ExpressionError, card_values, expression_over
from tts_tools.game.model import Card, Deck, DeckEntry, Game, Selection
from tts_tools.game.settings import GameSettings
from tts_tools.game.settings.behaviours import BehaviourSettings
from tts_tools.game.settings.selections import SelectionSettings
from tts_tools.game.settings.table import PlaceSettings, TableSettings
from tts_tools.game.tomlfile import key_line

_LONGEST_NAME = 24


def select_part(
    game: Game, selection: str | None = None, components: Sequence[str] = (), where: str | None = ""
) -> Game:
    """The rows that meet all three; with none given, the game itself. Raises `ProblemError`."""
    components = [components] if isinstance(components, str) else components
    if not (selection or components or where):
        return game
    asked = SelectionSettings(name="", components=tuple(components), where=where or "")
    try:
        named = _named(game, selection) if selection else None
        ids = _chosen_ids(game, asked) & _chosen_ids(game, named or asked)
        if not ids:
            raise ExpressionError(f'No row of "{selection}" is among those. Choose fewer things.')
    except ExpressionError as failure:
        raise ProblemError(*game.problems, error("bad-selection", str(failure))) from None
    labels = {f"part-{selection_name(part=[named.name])}": named.name} if named else {}
    if narrowed := selection_name(component=asked.components, where=[where] if where else []):
        labels[f"only-{narrowed}"] = f"only {narrowed}"
    given, label = named if named and not narrowed else asked, ", ".join(labels.values())
    chosen = Selection(game.whole, frozenset(ids), given.playable, (*labels,), label, given.name)
    return _as_game(game, chosen, given)


def selection_name(**chosen: Sequence[str]) -> str:
    """A file name for what was chosen. Blank for everything.

    One plain name of the first kind stands for itself, as `big` does for `deck=["Big"]`. Any other
    choice ends in a digest, so that different choices get different names.
    """
    parts = {
        kind: sorted(names if kind == "where" else map(fold, names))
        for kind, names in chosen.items()
        if names
    }
    words = [name for names in parts.values() for name in names]
    whole = "+".join(words)
    name = safe_name(whole[:_LONGEST_NAME], "")
    if not words or (words == [name] and list(parts) == list(chosen)[:1]):
        return name
    readable = "-".join("".join(c if c.isalnum() else " " for c in name.lower()).split())
    return f"{readable}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:6]}".lstrip("-")


def copies_in_box(game: Game) -> dict[Card, int]:
    """Of each row in play. One with count 0 gets as many copies as the game's decks list."""
    listed: Counter[str] = Counter()
    for entry in (entry for deck in game.whole.decks for entry in deck.entries):
        listed[entry.card.id] += entry.count
    return {card: card.count or listed[card.id] for card in game.rows_in_play}


def selection_problems(game: Game) -> Iterator[Problem]:
    """The faults of `[[selections]]`."""
    file, seen = game.settings_file, set()
    for index, given in enumerate(game.settings.selections):
        try:
            if fold(given.name) in seen:
                raise ExpressionError("Another has this name. Rename one.")
            seen.add(fold(given.name))
            _chosen_ids(game.whole, given)
        except ExpressionError as failure:
            message = f'The selection "{given.name}": {failure}'
            line = key_line(file, "selections", index)
            level = warning if isinstance(failure, _NothingChosenError) else error
            yield level("bad-selection", message, file, line)


class _NothingChosenError(ExpressionError):
    """An expansion may be named before its cards are written."""


def _named(game: Game, name: str) -> SelectionSettings:
    for given in game.settings.selections:
        if fold(given.name) == fold(name):
            return given
    names = [given.name for given in game.settings.selections]
    hint = did_you_mean(name, names) or "Name it under [[selections]] in game.toml."
    raise ExpressionError(f'There is no selection "{name}". {hint}')


def _chosen_ids(game: Game, given: SelectionSettings) -> set[str]:
    known = {fold(component.name): component.name for component in game.components}
    for name in given.components:
        if fold(name) not in known:
            hint = did_you_mean(name, known.values())
            raise ExpressionError(f'There is no component "{name}". {hint}')
    wanted = {known[fold(name)] for name in given.components} or set(known.values())
    cards = [card for card in game.rows_in_play if card.component in wanted]
    if given.where:
        try:
            cards = _matching(game, given.where, cards)
        except ExpressionError as failure:
            raise ExpressionError(f'where "{given.where}": {failure}') from None
    if not cards:
        what = f'meets "{given.where}"' if given.where else "is in those components"
        raise _NothingChosenError(f"No row with a count {what}. Choose others.")
    # A die cannot be made from some of its faces.
    dice = {card.component for card in cards if game.component_of(card).type == "die"}
    return {card.id for card in [*cards, *(c for c in game.rows_in_play if c.component in dice)]}


def _matching(game: Game, source: str, cards: Sequence[Card]) -> list[Card]:
    meets = expression_over(game, source)
    return [card for card in cards if meets(card_values(game, card))]


def _as_game(game: Game, chosen: Selection, given: SelectionSettings) -> Game:
    part = replace(game, selection=chosen)
    part = replace(part, decks=tuple(_decks(part, chosen.ids)))
    table, problems = game.settings.table, list(game.problems)
    bags = tuple(bag for bag in table.bags if _has_any(part, bag.where))
    if given.playable:
        places = tuple(_place(part, place, problems) for place in table.places)
        table = structs.replace(table, places=places, bags=bags, rules=given.rules or table.rules)
        settings = game.settings
        if all(deck.implicit for deck in part.decks) and not all(d.implicit for d in game.decks):
            message = (
                f"Every deck list has a card that is not in {part.title}, so players get one pile "
                "of all its cards. Add a deck list that uses only those."
            )
            problems.append(warning("no-deck-left", message, game.settings_file))
    else:
        table = TableSettings(color=table.color, accent=table.accent, bags=bags, rules=given.rules)
        settings = _with_no_play(game.settings)
    is_add_on = bool(given.name) and not given.playable
    settings = structs.replace(
        settings,
        table=table,
        version=given.version or settings.version,
        description=given.description or ("" if is_add_on else settings.description),
    )
    return replace(part, settings=settings, problems=tuple(problems))


def _with_no_play(settings: GameSettings) -> GameSettings:
    """What is added to another table brings only the scripts that its cards carry."""
    on_cards = BehaviourSettings(panel=False, dice=(), hp_rotation=settings.behaviours.hp_rotation)
    return structs.replace(settings, behaviours=on_cards, rules=(), formats=())


def _decks(part: Game, ids: frozenset[str]) -> Iterator[Deck]:
    """A deck list is there whole or not at all, and no chosen card is left without a deck."""
    placed = set()
    for deck in part.decks:
        entries = tuple(entry for entry in deck.entries if entry.count and entry.card.id in ids)
        if entries and (deck.implicit or len(entries) == sum(e.count > 0 for e in deck.entries)):
            placed |= {entry.card.id for entry in entries}
            name = part.title if deck.implicit and deck.name == part.name else deck.name
            yield replace(deck, name=name, entries=entries)
    # At a playable table with deck lists, the other cards are in the bag of all cards.
    rest, copies = [c for c in part.playing_cards if c.id not in placed], copies_in_box(part)
    if rest and not (placed and part.is_playable):
        entries = tuple(DeckEntry(card, copies[card], line=card.line) for card in rest)
        yield Deck(part.title, entries, entries[0].card.file, implicit=True)


def _place(part: Game, place: PlaceSettings, problems: list[Problem]) -> PlaceSettings:
    lost = {fold(d.name) for d in part.whole.decks} - {fold(deck.name) for deck in part.decks}
    deck = "" if fold(place.deck) in lost else place.deck
    starts_with = place.starts_with if _has_any(part, place.starts_with) else ""
    if (deck, starts_with) != (place.deck, place.starts_with):
        message = (
            f'The place "{place.name}" starts without its cards, which are not all in '
            f"{part.title}. If the game needs them, select them too, or leave `playable` out."
        )
        problems.append(warning("place-left-empty", message, part.settings_file))
    return structs.replace(place, deck=deck, starts_with=starts_with)


def _has_any(part: Game, source: str) -> bool:
    """A faulty expression is kept, to be reported where it stands."""
    try:
        return not source or bool(_matching(part, source, part.rows_in_play))
    except ExpressionError:
        return True
