"""`[[selections]]`: parts of a game that are products of their own."""

from typing import Annotated

from msgspec import Meta

from tts_tools.game.settings.base import Settings, about


class SelectionSettings(Settings, frozen=True, kw_only=True):
    """A part of the game that is a product of its own, such as an expansion."""

    name: Annotated[
        str, Meta(min_length=1, max_length=40), about("For `--selection`, and in its title.")
    ]
    where: Annotated[str, about("Which rows, such as \"set == 'Frost'\". Left out: all.")] = ""
    components: Annotated[tuple[str, ...], about("Which components. Left out: all.")] = ()
    playable: Annotated[
        bool, about("It is played without the rest, so it gets the game's table, scripts and bot.")
    ] = False
    rules: Annotated[
        str, about("A Markdown file of its own rules. Left out, a playable one has the game's.")
    ] = ""
    version: Annotated[str, about("Its own version. Left out, the game's.")] = ""
    description: Annotated[str, about("Its own sentences for the Workshop page.")] = ""
