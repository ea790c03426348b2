"""Checks a merged layout once, and readies it to be worked out for many cards."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import msgspec

from tts_tools.base.problems import Problem, did_you_mean
from tts_tools.game.cells import cell, number_of, to_text
from tts_tools.game.expressions import (
    Expression,
    ExpressionError,
    Values,
    compile_expression,
    compile_template,
    header_as_name,
    normal_name,
)
from tts_tools.game.model import Game
from tts_tools.game.sizes import CardSize, parse_size
from tts_tools.render.layout_format import KeywordStyle, LayerSpec, LayoutSpec, ShadowSpec
from tts_tools.render.layouts.files import CONTENT_KEYS, MergedLayer, MergedLayout, Setting
from tts_tools.render.layouts.keys import PARSERS, color
from tts_tools.render.layouts.resources import Resources
from tts_tools.render.layouts.translating import (
    Evaluate,
    LayoutWords,
    in_both,
    in_original,
    in_translation,
    with_labels,
    words_of,
)
from tts_tools.render.scene import Layer, Symbol
from tts_tools.render.text.markup import Keywords

REMEMBERED = 256

_TEMPLATE = re.compile(r"\{[{%#]")
_PRINTED_NAME = re.compile(r"\{\{ *(\w+) *(?:\}\}|\|)")
_ONLY_FOR = {
    ("text",): (
        *("font", "font_size", "min_font_size", "weight", "bold", "italic", "uppercase", "align"),
        *("valign", "wrap", "line_height", "paragraph_gap", "letter_spacing", "markup", "keywords"),
    ),
    ("image",): (
        *("fit", "focus", "zoom", "mask", "bleed"),
        *("scenery", "subject", "subject_place", "ground"),
    ),
    ("qr",): ("error_correction",),
    ("text", "icon"): ("outline", "outline_width"),
    ("text", "icon", "image", "qr"): ("color",),
}
KINDS_OF_KEY = {key: kinds for kinds, keys in _ONLY_FOR.items() for key in keys}


def parse_key(key: str, value: object) -> object:
    return PARSERS[key](value) if key in PARSERS else value


DEFAULTS = {
    key: parse_key(key, None if key == "shadow" else value)
    for key, value in msgspec.structs.asdict(LayerSpec()).items()
}


@dataclass(slots=True, eq=False)
class LayerPlan:
    name: str
    kind: str
    """One of `CONTENT_KEYS`, or `shape`."""
    fixed: dict[str, Any]
    """Every key's parsed value, or its default where it depends on the card."""
    designed_for: CardSize | None = None
    margin: float = 0
    """How far outside the card its box is measured from, if it is in no group."""
    varying: dict[str, Evaluate] = field(default_factory=dict)
    reads: list[str] = field(default_factory=list)
    """The names that `varying` depends on."""
    when: Expression | None = None
    repeat: Evaluate | None = None
    layers: list["LayerPlan"] = field(default_factory=list)
    made: dict[object, Any] = field(default_factory=dict)
    """Recent results, by what they were made from. Most layers are the same on many cards."""


@dataclass(slots=True, eq=False)
class Layout:
    name: str
    size: CardSize | None
    landscape: bool | None
    values: dict[str, Evaluate]
    symbols: dict[str, Symbol]
    keywords: Keywords | None
    layers: list[LayerPlan]
    names: set[str]
    """Every name that its expressions read."""
    problems: list[Problem]
    words: Callable[[], LayoutWords]


Marked = tuple[Layer, str]
"""A layer with its `low_ink` setting."""


