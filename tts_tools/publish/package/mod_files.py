"""A scratch build's files, made fit to stand in the package."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import msgspec

from tts_tools.base.problems import Problem, plural, warning
from tts_tools.game.model import Card, Game
from tts_tools.publish.shown_cells import ShownCells
from tts_tools.tts import images
from tts_tools.tts.build import Built
from tts_tools.tts.local_address import addresses_in, with_pictures_at
from tts_tools.tts.objects import encode, walk


def json_files(built: Built) -> dict[str, Path]:
    """The save and the saved objects, by their names in the package."""
    return {
        built.save.name: built.save,
        **{f"Saved Objects/{file.name}": file for file in built.objects},
        **{f"Saved Objects/Tools/{file.name}": file for file in built.tools},
    }


def image_name(image: Path) -> str:
    return f"{images.FOLDER}/{image.name}"


def contents(
    built: Built, home: Path, without_tooltip: Collection[Card]
) -> Iterator[tuple[str, Path | bytes]]:
    """Each file by its name. Local addresses name the images as they will lie in `home`."""
    moved = addresses_in(home / images.FOLDER, built.local_images)
    silent = {built.game.identity(card) for card in without_tooltip}
    for name, file in json_files(built).items():
        data = _without_tooltips(file.read_bytes(), silent) if silent else file.read_bytes()
        yield name, with_pictures_at(data, moved)
        yield f"{name.removesuffix('.json')}.png", file.with_suffix(".png")
    yield from ((image_name(image), image) for image in built.addresses)


def unworn_images(built: Built, contents: Mapping[str, Path | bytes]) -> list[str]:
    """The names of those that no save or saved object names, such as the built table's mats."""
    saves = [data for name in json_files(built) if isinstance(data := contents[name], bytes)]
    return [
        image_name(image)
        for image, address in built.addresses.items()
        if not any(mark.encode() in data for data in saves for mark in (image.name, address))
    ]


def with_unshown_text(game: Game, shown: ShownCells) -> list[Card]:
    """The cards whose tooltip would tell what they do not show."""
    if game.settings.look.description:
        return []  # The designer has said what players may read.
    filled = (card for card in game.cards_in_play if game.role_text(card, "text").strip())
    return [card for card in filled if game.component_of(card).roles.text not in shown[card.id]]


def tooltip_problems(game: Game, without_tooltip: Collection[Card]) -> Iterator[Problem]:
    columns = Counter(game.component_of(card).roles.text for card in without_tooltip)
    for column, cards in columns.items():
        message = (
            f'The column "{column}" is not shown on '
            f"{plural(cards, 'card')}, so the package leaves it out of the "
            "tooltips too. If players may read it, add --keep-tooltips."
        )
        yield warning("tooltip-left-out", message)


def _without_tooltips(data: bytes, identities: Collection[str]) -> bytes:
    root = msgspec.json.decode(data)
    for item in walk(root["ObjectStates"]):
        if item["GMNotes"] in identities:
            item["Description"] = ""
    return encode(root)
