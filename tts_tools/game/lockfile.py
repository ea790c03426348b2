"""The addresses that Steam Cloud gave to a game's images, kept between builds."""

import json
from collections.abc import Mapping
from pathlib import Path

import msgspec

from tts_tools.base.files import write_atomically
from tts_tools.base.problems import ProblemError, error
from tts_tools.base.web import is_url
from tts_tools.game.model import Game

_NAME = "images.lock"
_VERSION = 1


class _Versioned(msgspec.Struct):
    version: int


class _Lock(_Versioned):
    images: dict[str, str]


def lock_path(game: Game) -> Path:
    return Path.cwd() / f"{game.key}.{_NAME}" if game.is_example else game.folder / _NAME


def known_addresses(game: Game) -> Mapping[str, str]:
    """Each uploaded image's address, by file name. A name holds a hash, so none goes stale."""
    path = lock_path(game)
    if not path.is_file():
        return {}
    try:
        text = path.read_text(encoding="utf-8-sig")
        if msgspec.json.decode(text, type=_Versioned).version > _VERSION:
            message = "A newer tts-tools wrote this file. Update tts-tools to use it."
            raise ProblemError(error("lock-too-new", message, path))
        images = msgspec.json.decode(text, type=_Lock).images
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as failure:
        raise _damaged(path, str(failure)) from None
    for name, address in images.items():
        if not is_url(address):
            raise _damaged(path, f'"{name}" has no web address')
    return images


def remember_addresses(game: Game, addresses: Mapping[str, str]) -> Path:
    """Add to the lock file. Old entries stay, so that an edit that is undone needs no upload."""
    path = lock_path(game)
    images = dict(sorted({**known_addresses(game), **addresses}.items()))
    text = json.dumps({"version": _VERSION, "images": images}, indent=2, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode())
    return path


def _damaged(path: Path, cause: str) -> ProblemError:
    message = (
        f"This list of image addresses is damaged ({cause}). Restore it, or delete it and run "
        "`tts-tools adopt` again on your last uploaded save."
    )
    return ProblemError(error("lock-damaged", message, path))
