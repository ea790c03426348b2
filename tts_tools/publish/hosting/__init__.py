"""Puts a build's images on a host. Nothing there is ever removed: published mods may use it."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile.checks.outputs import base_url_problems
from tts_tools.game.lockfile import lock_path
from tts_tools.game.model import Game
from tts_tools.publish.hosting.folder import FolderHost
from tts_tools.publish.hosting.host import Host, Stored, TemporaryError

PAUSES_SECONDS: Sequence[float] = (0.5, 1, 2, 4, 8)
T = TypeVar("T")


@dataclass(slots=True)
class Uploaded:
    uploaded: list[Path] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    """Those that were there already."""
    problems: list[Problem] = field(default_factory=list)


def with_host(game: Game, keys: Mapping[str, str | Path | None]) -> Game:
    """The game with keys of `[hosting]` overridden. A folder or a bucket replaces the other."""
    folder, bucket = keys.get("folder"), keys.get("bucket")
    if folder or bucket:
        place = str(Path(folder).absolute()) if folder else ""
        keys = {**keys, "folder": place, "bucket": bucket or ""}
    return game.with_settings("hosting", keys)


def open_host(game: Game) -> Host:
    """The host that `[hosting]` describes. Nothing is sent yet."""
    if problems := _setting_problems(game):
        raise ProblemError(*problems)
    settings = game.settings.hosting
    if settings.folder:
        return FolderHost(game.folder / Path(settings.folder).expanduser())
    try:
        from tts_tools.publish.hosting.s3 import S3Host
    except ImportError:
        message = 'Uploading to a bucket needs boto3. Install tts-tools with its "s3" extra.'
        raise ProblemError(error("missing-extra", message)) from None
    return S3Host(settings)


def lock_warnings(game: Game) -> list[Problem]:
    if not lock_path(game).is_file():
        return []
    message = (
        "While this file is here, `build` and `package` use its addresses and not the host's. "
        "To move to the host for good, delete it."
    )
    return [warning("lock-overrides-host", message, lock_path(game))]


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


def _setting_problems(game: Game) -> list[Problem]:
    settings, file = game.settings.hosting, game.settings_file
    if not settings.folder and not settings.bucket:
        message = (
            "No host is set. Give --folder or --bucket, or set one under [hosting] in game.toml. "
            'For Steam Cloud, press "Upload All" in the game and then run `tts-tools adopt`.'
        )
        return [error("no-host", message, file)]
    problems = []
    if settings.folder and settings.bucket:
        message = "[hosting] names both a folder and a bucket. Keep one."
        problems.append(error("two-hosts", message, file))
    if settings.base_url:
        problems += base_url_problems(settings.base_url)
    else:
        message = (
            "The web address at which players will find the images is not set. Give --base-url, "
            "or set base_url under [hosting] in game.toml."
        )
        problems.append(error("no-base-url", message, file))
    if settings.endpoint and base_url_problems(settings.endpoint):
        message = "The endpoint must be a plain web address, such as https://s3.example.com."
        problems.append(error("bad-endpoint", message, file))
    return problems
