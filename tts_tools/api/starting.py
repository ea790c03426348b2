"""`new`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.web import is_url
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
    missing: Mapping[str, str] = field(default_factory=dict)
    """Of a save: the addresses of the pictures that could not be had, each with the reason."""


def new(
    folder: str | Path,
    source: str | Path | None = None,
    *,
    pictures: Sequence[str | Path] = (),
    allow_private: bool = False,
    tts_dir: str | Path | None = None,
    progress: Progress = no_progress,
    **reading: Any,
) -> NewGame:
    """Start a game folder, afresh or from a save or what `load` reads. Nothing is overwritten.

    `pictures` are more folders to copy the cards' art from. Other keywords are those of `load`.
    """
    if source is None:
        started = start_afresh(Path(folder))
        return NewGame(started.folder, started.files)
    options, art_folders = ReadOptions(**reading), [Path(each) for each in pictures]
    if is_save(source):
        from tts_tools.starter.from_save.game_folder import ImportOptions, start_from_save

        given = ImportOptions(options.offline, allow_private, Path(tts_dir) if tts_dir else None)
        made = start_from_save(Path(folder), Path(source), given, progress)
        started = made.started
        return NewGame(started.folder, started.files, (), made.problems, made.summary, made.missing)
    game = load_game(source, options)
    started = start_from(Path(folder), game, str(source), options, art_folders)
    problems = (*game.problems, *missing_pictures(game, art_folders))
    return NewGame(
        started.folder, started.files, game.choices, problems, (*game.summary, *offers(game))
    )


def is_save(source: str | Path) -> bool:
    return str(source).lower().endswith(".json") and not is_url(str(source))
