"""Jinja expressions and templates over a card's cells, for layouts, rules and behaviours.

Jinja is loaded only for a source that is more than plain text and names.
"""

import functools
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from types import MappingProxyType

from tts_tools.base.problems import did_you_mean, nearest
from tts_tools.game.cells import BLANK, Values, cell, fold, to_text, yes_no_cell
from tts_tools.game.column_names import RESERVED, normal_name
from tts_tools.game.model import Card, Component, Game, Roles
from tts_tools.game.operations import ExpressionError
from tts_tools.game.styled import with_marks

__all__ = [
    "ROLE_NAMES",
    "Expression",
    "ExpressionError",
    "Template",
    "Values",
    "card_values",
    "compile_expression",
    "compile_template",
    "expression_over",
    "header_as_name",
    "normal_name",
    "own_columns",
    "shown_text",
    "shown_values",
    "value_columns",
]

ROLE_NAMES = tuple(role.name for role in fields(Roles) if role.default is None)
_PLACEHOLDER = re.compile(r"\{\{ *([A-Za-z_][A-Za-z0-9_]*) *\}\}")
_MARKUP = re.compile(r"\{[{%#]")


@dataclass(frozen=True, slots=True)
class Expression:
    """Call it with `card_values(...)`. A cell comes back as a `cells.Cell`."""

    source: str
    names: frozenset[str]
    """The values that it reads. With none, its result is the same for every card."""
    _run: Callable[[Values], object] = field(repr=False, compare=False)

    def __call__(self, values: Values) -> object:
        try:
            return self._run(values)
        except KeyError:
            self.check(values)
            raise

    def check(self, known: Collection[str]) -> None:
        """Raise if it uses a name that is not known, without working it out."""
        if unknown := sorted(name for name in self.names if name not in known):
            raise ExpressionError(" ".join(self._explain(name, known) for name in unknown))

    def _explain(self, name: str, known: Collection[str]) -> str:
        compared = re.search(rf"[=!]= *({re.escape(name)})\b", self.source, re.IGNORECASE)
        if compared and not nearest(name, known):
            return f"There is no column \"{name}\". Put text in quotes: '{compared[1]}'."
        return f'There is no column "{name}". {did_you_mean(name, known)}'


class Template(Expression):
    """Text with `{{ ... }}` and `{% ... %}` in it. Calling it gives a plain string."""

    __slots__ = ()

    def __call__(self, values: Values) -> str:
        return to_text(super().__call__(values))


def value_columns(game: Game) -> Mapping[str, str | None]:
    """Every name that expressions may use, with the first header that it reads, if any."""
    headers: dict[str, str | None] = {}
    for component in game.components:
        headers |= {n: h for n, h in own_columns(component).items() if not headers.get(n)}
    return headers


def own_columns(component: Component) -> Mapping[str, str | None]:
    """The names that have a meaning for a component's rows, with the headers that they read."""
    return _value_columns(component.columns, component.roles)


@functools.lru_cache(maxsize=256)
def _value_columns(columns: tuple[str, ...], roles: Roles) -> dict[str, str | None]:
    headers: dict[str, str | None] = {}
    for header in columns:
        name = base = normal_name(header)
        number = 1
        while name in headers:
            number += 1
            name = f"{base}_{number}"
        headers[name] = header
    for role in ROLE_NAMES:
        headers.setdefault(role, getattr(roles, role))
    headers.setdefault("component", None)
    return headers


def card_values(game: Game, card: Card) -> Values:
    """A card's cells by `normal_name`, and by role where its component has no column of that name.

    A role that no column plays is blank, as is a column of another component. But `name`, `count`,
    `id` and `component` always have their values.
    """
    if (values := game.known_values.get(card)) is None:
        values = game.known_values[card] = MappingProxyType(_work_out(game, card))
    return values


def shown_text(game: Game, card: Card, header: str | None) -> str:
    """A cell to be printed: with the marks of its formatting and of `[replace]`."""
    return with_marks(card.fields.get(header or "", ""), game.settings.replace)


def shown_values(game: Game, card: Card) -> dict[str, object]:
    """`card_values` for a layout: they compare alike, but print as `shown_text`."""
    values = dict(card_values(game, card))
    for name, header in own_columns(game.component_of(card)).items():
        if header and values[name] and (text := shown_text(game, card, header)):
            is_marked = text != card.fields[header] and values[name] == card.fields[header]
            values[name] = cell(text) if is_marked else values[name]
    return values


def _work_out(game: Game, card: Card) -> dict[str, object]:
    component = game.component_of(card)
    headers = own_columns(component)
    values: dict[str, object] = dict.fromkeys(value_columns(game), BLANK)
    for name, header in headers.items():
        if header is not None:
            read = yes_no_cell if header in component.yes_no_columns else cell
            values[name] = read(card.fields.get(header, ""))
    for name, text in (("name", card.name), ("id", card.id), ("component", card.component)):
        if headers[name] is None:
            values[name] = cell(text)
    if headers["count"] == component.roles.count:
        values["count"] = cell(str(card.count))
    return values


@functools.lru_cache(maxsize=4096)
def compile_expression(source: str) -> Expression:
    """Compile a bare expression, such as `cost > 3`. Braces around the whole are forgiven."""
    text = source.strip()
    if text.startswith("{{") and text.endswith("}}") and text.count("{{") == 1:
        text = text[2:-2].strip()
    if text.isidentifier() and text.casefold() not in RESERVED:
        name = normal_name(text)
        return Expression(source, frozenset({name}), lambda values: values[name])
    from tts_tools.game import sandbox

    return Expression(source, *sandbox.compile_expression(text))


@functools.lru_cache(maxsize=4096)
def compile_template(source: str) -> Template:
    """Compile text such as `{{ name }} ({{ cost + 1 }})`. Text with no markup stays as it is."""
    parts = _PLACEHOLDER.split(source)
    texts, words = parts[::2], parts[1::2]
    if any(map(_MARKUP.search, texts)) or not RESERVED.isdisjoint(map(str.casefold, words)):
        from tts_tools.game import sandbox

        return Template(source, *sandbox.compile_template(source))
    names = [normal_name(word) for word in words]
    first, rest = texts[0], tuple(zip(names, texts[1:], strict=True))
    return Template(
        source,
        frozenset(names),
        lambda values: first + "".join([to_text(values[name]) + text for name, text in rest]),
    )


def header_as_name(game: Game, source: str) -> str:
    """The column's name if `source` is a header as it stands, spaces and all; else `source`."""
    wanted = fold(source)
    columns = (item for component in game.components for item in own_columns(component).items())
    return next((name for name, header in columns if header and fold(header) == wanted), source)


def expression_over(game: Game, source: str) -> Expression:
    """An expression whose names the game has, or a header as it stands."""
    expression = compile_expression(header_as_name(game, source))
    expression.check(value_columns(game))
    return expression
