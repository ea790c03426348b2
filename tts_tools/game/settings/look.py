"""Which layouts draw the cards."""

from typing import Annotated, Literal

from tts_tools.game.settings.base import Settings, about


class Sides(Settings, frozen=True, kw_only=True):
    """What draws each side of a card, and how large it is."""

    face: Annotated[
        str,
        about(
            "A layout in `layouts/`, a built-in look (such as fantasy or prototype) or a "
            "finished picture. `{{ kind }}` chooses by a column. Left out, it is "
            "`layouts/face.toml`, or else the look that suits the columns."
        ),
    ] = ""
    back: Annotated[str, about("Likewise for the back. Left out, `layouts/back.toml`.")] = ""
    hidden: Annotated[
        str,
        about(
            "Likewise for what others see of a card in a hand, when backs differ. Left out, "
            "`layouts/hidden.toml`."
        ),
    ] = ""
    size: Annotated[
        str | tuple[float, float],
        about('For layouts that state none: a name such as "tarot", or [width, height] in mm.'),
    ] = ""


class LookCase(Sides, frozen=True, kw_only=True):
    """Another look for some of the cards. The first case that holds is used."""

    when: Annotated[str, about("Which cards, as in `kind == 'leader'`.")]


class LookSettings(Sides, frozen=True, kw_only=True):
    """Which layouts draw the cards."""

    style: Annotated[
        Literal["", "modern", "fantasy", "scifi", "playing"],
        about("The built-in look of every face, back, piece and mat that has no layout."),
    ] = ""
    description: Annotated[
        str,
        about(
            "A template for what Tabletop Simulator shows under a card's name, and searches: "
            '`"{{ type }}: {{ text }}"`. Left out, it has the words on the face.'
        ),
    ] = ""
    cases: Annotated[tuple[LookCase, ...], about("Other looks for some of the cards.")] = ()
    keywords: Annotated[tuple[str, ...], about("Words to style in every layout's text.")] = ()
    colors: Annotated[
        dict[str, str], about('The built-in looks\' colour for each type: `{ Spell = "#36c" }`.')
    ] = {}  # noqa: RUF012
    language: Annotated[
        str, about('The cards\' language, such as "ja" or "zh-Hant", where it changes letterforms.')
    ] = ""
