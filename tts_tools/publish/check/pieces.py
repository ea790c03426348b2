"""Whether the game can make each tile, token, die, figurine and PDF of a save."""

from collections.abc import Iterator

from tts_tools.base.problems import Problem, error, warning
from tts_tools.readers.formats.saves import Json, Node, whole_number

_PICTURED = (
    *("Custom_Tile", "Custom_Tile_Stack", "Custom_Token", "Custom_Token_Stack"),
    *("Custom_Board", "Custom_Dice", "Figurine_Custom"),
)
_TYPES = {
    "customtile": ("0 (box), 1 (hexagon), 2 (circle) or 3 (rounded)", 4),
    "customdice": ("from 0 (d4) to 5 (d20)", 6),
}


def check_piece(node: Node) -> Iterator[Problem]:
    kind, image = node.text("Name"), _folded(_folded(node.data).get("customimage"))
    if kind in _PICTURED and not str(image.get("imageurl") or "").strip():
        yield warning("no-picture", "It has no ImageURL. Give the address of its picture.")
    if kind == "Custom_PDF" and not _folded(_folded(node.data).get("custompdf")).get("pdfurl"):
        yield warning("no-picture", "It has no PDFUrl. Give the address of its PDF.")
    for key, (allowed, count) in _TYPES.items():
        given = _folded(image.get(key)).get("type")
        if given is not None and whole_number(given) not in range(count):
            yield error("bad-shape", f"Its Type is {given!r:.20}, and must be {allowed}.")


def _folded(value: object) -> Json:
    """The game ignores the case of keys."""
    return {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}
