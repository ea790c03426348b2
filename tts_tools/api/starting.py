"""`new`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tts_tools.base.problems import Problem
from tts_tools.readers import ReadOptions, load_game
from tts_tools.starter.components import offers
from tts_tools.starter.folder import start_afresh, start_from
from tts_tools.starter.from_spreadsheet import missing_pictures


@dataclass(frozen=True, slots=True)
class NewGame:
    folder: Path
    files: tuple[Path, ...]
    choices: tuple[str, ...] = ()
    """What the reader decided for itself, as sentences."""
    problems: tuple[Problem, ...] = ()
    """Warnings."""
    summary: tuple[str, ...] = ()
    """A line for each component."""


def new(
    folder: str | Path,
    source: str | Path | None = None,
    *,
    pictures: Sequence[str | Path] = (),
    **reading: Any,
) -> NewGame:
    """Start a game folder, afresh or from anything that `load` reads. Nothing is overwritten.

    `pictures` are more folders to copy the cards' art from. Other keywords are those of `load`.
    """
    if source is None:
        started = start_afresh(Path(folder))
        return NewGame(started.folder, started.files)
    options, art_folders = ReadOptions(**reading), [Path(each) for each in pictures]
    game = load_game(source, options)
    started = start_from(Path(folder), game, str(source), options, art_folders)
    problems = (*game.problems, *missing_pictures(game, art_folders))
    return NewGame(
        started.folder, started.files, game.choices, problems, (*game.summary, *offers(game))
    )
