"""`build --watch`: builds again on every save, and passes on the running game's errors."""

import math
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import ProblemError, first_few
from tts_tools.cli.builder import Builder
from tts_tools.cli.reading import each_game
from tts_tools.game.model import Game
from tts_tools.readers import ReadOptions, find_games, load_game, sources
from tts_tools.tts.build import Built
from tts_tools.workbench.inputs import inputs_of, is_linked
from tts_tools.workbench.watching import Watcher

LINK_SECONDS = 15
_LISTEN_EVERY = 0.5


@dataclass(slots=True)
class _Watched:
    source: str | Path
    game: Game | None = None
    """The last that could be read."""


def keep_building(builder: Builder, names: Sequence[str], reading: ReadOptions) -> None:
    """Until Ctrl+C. With `--json`, each round prints an object of its own."""
    watched = [_Watched(source) for source in find_games(names)]
    for each in watched:
        sources.locate(each.source)
    watcher = Watcher([inputs_of(each.source, None) for each in watched])
    with suppress(KeyboardInterrupt), closing(watcher):
        due = watched
        while True:
            written = [file for each in due for file in _build(builder, each, reading)]
            watcher.follow([inputs_of(each.source, each.game) for each in watched], written)
            builder.report.finish()
            builder.report.data["games"] = []
            linked = any(is_linked(each.source, each.game) for each in watched)
            also = f", and reading the linked sheet every {LINK_SECONDS} s" if linked else ""
            builder.report.say(f"Watching for saves{also}. Ctrl+C stops it.")
            builder.no_cache = False
            due = _await_change(builder, watcher, watched, reading)


def _build(builder: Builder, watched: _Watched, reading: ReadOptions) -> list[Path]:
    """Returns the files written."""
    written = []
    for game in each_game(builder.report, [str(watched.source)], reading):
        watched.game, built = game, builder.build(game)
        written += _files(built) if built else []
    return written


def _files(built: Built) -> list[Path]:
    thumbnails = (file.with_suffix(".png") for file in (built.save, *built.objects, *built.tools))
    return [built.table_picture, *built.addresses, *thumbnails]


def _await_change(
    builder: Builder, watcher: Watcher, watched: list[_Watched], reading: ReadOptions
) -> list[_Watched]:
    linked = [each for each in watched if is_linked(each.source, each.game)]
    read_at = time.monotonic()
    while True:
        if changed := watcher.wait(_LISTEN_EVERY if linked or builder.push else math.inf):
            names = first_few([file.name for file in changed], 1)
            builder.report.say(f"\n{time.strftime('%H:%M:%S')} Changed: {names}")
            return [each for each in watched if _holds(each.game, changed)] or watched
        if errors := builder.script_errors():
            builder.report.add(errors)
            builder.report.finish()
        if time.monotonic() - read_at > LINK_SECONDS:
            if edited := [each for each in linked if _is_edited(each, reading)]:
                return edited
            read_at = time.monotonic()


def _holds(game: Game | None, files: Sequence[Path]) -> bool:
    return game is None or any(file.is_relative_to(game.folder) for file in files)


def _is_edited(watched: _Watched, reading: ReadOptions) -> bool:
    try:
        game = load_game(watched.source, replace(reading, lang=None))
    except ProblemError:
        return False
    return watched.game is None or game.cards != watched.game.cards
