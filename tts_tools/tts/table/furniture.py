"""The table itself: its top, its mats, and the seats' hand zones."""

from tts_tools.compile.table.arrange import Arrangement, LaidMat, hand_zone, table_top
from tts_tools.compile.table.geometry import TABLE_SURFACE, MatBox, MatFrame
from tts_tools.game.colors import BLACK, Rgb, mix, to_rgb
from tts_tools.game.seats import SEAT_COLORS
from tts_tools.render import mat_colors
from tts_tools.tts.card_objects import CardObjects
from tts_tools.tts.mat_objects import mat_object
from tts_tools.tts.objects import JsonObject, Pose, base_object

_RIM = 0.9
_WOOD: Rgb = (0.3, 0.19, 0.12)
_HAND_HEIGHT = 6.0
# So that dragging across the table selects cards, and nobody unlocks the table by accident.
_INERT = "function onLoad()\n  self.interactable = false\nend\n"


def furniture(cards: CardObjects, arrangement: Arrangement) -> list[JsonObject]:
    """The top is made of built-in blocks: it fits any game, and holds before a picture loads."""
    cloth, _ = mat_colors(cards.game)
    top = table_top(arrangement)
    objects = [_block("table", top, TABLE_SURFACE, 1.0, to_rgb(mix(cloth, BLACK, 0.62)))]
    objects += [
        _block("rim", top.inside(box), TABLE_SURFACE + 0.5, 1.6, _WOOD) for box in _rim(top)
    ]
    objects += [_mat(cards, mat, "seat", SEAT_COLORS[mat.owner]) for mat in arrangement.seats]
    objects += [_mat(cards, m, m.owner) for m in arrangement.others]
    for seat in arrangement.seats:
        stripe = seat.frame.inside(MatBox(0, seat.mat.depth + 0.25, seat.mat.width, 0.3))
        color = SEAT_COLORS[seat.owner]
        objects.append(_block(f"stripe:{seat.owner}", stripe, TABLE_SURFACE + 0.1, 0.1, color))
        objects.append(_hand(seat))
    return objects


def _rim(top: MatFrame) -> list[MatBox]:
    return [
        *(MatBox(-_RIM, edge, top.width + 2 * _RIM, _RIM) for edge in (-_RIM, top.depth)),
        *(MatBox(edge, 0, _RIM, top.depth) for edge in (-_RIM, top.width)),
    ]


def _block(name: str, frame: MatFrame, top: float, height: float, color: Rgb) -> JsonObject:
    pose = Pose(frame.x, top - height / 2, frame.z, 0)
    scale = (frame.width, height, frame.depth)
    return base_object("BlockSquare", pose, scale=scale, color=color) | _fixed(name)


def _mat(cards: CardObjects, mat: LaidMat, label: str, edge: Rgb | None = None) -> JsonObject:
    pose = Pose(mat.frame.x, TABLE_SURFACE, mat.frame.z, mat.frame.rot)
    return mat_object(cards, mat.mat, f"mat-{label}", pose, edge) | _fixed(f"mat:{mat.owner}")


def _fixed(name: str) -> JsonObject:
    flags = dict.fromkeys(("Grid", "Snap", "DragSelectable", "Sticky", "Tooltip"), False)
    return flags | {"GMNotes": f"tts-tools:{name}", "Locked": True, "LuaScript": _INERT}


def _hand(seat: LaidMat) -> JsonObject:
    zone = hand_zone(seat)
    item = base_object(
        "HandTrigger",
        Pose(zone.x, TABLE_SURFACE + _HAND_HEIGHT / 2, zone.z, zone.rot + 180),
        scale=(zone.width, _HAND_HEIGHT, zone.depth),
        color=SEAT_COLORS[seat.owner],
        Locked=True,
        Grid=False,
        FogColor=seat.owner,
    )
    item["ColorDiffuse"]["a"] = 0.0
    return item
