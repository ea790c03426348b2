"""A laid-out room as the widgets of a `.pcio` file.

The format is not documented. These are its oldest spellings, which every reader knows: `cardPile`
for a holder, and no `schemaVersion`. Positions are from the table's corner, in a parent too.
"""

import random
from typing import Any

from tts_tools.game.colors import Rgb
from tts_tools.game.model import Card, Game
from tts_tools.press.pictures import Plate
from tts_tools.publish.browser_tables.room_contents import Copy, RoomBoard, RoomPile, Spinner
from tts_tools.publish.browser_tables.room_layout import (
    COUNTER,
    HEADING,
    RIM,
    SPINNER_SIDE,
    Point,
    RoomLayout,
    in_pixels,
)
from tts_tools.publish.browser_tables.screen_plates import screen_plate, suffix
from tts_tools.render import Renderer, Side

_LONGEST_SIDE = 2048
_UNSEEN: Rgb = (0.45, 0.45, 0.5)

Widget = dict[str, Any]
Blank = tuple[Rgb, bool]
"""A picture of one colour, and whether it is round."""


class RoomWidgets:
    def __init__(self, renderer: Renderer, layout: RoomLayout) -> None:
        self.widgets: list[Widget] = []
        self.plates: dict[str, Plate] = {}
        """By name in the zip, as are the `blanks`."""
        self.blanks: dict[str, Blank] = {}
        self._renderer = renderer
        self._game: Game = renderer.game
        self._scale = layout.scale
        x, y, width, height = layout.hand
        self._add("hand", (x, y), id="hand", width=width, height=height)
        for thing, at in layout.things:
            match thing:
                case str():
                    style = {"bold": True, "textSize": 18, "textAlign": "left"}
                    self._add("labelText", at, labelContent=thing, **style, **_sized(HEADING))
                case RoomPile():
                    self._pile(thing, at, thing.label)
                case RoomBoard():
                    self._board(thing, at)
                case Spinner():
                    size = _sized((SPINNER_SIDE, SPINNER_SIDE))
                    self._add("spinner", at, options=thing.sides, value=thing.sides[0], **size)
                case _:
                    limits = {"counterMin": thing.min, "counterMax": thing.max}
                    fields = {key: limit for key, limit in limits.items() if limit is not None}
                    fields |= {"counterValue": thing.start, **_sized(COUNTER)}
                    self._add("counter", at, label=self._game.tr(thing.name), **fields)

    def _add(self, kind: str, at: Point, **fields: Any) -> Widget:
        number = len(self.widgets) + 1
        widget = {"id": f"{kind}-{number}", "type": kind, "x": at[0], "y": at[1], "z": number}
        self.widgets.append(widget | fields)
        return self.widgets[-1]

    def _board(self, board: RoomBoard, at: Point) -> None:
        size = _sized(in_pixels(board.size, self._scale))
        # The lowest layer, since a reader draws a place clear of its board only if it is far above.
        self._add("board", at, z=1, boardImage=self._picture(board.row, "face"), **size)
        for pile, x, y in board.piles:
            width, height = in_pixels(pile.size, self._scale)
            left, top = x * self._scale - width / 2 - RIM, y * self._scale - height / 2 - RIM
            corner = at[0] + round(left), at[1] + round(top)
            if pile.copies and self._game.is_piece(pile.copies[0][0]) and not pile.face_down:
                self._fill(pile, corner, None)  # A place would catch pieces that pass over it.
            else:
                self._pile(pile, corner, "")

    def _pile(self, pile: RoomPile, at: Point, label: str) -> None:
        width, height = in_pixels(pile.size, self._scale)
        place = self._add(
            "cardPile",
            at,
            label=label,
            hasShuffleButton=pile.face_down,
            **_sized((width + 2 * RIM, height + 2 * RIM)),
            **({"layoutType": "freeform", "hideStackTab": True} if pile.is_free else {}),
        )
        if pile.copies:
            self._fill(pile, at, place["id"])

    def _fill(self, pile: RoomPile, at: Point, place: str | None) -> None:
        width, height = in_pixels(pile.size, self._scale)
        kinds = {copy: f"type-{n}" for n, copy in enumerate(dict.fromkeys(pile.copies), 1)}
        component = self._game.component_of(pile.copies[0][0])
        is_card = component.type == "card"
        is_plain = is_card and component.shape in ("rectangle", "rounded")

        def template(side: str) -> Widget:
            picture = {"type": "image", "x": 0, "y": 0, "w": width, "h": height}
            picture |= {"color": "transparent", "valueType": "dynamic", "value": side}
            is_rounded = is_plain and component.shape == "rounded"
            return {"includeBorder": is_plain, "includeRadius": is_rounded, "objects": [picture]}

        # Each pile has a deck of its own, so that its button recalls only what started there.
        deck = self._add(
            "cardDeck",
            at,
            parent=place,
            collectionName=pile.label,
            autoShuffle=pile.face_down,
            cardWidth=width,
            cardHeight=height,
            enlarge=bool(component.usual.sides),
            cardTypes={key: self._card_type(copy, pile.face_down) for copy, key in kinds.items()},
            faceTemplate=template("face"),
            backTemplate=template("back"),
            **({} if is_card else {"collectionType": "pieces"}),
        )
        copies = list(reversed(pile.copies))
        if pile.face_down:
            random.Random(place).shuffle(copies)
        for copy in copies:
            self._add(
                "card" if is_card else "piece",
                (at[0] + RIM, at[1] + RIM),
                deck=deck["id"],
                cardType=kinds[copy],
                parent=place,
                faceup=not pile.face_down,
                owner=None,
            )

    def _card_type(self, copy: Copy, face_down: bool) -> dict[str, str]:
        row, color = copy
        is_round = self._game.component_of(row).shape == "circle"
        back = face = self._blank(color, is_round) if color else self._picture(row, "face")
        if "back" in self._renderer.sides(row):
            back = self._picture(row, "back")
        elif face_down:
            back = self._blank(_UNSEEN, is_round)
        return {"label": str(self._game.shown(row).label), "face": face, "back": back}

    def _picture(self, row: Card, side: Side) -> str:
        scene = self._renderer.scene(row, side)
        plate = screen_plate(scene, self._game.component_of(row), _LONGEST_SIDE)
        name = f"userassets/{scene.key[:20]}{suffix(plate)}"
        self.plates[name] = plate
        return f"package://{name}"

    def _blank(self, color: Rgb, is_round: bool) -> str:
        digits = bytes(round(255 * part) for part in color).hex()
        name = f"userassets/{'disc' if is_round else 'square'}-{digits}.png"
        self.blanks[name] = color, is_round
        return f"package://{name}"


def _sized(size: Point) -> dict[str, int]:
    return {"width": size[0], "height": size[1]}
