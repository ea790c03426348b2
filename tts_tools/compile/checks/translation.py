"""What is missing from a translation, and what in it has fallen behind the original."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tts_tools.base.problems import Problem, listed, plural, quoted, warning
from tts_tools.compile.translatable import original_cells, original_lines
from tts_tools.game.cells import fold
from tts_tools.game.languages import UNSTATED, language_name
from tts_tools.game.model import Card, Game
from tts_tools.game.styled import as_typed
from tts_tools.game.translation import CHANGED, DESCRIPTION, FORMS, NAME, Phrase, Translation
from tts_tools.game.words import PLACEHOLDER, shipped_language, tool_lines
from tts_tools.luatools.bundle import Module
from tts_tools.readers.deck_list import CardIndex
from tts_tools.readers.guess.cell_kinds import is_picture
from tts_tools.readers.rules_text import lacks_own_rules
from tts_tools.render import Renderer

_ICON = re.compile(r"\{[^{}]+\}|[\U0001f000-\U0001faff\u2600-\u27bf]")
_TAG = re.compile(r"<[^<>]*>")
_NUMBER = re.compile(r"(?:(?<![0-9])([-+−–]))?([0-9]+(?:[.,][0-9]+)*)")
# Many languages write a figure where English has a word.
_SPELT = {
    "1": "a an one once another each any alone single first",
    "2": "two twice both double second pair",
    "3": "three third",
    **{str(n): word for n, word in enumerate(("four", "five", "six", "seven", "eight"), 4)},
    "9": "nine",
    "10": "ten",
}


def in_this_language(game: Game, problem: Problem) -> Problem:
    if not game.edition.is_translation:
        return problem
    return replace(problem, message=f"In {language_name(game.language)}: {problem.message}")


def check_translation(renderer: Renderer, modules: Mapping[str, Module]) -> list[Problem]:
    game = renderer.game
    translation = game.edition.translations.get(game.language) or Translation(game.language)
    found = [
        *translation.problems,
        *_faulty_lines(game, translation),
    ]
    found += _untranslated_tool(game, translation)
    if game.language not in game.languages:
        message = f"Only the tool's own words are translated. {_how(game)}"
        found.append(warning("untranslated", message))
    elif game.edition.is_translation:
        found += _untranslated(renderer, modules, translation)
        found += (p for card in game.rows_in_play for p in _faulty_cells(game, card, translation))
        found += _taken_names(game)
    return [in_this_language(game, problem) for problem in found]


def _how(game: Game) -> str:
    return f"`tts-tools translate --lang {game.language}` writes a sheet to fill in."


def _untranslated_tool(game: Game, translation: Translation) -> Iterator[Problem]:
    if game.language == UNSTATED or shipped_language(game.language):
        return
    if missing := [line for line in tool_lines() if not _has(game, line)]:
        message = (
            f"{plural(len(missing), 'line')} of the tool's own, such as {quoted(missing[0])}, "
            f"will be in English. {_how(game)}"
        )
        yield warning("untranslated", message, translation.file)


def _has(game: Game, line: str) -> bool:
    return line in game.tr.lines or (FORMS in line and line.split(FORMS)[0] in game.tr.plurals)


def _untranslated(
    renderer: Renderer, modules: Mapping[str, Module], translation: Translation
) -> Iterator[Problem]:
    game = renderer.game
    lines = [
        line.original
        for line in original_lines(renderer, modules)
        if line.column != NAME
        and not (
            game.edition.description if line.column == DESCRIPTION else _has(game, line.original)
        )
    ]
    if lines:
        message = f"Not translated, so shown as written: {listed(lines)}. {_how(game)}"
        yield warning("untranslated", message, translation.file or game.settings_file)
    if rules := lacks_own_rules(game):
        message = f"The rules are not translated. Write {rules.stem}.{game.language}{rules.suffix}."
        yield warning("untranslated", message, rules)
    missing: dict[Card, list[str]] = {}
    for card, header in original_cells(renderer):
        if header not in game.edition.cells.get(card.id, ()):
            missing.setdefault(card, []).append(header)
    for card, headers in missing.items():
        message = f"Not translated, so shown as written: {listed(headers)}."
        yield card.blame(warning("untranslated", message))


def _faulty_cells(game: Game, card: Card, translation: Translation) -> Iterator[Problem]:
    for header, text in game.edition.cells.get(card.id, {}).items():
        original = card.fields[header].strip()
        beside = card.fields.get(translation.columns.get((card.component, header), ""), "").strip()
        row = None if beside else translation.find(card.id, header, original)
        if not original:
            code, fault = "translation-differs", "The original is blank. Clear the translation."
        elif not is_picture(text) and (fault := _difference(as_typed(original), as_typed(text))):
            code = "translation-differs"
        elif row and (fault := _staleness(row, original)):
            code = "stale-translation"
        else:
            continue
        problem = card.blame(warning(code, f"{quoted(header)}: {fault}"))
        yield replace(problem, file=translation.file, line=row.line) if row else problem


def _staleness(row: Phrase, original: str) -> str:
    if fold(row.original) != fold(original):
        return (
            f"The original has changed to {quoted(original, 80)}. Bring the sheet up to date with "
            "`tts-tools translate`, and check the translation."
        )
    if row.note.startswith(CHANGED):
        return "The original has changed. Check the translation, and then clear its Note."
    return ""


def _difference(original: str, text: str) -> str:
    """A sentence on the numbers or icons that only one of the two has."""
    icons, own_icons = (Counter(map(fold, _ICON.findall(each))) for each in (original, text))
    (numbers, signs), (own_numbers, own_signs) = _numbers(original), _numbers(text)
    words = set(re.findall(r"[a-z]+", original.lower()))
    added = (n for n in own_numbers - numbers if words.isdisjoint(_SPELT.get(n, "").split()))
    flipped = sorted(
        s for s in signs - own_signs if f"{'-+'[s[0] == '-']}{s[1:]}" in own_signs - signs
    )
    lost, extra = [*(numbers - own_numbers), *flipped, *(icons - own_icons)], [*added]
    extra += own_icons - icons
    parts = [f"lacks the original's {', '.join(lost)}"] * bool(lost)
    parts += [f"has {', '.join(extra)} where the original has not"] * bool(extra)
    return f"The translation {', and '.join(parts)}. See which is out of date." if parts else ""


def _numbers(text: str) -> tuple[Counter[str], set[str]]:
    """With a decimal point or a comma alike; and those that have a sign, with it."""
    found = _NUMBER.findall(unicodedata.normalize("NFKC", _TAG.sub(" ", _ICON.sub(" ", text))))
    signed = {f"{'+' if sign == '+' else '-'}{digits}" for sign, digits in found if sign}
    return Counter(digits.replace(",", ".") for _, digits in found), signed


def _faulty_lines(game: Game, translation: Translation) -> Iterator[Problem]:
    for row in translation.phrases:
        if row.text and not row.is_cell and (fault := _line_fault(game, row)):
            message = f"{quoted(row.original)}: {fault}"
            yield warning("translation-differs", message, translation.file, row.line)


def _line_fault(game: Game, row: Phrase) -> str:
    if row.column == DESCRIPTION:
        return _staleness(row, game.settings.description)
    wanted, given = (set(PLACEHOLDER.findall(text)) for text in (row.original, row.text))
    if strange := sorted(given - wanted):
        return f"The original has no {{{strange[0]}}}. Leave what is in braces untranslated."
    if lost := sorted(wanted - given - {"n"}):
        return f"The translation lacks {{{lost[0]}}}. Put it back, untranslated."
    forms, needed = row.text.count("|") + 1, len(set(game.tr.forms))
    if row.is_plural and forms not in (1, needed):
        return f'It has {forms} plural forms, and this language has {needed}. Part them with "|".'
    return ""


def _taken_names(game: Game) -> Iterator[Problem]:
    index = CardIndex(game.cards)
    for card in game.playing_cards:
        name = game.shown(card).label
        if (other := index.get(name)) and other.id != card.id:
            message = (
                f"In deck lists, its name {quoted(name)} means {quoted(other.label)} (row "
                f"{other.line}). Translate one of them differently."
            )
            yield card.blame(warning("shadowed-name", message))
