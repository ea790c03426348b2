"""Which host `[hosting]` and the flags name, and what is wrong with them."""

from collections.abc import Mapping
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.web import is_folder_address
from tts_tools.compile.checks.outputs import base_url_problems
from tts_tools.game.lockfile import lock_path
from tts_tools.game.model import Game
from tts_tools.publish.hosting.folder import FolderHost
from tts_tools.publish.hosting.host import Host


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
    if settings.endpoint and not is_folder_address(settings.endpoint):
        message = "The endpoint must be a plain web address, such as https://s3.example.com."
        problems.append(error("bad-endpoint", message, file))
    return problems
