"""From a GAME argument to a `Game`: its settings, its spreadsheets and its decks."""

from dataclasses import dataclass, fields, replace
from pathlib import Path

from msgspec import structs

from tts_tools.base.files import file_problem, safe_name
from tts_tools.base.problems import ProblemError, error, warning
from tts_tools.game.cells import fold
from tts_tools.game.model import Deck, DeckEntry, Game, Roles
from tts_tools.game.settings import GameSettings
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.game.tomlfile import read_toml
from tts_tools.readers import limits, outside, sources
from tts_tools.readers.components import Gatherer
from tts_tools.readers.deck_list import CardIndex, read_list
from tts_tools.readers.grid import ReadingNotes, TextGrid, listed, quoted
from tts_tools.readers.guess.column_roles import SINGLE_ROLES
from tts_tools.readers.joining import Joined, join
from tts_tools.readers.tables import Shelf

_LIST_SUFFIXES = (".txt", ".dec", ".csv", ".tsv")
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

    def over(self, settings: SpreadsheetSettings) -> SpreadsheetSettings:
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "offline"}
        return structs.replace(settings, **{k: v for k, v in values.items() if v not in (None, ())})


def load_game(source: str | Path, options: ReadOptions = ReadOptions()) -> Game:
    """Read a game. Faults go in its `problems`; raises `ProblemError` if no card can be read."""
    try:
        return _Loader(sources.locate(source), options).load()
    except OSError as failure:
        raise ProblemError(file_problem(failure)) from None


def read_deck_list(path: Path, game: Game) -> Deck:
    """A deck of the game's cards. What is wrong with the file is in the deck's `problems`."""
    return read_list(path.absolute(), CardIndex(game.cards))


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
        for part in (part for group in groups for part in group.parts):
            self._take_notes(part.table.grid, named_tab=bool(part.settings.tab))
        try:
            if not groups:
                raise ProblemError()
            joined = join(groups, notes)
        except ProblemError as failure:
            raise ProblemError(*dict.fromkeys([*notes.problems, *failure.problems])) from None
        notes.choices += filter(None, (_roles_sentence(c.roles) for c in joined.components))
        title = self._title or shelf.title
        name = " ".join(settings.name.split()) or title or "cards"
        decks = self._decks(joined, name)
        return replace(
            game,
            name=name,
            key=safe_name(title, "cards"),
            components=joined.components,
            decks=decks,
            choices=tuple(dict.fromkeys(notes.choices)),
            problems=tuple(dict.fromkeys(notes.problems)),
        )

    def _settings(self, file: Path | None) -> GameSettings:
        settings, problems = read_toml(file, GameSettings) if file else (None, [])
        self._notes.problems += problems
        return settings or GameSettings()

    def _take_notes(self, grid: TextGrid, named_tab: bool) -> None:
        self._notes.problems += sorted(grid.notes.problems, key=lambda problem: problem.line or 0)
        if grid.notes.choices:
            file = grid.file.name if isinstance(grid.file, Path) else "the linked sheet"
            tab = f", tab {quoted(grid.tab)}" if grid.tab and named_tab else ""
            self._notes.choices.append(f"Read {file}{tab}: {'; '.join(grid.notes.choices)}.")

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
        return [path for path in files if path.suffix.lower() in _LIST_SUFFIXES]


def _roles_sentence(roles: Roles) -> str:
    found = [
        f"{role} {quoted(h)}" for role in reversed(SINGLE_ROLES) if (h := getattr(roles, role))
    ]
    found += [f"stats {listed(list(roles.stats))}"] if roles.stats else []
    found += [f"also {listed(list(roles.other))}"] if roles.other else []
    return f"Columns: {'; '.join(found)} (text_column and so on in game.toml)." if found else ""
