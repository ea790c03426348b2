"""What lies within reach of a folder: no link that leads out, but the trusted picture folders."""

import os
from pathlib import Path

from tts_tools.base.problems import Problem, error


def leads_out(path: Path, folder: Path) -> bool:
    """Whether `path` really lies outside `folder`, by `..`, a symbolic link or a junction.

    A folder may come from a stranger, and must not bring the user's other files within reach.
    """
    return not real_path(path).is_relative_to(real_path(folder))


def real_path(path: Path) -> Path:
    # Unlike `Path.resolve`, this does not raise for a link that points at itself.
    real = os.path.realpath(path)
    # Windows leaves its prefix on a very long path, and on one that another process is making.
    return Path(real.replace("\\\\?\\UNC\\", "\\\\", 1).removeprefix("\\\\?\\"))


def link_problem(path: Path) -> Problem:
    """For a path that `leads_out`."""
    message = (
        f'This is a link to "{real_path(path)}", and links that lead out of a folder are '
        "not followed. Delete the link, or put a real copy in its place."
    )
    return error("link-leads-out", message, path)


def picture_folders() -> list[Path]:
    """The folders outside any game from which the user lets pictures come."""
    listed = os.environ.get("TTS_TOOLS_PICTURE_FOLDERS", "").split(os.pathsep)
    return [Path(folder) for folder in listed if folder]
