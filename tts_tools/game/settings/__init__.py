"""`game.toml`, as typed structs: one module for each of its tables."""

from typing import Annotated, Literal

from tts_tools.game.settings.base import about
from tts_tools.game.settings.behaviours import BehaviourSettings
from tts_tools.game.settings.components import ComponentSettings
from tts_tools.game.settings.hosting import HostingSettings
from tts_tools.game.settings.languages import LanguageSettings
from tts_tools.game.settings.look import LookSettings
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.settings.push import PushSettings
from tts_tools.game.settings.rules import RuleSettings
from tts_tools.game.settings.selections import SelectionSettings
from tts_tools.game.settings.sheets import SheetSettings
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.game.settings.table import TableSettings


class GameSettings(RuleSettings, frozen=True, kw_only=True):
    """A game's settings. Every key is optional."""

    format_version: Annotated[Literal[1], about("The version of this file's format.")] = 1
    name: Annotated[str, about("The game's name. Left out, it is the folder's.")] = ""
    version: Annotated[str, about("Your own version, for print pages and the Workshop.")] = ""
    author: Annotated[str, about("Who made the game, for the credits.")] = ""
    description: Annotated[str, about("A few sentences for the Workshop page.")] = ""
    language: Annotated[
        str, about("The code of the language that the game is written in. Left out, `en`.")
    ] = ""
    languages: Annotated[
        dict[str, LanguageSettings], about("Its translations, by their codes.")
    ] = {}  # noqa: RUF012
    spreadsheet: SpreadsheetSettings | tuple[SpreadsheetSettings, ...] = SpreadsheetSettings()
    components: tuple[ComponentSettings, ...] = ()
    replace: Annotated[
        dict[str, str],
        about('Text to swap in every cell, wherever it is shown: `"💡" = "{lightbulb}"`.'),
    ] = {}  # noqa: RUF012
    selections: Annotated[
        tuple[SelectionSettings, ...], about("Parts that are products of their own.")
    ] = ()
    look: LookSettings = LookSettings()
    sheets: SheetSettings = SheetSettings()
    behaviours: BehaviourSettings = BehaviourSettings()
    table: TableSettings = TableSettings()
    print: PrintSettings = PrintSettings()
    hosting: HostingSettings = HostingSettings()
    push: PushSettings = PushSettings()
