"""The tile that the checker and the loader share: a place for each section, and buttons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tts_tools.base.escaping import label_safe
from tts_tools.game.model import MAIN_SECTION
from tts_tools.tts.cache import cache_key
from tts_tools.tts.objects import JsonObject, Pose, tile
from tts_tools.tts.scripts.wrappers import script

if TYPE_CHECKING:
    from tts_tools.tts.kit import Kit
    from tts_tools.tts.table.geometry import Box
    from tts_tools.tts.table.mats import Mat

_SLOT_PLAY = 0.3
_BUTTON = (3.6, 0.8)
_BUTTONS_ACROSS = 3
_PLACES_ACROSS = 4


@dataclass(frozen=True, slots=True)
class ToolTile:
    kit: "Kit"
    kind: str
    """`checker` or `loader`: names its script, its picture and its `GMNotes`."""
    sections: tuple[str, ...]
    buttons: tuple[str, ...]

    @property
    def size(self) -> tuple[float, float]:
        mat = self._mat()
        return mat.width, mat.depth

    def make(self, pose: Pose, description: str, data: Mapping[str, object]) -> JsonObject:
        # The table's package imports this one, as it puts the tiles on the table.
        from tts_tools.tts.table.cloth import draw_mat, mat_colors
        from tts_tools.tts.table.geometry import MAT_THICKNESS, TILE_UNITS

        game, mat = self.kit.game, self._mat()
        cloth, accent = mat_colors(game.settings.table)
        key = cache_key(mat, cloth, accent)
        item = tile(
            self.kit.image(self.kind, key, lambda: draw_mat(mat, cloth, accent)),
            pose,
            thickness=MAT_THICKNESS,
            color=(round(accent[0] / 255, 3), round(accent[1] / 255, 3), round(accent[2] / 255, 3)),
            Nickname=f"Deck {self.kind}",
            Description=description,
            GMNotes=f"tts-tools:{self.kind}:{game.name}",
            Locked=True,
            LuaScript=script(game, f"deck_{self.kind}", data={**data, "tile": self._layout(mat)}),
        )
        item["Transform"]["scaleX"] = round(mat.width / TILE_UNITS, 4)
        item["Transform"]["scaleZ"] = round(mat.depth / TILE_UNITS, 4)
        return item

    def _mat(self) -> "Mat":
        from tts_tools.tts.table.mats import Area, lay_out

        sizes = {self.kit.card_size(card) for card in self.kit.game.cards_in_play}
        slot = max(w for w, _ in sizes) + _SLOT_PLAY, max(d for _, d in sizes) + _SLOT_PLAY
        places = [
            Area("Deck" if name == MAIN_SECTION else name, slot, "deck") for name in self.sections
        ]
        rows = [places[i : i + _PLACES_ACROSS] for i in range(0, len(places), _PLACES_ACROSS)]
        lines = -(-len(self.buttons) // _BUTTONS_ACROSS)
        buttons = Area("", _BUTTON, "none", len(self.buttons), lines)
        return lay_out([*rows, [buttons]], f"Deck {self.kind}")

    def _layout(self, mat: "Mat") -> dict[str, object]:
        """Lengths are shares of the tile's sides, so that they hold when a player resizes it."""

        def spot(box: "Box") -> dict[str, object]:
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
                for name, panel in zip(self.sections, places, strict=True)
            ],
            "buttons": [
                spot(box) | {"label": label_safe(label)}
                for label, box in zip(self.buttons, buttons.slots, strict=True)
            ],
        }
