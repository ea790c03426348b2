"""What the page can do to a layout's layers, as changes to the game's own file."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import count
from typing import Any

from tts_tools.game.tomltext import KeyPath
from tts_tools.render.layouts.compiling import KINDS_OF_KEY
from tts_tools.render.layouts.files import CONTENT_KEYS, MergedLayer, Setting
from tts_tools.render.layouts.units import Ruler
from tts_tools.render.scene import LayerFrame
from tts_tools.workbench.editing.boxes import in_own_units, moved_box, plain_box, units_of
from tts_tools.workbench.editing.game_files import refusal
from tts_tools.workbench.editing.toml_document import TomlDocument

LayerPath = tuple[str, ...]
"""The names of the groups that a layer lies in, and its own."""
Layers = dict[str, MergedLayer]

WHOLE = (0, 0, 0, 0)
_PLACES = ("above", "below")


def key_path(layer: LayerPath) -> KeyPath:
    return tuple(part for name in layer for part in ("layers", name))


def written(setting: Setting) -> Any:
    """The value as it stands in its file."""
    value: Any = setting.source.data
    for part in setting.at:
        value = value[part]
    return value


def written_keys(layer: MergedLayer) -> dict[str, Any]:
    return {key: written(setting) for key, setting in layer.keys.items() if key != "layers"}


def with_styles(layers: Layers, styles: dict[str, dict[str, Setting]]) -> Layers:
    """Each layer with the keys that its styles give it."""

    def styled(layer: MergedLayer) -> MergedLayer:
        names = layer.keys["style"].value if "style" in layer.keys else ()
        kind = kind_of(layer)
        given = {
            key: setting
            for name in ((names,) if isinstance(names, str) else names)
            for key, setting in styles.get(name, {}).items()
            if kind in KINDS_OF_KEY.get(key, (kind,))
        }
        own = {k: v for k, v in layer.keys.items() if k not in layer.restyled & set(given)}
        return replace(layer, keys=given | own, layers=with_styles(layer.layers, styles))

    return {name: styled(layer) for name, layer in layers.items()}


def kind_of(layer: MergedLayer) -> str:
    return next((key for key in CONTENT_KEYS if key in layer.keys), "shape")


def layers_in(layers: Layers, group: LayerPath) -> Layers:
    for name in group:
        layers = layers[name].layers if name in layers else {}
    return layers


class LayerChanges:
    """`layers` are the layout's, and `inherited` those of the layout that it extends.

    Each change returns the layers to select after it.
    """

    def __init__(
        self,
        document: TomlDocument,
        layers: Layers,
        inherited: Layers,
        frames: dict[str, LayerFrame],
        ruler: Ruler,
    ) -> None:
        self._document, self._layers, self._inherited = document, layers, inherited
        self._frames, self._ruler, self._units = frames, ruler, units_of(ruler)
        self._orders: dict[LayerPath, list[str]] = {}

    def set(self, layer: LayerPath, keys: dict[str, Any]) -> list[LayerPath]:
        """None puts a key back."""
        self._find(layer)
        self._write(layer, keys)
        if self._is_inherited(layer) and self._document.get(key_path(layer)) == {}:
            self._document.set(key_path(layer), None)
        return [layer]

    def move(self, layer: LayerPath, change: Sequence[float]) -> list[LayerPath]:
        if (frame := self._frames.get(".".join(layer))) is None:
            raise refusal("That layer is not on this card. Go to a card that shows it.")
        found = self._find(layer)
        setting = found.keys.get("box", found.origin)
        if len(layer) == 1 and setting.ruler.margin != self._ruler.margin:
            raise refusal(
                f"This layer is measured from another origin, in {setting.file.name}. Give this "
                'layout the same one, under "Origin".'
            )
        box = self._carried(found).get("box", WHOLE)
        moved = moved_box(box, frame, change, self._units)
        return self.set(layer, {"box": moved} if moved != list(box) else {})

    def add(self, layer: LayerPath, keys: dict[str, Any], depth: int) -> list[LayerPath]:
        """Under `depth` other layers. Its box is given in millimetres."""
        layer = self._free(layer)
        self._document.add_table(key_path(layer))
        if "box" in keys:
            left, top, *size = keys["box"]
            place = (left + self._ruler.margin, top + self._ruler.margin, *size)
            keys = keys | {"box": plain_box(place, self._units[""])}
        self._write(layer, keys)
        if depth:
            order = self._order(layer[:-1])
            order.insert(max(len(order) - depth, 0), layer[-1])
            self._arrange(layer[:-1], order)
        return [layer]

    def remove(self, layer: LayerPath) -> list[LayerPath]:
        self._find(layer)
        if self._is_inherited(layer):
            self.set(layer, {"when": False})
            return []
        order = [name for name in self._order(layer[:-1]) if name != layer[-1]]
        self._document.set(key_path(layer), None)
        self._keep_order(layer[:-1], order)
        return []

    def copy(self, layer: LayerPath) -> list[LayerPath]:
        twin = self._free(layer)
        self._duplicate(layer, twin)
        order = self._order(layer[:-1])
        order.insert(order.index(layer[-1]) + 1, twin[-1])
        self._keep_order(layer[:-1], order)
        return [twin]

    def rename(self, layer: LayerPath, name: str) -> list[LayerPath]:
        if self._is_inherited(layer):
            raise refusal("A layer of the look that you started from keeps its name.")
        if name == layer[-1]:
            return [layer]
        target = self._free((*layer[:-1], name))
        self._document.rename(key_path(layer), key_path(target))
        siblings = self._order(layer[:-1])
        self._keep_order(layer[:-1], [target[-1] if n == layer[-1] else n for n in siblings])
        return [target]

    def reorder(self, layer: LayerPath, position: int) -> list[LayerPath]:
        """Counted from the bottom, among the layers beside it."""
        self._find(layer)
        order = [name for name in self._order(layer[:-1]) if name != layer[-1]]
        order.insert(max(position, 0), layer[-1])
        self._arrange(layer[:-1], order)
        return [layer]

    def group(self, members: Sequence[LayerPath]) -> list[LayerPath]:
        """The group fills what it lies in, so that no member's box has to change."""
        parent = members[0][:-1]
        if any(member[:-1] != parent for member in members):
            raise refusal("Choose layers that lie side by side: in the same group, or in none.")
        order = self._order(parent)
        names = [name for name in order if (*parent, name) in members]
        group = self._free((*parent, "group"))
        for name in names:
            self._transfer((*parent, name), (*group, name))
        self._document.arrange((*key_path(group), "layers"), names)
        order[order.index(names[-1])] = group[-1]
        self._arrange(
            parent, [n for n in order if n not in names or self._is_inherited((*parent, n))]
        )
        return [group]

    def ungroup(self, group: LayerPath) -> list[LayerPath]:
        """Only a group that does nothing to its members but place them."""
        found, parent = self._find(group), group[:-1]
        if others := sorted(set(written_keys(found)) - {"box", "anchor"}):
            raise refusal(f'This group gives its layers "{others[0]}". Take that away first.')
        order = self._order(parent)
        freed: list[LayerPath] = []
        for name in found.layers:
            target = self._free((*parent, name), also=[each[-1] for each in freed])
            self._transfer((*group, name), target)
            if "box" in found.keys:
                self._write(target, {"box": self._outside(group, name), "anchor": None})
            freed.append(target)
        place = order.index(group[-1])
        kept = [group[-1]] if self._is_inherited(group) else []
        self._document.set(key_path(group), None)
        self._write(group, {"when": False} if kept else {})
        order[place : place + 1] = [*kept, *(each[-1] for each in freed)]
        self._arrange(parent, order)
        return freed

    def _outside(self, group: LayerPath, name: str) -> list[float]:
        """A member's box, as measured from what its group lies in."""
        frame, outer = (self._frames.get(".".join(each)) for each in ((*group, name), group))
        if frame is None or outer is None:
            raise refusal("Go to a card that shows every layer of this group, and try again.")
        box = frame.box.swung(-outer.around_rotation, outer.around.center)
        place = (box.x - outer.around.x, box.y - outer.around.y, box.width, box.height)
        return plain_box(place, self._units[""] * frame.scale)

    def _find(self, layer: LayerPath) -> MergedLayer:
        if not layer or (found := layers_in(self._layers, layer[:-1]).get(layer[-1])) is None:
            raise refusal("That layer is not in the layout any more.")
        return found

    def _carried(self, layer: MergedLayer) -> dict[str, Any]:
        """Its keys, as the game's own file has to write them, whose units may differ."""
        return {
            key: in_own_units(key, value, layer.keys[key].ruler, self._ruler)
            for key, value in written_keys(layer).items()
        }

    def _order(self, group: LayerPath) -> list[str]:
        """Bottom first, after the changes so far."""
        return list(self._orders.get(group, layers_in(self._layers, group)))

    def _is_inherited(self, layer: LayerPath) -> bool:
        return bool(layer) and layer[-1] in layers_in(self._inherited, layer[:-1])

    def _free(self, layer: LayerPath, also: Sequence[str] = ()) -> LayerPath:
        """The path, numbered if it is taken. A dot would read as a group."""
        stem = "_".join(layer[-1].replace(".", " ").split()) or "layer"
        own = self._document.get((*key_path(layer[:-1]), "layers")) or {}
        taken = {"background", *layers_in(self._layers, layer[:-1]), *own, *also}
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        return (*layer[:-1], next(name for name in names if name not in taken))

    def _write(self, layer: LayerPath, keys: dict[str, Any]) -> None:
        for key, value in keys.items():
            self._document.set((*key_path(layer), key), value)

    def _duplicate(self, layer: LayerPath, target: LayerPath) -> None:
        if not self._is_inherited(layer):
            self._document.copy(key_path(layer), key_path(target))
            return
        found = self._find(layer)
        self._document.add_table(key_path(target))
        self._write(target, self._carried(found))
        for name in found.layers:
            self._duplicate((*layer, name), (*target, name))

    def _transfer(self, layer: LayerPath, target: LayerPath) -> None:
        """An inherited layer cannot leave its place, so it is copied and hidden."""
        if self._is_inherited(layer):
            self._duplicate(layer, target)
            self._write(layer, {"when": False})
        else:
            self._document.rename(key_path(layer), key_path(target))
        self._write(target, dict.fromkeys(_PLACES))

    def _keep_order(self, group: LayerPath, order: list[str]) -> None:
        """`above` and `below` name other layers, so they are written anew when those change."""
        self._orders[group] = order
        own = self._document.get((*key_path(group), "layers")) or {}
        is_placed = any(place in keys for keys in own.values() for place in _PLACES)
        if is_placed or layers_in(self._inherited, group):
            self._arrange(group, order)

    def _arrange(self, group: LayerPath, order: list[str]) -> None:
        """The file's own order does what it can, and `above` or `below` does the rest."""
        self._orders[group] = order
        inherited = list(layers_in(self._inherited, group))
        plain = [*inherited, *(name for name in order if name not in inherited)]
        blocks = SequenceMatcher(None, plain, order, autojunk=False).get_matching_blocks()
        staying = [name for block in blocks for name in order[block.b : block.b + block.size]]
        for index, name in enumerate(order):
            place: dict[str, str | None] = dict.fromkeys(_PLACES)
            if name not in staying:
                place |= {"above": order[index - 1]} if index else {"below": staying[0]}
            self._write((*group, name), place)
        parent = (*key_path(group), "layers")
        own = self._document.get(parent) or {}
        self._document.arrange(parent, [name for name in order if name in own])
