"""What a game is called in another language."""

from typing import Annotated

from tts_tools.game.settings.base import Settings, about


class LanguageSettings(Settings, frozen=True, kw_only=True):
    """One translation, under its code, as in `[languages.de]`."""

    name: Annotated[str, about("The game's name in this language.")] = ""
    description: Annotated[str, about("Its description in this language.")] = ""
