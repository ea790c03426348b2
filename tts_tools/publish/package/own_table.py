"""A table that was arranged by hand, as the mod of a package."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.game.model import Card
from tts_tools.publish.check import Checker
from tts_tools.readers.formats.saves import read_nodes
from tts_tools.tts import images, thumbnails
from tts_tools.tts.build import Built
from tts_tools.tts.local_address import addresses_in, with_pictures_at
from tts_tools.tts.update.changing import UpdateOptions, update_nodes
from tts_tools.tts.update.files import thumbnail_of
from tts_tools.tts.update.models import Models, tallied
from tts_tools.tts.update.save_text import encode_as_read


@dataclass(frozen=True, slots=True)
class OwnTable:
    files: dict[str, bytes]
    """The save and its thumbnail, by their names in the package."""
    local_images: list[Path]
    problems: list[Problem]


def renewed(
    built: Built,
    save: Path,
    home: Path,
    without_tooltip: Collection[Card],
    checker: Checker,
    *,
    by_name: bool,
) -> OwnTable:
    nodes = read_nodes(save, keep_spelling=True)
    if not nodes[0].text("Table"):
        message = "This is a saved object, and a mod is a whole table. Name a saved game."
        raise ProblemError(error("not-a-table", message, save))
    models = Models(built, built.folder / images.FOLDER, without_tooltip)
    # The designer may have taken cards off this table on purpose.
    changes = update_nodes(nodes, models, UpdateOptions(by_name, add=False), save)
    data = encode_as_read(nodes[0].data)
    local = models.local_pictures(data)
    in_scratch = addresses_in(built.folder / images.FOLDER, local)
    draft = built.folder / "own-table.draft"
    draft.write_bytes(with_pictures_at(data, in_scratch))
    # Local images are expected here, and the steps say what to do about them.
    faults = (p for p in checker.check(draft).problems if p.code != "local-path")
    problems = [replace(fault, file=save, line=None) for fault in faults]
    problems += (
        replace(problem, message=f"{problem.message} (That is for `tts-tools update`.)")
        if "--" in problem.message.replace("--by-name", "")
        else problem
        for problem in changes.problems
    )
    if changes.absent:
        message = (
            f"This table lacks {tallied(changes.absent)}. `tts-tools update` adds to the decks and "
            "bags that it has; lay anything else on it from Saved Objects."
        )
        problems.append(warning("not-on-table", message, save))
    at_home = addresses_in(home / images.FOLDER, local)
    picture = thumbnail_of(save) or thumbnails.of_words(built.game.title, built.card_objects.fonts)
    files = {built.save.name: with_pictures_at(data, at_home), f"{built.save.stem}.png": picture}
    return OwnTable(files, local, problems)
