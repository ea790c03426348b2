"""Pictures and fonts that are dropped on the page. They are added, and never replace a file."""

from pathlib import Path, PureWindowsPath

from tts_tools.base.file_names import safe_name
from tts_tools.base.files import write_atomically
from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.render.fonts import FONT_SUFFIXES, read_family
from tts_tools.workbench.describing import Json
from tts_tools.workbench.editing.game_files import GameFiles, content_of, refusal


def plain_name(name: str) -> Path:
    """The last part of a name that a browser sent, as one that every system accepts."""
    sent = PureWindowsPath(name)
    return Path(safe_name(sent.stem) + (f".{safe_name(sent.suffix)}" if sent.suffix else ""))


def add_file(files: GameFiles, name: str, data: bytes) -> Json:
    given = plain_name(name)
    is_font = given.suffix.lower() in FONT_SUFFIXES
    if not is_font and given.suffix.lower() not in PICTURE_SUFFIXES:
        kinds = ", ".join((*PICTURE_SUFFIXES, *FONT_SUFFIXES))
        raise refusal(f'"{given}" is neither a picture nor a font. These are taken: {kinds}.')
    folder = files.folder / ("fonts" if is_font else "art")
    path, number = folder / given, 1
    files.check_inside(path)
    while (path.exists() or path.is_symlink()) and content_of(path) != data:
        number += 1
        path = folder / f"{given.stem}-{number}{given.suffix}"
    is_new = not path.exists()
    if is_new:
        write_atomically(path, data)
    added = {"path": path.relative_to(files.folder).as_posix(), "renamed": number > 1}
    if not is_font:
        return added
    try:
        return added | {"font": read_family(path).name}
    except ValueError as failure:
        if is_new:
            path.unlink()
        raise refusal(str(failure)) from None
