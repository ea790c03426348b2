"""The files of a game folder around a user's spreadsheet, with every guess written down."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tts_tools.base.file_names import safe_name
from tts_tools.base.picture_files import PICTURE_SUFFIXES, is_from_workbook
from tts_tools.base.problems import Problem, warning
from tts_tools.base.reach import leads_out
from tts_tools.game.model import Game
from tts_tools.readers import ReadOptions
from tts_tools.readers.links import as_link
from tts_tools.readers.sources import locate
from tts_tools.render import built_in_layouts, default_layout, default_look
from tts_tools.render.assets import Assets, MissingAssetError, looks_like_a_picture
from tts_tools.render.card_art import art_of
from tts_tools.render.fonts import FONT_SUFFIXES
from tts_tools.starter.components import has_several, role_keys, toml_lines

_ASSET_FOLDERS = ("art", "fonts", "icons")


def spreadsheet_keys(game: Game, file: str, reading: ReadOptions) -> str:
    """The body of `[spreadsheet]`: the flags that were given, and the columns that were found."""
    keys: dict[str, object] = {"file": file}
    keys |= reading.spreadsheet_keys()
    tabs = list(dict.fromkeys(card.tab for card in game.cards if card.tab))
    if len(tabs) == 1 and not has_several(game):
        keys["tab"] = tabs[0]
    # Across several tabs, one role may have a different header in each.
    if len(game.components) == 1:
        keys |= role_keys(game.components[0])
    return toml_lines(keys)


def default_layouts(game: Game) -> dict[str, Path]:
    """The built-in layouts that draw this game now, by the name of the user's copy."""
    built_in = built_in_layouts()
    first = game.components[0]
    if has_several(game):
        return {}
    sides = {} if first.roles.face else {"layouts/face.toml": built_in[default_look(game, first)]}
    back = built_in[default_layout(game, first, "back")]
    return sides | ({} if first.roles.back else {"layouts/back.toml": back})


def inputs(game: Game, source: str, pictures: Sequence[Path]) -> dict[str, Path]:
    """The spreadsheet and the pictures and fonts that it uses, by their paths in the folder."""
    place = locate(source)
    own = [place, *_asset_folders(game.folder)] if isinstance(place, Path) else []
    inside = (file for file in own if file.is_relative_to(game.folder))
    files = {file.relative_to(game.folder).as_posix(): file for file in inside}
    return pictures_of(game, pictures) | files if own or pictures else {}


def pictures_of(game: Game, folders: Sequence[Path]) -> dict[str, Path]:
    """The cards' pictures, also from these folders. One from outside keeps its folder's name."""
    assets = Assets(game.folder, folders)
    return {
        file.relative_to(game.folder).as_posix()
        if assets.holds(file)
        else f"{safe_name(file.parent.name, 'art')}/{file.name}": file
        for file in _named_pictures(game, assets)
    }


def missing_pictures(game: Game, folders: Sequence[Path]) -> Iterator[Problem]:
    """A warning for each cell of the art column whose picture could not be copied."""
    assets = Assets(game.folder, folders)
    for card in game.cards:
        text = game.role_text(card, "art").strip()
        if as_link(text) or not (looks_like_a_picture(text) or "\\" in text):
            continue
        try:
            assets.picture(text)
        except MissingAssetError as failure:
            message = f"{failure} Or start again, and name its folder with --pictures."
            yield card.blame(warning("missing-art", message))


def _named_pictures(game: Game, assets: Assets) -> Iterator[Path]:
    for card in game.cards:
        roles = game.component_of(card).roles
        texts = [
            text
            for header, text in card.fields.items()
            if header in (roles.art, roles.face, roles.back) or looks_like_a_picture(text)
        ]
        for text in (*texts, art_of(game, card, assets), assets.named_after(card.name)):
            if text and not (as_link(text) or is_from_workbook(text)):
                try:
                    yield assets.picture(text).path
                except MissingAssetError:
                    continue


def _asset_folders(folder: Path) -> Iterator[Path]:
    for inner in sorted(folder.iterdir()):
        files = sorted(inner.rglob("*")) if inner.name.lower() in _ASSET_FOLDERS else ()
        wanted = (*PICTURE_SUFFIXES, *FONT_SUFFIXES)
        found = (file for file in files if file.suffix.lower() in wanted and file.is_file())
        yield from (file for file in found if not leads_out(file, folder))
