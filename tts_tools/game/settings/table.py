"""The table in the save."""

from typing import Annotated, Literal

from msgspec import Meta

from tts_tools.game.settings.base import Settings, about

MAX_SEATS = 10
MAX_SLOTS = 100

Role = Literal["play", "deck", "discard"]
Length = Annotated[float, Meta(ge=0, le=2000)]


class PlaceSettings(Settings, frozen=True, kw_only=True):
    """A labelled place for cards or pieces: at every seat, in the middle or on a board."""

    name: Annotated[str, Meta(min_length=1, max_length=40), about("The label on the mat.")]
    role: Annotated[
        Role, about('What it is for: "deck" is drawn from, "discard" is discarded to.')
    ] = "play"
    shared: Annotated[bool, about("One for everybody, in the middle, instead of one a seat.")] = (
        False
    )
    row: Annotated[
        int,
        Meta(ge=1, le=9),
        about("Its row on the mat; 1 is farthest from the player. A row fills from the left."),
    ] = 1
    slots: Annotated[
        int, Meta(ge=1, le=MAX_SLOTS), about("How many cards or piles lie side by side.")
    ] = 1
    lines: Annotated[
        int,
        Meta(ge=1, le=10),
        about("How many lines the slots make. A line holds ten slots at most."),
    ] = 1
    size: Annotated[
        str | tuple[float, float],
        about('The size of card it is for, such as "tarot". Left out, it suits the cards.'),
    ] = ""
    section: Annotated[
        str, about("For a seat's deck: the section of the chosen deck list that lies here.")
    ] = "main"
    face_down: Annotated[
        bool | None, about("Whether cards lie face down. Left out, only a deck's do.")
    ] = None
    turning: Annotated[
        bool | None,
        about(
            "Cards are turned sideways here: slots are square and leave a card's rotation alone. "
            "Left out, this holds for play places if HP is kept as rotation."
        ),
    ] = None
    starts_with: Annotated[
        str,
        about(
            "The cards or pieces that lie here at the start, such as \"kind == 'market'\". "
            "They make one pile, or with several slots a pile for each different one."
        ),
    ] = ""
    deck: Annotated[str, about("A deck list that lies here at the start, by its name.")] = ""
    holds: Annotated[
        str,
        about(
            'The component that it is for, whose size its slots take. With the role "deck", or '
            "with the component's own name, all of it that starts nowhere else lies here."
        ),
    ] = ""
    on: Annotated[
        str,
        about(
            "The board that it lies on. Its slots are the layers of the board's layout that have "
            "its name, unless it has a `grid` or a `box`."
        ),
    ] = ""
    grid: Annotated[
        Literal["square", "hex"] | None,
        about("On a board: its slots make this grid. With no `slots`, as many as fit."),
    ] = None
    box: Annotated[
        tuple[Length, Length, Length, Length] | None,
        about("On a board: its left, top, width and height in millimetres."),
    ] = None


class BagSettings(Settings, frozen=True, kw_only=True):
    """Endless bags, one for each card that matches."""

    where: Annotated[str, about("Which cards, such as \"kind == 'token'\".")]


class TableSettings(Settings, frozen=True, kw_only=True):
    """The table in the save."""

    seats: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_SEATS)] | None,
        about("How many players can sit down. Left out, 2; or 4 around one shared deck."),
    ] = None
    color: Annotated[str, about("The colour of the mats.")] = "#1d4a44"
    accent: Annotated[str, about("The colour of the lines and labels on the mats.")] = ""
    rules: Annotated[
        str, about("The Markdown file for the notebook. Left out, rules.md if there is one.")
    ] = ""
    rulebook: Annotated[bool, about("The rules also lie on the table, as a PDF.")] = True
    free_room: Annotated[
        Length | None,
        about("Millimetres left free around the board or, with none, across the table's middle."),
    ] = None
    places: Annotated[
        tuple[PlaceSettings, ...],
        Meta(max_length=40),
        about("The places for cards. Left out, a play area, a deck and a discard pile."),
    ] = ()
    bags: Annotated[tuple[BagSettings, ...], about("Endless bags, for tokens and the like.")] = ()
