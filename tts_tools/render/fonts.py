"""Finds fonts: those installed as packages, and those in a game's `fonts/` folder."""

import json
import pkgutil
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tts_tools.base.digests import digest, file_digest
from tts_tools.base.problems import nearest
from tts_tools.base.resources import package_folder

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

DEFAULT_FAMILY = "Alegreya Sans"
FALLBACK_FAMILIES = ("Noto Sans", DEFAULT_FAMILY)
SCRIPT_FAMILIES = ("Heebo", "Noto Sans Arabic", "Noto Sans Thai")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_PACKAGE_PREFIX = "fontpkg_"
_WEIGHTS = {
    "thin": 100,
    "ultralight": 200,
    "extralight": 200,
    "light": 300,
    "medium": 500,
    "semibold": 600,
    "demibold": 600,
    "bold": 700,
    "extrabold": 800,
    "heavy": 900,
    "black": 900,
}


class FontFile(NamedTuple):
    path: Path
    lightest: float
    heaviest: float
    italic: bool


class Family(NamedTuple):
    name: str
    files: tuple[FontFile, ...]
    identity: str
    """Changes whenever the font does."""
    licence: str = ""
    licence_file: Path | None = None

    def closest(self, weight: float, italic: bool) -> FontFile:
        return min(
            self.files,
            key=lambda file: (
                file.italic != italic,
                max(file.lightest - weight, weight - file.heaviest, 0),
                -file.heaviest,
            ),
        )


class FontStack:
    """The families to try for each character, in order."""

    __slots__ = ("_places", "families", "hyphenation", "identity", "language")

    def __init__(
        self, families: Iterable[Family], language: str = "", hyphenation: str = ""
    ) -> None:
        self.families = tuple(dict.fromkeys(families))
        self.language, self.hyphenation = language, hyphenation
        """The language of letterforms, and that of hyphens, which is no part of `identity`."""
        names = (language, *(family.identity for family in self.families))
        self.identity = digest("\n".join(names).encode())[:24]
        self._places = [str(file.path) for f in self.families if not f.licence for file in f.files]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FontStack):
            return False
        names = "identity", "hyphenation", "_places"
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def __hash__(self) -> int:
        return hash(self.identity)


@cache
def installed_family(name: str) -> Family | None:
    folder = package_folder(_PACKAGE_PREFIX + "_".join(re.findall("[a-z0-9]+", name.lower())))
    if folder is None:
        return None
    about = json.loads((folder / "metadata.json").read_text("utf-8"))
    axis: dict[str, float] = next((axis for axis in about["axes"] if axis["tag"] == "wght"), {})
    files = tuple(
        FontFile(
            folder / file["path"],
            file["weight"] or axis.get("min", 400),
            file["weight"] or axis.get("max", 400),
            file["style"] == "italic",
        )
        for file in about["files"]
    )
    identity = f"{about['family']} {about['version']} {about.get('source', {}).get('commit')}"
    return Family(about["family"], files, identity, about["license"], folder / "LICENSE")


def script_families() -> Iterator[Family]:
    """For Hebrew, Arabic and Thai. They follow every stack, and are read only when reached."""
    yield from filter(None, map(installed_family, SCRIPT_FAMILIES))


@cache
def cjk_family() -> Family | None:
    """The font of the `cjk` extra, if that is installed."""
    folder = package_folder("noto_cjk_sans_otc")
    if folder is None:
        return None
    path = folder / "NotoSansCJK-Regular.ttc"
    files = (FontFile(path, 400, 400, False),)
    licence = next(folder.parent.glob(f"{folder.name}-*/licenses/LICENSE"), None)
    return Family("Noto Sans CJK", files, f"CJK {path.stat().st_size}", "OFL-1.1", licence)


