"""`[print]`: printing at home."""

from typing import Annotated, Literal

from msgspec import Meta

from tts_tools.game.settings.base import Settings, about

_Room = Annotated[float, Meta(ge=0, le=50)]
_Offset = Annotated[float, Meta(ge=-20, le=20)]


class PrintSettings(Settings, frozen=True, kw_only=True):
    """Printing at home. Each key has a flag of `print`, which wins. Lengths are in mm."""

    paper: Annotated[
        str, about('"a4", "letter", "a3", "a5", "legal", "tabloid", or a size such as "4x6in".')
    ] = ""
    style: Annotated[
        Literal["grid", "duplex", "fold"],
        about("Fronts only, backs on the reverse, or backs across a fold."),
    ] = "grid"
    flip: Annotated[Literal["long", "short"], about("The edge on which duplex flips.")] = "long"
    offset_x: Annotated[_Offset, about("Moves duplex backs to the right.")] = 0
    offset_y: Annotated[_Offset, about("Moves duplex backs down.")] = 0
    marks: Annotated[
        Literal["crosses", "margin", "lines", "none"], about("The style of the cut marks.")
    ] = "crosses"
    bleed: Annotated[float, Meta(ge=0, le=10), about("Extra picture around each card.")] = 0
    gap: Annotated[_Room, about("Blank paper between cards.")] = 0
    gutter: Annotated[_Room, about("Blank paper across the fold.")] = 6
    margin: Annotated[_Room, about("The least blank paper at the page's edge.")] = 6
    dpi: Annotated[int, Meta(ge=300, le=1200), about("Dots an inch, for pictures.")] = 300
    color_profile: Annotated[
        str, about("A printer's ICC profile in the game's folder. It makes the PDFs of cards CMYK.")
    ] = ""
    box: Annotated[bool, about("Also make a tuck box for each deck.")] = False
    booklet: Annotated[bool, about("Also make the rulebook as a booklet to fold.")] = False
    card_thickness: Annotated[
        float, Meta(ge=0.05, le=3), about("For the box: one card, with its sleeve if it has one.")
    ] = 0.32
    low_ink: Annotated[bool, about("White backgrounds, outlines and black text.")] = False
