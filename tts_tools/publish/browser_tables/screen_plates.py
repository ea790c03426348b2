"""How large a side is drawn for a browser."""

from tts_tools.game.model import Component
from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.press.pictures import Plate
from tts_tools.render import Scene

_DPI = 200


def screen_plate(scene: Scene, component: Component, longest_side: int) -> Plate:
    """A PNG cut to its outline; or a JPEG, where the table needs no more than a rectangle."""
    size = scene.size
    dpi = min(_DPI, int(longest_side * MM_PER_INCH / max(size.width, size.height)))
    is_cut = component.shape != "rectangle" and (component.type, component.shape) != (
        "card",
        "rounded",
    )
    return Plate(scene, size.pixels(dpi), 0, 0, dpi, "PNG" if is_cut else "JPEG", cut=is_cut)


def suffix(plate: Plate) -> str:
    return ".png" if plate.cut else ".jpg"
