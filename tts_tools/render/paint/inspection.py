"""Gives each picture one verdict before anything is drawn: its size, or why it cannot be shown.

Finding out takes a trial, so a picture that passed is remembered between runs, by its content.
One that failed is tried again in the next run.
"""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from tts_tools.base.caching import cache_folder
from tts_tools.base.digests import digest
from tts_tools.base.problems import Problem, ProblemError
from tts_tools.render.code_digest import drawing_code
from tts_tools.render.paint.failures import PictureError, content_of, out_of_memory
from tts_tools.render.scene import Asset, PictureTrial

_MOST_REMEMBERED_BYTES = 2_000_000


def check_picture(asset: Asset) -> tuple[Problem, ...]:
    try:
        return _verdict(asset).problems
    except ProblemError as passing:
        return passing.problems


def is_drawable(asset: Asset) -> bool:
    return picture_size(asset) is not None


def picture_size(asset: Asset) -> tuple[float, float] | None:
    """Upright, in pixels. None if `check_picture` finds that it cannot be drawn."""
    try:
        return _verdict(asset).size
    except ProblemError:
        return None


def size_to_draw(asset: Asset) -> tuple[float, float] | None:
    """As `picture_size`, but a passing failure raises `ProblemError` and gets no stand-in."""
    return _verdict(asset).size


def is_svg(asset: Asset) -> bool:
    return _verdict(asset).is_svg


def _verdict(asset: Asset) -> PictureTrial:
    asset.verdict = asset.verdict or _judged(asset)
    return asset.verdict


@lru_cache(maxsize=16384)
def _judged(asset: Asset) -> PictureTrial:
    key = digest(drawing_code() + asset.identity.encode())[:32]
    file = cache_folder() / "sound-pictures"
    if known := _passed(file).get(key):
        return known
    try:
        verdict = _try(asset)
    except PictureError as failure:
        return PictureTrial(None, problems=(failure.problem,))
    except MemoryError:
        raise out_of_memory(f'the picture "{asset.label}"') from None
    if not verdict.problems:
        _note(file, msgspec.json.encode((key, verdict.size, verdict.is_svg)))
    return verdict


def _try(asset: Asset) -> PictureTrial:
    content = content_of(asset)
    if content[:16].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"<":
        from tts_tools.render.paint.svg import try_svg

        svg = try_svg(asset)
        return PictureTrial(svg.size, True, svg.problems)
    from tts_tools.render.paint.decoding import try_raster

    return PictureTrial(try_raster(asset, content))


@cache
def _passed(file: Path) -> dict[str, PictureTrial]:
    verdicts = {}
    decoder = msgspec.json.Decoder(tuple[str, tuple[float, float], bool])
    with suppress(OSError):
        if file.stat().st_size > _MOST_REMEMBERED_BYTES:
            file.unlink()
        for line in file.read_bytes().splitlines():
            # Processes append side by side, so a line may be torn.
            with suppress(ValueError, msgspec.DecodeError):
                key, size, svg = decoder.decode(line)
                verdicts[key] = PictureTrial(size, svg)
    return verdicts


def _note(file: Path, line: bytes) -> None:
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("ab") as record:
            record.write(line + b"\n")
