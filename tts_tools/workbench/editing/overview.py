"""What is what in a game, and what is still in doubt, for the page to show beside its sheet."""

import io
from dataclasses import replace
from pathlib import Path
from typing import get_args, get_type_hints

from msgspec import structs

from tts_tools.game.model import Card, Component, Game
from tts_tools.game.piece_types import PIECE_TYPES, PieceShape
from tts_tools.game.settings.look import LookSettings
from tts_tools.game.sizes import CARD_SIZES, MM_PER_INCH
from tts_tools.render import Renderer, built_in_layouts, draw_cut
from tts_tools.render.assets import Assets
from tts_tools.render.auto.values import AutoValues
from tts_tools.workbench.describing import Json, place_text
from tts_tools.workbench.editing.game_files import seal_of
from tts_tools.workbench.editing.settings import role_of, settings_path
from tts_tools.workbench.reading import Reading

STYLES = [style for style in get_args(get_type_hints(LookSettings)["style"]) if style]
_OTHER_FACES = ("trading", "prompt", "party", "landscape", "prototype")
_MOST_COLOURS = 16
_SAMPLE_PIXELS = 190


def overview(reading: Reading) -> Json:
    game, assets = reading.game, Assets(reading.game.folder)
    own = [name.removesuffix(".toml") for name in assets.names_in("layouts")]
    sources = dict.fromkeys(card.file for card in game.cards if card.file)
    return {
        "seal": seal_of(settings_path(game)),
        "name": game.name,
        "folder": str(game.folder),
        "sources": [
            {"place": str(file), "inside": isinstance(file, Path) and game.folder in file.parents}
            for file in sources
        ],
        "style": game.settings.look.style,
        "styles": STYLES,
        "types": list(PIECE_TYPES),
        "shapes": get_args(PieceShape),
        "sizes": {name: (size.width, size.height) for name, size in CARD_SIZES.items()},
        "layouts": {"own": own, "built_in": [n for n in _OTHER_FACES if n in built_in_layouts()]},
        "components": [_component(reading, component, assets) for component in game.components],
        "left_out": [{"name": table.name, "reason": table.reason} for table in game.left_out],
        "questions": [
            {
                "text": question.text,
                "place": place_text(problem.file, problem.line, game.folder),
                "key": question.key,
                "answers": question.answers,
                "component": question.component,
            }
            for problem in game.problems
            if (question := problem.question)
        ],
    }


def sample(game: Game, card: Card, style: str) -> bytes:
    """A small PNG of the card's face in one of the built-in looks, whatever layout it has."""
    component = game.component_of(card)
    face = style if component.type == "card" else ""
    styled = replace(component, settings=structs.replace(component.settings, face=face))
    components = tuple(styled if each is component else each for each in game.components)
    game = replace(game, components=components).with_settings("look", {"style": style})
    scene, data = Renderer(game).scene(card), io.BytesIO()
    dpi = _SAMPLE_PIXELS / max(scene.size.width, scene.size.height) * MM_PER_INCH
    draw_cut(scene, scene.size.pixels(dpi)).save(data, "PNG", compress_level=1)
    return data.getvalue()


def _component(reading: Reading, component: Component, assets: Assets) -> Json:
    game, look = reading.game, reading.game.settings.look
    size = reading.renderer.size(component.cards[0])
    general = look if component.type == "card" else LookSettings()
    return {
        "name": component.name,
        "type": component.type,
        "shape": component.shape,
        "size": component.settings.size or general.size,
        "millimetres": (size.width, size.height),
        "face": component.settings.face or general.face,
        "roles": {column: role_of(component, column) for column in component.columns},
        "colors": _colours(game, component, assets),
    }


def _colours(game: Game, component: Component, assets: Assets) -> dict[str, str]:
    """The colour that the built-in looks give each kind of row."""
    auto = AutoValues(game, component, assets)
    column = auto.wording.color_column or ""
    examples = {card.fields.get(column, "").strip(): card for card in component.cards}
    listed = [(group, card) for group, card in examples.items() if group][:_MOST_COLOURS]
    return {group: str(auto.value("auto_tint", card)) for group, card in listed}
