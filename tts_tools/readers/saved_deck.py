"""Reads a deck that a player saved from Tabletop Simulator with "Save Object"."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, did_you_mean, error, plural, warning
from tts_tools.game.cells import fold
from tts_tools.game.editions import in_language
from tts_tools.game.model import MAIN_SECTION, Card, Deck, DeckEntry, Game
from tts_tools.readers.formats.save_cards import is_card
from tts_tools.readers.formats.saves import Node, read_nodes

_DECKS = ("Deck", "DeckCustom")
_STRANGERS_NAMED = 20
_HOW_TO_SAVE = "In the game, select the deck's piles, right-click them and choose Save Object."


def read_saved_deck(path: Path, game: Game, sections: Collection[str] = ()) -> Deck:
    """A pile whose name ends in one of `sections` is that section; the others are the main one.

    Cards are known by their `GMNotes`, so renaming one changes nothing. Raises `ProblemError`.
    """
    save, *nodes = read_nodes(path)
    if save.text("Table"):
        message = f"This is a whole table, not one deck. {_HOW_TO_SAVE}"
        raise ProblemError(error("not-a-deck", message, path))
    cards = [node for node in nodes if is_card(node) and _is_counted(node)]
    if not cards:
        message = f"There are no cards in this saved object. {_HOW_TO_SAVE}"
        raise ProblemError(error("not-a-deck", message, path))

    finder, called = _CardFinder(game), _section_names(game, sections)
    copies: Counter[tuple[str, Card]] = Counter()
    strangers: Counter[str] = Counter()
    main_piles = set()
    for node in cards:
        pile = node.parent if node.parent and node.parent.text("Name") in _DECKS else None
        section = _section(pile.text("Nickname"), called) if pile else MAIN_SECTION
        if pile and section == MAIN_SECTION:
            main_piles.add(id(pile))
        if card := finder.find(node):
            copies[section, card] += 1
        else:
            strangers[" ".join(node.text("Nickname").split())[:60]] += 1
    problems = _about_strangers(strangers, game, path)
    if len(main_piles) > 1 and (others := [s for s in sections if s != MAIN_SECTION]):
        message = (
            f"{len(main_piles)} piles were counted as the main deck. If one is not, name it in "
            f"the game ({', '.join(others)}) and save it again."
        )
        problems.append(warning("unnamed-piles", message, path))
    entries = tuple(DeckEntry(card, count, section) for (section, card), count in copies.items())
    return Deck(path.stem, entries, path, tuple(problems))


class _CardFinder:
    def __init__(self, game: Game) -> None:
        self._by_identity = game.cards_by_identity()
        self._by_name = {
            fold(name): card
            for card in game.cards
            for name in (*card.translated_names, *card.former_names)
        }
        self._by_name |= {fold(card.name): card for card in reversed(game.cards)}

    def find(self, node: Node) -> Card | None:
        """A card that another tool made has no `GMNotes`, so its name must do."""
        if notes := node.text("GMNotes"):
            return self._by_identity.get(notes)
        return self._by_name.get(fold(node.text("Nickname")))


def _is_counted(node: Node) -> bool:
    """A card's other states are not more cards."""
    return not node.step.startswith("States") and (node.parent is None or _is_counted(node.parent))


def _section_names(game: Game, sections: Collection[str]) -> dict[str, str]:
    """The deck may have been saved at any edition's table."""
    words = [in_language(game, code).tr for code in game.languages[1:]]
    names = {fold(tr(section)): section for tr in (*words, game.tr) for section in sections}
    return names | {section: section for section in sections}


def _section(pile_name: str, called: Mapping[str, str]) -> str:
    """Piles are named `Sideboard`, `Firestorm (sideboard)` or `Firestorm: sideboard`."""
    last_part = re.split(r"[(:\[]| - ", fold(pile_name))[-1].strip(" )]").removesuffix(" deck")
    found = (s for name, s in called.items() if name.removesuffix(" deck") == last_part)
    return next(found, MAIN_SECTION)


def _about_strangers(strangers: Counter[str], game: Game, path: Path) -> list[Problem]:
    messages = []
    names = [card.name for card in game.cards]
    for name, count in list(strangers.items())[:_STRANGERS_NAMED]:
        which = f'"{name}" ({plural(count, "copy", "copies")})' if name else plural(count, "card")
        hint = did_you_mean(name, names) if name not in names else ""
        fix = hint if hint.startswith("Did") else "Remove it, or take it from this game's cards."
        messages.append(f"Not from {game.name}: {which}{'' if name else ' with no name'}. {fix}")
    if (rest := len(strangers) - _STRANGERS_NAMED) > 0:
        messages.append(f"Not from {game.name}: {rest} more. Check that this is the right game.")
    return [error("unknown-card", message, path) for message in messages]
