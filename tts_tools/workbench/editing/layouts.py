"""The layout behind one side of one card: as the page shows it, and as the page changes it."""

from pathlib import Path
from typing import Any, Literal

import msgspec

from tts_tools.base.file_names import safe_name
from tts_tools.render import Side
from tts_tools.render.assets import Assets
from tts_tools.render.layouts.files import BUILT_IN, find_layout
from tts_tools.render.layouts.units import Ruler
from tts_tools.starter.components import toml_value
from tts_tools.workbench.describing import Json
from tts_tools.workbench.editing.game_files import Draft, changed_outside, refusal, seal_of
from tts_tools.workbench.editing.layer_changes import (
    LayerChanges,
    LayerPath,
    Layers,
    kind_of,
    with_styles,
    written,
    written_keys,
)
from tts_tools.workbench.editing.settings import choose_layout, settings_path
from tts_tools.workbench.reading import Reading


class LayoutChange(msgspec.Struct, forbid_unknown_fields=True):
    action: Literal[
        "set", "move", "add", "remove", "copy", "rename", "reorder", "group", "ungroup", "clear"
    ]
    seal: str
    layers: list[LayerPath] = []
    keys: dict[str, Any] = {}
    by: tuple[float, float, float, float] = (0, 0, 0, 0)
    """For `move`: the change of left, top, width and height."""
    name: str = ""
    position: int = 0
    gesture: str = ""


class CardLayout:
    def __init__(self, reading: Reading, index: int, side: Side) -> None:
        self._reading, self._index, self._side = reading, index, side
        self._game, self._scene = reading.game, reading.scene(index, side)
        assert self._scene.trace
        self._file, frames = self._scene.trace
        # A repeated layer is moved by its first copy.
        self._frames = {frame.name: frame for frame in reversed(frames)}
        self._merged = reading.layout(self._file)
        self._layers = with_styles(self._merged.layers, self._merged.styles)
        self._is_own = self._file.parent != BUILT_IN
        self._seal = seal_of(self._file, settings_path(self._game))

    def as_json(self) -> Json:
        merged, reading = self._merged, self._reading
        keys = {key: written(setting) for key, setting in merged.keys.items()}
        for name, table in (("values", merged.values), ("icons", merged.icons)):
            keys[name] = {key: written(setting) for key, setting in table.items()}
        keys["styles"] = {
            name: {key: written(setting) for key, setting in style.items()}
            for name, style in merged.styles.items()
        }
        inside = self._is_own and self._file.is_relative_to(self._game.folder)
        return reading.look(self._index, self._side) | {
            "version": reading.version,
            "seal": self._seal,
            "file": self._file.relative_to(self._game.folder).as_posix() if inside else "",
            "look": self._file.stem,
            "keys": keys,
            "own": [key for key, setting in merged.keys.items() if self._owns(setting.file)],
            "tree": self._tree(self._layers, self._inherited(), ()),
            "frames": reading.layers(self._index, self._side),
        }

    def change(self, draft: Draft, change: LayoutChange, is_first: bool) -> list[LayerPath]:
        """Gives the layers to select. `is_first` is false for the later steps of a drag."""
        if is_first and change.seal != seal_of(self._file, settings_path(self._game)):
            raise changed_outside(self._file if self._is_own else settings_path(self._game))
        file = self._file if self._is_own else self._start_own(draft)
        if change.action == "clear":
            size = self._merged.keys.get("size")
            sides = [self._scene.size.width, self._scene.size.height]
            kept = f"size = {toml_value(sides)}\n" if size else ""
            draft.start_over(file, f'{kept}background = "white"\n')
            return []
        document = draft.document(file)
        if change.action == "set" and not change.layers:
            for key, value in change.keys.items():
                document.set(tuple(key.split(".", 1)), value)
            return []
        if not change.layers or not all(change.layers):
            raise refusal("Choose a layer first.")
        changes = LayerChanges(
            document, self._layers, self._inherited(), self._frames, self._ruler()
        )
        if change.action == "group":
            return changes.group(change.layers)
        actions = {
            "set": lambda layer: changes.set(layer, change.keys),
            "move": lambda layer: changes.move(layer, change.by),
            "add": lambda layer: changes.add(layer, change.keys, change.position),
            "rename": lambda layer: changes.rename(layer, change.name),
            "reorder": lambda layer: changes.reorder(layer, change.position),
            "remove": changes.remove,
            "copy": changes.copy,
            "ungroup": changes.ungroup,
        }
        return [chosen for layer in change.layers for chosen in actions[change.action](layer)]

    def _owns(self, file: Path) -> bool:
        return self._is_own and file == self._file

    def _ruler(self) -> Ruler:
        own = (setting for setting in self._merged.keys.values() if self._owns(setting.file))
        return next((setting.ruler for setting in own), Ruler())

    def _inherited(self) -> Layers:
        if not self._is_own:
            return self._merged.layers
        extends = self._merged.keys.get("extends")
        if extends is None or extends.file != self._file or not extends.value:
            return {}
        base = find_layout(extends.value, Assets(self._game.folder), self._file)
        return self._reading.layout(base).layers if base else {}

    def _tree(self, layers: Layers, inherited: Layers, group: LayerPath) -> list[Json]:
        return [
            {
                "path": (*group, name),
                "kind": kind_of(layer),
                "keys": written_keys(layer),
                "own": [
                    k for k, s in layer.keys.items() if self._owns(s.file) and s.at[0] == "layers"
                ],
                "inherited": name in inherited,
                "layers": self._tree(
                    layer.layers,
                    inherited[name].layers if name in inherited else {},
                    (*group, name),
                ),
            }
            for name, layer in layers.items()
        ]

    def _start_own(self, draft: Draft) -> Path:
        """A built-in look is never changed: the game gets a small layout that extends it."""
        game, side, look = self._game, self._side, self._file.stem
        if look == "finished":
            raise refusal("This side is a finished picture, so it has no layers to change.")
        card = game.cards[self._index]
        by_cases = any(getattr(case, side) == look for case in game.settings.look.cases)
        if by_cases or "{{" in getattr(game.settings.look, side):
            # A game's own layout stands in for the built-in one of its name.
            file = game.folder / "layouts" / f"{look}.toml"
        else:
            is_alone = len(game.components) == 1
            stem = side if is_alone else f"{safe_name(card.component).lower()} {side}"
            file = _unused(game.folder / "layouts", "-".join(stem.split()), draft)
            choose_layout(draft, game, game.component_of(card), side, file.stem)
        draft.start_over(file, f"extends = {toml_value(look)}\n")
        return file


def _unused(folder: Path, stem: str, draft: Draft) -> Path:
    file, number = folder / f"{stem}.toml", 1
    # Within a drag, the file is there already, as the drag's own.
    while file.exists() and draft.before.get(file, b"") is not None:
        number += 1
        file = folder / f"{stem}-{number}.toml"
    return file
