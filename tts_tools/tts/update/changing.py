"""The update itself, on a save that is in memory, and what there is to tell of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, plural, warning
from tts_tools.luatools.bundle import is_bundle
from tts_tools.readers.formats.save_cards import (
    is_card,
    is_deck,
    number_of,
    shown_text,
    unlisted_cards,
)
from tts_tools.readers.formats.saves import Json, Node
from tts_tools.tts import image_stamp
from tts_tools.tts.update import restocking
from tts_tools.tts.update.counting import Copy, height_of, recount
from tts_tools.tts.update.models import Models, kind_of, tallied
from tts_tools.tts.update.numbering import keep_numbers
from tts_tools.tts.update.own_scripts import OwnScripts, has_own_script
from tts_tools.tts.update.renewing import drop_sheets, hand_over_sheet, renew, sheets_in_use, shows


@dataclass(frozen=True, slots=True)
class UpdateOptions:
    by_name: bool = False
    remove: bool = False
    add: bool = True
    table_script: bool = False


@dataclass(slots=True)
class TableChanges:
    """Each counter is of copies, by name."""

    found: int = 0
    changed: Counter[str] = field(default_factory=Counter)
    added: Counter[str] = field(default_factory=Counter)
    removed: Counter[str] = field(default_factory=Counter)
    left_over: Counter[str] = field(default_factory=Counter)
    """Ours, and more than the game has, but still in the save."""
    unmatched: Counter[str] = field(default_factory=Counter)
    """Cards that are not known to be ours, and pieces that cannot take their row's picture."""
    absent: Counter[str] = field(default_factory=Counter)
    """The game's rows of which the save has no copy."""
    table_script: bool = False
    problems: list[Problem] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.changed or self.added or self.removed or self.table_script)


def update_nodes(
    nodes: Sequence[Node], models: Models, options: UpdateOptions, file: Path
) -> TableChanges:
    """Changes the save that `nodes` belong to. Raises `ProblemError` if nothing in it is ours."""
    update = _TableUpdate(nodes, models, options)
    decks = [(deck, sheets_in_use(deck)) for deck in nodes if is_deck(deck)]
    update.renew_all()
    if not (update.copies or update.gone or update.misfits):
        raise ProblemError(error("wrong-save", update.why_nothing_matched(), file))
    shrunk = update.restock()
    for deck, once_in_use in decks:
        drop_sheets(deck, once_in_use)
    for deck in shrunk:
        restocking.dissolve(deck)
    problems = [*update.renew_table_script(), *update.remarks()]
    return replace(update.changes, problems=[replace(each, file=file) for each in problems])


def _name(node: Node) -> str:
    return " ".join(shown_text(node, "Nickname").split())[:60]


