"""What there is to tell of a reading: a line for each component, the doubts, and every choice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tts_tools.base.problems import Problem, Question, listed, plural, quoted
from tts_tools.game.cells import fold
from tts_tools.game.model import Component, LeftOut, Roles
from tts_tools.readers.grid import how_to
from tts_tools.readers.guess import unnamed_rows
from tts_tools.readers.guess.card_rows import some_numbers
from tts_tools.readers.guess.column_roles import SINGLE_ROLES
from tts_tools.readers.joining import RowGroup
from tts_tools.readers.sheet_cards import SheetCards

_MOST_NAMED = 20


def summary(components: Sequence[Component], left_out: Sequence[LeftOut]) -> Iterator[str]:
    for component in components:
        many = "faces" if component.type == "die" else f"{component.type}s"
        rows = plural(len(component.cards), many.removesuffix("s"))
        copies = sum(card.count for card in component.cards)
        if copies != len(component.cards):
            rows += f" ({plural(copies, 'copy', 'copies')})"
        if len(components) > 1 or component.index is not None:
            yield f"{component.name}: {rows}."
        else:
            tab = component.cards[0].tab
            yield f"Read {rows}{f' from the tab {quoted(tab)}' if tab and left_out else ''}."
    if left_out:
        yield left_out_sentence(left_out)


def left_out_sentence(left_out: Sequence[LeftOut]) -> str:
    by_reason: dict[str, list[str]] = {}
    for table in left_out:
        by_reason.setdefault(table.reason, []).append(table.name)
    groups = (f"{listed(names, _MOST_NAMED)} ({reason})" for reason, names in by_reason.items())
    return f"Left out: {'; '.join(groups)}."


def really_left_out(noted: Iterable[LeftOut], parts: Sequence[SheetCards]) -> tuple[LeftOut, ...]:
    """A tab that was passed over at first may have been read for an entry that names it."""
    read = {
        (part.table.grid.file, fold(name))
        for part in parts
        for name in (part.title, part.table.grid.tab or "")
    }
    unread = {(t.file, t.name): t for t in noted if (t.file, fold(t.name)) not in read}
    return tuple(unread.values())


def table_doubts(left_out: Sequence[LeftOut]) -> Iterator[Problem]:
    skip = tuple(table.name for table in left_out if table.reason == "skipped")
    for table in left_out:
        if table.in_doubt:
            name = quoted(table.name)
            message = (
                f"Left out {name} ({table.reason}). If it holds cards, add to game.toml: "
                f"[[components]] name = {name}. If not, give {how_to('skip', name)}."
            )
            answers = (("No, leave it out", (*skip, table.name)), ("Yes, read it", skip))
            question = Question(f"Does {name} hold cards?", "skip", answers, table.name)
            yield Problem("warning", "more-tabs", message, table.file, question=question)


def slots_doubt(parts: Sequence[SheetCards]) -> Iterator[Problem]:
    """One warning for the whole game: who leaves slots, leaves them in every tab."""
    if not (slotted := [part for part in parts if part.slots]):
        return
    first, total = slotted[0], sum(len(part.slots) for part in slotted)
    places = f": {some_numbers(first.slots)}" if total > 1 else ""
    if len(slotted) > 1:
        places += f" here, and more in {listed([part.title for part in slotted[1:]], 3)}"
    message = (
        f"Left out {plural(total, 'row')} with no name and next to nothing else{places}. "
        f"Settle it with {how_to('unnamed_rows', 'keep or skip')}."
    )
    grid, question = first.table.grid, unnamed_rows.question("skip")
    yield Problem(
        "warning",
        "row-left-out",
        grid.placed(message),
        grid.file,
        first.slots[0],
        question=question,
    )


def problems_of(groups: Sequence[RowGroup]) -> Iterator[Problem]:
    """Each table's, in row order. Among several components, a key belongs in that one's entry."""
    for group in groups:
        name = group.settings.name if group.settings else group.parts[0].title
        for part in group.parts:
            for problem in sorted(part.table.grid.notes.problems, key=lambda p: p.line or 0):
                yield _addressed(problem, name) if group.settings or len(groups) > 1 else problem


def _addressed(problem: Problem, component: str) -> Problem:
    entry = f"under [[components]] with name = {quoted(component)}"
    message = problem.message.replace("under [spreadsheet]", entry)
    question = problem.question and replace(problem.question, component=component)
    return replace(problem, message=message, question=question)


def choices(parts: Sequence[SheetCards], components: Sequence[Component]) -> Iterator[str]:
    for part in parts:
        if (grid := part.table.grid).notes.choices:
            file = grid.file.name if isinstance(grid.file, Path) else "the linked sheet"
            tab = (
                f", tab {quoted(grid.tab)}" if grid.tab and (part.settings.tab or parts[1:]) else ""
            )
            yield f"Read {file}{tab}: {'; '.join(grid.notes.choices)}."
    by_roles: dict[Roles, list[str]] = {}
    for component in components:
        by_roles.setdefault(component.roles, []).append(component.name)
    for roles, names in by_roles.items():
        if found := _roles(roles):
            whose = f" of {listed(names, 3)}" if len(by_roles) > 1 else ""
            yield f"Columns{whose}: {'; '.join(found)} (text_column and so on in game.toml)."


def _roles(roles: Roles) -> list[str]:
    found = [
        f"{role} {quoted(h)}" for role in reversed(SINGLE_ROLES) if (h := getattr(roles, role))
    ]
    found += [f"stats {listed(roles.stats)}"] if roles.stats else []
    return found + ([f"also {listed(roles.other)}"] if roles.other else [])
