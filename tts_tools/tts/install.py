"""Puts a build into Tabletop Simulator's own folders."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import msgspec

from tts_tools.files import safe_name
from tts_tools.output import Output
from tts_tools.problems import Problem, warning
from tts_tools.tts.build import Built
from tts_tools.tts.local_address import address_of

_GAME = "Tabletop Simulator"
_PROTON_DOCUMENTS = "steamapps/compatdata/286160/pfx/drive_c/users/steamuser/Documents"


@dataclass(frozen=True, slots=True)
class Installed:
    save: Path
    objects: tuple[Path, ...]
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


def install(built: Built, folder: Path | None = None) -> Installed:
    """Copy a build there, with its local images, so that it outlives the build folder."""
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
    name = safe_name(built.game.name)
    # A save that the user overwrote in the game is theirs now: it may hold uploaded addresses.
    with Output(root, f"install-{name}", protect_edits=True) as output:
        moved = {}
        for image in built.local_images:
            copy = output.write(f"tts-tools/{name}/{image.name}", image.read_bytes())
            moved[msgspec.json.encode(built.addresses[image])] = msgspec.json.encode(
                address_of(copy)
            )

        def place(file: Path, where: str) -> Path:
            data = file.read_bytes()
            for old, new in moved.items():
                data = data.replace(old, new)
            output.write(f"{where}/{file.stem}.png", file.with_suffix(".png").read_bytes())
            return output.write(f"{where}/{file.name}", data)

        objects = [place(file, f"Saves/Saved Objects/{name}") for file in built.objects]
        objects += [place(file, f"Saves/Saved Objects/{name}/Tools") for file in built.tools]
        save = place(built.save, "Saves")
    return Installed(save, tuple(objects), tuple(problems))
