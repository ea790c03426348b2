"""Finds a printer's ICC profile, and checks that it is one."""

import io
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.reach import leads_out
from tts_tools.compile.faults import at_key
from tts_tools.game.model import Game

_MOST_BYTES = 32_000_000
_ADVICE = "Ask your printer for the CMYK profile of their press and paper, an .icc or .icm file."


def chosen_profile(game: Game, given: str | Path | None = None) -> bytes | None:
    """The file that is `given`, or else the game's own. None is sRGB. Raises `ProblemError`."""
    name = str(game.settings.print.color_profile if given is None else given)
    if name.strip().lower() in ("", "srgb"):
        return None
    if given is not None:
        return _read(Path(given).expanduser(), name)
    path = game.folder / name.replace("\\", "/")
    if "\0" in name or leads_out(path, game.folder):
        raise _refusal(name, "is outside the game's folder. Copy it in, or use --color-profile.")
    return _read(path, name)


def profile_problems(game: Game) -> list[Problem]:
    try:
        chosen_profile(game)
    except ProblemError as failure:
        return [at_key(game, each, "print", "color_profile") for each in failure.problems]
    return []


def version_warnings(profile: bytes | None) -> list[Problem]:
    if not profile or profile[8] <= 2:
        return []
    message = (
        f"The colour profile is of ICC version {profile[8]}, and PDF/X-1a allows only version 2. "
        "If your printer checks that, ask them for a profile of version 2."
    )
    return [warning("color-profile-version", message)]


def _read(path: Path, name: str) -> bytes:
    from PIL import ImageCms

    if not path.is_file():
        raise _refusal(name, "was not found. Check its name and folder.")
    try:
        with path.open("rb") as file:
            profile = file.read(_MOST_BYTES + 1)
        if len(profile) > _MOST_BYTES:
            raise _refusal(name, f"is over the limit of {_MOST_BYTES // 10**6} MB. {_ADVICE}")
        opened = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if profile[12:20] != b"prtrCMYK":
            raise _refusal(name, f"is not for a printer with four inks. {_ADVICE}")
        for_screen = ImageCms.createProfile("sRGB")
        ImageCms.buildTransform(for_screen, opened, "RGB", "CMYK", flags=ImageCms.Flags.NOOPTIMIZE)
    except (OSError, ImageCms.PyCMSError):
        raise _refusal(name, f"is damaged, or is not an ICC profile. {_ADVICE}") from None
    return profile


def _refusal(name: str, reason: str) -> ProblemError:
    return ProblemError(error("bad-color-profile", f'The colour profile "{name}" {reason}'))
