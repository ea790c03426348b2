"""Decks from outside a game: lists, decks saved from Tabletop Simulator, and folders of them."""

from collections.abc import Sequence
from pathlib import Path

from tts_tools.base.problems import ProblemError
from tts_tools.game.model import Deck, Game
from tts_tools.readers.deck_list import CardIndex, read_list
from tts_tools.readers.saved_deck import read_saved_deck

_SUFFIXES = (".txt", ".json")


def read_deck_files(paths: Sequence[Path], game: Game, sections: Sequence[str]) -> list[Deck]:
    """A file that cannot be read gives an empty deck, with the reason among its problems."""
    decks, index = [], CardIndex(game.deck_rows)
    for path in (file.absolute() for each in paths for file in _files(each)):
        try:
            if path.suffix.lower() == ".json":
                decks.append(read_saved_deck(path, game, sections))
            else:
                decks.append(read_list(path, index))
        except ProblemError as failure:
            decks.append(Deck(path.stem, (), path, failure.problems))
    return decks


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.iterdir() if not file.name.startswith("."))
    return sorted(file for file in files if file.suffix.lower() in _SUFFIXES) or [path]
