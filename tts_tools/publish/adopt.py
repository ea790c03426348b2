"""Learns where "Upload All" put each image, from the game that was saved afterwards.

The upload erases file names, so an image is known by what wears it: a card by its GMNotes, a mat
by its notes or GUID. That alone would tie an old upload to a picture edited since, so a match
also needs proof of age: the sheet's number, which comes from its content, or the build's stamp.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, plural, warning
from tts_tools.base.web import host_of
from tts_tools.publish.assets import assets_of, is_local, web_address
from tts_tools.publish.check.hosts import current_address, host_advice
from tts_tools.readers.formats.saves import Node, read_nodes, sheets_of, whole_number
from tts_tools.tts import image_stamp
from tts_tools.tts.build import Built


@dataclass(frozen=True, slots=True)
class Adopted:
    addresses: Mapping[str, str]
    """By image file name."""
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class _Sighting:
    anchor: Hashable
    """What wears the picture, in terms that survive an upload."""
    address: str
    sheet_numbers: frozenset[int | None] = frozenset()


def find_addresses(built: Built, nodes: list[Node], file: Path) -> Adopted:
    """The web addresses that the save `file` gives to the images of `built`."""
    seen = _pair_up(built, nodes)
    if not seen:
        message = f"Nothing of {built.game.name} is in this save. Name the one that you uploaded."
        raise ProblemError(error("wrong-save", message, file))
    stamped = image_stamp.stamped_names(nodes[0].text("LuaScript")) or frozenset()
    addresses: dict[str, str] = {}
    unproven = []
    for name, sightings in sorted(seen.items()):
        hosted = [(a, proven) for a, proven in sightings if not is_local(a)]
        certain = [address for address, proven in hosted if proven]
        if certain or (name in stamped and len({address for address, _ in hosted}) == 1):
            addresses[name] = current_address(web_address((certain or hosted[0])[0]))
        elif hosted:
            unproven.append(name)
    if not addresses and not unproven:
        message = (
            'Every image here is still a local file. In the game, press "Upload All" in the Cloud '
            "Manager and then SAVE AGAIN; name that new save."
        )
        raise ProblemError(error("not-uploaded", message, file))
    problems = [*_advice(addresses), *_doubts(unproven, fatal=not addresses)]
    usable = {name: address for name, address in addresses.items() if host_of(address)}
    return Adopted(usable, tuple(replace(problem, file=file) for problem in problems))


def _pair_up(built: Built, nodes: list[Node]) -> dict[str, list[tuple[str, bool]]]:
    """For each image, the addresses in its places, and if a sheet's number vouches for each."""
    names = {address: path.name for path, address in built.addresses.items()}
    ours: dict[Hashable, set[_Sighting]] = defaultdict(set)
    for file in (built.save, *built.objects, *built.tools):
        for sighting in _sightings(read_nodes(file)):
            if sighting.address in names:
                ours[sighting.anchor].add(sighting)
    seen = defaultdict(list)
    for theirs in dict.fromkeys(_sightings(nodes)):
        if len(matches := ours.get(theirs.anchor, set())) == 1:
            [match] = matches
            proven = bool(match.sheet_numbers & theirs.sheet_numbers)
            seen[names[match.address]].append((theirs.address, proven))
    return seen


def _sightings(nodes: list[Node]) -> Iterator[_Sighting]:
    deck_sheets = {id(node): sheets_of(node) for node in nodes if "DeckIDs" in node.data}
    for node in nodes:
        if (card_id := whole_number(node.data.get("CardID"))) is not None:
            own = sheets_of(node)
            # The game renumbers the cards in a deck, and leaves the old number on each card.
            sheet = deck_sheets.get(id(node.parent), own).get(card_id // 100, {})
            numbers = frozenset((card_id // 100, *own))
            for side in ("faceurl", "backurl"):
                if isinstance(address := sheet.get(side), str):
                    yield _Sighting((node.text("GMNotes"), side), address, numbers)
        for asset in assets_of(node):
            if asset.keys[0] != "CustomDeck":
                label = node.text("GMNotes") or node.text("Nickname") or node.text("GUID")
                yield _Sighting((node.text("Name"), label, asset.keys), asset.address)
                yield _Sighting((node.text("GUID"), label, asset.keys), asset.address)


def _advice(addresses: Mapping[str, str]) -> Iterator[Problem]:
    for name, address in addresses.items():
        if advice := host_advice(address):
            yield replace(advice, message=f"The address of {name} {advice.message}")


def _doubts(names: list[str], *, fatal: bool) -> Iterator[Problem]:
    if names:
        message = (
            f"This save may show an older version of {plural(len(names), 'image')}, so no address "
            f"was taken for {', '.join(names)}. Load the newest build's table, press "
            '"Upload All", save, and adopt that. Sheet settings must be in game.toml, not flags.'
        )
        yield (error if fatal else warning)("outdated-upload", message)
