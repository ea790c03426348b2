"""Where the cards are, and how to read them."""

from typing import Annotated, Literal

import msgspec

from tts_tools.game.settings.base import Settings, about

Column = Annotated[str, msgspec.Meta(min_length=1)] | Annotated[int, msgspec.Meta(ge=1)]
"""A header, a column's letter or its number; "none" says that there is no such column."""


def as_tuple(names: str | tuple[str, ...]) -> tuple[str, ...]:
    """For a key that takes one name or a list."""
    return (names,) if isinstance(names, str) and names else tuple(names)


class SpreadsheetSettings(Settings, frozen=True, kw_only=True):
    """Where the cards are, and how to read them. What is left out is worked out from the file."""

    file: Annotated[
        str | tuple[str, ...],
        about("A spreadsheet, a Google Sheets link or a folder of pictures, or a list of them."),
    ] = ()
    tab: Annotated[
        str | tuple[str, ...],
        about('The worksheet to read, or a list of them for one deck. "*" is all with cards.'),
    ] = ()
    skip: Annotated[
        tuple[str, ...], about("Tabs, tables or files to leave out, by their names.")
    ] = ()
    encoding: Annotated[
        str | None, about('The encoding of a CSV file, such as "cp1250" or "shift-jis".')
    ] = None
    delimiter: Annotated[
        str | None, about('What separates the cells of a CSV file: ",", ";", "tab" or "none".')
    ] = None
    header_row: Annotated[
        Annotated[int, msgspec.Meta(ge=0)] | None,
        about("The row that holds the headers. 0 says that there are none."),
    ] = None
    side_by_side: Annotated[
        bool | None,
        about("Whether the columns past a blank one are a table of their own, with its own cards."),
    ] = None
    name_column: Annotated[
        Column | None, about("The column of names, by its header, letter or number.")
    ] = None
    unnamed_rows: Annotated[
        Literal["keep", "skip"] | None,
        about("Whether rows with no name are cards. Left out, those with content are."),
    ] = None
    id_column: Annotated[
        Column | None, about("A column of codes that never change, so that cards can be renamed.")
    ] = None
    former_names_column: Annotated[
        Column | None, about('A column of names that cards once had, with ";" between them.')
    ] = None
    count_column: Annotated[
        Column | None, about('The column of copies. "none" gives one copy of each card.')
    ] = None
    cost_column: Annotated[Column | None, about('The column of costs, or "none".')] = None
    type_column: Annotated[Column | None, about('The column of card types, or "none".')] = None
    rarity_column: Annotated[Column | None, about('The column of rarities, or "none".')] = None
    text_column: Annotated[Column | None, about('The column of rules text, or "none".')] = None
    flavor_column: Annotated[Column | None, about('The column of flavor text, or "none".')] = None
    art_column: Annotated[Column | None, about('The column of illustrations, or "none".')] = None
    face_column: Annotated[
        Column | None, about('The column of finished pictures of the whole face, or "none".')
    ] = None
    back_column: Annotated[
        Column | None, about('The column of pictures of each card\'s own back, or "none".')
    ] = None
    stat_columns: Annotated[
        tuple[Column, ...] | None, about("The columns that the default look shows as numbers.")
    ] = None
    other_columns: Annotated[
        tuple[Column, ...] | None, about("The further columns that the default look shows.")
    ] = None
    deck_columns: Annotated[
        tuple[Column, ...] | None, about("Columns of counts, each of which makes a deck.")
    ] = None
    date_columns: Annotated[
        tuple[Column, ...], about("Columns that are meant to hold dates or times.")
    ] = ()
