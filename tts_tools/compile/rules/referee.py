"""Judges decks. `lua/deck_limits.lua` is its twin, and must say the same in the same words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, did_you_mean, error, has_errors
from tts_tools.compile.conditions import Conditions
from tts_tools.compile.rules.limits import Limit, RuleSet
from tts_tools.compile.rules.reading import compile_rules
from tts_tools.game.cells import fold
from tts_tools.game.model import MAIN_SECTION, Deck, Game
from tts_tools.game.words import Words

_NAMES_SHOWN = 20
Tally = dict[int, int]
"""Copies by index in `game.cards`."""


@dataclass(frozen=True, slots=True)
class Standing:
    """How a deck stands with one rule."""

    rule: str
    found: str
    allowed: str
    met: bool


@dataclass(frozen=True, slots=True)
class Verdict:
    deck: Deck
    format: str
    rows: tuple[Standing, ...]
    broken: tuple[Problem, ...]

    @property
    def problems(self) -> tuple[Problem, ...]:
        """What went wrong in reading the deck, and then the broken rules."""
        return self.deck.problems + self.broken

    @property
    def legal(self) -> bool:
        return not has_errors(self.problems)

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.deck.file,
            "name": self.deck.name,
            "format": self.format or None,
            "legal": self.legal,
            "problems": [problem.as_json() for problem in self.problems],
            "rules": [
                {"name": row.rule, "found": row.found, "allowed": row.allowed, "met": row.met}
                for row in self.rows
            ],
        }


class Referee:
    """A game's rules, worked out once. `problems` holds the faults of the rules themselves."""

    def __init__(self, game: Game) -> None:
        conditions = Conditions(game)
        self.game = game
        self.formats = compile_rules(conditions)
        self.sections = tuple(dict.fromkeys(s for rules in self.formats for s in rules.sections))
        self.names = [" ".join(game.shown(card).name.split()) for card in game.cards]
        first: dict[tuple[str, bool], int] = {}
        kinds = ((fold(card.name), game.is_piece(card)) for card in game.cards)
        self.originals = [first.setdefault(kind, index) for index, kind in enumerate(kinds)]
        """For each card, the first with its name: those are copies of each other."""
        self._indexes = {card.id: index for index, card in enumerate(game.cards)}
        self._deck_formats = self._assign_formats(conditions)
        self.problems = conditions.problems

    def rule_set(self, format: str | None = None) -> RuleSet:
        """The rules of a format, or of the usual one."""
        for rules in self.formats:
            if format is None or fold(format) == fold(rules.name):
                return rules
        hint = did_you_mean(format or "", (rules.name for rules in self.formats if rules.name))
        message = f'There is no format "{format}". {hint or "This game names no formats."}'
        raise ProblemError(error("unknown-format", message, self.game.settings_file))

    def judge(self, deck: Deck, format: str | None = None) -> Verdict:
        rules = self.rule_set(format or self._deck_formats.get((deck.file, deck.name)))
        if not deck.entries and has_errors(deck.problems):
            return Verdict(deck, rules.name, (), ())
        sections = self._sections(deck)
        rows, broken = [], list(_unknown_sections(self.game.tr, deck, rules))
        for limit in rules.limits:
            if limit.kind == "same_size":
                continue
            found, faults = self._apply(limit, _tally(sections, limit))
            rows.append(Standing(limit.name, limit.show(found), limit.allowed, not faults))
            broken += [
                error("deck-rule", f"{limit.name}: {text}", _file(self.game, deck), line)
                for text, card in faults
                for line in [self._line(deck, card)]
            ]
        return Verdict(deck, rules.name, tuple(rows), tuple(broken))

    def judge_all(
        self, decks: Sequence[Deck], format: str | None = None, *, match: bool = False
    ) -> list[Verdict]:
        """With `match`, the decks play each other, and each must be the size of the first."""
        verdicts = [self.judge(deck, format) for deck in decks]
        if not match:
            return verdicts
        if len(decks) < 2:
            message = "A match needs two decks or more to compare. Name them after the game."
            raise ProblemError(error("no-match", message))
        limits = [limit for limit in self.rule_set(format).limits if limit.kind == "same_size"]
        every_card = dict.fromkeys(range(len(self.names)), 1)
        first = next((deck for deck in decks if deck.entries), decks[0])
        equal = Limit(self.game.tr("Equal decks"), "same_size", (MAIN_SECTION,), every_card)
        for limit in limits or [equal]:
            verdicts = [self._matched(v, limit, first) if v.deck.entries else v for v in verdicts]
        return verdicts

    def _matched(self, verdict: Verdict, limit: Limit, other: Deck) -> Verdict:
        deck, broken, tr = verdict.deck, verdict.broken, self.game.tr
        size, wanted = (_total(limit, _tally(self._sections(d), limit)) for d in (deck, other))
        if size != wanted:
            values = {
                "found": size,
                "deck": tr(other.name),
                "wanted": wanted,
                "by": abs(size - wanted),
            }
            fault = (
                tr('{found}, but "{deck}" has {wanted}. Remove {by}.', **values)
                if size > wanted
                else tr('{found}, but "{deck}" has {wanted}. Add {by}.', **values)
            )
            broken += (error("deck-match", f"{limit.name}: {fault}", deck.file),)
        row = Standing(limit.name, str(size), tr("exactly {most}", most=wanted), size == wanted)
        return Verdict(deck, verdict.format, (*verdict.rows, row), broken)

    def _assign_formats(self, conditions: Conditions) -> dict[tuple[Path | str | None, str], str]:
        """By file and name: columns make several decks of one file, and others' lists any name."""
        decks = {fold(deck.name): deck for deck in self.game.decks}
        formats = {}
        for index, variant in enumerate(self.game.settings.formats):
            for name in variant.decks:
                if deck := decks.get(fold(name)):
                    formats[deck.file, deck.name] = variant.name
                else:
                    hint = did_you_mean(name, (deck.name for deck in self.game.decks))
                    message = f'Format "{variant.name}": There is no deck "{name}". {hint}'
                    conditions.fault("bad-rule", message, ("formats", index, "decks"))
        return formats

    def _sections(self, deck: Deck) -> dict[str, Tally]:
        sections: dict[str, Tally] = defaultdict(lambda: defaultdict(int))
        for entry in deck.entries:
            if entry.count:
                sections[entry.section][self._indexes[entry.card.id]] += entry.count
        return sections

    def _line(self, deck: Deck, original: int | None) -> int | None:
        """The last line that lists a card."""
        if original is None or deck.implicit:
            return None
        lines = (
            entry.line
            for entry in reversed(deck.entries)
            if self.originals[self._indexes[entry.card.id]] == original
        )
        return next(lines, None)

    def _apply(self, limit: Limit, tally: Tally) -> tuple[int, list[tuple[str, int | None]]]:
        """The number that the rule looks at, and each fault with the card that it is about."""
        if limit.kind == "copies":
            return self._copies(limit, tally)
        if limit.kind == "distinct":
            present = sorted({value for card in tally for value in limit.values.get(card, ())})
            found, counted = len(present), [limit.labels[value] for value in present]
        else:
            found, counted = _total(limit, tally), []
        too_many = limit.most is not None and found > limit.most
        too_few = limit.least is not None and found < limit.least
        if not (too_many or too_few) or (limit.or_none and found == 0):
            return found, []
        counted = counted or [
            self.names[card] + (f" x{tally[card]}" if tally[card] > 1 else "")
            for card in sorted(tally)
            if card in limit.cards
        ]
        text = _too_many(limit, found, counted) if too_many else _too_few(limit, found)
        return found, [(text, None)]

    def _copies(self, limit: Limit, tally: Tally) -> tuple[int, list[tuple[str, int | None]]]:
        copies: Tally = {}
        allowed: Tally = {}
        for card, count in tally.items():
            if (most := limit.cards.get(card)) is not None:
                original = self.originals[card]
                copies[original] = copies.get(original, 0) + count
                allowed[original] = min(allowed.get(original, most), most)
        faults: list[tuple[str, int | None]] = []
        for card in sorted(card for card in copies if copies[card] > allowed[card]):
            count, most = copies[card], allowed[card]
            text = limit.tr(
                "{found} of {card}, at most {most}. Remove {by}.",
                found=count,
                card=self.names[card],
                most=most,
                by=count - most,
            )
            faults.append((text, card))
        return max(copies.values(), default=0), faults


