"""Holds the card list against the `[columns]` checks of `game.toml`."""

import re
from collections.abc import Iterator

from tts_tools.base.problems import Problem, did_you_mean, error, listed, quoted, warning
from tts_tools.compile.conditions import Conditions
from tts_tools.game.cells import cell, fold, to_text
from tts_tools.game.expressions import ExpressionError, normal_name, value_columns
from tts_tools.game.model import Card, Game
from tts_tools.game.settings.rules import ColumnCheck

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#.][^\s]*", re.IGNORECASE)
_EXPECTED = {"integer": "a whole number", "number": "a number", "url": "a web address (https://)"}


def check_columns(game: Game) -> list[Problem]:
    """Faults of the checks themselves, and then the cells that fail, in row order."""
    conditions = Conditions(game)
    faults: list[tuple[int, Problem]] = []
    for key, check in game.settings.columns.items():
        header = _header(game, key)
        if header is None:
            message = f'There is no column "{key}" to check. {did_you_mean(key, game.columns)}'
            conditions.fault("bad-column-check", message, ("columns", key))
        elif fault := _contradiction(check):
            conditions.fault("bad-column-check", f'Column "{header}": {fault}', ("columns", key))
        else:
            faults += _check_column(game, header, check, _required(conditions, key, check))
    faults.sort(key=lambda fault: fault[0])
    return conditions.problems + [game.cards[index].blame(problem) for index, problem in faults]


def repeated_names(game: Game) -> list[Problem]:
    """One warning for all the cards that have an earlier card's name, at the first of them."""
    first_with: dict[str, Card] = {}
    # A row that is simply typed again is another copy.
    later = [c for c in game.deck_rows if first_with.setdefault(fold(c.name), c).fields != c.fields]
    if not later:
        return []
    card, first = later[0], first_with[fold(later[0].name)]
    tab = f' of the tab "{first.tab}"' if first.tab != card.tab and first.tab else ""
    message = (
        f"Row {first.line}{tab} has this name too, so rules count both as copies of one "
        f'card, and deck lists call this one "{card.label}". Rename one if they differ.'
    )
    if more := [other.label for other in later[1:]]:
        message += f" The same goes for {listed(more, 3)}."
    return [card.blame(warning("repeated-name", message))]


def _header(game: Game, key: str) -> str | None:
    return key if key in game.columns else value_columns(game).get(normal_name(key))


def _contradiction(check: ColumnCheck) -> str:
    if check.min is not None and check.max is not None and check.min > check.max:
        return f"min ({to_text(check.min)}) is above max ({to_text(check.max)}). Swap them."
    if check.type in ("text", "url") and (check.min, check.max) != (None, None):
        return f'min and max are for numbers, but the type is "{check.type}".'
    if check.max_items is not None and not check.separator:
        return 'max_items needs a separator, such as separator = ",".'
    return ""


def _required(conditions: Conditions, key: str, check: ColumnCheck) -> list[bool]:
    if isinstance(check.required, bool):
        return [check.required] * len(conditions.game.cards)
    at = ("columns", key, "required")
    try:
        required = [bool(value) for value in conditions.evaluate(check.required)]
    except ExpressionError as failure:
        conditions.fault("bad-column-check", f'required = "{check.required}": {failure}', at)
        return [False] * len(conditions.game.cards)
    if hint := conditions.misspelling(check.required):
        conditions.fault(
            "bad-column-check", f'required = "{check.required}": {hint}', at, "warning"
        )
    return required


def _check_column(
    game: Game, header: str, check: ColumnCheck, required: list[bool]
) -> Iterator[tuple[int, Problem]]:
    first_with: dict[str, Card] = {}
    judged: dict[str, list[str]] = {}
    in_play = {card.id for card in game.cards_in_play}
    for index, card in enumerate(game.cards):
        text = card.fields.get(header, "").strip()
        if not text:
            # A row with count 0 is often a card that is not finished yet.
            if required[index] and card.id in in_play and header in card.fields:
                why = f" where {check.required}" if isinstance(check.required, str) else ""
                message = f'Column "{header}" is empty, but is required{why}. Fill it in.'
                yield index, error("empty-cell", message)
            continue
        if text not in judged:
            judged[text] = list(_cell_faults(text, check))
        for fault in judged[text]:
            yield index, error("bad-cell", f'Column "{header}": {fault}')
        if check.unique and (first := first_with.setdefault(fold(text), card)) is not card:
            message = f'Column "{header}": "{first.name}" has {_quote(text)} too. Change one.'
            yield index, error("repeated-cell", message)


def _cell_faults(text: str, check: ColumnCheck) -> Iterator[str]:
    if not check.separator:
        items = [text]
    else:
        items = [item.strip() for item in text.split(check.separator.strip() or None)]
    if check.max_items is not None and len(items) > check.max_items:
        yield f"{_quote(text)} has {len(items)} items, at most {check.max_items}. Shorten it."
    if "" in items:
        yield f'{_quote(text)} has an empty item. Remove the spare "{check.separator}".'
    for item in dict.fromkeys(items):
        if item and (fault := _item_fault(item, check)):
            yield f"{_quote(item)} {fault}"


def _item_fault(item: str, check: ColumnCheck) -> str:
    value, allowed = cell(item), [to_text(known) for known in check.values]
    if value in allowed:
        return ""
    kind = check.type or ("text" if (check.min, check.max) == (None, None) else "number")
    if kind == "text":
        return f"is not allowed. {did_you_mean(item, allowed)}" if allowed else ""
    if kind == "url":
        fits = bool(_WEB_ADDRESS.fullmatch(item))
    else:
        fits = isinstance(value.number, int if kind == "integer" else int | float)
    if not fits:
        expected = " or ".join([_EXPECTED[kind], *map(_quote, allowed)])
        return f"is not {expected}. Correct the cell."
    if check.min is not None and value < check.min:
        return f"is too low. Use {to_text(check.min)} or more."
    if check.max is not None and value > check.max:
        return f"is too high. Use {to_text(check.max)} or less."
    return ""


def _quote(text: str) -> str:
    return quoted(text, 60)