def read_family(path: Path) -> Family:
    """A font file, as a family of one. Raises `ValueError` if it cannot be used."""
    import uharfbuzz as hb

    face = hb.Face(hb.Blob(path.read_bytes()))
    if not face.glyph_count or not len(face.unicodes):
        raise ValueError(f'"{path.name}" is not a font that can be read. Use a .ttf or .otf file.')
    if face.has_color_png or face.has_color_paint or face.has_color_layers:
        raise ValueError(f'"{path.name}" is a colour font. Use its one-colour version.')
    font, ids = hb.Font(face), hb.OTNameIdPredefined
    name = face.get_name(ids.TYPOGRAPHIC_FAMILY) or face.get_name(ids.FONT_FAMILY) or path.stem
    style = face.get_name(ids.TYPOGRAPHIC_SUBFAMILY) or face.get_name(ids.FONT_SUBFAMILY) or ""
    weight = _weight(font.get_style_value(hb.StyleTag.WEIGHT), style)
    weights = [(axis.min_value, axis.max_value) for axis in face.axis_infos if axis.tag == "wght"]
    lightest, heaviest = weights[0] if weights else (weight, weight)
    italic = bool(font.get_style_value(hb.StyleTag.ITALIC))
    return Family(name, (FontFile(path, lightest, heaviest, italic),), file_digest(path))


def _weight(stated: float, style: str) -> float:
    """Old and converted fonts may all state 400. Then their style tells them apart."""
    named = _WEIGHTS.get(re.sub("italic|oblique", "", _plain(style)))
    return named if named and stated == 400 else stated


class FontLibrary:
    """The fonts that one game can name. `own` holds one family for each of its font files."""

    def __init__(self, own: list[Family], language: str, hyphenation: str = "") -> None:
        self._languages = language, hyphenation
        self._stacks: dict[str, FontStack] = {}
        self.families = [
            Family(
                name,
                tuple(file for member in own if member.name == name for file in member.files),
                " ".join(member.identity for member in own if member.name == name),
            )
            for name in dict.fromkeys(family.name for family in own)
        ]
        self._own = {_plain(family.files[0].path.stem): family for family in own}
        self._own |= {_plain(family.files[0].path.name): family for family in own}
        self._own |= {_plain(family.name): family for family in self.families}

    def stack(self, name: str) -> FontStack:
        """The named font and its fallbacks. Raises `ValueError` if there is no such font."""
        if name not in self._stacks:
            first = self._own.get(_plain(re.split(r"[/\\]", name)[-1])) or installed_family(name)
            if first is None:
                raise ValueError(self._not_found(name))
            families = [first, *map(installed_family, FALLBACK_FAMILIES), *self.families]
            self._stacks[name] = FontStack(
                filter(None, [*families, cjk_family()]), *self._languages
            )
        return self._stacks[name]

    def _not_found(self, name: str) -> str:
        known = [family.name for family in self.families] + installed_names()
        match = nearest(name[:60], known)
        hint = f'Did you mean "{match}"? If not,' if match else f"Use {', '.join(known[:12])}, or"
        return f'There is no font "{name[:60]}". {hint} copy its .ttf or .otf file into fonts/.'


def installed_names() -> list[str]:
    """Of the font packages, as `installed_family` takes them."""
    packages = (m.name for m in pkgutil.iter_modules() if m.name.startswith(_PACKAGE_PREFIX))
    return [name.removeprefix(_PACKAGE_PREFIX).replace("_", " ").title() for name in packages]


@cache
def default_stack() -> FontStack:
    return FontLibrary([], "").stack(DEFAULT_FAMILY)


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def font_file(family: str = DEFAULT_FAMILY, bold: bool = False) -> Path:
    """The file of a bundled font. Cinzel and Noto Sans have one file for every weight."""
    found = installed_family(family)
    if found is None:
        raise LookupError(f"The font {family} is not installed.")
    return found.closest(700 if bold else 400, italic=False).path


def pillow_font(family: str, px: float, bold: bool = False) -> "FreeTypeFont":
    """A bundled font for Pillow's own text drawing, which lays out alike on every system."""
    from PIL import ImageFont

    path = font_file(family, bold)
    font = ImageFont.truetype(path, px, layout_engine=ImageFont.Layout.BASIC)
    if bold and "wght" in path.name:
        font.set_variation_by_name("Bold")
    return font
