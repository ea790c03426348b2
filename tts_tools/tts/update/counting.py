"""Works out which copies a save lacks, and which it has too many of.

A save does not say which deck a card was drawn from, so copies are counted over the whole table.
Each pile is taken either for one of the game's lists or for cards that came from another pile.
What an endless bag holds is a pattern, and is counted apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tts_tools.readers.formats.save_cards import is_card, is_deck
from tts_tools.readers.formats.saves import Node, whole_number
from tts_tools.tts.update.models import Models

Copy = tuple[Node, str]
"""An object, and the identity of the row that it is a copy of."""


@dataclass(slots=True)
class _Heap:
    """A deck, or one of our bags of pieces."""

    node: Node
    copies: list[Copy] = field(default_factory=list)
    held: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return self.node.text("Nickname")

    @property
    def seats(self) -> set[str]:
        return {_seat(item) for item, _ in self.copies}


@dataclass(slots=True)
class Recount:
    missing: list[tuple[Node, Node]] = field(default_factory=list)
    """Each deck or bag, with an object of the build that is to join it."""
    spare: list[Node] = field(default_factory=list)
    stacks: list[tuple[Node, int]] = field(default_factory=list)
    """Each with the pieces that it lacks, or has too many of if negative."""


def recount(copies: Sequence[Copy], models: Models, *, is_our_table: bool) -> Recount:
    def ours(nodes: Iterable[Node]) -> list[Copy]:
        return [
            (n, n.text("GMNotes")) for n in nodes if n.text("GMNotes").startswith(models.prefix)
        ]

    in_bags: dict[str, list[Copy]] = defaultdict(list)
    laid: list[Copy] = []
    for bag, inside in _by_endless_bag(ours(models.table)):
        (in_bags[bag.text("GMNotes")] if bag else laid).extend(inside)
    saved = ours(models.saved)
    usual, result = _heaps(laid) + _heaps(saved), Recount()
    for bag, inside in _by_endless_bag(copies):
        if bag is None:
            allowed = Counter(row for _, row in laid if is_our_table)
            _compare(inside, usual, allowed, result)
            result.stacks += _stacks(inside, laid if is_our_table else saved)
        elif built := in_bags.get(bag.text("GMNotes")):
            _compare(inside, _heaps(built), Counter(), result)
            result.stacks += _stacks(inside, built)
        else:
            _compare(inside, usual, Counter(), result)
    return result


def height_of(item: Node) -> int:
    return (item.text("Name").endswith("_Stack") and whole_number(item.data.get("Number"))) or 1


def _stacks(copies: Sequence[Copy], built: Sequence[Copy]) -> Iterator[tuple[Node, int]]:
    """A row's stacks share the difference. None gets lower than two."""
    lacking: Counter[str] = Counter()
    stacks: dict[str, list[Node]] = defaultdict(list)
    for item, row in built:
        lacking[row] += height_of(item)
    for item, row in copies:
        if row in lacking:
            lacking[row] -= height_of(item)
            stacks[row] += [item] if height_of(item) > 1 else []
    for row, piles in stacks.items():
        for done, stack in enumerate(piles):
            if share := max(lacking[row] // (len(piles) - done), 2 - height_of(stack)):
                lacking[row] -= share
                yield stack, share


def _by_endless_bag(copies: Iterable[Copy]) -> Iterable[tuple[Node | None, list[Copy]]]:
    groups: dict[int, tuple[Node | None, list[Copy]]] = {}
    for copy in copies:
        bag = copy[0].parent
        while bag and "Infinite" not in bag.text("Name"):
            bag = bag.parent
        groups.setdefault(id(bag), (bag, []))[1].append(copy)
    return groups.values()


def _heaps(copies: Iterable[Copy]) -> list[_Heap]:
    heaps: dict[int, _Heap] = {}
    for item, row in copies:
        holder = item.parent
        if holder is None or not item.step.startswith("ContainedObjects"):
            continue
        if not isinstance(holder.data["ContainedObjects"], list):
            continue
        if is_deck(holder) or (
            holder.text("GMNotes").startswith("tts-tools:supply:") and not is_card(item)
        ):
            heap = heaps.setdefault(id(holder), _Heap(holder))
            heap.copies.append((item, row))
            heap.held[row] += 1
    return list(heaps.values())


def _compare(
    copies: Sequence[Copy], lists: Sequence[_Heap], allowed: Counter[str], result: Recount
) -> None:
    present = Counter(row for _, row in copies)
    pairs = list(_paired(_heaps(copies), lists, present))
    expected: Counter[str] = Counter()
    for _, model in pairs:
        expected.update(model.held)
    lacking, excess = expected - present, present - (expected | allowed)
    taken: set[int] = set()

    def take_spare(candidates: Sequence[Copy], most: Counter[str]) -> None:
        for item, row in reversed(candidates):
            if excess[row] > 0 and most[row] > 0 and id(item) not in taken:
                excess[row] -= 1
                most[row] -= 1
                taken.add(id(item))
                result.spare.append(item)

    for heap, model in pairs:
        joining = (model.held - heap.held) & lacking
        lacking -= joining
        result.missing += [(heap.node, item) for item in _not_held(heap, model, joining)]
        take_spare(heap.copies, heap.held - model.held)
    take_spare(copies, Counter({row: excess[row] for row in expected}))


def _not_held(heap: _Heap, model: _Heap, wanted: Counter[str]) -> Iterator[Node]:
    """So many of the list's own objects: a row's pieces differ in colour from seat to seat."""
    held, wanted = Counter((row, _seat(item)) for item, row in heap.copies), wanted.copy()
    for item, row in model.copies:
        held[row, _seat(item)] -= 1
        if held[row, _seat(item)] < 0 < wanted[row]:
            wanted[row] -= 1
            yield item


def _seat(item: Node) -> str:
    """A piece that each seat has is tagged with its seat."""
    return "" if is_card(item) else str(item.data.get("Tags") or "")


def _paired(
    heaps: Sequence[_Heap], lists: Sequence[_Heap], present: Counter[str]
) -> Iterator[tuple[_Heap, _Heap]]:
    """The heaps that stand for a list, each with it. A list's name goes before its likeness."""
    names = {model.name for model in lists} - {""}
    drawn: Counter[str] = Counter()
    """What the lists so far have and their heaps lack: it may lie in another heap."""
    claimed: set[str] = set()
    covered: set[str] = set()
    for heap in sorted(heaps, key=lambda heap: (heap.name not in names, -len(heap.copies))):
        near = [model for model in lists if not heap.held.keys().isdisjoint(model.held)]
        namesakes = [model for model in near if heap.name and model.name == heap.name]
        if not near:
            continue
        model = min(namesakes or near, key=lambda model: _distance(heap, model, present))
        is_whole = 2 * (heap.held & model.held).total() > (model.held & present).total()
        if not (namesakes and heap.name not in claimed):
            is_drawn = 2 * (heap.held & drawn).total() > len(heap.copies)
            is_whole &= 2 * len(heap.held.keys() & model.held) > len(present.keys() & model.held)
            if is_drawn or not (is_whole or covered.isdisjoint(heap.held)):
                drawn -= heap.held
                continue
        claimed.add(model.name)
        covered.update(model.held)
        drawn += model.held - heap.held
        yield heap, model


def _distance(heap: _Heap, model: _Heap, present: Counter[str]) -> tuple[int, int, bool]:
    """First what the list does not account for, in the heap or anywhere on the table."""
    unlisted, lost = heap.held - model.held, model.held - present
    return unlisted.total(), lost.total(), heap.seats != model.seats
