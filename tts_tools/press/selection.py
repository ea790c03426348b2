"""Which cards to print, and how many of each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem, did_you_mean, error
from tts_tools.compile import Compiled
from tts_tools.compile.box_counts import box_counts
from tts_tools.game.cells import fold
from tts_tools.game.model import Card, Component, Game
from tts_tools.game.selection import selection_name
from tts_tools.readers.deck_list import LIST_SUFFIXES, CardIndex
from tts_tools.render import Renderer, Scene, Side
from tts_tools.render.blame import blame, measured


@dataclass(frozen=True, slots=True)
class Item:
    card: Card
    copies: int
    face: Scene
    back: Scene | None
    """None if it has one side, or only one is wanted."""
    component: Component


def select(
    compiled: Compiled, decks: Sequence[str] = (), cards: Sequence[str] = (), low_ink: bool = False
) -> tuple[list[Item], dict[Card, int]]:
    """The named decks, or every card in play; of those, only the named cards, if any.

    Those with pictures, and then the copies of pawns and cubes.
    Raises all of the game's problems, if it has an error.
    """
    game = compiled.game
    problems: list[Problem] = []
    copies = _deck_copies(game.whole, decks, problems) if decks else box_counts(game)
    if cards:
        names = {fold(card.name): card.name for card in game.cards}
        index = CardIndex(game.cards)
        others = {name: index.get(name) for name in cards if fold(name) not in names}
        problems += [_unknown("card", n, names.values()) for n, c in others.items() if c is None]
        wanted = {fold(name) for name in cards}
        copies = {
            card: copies.get(card) or 1
            for card in game.cards
            if fold(card.name) in wanted or card in others.values()
        }
    if decks and not copies and not problems:
        problems.append(error("no-cards", "That deck has no cards. List some, or choose another."))
    if game.selection and copies:
        copies = {card: n for card, n in copies.items() if card.id in game.selection.ids}
        if not copies:
            message = f"None of those cards is in {game.title}. Choose fewer things."
            problems.append(error("no-cards", message))
    renderer = Renderer(game, low_ink=True) if low_ink else compiled.renderer
    items = [
        Item(card, count, renderer.scene(card, "face"), back, game.component_of(card))
        for card, count in copies.items()
        if (sides := renderer.sides(card))
        for back in [renderer.scene(card, "back") if "back" in sides else None]
    ]
    # A card that is out of play was not compiled, but may be asked for by name.
    in_play = set(game.cards_in_play)
    unchecked = _sides(item for item in items if item.card not in in_play)
    problems += blame(unchecked, lambda scene: (*scene.problems, *measured(scene)))
    compiled.raise_errors(problems)
    return items, {row: count for row, count in copies.items() if not renderer.sides(row)}


def picked_name(decks: Sequence[str], cards: Sequence[str]) -> str:
    """What keeps the files of these decks and cards apart from others'."""
    lists = (Path(deck).stem if deck.lower().endswith(LIST_SUFFIXES) else deck for deck in decks)
    return selection_name(deck=list(lists), card=cards)


def blamed(items: Iterable[Item], found: Mapping[str, list[Problem]]) -> list[Problem]:
    """Problems by scene key, each placed at its card."""
    return blame(_sides(items), lambda scene: found.get(scene.key, ()))


def _sides(items: Iterable[Item]) -> Iterator[tuple[Card, Side, Scene]]:
    for item in items:
        yield item.card, "face", item.face
        if item.back:
            yield item.card, "back", item.back


def _deck_copies(game: Game, names: Sequence[str], problems: list[Problem]) -> dict[Card, int]:
    known = {fold(Path(deck.file).stem): deck for deck in game.decks if deck.file}
    known |= {fold(deck.name): deck for deck in game.decks}
    copies: Counter[Card] = Counter()
    for name in names:
        if deck := known.get(fold(name)) or known.get(fold(Path(name).stem)):
            copies.update(deck.cards())
        else:
            problems.append(_unknown("deck", name, [deck.name for deck in game.decks]))
    return copies


def _unknown(kind: str, name: str, known: Iterable[str]) -> Problem:
    return error(f"unknown-{kind}", f'There is no {kind} "{name}". {did_you_mean(name, known)}')