class _TableUpdate:
    def __init__(self, nodes: Sequence[Node], models: Models, options: UpdateOptions) -> None:
        self.nodes, self.models, self.options = nodes, models, options
        self.changes = TableChanges()
        self.copies: list[Copy] = []
        self.gone: list[Node] = []
        self.misfits: Counter[str] = Counter()
        self._namesakes: Counter[str] = Counter()
        self._ambiguous: Counter[str] = Counter()
        self._own_scripts: Counter[str] = Counter()
        self._own_notes: Counter[str] = Counter()
        self._renumbered: Counter[str] = Counter()
        self._renamed: Counter[str] = Counter()
        self._scripts = OwnScripts(nodes)
        self._left_alone: set[str] = set()
        self._in_place: Counter[str] = Counter()
        self._numbered: dict[str, Json] = {}
        """By identity, the models of the cards that keep the table's numbers."""

    def renew_all(self) -> None:
        matches = {id(node): model for node in self.nodes[1:] if (model := self._match(node))}
        numbers = {id(node): number_of(node) for node in self.nodes if id(node) in matches}
        kept = []
        if any(self._scripts.use_number(n) for n in numbers.values() if n is not None):
            leaving = {id(node) for node in self.gone if self.options.remove}
            staying = [node for node in self.nodes if id(node) not in leaving]
            kept = list(keep_numbers(staying, matches, self.models))
        stale = {id(card) for card, model in kept if not shows(card, model)}
        for card, model in kept:
            matches[id(card)] = self._numbered[model["GMNotes"]] = model
            if id(card) in stale:
                hand_over_sheet(card, model)
        for node in self.nodes:
            if id(node) in matches:
                self._renew(node, matches[id(node)], must_wear=id(node) in stale)
                if self._scripts.read_numbers and numbers[id(node)] != number_of(node):
                    self._renumbered[_name(node)] += 1

    def _match(self, node: Node) -> Json | None:
        self.changes.unmatched.update("" for _ in unlisted_cards(node))
        if self.models.has_left(node):
            self.gone.append(node)
            return None
        if (model := self.models.of(node) or self._by_name(node)) is None:
            if is_card(node) and not node.text("GMNotes").startswith("tts-tools:"):
                self.changes.unmatched[_name(node)] += 1
            return None
        if kind_of(node) != kind_of(Node(model)):
            self.misfits[_name(node)] += 1
            return None
        if not _name(node) and model["Nickname"] in self.models.origins.made_up:
            return model | {"Nickname": node.text("Nickname")}
        return model

    def _renew(self, node: Node, model: Json, *, must_wear: bool) -> None:
        known, name = self.models.of(node), node.text("Nickname")
        if name != model["Nickname"] and self._scripts.use_name(name):
            self._renamed[_name(node)] += 1
        identity, notes = model["GMNotes"], node.text("GMNotes").strip()
        # What a game of another name left there is ours to replace.
        is_renamed = notes.endswith(f"/{identity.removeprefix(self.models.prefix)}")
        keep_notes = bool(notes) and not known and not is_renamed
        if keep_notes:
            self._own_notes[_name(node)] += 1
        if model["LuaScript"] and has_own_script(node):
            self._own_scripts[_name(node)] += 1
        if renew(node, model, keep_notes=keep_notes, must_wear=must_wear):
            self.changes.changed[_name(node)] += 1
        if identity.startswith(self.models.prefix):
            self.changes.found += 1
            self.copies.append((node, identity))

    def _by_name(self, node: Node) -> Json | None:
        if node.text("GMNotes").startswith("tts-tools:"):
            return None
        named = self.models.named_like(node)
        found = [model for model in named if kind_of(Node(model)) == kind_of(node)]
        # Our picture would cost a cut-out token its outline, and a stand-in is no improvement.
        if self.models.origins.rows_of(node) and (
            not found or self.models.origins.lacks_picture(node)
        ):
            self._left_alone.update(model["GMNotes"] for model in named)
            self._in_place.update(_name(Node(model)) for model in named[:1])
            if named and not is_card(node):
                self.changes.unmatched[_name(Node(named[0]))] += 1
        elif found and not self.options.by_name:
            self._namesakes[_name(node)] += 1
        elif len(found) > 1:
            self._ambiguous[_name(node)] += 1
        elif found:
            return found[0]
        return None

    def restock(self) -> list[Node]:
        """Returns the decks that lost cards."""
        changes, models = self.changes, self.models
        is_our_table = any(node.text("GMNotes") == "tts-tools:table" for node in self.nodes)
        counted = recount(self.copies, models, is_our_table=is_our_table)
        present, guids = {row for _, row in self.copies}, restocking.free_guids(self.nodes)
        # A card of that name that could not be matched may be the very copy that seems missing.
        doubtful = self._ambiguous + self._namesakes + self._in_place
        for holder, model in counted.missing if self.options.add else ():
            if doubtful[name := _name(model)] > 0:
                doubtful[name] -= 1
                continue
            numbered = self._numbered.get(model.text("GMNotes"))
            restocking.add(holder, numbered or model.data, next(guids))
            changes.added[name] += 1
            present.add(model.text("GMNotes"))
        present |= self._left_alone
        changes.absent.update(models.label(row) for row in models.identities if row not in present)
        for stack, more in counted.stacks:
            if self.options.add if more > 0 else self.options.remove:
                stack.data["Number"] = height_of(stack) + more
                (changes.added if more > 0 else changes.removed)[_name(stack)] += abs(more)
            elif more < 0:
                changes.left_over[_name(stack)] -= more
        leaving = []
        for item in (*self.gone, *counted.spare):
            if self.options.remove and restocking.can_be_removed(item):
                leaving.append(item)
                changes.removed[_name(item)] += height_of(item)
            else:
                changes.left_over[_name(item)] += height_of(item)
        return restocking.remove(leaving)

    def renew_table_script(self) -> Iterator[Problem]:
        """Only a script that a build wrote is ever replaced."""
        save, model = self.nodes[0], self.models.table[0]
        old, new = (image_stamp.without_stamp(each.text("LuaScript")) for each in (save, model))
        if not is_bundle(old):
            if self.options.table_script:
                message = "This table's script is its own, so it was not replaced."
                yield warning("own-script", message)
        elif old.split() != new.split():
            if self.options.table_script:
                # Without the stamp, which would vouch for mats that are not renewed.
                save.data["LuaScript"], save.data["XmlUI"] = new, model.text("XmlUI")
                self.changes.table_script = True
            else:
                message = (
                    "The table's script and panel are from an older build, and go by its cards "
                    "and numbers. Add --table-script to replace them."
                )
                yield warning("table-out-of-date", message)

    def why_nothing_matched(self) -> str:
        start = f"Nothing of {self.models.game.name} is in this save."
        if count := self._namesakes.total():
            return f"{start} But {plural(count, 'object')} match by name: add --by-name."
        if self._ambiguous:
            return f"{start} Several rows are called {tallied(self._ambiguous)}. Rename them."
        if self._in_place:
            return (
                f"{start} Left as they are, since their rows have no picture yet or they are "
                f"cut-out tokens: {tallied(self._in_place)}. See missing-pictures.txt."
            )
        if unmatched := self.changes.unmatched:
            return (
                f"{start} No card has the name of a row: {tallied(unmatched)}. Name the cards in "
                "the game, or lay this game's decks on the table, and save it again."
            )
        return f"{start} Lay its decks on the table, from Saved Objects, and save it again."

    def remarks(self) -> Iterator[Problem]:
        stuck = "They are or have states or attachments: delete them in the game."
        kinds = {
            "left-over": (
                self.changes.left_over,
                "Not in the game any more, or not so many times",
                stuck if self.options.remove else "Add --remove to take them out.",
            ),
            "not-taken-over": (
                self._namesakes,
                "Named like your rows, but not made from them",
                "Add --by-name to update them too.",
            ),
            "repeated-name": (
                self._ambiguous,
                "Not matched, since several rows have the name",
                "Give each its own, in the spreadsheet and on the table.",
            ),
            "other-type": (
                self.misfits,
                "Left as they were, since their rows are of another type today",
                "Replace them with the saved objects that `build` makes.",
            ),
            "own-script": (
                self._own_scripts,
                "These keep a script of their own, and so lack the game's",
                "Clear it in the game to get that.",
            ),
            "own-notes": (
                self._own_notes,
                "These keep their own GM notes, where a card's identity would go",
                "They need --by-name each time.",
            ),
            "renumbered": (
                self._renumbered,
                "A script of this table reads CardID, and these cards have a new one",
                "If it tells cards apart by that, make it use their GM notes.",
            ),
            "renamed-in-script": (
                self._renamed,
                "A script of this table has these names, which their cards no longer have",
                "If it finds cards by name, make it use their GM notes, which no language changes.",
            ),
        }
        for code, (names, what, fix) in kinds.items():
            if names:
                yield warning(code, f"{what}: {tallied(names)}. {fix}")
