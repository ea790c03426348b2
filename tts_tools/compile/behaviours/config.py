"""`[behaviours]` as plain data for Lua. Expressions are worked out here, once for each card."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tts_tools.base.escaping import label_safe
from tts_tools.base.problems import Problem, did_you_mean
from tts_tools.compile.behaviours.dice import dice_sets, set_config
from tts_tools.compile.behaviours.hp import hp_values
from tts_tools.compile.faults import behaviour_fault
from tts_tools.compile.table.pieces import PIECES
from tts_tools.compile.table.places import in_play
from tts_tools.compile.table.plan import Plan
from tts_tools.game.cells import Cell, fold, number_of, to_text
from tts_tools.game.expressions import ExpressionError, card_values, expression_over
from tts_tools.game.model import Card, Game
from tts_tools.game.settings.behaviours import Action, Amount, CardCounter, Step, Steps

Data = dict[str, Any]
Key = tuple[str | int, ...]

HAND = "hand"
_STEP_KEYS = {
    "draw": ((), ("count", "from", "to")),
    "shuffle": (("place",), ()),
    "move": (("from", "to"), ("count",)),
    "fill": (("place", "from"), ()),
    "flip": ((), ()),
    "add": (("counter", "amount"), ("lasts",)),
    "set": (("counter", "amount"), ()),
    "total": (("counter", "amount"), ("place",)),
    "roll": (("dice",), ("counter", "amount")),
    "end_turn": ((), ()),
}
"""The keys that each kind of step needs, and those that it may have."""


class Config:
    """`data` is the Lua module `config`. It is whole only if there are no `problems`."""

    def __init__(self, game: Game, plan: Plan, turn_of: Callable[[Card], int]) -> None:
        self._game, self._given, self._turn_of = game, game.settings.behaviours, turn_of
        self._places = {name: name for name in sorted(place.id for place in plan.places)}
        self._counters = {each.name: label_safe(each.name) for each in self._given.counters}
        self._cards = {card: self._card(card, n) for n, card in enumerate(game.playing_cards, 1)}
        faces = (row for die in in_play(game, "die") for row in die.faces)
        pieces = (*filter(game.is_piece, game.rows_in_play), *faces)
        self._cards |= {row: self._piece(row) for row in pieces}
        self._values = {card: card_values(game, card) for card in self._cards}
        self._of_pieces = {place.id for place in plan.places if place.for_pieces}
        self._plan = plan
        self._dice = {each.dice.label: each for each in dice_sets(game)}
        self._expressions = 0
        self.problems: list[Problem] = []
        self.data = self._everything()

    def _everything(self) -> Data:
        given = self._given
        for name, source in given.values.items():
            for card, value in self._each_result(source, ("values", name)):
                self._cards[card]["values"][name] = _plain(value)
        return {
            "name": label_safe(self._game.name),
            "game": self._game.name,
            "has_pieces": bool(in_play(self._game, *PIECES)),
            "options": given.options,
            "dice": [set_config(self._game, each) for each in dice_sets(self._game)],
            "coin": given.coin,
            "counters": [
                {key: getattr(each, key) for key in each.__struct_fields__}
                | {"name": label_safe(each.name)}
                for each in given.counters
            ],
            "card_counters": [
                self._card_counter(each, ("card_counters", n))
                for n, each in enumerate(given.card_counters)
            ],
            "cards_keep_numbers": bool(given.card_counters)
            or any(step.lasts == "card" for action in given.actions for step in action.steps),
            "piles": {"hand_limit": given.piles.hand_limit, "reshuffle": given.piles.reshuffle},
            "setup": {
                "min_players": given.setup.min_players,
                "first": given.setup.first,
                "steps": self._steps(given.setup.steps, ("setup", "steps")),
            },
            "turns": self._turns(),
            "actions": [self._action(each, ("actions", n)) for n, each in enumerate(given.actions)],
            "ending": self._ending(),
            "cards": {self._game.identity(card): data for card, data in self._cards.items()},
        }

    def _card(self, card: Card, number: int | None) -> Data:
        name, hp = label_safe(card.name), hp_values(self._game, card) or None
        shown = label_safe(self._game.shown(card).name)
        return {
            "name": name,
            "shown": None if shown == name else shown,
            "number": number,
            "hp": hp,
            "values": {},
            "results": {},
        }

    def _piece(self, row: Card) -> Data:
        """It has no number, as it is in no deck."""
        kind = {"type": self._game.component_of(row).type, "component": row.component}
        return self._card(row, None) | kind | {"turn": self._turn_of(row) or None}

    def _card_counter(self, given: CardCounter, key: Key) -> Data:
        return {
            "name": label_safe(given.name),
            "start": self._amount(given.start, (*key, "start"), of_card=True),
            "where": self._condition(given.where, (*key, "where")),
            "min": given.min,
            "step": given.step,
            "discard_at": given.discard_at,
        }

    def _turns(self) -> Data:
        turns = self._given.turns
        phases = [
            {
                "name": label_safe(phase.name),
                "steps": self._steps(phase.steps, ("turns", "phases", n, "steps")),
            }
            for n, phase in enumerate(turns.full_phases)
        ]
        return {
            "phases": phases,
            "start": self._steps(turns.start, ("turns", "start")),
            "finish": self._steps(turns.end, ("turns", "end")),
        }

    def _ending(self) -> Data | None:
        given = self._given.ending
        if given is None:
            return None
        if not given.empty and not given.rounds:
            self._fault("Say when the game ends, with `empty` or `rounds`.", "ending")
        return {
            "most": self._named("counter", given.most, self._counters, ("ending", "most")),
            "empty": self._place(given.empty, ("ending", "empty")),
            "rounds": given.rounds,
            "steps": self._steps(given.steps, ("ending", "steps")),
        }

    def _action(self, given: Action, key: Key) -> Data:
        phases = {each.name: label_safe(each.name) for each in self._given.turns.full_phases}
        on, of_card = self._place(given.on, (*key, "on"), hand=True), bool(given.on)
        if on in self._of_pieces:
            message = "Pieces have no buttons. Leave `on` out, and `move` them in a step."
            self._fault(message, *key, "on")
        if on == HAND and not given.to:
            self._fault("A card in hand has no buttons. Say where it is dragged `to`.", *key, "on")
        if on == HAND and given.face_down:
            self._fault("A card in hand has no side up. Remove `face_down`.", *key, "face_down")
        for name in ("to", "where", "face_down"):
            if getattr(given, name) and not of_card:
                self._fault(f"`{name}` is for a card's action. Say what it is `on`.", *key, name)
        return {
            "label": label_safe(given.name),
            "on": on,
            "to": self._place(given.to, (*key, "to"), hand=True),
            "where": self._condition(given.where, (*key, "where")),
            "face_down": given.face_down,
            "pay": [
                {
                    "counter": self._named("counter", name, self._counters, (*key, "pay")),
                    "amount": self._amount(amount, (*key, "pay"), of_card=of_card),
                }
                for name, amount in given.pay.items()
            ],
            "phases": [self._named("phase", p, phases, (*key, "phases")) for p in given.phases if p]
            or None,
            "per_turn": given.per_turn,
            "any_turn": given.any_turn,
            "steps": self._steps(given.steps, (*key, "steps"), of_card=of_card),
        }

    def _steps(self, steps: Steps, key: Key, *, of_card: bool = False) -> list[Data]:
        return [self._step(step, (*key, n), of_card) for n, step in enumerate(steps)]

    def _step(self, step: Step, key: Key, of_card: bool) -> Data:
        on_cards = {each.name: label_safe(each.name) for each in self._given.card_counters}
        counters = (on_cards if of_card else {}) | self._counters
        dice = {label: label_safe(label) for label in self._dice}
        self._check_step(step, key, of_card)
        totals, reads_rows = step.do == "total", step.do in ("total", "roll")
        data = {
            "kind": step.do,
            "who": step.who,
            "count": self._amount(step.count, (*key, "count"), of_card=of_card),
            "place": self._place(step.place, (*key, "place"), hand=totals),
            "from": self._place(step.source, (*key, "from"), hand=step.do == "move"),
            "to": self._place(step.to, (*key, "to"), hand=True),
            "counter": self._named("counter", step.counter, counters, (*key, "counter")),
            "amount": self._amount(step.amount, (*key, "amount"), of_card=of_card or reads_rows),
            "lasts": step.lasts,
            "dice": self._named("set of dice", step.dice, dice, (*key, "dice")),
        }
        if step.do == "roll":
            self._check_roll(step, key)
        elif step.do != "total" and self._of_pieces & {data["from"], data["to"], data["place"]}:
            return self._for_pieces(data, key)
        elif step.do == "draw" and step.to:
            self._fault('Cards are drawn to the hand. Remove `to`, or use "move".', *key, "to")
        return data

    def _for_pieces(self, data: Data, key: Key) -> Data:
        """Drawing a piece moves it to a place, since pieces are not held in hands."""
        if HAND in (data["from"], data["to"]):
            self._fault("Pieces are not held in a hand. Name a place on the table.", *key)
        if data["kind"] == "draw":
            to, count = data["to"] or self._drawn_to(data["from"]), data["count"] or 1
            if not (to and data["from"]):
                self._fault("To draw pieces, say which place they come `from` and go `to`.", *key)
            data = data | {"kind": "move", "to": to, "count": count}
        return data | {"pieces": True}

    def _drawn_to(self, source: str | None) -> str | None:
        """The player's own place for that component, or else their first that is for anything."""
        places = self._plan.places
        held = next((place.holds for place in places if place.id == source), None)
        own = [p for p in places if p.role == "play" and not p.settings.shared and p.id != source]
        suited = [p for p in own if held and p.holds is held]
        suited += [p for p in own if not (p.holds or p.pieces or p.cards)]
        return suited[0].id if suited else None

    def _check_roll(self, step: Step, key: Key) -> None:
        rolled = next((d for name, d in self._dice.items() if fold(name) == fold(step.dice)), None)
        if rolled is None:
            return
        if step.amount is not None and not (rolled.component and step.counter):
            message = "`amount` says what each face of a picture die adds to a `counter`."
            self._fault(f"{message} Remove it.", *key, "amount")
        faces = rolled.component.faces if rolled.component and step.counter else ()
        if step.amount is None and any(number_of(face.name) is None for face in faces):
            message = (
                f'The faces of "{step.dice}" are not numbers. Say what each adds, as `amount`.'
            )
            self._fault(message, *key)

    def _check_step(self, step: Step, key: Key, of_card: bool) -> None:
        needed, allowed = _STEP_KEYS[step.do]
        names = zip(step.__struct_encode_fields__, step.__struct_fields__, strict=True)
        blank = Step(do=step.do, who=step.who)
        present = [name for name, field in names if getattr(step, field) != getattr(blank, field)]
        if missing := [f"`{name}`" for name in needed if name not in present]:
            self._fault(f'The step "{step.do}" needs {" and ".join(missing)}.', *key)
        for name in present:
            if name not in needed + allowed:
                self._fault(f'The step "{step.do}" has no use for `{name}`. Remove it.', *key, name)
        if step.lasts == "card" and not of_card:
            self._fault('"card" is for an action that is `on` a place.', *key, "lasts")
        if step.do == "flip" and not of_card:
            self._fault('"flip" turns over the card of an action that is `on` a place.', *key)
        if step.do == "end_turn" and key[0] != "actions":
            self._fault('Only an action can have an "end_turn" step. Remove it.', *key)

    def _place(self, name: str, key: Key, *, hand: bool = False) -> str | None:
        return self._named("place", name, self._places | ({HAND: HAND} if hand else {}), key)

    def _named(self, kind: str, name: str, known: Mapping[str, str], key: Key) -> str | None:
        """What Lua calls the thing that a key names, whatever its case."""
        found = next((value for each, value in known.items() if fold(each) == fold(name)), None)
        if name and found is None:
            hint = did_you_mean(name, known) or f"The game has no {kind} yet: add one."
            self._fault(f'There is no {kind} "{name}". {hint}', *key)
        return found

    def _amount(self, amount: Amount | None, key: Key, *, of_card: bool) -> object:
        """A number, or the key under which each card has its own."""
        if not isinstance(amount, str):
            return amount
        if (number := number_of(amount)) is not None:
            return number
        if not of_card:
            self._fault(f'"{amount}" must be a number, as there is no card here to read.', *key)
            return None
        return self._store(amount, key, number_of)

    def _condition(self, source: str, key: Key) -> str | None:
        return self._store(source, key, lambda value: bool(value) or None) if source else None

    def _store(self, source: str, key: Key, convert: Callable[[object], object]) -> str:
        self._expressions += 1
        name = f"e{self._expressions}"
        for card, value in self._each_result(source, key):
            self._cards[card]["results"][name] = convert(value)
        return name

    def _each_result(self, source: str, key: Key) -> Iterator[tuple[Card, object]]:
        try:
            expression = expression_over(self._game, source)
            yield from [(card, expression(values)) for card, values in self._values.items()]
        except ExpressionError as failure:
            self._fault(f'"{source}": {failure}', *key)

    def _fault(self, message: str, *key: str | int) -> None:
        self.problems.append(behaviour_fault(self._game, message, *key))


def _plain(value: object) -> object:
    """A result for Lua: a blank cell is nil, and a cell that shows a number is that number."""
    if isinstance(value, Cell) and (value.number is not None or not value.folded):
        return value.number
    if isinstance(value, list | tuple):
        return [item for item in map(_plain, value) if item is not None]
    return value if isinstance(value, int | float | None) else label_safe(to_text(value))
