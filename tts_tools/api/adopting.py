"""`adopt`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import compile_game
from tts_tools.game.lockfile import known_addresses, remember_addresses
from tts_tools.game.model import Game
from tts_tools.game.selection import select_part
from tts_tools.publish.adopt import find_addresses
from tts_tools.readers.formats.saves import read_nodes
from tts_tools.tts.build import BuildOptions
from tts_tools.tts.scratch_build import scratch_build


@dataclass(frozen=True, slots=True)
class Adoption:
    addresses: Mapping[str, str]
    """Those that were learnt, by the image's file name."""
    lock: Path
    to_upload: tuple[Path, ...]
    """The images that still have no address, where `build` puts them."""
    problems: tuple[Problem, ...]


def adopt(
    game: Game,
    save: str | Path,
    output: str | Path = "build",
    *,
    selection: str | None = None,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> Adoption:
    """Keep the addresses of a game that was saved after "Upload All", for later builds.

    Only the lock file is written. If no address can be learnt, `ProblemError` is raised.
    """
    game, nodes = select_part(game, selection), read_nodes(Path(save))
    with scratch_build(
        compile_game(game), Path(output), BuildOptions(jobs=jobs), progress
    ) as built:
        found = find_addresses(built, nodes, Path(save))
    if not found.addresses:
        raise ProblemError(*found.problems)
    lock = remember_addresses(game, found.addresses)
    known, folder = known_addresses(game), game.results_folder(Path(output)).absolute()
    left = (image.relative_to(built.folder) for image in built.addresses if image.name not in known)
    return Adoption(found.addresses, lock, tuple(folder / name for name in left), found.problems)
