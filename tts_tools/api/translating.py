"""`translate`."""

from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.files import write_atomically
from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.problems import ProblemError, error, has_errors
from tts_tools.compile.translatable import original_lines
from tts_tools.game.editions import in_language
from tts_tools.game.languages import language_code
from tts_tools.game.model import Game
from tts_tools.game.translation import CHANGED, DESCRIPTION, FOLDER, NAME, Phrase, Translation
from tts_tools.game.words import shipped_language, tool_lines
from tts_tools.luatools.bundle import game_modules
from tts_tools.render import Renderer
from tts_tools.starter.translation_sheet import UNUSED, cell_rows, encoded, updated

_WRITTEN = (".xlsx", ".csv", ".tsv")


@dataclass(frozen=True, slots=True)
class TranslationSheet:
    language: str
    file: Path
    rows: int
    untranslated: int
    changed: int
    """Translations whose original has changed."""
    unused: int
    backup: Path | None
    """The sheet as it was."""


def translate(
    game: Game, language: str, *, csv: bool = False, tool_words: bool = False
) -> TranslationSheet:
    """Write `translations/<language>.xlsx` for a translator to fill in, or bring it up to date.

    With `csv`, a new one is CSV. With `tool_words`, it also lists the tool's own lines.
    """
    code = _code(language)
    translation = game.edition.translations.get(code) or Translation(code)
    file = translation.file or game.folder / FOLDER / f"{code}.{'csv' if csv else 'xlsx'}"
    _check(game, translation, file)
    renderer, wanted = Renderer(in_language(game)), []
    if code != game.languages[0]:
        named = game.settings.languages.items()
        given = next((table for key, table in named if language_code(key) == code), None)
        settled = {NAME: given.name, DESCRIPTION: given.description} if given else {}
        lines = original_lines(renderer, game_modules(game.folder))
        wanted = [
            *cell_rows(renderer, translation),
            *(p for p in lines if not settled.get(p.column)),
        ]
    wanted += _tool_rows(
        translation, wanted, tool_words or not wanted or not shipped_language(code)
    )
    rows, backup = list(updated(wanted, translation)), None
    if [*map(_content, rows)] != [*map(_content, translation.phrases)] or not translation.file:
        if translation.file:
            backup = file.parent / BOOKKEEPING / f"before-{file.name}"
            write_atomically(backup, file.read_bytes())
        write_atomically(file, encoded(rows, translation.more_headers, file.suffix.lower()))
    given_lines = (
        in_language(game, code).tr.lines if code in game.languages or shipped_language(code) else {}
    )
    blank = (row for row in rows[: len(wanted)] if not row.text and row.column != NAME)
    is_shipped = bool(shipped_language(code))
    return TranslationSheet(
        language=code,
        file=file,
        rows=len(wanted),
        untranslated=sum(
            row.is_cell
            or not ((is_shipped and row.column == "(tool)") or row.original in given_lines)
            for row in blank
        ),
        changed=sum(row.note.startswith(CHANGED) for row in rows),
        unused=sum(row.note.startswith(UNUSED) for row in rows),
        backup=backup,
    )


def _content(row: Phrase) -> tuple[str, ...]:
    return row.card, row.column, row.original, row.text, row.note


def _code(language: str) -> str:
    if code := language_code(language):
        return code
    message = f'"{language}" is no language. Give its code, such as de, ko or pt-BR.'
    raise ProblemError(error("unknown-language", message))


def _check(game: Game, translation: Translation, file: Path) -> None:
    """A sheet is only rewritten when all of it, and all of the game, has been read."""
    doubts = [p for p in translation.problems if p.level == "error" or p.code == "encoding"]
    if doubts or has_errors(game.problems):
        message = "The sheet is left as it is until the above is put right."
        raise ProblemError(*game.problems, *doubts, error("translation-sheet", message, file))
    if not game.from_folder:
        message = (
            "A translator's sheet belongs to a game's folder. Make one with `tts-tools new "
            f'my-game --from FILE`, or add columns such as "Text ({translation.language})".'
        )
    elif game.is_example:
        message = 'This example ships with the tool. Copy it first, with "tts-tools new".'
    elif file.suffix.lower() not in _WRITTEN:
        message = f"{file.name} can be read, but not brought up to date. Save it as .xlsx instead."
    else:
        return
    raise ProblemError(error("translation-sheet", message, game.folder))


def _tool_rows(translation: Translation, own: list[Phrase], every: bool) -> list[Phrase]:
    """All of the tool's lines, or only those that the sheet has already."""
    taken = {row.original for row in own if not row.is_cell}
    present = {row.original for row in translation.phrases if not row.is_cell}
    lines = (line for line in tool_lines() if line not in taken and (every or line in present))
    return [Phrase("", "(tool)", line) for line in lines]
