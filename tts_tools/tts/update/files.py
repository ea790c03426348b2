"""Writes an updated save and its pictures, under the build folder or into the game."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.file_names import safe_name
from tts_tools.base.output import Output
from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.reach import leads_out
from tts_tools.compile import Compiled
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.readers.formats.saves import read_nodes
from tts_tools.tts import images
from tts_tools.tts.build import BuildOptions
from tts_tools.tts.install import PICTURES, chosen_folder
from tts_tools.tts.local_address import addresses_in, with_pictures_at
from tts_tools.tts.scratch_build import scratch_build
from tts_tools.tts.update.changing import TableChanges, UpdateOptions, update_nodes
from tts_tools.tts.update.models import Models
from tts_tools.tts.update.save_text import encode_as_read

FOLDER = "updated"
_SUFFIX = re.compile(r"(.*) \(updated(?: (\d{1,6}))?\)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Updated:
    game: Game
    save: Path
    files: tuple[Path, ...]
    """The save, then its thumbnail and our pictures in it that only this computer can see."""
    changes: TableChanges
    is_saved_object: bool
    problems: tuple[Problem, ...]
    """Warnings."""
    installed: Path | None = None

    @property
    def pictures(self) -> list[Path]:
        return [file for file in self.files if file.parent != self.save.parent]


def update_save(
    compiled: Compiled,
    source: Path,
    output_root: Path,
    options: UpdateOptions,
    building: BuildOptions,
    progress: Progress = no_progress,
) -> Updated:
    """The designer's build stays as it is, and no picture is removed: an old table may wear it."""
    game, nodes = compiled.game, read_nodes(source, keep_spelling=True)
    folder, name = game.results_folder(output_root).absolute(), _new_name(source, game)
    with scratch_build(compiled, output_root, building, progress) as built:
        models = Models(built, folder / images.FOLDER)
        changes = update_nodes(nodes, models, options, source)
        if game.edition.is_translation and not changes.is_empty:
            # The game lists saves by title, and the editions would look alike.
            language, title = f" ({game.language})", nodes[0].text("SaveName")
            nodes[0].data["SaveName"] = title and title.removesuffix(language) + language
        data = source.read_bytes() if changes.is_empty else encode_as_read(nodes[0].data)
        with GameOutput(game, folder, "update", prune=False) as output:
            files = [output.write(f"{FOLDER}/{name}.json", data)]
            if thumbnail := thumbnail_of(source):
                files.append(output.write(f"{FOLDER}/{name}.png", thumbnail))
            files += [
                output.write(f"{images.FOLDER}/{image.name}", image.read_bytes())
                for image in models.local_pictures(data)
            ]
    problems = (*built.problems, *changes.problems, *output.problems)
    return Updated(game, files[0], tuple(files), changes, not nodes[0].text("Table"), problems)


def install_update(updated: Updated, folder: Path | None) -> Updated:
    root, problems = chosen_folder(folder)
    title = updated.game.file_title
    where = f"Saves/Saved Objects/{title}" if updated.is_saved_object else "Saves"
    beside = [file for file in updated.files[1:] if file.parent == updated.save.parent]
    pictures = updated.pictures
    addresses = addresses_in(root / PICTURES / title, pictures)
    with Output(root, f"update-{title}", prune=False, protect_edits=True) as output:
        for file in pictures:
            output.write(f"{PICTURES}/{title}/{file.name}", file.read_bytes())
        for file in beside:
            output.write(f"{where}/{file.name}", file.read_bytes())
        data = with_pictures_at(updated.save.read_bytes(), addresses)
        save = output.write(f"{where}/{updated.save.name}", data)
    return replace(updated, installed=save, problems=(*updated.problems, *problems))


def thumbnail_of(save: Path) -> bytes | None:
    file = save.with_suffix(".png")
    return file.read_bytes() if file.is_file() and not leads_out(file, save.parent) else None


def _new_name(source: Path, game: Game) -> str:
    """Never that of the source, so that no folder exists in which it would replace it."""
    earlier = _SUFFIX.fullmatch(source.stem)
    stem = safe_name(earlier[1] if earlier else source.stem)
    language = f" ({game.language})" if game.edition.is_translation else ""
    number = f" {int(earlier[2] or 1) + 1}" if earlier else ""
    return f"{stem.removesuffix(language)}{language} (updated{number})"
