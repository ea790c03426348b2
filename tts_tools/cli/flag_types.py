"""The kinds of value that flags take, with refusals in plain words."""

import math
from pathlib import Path
from typing import Any

import click

FILE = click.Path(readable=False, path_type=Path)
"""Whoever reads it reports a missing or unreadable one, as a problem."""


class Folder(click.Path):
    def __init__(self, *, exists: bool = False) -> None:
        super().__init__(file_okay=False, readable=False, path_type=Path)
        self._must_exist = exists

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        # Windows shells turn the end of "C:\My folder\" into a quotation mark.
        path = Path(str(value).removesuffix('"'))
        try:
            is_file, is_folder = path.is_file(), path.is_dir()
        except OSError:
            return path  # Reported, with its cause, when it is used.
        if is_file:
            self.fail(f'"{path}" is a file. Name a folder.', param, ctx)
        if self._must_exist and not is_folder:
            self.fail(f'There is no folder "{path}".', param, ctx)
        if not is_folder and path.suffix.lower() in (".pdf", ".json", ".zip", ".xlsx", ".csv"):
            self.fail(
                f'"{path}" looks like a file. Name a folder; its files name themselves.', param, ctx
            )
        return path


class OutputFolder(Folder):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        from tts_tools.base.reach import leads_out

        path = super().convert(value, param, ctx)
        # The default is no choice of the user's, and may have come with a stranger's game.
        if param and value == param.default and leads_out(path, Path.cwd()):
            message = f'"{path}" is a link to another folder. Delete it, or name that folder.'
            self.fail(message, param, ctx)
        return path


class Millimetres(click.types.FloatParamType):
    """Takes `1,5` and `3mm` too."""

    name = "millimetres"

    def __init__(self, least: float, most: float) -> None:
        self._least, self._most = least, most

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            length = float(str(value).lower().removesuffix("mm").replace(",", "."))
        except ValueError:
            length = math.nan
        if not self._least <= length <= self._most:
            self.fail(f"Give millimetres, from {self._least} to {self._most}.", param, ctx)
        return length


def one_of(*words: str) -> "click.Choice[str]":
    return click.Choice(words, case_sensitive=False)
