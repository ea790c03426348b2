"""An object on the double's table, and an XML UI, as a test sees and handles them."""

from typing import Any, Generic, Protocol, TypeAlias, TypeVar

Place: TypeAlias = "Thing | tuple[float, float] | tuple[float, float, float] | dict[str, Any]"
"""Another thing, `(x, z)`, `(x, y, z)`, or a dict with `x` and `z`."""

T = TypeVar("T")


class TableLink(Protocol):
    """What a thing needs of its table."""

    def send(self, command: str, **arguments: object) -> Any: ...

    def act(
        self, act: str, *, by: str | None = None, settle: bool = True, **details: Any
    ) -> Any: ...


def point(place: "Place | None") -> dict[str, float] | None:
    if place is None:
        return None
    if isinstance(place, dict):
        return {"x": place["x"], "z": place["z"]}
    position = place.position if isinstance(place, Thing) else place
    return {"x": position[0], "z": position[-1]}


class _Fact(Generic[T]):
    """Something about a thing, read from the table each time."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, thing: "Thing", owner: type) -> T:
        fact: T = thing.table.send("describe", id=thing.id).get(self._name)
        return fact


class Screen:
    """The XML UI of the table, or of one thing."""

    def __init__(self, table: TableLink, owner: int | None = None) -> None:
        self._table, self._owner = table, owner

    def text(self, element_id: str) -> str:
        return str(self._table.send("element", id=self._owner, label=element_id)[0])

    def attribute(self, element_id: str, name: str) -> str | None:
        found = self._table.send("element", id=self._owner, label=element_id, name=name)
        return str(found[0]) if found else None

    def texts(self, by: str | None = None) -> list[str]:
        """Every text that a colour sees, or that anybody does."""
        return list(self._table.send("texts", id=self._owner, by=by))

    def buttons(self, by: str | None = None) -> list[str]:
        """The text of each element that a colour can click, or that anybody can."""
        return list(self._table.send("buttons", id=self._owner, by=by))


class Thing:
    """A loose object. It outlives a load, and dies when it joins a pile or is deleted.

    Each act takes `by`, a colour (default: the first seat), and `settle=False` to return before
    the table has come to rest.
    """

    name = _Fact[str]()
    notes = _Fact[str]()
    description = _Fact[str]()
    memo = _Fact[str | None]()
    type = _Fact[str]()
    guid = _Fact[str]()
    tags = _Fact[list[str]]()
    locked = _Fact[bool]()
    position = _Fact[list[float]]()
    rotation = _Fact[list[float]]()
    spin = _Fact[int]()
    """The turn about the vertical, in whole degrees."""
    face_down = _Fact[bool]()
    value = _Fact[int | str | None]()
    """What a die, coin or counter shows."""
    quantity = _Fact[int]()
    """The number of cards in a pile, which is 1 for a card."""
    buttons = _Fact[list[str]]()
    button_spins = _Fact[list[int]]()
    """How each button is turned on the table, in the sense of `spin`."""
    menu = _Fact[list[str]]()
    inputs = _Fact[list[str]]()
    hand = _Fact[str | None]()
    """The colour whose hand it is in."""

    def __init__(self, table: TableLink, thing_id: int) -> None:
        self.table, self.id = table, thing_id
        self.ui = Screen(table, thing_id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and (other.table, other.id) == (self.table, self.id)

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{self.type} {self.name!r}>" if self.alive else "<gone>"

    @property
    def alive(self) -> bool:
        return bool(self.table.send("alive", of=self.id))

    @property
    def cards(self) -> list[dict[str, Any]]:
        """Its contents, top first: `name`, `gm_notes`, `description`, `guid`, `tags`."""
        return list(self.table.send("contents", id=self.id))

    @property
    def state(self) -> str:
        """What its `onSave` returns now."""
        return str(self.table.send("state", id=self.id))

    @property
    def json(self) -> dict[str, Any]:
        return dict(self.table.send("json", id=self.id))

    def _act(self, act: str, **details: Any) -> Any:
        return self.table.act(act, id=self.id, **details)

    def click(self, label: str | int = 0, *, alt: bool = False, **how: Any) -> None:
        """Press a button, by its label or index, or an element of its XML, by id or text."""
        self._act("click", label=label, alt=alt, **how)

    def choose(self, label: str, **how: Any) -> None:
        """Pick an item of its right-click menu."""
        self._act("choose", label=label, **how)

    def type_in(self, text: str, index: int = 0, **how: Any) -> None:
        self._act("type_in", text=text, index=index, **how)

    def enter(self, element_id: str, value: str | float | bool, **how: Any) -> None:
        """Fill in a field, toggle, slider or drop-down of its XML."""
        self._act("enter", label=element_id, value=value, **how)

    def flip(self, **how: Any) -> None:
        self._act("flip", **how)

    def turn(self, degrees: int, **how: Any) -> None:
        """Turn it clockwise, by a multiple of 15 degrees. A die goes one side on, or back."""
        self._act("turn", degrees=degrees, **how)

    def pick_up(self, **how: Any) -> None:
        self._act("pick_up", **how)

    def drop(self, at: "Place | None" = None, **how: Any) -> None:
        self._act("drop", at=point(at), **how)

    def move(self, at: Place, **how: Any) -> None:
        """Pick it up and drop it. It snaps, and joins a pile that lies the same way up."""
        self._act("move", at=point(at), **how)

    def to_hand(self, color: str | None = None, **how: Any) -> None:
        self._act("to_hand", color=color, **how)

    def take(self, at: Place, index: int | None = None, **how: Any) -> "Thing":
        """Drag out the top card, or `cards[index]`. With `flip=True`, turn it over on the way."""
        return Thing(self.table, self._act("take", at=point(at), index=index, **how) or 0)

    def draw(self, count: int = 1, **how: Any) -> None:
        self._act("draw", count=count, **how)

    def type_number(self, number: int, **how: Any) -> None:
        """Type a number with the pointer over it, which draws from a deck or sets a die."""
        self._act("type_number", number=number, **how)

    def shuffle(self, **how: Any) -> None:
        self._act("randomize", **how)

    roll = shuffle

    def delete(self, **how: Any) -> None:
        self._act("delete", **how)

    def edit(self, **changes: Any) -> None:
        """Change its `name`, `description` or `value` by hand."""
        self._act("edit", **changes)
