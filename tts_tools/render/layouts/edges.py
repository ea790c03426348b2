"""Finds layers that miss the card, and frames that stop short of its bleed."""

from collections.abc import Iterator, Sequence

from tts_tools.base.problems import Problem, warning
from tts_tools.game.sizes import CardSize
from tts_tools.render.scene import Box, Layer, Picture, Qr, Scenery, Shape, Text

_NEARLY = 1.5
"""Millimetres. A wider white margin is taken to be meant."""
_WHITE = 245


def edge_problems(layers: Sequence[Layer], size: CardSize) -> Iterator[Problem]:
    for layer in layers:
        # Measuring knows where the letters of a text really are.
        if not isinstance(layer.content, Text) and _is_off(layer, size):
            box = layer.box
            yield warning(
                "off-the-card",
                f'Layer "{layer.name}" lies off the card: it is {box.x:.4g} mm from the left and '
                f"{box.y:.4g} mm from the top, on a card of {size.width:g} x {size.height:g} mm. "
                "Move its box, or check the layout's units.",
            )
    if frame := _unbled_frame(layers, size):
        yield warning(
            "white-bleed",
            f'Layer "{frame.name}" frames the card but leaves its bleed white, which shows where '
            "the cut drifts. Let it fill the whole card, with square corners, or give the layout "
            "a background of its colour.",
        )


def _is_off(layer: Layer, size: CardSize) -> bool:
    box = layer.box.bounds(layer.rotation, layer.box.center) if layer.rotation else layer.box
    if isinstance(layer.content, Qr):
        return max(-box.x, -box.y, box.right - size.width, box.bottom - size.height) > _NEARLY
    return min(box.right, box.bottom, size.width - box.x, size.height - box.y) <= 0


def _unbled_frame(layers: Sequence[Layer], size: CardSize) -> Layer | None:
    frame = None
    for layer in layers:
        content = layer.content
        if not isinstance(content, Shape | Picture | Scenery) or _gap(layer.box, size) > _NEARLY:
            continue
        if layer.rotation or (isinstance(content, Shape) and _is_white(content)):
            continue
        shown, outline = _shown(layer), content.outline
        # Rounded corners do no harm where they lie out in the bleed.
        square = max(outline.radii) <= max(-3 * _gap(layer.box, size), 0)
        if all(shown.edges(size)) and square and outline.is_straight:
            return None
        if _gap(shown, size) <= _NEARLY and outline.shape in ("rectangle", "circle"):
            is_a_line = isinstance(content, Shape) and not content.fill
            frame = frame or (None if is_a_line else layer)
    return frame


def _gap(box: Box, size: CardSize) -> float:
    """The widest distance from a side of the box to the card's."""
    return max(box.x, box.y, size.width - box.right, size.height - box.bottom)


def _is_white(shape: Shape) -> bool:
    paint = shape.border.fill if shape.border else shape.fill
    return paint is None or all(min(color[:3]) >= _WHITE for _, color in paint.stops)


def _shown(layer: Layer) -> Box:
    if not isinstance(picture := layer.content, Picture) or picture.fit != "contain":
        return layer.box
    from tts_tools.render.paint.framing import placed_picture
    from tts_tools.render.paint.inspection import picture_size

    pixels = picture_size(picture.asset)
    return placed_picture(picture, layer.box, pixels) if pixels else layer.box
