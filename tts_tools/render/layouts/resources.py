"""The pictures, fonts and icons that a game's layouts can name."""

import re
from collections.abc import Mapping

from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.base.problems import nearest
from tts_tools.game.cells import fold
from tts_tools.game.model import Game
from tts_tools.render.assets import Assets, MissingAssetError, looks_like_a_picture
from tts_tools.render.emoji import emoji_picture
from tts_tools.render.fonts import DEFAULT_FAMILY, FontLibrary, FontStack
from tts_tools.render.icons import icon_glyph, icon_names
from tts_tools.render.layout_format import IconSpec
from tts_tools.render.layouts.keys import color
from tts_tools.render.scene import Asset, Symbol
from tts_tools.render.svg_asset import SvgAsset
from tts_tools.render.text.breaks import language_to_hyphenate

_DISC_LABEL = re.compile(r"[+-]?\d{1,3}|\w|\w/\w")
_SVG_OBJECT = re.compile(r"(.+\.svg)#(.+)", re.IGNORECASE)
_SVG_TEXT = re.compile(rb"<(\w+:)?text\b")
_MOST_SUGGESTIONS = 20


class Resources:
    def __init__(self, game: Game) -> None:
        self.assets = Assets(game.folder, language=game.language)
        own_fonts, self.problems = self.assets.fonts()
        self.problems += self.assets.unreadable_folders()
        self.fonts = FontLibrary(own_fonts, *_languages(game))
        self._symbols: dict[str, Symbol | None] = {}
        self._pictures: dict[str, Asset] = {}
        self._hints: dict[str, str] = {}

    def picture(self, typed: str) -> Asset:
        """A picture, or as `icons.svg#sword` one object of an SVG. Raises `MissingAssetError`."""
        if typed not in self._pictures:
            named = _SVG_OBJECT.fullmatch(typed)
            asset, part = (
                self.assets.picture(named[1] if named else typed),
                named[2] if named else "",
            )
            fonts = tuple(self.fonts.families) if self.fonts.families and _has_text(asset) else ()
            self._pictures[typed] = SvgAsset(asset, part, fonts) if part or fonts else asset
        return self._pictures[typed]

    def symbol(self, name: str, defined: Mapping[str, Symbol]) -> Symbol | None:
        """The layout's own icon of that name, or a file in `icons/`, a disc or a built-in one."""
        if own := defined.get(fold(name)):
            return own
        if name not in self._symbols:
            self._symbols[name] = self._find_symbol(name.strip())
        return self._symbols[name]

    def define(self, entry: str | IconSpec) -> Symbol:
        """An entry of a layout's `[icons]`. Raises `ValueError`."""
        spec = IconSpec(icon=entry) if isinstance(entry, str) else entry
        found = self.symbol(spec.icon, {}) if spec.icon else Symbol(label=spec.text[:8])
        if found is None:
            raise ValueError(self.no_such_icon(spec.icon, {}))
        return Symbol(found.glyph, found.picture, found.label, color(spec.color), color(spec.fill))

    def no_such_icon(self, name: str, defined: Mapping[str, Symbol]) -> str:
        # Searching 7,000 names is slow, so only the first few unknown ones get a suggestion.
        if name not in self._hints and len(self._hints) < _MOST_SUGGESTIONS:
            own = [file.rpartition(".")[0] for file in self.assets.names_in("icons")]
            alike = (other for other in icon_names() if other[0] == name[0].lower())
            match = nearest(name[:40], [*defined, *own]) or nearest(name[:40], alike)
            self._hints[name] = f' Did you mean "{match}"?' if match else ""
        return (
            f'There is no icon "{name[:60]}".{self._hints.get(name, "")} '
            "For one of your own, put a picture of that name in icons/."
        )

    def check(self, key: str, value: str | None, defined: Mapping[str, Symbol]) -> str | None:
        """Raises `ValueError` for an unknown font or icon, and returns why a picture is missing."""
        if not value:
            return None
        if key == "font":
            self.fonts.stack(value)
        elif key == "icon" and self.symbol(value, defined) is None:
            raise ValueError(self.no_such_icon(value, defined))
        elif key in ("image", "mask"):
            try:
                self.picture(value)
            except MissingAssetError as failure:
                return str(failure)
        return None

    def _find_symbol(self, name: str) -> Symbol | None:
        in_icons = self.assets.find(f"icons/{name}", PICTURE_SUFFIXES)
        if in_icons or looks_like_a_picture(name) or _SVG_OBJECT.fullmatch(name):
            try:
                return Symbol(picture=self.picture(f"icons/{name}" if in_icons else name))
            except MissingAssetError:
                return None
        if not name.isascii() and (emoji := emoji_picture(name)):
            return Symbol(picture=emoji)
        if _DISC_LABEL.fullmatch(name):
            return Symbol(label=name.upper())
        return Symbol(glyph) if (glyph := icon_glyph(name)) else None


def _has_text(asset: Asset) -> bool:
    try:
        return asset.path.suffix.lower() == ".svg" and bool(
            _SVG_TEXT.search(asset.path.read_bytes())
        )
    except OSError:
        return False  # Its trial reports this.


def game_fonts(game: Game) -> FontStack:
    """The fonts for text outside the cards: the usual ones, and then the game's own."""
    own, _ = Assets(game.folder).fonts()
    language = _stated_language(game) or _guess_language(game)
    return FontLibrary(own, language).stack(DEFAULT_FAMILY)


def _languages(game: Game) -> tuple[str, str]:
    """That of the letterforms, and that of the hyphens."""
    if language := _stated_language(game):
        return language, language
    cells = _own_cells(game)
    return _guess_language(game), language_to_hyphenate(cells)


def _stated_language(game: Game) -> str:
    if game.edition.is_translation:
        return game.language
    return game.settings.look.language or (game.language if game.settings.language else "")


def _own_cells(game: Game) -> list[str]:
    translated = {h for each in game.edition.translations.values() for h in each.columns.values()}
    return [cell for card in game.cards for h, cell in card.fields.items() if h not in translated]


def _guess_language(game: Game) -> str:
    """Japanese, Korean and Chinese share characters, and draw many of them differently."""
    text = "".join(cell for cell in _own_cells(game) if not cell.isascii())
    signs = {
        "ja": "[\u3040-\u30ff]",
        "ko": "[\uac00-\ud7a3]",
        "zh-Hant": "[這個們對為與張點傷]",
        "zh-Hans": "[\u4e00-\u9fff]",
    }
    return next((name for name, sign in signs.items() if text and re.search(sign, text)), "")