class Compiler:
    """Makes one `Layout`. A key at fault is reported, and falls back to its default."""

    def __init__(
        self, merged: MergedLayout, resources: Resources, game: Game, known: Collection[str]
    ) -> None:
        self._game, self._translates = game, game.edition.is_translation
        self._merged, self._resources, self._known = merged, resources, set(known)
        self._problems = list(merged.problems)
        self._names: set[str] = set()
        self._symbols: dict[str, Symbol] = {}

    def compile(self, name: str, more_keywords: tuple[str, ...]) -> Layout:
        keys = self._merged.keys
        keywords = (*(keys["keywords"].value if "keywords" in keys else ()), *more_keywords)
        values = self._values()
        for icon, setting in self._merged.icons.items():
            if symbol := self._attempt(setting, partial(self._resources.define, setting.value)):
                self._symbols[cell(icon).folded] = symbol
        layers = [self._background()]
        layers += filter(None, (self._layer(*item) for item in self._merged.layers.items()))
        landscape = keys["landscape"].value if "landscape" in keys else None
        return Layout(
            name,
            self._size(keys.get("size")),
            landscape,
            values,
            self._symbols,
            self._keywords(tuple(dict.fromkeys([*keywords, *map(self._worded, keywords)]))),
            layers,
            self._names,
            list(dict.fromkeys(self._problems)),
            cache(partial(words_of, self._merged, keywords)),
        )

    def _attempt(self, setting: Setting, work: Callable[[], Any]) -> Any:
        try:
            return work()
        except ExpressionError as failure:
            self._problems.append(setting.fault("bad-expression", str(failure)))
        except ValueError as failure:
            self._problems.append(setting.fault("bad-value", str(failure)))
        return None

    def _size(self, setting: Setting | None) -> CardSize | None:
        if setting is None or not setting.value:
            return None
        typed = setting.ruler.converted("size", setting.value)
        size: CardSize | None = self._attempt(setting, partial(parse_size, typed))
        return size

    def _checked(self, expression: Expression, local: Collection[str] = ()) -> Expression:
        expression.check({*self._known, *local})
        self._names |= expression.names
        return expression

    def _evaluator(self, value: object, local: Collection[str] = ()) -> Evaluate:
        if isinstance(value, tuple):
            parts = [self._evaluator(part, local) for part in value]
            return lambda values: tuple([part(values) for part in parts])
        if isinstance(value, str) and _TEMPLATE.search(value):
            return self._checked(compile_template(value), local)
        return lambda _: value

    def _values(self) -> dict[str, Evaluate]:
        """In an order in which each comes after those that it uses."""
        waiting = {normal_name(name): value for name, value in self._merged.values.items()}
        ready: dict[str, Evaluate] = {}
        while waiting:
            name = next(
                (n for n in waiting if self._needs(waiting[n]).isdisjoint({*waiting} - {n})), None
            )
            name = name or next(iter(waiting))
            setting = waiting.pop(name)
            earlier, self._names = self._names, set()
            evaluate = self._attempt(setting, partial(self._value_as_read, setting.value))
            ready[name] = _remembering(evaluate, tuple(self._names)) if evaluate else lambda _: ""
            self._names |= earlier
            self._known.add(name)
        return ready

    def _needs(self, setting: Setting) -> set[str]:
        parts = setting.value.values() if isinstance(setting.value, dict) else [setting.value]
        return {word for part in parts for word in re.findall(r"\w+", str(part).lower())}

    def _worded(self, value: Any) -> Any:
        """A text, or a table of texts, in the edition's language."""
        if isinstance(value, dict):
            return {key: text if key == "by" else self._worded(text) for key, text in value.items()}
        is_line = self._translates and isinstance(value, str)
        return self._game.tr.lines.get(value.strip(), value) if is_line else value

    def _value_as_read(self, value: object) -> Evaluate:
        original = self._value(value)
        return in_both(original, self._value(self._worded(value))) if self._translates else original

    def _value(self, value: object) -> Evaluate:
        if not isinstance(value, dict):
            return self._evaluator(value)
        if "by" not in value:
            raise ValueError('A table needs the column to look up by, as in by = "element".')
        choose = in_original(self._expression(value["by"], ()))
        choices = {cell(key): self._evaluator(text) for key, text in value.items() if key != "by"}
        otherwise = choices.get(cell("otherwise"), lambda _: "")
        return lambda values: choices.get(cell(to_text(choose(values))), otherwise)(values)

    def _keywords(self, words: tuple[str, ...]) -> Keywords | None:
        keys = self._merged.keys
        setting = keys.get("keyword_style")
        style: KeywordStyle = setting.value if setting else KeywordStyle()
        shade = self._attempt(setting, partial(color, style.color)) if setting else None
        return (
            Keywords(Keywords.matching(words), style.bold, style.italic, shade) if words else None
        )

    def _background(self) -> LayerPlan:
        plan = LayerPlan("background", "shape", dict(DEFAULTS))
        self._inherit(plan, "fill", "background", ())
        return plan

    def _inherit(self, plan: LayerPlan, key: str, source: str, local: Collection[str]) -> None:
        plan.fixed[key] = parse_key(key, getattr(LayoutSpec(), source))
        if setting := self._merged.keys.get(source):
            self._attempt(setting, partial(self._set, plan, key, setting, local))

    def _layer(
        self, name: str, merged: MergedLayer, local: tuple[str, ...] = ()
    ) -> LayerPlan | None:
        keys = dict(merged.keys)
        kind = next((key for key in CONTENT_KEYS if key in keys), "shape")
        if "scenery" in keys and kind == "shape":
            kind = "image"
        plan = LayerPlan(name, kind, dict(DEFAULTS), self._size(merged.designed_for))
        styled = self._styled(keys.pop("style", None), kind)
        keys = styled | {k: v for k, v in keys.items() if k not in merged.restyled & set(styled)}
        plan.margin = keys.get("box", merged.origin).ruler.margin
        keys.pop("layers", None)
        when, repeat = keys.pop("when", None), keys.pop("repeat", None)
        if when and when.value is False:
            return None
        if repeat and repeat.value is not None:
            plan.repeat = self._attempt(repeat, partial(self._expression, repeat.value, local))
            if plan.repeat and self._translates:
                labelled = with_labels(str(repeat.value), self._worded)
                plan.repeat = in_both(plan.repeat, self._expression(labelled, local))
            local = ("item", "loop")
        if when and when.value not in (True, ""):
            plan.when = self._attempt(when, partial(self._expression, when.value, local))
        for key in {"text": ("font", "color"), "icon": ("color",)}.get(kind, ()):
            self._inherit(plan, key, key, local)
        for key, setting in keys.items():
            if kind in KINDS_OF_KEY.get(key, (kind,)):
                self._attempt(setting, partial(self._set, plan, key, setting, local))
            elif setting.file == merged.keys.get(kind, merged.origin).file:
                self._problems.append(_has_no_effect(setting, key))
        if kind == "layers":
            children = (self._layer(*item, local) for item in merged.layers.items())
            plan.layers = list(filter(None, children))
        if plan.when and plan.when.source.isidentifier() and plan.when.names <= _printed(merged):
            plan.when = _unless_empty(plan.when)
        return None if (repeat and not plan.repeat) else plan

    def _styled(self, style: Setting | None, kind: str) -> dict[str, Setting]:
        """The keys that its styles give a layer of this kind. A later style wins."""
        keys: dict[str, Setting] = {}
        if style is None:
            return keys
        for name in filter(None, (style.value,) if isinstance(style.value, str) else style.value):
            if name not in self._merged.styles:
                hint = did_you_mean(name[:60], self._merged.styles) if self._merged.styles else ""
                message = f"There is no [styles.{name[:60]}]. {hint or 'Add it.'}"
                self._problems.append(style.fault("unknown-style", message))
            keys |= self._merged.styles.get(name, {})
        return {key: keys[key] for key in keys if kind in KINDS_OF_KEY.get(key, (kind,))}

    def _expression(self, source: object, local: Collection[str]) -> Expression:
        # `repeat = 3` is three times, even beside a column that is headed 3.
        text = header_as_name(self._game, str(source)) if number_of(source) is None else str(source)
        return self._checked(compile_expression(text), local)

    def _set(self, plan: LayerPlan, key: str, setting: Setting, local: Collection[str]) -> None:
        value = _shadow_of(setting) if key == "shadow" else setting.value
        value = self._worded(value) if key == "text" else value
        convert = partial(setting.ruler.converted, key)
        plan.varying.pop(key, None)
        if _TEMPLATE.search(repr(value)):
            evaluate = self._evaluator(value, local)
            if key == "text" and self._translates:
                evaluate = in_translation(evaluate)
            plan.varying[key] = lambda values: convert(evaluate(values))
            plan.reads += sorted(_names_in(value).difference(plan.reads))
            return
        parsed: Any = parse_key(key, convert(value))
        if key == "font" and not parsed:
            return
        if missing := self._resources.check(key, parsed, self._symbols):
            self._problems.append(setting.fault("missing-art", missing, "warning"))
        plan.fixed[key] = parsed


