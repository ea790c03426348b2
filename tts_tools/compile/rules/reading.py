"""Turns the rules of `game.toml` into limits, and says what is wrong with a rule."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from tts_tools.base.problems import Level, did_you_mean
from tts_tools.compile.conditions import Conditions
from tts_tools.compile.rules.limits import SUM_SCALE, Kind, Limit, RuleSet
from tts_tools.game.cells import fold, number_of, to_text
from tts_tools.game.expressions import ExpressionError
from tts_tools.game.model import MAIN_SECTION
from tts_tools.game.settings.rules import EVERY_SECTION, Rule
from tts_tools.game.tomltext import KeyPath
from tts_tools.game.words import Words
from tts_tools.readers.deck_list import SECTION_NAMES

_LARGEST_BOUND = 10**9


def compile_rules(conditions: Conditions) -> list[RuleSet]:
    """One set for each format. A faulty rule is left out, so that no deck is blamed for it."""
    settings = conditions.game.settings
    common = _readers(conditions, settings.rules, ("rules",))
    sets: list[RuleSet] = []
    for index, variant in enumerate(settings.formats):
        if any(fold(variant.name) == fold(known.name) for known in sets):
            message = f'Two formats are called "{variant.name}". Rename one.'
            conditions.fault("bad-rule", message, ("formats", index, "name"))
        own = _readers(conditions, variant.rules, ("formats", index, "rules"))
        replaced = {fold(reader.name) for reader in own}
        kept = [reader for reader in common if fold(reader.name) not in replaced]
        sets.append(_rule_set(conditions, variant.name, kept + own))
    return sets or [_rule_set(conditions, "", common)]


def _readers(conditions: Conditions, rules: Sequence[Rule], at: KeyPath) -> list["_RuleReader"]:
    return [_RuleReader(conditions, rule, (*at, index)) for index, rule in enumerate(rules)]


def _rule_set(conditions: Conditions, name: str, readers: list["_RuleReader"]) -> RuleSet:
    named = [section for reader in readers for section in reader.named_sections]
    on_table = [fold(place.section) for place in conditions.game.settings.table.places]
    sections = dict.fromkeys([MAIN_SECTION, *named, *on_table])
    sections.pop(EVERY_SECTION, None)
    return RuleSet(name, tuple(limit for r in readers for limit in r.limits), tuple(sections))


class _RuleReader:
    """One rule. It gives a limit for each kind of key that it has."""

    def __init__(self, conditions: Conditions, rule: Rule, at: KeyPath) -> None:
        self._conditions, self._rule, self._at = conditions, rule, at
        self._faulty = conditions.lost_a_key(at)
        given = (rule.section,) if isinstance(rule.section, str) else rule.section or ()
        names = (fold(name) or MAIN_SECTION for name in given)
        self.named_sections = tuple(dict.fromkeys(SECTION_NAMES.get(n, n) for n in names))
        self.name = self._name(Words())
        self._cards = self._selection()
        limits = list(self._limits())
        if not limits and not self._faulty:
            keys = "min, max, exactly, copies, only, banned, restricted or same_size"
            self._fault("name", f"It limits nothing. Give it {keys}.")
        self.limits = [] if self._faulty else limits

    def _name(self, tr: Words) -> str:
        rule, sections = self._rule, map(tr, self.named_sections or ("",))
        both = reduce(lambda one, other: tr("{one} and {other}", one=one, other=other), sections)
        names = (
            (rule.name, tr(rule.name)),
            (rule.banned is not None, tr("Banned")),
            (rule.restricted is not None, tr("Restricted")),
            (rule.copies is not None, tr("Copies")),
            (rule.only, tr("Only cards where {condition}", condition=rule.only)),
            (rule.sum, tr("Total {column}", column=tr(rule.sum))),
            (rule.distinct, tr("Different {column}", column=tr(rule.distinct))),
            (rule.where, tr("Cards where {condition}", condition=rule.where)),
            (self.named_sections, tr("Cards in {section}", section=both)),
        )
        return " ".join(next((name for applies, name in names if applies), tr("Deck size")).split())

    def _fault(self, key: str, message: str, level: Level = "error") -> None:
        self._faulty |= level == "error"
        self._conditions.fault(
            "bad-rule", f'Rule "{self.name}": {message}', (*self._at, key), level
        )

    def _evaluate(self, key: str) -> list[object]:
        source = getattr(self._rule, key)
        try:
            return self._conditions.evaluate(source)
        except ExpressionError as failure:
            self._fault(key, f'{key} = "{source}": {failure}')
            return [""] * len(self._conditions.game.cards)

    def _meeting(self, key: str) -> set[int]:
        faults = len(self._conditions.problems)
        met = {index for index, value in enumerate(self._evaluate(key)) if value}
        if len(self._conditions.problems) > faults:
            return met
        source = getattr(self._rule, key)
        hint = self._conditions.misspelling(source)
        if not met:
            # A cap on a kind of card that the set does not have yet does no harm.
            needed = key == "only" or (key == "where" and (self._rule.min or self._rule.exactly))
            message = f'No card meets {key} = "{source}". {hint or "Check it against the cards."}'
            self._fault(key, message, "error" if hint or needed else "warning")
        elif hint:
            self._fault(key, hint, "warning")
        return met

    def _selection(self) -> list[int]:
        everything = range(len(self._conditions.game.cards))
        chosen = self._meeting("where") if self._rule.where else set(everything)
        excepted = self._meeting("unless") if self._rule.unless else set()
        if chosen and chosen <= excepted:
            self._fault("unless", "It leaves out every card, so the rule counts nothing.")
        return sorted(chosen - excepted)

    def _limit(self, kind: Kind, cards: dict[int, int], *, main_only: bool = False) -> Limit:
        sections: tuple[str, ...] | None = self.named_sections
        if EVERY_SECTION in self.named_sections or not (self.named_sections or main_only):
            sections = None
        elif not sections:
            sections = (MAIN_SECTION,)
        tr = self._conditions.game.tr
        return Limit(self._name(tr), kind, sections, cards, selective=bool(self._rule.where), tr=tr)

    def _limits(self) -> Iterator[Limit]:
        rule = self._rule
        if (rule.min, rule.max, rule.exactly) != (None, None, None):
            yield self._bounded()
        elif (rule.sum or rule.distinct or rule.or_none) and not self._faulty:
            self._fault("name", "It needs min, max or exactly.")
        if rule.copies is not None:
            yield self._limit("copies", self._copies())
        if rule.restricted is not None:
            yield self._limit("copies", self._named("restricted"))
        if rule.banned is not None:
            yield replace(self._limit("count", self._named("banned")), most=0)
        if rule.only:
            allowed = self._meeting("only")
            barred = {index: 1 for index in self._cards if index not in allowed}
            yield replace(self._limit("count", barred), most=0)
        if rule.same_size:
            yield self._limit("same_size", dict.fromkeys(self._cards, 1), main_only=True)

    def _bounded(self) -> Limit:
        rule = self._rule
        least, most = self._bounds(SUM_SCALE if rule.sum else 1)
        if rule.sum and rule.distinct:
            self._fault("distinct", "It has both sum and distinct. Make two rules of it.")
        if rule.sum:
            limit = self._limit("sum", self._amounts(), main_only=True)
        elif rule.distinct:
            limit = self._distinct()
        else:
            limit = self._limit("count", dict.fromkeys(self._cards, 1), main_only=most != 0)
        return replace(limit, least=least, most=most, or_none=rule.or_none)

    def _bounds(self, scale: int) -> tuple[int | None, int | None]:
        rule, found = self._rule, {}
        for key in ("min", "max", "exactly"):
            if (value := getattr(rule, key)) is None:
                continue
            if not math.isfinite(value) or abs(value) > _LARGEST_BOUND:
                self._fault(key, f"{key} is beyond the limit of {_LARGEST_BOUND:,}.")
            elif scale == 1 and (value < 0 or value != int(value)):
                self._fault(key, f"{key} is {to_text(value)}. Use a whole number, 0 or more.")
            else:
                found[key] = round(value * scale)
        if "exactly" in found and len(found) > 1:
            self._fault("exactly", "It has exactly and also min or max. Keep one or the other.")
        elif found.get("min", -math.inf) > found.get("max", math.inf):
            bounds = f"min ({to_text(rule.min)}) is above max ({to_text(rule.max)})"
            self._fault("min", f"{bounds}, so no deck can meet it. Swap or correct them.")
        return found.get("exactly", found.get("min")), found.get("exactly", found.get("max"))

    def _amounts(self) -> dict[int, int]:
        numbers = [number_of(value) for value in self._evaluate("sum")]
        amounts = {i: number for i in self._cards if (number := numbers[i]) is not None}
        if self._cards and not amounts and not self._faulty:
            self._fault("sum", f'No card has a number in "{self._rule.sum}". Name another column.')
        if any(not abs(number) <= _LARGEST_BOUND for number in amounts.values()):
            self._fault("sum", f"A card's number is beyond the limit of {_LARGEST_BOUND:,}.")
            return {}
        return {index: round(number * SUM_SCALE) for index, number in amounts.items() if number}

    def _distinct(self) -> Limit:
        results = self._evaluate("distinct")
        labels: dict[str, tuple[int, str]] = {}
        values = {}
        for index in self._cards:
            result = results[index]
            texts = map(to_text, result if isinstance(result, list | tuple) else [result])
            values[index] = tuple(
                labels.setdefault(fold(text), (len(labels), " ".join(text.split())))[0]
                for text in texts
                if text.strip()
            )
        if self._cards and not labels and not self._faulty:
            self._fault("distinct", f'"{self._rule.distinct}" is blank for every card.')
        limit = self._limit("distinct", {}, main_only=True)
        return replace(
            limit, values=values, labels=self._shown(text for _, text in labels.values())
        )

    def _shown(self, values: Iterable[str]) -> tuple[str, ...]:
        """As the cards have them, in cells of their own or between commas."""
        game = self._conditions.game
        known: dict[str, str] = {}
        for card in game.cards:
            for header, text in game.edition.cells.get(card.id, {}).items():
                parts, translated = card.fields[header].split(","), re.split("[,、，]", text)
                if len(parts) == len(translated):
                    known |= dict(zip(map(fold, parts), translated, strict=True))
        return tuple(" ".join(known.get(fold(value), value).split()) for value in values)

    def _copies(self) -> dict[int, int]:
        copies, cards = self._rule.copies, self._conditions.game.cards
        results = self._evaluate("copies") if isinstance(copies, str) else [copies] * len(cards)
        limits = {}
        for index in self._cards:
            number, text = number_of(results[index]), to_text(results[index])
            if number is not None and 0 <= number <= _LARGEST_BOUND and number == int(number):
                limits[index] = int(number)
            elif text.strip():
                whose = f' for "{cards[index].name}"' if isinstance(copies, str) else ""
                self._fault("copies", f"copies is {text}{whose}. Use a whole number, 0 or more.")
                break
        return limits

    def _named(self, key: str) -> dict[int, int]:
        cards = self._conditions.game.cards
        by_name = defaultdict(set)
        for index, card in enumerate(cards):
            by_name[fold(card.name)].add(index)
            by_name[fold(card.label)].add(index)
        # As in deck lists, a name goes before an id, and an id before a former name.
        for index, card in enumerate(cards):
            by_name.setdefault(fold(card.id), {index})
        for index, card in enumerate(cards):
            for name in card.former_names:
                by_name.setdefault(fold(name), {index})
        found: set[int] = set()
        for name in getattr(self._rule, key):
            if fold(name) not in by_name:
                hint = did_you_mean(name, (card.name for card in cards))
                self._fault(key, f'There is no card "{name}". {hint}')
            found |= by_name.get(fold(name), set())
        return {index: 1 for index in self._cards if index in found}
