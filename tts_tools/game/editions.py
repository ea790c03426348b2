"""Makes the edition of a game in one of its languages."""

from dataclasses import replace

from tts_tools.base.problems import ProblemError, error
from tts_tools.game.edition import Edition
from tts_tools.game.languages import language_code, language_name
from tts_tools.game.model import Card, Game
from tts_tools.game.translation import DESCRIPTION, FORMS, NAME, Phrase, Translation
from tts_tools.game.words import Words, shipped_language, shipped_words


def in_language(game: Game, language: str | None = None) -> Game:
    """The same game, to be made in `language`; with None, in its own. No file is read again."""
    known = game.edition
    code = _known_code(game, language) if language else known.languages[0]
    translation = known.translations.get(code) or Translation(code)
    edition = Edition(
        language=code,
        languages=known.languages,
        translations=known.translations,
        words=_words(translation),
        was_chosen=bool(language),
    )
    if edition.is_translation:
        name, description = (
            " ".join(_setting(game, translation, "name", NAME, game.name).split()),
            _setting(game, translation, "description", DESCRIPTION, game.settings.description),
        )
        cells = {c.id: own for c in game.cards if (own := translated_cells(c, translation))}
        lines = edition.words.lines
        usual = {h: lines.get(h) or lines.get(f"{h.capitalize()} (a column)") for h in game.columns}
        usual[game.name] = name  # The deck of every card is called after the game.
        words = edition.words.with_lines({line: text for line, text in usual.items() if text}, {})
        edition = replace(edition, words=words, cells=cells, name=name, description=description)
    return replace(game, edition=edition)


def means_all(language: str | None) -> bool:
    return (language or "").strip().lower() == "all"


def editions(game: Game, language: str | None) -> list[Game]:
    """What `--lang` asks for."""
    wanted = game.languages if means_all(language) else (language,)
    return [in_language(game, each) for each in wanted]


def as_translated(game: Game) -> Game:
    """A game whose own rows are the translated ones. It is for showing them, not for judging."""
    if not game.edition.is_translation:
        return game
    components = tuple(replace(c, cards=tuple(map(game.shown, c.cards))) for c in game.components)
    name, edition = game.edition.name or game.name, replace(game.edition, cells={})
    return replace(game, name=name, components=components, edition=edition)


def translated_cells(card: Card, translation: Translation) -> dict[str, str]:
    return {
        header: text
        for header in card.fields
        if (text := translated_cell(card, header, translation))
    }


def translated_cell(card: Card, header: str, translation: Translation) -> str:
    """A column beside the original goes before the translator's sheet."""
    column = translation.columns.get((card.component, header), "")
    if card.fields.get(column, "").strip():
        return card.fields[column]
    original = card.fields.get(header, "").strip()
    phrase = translation.phrases and original and translation.find(card.id, header, original)
    return phrase.text if isinstance(phrase, Phrase) else ""


def _known_code(game: Game, language: str) -> str:
    code = language_code(language)
    if code in game.languages:
        return str(code)
    alike = [known for known in game.languages if known.split("-")[0] == code]
    if len(alike) == 1:
        return alike[0]
    if code and not alike and shipped_language(code):
        return code
    has = ", ".join(map(language_name, game.languages))
    start = f" To start one, run: tts-tools translate --lang {code}" if code else ""
    message = f'The game has no language "{language}". It has {has}.{start}'
    raise ProblemError(error("unknown-language", message))


def _setting(game: Game, translation: Translation, key: str, column: str, original: str) -> str:
    tables = game.settings.languages.items()
    own = (
        getattr(table, key) for code, table in tables if language_code(code) == translation.language
    )
    phrase = translation.find("", column, original.strip())
    return next(own, "") or (phrase.text if phrase else "")


def _words(translation: Translation) -> Words:
    words = shipped_words(translation.language)
    lines, plurals = {}, {}
    for phrase in translation.phrases:
        if phrase.text and not phrase.is_cell and phrase.column not in (NAME, DESCRIPTION):
            lines[phrase.original] = phrase.text
            if phrase.is_plural:
                forms = tuple(form.strip() for form in phrase.text.split("|"))
                plurals[phrase.original.split(FORMS)[0]] = forms
    return words.with_lines(lines, plurals) if lines else words
