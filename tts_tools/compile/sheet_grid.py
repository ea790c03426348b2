"""How many cells a sheet has, and how large they are."""

from dataclasses import dataclass, replace

from tts_tools.game.settings.sheets import SheetSettings
from tts_tools.game.sizes import CardSize

LONGEST_SIDE = 4096
"""The game's advice. Larger pictures load on some computers only."""
_COLUMNS, _ROWS, _CELL_WIDTH = 7, 5, 585
# No 1xN sheet is known to work.
_LEAST = 2


@dataclass(frozen=True, slots=True)
class SheetGrid:
    columns: int
    rows: int
    cell: tuple[int, int]

    @property
    def slots(self) -> int:
        return self.columns * self.rows

    @property
    def pixels(self) -> tuple[int, int]:
        return self.columns * self.cell[0], self.rows * self.cell[1]

    def corner(self, slot: int) -> tuple[int, int]:
        """Slots count from 0, left to right and then top to bottom."""
        row, column = divmod(slot, self.columns)
        return column * self.cell[0], row * self.cell[1]

    def shrunk_to(self, slots: int) -> "SheetGrid":
        """The smallest grid within this one that has enough slots; of equals, the squarest."""
        grids = (
            replace(self, columns=columns, rows=rows)
            for columns in range(_LEAST, self.columns + 1)
            for rows in range(_LEAST, self.rows + 1)
            if columns * rows >= slots
        )
        return min(grids, key=lambda grid: (grid.slots, max(grid.pixels)))


def largest_grid(size: CardSize, settings: SheetSettings) -> SheetGrid:
    """A full sheet of this card size. What the settings leave open is fitted to 4096 px."""
    upright = size.portrait()
    aspect = upright.height / upright.width
    width = settings.cell_width or min(
        _CELL_WIDTH,
        LONGEST_SIDE // (settings.columns or _LEAST),
        int(LONGEST_SIDE // (settings.rows or _LEAST) / aspect),
    )
    height = round(width * aspect)
    columns = settings.columns or max(_LEAST, min(_COLUMNS, LONGEST_SIDE // width))
    rows = settings.rows or max(_LEAST, min(_ROWS, LONGEST_SIDE // height))
    return SheetGrid(columns, rows, (width, height))
