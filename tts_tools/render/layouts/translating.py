"""A translated card is laid out by its original cells, and only its text shows the translation."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from tts_tools.game.cells import Cell, cell, to_text
from tts_tools.game.expressions import ExpressionError, Values, compile_template, normal_name
from tts_tools.game.styled import as_typed
from tts_tools.readers.guess.translated_columns import has_words
from tts_tools.render.assets import looks_like_a_picture
from tts_tools.render.layouts.files import MergedLayer, MergedLayout

Evaluate = Callable[[Values], Any]

_CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
# What a template prints by choice, as in {{ 'Hero' if kind == 'hero' else 'Villain' }}.
_CHOICE = re.compile(r"""(?:\{\{|\belse|\bor|~)\s*(?:'([^']*)'|"([^"]*)")""")
# A label in a list, as in [['Attack', atk, 'sword']]. Names of icons and colours are in lower case.
_LABEL = re.compile(r"""(?<=[\[,])(\s*)(['"])([^\W\da-z_][^'"\\]*)\2""")
_MARKUP = re.compile(r"<[^<>]*>|\{[^{}]*\}")


_ORIGINALS = "original values"


class _Twin(Cell):
    truth: bool

    def __bool__(self) -> bool:
        return self.truth


class _Original(_Twin):
    translation: "_Translated"

    def __repr__(self) -> str:
        # Caches tell values apart by this.
        return f"{super().__repr__()} as {self.translation!r}"


class _Translated(_Twin):
    """Prints as the translation, and compares as the original."""


def paired(original: Any, translation: Any) -> Any:
    """The original, which remembers its translation. Lists and tables are paired item by item.

    A picture is simply the translation's, as is a number, such as of lines to leave room for.
    """
    is_picture = isinstance(translation, str) and looks_like_a_picture(as_typed(translation))
    if is_picture or isinstance(translation, int):
        return translation
    if isinstance(original, str) and isinstance(translation, str):
        if to_text(original) == to_text(translation):
            return original
        both, read = _Original(original), _Translated(translation)
        both.translation, both.truth = read, bool(cell(original))
        read.folded, read.number, read.truth = both.folded, both.number, both.truth
        return both
    if isinstance(original, dict) and isinstance(translation, dict):
        return {key: paired(item, translation.get(key)) for key, item in original.items()}
    is_lists = isinstance(original, list | tuple) and isinstance(translation, list | tuple)
    if is_lists and len(original) == len(translation):
        return list(map(paired, original, translation))
    return original


def as_read(value: Any) -> Any:
    """What `paired` remembered."""
    if isinstance(value, _Original):
        return value.translation
    if isinstance(value, dict):
        return {key: as_read(item) for key, item in value.items()}
    return list(map(as_read, value)) if isinstance(value, list) else value


def in_translation(evaluate: Evaluate) -> Evaluate:
    return lambda values: evaluate(as_read(dict(values)) | {_ORIGINALS: values})


def in_original(evaluate: Evaluate) -> Evaluate:
    """For a choice that is made within `in_translation`."""
    return lambda values: evaluate(cast(Values, values.get(_ORIGINALS, values)))


def in_both(original: Evaluate, translation: Evaluate) -> Evaluate:
    translate = in_translation(translation)
    return lambda values: paired(original(values), translate(values))


def with_labels(source: str, translate: Callable[[str], str]) -> str:
    """A `repeat` in which each label is translated."""
    return _LABEL.sub(lambda label: f"{label[1]}{translate(label[3])!r}", source)


def as_cell(value: object) -> Cell | list[object]:
    if isinstance(value, list | tuple):
        return [as_cell(item) for item in value]
    return value if isinstance(value, _Original) else cell(to_text(value))


@dataclass(frozen=True, slots=True)
class LayoutWords:
    names: frozenset[str]
    """The values that a layout's text reads."""
    lines: tuple[str, ...]
    """Its texts that have words of their own."""


def words_of(layout: MergedLayout, keywords: Sequence[str]) -> LayoutWords:
    values = {normal_name(name): setting.value for name, setting in layout.values.items()}
    waiting = [text for layer in layout.layers.values() for text in _texts(layer)]
    names: set[str] = set()
    lines, printed = [], set(waiting)
    for text in waiting:
        own_words = _CODE.sub(lambda code: " ".join(map("".join, _CHOICE.findall(code[0]))), text)
        # A value such as {{ 'yes' if wide }} only serves conditions.
        is_switch = text not in printed and own_words.strip() == "yes"
        if has_words(_MARKUP.sub("", own_words)) and not is_switch:
            lines.append(text.strip())
        with suppress(ExpressionError):
            for name in sorted(compile_template(text).names - names):
                names.add(name)
                value = values.get(name, "")
                table = value if isinstance(value, dict) else {"": value}
                waiting += [t for key, t in table.items() if key != "by" and isinstance(t, str)]
    return LayoutWords(frozenset(names), tuple(dict.fromkeys([*lines, *keywords])))


def _texts(layer: MergedLayer, repeated: str = "") -> Iterator[str]:
    keys = {key: setting.value for key, setting in layer.keys.items()}
    if keys.get("when") is False:
        return
    repeated = keys["repeat"] if isinstance(keys.get("repeat"), str) else repeated
    if isinstance(text := keys.get("text"), str):
        yield text
        if repeated and "item" in text:
            yield f"{{{{ {repeated} }}}}"
            yield from (label for *_, label in _LABEL.findall(repeated))
    for inner in layer.layers.values():
        yield from _texts(inner, repeated)
