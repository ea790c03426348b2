"""Checks any save or saved object for what would break in the game. Its scripts are never run."""

from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError
from tts_tools.base.progress import Progress, no_progress
from tts_tools.publish.check.addresses import AddressCheck
from tts_tools.publish.check.decks import check_cards, check_shape, count_cards
from tts_tools.publish.check.pieces import check_piece
from tts_tools.publish.check.scripts import check_scripts
from tts_tools.readers.formats.save_cards import is_deck
from tts_tools.readers.formats.saves import read_nodes


@dataclass(frozen=True, slots=True)
class Checked:
    problems: tuple[Problem, ...]
    decks: int = 0
    cards: int = 0
    """Those in decks and those that lie alone."""


class Checker:
    """Checks several saves, asking for no address twice."""

    def __init__(self, *, online: bool = False) -> None:
        self._addresses = AddressCheck(online=online)

    def check(self, path: Path, progress: Progress = no_progress) -> Checked:
        try:
            nodes = read_nodes(path)
        except ProblemError as failure:
            return Checked(failure.problems)
        problems = [
            replace(problem, message=f"{node.path}: {problem.message}")
            for node in nodes
            for problem in (*check_shape(node), *check_cards(node), *check_piece(node))
        ]
        problems += check_scripts(nodes)
        problems += self._addresses.check(nodes, progress)
        return Checked(
            tuple(replace(problem, file=path) for problem in problems),
            decks=sum(map(is_deck, nodes)),
            cards=sum(map(count_cards, nodes)),
        )
