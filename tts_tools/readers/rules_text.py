"""The game's rules as its designer wrote them, in Markdown."""

from contextlib import suppress
from pathlib import Path

from tts_tools.base.file_names import safe_name
from tts_tools.base.problems import Problem, ProblemError, error
from tts_tools.base.reach import leads_out, link_problem
from tts_tools.base.text_files import read_decoded
from tts_tools.game.languages import language_code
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
    """In the edition's language, if there is one. Raises `ProblemError` if it cannot be used."""
    original = _original_file(game)
    return original and (_in_language(game, original) or original)


def lacks_own_rules(game: Game) -> Path | None:
    """The original rules, if they have no translation into the edition's language."""
    with suppress(ProblemError):  # `read_rules` reports it.
        if (original := _original_file(game)) and not _in_language(game, original):
            return original
    return None


def _in_language(game: Game, original: Path) -> Path | None:
    """`rules.de.md`, or one of its other spellings, such as `rules_de.md` and `Rules (de).md`."""
    stem = original.stem.lower()
    for file in sorted(original.parent.iterdir()) if game.edition.is_translation else ():
        tag = file.stem[len(stem) :].strip(" ._-()[]")
        is_alike = (
            file.stem.lower().startswith(stem) and file.suffix.lower() == original.suffix.lower()
        )
        if is_alike and language_code(tag) == game.language and file.is_file():
            if leads_out(file, game.folder):
                raise ProblemError(link_problem(file))
            return file
    return None


def _original_file(game: Game) -> Path | None:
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
