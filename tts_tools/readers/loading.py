"""From a GAME argument to a `Game`: its settings, its spreadsheets and its decks."""

from dataclasses import dataclass, fields, replace
from pathlib import Path

from msgspec import structs

from tts_tools.base.file_names import safe_name
from tts_tools.base.files import file_problem
from tts_tools.base.problems import ProblemError, error, quoted, warning
from tts_tools.game.cells import fold
from tts_tools.game.editions import in_language
from tts_tools.game.model import Deck, DeckEntry, Game
from tts_tools.game.settings import GameSettings
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.game.tomlfile import read_toml
from tts_tools.readers import limits, outside, sources, telling
from tts_tools.readers.components import Gatherer
from tts_tools.readers.deck_list import LIST_SUFFIXES, CardIndex, read_list
from tts_tools.readers.grid import ReadingNotes
from tts_tools.readers.joining import Joined, join
from tts_tools.readers.spoilt_use import weighed
from tts_tools.readers.tables import Shelf
from tts_tools.readers.translations import language_sentences, read_languages, with_translated_names

_DOCUMENT_SUFFIXES = (".rtf", ".doc", ".docx", ".odt", ".xlsx", ".ods", ".xls")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the command line says about reading. It goes before the same keys in game.toml."""

    tab: str | tuple[str, ...] = ()
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None
    name_column: str | None = None
    count_column: str | None = None
    deck_columns: tuple[str, ...] = ()
    date_columns: tuple[str, ...] = ()
    offline: bool = False
    """Read a linked sheet from its saved copy."""
    skip: tuple[str, ...] = ()
    unnamed_rows: str | None = None
    lang: str | None = None
    """The language to make the game in. Left out, its own."""

    def spreadsheet_keys(self) -> dict[str, object]:
        """Those given that are also keys of `[spreadsheet]`."""
        keys = (f.name for f in fields(self) if f.name in SpreadsheetSettings.__struct_fields__)
        return {key: value for key in keys if (value := getattr(self, key)) not in (None, ())}

    def over(self, settings: SpreadsheetSettings) -> SpreadsheetSettings:
        return structs.replace(settings, **self.spreadsheet_keys())


def load_game(source: str | Path, options: ReadOptions = ReadOptions()) -> Game:
    """Read a game. Faults go in its `problems`; raises `ProblemError` if no card can be read."""
    try:
        return in_language(_Loader(sources.locate(source), options).load(), options.lang)
    except OSError as failure:
        raise ProblemError(file_problem(failure)) from None


class _Loader:
    def __init__(self, place: str | Path, options: ReadOptions) -> None:
        self._place = place
        self._options = options
        self._notes = ReadingNotes()
        self._is_folder = isinstance(place, Path) and place.is_dir()
        if isinstance(place, Path):
            self._folder = place if self._is_folder else place.parent
            self._title = place.name if self._is_folder else place.stem
        else:
            self._folder, self._title = Path.cwd(), ""

    def load(self) -> Game:
        notes = self._notes
        notes.problems += outside.check_links(self._folder, is_game_folder=self._is_folder)
        settings_file = sources.settings_file(self._folder) if self._is_folder else None
        settings = self._settings(settings_file)
        game = Game(
            "", "", self._folder, settings, settings_file, (), (), from_folder=self._is_folder
        )
        shelf = Shelf(self._folder, notes, self._options.offline)
        groups = Gatherer(game, self._place, shelf, self._options.over, notes).groups()
        parts = [part for group in groups for part in group.parts]
        left_out = telling.really_left_out(notes.left_out, parts)
        notes.problems += telling.problems_of(groups)
        notes.problems += telling.slots_doubt(parts)
        if not any(entry.tab or entry.file for entry in settings.components):
            notes.problems += telling.table_doubts(left_out)
        try:
            if not groups:
                raise ProblemError()
            joined = join(groups, notes)
        except ProblemError as failure:
            raise ProblemError(*dict.fromkeys([*notes.problems, *failure.problems])) from None
        folder = self._folder if self._is_folder else None
        edition = read_languages(folder, settings, settings_file, joined.components, notes.problems)
        joined = replace(joined, components=with_translated_names(joined.components, edition))
        choices = [*shelf.from_outside, *telling.choices(parts, joined.components)]
        choices += [telling.left_out_sentence(left_out)] if left_out else []
        summary = (*shelf.from_outside, *telling.summary(joined.components, left_out))
        choices += (told := list(language_sentences(edition)))
        summary += tuple(told)
        title = self._title or shelf.title
        name = " ".join(settings.name.split()) or title or "cards"
        decks = self._decks(joined, name)
        game = replace(
            game,
            name=name,
            key=safe_name(title, "cards"),
            components=joined.components,
            decks=decks,
            edition=edition,
            choices=tuple(dict.fromkeys(choices)),
            summary=tuple(dict.fromkeys(summary)),
            left_out=left_out,
            problems=tuple(dict.fromkeys(notes.problems)),
        )
        return replace(game, problems=tuple(weighed(game, parts)))

    def _settings(self, file: Path | None) -> GameSettings:
        settings, problems = read_toml(file, GameSettings) if file else (None, [])
        self._notes.problems += problems
        return settings or GameSettings()

    def _decks(self, joined: Joined, name: str) -> tuple[Deck, ...]:
        problems = self._notes.problems
        decks = list(joined.decks)
        cards = [c for part in joined.components if part.type == "card" for c in part.cards]
        if files := self._deck_files():
            index = CardIndex(cards)
            decks += (read_list(path, index) for path in files)
        problems += (problem for deck in decks for problem in deck.problems)
        if cards and not decks:
            entries = tuple(DeckEntry(c, c.count, line=c.line) for c in cards if c.count)
            if not entries:
                message = "Every card has a count of 0, so there is nothing to make. Raise one."
                problems.append(error("no-cards", message, cards[0].file))
            return (Deck(name, entries, cards[0].file, implicit=True),)
        seen: set[str] = set()
        for deck in decks:
            if fold(deck.name) in seen:
                message = f"Two decks are called {quoted(deck.name)}. Rename one."
                problems.append(error("repeated-deck", message, deck.file))
            seen.add(fold(deck.name))
        if (copies := sum(e.count for deck in decks for e in deck.entries)) > limits.MAX_COPIES:
            message = f"The decks hold {copies:,} cards, and the limit is {limits.MAX_COPIES:,}."
            raise ProblemError(*problems, error("too-large", message, self._folder))
        return tuple(decks)

    def _deck_files(self) -> list[Path]:
        folders = self._folder.iterdir() if self._is_folder else ()
        named = sorted(folder for folder in folders if folder.name.lower() == "decks")
        files = [path for folder in named for path in sources.user_files(folder)]
        for path in files:
            if path.suffix.lower() in _DOCUMENT_SUFFIXES:
                message = "This is not read as a deck list. Save it as plain text (.txt)."
                self._notes.problems.append(warning("not-text", message, path))
        return [path for path in files if path.suffix.lower() in LIST_SUFFIXES]
