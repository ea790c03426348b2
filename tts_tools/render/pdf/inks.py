"""Colours for a file: sRGB as they are, or a printer's four inks by its ICC profile."""

import io
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageCms

from tts_tools.game.colors import Color

_DARKEST_GREY = 48
"""Text that is this dark in every channel is meant as black, however warm."""
_TINGE = 12
_PROFILE_DATE = slice(24, 36)


@cache
def srgb_profile() -> bytes:
    """With a fixed date in place of this moment's, so that files can be made again exactly."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[_PROFILE_DATE] = bytes((7, 208, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0))
    return bytes(profile)


@dataclass(frozen=True, slots=True)
class Inks:
    profile: bytes | None = None
    """The printer's. None keeps sRGB."""

    def picture(self, image: Image.Image) -> Image.Image:
        return _transform(self.profile, "RGB", "CMYK").apply(image) if self.profile else image

    def levels(self, color: Color) -> bytes:
        """Three or four, from 0 to 255."""
        return _levels(self, color)

    def text_levels(self, color: Color) -> bytes:
        """Black and grey letters get black ink only, so no shift of the plates can blur them."""
        lightest, darkest = max(color[:3]), min(color[:3])
        if self.profile and lightest <= _DARKEST_GREY:
            return bytes((0, 0, 0, 255))
        if self.profile and lightest - darkest <= _TINGE and lightest < 250:
            return bytes((0, 0, 0, _black_tint(self.profile, sum(color[:3]) // 3)))
        return self.levels(color)

    @property
    def printer(self) -> str:
        described = ImageCms.getProfileDescription(_opened(self.profile or srgb_profile()))
        return " ".join(described.split()) or "Custom"


SRGB = Inks()


def _opened(profile: bytes) -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(io.BytesIO(profile))


@lru_cache(maxsize=4)
def _transform(profile: bytes, source: str, target: str) -> ImageCms.ImageCmsTransform:
    profiles = {"RGB": _opened(srgb_profile()), "CMYK": _opened(profile)}
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    return ImageCms.buildTransform(
        profiles[source], profiles[target], source, target, intent, flags
    )


@lru_cache(maxsize=4096)
def _levels(inks: Inks, color: Color) -> bytes:
    return inks.picture(Image.new("RGB", (1, 1), color[:3])).tobytes()


@lru_cache(maxsize=256)
def _black_tint(profile: bytes, grey: int) -> int:
    ramp = Image.frombytes("CMYK", (256, 1), b"".join(bytes((0, 0, 0, k)) for k in range(256)))
    looks = _transform(profile, "CMYK", "RGB").apply(ramp).convert("L").tobytes()
    return min(range(256), key=lambda tint: abs(looks[tint] - grey))
