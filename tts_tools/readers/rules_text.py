"""The game's rules as its designer wrote them, in Markdown."""

from pathlib import Path

from tts_tools.base.files import leads_out, safe_name
from tts_tools.base.problems import Problem, ProblemError, error
from tts_tools.base.text_files import read_decoded
from tts_tools.game.model import Game
from tts_tools.game.tomlfile import key_line

MAX_RULES_BYTES = 200_000


def read_rules(game: Game) -> tuple[str, list[Problem]]:
    """The text of the game's rules, or nothing, and warnings. Raises `ProblemError`."""
    file = rules_file(game)
    if file is None:
        return "", []
    if file.stat().st_size > MAX_RULES_BYTES:
        message = (
            f"The rules are over the limit of {MAX_RULES_BYTES // 1000} kB. "
            "Write a shorter file, and name it with `rules` under [table]."
        )
        raise ProblemError(error("too-large", message, file))
    read = read_decoded(file)
    return read.text, list(read.warnings(file))


def rules_file(game: Game) -> Path | None:
    """Raises `ProblemError` if the settings name a file that cannot be used."""
    # The folder around a bare spreadsheet may be anything, such as Downloads.
    if game.settings_file is None and game.key != safe_name(game.folder.name):
        return None
    name = game.settings.table.rules.replace("\\", "/")
    usual = sorted(game.folder.glob("[Rr][Uu][Ll][Ee][Ss].[Mm][Dd]"))
    if not name and not (usual and game.is_playable):
        return None
    file = game.folder / name if name else usual[0]
    # The save is published, so it must not pick up a private file from elsewhere.
    if "\0" not in name and leads_out(file, game.folder):
        cause = "is outside the game's folder. Move the file into it."
    elif not file.is_file():
        cause = "is not a file. Correct the name, or leave `rules` out."
    else:
        return file
    settings = game.settings_file
    line = key_line(settings, "table", "rules")
    raise ProblemError(error("table", f'The rules: "{name or file.name}" {cause}', settings, line))
