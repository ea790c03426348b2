"""One reading of a game. Its scenes are made only when asked for, so a big game opens at once."""

import io
import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tts_tools.base.problems import Problem, line_word
from tts_tools.compile.rules import Referee
from tts_tools.game.expressions import ROLE_NAMES, own_columns
from tts_tools.game.languages import UNSTATED, language_name
from tts_tools.game.model import Component, Game
from tts_tools.game.paper import PAPER_SIZES
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.render import Renderer, Scene, Side, draw, measure
from tts_tools.render.assets import Assets
from tts_tools.render.layouts.files import MergedLayer, MergedLayout, read_layout

Json = dict[str, Any]

# The print shops' eighth of an inch, both outside the cut and inside it.
BLEED = SAFE = MM_PER_INCH / 8
_JPEG_QUALITY = 90


class Reading:
    def __init__(self, renderer: Renderer) -> None:
        self.game, self.renderer = renderer.game, renderer
        self.version = secrets.token_hex(6)
        self.scenes: dict[str, Scene] = {}
        """Those made so far, by key."""
        self._layouts: dict[Path, MergedLayout] = {}

    def scene(self, index: int, side: Side) -> Scene:
        scene = self.renderer.scene(self.game.cards[index], side)
        self.scenes[scene.key] = scene
        return scene

    def look(self, index: int, side: Side) -> Json:
        """What the page needs to ask for a picture, and to know that it has it already."""
        scene = self.scene(index, side)
        size, cut = scene.size, scene.cut
        outline = {"shape": cut.shape, "points": cut.points, "radius": cut.radii[0]}
        return {"key": scene.key, "width": size.width, "height": size.height, "cut": outline}

    def layers(self, index: int, side: Side) -> list[Json]:
        """Groups too, each with the box that the layout gives it."""
        scene = self.scene(index, side)
        # A layer's fill and border are drawn under its name too, and say less about it.
        boxes = sorted(measure(scene).boxes, key=lambda layer: layer.kind != "shape")
        drawn = {layer.name: layer for layer in boxes}
        frames = scene.trace.frames if scene.trace else ()
        written = self._written_boxes(scene)
        groups = {frame.name.rpartition(".")[0] for frame in frames}
        return [
            {
                "name": frame.name,
                "kind": "group" if frame.name in groups else layer.kind if layer else "empty",
                "box": list(frame.box),
                "rotation": frame.rotation,
                "font_size": layer and layer.font_size,
                "around": list(frame.around),
                "around_rotation": frame.around_rotation,
                "written": written.get(frame.name),
            }
            for frame in frames
            for layer in [drawn.get(frame.name)]
        ]

    def layout(self, file: Path) -> MergedLayout:
        if file not in self._layouts:
            self._layouts[file] = read_layout(file, Assets(self.game.folder))
        return self._layouts[file]

    def _written_boxes(self, scene: Scene) -> dict[str, object]:
        def boxes(layers: dict[str, MergedLayer], prefix: str) -> Iterator[tuple[str, object]]:
            for name, layer in layers.items():
                yield prefix + name, layer.keys["box"].value if "box" in layer.keys else None
                yield from boxes(layer.layers, f"{prefix}{name}.")

        return dict(boxes(self.layout(scene.trace.file).layers, "")) if scene.trace else {}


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