def _file(game: Game, deck: Deck) -> Path | str | None:
    return deck.file or (game.cards[0].file if deck.implicit and game.cards else None)


def _unknown_sections(tr: Words, deck: Deck, rules: RuleSet) -> Iterator[Problem]:
    for section in deck.sections if rules.limits else ():
        if section not in rules.sections:
            line = next(entry.line for entry in deck.entries if entry.section == section)
            message = tr(
                'There is no section "{section}". Choose from: {sections}.',
                section=section,
                sections=", ".join(rules.sections),
            )
            yield error("deck-section", message, deck.file, line)


def _tally(sections: dict[str, Tally], limit: Limit) -> Tally:
    chosen = [t for name, t in sections.items() if limit.sections is None or name in limit.sections]
    return chosen[0] if len(chosen) == 1 else sum(map(Counter, chosen), Counter())


def _total(limit: Limit, tally: Tally) -> int:
    amounts = limit.cards
    return sum([amounts[card] * count for card, count in tally.items() if card in amounts])


def _listed(tr: Words, names: list[str]) -> str:
    cards, more = "; ".join(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
    return tr("{cards} and {more} more", cards=cards, more=more) if more > 0 else cards


def _too_many(limit: Limit, found: int, counted: list[str]) -> str:
    tr, excess = limit.tr, limit.show(found - (limit.most or 0))
    values = {"found": limit.show(found), "allowed": limit.allowed, "by": excess}
    values["cards"] = _listed(tr, counted)
    if limit.kind == "sum":
        return tr("{found}, {allowed}. Lower it by {by}.", **values)
    if limit.kind == "distinct":
        return tr("{found}, {allowed}. Drop {by} of: {cards}.", **values)
    if limit.most == 0:
        return tr(
            "{n} card not allowed. Remove {cards}.",
            "{n} cards not allowed. Remove {cards}.",
            n=found,
            **values,
        )
    if limit.selective:
        return tr("{found}, {allowed}. Remove {by}. Counted: {cards}.", **values)
    return tr("{found}, {allowed}. Remove {by}.", **values)


def _too_few(limit: Limit, found: int) -> str:
    tr, missing = limit.tr, limit.show((limit.least or 0) - found)
    values = {"found": limit.show(found), "allowed": limit.allowed, "by": missing}
    if limit.kind == "sum" and limit.or_none:
        return tr("{found}, {allowed}. Raise it by {by}, or remove all.", **values)
    if limit.kind == "sum":
        return tr("{found}, {allowed}. Raise it by {by}.", **values)
    if limit.or_none:
        return tr("{found}, {allowed}. Add {by}, or remove all.", **values)
    return tr("{found}, {allowed}. Add {by}.", **values)
