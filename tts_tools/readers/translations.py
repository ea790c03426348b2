"""Finds a game's languages: in its columns, its settings and its translators' sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tts_tools.base.files import file_problem
from tts_tools.base.problems import Problem, ProblemError, error, listed, warning
from tts_tools.game.cells import fold
from tts_tools.game.edition import Edition
from tts_tools.game.editions import translated_cell
from tts_tools.game.languages import UNSTATED, is_well_known, language_code, language_name
from tts_tools.game.model import Card, Component
from tts_tools.game.settings import GameSettings
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.game.tomlfile import key_line
from tts_tools.game.translation import FOLDER, HEADERS, Phrase, Translation
from tts_tools.game.words import ENGLISH
from tts_tools.readers import sources
from tts_tools.readers.formats.spreadsheet import read_grids
from tts_tools.readers.grid import GridRow
from tts_tools.readers.guess.translated_columns import translated_columns

FORMULA_STARTS = ("=", "+", "-", "@", "'")
"""A text file has an apostrophe before these, or a spreadsheet program would work the cell out."""
Columns = dict[str, dict[tuple[str, str], str]]


def read_languages(
    folder: Path | None,
    settings: GameSettings,
    settings_file: Path | None,
    components: Sequence[Component],
    problems: list[Problem],
) -> Edition:
    """With no words or cells yet: `in_language` adds those."""
    stated = dict(_stated(settings, settings_file, problems))
    own = stated.pop(None, "")
    columns, originals = _columns(components)
    if len(firsts := list(dict.fromkeys(filter(None, [*originals, own])))) > 1:
        one, other = map(language_name, firsts[:2])
        message = (
            f"The first columns are in {one}, so the game is taken to be written in that, and not "
            f"in {other}. In every table, put the columns of the game's own language first."
        )
        problems.append(warning("own-language", message, settings_file))
    own = next(iter(firsts), UNSTATED if ENGLISH in columns else ENGLISH)
    if own == UNSTATED:
        message = (
            f"{listed(columns[ENGLISH].values())} translates into English, so say what the "
            'game is written in. At the top of game.toml, write such as: language = "ko"'
        )
        problems.append(warning("own-language", message, settings_file))
    files = _sheet_files(folder, problems) if folder else {}
    others = sorted({*columns, *files, *stated.values()} - {own})
    translations = {
        code: _read_sheet(Translation(code, columns.get(code, {}), files.get(code)))
        for code in (own, *others)
    }
    return Edition(own, (own, *others), translations)


def language_sentences(edition: Edition) -> Iterator[str]:
    """Which columns were taken for translations."""
    for code, translation in edition.translations.items():
        if headers := list(dict.fromkeys(translation.columns.values())):
            yield f"In {language_name(code)}: {listed(headers)} (--lang {code})."


def with_translated_names(
    components: Sequence[Component], edition: Edition
) -> tuple[Component, ...]:
    """So that a deck list may name cards in any language."""
    others = [edition.translations[code] for code in edition.languages[1:]]

    def named(card: Card, header: str) -> Card:
        names = (" ".join(translated_cell(card, header, each).split()) for each in others)
        labels = (replace(card, name=name).label for name in names if name)
        return replace(card, translated_names=tuple(dict.fromkeys(labels)))

    return tuple(
        replace(each, cards=tuple(named(card, each.roles.name) for card in each.cards))
        if others and each.roles.name
        else each
        for each in components
    )


def _stated(
    settings: GameSettings, file: Path | None, problems: list[Problem]
) -> Iterator[tuple[str | None, str]]:
    """The game's own language under None, and those of `[languages]` under their keys."""
    for key, text in [(None, settings.language), *((key, key) for key in settings.languages)]:
        if code := language_code(text):
            yield key, code
        elif text:
            line = key_line(file, "languages", key) if key else key_line(file, "language")
            message = f'"{text}" is no language. Write its code, such as de, ko or pt-BR.'
            problems.append(error("unknown-language", message, file, line))


def _columns(components: Sequence[Component]) -> tuple[Columns, list[str]]:
    """By language; and the languages of the originals whose headers name one."""
    columns: Columns = {}
    originals = []
    for component in components:

        def cells(header: str, cards: Sequence[Card] = component.cards) -> Iterator[str]:
            return (card.fields.get(header, "") for card in cards)

        found = translated_columns(component.columns, cells)
        for header, (original, code) in found.items():
            if header == original:
                originals.append(code)
            else:
                columns.setdefault(code, {})[component.name, original] = header
    return columns, originals


def _sheet_files(folder: Path, problems: list[Problem]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    inner = (path for path in sorted(folder.iterdir()) if path.name.lower() == FOLDER)
    for file in (file for each in inner for file in sources.spreadsheets_in(each)):
        code = language_code(file.stem)
        if code is None or not (is_well_known(code) or code == file.stem):
            message = "This is not read. Name it after its language's code alone, as in de.xlsx."
            problems.append(warning("unknown-language", message, file))
        elif files.setdefault(code, file) != file:
            message = (
                f'This is not read, as "{files[code].name}" is {language_name(code)} too. Keep one.'
            )
            problems.append(warning("repeated-language", message, file))
    return files


def _read_sheet(translation: Translation) -> Translation:
    if (file := translation.file) is None:
        return translation
    try:
        with file.open("rb") as stream:
            grid = read_grids(stream, file, SpreadsheetSettings())[0]
    except ProblemError as failure:
        return replace(translation, problems=failure.problems)
    except OSError as failure:
        return replace(translation, problems=(file_problem(failure),))
    wanted = list(map(fold, HEADERS))
    head = next((row for row in grid.rows if {*wanted[:4]} <= {*map(fold, row.cells)}), None)
    if head is None:
        message = f"No row has the headers {', '.join(HEADERS[:4])}. Put them back, in English."
        return replace(translation, problems=(error("translation-sheet", message, file),))
    folded = list(map(fold, head.cells))
    width = max(len(row.cells) for row in grid.rows)
    ours = [folded.index(header) if header in folded else width for header in wanted]
    more = [column for column in range(width) if column not in ours]

    def phrase(row: GridRow) -> Phrase:
        card, column, original, text, note = (_unguarded(row.cell(at)) for at in ours)
        extra = tuple(_unguarded(row.cell(at)) for at in more)
        return Phrase(card, column, original, text, note, row.number, extra)

    for row, column in grid.oddities:
        if column == ours[3]:
            message = "The translation became a date or a formula. Put an apostrophe before it."
            grid.report("warning", "translation-sheet", message, row)
    return replace(
        translation,
        phrases=tuple(phrase(row) for row in grid.rows if row is not head),
        more_headers=tuple(map(head.cell, more)),
        problems=tuple(grid.notes.problems),
    )


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell
