"""`check`."""

from pathlib import Path

from tts_tools.base.files import file_problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.publish.check import Checked, Checker


def check(
    *saves: str | Path, online: bool = False, progress: Progress = no_progress
) -> dict[Path, Checked]:
    """What would break in the game, for each save or saved object, by its absolute path.

    No script is run. With `online`, each image's address is fetched, once.
    """
    checker, results = Checker(online=online), {}
    for save in dict.fromkeys(Path(each).absolute() for each in saves):
        try:
            results[save] = checker.check(save, progress)
        except OSError as failure:
            results[save] = Checked((file_problem(failure),))
    return results
