"""One reading of a game. Its scenes are made only when asked for, so a big game opens at once."""

import io
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tts_tools.base.problems import Problem, line_word
from tts_tools.compile.rules import Referee
from tts_tools.game.expressions import ROLE_NAMES
from tts_tools.game.model import Game
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.render import Renderer, Scene, Side, draw, measure

Json = dict[str, Any]

# The print shops' eighth of an inch, both outside the cut and inside it.
BLEED = SAFE = MM_PER_INCH / 8
_JPEG_QUALITY = 90


class Reading:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.renderer = Renderer(game)
        self.version = secrets.token_hex(6)
        self.scenes: dict[str, Scene] = {}
        """Those made so far, by key."""

    def scene(self, index: int, side: Side) -> Scene:
        scene = self.renderer.scene(self.game.cards[index], side)
        self.scenes[scene.key] = scene
        return scene

    def look(self, index: int, side: Side) -> Json:
        """What the page needs to ask for a picture, and to know that it has it already."""
        scene = self.scene(index, side)
        return {"key": scene.key, "width": scene.size.width, "height": scene.size.height}

    def layers(self, index: int, side: Side) -> list[Json]:
        return [
            {
                "name": layer.name,
                "kind": layer.kind,
                "box": list(layer.box),
                "rotation": layer.rotation,
                "font_size": layer.font_size,
            }
            for layer in measure(self.scene(index, side)).boxes
        ]

    def as_json(self) -> Json:
        game, referee = self.game, Referee(self.game)
        return {
            "name": game.name,
            "columns": game.columns,
            "roles": {role: getattr(game.components[0].roles, role) for role in ROLE_NAMES},
            "choices": game.choices,
            "bleed": BLEED,
            "safe": SAFE,
            "cards": [
                {
                    "id": card.id,
                    "name": card.name,
                    "count": card.count,
                    "cells": [str(card.fields.get(column, "")) for column in game.columns],
                    "place": place_text(card.file, card.line, game.folder, card.tab),
                }
                for card in game.cards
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


def picture(scene: Scene, width: int, bleed: float = 0) -> tuple[bytes, tuple[int, int]]:
    """A JPEG whose card is `width` pixels across its shorter side, and its size with the bleed."""
    pixels = scene.size.pixels(width / scene.size.portrait().width * MM_PER_INCH, bleed)
    data = io.BytesIO()
    draw(scene, pixels, bleed).save(data, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return data.getvalue(), pixels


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
