"""Compiles Jinja with only the syntax that is safe to take from a stranger's game folder.

Jinja's own sandbox keeps code and files out of reach. On top of it, every call becomes one of
our bounded filters, and loops cannot nest, so nothing runs for long.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import jinja2
from jinja2 import meta, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from tts_tools.base.problems import did_you_mean
from tts_tools.game import operations
from tts_tools.game.cells import BLANK, Values, cell, number_of, to_text
from tts_tools.game.column_names import normal_name
from tts_tools.game.operations import ExpressionError

Compiled = tuple[frozenset[str], Callable[[Values], object]]

_LONGEST_SOURCE = 10_000
_RESULT = "RESULT"  # No column's name has capitals.
_LOOP_FACTS = ("index", "index0", "first", "last", "length")
_PLAIN_NODES = (
    *(nodes.Template, nodes.Output, nodes.If, nodes.Literal, nodes.Pair, nodes.Keyword),
    *(nodes.BinExpr, nodes.UnaryExpr, nodes.Compare, nodes.Operand, nodes.CondExpr),
    *(nodes.Getitem, nodes.Getattr, nodes.Slice),
)
_FAILURES = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class _Environment(SandboxedEnvironment):
    intercepted_binops = frozenset(operations.ARITHMETIC)
    intercepted_unops = frozenset("+-")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return operations.calculate(operator, left, right)

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return operations.calculate(operator, 0, arg)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, dict):
            return operations.look_up(obj, argument)
        index = number_of(argument)
        if not isinstance(obj, str | list | tuple) or not isinstance(index, int):
            raise ExpressionError("In [ ], a list or text takes a position, counted from 0.")
        item = obj[index] if -len(obj) <= index < len(obj) else BLANK
        return cell(item) if isinstance(item, str) else item

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, LoopContext) and attribute in _LOOP_FACTS:
            return getattr(obj, attribute)
        if isinstance(obj, dict):
            return operations.look_up(obj, attribute)
        raise ExpressionError(f'A cell has no ".{attribute}". For a filter, write "| {attribute}".')


_ENVIRONMENT = _Environment(finalize=to_text, optimized=False, keep_trailing_newline=True)
_ENVIRONMENT.globals = {}
_ENVIRONMENT.tests = dict(operations.TESTS)
_ENVIRONMENT.filters = operations.FILTERS | {
    "_bounded": operations.bounded,
    "_items": lambda value: operations.bounded(list(operations.unmarked(value))),
    "_unmarked": operations.unmarked,
    "_range": operations.whole_numbers,
}


def _filtered(node: nodes.Expr, name: str, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None)


class _Restrict(NodeTransformer):
    """Refuses what is not on the list, and routes the rest through `operations`."""

    def __init__(self) -> None:
        self.in_loop = False

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        if rewrite := getattr(self, f"_{type(node).__name__.lower()}", None):
            return rewrite(node)
        if not isinstance(node, _PLAIN_NODES):
            raise ExpressionError("Of Jinja's statements, only if, for and set can be used.")
        return self.generic_visit(node)

    def _name(self, node: nodes.Name) -> nodes.Node:
        return nodes.Name(normal_name(node.name), node.ctx)

    def _getitem(self, node: nodes.Getitem) -> nodes.Node:
        self.generic_visit(node)
        node.node = _filtered(node.node, "_unmarked")
        return node

    def _condexpr(self, node: nodes.CondExpr) -> nodes.Node:
        node.expr2 = node.expr2 or nodes.Const("")
        return self.generic_visit(node)

    def _concat(self, node: nodes.Concat) -> nodes.Node:
        return _filtered(nodes.List([self.visit(part) for part in node.nodes]), "join")

    def _assign(self, node: nodes.Assign) -> nodes.Node:
        return nodes.Assign(self.visit(node.target), _filtered(self.visit(node.node), "_bounded"))

    def _for(self, node: nodes.For) -> nodes.Node:
        if self.in_loop or node.recursive:
            raise ExpressionError("A for loop cannot hold another.")
        self.in_loop = True
        self.generic_visit(node)
        self.in_loop = False
        node.iter = _filtered(node.iter, "_items")  # type: ignore[arg-type]
        return node

    def _filter(self, node: nodes.Filter) -> nodes.Node:
        if node.name not in operations.FILTERS:
            hint = did_you_mean(node.name, operations.FILTERS)
            raise ExpressionError(f'There is no filter "{node.name}". {hint}')
        return self.generic_visit(node)

    def _test(self, node: nodes.Test) -> nodes.Node:
        if node.name not in operations.TESTS:
            hint = did_you_mean(node.name, operations.TESTS)
            raise ExpressionError(f'There is no test "is {node.name}". To compare, use ==. {hint}')
        return self.generic_visit(node)

    def _call(self, node: nodes.Call) -> nodes.Node:
        match node.node, node.args:
            case nodes.Getattr(node=subject, attr=name), _:
                return self._filter(nodes.Filter(subject, name, node.args, node.kwargs, None, None))
            case nodes.Name(name="column"), [nodes.Const(value=str(header))]:
                return nodes.Name(normal_name(header), "load")
            case nodes.Name(name="range"), [first, *rest]:
                return _filtered(self.visit(first), "_range", *map(self.visit, rest))
        raise ExpressionError(
            'The only functions are column("Header") and range(3). '
            'Write the others as filters: "text | length".'
        )


def compile_expression(source: str) -> Compiled:
    with _reading(source):
        parser = Parser(_ENVIRONMENT, source, state="variable")
        expression = parser.parse_expression()
        if not parser.stream.eos:
            parser.fail(f'unexpected "{parser.stream.current.value}"')
        assignment = nodes.Assign(nodes.Name(_RESULT, "store"), _Restrict().visit(expression))
        names, template = _compile(nodes.Template([assignment]))
    return names, lambda values: _run(template, names, values)[1][_RESULT]


def compile_template(source: str) -> Compiled:
    with _reading(source):
        names, template = _compile(_Restrict().visit(_ENVIRONMENT.parse(source)))
    return names, lambda values: _run(template, names, values)[0]


def _compile(tree: nodes.Template) -> tuple[frozenset[str], jinja2.Template]:
    tree.set_lineno(1).set_environment(_ENVIRONMENT)
    return _names_read(tree), _ENVIRONMENT.from_string(tree)


def _names_read(tree: nodes.Template) -> frozenset[str]:
    """Jinja tells by compiling it once more, which only a template with names of its own needs."""
    names = list(tree.find_all(nodes.Name))
    if any(name.name == "self" or (name.ctx != "load" and name.name != _RESULT) for name in names):
        return frozenset(meta.find_undeclared_variables(tree))
    return frozenset(name.name for name in names if name.ctx == "load")


def _run(
    template: jinja2.Template, names: frozenset[str], values: Values
) -> tuple[str, dict[str, object]]:
    """The text, and the variables set. A missing name raises KeyError, for the caller to word."""
    context = Context(_ENVIRONMENT, {name: values[name] for name in names}, None, {})
    text = ""
    try:
        for part in template.root_render_func(context):
            text += part
            operations.bounded(text)
    except ZeroDivisionError:
        raise ExpressionError("It divides by zero.") from None
    except OverflowError:
        raise ExpressionError("It gives a number of more than 15 digits.") from None
    except (*_FAILURES, jinja2.TemplateError) as failure:
        raise ExpressionError(f"It cannot be worked out ({failure}).") from None
    return text, context.vars


@contextmanager
def _reading(source: str) -> Iterator[None]:
    if len(source) > _LONGEST_SOURCE:
        raise ExpressionError(f"It is longer than the limit of {_LONGEST_SOURCE:,} characters.")
    try:
        yield
    except jinja2.TemplateSyntaxError as failure:
        reason = (failure.message or "").rstrip(".").replace("end of template", "the end")
        raise ExpressionError(f"It cannot be read: {reason}. {_hint(source)}".strip()) from None
    except (RecursionError, SyntaxError, MemoryError, ValueError):
        raise ExpressionError("It is too complicated. Split it up.") from None


def _hint(source: str) -> str:
    if any(quote in source for quote in "“”‘’"):
        return "Use straight quotes (') and not curly ones."
    if "&" in source or "||" in source or "<>" in source:
        return 'Write "and", "or" and "!=".'
    if " = " in source and "{% set" not in source:
        return "To compare, write ==."
    return "Put text in quotes, and write a space in a column's name as _."
