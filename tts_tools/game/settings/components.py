"""The kinds of thing in the box: where each one's rows are, and what it is."""

from typing import Annotated, Literal

import msgspec

from tts_tools.game.piece_types import ComponentType, PieceShape
from tts_tools.game.settings.base import about
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings


class ComponentSettings(SpreadsheetSettings, frozen=True, kw_only=True):
    """One kind of thing in the box. It also takes every key of `[spreadsheet]`, for itself."""

    name: Annotated[
        str,
        msgspec.Meta(pattern=r"\S"),
        about("What it is called. With no `tab`, `file` or `where`, also its tab or file."),
    ]
    table: Annotated[
        Annotated[int, msgspec.Meta(ge=1)] | None,
        about("Which of the tables in one tab, counted from 1: downwards, then to the right."),
    ] = None
    where: Annotated[str, about("Only these rows, as in `kind == 'coin'`.")] = ""
    type: Annotated[ComponentType, about("What kind of piece each row is.")] = "card"
    shape: Annotated[
        PieceShape | None, about("Its outline. Left out, the usual one for its type.")
    ] = None
    size: Annotated[
        str | tuple[float, float], about('A name such as "tarot", or [width, height] in mm.')
    ] = ""
    face: Annotated[str, about("Its layout, look or finished picture, as under `[look]`.")] = ""
    back: Annotated[str, about("Likewise for its back.")] = ""
    hidden: Annotated[str, about("Likewise for what others see of it in a hand.")] = ""
    supply: Annotated[
        Literal["stack", "bag", "endless"] | None,
        about(
            "How pieces wait at the table: a stack of each, one shuffled bag, or an endless bag of "
            "each. Left out, stacks; or a bag, for more than 12 different pieces."
        ),
    ] = None
    each_seat: Annotated[
        bool | None,
        about(
            "Every seat has its own: a player's mat, dice or pieces. Left out, this holds for "
            "pawns and cubes that have no colour of their own."
        ),
    ] = None
    copies: Annotated[
        int, msgspec.Meta(ge=1, le=20), about("Of a die: how many are rolled together.")
    ] = 1
