"""A game and its problems, as the JSON that the page is sent."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tts_tools.base.problems import Problem, line_word
from tts_tools.compile.rules import Referee
from tts_tools.game.expressions import ROLE_NAMES, own_columns
from tts_tools.game.languages import UNSTATED, language_name
from tts_tools.game.model import Component, Game
from tts_tools.game.paper import PAPER_SIZES
from tts_tools.game.sizes import MM_PER_INCH

Json = dict[str, Any]

# The print shops' eighth of an inch, both outside the cut and inside it.
BLEED = SAFE = MM_PER_INCH / 8


def game_json(game: Game) -> Json:
    referee = Referee(game)
    components = [_component_json(component) for component in game.components]
    return {
        "name": game.title,
        "language": game.language,
        "languages": [(code, _language_label(code)) for code in game.languages],
        "columns": game.columns,
        "roles": components[0]["roles"],
        "components": components,
        "choices": game.choices,
        "papers": list(PAPER_SIZES),
        "bleed": BLEED,
        "safe": SAFE,
        "cards": [
            {
                "id": card.id,
                "name": shown.name,
                "component": card.component,
                "count": card.count,
                "cells": [shown.fields.get(column, "") for column in game.columns],
                "place": place_text(card.file, card.line, game.folder, card.tab),
            }
            for card in game.cards
            for shown in [game.shown(card)]
        ],
        "decks": [
            {
                "name": deck.name,
                "implicit": deck.implicit,
                "entries": [(e.card.id, e.count, e.section) for e in deck.entries if e.count],
                "legal": verdict.legal,
                "rules": verdict.rows,
                "problems": problems_json(verdict.problems, game.folder),
            }
            for deck in game.decks
            for verdict in [referee.judge(deck)]
        ],
    }


def _language_label(code: str) -> str:
    return "As written" if code == UNSTATED else language_name(code).strip('"')


def _component_json(component: Component) -> Json:
    names = reversed(list(own_columns(component).items()))
    return {
        "name": component.name,
        "type": component.type,
        "sides": component.usual.sides,
        "columns": component.columns,
        "roles": {role: getattr(component.roles, role) for role in ROLE_NAMES},
        "expression_names": {header: name for name, header in names if header},
    }


def problems_json(problems: Iterable[Problem], folder: Path | None) -> list[Json]:
    return [
        {"level": p.level, "message": p.message, "place": place_text(p.file, p.line, folder)}
        for p in problems
    ]


def place_text(
    file: Path | str | None, line: int | None, folder: Path | None, tab: str | None = None
) -> str:
    """`cards.csv, row 4` or `layouts/face.toml, line 12`."""
    if not isinstance(file, Path):
        name = "the linked sheet" if file else ""
    elif folder and file.parent != folder and folder in file.parents:
        name = file.relative_to(folder).as_posix()
    else:
        name = file.name
    return ", ".join(filter(None, (name, tab, f"{line_word(name)} {line}" if line else "")))
