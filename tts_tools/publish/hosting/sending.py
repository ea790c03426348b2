"""Puts a build's images on a host. Nothing there is ever removed: published mods may use it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from tts_tools.base.problems import Problem, ProblemError, error
from tts_tools.base.progress import Progress, no_progress
from tts_tools.publish.hosting.host import Host, Stored, TemporaryError

PAUSES_SECONDS: Sequence[float] = (0.5, 1, 2, 4, 8)
T = TypeVar("T")


@dataclass(slots=True)
class Uploaded:
    uploaded: list[Path] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    """Those that were there already."""
    problems: list[Problem] = field(default_factory=list)


def upload_images(host: Host, images: Sequence[Path], progress: Progress = no_progress) -> Uploaded:
    """Send what the host lacks. The host is the only record, so a broken run just resumes."""
    result = Uploaded()
    try:
        stored = _patiently(partial(host.survey, images))
        for done, image in enumerate(images, 1):
            if stored[image] is Stored.SAME:
                result.skipped.append(image)
            elif stored[image] is Stored.OTHER:
                message = (
                    f"A different file of this name is in {host.name}, and was not replaced. "
                    "If no published mod needs it, delete it there and upload again."
                )
                result.problems.append(error("not-our-file", message, image))
            else:
                _patiently(partial(host.put, image))
                result.uploaded.append(image)
            progress(done, len(images))
    except ProblemError as failure:
        result.problems += failure.problems
    return result


def _patiently(step: Callable[[], T]) -> T:
    pauses = iter(PAUSES_SECONDS)
    while True:
        try:
            return step()
        except TemporaryError as failure:
            if (pause := next(pauses, None)) is None:
                message = (
                    f"Gave up after {len(PAUSES_SECONDS) + 1} tries: {failure}. Check the "
                    "connection and the endpoint, and run it again: it goes on where it stopped."
                )
                raise ProblemError(error("upload-failed", message)) from None
            time.sleep(pause)
