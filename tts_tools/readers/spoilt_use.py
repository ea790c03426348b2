"""A spoilt cell is an error where it is shown or used, and a warning where it is not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tts_tools.base.problems import Problem
from tts_tools.base.reach import leads_out
from tts_tools.game.cells import fold
from tts_tools.game.column_names import normal_name
from tts_tools.game.expressions import ROLE_NAMES
from tts_tools.game.model import Component, Game
from tts_tools.readers.sheet_cards import SheetCards

_NAMING_COLUMNS = ("layouts/**/*.toml", "lua/**/*.lua", "templates/**/*.j2", "bot.lua")
_BORROWS_A_LOOK = re.compile(r"auto_|extends|face *=")
_LISTS_OF_COLUMNS = re.compile(r"^\s*(#.*|\w+_columns? *=.*)", re.M)


def weighed(game: Game, parts: Sequence[SheetCards]) -> Iterator[Problem]:
    """The game's problems, with one warning for a column's spoilt cells that nothing needs."""
    spoilt = {
        (problem.file, problem.line, _cell_named(problem)): (part.table.grid.tab, header)
        for part in parts
        for problem, header in part.table.spoilt.items()
        if header not in (part.name, part.count, part.id, *part.decks)
    }
    if not spoilt:
        yield from game.problems
        return
    written = _own_files(game)
    in_play = {(card.file, card.tab, card.line): card for card in game.rows_in_play}
    told: set[tuple[object, ...]] = set()
    for problem in game.problems:
        if not (found := spoilt.get((problem.file, problem.line, _cell_named(problem)))):
            yield problem
            continue
        tab, header = found
        card = in_play.get((problem.file, tab, problem.line))
        if card and _is_used(game, game.component_of(card), header, written):
            advice = " If the column is only for you, hide it, or begin its header with _."
            yield replace(problem, message=problem.message + advice * (fold(header) not in written))
        elif (kind := (problem.file, tab, header, problem.code)) not in told:
            told.add(kind)
            effect = "The column is not shown on the cards." if card else "The row is not in play."
            yield replace(problem, level="warning", message=f"{problem.message} {effect}")


def _cell_named(problem: Problem) -> str:
    """The start of its message, which gives the tab and the cell. The advice may be reworded."""
    return problem.message.partition("(column ")[0]


def _own_files(game: Game) -> str:
    files = (
        [file for pattern in _NAMING_COLUMNS for file in game.folder.glob(pattern)]
        if game.from_folder
        else []
    )
    files += filter(None, [game.settings_file])
    texts = (
        file.read_text("utf-8", "replace")
        for file in files
        if file.is_file() and not leads_out(file, game.folder)
    )
    return _LISTS_OF_COLUMNS.sub("", "\n".join(texts)).casefold()


def _is_used(game: Game, component: Component, header: str, written: str) -> bool:
    """Any mention counts, in a layout, a rule or a script: a needless error is the lesser harm."""
    roles = component.roles
    played = [role for role in ROLE_NAMES if fold(getattr(roles, role) or "") == fold(header)]
    spellings = [header.casefold(), normal_name(header), *played]
    if re.search(rf"(?<!\w)({'|'.join(map(re.escape, spellings))})(?!\w)", written):
        return True
    has_own_face = game.from_folder and (game.folder / "layouts/face.toml").is_file()
    if has_own_face and component.type == "card" and not _BORROWS_A_LOOK.search(written):
        return bool({"text", "face", "back"}.intersection(played))
    return bool(played) or fold(header) in map(fold, (*roles.stats, *roles.other))
