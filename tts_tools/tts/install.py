"""Puts a build into Tabletop Simulator's own folders."""

import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import Problem, warning
from tts_tools.game.ownership import InstallOutput
from tts_tools.tts.build import Built
from tts_tools.tts.local_address import addresses_in, with_pictures_at
from tts_tools.tts.pictures_in_use import still_named

_GAME = "Tabletop Simulator"
PICTURES = "tts-tools"
_PROTON_DOCUMENTS = "steamapps/compatdata/286160/pfx/drive_c/users/steamuser/Documents"


@dataclass(frozen=True, slots=True)
class Installed:
    copy: Built
    """The build, with its saves and local images in their new places."""
    problems: tuple[Problem, ...]


def data_folder(platform: str = sys.platform) -> Path:
    """The folder that holds the game's `Saves`. `TTS_TOOLS_TTS_DIR` overrides it."""
    if chosen := os.environ.get("TTS_TOOLS_TTS_DIR"):
        return Path(chosen)
    home = Path.home()
    if platform == "win32":
        import platformdirs

        # Windows knows where Documents is, also when OneDrive has moved it.
        places = [platformdirs.user_documents_path(), home / "Documents"]
        usual = [documents / "My Games" / _GAME for documents in places]
    elif platform == "darwin":
        usual = [home / "Library" / _GAME]
    else:
        proton = home / ".steam" / "steam" / _PROTON_DOCUMENTS / "My Games" / _GAME
        usual = [home / ".local" / "share" / _GAME, proton]
    return next((folder for folder in usual if folder.is_dir()), usual[0])


def chosen_folder(folder: Path | None) -> tuple[Path, list[Problem]]:
    """The folder to install into, and a warning if it is not there yet."""
    root = (folder or data_folder()).absolute()
    # People name the folder that they see their saves in, or their saved objects.
    for inner in ("saved objects", "saves"):
        if root.name.lower() == inner and not (root / "Saves").is_dir():
            root = root.parent
    problems = []
    if not root.is_dir():
        message = (
            "Tabletop Simulator's folder was not there, so it was made. If the game keeps its "
            "saves elsewhere, name that folder with --tts-dir."
        )
        problems.append(warning("no-tts-folder", message, root))
    return root, problems


def install(built: Built, folder: Path | None = None) -> Installed:
    """Copy a build there, with its local images, so that it outlives the build folder."""
    root, problems = chosen_folder(folder)
    with InstallOutput(built.game, root) as output:
        copy = _copy(built, output)
        _keep_pictures_in_use(output, copy)
    return Installed(copy, (*problems, *output.problems))


def _copy(built: Built, output: InstallOutput) -> Built:
    pictures = f"{PICTURES}/{output.name}"
    moved, addresses = (
        addresses_in(output.root / pictures, built.local_images),
        dict(built.addresses),
    )
    for image in built.local_images:
        del addresses[image]
        addresses[output.write(f"{pictures}/{image.name}", image.read_bytes())] = moved[image.name]

    def place(file: Path, where: str) -> Path:
        output.write(f"{where}/{file.stem}.png", file.with_suffix(".png").read_bytes())
        return output.write(f"{where}/{file.name}", with_pictures_at(file.read_bytes(), moved))

    objects = f"Saves/Saved Objects/{output.name}"
    return replace(
        built,
        objects=tuple(place(file, objects) for file in built.objects),
        tools=tuple(place(file, f"{objects}/Tools") for file in built.tools),
        save=place(built.save, "Saves"),
        addresses=addresses,
    )


def _keep_pictures_in_use(output: InstallOutput, copy: Built) -> None:
    """The last install's own saves do not count: they are about to be replaced or removed."""
    earlier, current = output.unchanged_files(), set(copy.addresses)
    pictures = (name for name in earlier if name.startswith(f"{PICTURES}/"))
    outdated = [name for name in pictures if output.root / name not in current]
    for name in still_named(outdated, output.root, ignoring=earlier):
        output.keep(name, earlier[name])
