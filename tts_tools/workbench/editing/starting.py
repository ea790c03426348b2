"""From a spreadsheet, a link or an example to a game folder that the page may change."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tts_tools.api.starting import new
from tts_tools.base.caching import cache_folder
from tts_tools.base.file_names import safe_name
from tts_tools.base.files import write_atomically
from tts_tools.base.records import read_record
from tts_tools.base.resources import example_games
from tts_tools.readers import ReadOptions, load_game, sources
from tts_tools.readers.formats.spreadsheet import SUFFIXES
from tts_tools.starter import from_spreadsheet
from tts_tools.workbench.describing import Json
from tts_tools.workbench.editing.game_files import content_of, refusal
from tts_tools.workbench.editing.settings import name_pieces
from tts_tools.workbench.editing.toml_document import TomlDocument
from tts_tools.workbench.editing.uploads import plain_name

_RECENT = "recent-games.json"
_MOST_SHOWN, _MOST_REMEMBERED = 10, 500
_MOST_FOLDERS = 300


def games_home() -> Path:
    """Where new games' folders are made. `TTS_TOOLS_GAMES` moves it."""
    if chosen := os.environ.get("TTS_TOOLS_GAMES"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_documents_path() / "tts-tools"


def ways_to_start() -> Json:
    recent = [{"name": Path(folder).name, "folder": folder} for folder in _recent()]
    recent = recent[:_MOST_SHOWN]
    return {"recent": recent, "examples": list(example_games()), "home": str(games_home())}


def folder_for(source: str | Path, reading: ReadOptions) -> Path:
    """A game's folder is itself. Anything else gets one, and the same one the next time."""
    place = sources.locate(source)
    is_example = place in example_games().values()
    made = (Path(folder) for folder, origin in _recent().items() if origin == str(place))
    if isinstance(place, Path) and place.is_dir() and not is_example:
        folder = place
    elif earlier := next(made, None):
        folder = earlier
    elif is_example:
        folder = new(_new_folder(Path(place).name), place).folder
    else:
        folder = _around(place, reading)
    _remember(folder, str(place))
    return folder


def folder_for_dropped(name: str, data: bytes, reading: ReadOptions) -> Path:
    """A browser does not say where a dropped file lies. If it is not found, a copy is kept."""
    given = plain_name(name)
    if given.suffix.lower() not in SUFFIXES:
        raise refusal(f'"{given}" is not a spreadsheet. Drop one of: {", ".join(SUFFIXES)}.')
    for folder in _usual_folders():
        with suppress(OSError):
            original = folder / Path(name).name
            if original.stat().st_size == len(data) and content_of(original) == data:
                return folder_for(original, reading)
    with tempfile.TemporaryDirectory(prefix="tts-tools-") as scratch:
        (Path(scratch) / given).write_bytes(data)
        folder = _around(Path(scratch) / given, reading, as_copy=True)
    _remember(folder, "")
    return folder


def _around(place: str | Path, reading: ReadOptions, as_copy: bool = False) -> Path:
    """The settings name the spreadsheet where it is. Only its pictures and fonts are copied."""
    game = load_game(place, reading)
    folder = _new_folder(game.name)
    settings = TomlDocument("")
    settings.set(("name",), game.name)
    file = Path(place).name if as_copy else place if isinstance(place, str) else place.as_posix()
    for key, value in {"file": file, **reading.spreadsheet_keys()}.items():
        settings.set(("spreadsheet", key), value)
    name_pieces(settings, game)
    for name, original in from_spreadsheet.inputs(game, str(place), ()).items():
        if as_copy or original != place:
            write_atomically(folder / name, original.read_bytes())
    write_atomically(folder / sources.SETTINGS_FILE, settings.text.encode())
    return folder


def _new_folder(name: str) -> Path:
    stem = safe_name(name, "My game")
    folder, number = games_home() / stem, 1
    while os.path.lexists(folder):
        number += 1
        folder = games_home() / f"{stem} {number}"
    return folder


def _usual_folders() -> Iterator[Path]:
    """Where people keep their files, and the nearest folders inside those."""
    import platformdirs

    usual = (platformdirs.user_desktop_path(), platformdirs.user_documents_path())
    folders = [Path.cwd(), *usual, platformdirs.user_downloads_path()]
    for folder in folders:
        yield folder
        with suppress(OSError), os.scandir(folder) as listing:
            inner = (e for e in listing if e.is_dir(follow_symlinks=False) and e.name[0] != ".")
            found = [Path(entry) for entry in inner if Path(entry) != games_home()]
            folders += found[: max(_MOST_FOLDERS - len(folders), 0)]


def _recent() -> dict[str, str]:
    """Each game's folder, the latest first, and what it was made from."""
    listed = read_record(cache_folder() / _RECENT, dict[str, str]) or {}
    return {folder: origin for folder, origin in listed.items() if Path(folder).is_dir()}


def _remember(folder: Path, origin: str) -> None:
    recent = _recent()
    latest = {str(folder): recent.pop(str(folder), origin)}
    kept = list((latest | recent).items())[:_MOST_REMEMBERED]
    with suppress(OSError):
        write_atomically(cache_folder() / _RECENT, json.dumps(dict(kept)).encode())
