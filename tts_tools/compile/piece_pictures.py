"""The pictures that the game needs for pieces: one for each side, and one for a whole die."""

import math

from tts_tools.compile.sheet_grid import LONGEST_SIDE, SheetGrid
from tts_tools.compile.sheets import SheetPicture
from tts_tools.game.model import Card, Component
from tts_tools.game.piece_types import points_up
from tts_tools.render import Renderer, Scene

_PIXELS_A_MM = 12
# A large piece is seen from farther off, and gets fewer a millimetre.
_SHARPNESS = 130
_LEAST_PIXELS = 256
_DIE = SheetGrid(3, 3, (340, 340))
# The game's template leaves its top row empty, and has 2, 4, 5 above 1, 3, 6.
DIE_SLOTS = (6, 3, 7, 4, 5, 8)


def side_pictures(renderer: Renderer, row: Card) -> list[SheetPicture]:
    """Its face, and then its back if it has one that differs."""
    component = renderer.game.component_of(row)
    is_hex = component.shape == "hex" and component.type != "standee"
    scenes = {s.key: s for s in (renderer.scene(row, side) for side in renderer.sides(row))}
    return [_picture(component.type, scene, is_hex) for scene in scenes.values()]


def tile_turn(renderer: Renderer, row: Card) -> int:
    """How far clockwise its tile is turned, since its picture lies that far to the left.

    The game's hexagon has its points at the left and right.
    """
    component = renderer.game.component_of(row)
    is_hex_tile = component.shape == "hex" and component.type in ("token", "tile", "board")
    return 90 if is_hex_tile and points_up("hex", renderer.size(row)) else 0


def die_picture(renderer: Renderer, die: Component) -> SheetPicture:
    faces = (renderer.scene(row) for row in die.faces)
    return SheetPicture("die", _DIE, tuple(zip(DIE_SLOTS, faces, strict=True)), "die")


def _picture(label: str, scene: Scene, is_hex: bool) -> SheetPicture:
    """A hexagon's picture is square."""
    longest = max(scene.size.width, scene.size.height)
    width, height = (longest, longest) if is_hex else (scene.size.width, scene.size.height)
    pixels = min(_PIXELS_A_MM * longest, _SHARPNESS * math.sqrt(longest), LONGEST_SIDE)
    scale = max(pixels, _LEAST_PIXELS) / longest
    grid = SheetGrid(1, 1, (round(width * scale), round(height * scale)))
    return SheetPicture(label, grid, ((0, scene),), "hex" if is_hex else "flat")
