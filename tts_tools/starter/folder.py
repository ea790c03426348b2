"""Starts a game folder: from the starter, as a copy of a game, or around a spreadsheet."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

from tts_tools.base.file_names import is_refused_on_windows, safe_name
from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.problems import ProblemError, error, first_few, has_errors
from tts_tools.base.reach import leads_out, link_problem
from tts_tools.base.resources import TEMPLATES
from tts_tools.game.model import Game
from tts_tools.readers import ReadOptions
from tts_tools.readers.sources import locate, spreadsheets_in
from tts_tools.starter import from_spreadsheet
from tts_tools.starter.components import component_entries, toml_value
from tts_tools.starter.schemas import FOLDER, schema_files, with_schema_line

_STARTER = TEMPLATES / "starter"
_NOT_COPIED = ("build", "__pycache__", "images.lock")

Files = Mapping[str, Path | bytes]
"""What a folder is to hold, by relative path: a file to copy, or the content itself."""


@dataclass(frozen=True, slots=True)
class Started:
    folder: Path
    files: tuple[Path, ...]


def start_afresh(folder: Path) -> Started:
    check_name(folder)
    if os.path.lexists(folder / "game.toml"):
        message = "This folder has a game.toml already, and nothing is overwritten. Choose another."
        raise ProblemError(error("already-there", message, folder))
    if sheets := spreadsheets_in(folder):
        message = (
            f'There is a spreadsheet here already. To build the game around it, add --from "'
            f'{sheets[0]}"; otherwise choose another folder.'
        )
        raise ProblemError(error("already-there", message, folder))
    files = _files_of(_STARTER)
    settings = settings_text(folder.resolve().name, 'file = "cards.csv"', "example-rules.toml")
    started = write_folder(folder, files | {"game.toml": settings})
    if not os.path.lexists(folder / "art"):
        (folder / "art").mkdir()
    return started


def start_from(
    folder: Path, game: Game, source: str, reading: ReadOptions, pictures: Sequence[Path] = ()
) -> Started:
    """`game` is what `source` was read as; `pictures` are more folders to take its art from."""
    check_name(folder)
    if has_errors(game.problems):
        raise ProblemError(*game.problems)
    place = locate(source)
    if isinstance(place, Path) and place.is_dir():
        entries = "" if game.settings_file else component_entries(game, with_files=True)
        settings = settings_text(game.name, "") + entries.encode()
        files: Files = {"game.toml": settings} | _files_of(place, but=folder)
        if pictures:
            files = {**from_spreadsheet.pictures_of(game, pictures), **files}
    else:
        inputs = from_spreadsheet.inputs(game, source, pictures)
        file = place if isinstance(place, str) else place.name
        # A spreadsheet called "cards", or kept in a subfolder, says less than the folder does.
        name = folder.resolve().name if game.name.lower() == "cards" else game.name
        if isinstance(place, Path) and folder.resolve() in place.resolve().parent.parents:
            inputs.pop(file, None)
            file = place.resolve().relative_to(folder.resolve()).as_posix()
            name = folder.resolve().name
        keys = from_spreadsheet.spreadsheet_keys(game, file, reading)
        files = {
            "game.toml": settings_text(name, keys)
            + component_entries(game, with_files=False).encode(),
            **from_spreadsheet.default_layouts(game),
            **inputs,
        }
    return write_folder(folder, files)


def check_name(folder: Path) -> None:
    """Before anything else, since on Windows CON "exists" in every folder, as a device."""
    if is_refused_on_windows(folder.name) and not os.path.isdir(folder):  # noqa: PTH112
        message = f'Windows does not allow this name for a folder. Try "{safe_name(folder.name)}".'
        raise ProblemError(error("bad-folder-name", message, folder.absolute()))


def settings_text(name: str, spreadsheet: str, extra: str = "example-comments.toml") -> bytes:
    parts = ((TEMPLATES / "settings" / part).read_text("utf-8") for part in ("head.toml", extra))
    values = {"name": toml_value(name), "spreadsheet": spreadsheet}
    return Template("\n".join(parts)).substitute(values).encode()


def _files_of(game: Path, but: Path | None = None) -> dict[str, Path | bytes]:
    """A game's own files: no output, hidden files, links or open programs' lock files."""
    files: dict[str, Path | bytes] = {}
    skipped = but.resolve() if but else None
    for parent, folders, names in os.walk(game):
        here = Path(parent)
        folders[:] = sorted(
            name
            for name in folders
            if _is_copied(here / name)
            and (here / name).resolve() != skipped
            and not (here / name / BOOKKEEPING).exists()
        )
        copied = (here / name for name in sorted(names) if _is_copied(here / name))
        files |= {file.relative_to(game).as_posix(): file for file in copied}
    return files


def _is_copied(path: Path) -> bool:
    # `is_symlink` does not know a junction.
    is_link = path.is_symlink() or leads_out(path, path.parent)
    return not (path.name.startswith((".", "~$")) or path.name in _NOT_COPIED or is_link)


def write_folder(folder: Path, files: Files) -> Started:
    """All or nothing, and never over a file that is there."""
    folder = folder.absolute()
    wanted = {
        name: content
        for name, content in {**files, **schema_files()}.items()
        if not (isinstance(content, Path) and content.resolve() == (folder / name).resolve())
    }
    if taken := [name for name in wanted if os.path.lexists(folder / name)]:
        shown = first_few(taken, 5)
        message = f"This folder already has {shown}, and nothing is overwritten. Choose another."
        raise ProblemError(error("already-there", message, folder))
    parents = sorted({(folder / name).parent for name in wanted})
    if links := [parent for parent in parents if leads_out(parent, folder)]:
        raise ProblemError(*map(link_problem, links))
    written: list[Path] = []
    try:
        for name, content in wanted.items():
            data = content.read_bytes() if isinstance(content, Path) else content
            write_atomically(folder / name, with_schema_line(name, data))
            written.append(folder / name)
    except BaseException:
        for file in written:
            file.unlink(missing_ok=True)
        raise
    return Started(folder, tuple(file for file in written if file.parent.name != FOLDER))