def _remembering(evaluate: Evaluate, reads: tuple[str, ...]) -> Evaluate:
    """Most of a layout's values come from the same few inputs on every card."""
    results: dict[str, object] = {}

    def remembered(values: Values) -> object:
        # As text, since cells that differ only in case are equal.
        recipe = repr([values.get(name) for name in reads])
        if recipe not in results:
            if len(results) >= REMEMBERED:
                results.clear()
            results[recipe] = evaluate(values)
        return results[recipe]

    return remembered


def _shadow_of(setting: Setting) -> tuple[object, ...] | None:
    if not setting.value:
        return None
    keys = {} if setting.value is True else setting.written()
    usual = ShadowSpec()
    # What the file leaves out is in millimetres, whatever its units.
    parts = {"color": usual.color, "blur": f"{usual.blur}mm"}
    defaults = {**parts, "offset": tuple(f"{side}mm" for side in usual.offset)}
    return tuple(keys[key].value if key in keys else value for key, value in defaults.items())


def _names_in(value: object) -> frozenset[str]:
    if isinstance(value, tuple):
        return frozenset().union(*map(_names_in, value))
    return compile_template(value).names if isinstance(value, str) else frozenset()


def _printed(merged: MergedLayer) -> set[str]:
    """The names that stand alone in braces in the text of a layer, or of those inside it."""
    text = str(merged.keys["text"].value) if "text" in merged.keys else ""
    own = set(map(normal_name, _PRINTED_NAME.findall(text)))
    return own.union(*map(_printed, merged.layers.values()))


def _unless_empty(when: Expression) -> Expression:
    """A layer that prints a cell if there is one prints `No` too, but no unticked check box."""

    def has_text(values: Values) -> bool:
        value = when(values)
        return (
            to_text(value).strip() not in ("", "FALSE") if isinstance(value, str) else bool(value)
        )

    return Expression(when.source, when.names, has_text)


def _has_no_effect(setting: Setting, key: str) -> Problem:
    kinds = " or ".join(KINDS_OF_KEY[key])
    hint = 'To colour a shape, use "fill".' if key == "color" else "Remove it."
    message = f"This does nothing on a layer without {kinds}. {hint}"
    return setting.fault("unused-key", message, "warning")
