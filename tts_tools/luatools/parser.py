"""Reads MoonSharp's grammar, and notes what each name is and where Lua 5.2 would differ."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tts_tools.luatools.tokens import LuaSyntaxError, Token, line_of, tokens

_BLOCK_ENDS = frozenset(("eof", "end", "else", "elseif", "until"))
_UNARY = frozenset(("not", "-", "#"))
_BINARY = frozenset(
    ("+", "-", "*", "/", "%", "^", "..", "==", "~=", "!=", "<", "<=", ">", ">=", "and", "or")
)
_LITERALS = frozenset(("number", "string", "nil", "true", "false"))
_ARGUMENTS = frozenset(("(", "string", "{", "${"))

Role = Literal[
    "global",  # a name that is no local
    "key",  # the name of `{name = 1}`
    "method",  # the name of `a.b:name()`; the other token is the `a`
    "target",  # the first token of what is assigned to, or defined; the other is its last
    "lambda",  # its first `|`; the other token is the last of its body
    "elseif",  # an `if` that stands for one
    "surplus",  # a token that MoonSharp passes over
]


class Mark(NamedTuple):
    """The role of a token. Tokens are given by their index."""

    role: Role
    at: int
    other: int


class Parsed(NamedTuple):
    tokens: list[Token]
    """The last is `eof`."""
    marks: list[Mark]


def parse(source: str) -> Parsed:
    """Raises `LuaSyntaxError` at the first fault, and `RecursionError` on extreme nesting."""
    return _Parser(source).script()


@dataclass(slots=True)
class _Function:
    takes_varargs: bool
    loops: int = 0
    labels: set[str] = field(default_factory=set)
    gotos: list[Token] = field(default_factory=list)


class _Parser:
    """Recursive descent that builds no tree, so operators need no precedence."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._tokens = tokens(source)
        self._token = next(self._tokens)
        self._next = next(self._tokens)
        self._function = _Function(takes_varargs=True)
        self._taken: list[Token] = []
        self._marks: list[Mark] = []
        self._scopes: list[set[str]] = []
        self._statements: dict[str, Callable[[Token], object]] = {
            ";": lambda _: None,
            "::": self._label,
            "goto": lambda _: self._function.gotos.append(self._expect("name")),
            "break": self._break,
            "do": self._block_to_end,
            "while": self._while,
            "repeat": self._repeat,
            "if": self._if,
            "for": self._for,
            "function": self._named_function,
            "local": self._local,
        }

    def script(self) -> Parsed:
        self._block()
        if self._token.kind != "eof":
            raise self._unexpected("the end of the script")
        self._check_gotos()
        return Parsed([*self._taken, self._token], self._marks)

    def _take(self) -> Token:
        self._taken.append(self._token)
        self._token, self._next = self._next, next(self._tokens)
        return self._taken[-1]

    @property
    def _last(self) -> int:
        return len(self._taken) - 1

    def _mark(self, role: Role, at: int | None = None, other: int | None = None) -> None:
        """Either token is the one just taken, unless it is given."""
        last = self._last
        self._marks.append(Mark(role, last if at is None else at, last if other is None else other))

    def _variable(self) -> None:
        name = self._expect("name").text
        if not any(name in scope for scope in self._scopes):
            self._mark("global")

    def _accept(self, kind: str) -> bool:
        return self._token.kind == kind and bool(self._take())

    def _expect(self, kind: str, opener: Token | None = None) -> Token:
        if self._token.kind == kind:
            return self._take()
        wanted = "a name" if kind == "name" else f"'{kind}'"
        if opener:
            line = line_of(self._source, opener.offset)
            wanted += f" (to close '{opener.text}' of line {line})"
        raise self._unexpected(wanted)

    def _unexpected(self, wanted: str) -> LuaSyntaxError:
        found = f"'{self._token.text[:30]}'" if self._token.text else "the end of the script"
        return LuaSyntaxError(f"expected {wanted}, found {found}", self._token.offset)

    def _block(self, names: Iterable[str] = ()) -> set[str]:
        """Reads a block that begins with these locals, and gives those that it ends with."""
        self._scopes.append(set(names))
        while self._token.kind not in _BLOCK_ENDS:
            if self._accept("return"):
                if self._token.kind not in _BLOCK_ENDS and self._token.kind != ";":
                    self._expressions()
                while self._accept(";"):
                    self._mark("surplus")
                break
            if statement := self._statements.get(self._token.kind):
                statement(self._take())
            else:
                self._call_or_assignment()
        return self._scopes.pop()

    def _expression_seeing(self, names: Iterable[str]) -> None:
        self._scopes.append(set(names))
        self._expression()
        self._scopes.pop()

    def _block_to_end(self, opener: Token, names: Iterable[str] = ()) -> None:
        self._block(names)
        self._expect("end", opener)

    def _loop(self, opener: Token, closer: str, names: Iterable[str] = ()) -> set[str]:
        self._function.loops += 1
        declared = self._block(names)
        self._function.loops -= 1
        self._expect(closer, opener)
        return declared

    def _label(self, _: Token) -> None:
        self._function.labels.add(self._expect("name").text)
        self._expect("::")

    def _check_gotos(self) -> None:
        for goto in self._function.gotos:
            if goto.text not in self._function.labels:
                raise LuaSyntaxError(f"there is no label '{goto.text[:30]}'", goto.offset)

    def _break(self, keyword: Token) -> None:
        if not self._function.loops:
            raise LuaSyntaxError("'break' is outside any loop", keyword.offset)

    def _while(self, opener: Token) -> None:
        self._expression()
        self._expect("do")
        self._loop(opener, "end")

    def _repeat(self, opener: Token) -> None:
        self._expression_seeing(self._loop(opener, "until"))

    def _if(self, opener: Token) -> None:
        while True:
            self._expression()
            self._expect("then")
            self._block()
            if self._accept("if"):  # After a `return`, MoonSharp takes it for `elseif`.
                self._mark("elseif")
            elif not self._accept("elseif"):
                break
        if self._accept("else"):
            self._block()
        self._expect("end", opener)

    def _for(self, opener: Token) -> None:
        names = self._names()
        if len(names) == 1 and self._accept("="):
            self._expression()
            self._expect(",")
            self._expression()
            if self._accept(","):
                self._expression()
        else:
            self._expect("in")
            self._expressions()
        self._expect("do")
        self._loop(opener, "end", names)

    def _names(self) -> list[str]:
        names = [self._expect("name").text]
        while self._accept(","):
            names.append(self._expect("name").text)
        return names

    def _named_function(self, opener: Token) -> None:
        self._variable()
        start = self._last
        while self._accept("."):
            self._expect("name")
        if self._accept(":"):
            self._expect("name")
        self._mark("target", start)
        self._function_body(opener)

    def _local(self, _: Token) -> None:
        if self._token.kind == "function":
            opener = self._take()
            self._scopes[-1].add(self._expect("name").text)
            self._function_body(opener)
        else:
            names = self._names()
            if self._accept("="):
                self._expressions()
            self._scopes[-1].update(names)

    def _function_body(self, opener: Token) -> None:
        start, is_lambda, names = self._last, opener.kind == "|", []
        if not is_lambda:
            self._expect("(")
        while self._token.kind in ("name", "..."):
            names.append(self._take().text)
            if not self._accept(","):
                break
        if self._taken[-1].kind == ",":
            self._mark("surplus")
        self._expect("|" if is_lambda else ")")
        outer, self._function = self._function, _Function(takes_varargs="..." in names)
        if is_lambda:
            self._expression_seeing(names)
            self._mark("lambda", start)
        else:
            if self._accept(")"):  # Real mods have a second one.
                self._mark("surplus")
            self._block_to_end(opener, names)
        self._check_gotos()
        self._function = outer

    def _call_or_assignment(self) -> None:
        start = self._last + 1
        kind = self._suffixed("a statement")
        if kind == "call":
            return
        while kind == "variable":
            self._mark("target", start)
            if not self._accept(","):
                self._expect("=")
                self._expressions()
                return
            start = self._last + 1
            kind = self._suffixed("a name")
        raise LuaSyntaxError("only a variable can be assigned to", self._token.offset)

    def _expressions(self) -> None:
        self._expression()
        while self._accept(","):
            self._expression()

    def _expression(self) -> None:
        while True:
            while self._token.kind in _UNARY:
                self._take()
            self._operand()
            if self._token.kind not in _BINARY:
                return
            self._take()

    def _operand(self) -> None:
        kind = self._token.kind
        if kind == "..." and not self._function.takes_varargs:
            raise LuaSyntaxError("this function takes no '...'", self._token.offset)
        if kind in _LITERALS or kind == "...":
            self._take()
        elif kind in ("{", "${"):
            self._table(self._take())
        elif kind in ("function", "|"):
            self._function_body(self._take())
        else:
            self._suffixed("a value")

    def _suffixed(self, wanted: str) -> str:
        """Reads `a.b[c](d)` and the like. Says if that is a variable, a call or just a value."""
        start, first, kind = self._last + 1, self._token, "variable"
        if self._accept("("):
            self._expression()
            self._expect(")", first)
            kind = "value"
        elif first.kind == "name":
            self._variable()
        else:
            raise self._unexpected(wanted)
        while True:
            if self._accept("."):
                self._expect("name")
                kind = "variable"
            elif self._accept("["):
                self._expressions()
                self._expect("]")
                kind = "variable"
            elif self._token.kind == ":" or self._token.kind in _ARGUMENTS:
                self._call(start)
                kind = "call"
            else:
                return kind

    def _call(self, start: int) -> None:
        if self._accept(":"):
            self._expect("name")
            self._mark("method", other=start)
        if self._token.kind not in _ARGUMENTS:
            raise self._unexpected("'('")
        opener = self._take()
        if opener.kind == "(":
            if self._token.kind != ")":
                self._expressions()
            self._expect(")", opener)
        elif opener.kind != "string":
            self._table(opener)

    def _table(self, opener: Token) -> None:
        while self._token.kind != "}":
            if self._accept("["):
                self._expression()
                self._expect("]")
                self._expect("=")
            elif self._token.kind == "name" and self._next.kind == "=":
                self._take()
                self._mark("key")
                self._take()
            self._expression()
            if not (self._accept(",") or self._accept(";")):
                break
        self._expect("}", opener)
