"""What a layout can be made from: its keys, and the fonts, icons and pictures to choose among."""

from functools import cache
from pathlib import Path

import msgspec

from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.game.model import Game
from tts_tools.game.sizes import CARD_SIZES
from tts_tools.render import built_in_layouts
from tts_tools.render.assets import Assets
from tts_tools.render.fonts import installed_family, installed_names
from tts_tools.render.icons import icon_glyph, icon_names
from tts_tools.render.layout_format import LayoutSpec
from tts_tools.render.layouts.compiling import KINDS_OF_KEY
from tts_tools.render.outlines import SHAPES
from tts_tools.workbench.describing import Json

_MOST_ICONS = 120
_MOST_PICTURES = 500


def materials(game: Game) -> Json:
    own_fonts = sorted({family.name for family in Assets(game.folder).fonts()[0]})
    pictures = [*_pictures(game.folder, "art"), *_pictures(game.folder, "icons")]
    return {
        "schema": msgspec.json.schema(LayoutSpec)["$defs"],
        "only_for": KINDS_OF_KEY,
        "choices": {
            "font": [*own_fonts, *_installed_fonts()],
            "shape": SHAPES,
            "image": pictures,
            "mask": pictures,
            "size": list(CARD_SIZES),
            "designed_for": list(CARD_SIZES),
            "extends": list(built_in_layouts()),
            "align": ("left", "center", "right"),
            "valign": ("top", "middle", "bottom"),
            "gradient": ("down", "up", "left", "right", "radial"),
        },
    }


def find_icons(words: str) -> list[tuple[str, str]]:
    """Names and their characters in the icon font, the closest first."""
    wanted = words.lower().split()
    names = [name for name in dict.fromkeys(icon_names()) if all(word in name for word in wanted)]
    if wanted:
        names.sort(key=lambda name: (wanted[0] not in name.split("-"), len(name)))
    by_glyph = {icon_glyph(name): name for name in reversed(names[:_MOST_ICONS])}
    return [(name, icon_glyph(name)) for name in names[:_MOST_ICONS] if name in by_glyph.values()]


@cache
def _installed_fonts() -> list[str]:
    families = map(installed_family, installed_names())
    return sorted(family.name for family in families if family)


def _pictures(folder: Path, inner: str) -> list[str]:
    names = Assets(folder).names_in(inner)
    found = (name for name in names if name.lower().endswith(PICTURE_SUFFIXES))
    return [f"{inner}/{name}" for name in sorted(found)[:_MOST_PICTURES]]
