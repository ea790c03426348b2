"""The lint, for those who test their Lua from Python."""

from pathlib import Path

from tts_tools.base.problems import Problem
from tts_tools.base.text_files import read_text
from tts_tools.luatools.lint import lint, lint_modules

__all__ = ["lint", "lint_folder"]


def lint_folder(folder: Path) -> list[Problem]:
    """The problems of the modules in a folder, which are taken to be bundled into one script."""
    files = sorted(path for path in folder.rglob("[!.]*.lua") if path.is_file())
    return lint_modules({file: read_text(file) for file in files})
