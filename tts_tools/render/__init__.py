"""From a card to its picture: `Renderer.scene`, then `measure`, then `draw`.

Pillow and HarfBuzz are loaded only once something is measured or drawn.
"""

from typing import TYPE_CHECKING

from tts_tools.base.problems import Problem
from tts_tools.render.auto.styles import default_layout, default_look, mat_colors
from tts_tools.render.layouts.choosing import SIDES, Side
from tts_tools.render.layouts.files import built_in_layouts
from tts_tools.render.layouts.resources import game_fonts
from tts_tools.render.renderer import Credit, Renderer
from tts_tools.render.scene import Box, Scene
from tts_tools.render.text.markup import plain_text

if TYPE_CHECKING:
    from PIL.Image import Image

    from tts_tools.render.measuring import Measurement

__all__ = [
    "SIDES",
    "Box",
    "Credit",
    "Renderer",
    "Scene",
    "Side",
    "built_in_layouts",
    "default_layout",
    "default_look",
    "draw",
    "draw_cut",
    "game_fonts",
    "mat_colors",
    "measure",
    "plain_text",
    "print_problems",
]


def measure(scene: Scene) -> "Measurement":
    """Where everything lies, and what does not fit. It is the same at every resolution."""
    from tts_tools.render import measuring

    return measuring.measure(scene)


def print_problems(scene: Scene, safe_mm: float) -> list[Problem]:
    """Text within `safe_mm` of the cut, and pictures under 300 DPI."""
    from tts_tools.render import measuring

    return measuring.print_problems(scene, safe_mm)


def draw(scene: Scene, pixels: tuple[int, int], bleed: float = 0) -> "Image":
    """An RGB picture of exactly `pixels`, which include `bleed` millimetres on every side."""
    from tts_tools.render.paint import drawing

    return drawing.draw(scene, pixels, bleed)


def draw_cut(scene: Scene, pixels: tuple[int, int]) -> "Image":
    """An RGBA picture of exactly `pixels`, transparent outside the piece's outline."""
    from tts_tools.render.paint import cutting

    return cutting.cut_out(draw(scene, pixels), scene)
