"""The two ways in which a picture fails.

A fault in the file itself is a `PictureError`: measuring reports it, and a stand-in is drawn.
A passing failure is a `ProblemError`: it stops the job, so that no cache keeps its result.
"""

from contextlib import suppress

from tts_tools.base.digests import digest, settled_state
from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.render.scene import Asset


class PictureError(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


def unreadable(asset: Asset, reason: str) -> PictureError:
    return PictureError(warning("bad-picture", f'The picture "{asset.label}" {reason}'))


def out_of_memory(what: str) -> ProblemError:
    message = (
        f"There is too little memory for {what}. Close other programs, use --jobs 1, or make it "
        "smaller."
    )
    return ProblemError(error("out-of-memory", message))


def content_of(asset: Asset) -> bytes:
    """The very bytes that the scene's key stands for. Raises `ProblemError`."""
    with suppress(OSError):
        content = asset.path.read_bytes()
        is_untouched = asset.state and asset.state == settled_state(asset.path)
        if is_untouched or asset.identity.startswith(digest(content)):
            return content
    message = (
        f'The picture "{asset.label}" was changed, moved or locked while the cards were being '
        "made. Run the command again."
    )
    raise ProblemError(error("picture-changed", message))
