"""Reads a layout file, and merges it with those that it extends."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from tts_tools.base.problems import Level, Problem, did_you_mean, warning
from tts_tools.base.resources import TEMPLATES
from tts_tools.game.tomlfile import TomlFile, convert, parse_toml
from tts_tools.render.assets import Assets
from tts_tools.render.layout_format import LayerSpec, LayoutSpec
from tts_tools.render.layouts.keys import between
from tts_tools.render.layouts.units import Ruler

BUILT_IN = TEMPLATES / "layouts"
CONTENT_KEYS = ("text", "image", "icon", "qr", "layers")
_NOT_IN_A_STYLE = (*CONTENT_KEYS, "style", "above", "below")
_DEEPEST_GROUP = 8
_LONGEST_CHAIN = 20


@dataclass(frozen=True, slots=True)
class Setting:
    """A value, with the place where it was written."""

    value: Any
    file: Path
    source: TomlFile
    at: tuple[str, ...]
    ruler: Ruler = field(default_factory=Ruler)

    def fault(self, code: str, message: str, level: Level = "error") -> Problem:
        return Problem(
            level, code, f"{'.'.join(self.at)}: {message}", self.file, self.source.line(*self.at)
        )

    def inner(self, key: str, value: object) -> "Setting":
        return Setting(value, self.file, self.source, (*self.at, key), self.ruler)

    def written(self) -> dict[str, "Setting"]:
        """The keys of a struct that the file sets, as against those left at their defaults."""
        table: Any = self.source.data
        for key in self.at:
            table = table.get(key, {})
        known = self.value.__struct_fields__
        return {key: self.inner(key, getattr(self.value, key)) for key in table if key in known}


@dataclass(slots=True)
class MergedLayer:
    origin: Setting
    designed_for: Setting | None
    keys: dict[str, Setting] = field(default_factory=dict)
    layers: dict[str, "MergedLayer"] = field(default_factory=dict)
    restyled: set[str] = field(default_factory=set)
    """The keys that it had before a later file gave it a style, which therefore overrides them."""


@dataclass(slots=True)
class MergedLayout:
    keys: dict[str, Setting] = field(default_factory=dict)
    values: dict[str, Setting] = field(default_factory=dict)
    icons: dict[str, Setting] = field(default_factory=dict)
    styles: dict[str, dict[str, Setting]] = field(default_factory=dict)
    layers: dict[str, MergedLayer] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def built_in_layouts() -> dict[str, Path]:
    """The layouts that ship with the tool, by name."""
    return {file.stem: file for file in sorted(BUILT_IN.glob("*.toml"))}


def find_layout(name: str, assets: Assets, asked_by: Path | None = None) -> Path | None:
    """The game's own layout of that name, or else the built-in one."""
    places: list[tuple[str, Path | None]] = [(f"layouts/{name}", None), (name, None)]
    if asked_by:
        places = [] if asked_by.parent == BUILT_IN else [(name, asked_by.parent), *places]
    for path, start in places:
        found = assets.find(path if path.lower().endswith(".toml") else f"{path}.toml", (), start)
        if found and found != asked_by and found.name != "game.toml":
            return found
    return built_in_layouts().get(name.strip().lower().removesuffix(".toml"))


def no_such_layout(name: str, assets: Assets) -> str:
    own = [file.removesuffix(".toml") for file in assets.names_in("layouts")]
    hint = did_you_mean(name[:60], dict.fromkeys([*own, *built_in_layouts()]))
    return f'There is no layout "{name[:60]}" in layouts/ or built in. {hint}'


def read_layout(path: Path, assets: Assets, chain: tuple[Path, ...] = ()) -> MergedLayout:
    is_built_in = path.parent == BUILT_IN
    source = _parsed_once(path, path.stat().st_mtime) if is_built_in else parse_toml(path)
    spec, problems = convert(source.data or {}, LayoutSpec, path, source.line)
    whole = Setting(spec or LayoutSpec(), path, source, ())
    ruler, faults = _ruler(whole)
    keys = replace(whole, ruler=ruler).written() if source.data else {}
    layout = _base(keys.get("extends"), assets, (*chain, path))
    layout.problems += [*source.problems, *problems, *faults]
    if source.data == {} and not source.problems:
        message = 'This layout is empty, so its cards are blank. Start with extends = "trading".'
        layout.problems.append(warning("empty-layout", message, path))
    for name, table in (("values", layout.values), ("icons", layout.icons)):
        if setting := keys.pop(name, None):
            table |= {key: setting.inner(key, value) for key, value in setting.value.items()}
    if styles := keys.pop("styles", None):
        _merge_styles(layout, styles)
    if layers := keys.pop("layers", None):
        _merge_layers(layout.layers, layers, keys.get("designed_for"), layout.problems)
    layout.keys |= keys
    return layout


