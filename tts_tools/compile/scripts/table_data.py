"""The table's geometry as plain data, for the scripts."""

from typing import Any

from tts_tools.base.escaping import label_safe
from tts_tools.compile.table.arrange import LaidMat, hand_zone
from tts_tools.compile.table.contents import turns_cards
from tts_tools.compile.table.geometry import MAT_TOP, MatBox, MatFrame
from tts_tools.compile.table.layout import TableLayout
from tts_tools.compile.table.mats import Panel
from tts_tools.compile.table.things import Pile, ToolTile
from tts_tools.game.model import Game


def table_data(game: Game, table: TableLayout) -> dict[str, Any]:
    """World units throughout. `rot` is the rotation at which a card reads upright there."""
    plan, arrangement = table.plan, table.arrangement

    def places(seat: str | None) -> dict[str, Any]:
        own = (
            m for m in arrangement.surfaces if (m.owner if m.owner in plan.seats else None) == seat
        )
        return {name: place for mat in own for name, place in _places(game, mat).items()}

    return {
        "version": 1,
        "y": MAT_TOP,
        "seats": [
            {
                "color": seat.owner,
                "rot": seat.frame.rot,
                "mat": _rectangle(seat.frame),
                "hand": _rectangle(hand_zone(seat)),
                "places": places(seat.owner),
            }
            for seat in arrangement.seats
        ],
        "shared": places(None),
        "place_order": {
            "seat": [place.id for place in plan.places if not place.settings.shared],
            "shared": [place.id for place in plan.places if place.settings.shared],
        },
        "decks": [
            {"name": name, "piles": [{"section": part, "notes": bag.notes} for part, bag in bags]}
            for name, bags in table.decks.items()
        ],
        "bags": [
            {"card": game.identity(card), "name": card.name, "notes": bag.notes}
            for card, bag in table.card_bags.items()
        ],
    }


def tile_data(tile: ToolTile) -> dict[str, Any]:
    """Lengths are shares of the tile's sides, so that they hold when a player resizes it."""
    mat = tile.mat

    def spot(box: MatBox) -> dict[str, Any]:
        return {
            "x": round(box.centre[0] / mat.width - 0.5, 4),
            "z": round(box.centre[1] / mat.depth - 0.5, 4),
            "width": round(box.width / mat.width, 4),
            "height": round(box.depth / mat.depth, 4),
        }

    *places, buttons = mat.panels
    return {
        "places": [
            spot(panel.slots[0]) | {"section": name}
            for name, panel in zip(tile.sections, places, strict=True)
        ],
        "buttons": [
            spot(box) | {"label": label_safe(label)}
            for label, box in zip(tile.buttons, buttons.slots, strict=True)
        ],
    }


def _places(game: Game, mat: LaidMat) -> dict[str, Any]:
    return {
        place.id: {
            "id": place.id,
            "name": place.settings.name,
            "role": place.role,
            "section": place.section,
            "face_down": place.face_down,
            "turning": turns_cards(game, place),
            **_rectangle(mat.frame.inside(panel.box)),
            "slots": [
                dict(zip("xz", mat.frame.world(slot.centre), strict=True)) for slot in panel.slots
            ],
            **({"holds": place.holds.name} if place.holds and place.for_pieces else {}),
            **({"cell": _cell(panel)} if place.boards else {}),
            "starts_with": [
                {"slot": slot, "cards": [game.identity(card) for card in pile.cards]}
                for slot, pile in enumerate(spot.things, 1)
                if isinstance(pile, Pile)
            ],
        }
        for spot, panel in mat.panels()
        if (place := spot.place)
    }


def _cell(panel: Panel) -> dict[str, float]:
    """Places on a board may lie among each other, so each is only its slots."""
    width, depth = max(s.width for s in panel.slots), max(s.depth for s in panel.slots)
    return {"w": round(width, 3), "d": round(depth, 3)}


def _rectangle(frame: MatFrame) -> dict[str, Any]:
    return {"x": frame.x, "z": frame.z, "w": frame.width, "d": frame.depth, "rot": frame.rot}
