"""Measures every card, but for those that were found sound before."""

from contextlib import suppress
from pathlib import Path

from tts_tools.base.caching import cache_folder
from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically
from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress
from tts_tools.game.model import Game
from tts_tools.render import Renderer, Scene
from tts_tools.render.blame import measured

_GAMES_REMEMBERED = 50


def measure_cards(renderer: Renderer, cache: bool, progress: Progress) -> list[Problem]:
    """Only the keys of scenes with no problem are kept, so no fault outlives its cause."""
    file = _record_file(renderer.game)
    known = _read(file) if cache else set()
    sound: set[str] = set()

    def find(scene: Scene) -> tuple[Problem, ...]:
        found = () if scene.key in known else measured(scene)
        if not found:
            sound.add(scene.key)
        return found

    problems = renderer.check(find, progress)
    if sound != known:
        _write(file, sound)
    return problems


def _record_file(game: Game) -> Path:
    return cache_folder() / "measured" / digest(bytes(game.folder / game.key / game.language))[:32]


def _read(file: Path) -> set[str]:
    try:
        return set(file.read_text("ascii", "ignore").split())
    except OSError:
        return set()


def _write(file: Path, keys: set[str]) -> None:
    with suppress(OSError):  # It only saves time.
        write_atomically(file, "\n".join(sorted(keys)).encode())
        newest_first = sorted(file.parent.glob("[!.]*"), key=lambda each: -each.stat().st_mtime)
        for old in newest_first[_GAMES_REMEMBERED:]:
            old.unlink()
