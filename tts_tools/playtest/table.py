"""A headless Tabletop Simulator table, for tests."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from tts_tools.playtest.engine import Engine
from tts_tools.playtest.faults import Fault, ImpossibleActionError
from tts_tools.playtest.things import Place, Screen, Thing, point

_FRAMES_A_SECOND = 60


class ScriptError(AssertionError):
    """A script failed, or did something that fails in the game."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("\n".join(dict.fromkeys(map(str, faults))))
        self.faults = tuple(faults)


class Table:
    """A loaded save. Make one with `load` or `empty`.

    Each act takes `by`, a colour (default: the first seat), and `settle=False` to return before
    the table has come to rest. A script error raises `ScriptError` from the act that led to it.
    """

    def __init__(
        self,
        save: Mapping[str, Any],
        *,
        seed: int = 0,
        seated: Sequence[str] | None = None,
        strict: bool = True,
        settle: bool = True,
        quirks: Mapping[str, bool] | None = None,
    ) -> None:
        self.errors: list[Fault] = []
        """Every script error so far. Without `strict`, they are only collected here."""
        self.ui = Screen(self)
        self._save = save
        self._strict = strict
        self._engine = Engine()
        self.send("give", save=save)
        self.send("open", seed=seed, seated=seated, quirks=quirks, settle=settle)

    @classmethod
    def load(cls, save: Path | str | Mapping[str, Any], **options: Any) -> Self:
        """Load a save, a saved object or one object, from a file or from its parsed JSON."""
        data = save if isinstance(save, Mapping) else json.loads(Path(save).read_bytes())
        return cls(data if "ObjectStates" in data else {"ObjectStates": [data]}, **options)

    @classmethod
    def empty(
        cls,
        script: str = "",
        xml: str = "",
        objects: Sequence[Mapping[str, Any]] = (),
        seated: Sequence[str] = ("White", "Red"),
        **options: Any,
    ) -> Self:
        """A bare table with this Global script, these objects, and a hand zone for each seat."""
        colors = [color for color in seated if color not in ("Grey", "Black")]
        hands = [hand_zone(color, index) for index, color in enumerate(colors)]
        save = {"LuaScript": script, "XmlUI": xml, "ObjectStates": [*hands, *objects]}
        return cls(save, seated=seated, **options)

    def send(self, command: str, **arguments: object) -> Any:
        """Give the core one of the commands of `core/main.lua`."""
        result, faults = self._engine.send(command, **arguments)
        self.errors += faults
        if faults and self._strict:
            raise ScriptError(faults)
        return result

    def act(self, act: str, *, by: str | None = None, settle: bool = True, **details: Any) -> Any:
        """Do one of the acts of `core/acts.lua`."""
        return self.send("act", act=act, by=by, settle=settle, **details)

    # Finding things

    @property
    def objects(self) -> list[Thing]:
        return self.find_all()

    def find_all(
        self,
        name: str | None = None,
        *,
        notes: str | None = None,
        type: str | None = None,
        tag: str | None = None,
    ) -> list[Thing]:
        """The loose objects that match. Cards inside decks are not among them."""
        return self._things(self.send("find", name=name, notes=notes, type=type, tag=tag))

    def find(self, name: str | None = None, **wanted: str) -> Thing:
        """The one loose object that matches."""
        found = self.find_all(name, **wanted)
        if len(found) != 1:
            asked = {"name": name, **wanted} if name else wanted
            raise ImpossibleActionError(f"{len(found)} objects match {asked}, not one")
        return found[0]

    def at(self, place: Place, within: float = 0.75) -> list[Thing]:
        """The things that lie at a place, apart from locked ones."""
        return self._things(self.send("find", near=point(place), within=within))

    def hand(self, color: str) -> list[Thing]:
        return self._things(self.send("hand", color=color))

    def slot(self, color: str | None, place: str, number: int = 1) -> tuple[float, float]:
        """Where a slot of a seat's place is, or of a shared one, on a table that `build` made."""
        own = (seat["places"] for seat in self._layout.get("seats", ()) if seat["color"] == color)
        places = dict(self._layout.get("shared", ())) | dict(next(own, ()))
        slots = places[place.lower()]["slots"] if place.lower() in places else ()
        if not 1 <= number <= len(slots):
            message = f'{color} has no slot {number} in "{place}". Places: {", ".join(places)}'
            raise ImpossibleActionError(message)
        return slots[number - 1]["x"], slots[number - 1]["z"]

    @cached_property
    def _layout(self) -> dict[str, Any]:
        return self._engine.layout_of(self._save)

    def _things(self, ids: Sequence[int]) -> list[Thing]:
        return [Thing(self, thing_id) for thing_id in ids]

    # What can be read

    @property
    def chat(self) -> list[str]:
        """Every line so far, whoever it was for."""
        return [line["text"] for line in self.send("chat")]

    def chat_for(self, color: str) -> list[str]:
        lines = self.send("chat")
        return [line["text"] for line in lines if line.get("to", color) == color]

    @property
    def leaks(self) -> list[str]:
        """Chat lines and labels that named a hidden card, or showed a card's name as BBCode."""
        return list(self.send("world", key="leaks"))

    @property
    def turn(self) -> str:
        """Whose turn it is, by the game's own `Turns`."""
        return str(self.send("world", key="turns")["turn_color"])

    @property
    def hot_seat_colors(self) -> list[str]:
        """The colours that a hot-seat game can pass to."""
        return list(self.send("hot_seat_colors"))

    @property
    def state(self) -> str:
        """What Global's `onSave` returns now."""
        return str(self.send("state"))

    @property
    def hotkeys(self) -> list[str]:
        return list(self.send("hotkeys"))

    @property
    def menu(self) -> list[str]:
        return list(self.send("menu"))

    @property
    def external_messages(self) -> list[Any]:
        """What scripts have given to `sendExternalMessage`."""
        return list(self.send("world", key="external"))

    def dialog(self, color: str) -> str | None:
        """The question that a colour has been asked, if any."""
        question: str | None = self.send("dialog", by=color)
        return question

    def card_counts(self) -> Counter[str]:
        """Every card by its `GMNotes`, loose or not, but for the patterns in infinite bags."""
        return Counter(self.send("card_counts") or {})

    def fingerprint(self) -> dict[str, str]:
        """All that players can see and a save must keep, for comparing two moments."""
        return dict(self.send("fingerprint"))

    # What players do

    def click(self, label: str, *, alt: bool = False, **how: Any) -> None:
        """Press an on-screen button, by its id or its text."""
        self.act("click", label=label, alt=alt, **how)

    def enter(self, element_id: str, value: str | float | bool, **how: Any) -> None:
        """Fill in an on-screen field, toggle, slider or drop-down."""
        self.act("enter", label=element_id, value=value, **how)

    def hotkey(self, label: str, *, over: Thing | None = None, **how: Any) -> None:
        self.act("hotkey", label=label, id=over and over.id, **how)

    def numpad(self, key: int, *, over: Thing | None = None, **how: Any) -> None:
        """Press a scripting button, from 1 to 10."""
        self.act("numpad", number=key, id=over and over.id, **how)

    def choose(self, label: str, **how: Any) -> None:
        """Pick an item of the table's right-click menu."""
        self.act("choose", label=label, **how)

    def answer(self, value: str | None = None, **how: Any) -> None:
        """Confirm an open dialog, with the text or option that it asks for."""
        self.act("answer", value=value, **how)

    def say(self, text: str, **how: Any) -> None:
        self.act("say", text=text, **how)

    def send_message(self, data: Mapping[str, Any]) -> None:
        """Call `onExternalMessage`, as an external editor does."""
        self.send("message", data=data, settle=True)

    def sit(self, color: str) -> None:
        self.act("sit", color=color)

    def stand(self, color: str) -> None:
        self.change_seat(color, "Grey")

    def change_seat(self, old: str, new: str) -> None:
        self.act("change_seat", by=old, color=new)

    def end_turn(self) -> None:
        self.act("end_turn")

    def spawn(
        self, data: Mapping[str, Any], at: "Place | None" = None, settle: bool = True
    ) -> Thing:
        """Add an object, or the first of a saved object, as from the game's Objects menu."""
        data = data["ObjectStates"][0] if "ObjectStates" in data else data
        return Thing(self, self.send("spawn", json=data, at=point(at), settle=settle))

    # Time, chance and saving

    def advance(self, frames: int = 0, seconds: float = 0) -> None:
        self.send("advance", frames=frames + round(seconds * _FRAMES_A_SECOND))

    def settle(self) -> None:
        """Run on until nothing moves and no script waits for anything."""
        self.send("settle", settle=True)

    def rig_dice(self, *values: int | str) -> None:
        """Fix the results of the next rolls, in order."""
        self.send("rig", values=values)

    def save(self) -> dict[str, Any]:
        return dict(self.send("save"))

    def reload(self, settle: bool = True) -> None:
        """Save the game and load it."""
        self.send("reload", settle=settle)

    def save_and_play(self, script: str | None = None) -> None:
        """Load the last loaded save again, with a new Global script. `onSave` is not called."""
        self.send("save_and_play", source=script, settle=True)

    def autosave(self) -> None:
        """Make the save that `rewind` goes back to. One is also made every ten seconds."""
        self.send("autosave")

    def rewind(self, settle: bool = True) -> None:
        self.send("rewind", settle=settle)

    def run(self, source: str, on: Thing | None = None, settle: bool = True) -> Any:
        """Run Lua in the globals of Global or of a thing, as an external editor does."""
        return self.send("run", source=source, id=on and on.id, settle=settle)

    def monkey(self, moves: int = 1000) -> Counter[str]:
        """Act at random, by the table's seed. Returns how often each act was done."""
        return Counter(self.send("monkey", moves=moves) or {})


def hand_zone(color: str, index: int) -> dict[str, Any]:
    """Seats alternate between the near and the far edge, well clear of the middle."""
    near = index % 2 == 0
    position = {"posX": index // 2 * 14, "posY": 4, "posZ": -40 if near else 40}
    shape = {"rotY": 0 if near else 180, "scaleX": 12, "scaleY": 9, "scaleZ": 5}
    return {"Name": "HandTrigger", "FogColor": color, "Locked": True, "Transform": position | shape}
