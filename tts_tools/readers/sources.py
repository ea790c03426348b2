"""Finds what a GAME argument means, and the spreadsheet in a game's folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from tts_tools.base.problems import ProblemError, error, listed, nearest
from tts_tools.base.resources import example_games
from tts_tools.game.cells import fold
from tts_tools.readers.formats.pictures import pictures_in
from tts_tools.readers.formats.spreadsheet import SUFFIXES
from tts_tools.readers.links import as_link

SETTINGS_FILE = "game.toml"


def find_games(names: Sequence[str]) -> list[str | Path]:
    """The games named; with none, the current folder's, else every game under ./cards."""
    if names:
        return list(dict.fromkeys(names))
    here, shelf = Path.cwd(), Path.cwd() / "cards"
    sheets = spreadsheets_in(here)
    if settings_file(here) or any(path.stem.lower() == "cards" for path in sheets):
        return [here]
    if shelf.is_dir() and (games := [p for p in sorted(shelf.iterdir()) if _is_game(p)]):
        return list(games)
    if sheets:
        return [here]
    message = (
        "There is no game in this folder. Name a spreadsheet, a game's folder or a Google Sheets "
        f"link, or try an example: {', '.join(example_games())}."
    )
    raise ProblemError(error("no-game", message, here))


def locate(source: str | Path) -> str | Path:
    """A web address, or the absolute path of a file or folder that exists."""
    if isinstance(source, str):
        if link := as_link(source):
            return link
        # PowerShell hands over "My game\" with its closing quote.
        source = source.strip().strip('"')
        if not source:
            raise ProblemError(error("no-game", "The game's name is empty. Name a spreadsheet."))
        example = example_games().get(source.lower())
        for folder in (Path(source), Path("cards", source)):
            if (example and _is_game(folder)) or (not _exists(Path(source)) and _is_game(folder)):
                return folder.absolute()
        if example and not Path(source).is_file():
            return example
    path = existing(Path.cwd(), str(source), list(example_games()))
    return path.parent if path.name.lower() == SETTINGS_FILE else path


def existing(folder: Path, typed: str, also_known: Sequence[str] = ()) -> Path:
    """The file that `typed` names from `folder`, with either kind of slash and in any case."""
    path = Path(os.path.normpath(folder / os.path.expanduser(typed)))  # noqa: PTH111
    if not _exists(path):
        path = Path(os.path.normpath(folder / typed.replace("\\", "/")))
    siblings = [] if _exists(path) or not _exists(path.parent) else _listing(path.parent)
    path = next((p for p in siblings if fold(p.name) == fold(path.name)), path)
    if not _exists(path):
        match = nearest(path.name, [*(sibling.name for sibling in siblings), *also_known])
        advice = f'Did you mean "{match}"?' if match else "Check the name and the folder."
        if also_known and not match and not path.suffix:
            advice += f" The examples are {', '.join(also_known)}."
        raise ProblemError(
            error("missing-file", f"There is no such file or folder. {advice}", path)
        )
    if path.name.startswith(("~$", ".~lock.")):
        message = (
            "This is the lock file of a spreadsheet that is open. Give the spreadsheet itself."
        )
        raise ProblemError(error("not-a-spreadsheet", message, path))
    if not path.is_file() and not path.is_dir():
        raise ProblemError(error("not-a-spreadsheet", "This is not a file or a folder.", path))
    return path


def settings_file(folder: Path) -> Path | None:
    """Notepad adds .txt to the name, and Explorer then hides it."""
    files = {path.name.lower(): path for path in _listing(folder)}
    found = files.get(SETTINGS_FILE) or files.get(f"{SETTINGS_FILE}.txt")
    return found if found and found.is_file() else None


def spreadsheets_in(folder: Path) -> list[Path]:
    return [path for path in user_files(folder) if path.suffix.lower() in SUFFIXES]


def user_files(folder: Path) -> list[Path]:
    """A folder's files, without the hidden ones and the lock files of open programs."""
    return [p for p in _listing(folder) if not p.name.startswith((".", "~")) and p.is_file()]


def default_sources(folder: Path) -> list[Path]:
    """`cards.*`, else every spreadsheet, else the folder itself if it holds pictures."""
    sheets = spreadsheets_in(folder)
    main = [path for path in sheets if path.stem.lower() == "cards"]
    if len(main) > 1:
        message = (
            f"There are several spreadsheets here: {listed([path.name for path in main])}. "
            f'Name one, or say in game.toml, under [spreadsheet]: file = "{main[0].name}" '
            "(or a list of them)."
        )
        raise ProblemError(error("several-spreadsheets", message, folder))
    if sheets or pictures_in(folder):
        return main or sheets or [folder]
    message = (
        "There is no spreadsheet in this folder. Add cards.csv or cards.xlsx, or give its place "
        "in game.toml, as file under [spreadsheet]."
    )
    deeper = (path for path in folder.glob("[!.]*/[!.~]*") if path.suffix.lower() in SUFFIXES)
    if names := sorted(path.relative_to(folder).as_posix() for path in deeper):
        message += f" The folders in it have {listed(names)}."
    raise ProblemError(error("missing-file", message, folder))


def _is_game(folder: Path) -> bool:
    return _exists(folder) and bool(settings_file(folder) or spreadsheets_in(folder))


def _listing(folder: Path) -> list[Path]:
    return sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else []


def _exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise for a name that is too long."""
    return os.path.exists(path)  # noqa: PTH110
