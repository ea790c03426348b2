"""Decides which layout draws which side of which card, from `[look]` and the columns."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.base.problems import Problem, error
from tts_tools.game.expressions import (
    Expression,
    ExpressionError,
    Values,
    compile_template,
    expression_over,
    own_columns,
    value_columns,
)
from tts_tools.game.model import Card, Component, Game
from tts_tools.game.settings.components import ComponentSettings
from tts_tools.game.settings.look import Sides
from tts_tools.game.sizes import CardSize, parse_size
from tts_tools.game.tomlfile import key_line
from tts_tools.render.assets import looks_like_a_picture
from tts_tools.render.auto.styles import default_layout
from tts_tools.render.layouts.compiling import Compiler, Layout
from tts_tools.render.layouts.files import BUILT_IN, find_layout, no_such_layout, read_layout
from tts_tools.render.layouts.resources import Resources
from tts_tools.render.scene import Symbol

T = TypeVar("T")
Side = Literal["face", "back", "hidden"]
SIDES: tuple[Side, ...] = ("face", "back", "hidden")


class Choice(NamedTuple):
    layout: Layout
    size: CardSize | None
    """Set by the card's case or component, which outranks the layout's own."""
    cell: str = ""
    """A finished picture, or the words for a built-in back."""
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True, slots=True)
class _Case:
    when: Expression | None
    sides: dict[Side, Expression]
    size: CardSize | None


class Chooser:
    def __init__(self, game: Game, resources: Resources, extra_names: Collection[str]) -> None:
        self._game, self._resources = game, resources
        self._columns = value_columns(game)
        self._known = {*self._columns, *extra_names}
        self._found: dict[str, Layout | None] = {}
        self._layouts: dict[Path, Layout] = {}
        self._own_problems: list[Problem] = []
        look = game.settings.look
        self._cases = [
            self._case(case, case.when, ("look", "cases", index))
            for index, case in enumerate(look.cases)
        ]
        self._general = self._case(look, None, ("look",))
        self._own = {
            c.name: self._case(c.settings, None, ("components", c.index or 0))
            for c in game.components
        }
        self.size = self._general.size
        self._usual = {
            (c.name, side): self._usual_layout(c, side) for c in game.components for side in SIDES
        }

    @property
    def problems(self) -> list[Problem]:
        """Of `[look]`, and of every layout that has been chosen so far."""
        found = [problem for layout in self._layouts.values() for problem in layout.problems]
        return list(dict.fromkeys([*self._own_problems, *found]))

    @property
    def depends_on_cards(self) -> bool:
        cases = [*self._cases, *self._own.values(), self._general]
        return any(name.names for case in cases for name in case.sides.values())

    def choose(self, card: Card, values: Values, side: Side) -> Choice:
        usual, own = self._usual[card.component, side], self._own[card.component]
        try:
            case = next((c for c in self._cases if c.when and c.when(values)), None)
            template = (case and case.sides.get(side)) or self._template(
                self._game.component_of(card), side
            )
            name = str(template(values)).strip() if template else ""
        except ExpressionError as failure:
            problem = error("bad-expression", f"In [look] of game.toml: {failure}")
            return Choice(usual, None, "", (problem,))
        if side == "back" and not name and self._repeats_its_face(card):
            return self.choose(card, values, "face")
        size = (case.size if case else None) or own.size
        if looks_like_a_picture(name):
            # A template that makes a path of the card's own cell has already taken it in.
            column = getattr(self._game.component_of(card).roles, side, None)
            read = {self._columns.get(used) for used in template.names} if template else set()
            own_picture = "" if column in read else self._own_picture(card, side)
            return Choice(self._built_in("finished"), size, own_picture or name)
        layout = self._named(name) if name else usual
        if layout is None:
            missing = error("unknown-layout", no_such_layout(name, self._resources.assets))
            return Choice(usual, size, "", (missing,) if template and template.names else ())
        return self._with_own_cell(card, side, Choice(layout, size))

    def _repeats_its_face(self, card: Card) -> bool:
        is_two_faced = self._game.component_of(card).type in ("token", "standee")
        return is_two_faced and not self._own_picture(card, "back")

    def _with_own_cell(self, card: Card, side: Side, choice: Choice) -> Choice:
        """A picture in the card's `face` or `back` cell replaces a layout that does not use it."""
        component = self._game.component_of(card)
        header, columns = getattr(component.roles, side, None), own_columns(component)
        text = card.fields.get(header, "").strip() if header else ""
        if not text or any(columns.get(name) == header for name in choice.layout.names):
            return choice
        if self._own_picture(card, side):
            return Choice(self._built_in("finished"), choice.size or choice.layout.size, text)
        return choice._replace(cell=text)

    def _own_picture(self, card: Card, side: Side) -> str:
        text = self._game.role_text(card, side).strip() if side != "hidden" else ""
        assets = self._resources.assets
        is_picture = looks_like_a_picture(text) or assets.find(f"art/{text}", PICTURE_SUFFIXES)
        return text if is_picture else ""

    def _template(self, component: Component, side: Side) -> Expression | None:
        general = self._general.sides.get(side) if component.type == "card" else None
        return self._own[component.name].sides.get(side) or general

    def _usual_layout(self, component: Component, side: Side) -> Layout:
        named = self._template(component, side)
        if named and not named.names and (layout := self._named(named.source)):
            return layout
        own = self._resources.assets.find(f"layouts/{side}.toml", ())
        if own and component.type == "card":
            return self._load(own)
        return self._built_in(default_layout(self._game, component, side))

    def _built_in(self, name: str) -> Layout:
        return self._load(BUILT_IN / f"{name}.toml")

    def _named(self, name: str) -> Layout | None:
        if name not in self._found:
            path = find_layout(name, self._resources.assets)
            self._found[name] = self._load(path) if path else None
        return self._found[name]

    @property
    def symbols(self) -> dict[str, Symbol]:
        """The `[icons]` of all layouts in use. The first to define a name has it."""
        layouts = reversed(self._layouts.values())
        return {name: symbol for layout in layouts for name, symbol in layout.symbols.items()}

    def file_of(self, layout: Layout) -> Path:
        return next(path for path, loaded in self._layouts.items() if loaded is layout)

    def _load(self, path: Path) -> Layout:
        if path not in self._layouts:
            merged = read_layout(path, self._resources.assets)
            compiler = Compiler(merged, self._resources, self._game, self._known)
            self._layouts[path] = compiler.compile(path.name, self._game.settings.look.keywords)
        return self._layouts[path]

    def _case(
        self, sides: Sides | ComponentSettings, when: str | None, at: tuple[str | int, ...]
    ) -> _Case:
        def side_name(source: str) -> Expression:
            template = compile_template(source)
            template.check(self._columns)
            if not (template.names or looks_like_a_picture(source) or self._named(source)):
                raise ValueError(no_such_layout(source, self._resources.assets))
            return template

        def attempt(key: str, work: Callable[[], T]) -> T | None:
            try:
                return work() if getattr(sides, key) else None
            except (ExpressionError, ValueError) as failure:
                self._fail((*at, key), failure)
                return None

        names = {side: attempt(side, partial(side_name, getattr(sides, side))) for side in SIDES}
        return _Case(
            attempt("when", lambda: expression_over(self._game, when)) if when else None,
            {side: name for side, name in names.items() if name},
            attempt("size", lambda: parse_size(sides.size)),
        )

    def fail(self, at: tuple[str | int, ...], failure: Exception) -> None:
        """Report a key of `[look]`, at its line."""
        self._fail(("look", *at), failure)

    def _fail(self, at: tuple[str | int, ...], failure: Exception) -> None:
        file = self._game.settings_file
        line = key_line(file, *at)
        code = "bad-expression" if isinstance(failure, ExpressionError) else "bad-value"
        self._own_problems.append(error(code, f"{at[0]}.{at[-1]}: {failure}", file, line))