@lru_cache(maxsize=32)
def _parsed_once(path: Path, changed_at: float) -> TomlFile:
    """Each step of a drag in the editor reads the look under it several times."""
    return parse_toml(path)


def _ruler(whole: Setting) -> tuple[Ruler, list[Problem]]:
    spec: LayoutSpec = whole.value
    ruler, key = Ruler(spec.units), "dpi"
    try:
        ruler, key = ruler._replace(dpi=between(10, 10_000)(spec.dpi)), "bleed"
        bleed = between(0, 20)(ruler.converted("bleed", spec.bleed))
    except ValueError as failure:
        return ruler, [whole.inner(key, None).fault("bad-value", str(failure))]
    if spec.origin == "bleed":
        return ruler._replace(margin=bleed), []
    if "bleed" in (whole.source.data or {}):
        message = 'This does nothing without origin = "bleed". Add that, or remove this.'
        return ruler, [whole.inner(key, None).fault("unused-key", message, "warning")]
    return ruler, []


def _merge_styles(layout: MergedLayout, table: Setting) -> None:
    for name, spec in table.value.items():
        style = layout.styles.setdefault(name, {})
        for key, setting in table.inner(name, spec).written().items():
            if key in _NOT_IN_A_STYLE:
                message = "A style cannot hold this. Move it to the layer."
                layout.problems.append(setting.fault("bad-layer", message))
            else:
                style[key] = setting


def _base(extends: Setting | None, assets: Assets, chain: tuple[Path, ...]) -> MergedLayout:
    if extends is None or not extends.value:
        return MergedLayout()
    base = find_layout(extends.value, assets, chain[-1])
    if base is None:
        message = no_such_layout(extends.value, assets)
        return MergedLayout(problems=[extends.fault("unknown-layout", message)])
    if base in chain or len(chain) > _LONGEST_CHAIN:
        loop = " > ".join(file.name for file in (*chain, base))
        message = f"These layouts extend each other without end: {loop}. Remove one `extends`."
        return MergedLayout(problems=[extends.fault("layout-loop", message)])
    return read_layout(base, assets, chain)


def _merge_layers(
    layers: dict[str, MergedLayer],
    table: Setting,
    designed_for: Setting | None,
    problems: list[Problem],
) -> None:
    if len(table.at) > 2 * _DEEPEST_GROUP:
        problems.append(table.fault("bad-layer", f"Groups can be {_DEEPEST_GROUP} deep at most."))
        return
    specs: dict[str, LayerSpec] = table.value or {}
    moves = []
    for name, spec in specs.items():
        origin = table.inner(name, spec)
        layer = layers.setdefault(name, MergedLayer(origin, designed_for))
        keys = origin.written()
        shown = [key for key in CONTENT_KEYS if key in keys]
        if len(shown) > 1:
            message = f"A layer shows one thing, and this has {' and '.join(shown)}. Split it."
            problems.append(origin.fault("bad-layer", message))
        for key in CONTENT_KEYS if shown else ():
            layer.keys.pop(key, None)
        if "layers" in keys:
            _merge_layers(layer.layers, keys["layers"], designed_for, problems)
        moves += [(name, keys.pop(key)) for key in ("above", "below") if key in keys]
        layer.restyled = set(layer.keys if "style" in keys else layer.restyled) - set(keys)
        layer.keys |= keys
    for name, place in moves:
        _move(layers, name, place, problems)


def _move(
    layers: dict[str, MergedLayer], name: str, place: Setting, problems: list[Problem]
) -> None:
    order = [other for other in layers if other != name]
    if place.value not in order:
        message = f'There is no layer "{place.value}" beside it. {did_you_mean(place.value, order)}'
        problems.append(place.fault("unknown-layer", message))
        return
    order.insert(order.index(place.value) + (place.at[-1] == "above"), name)
    for other in order:
        layers[other] = layers.pop(other)
