"""Checks the settings of every output, so that none finds a fault that the others missed."""

import math
from collections.abc import Iterator

import msgspec

from tts_tools.base.problems import Problem, error, warning
from tts_tools.base.web import is_folder_address
from tts_tools.compile.color_profile import profile_problems
from tts_tools.compile.faults import at_key
from tts_tools.compile.sheet_grid import LONGEST_SIDE
from tts_tools.compile.sheets import SheetPlan
from tts_tools.game.model import Game
from tts_tools.game.paper import parse_paper
from tts_tools.game.settings.printing import PrintSettings
from tts_tools.game.sizes import MM_PER_INCH, CardSize

_MANY_COPIES = 10_000
_BYTES_A_COPY = 1800
_MOST_CARD_PIXELS = 80_000_000


def check_outputs(game: Game, sheets: SheetPlan) -> list[Problem]:
    found = [*_sheet_size(game, sheets), *_save_size(game), *_printing(game, sheets)]
    if base_url := game.settings.hosting.base_url:
        found += base_url_problems(base_url)
    return found


def base_url_problems(base_url: str) -> list[Problem]:
    if is_folder_address(base_url):
        return []
    message = (
        "The base URL must be the plain web address of a folder, with no password, ? or #, "
        "such as https://example.com/my-game/."
    )
    return [error("bad-base-url", message)]


def pixel_problems(size: CardSize, bleed: float, dpi: int) -> list[Problem]:
    square_inches = (size.width + 2 * bleed) * (size.height + 2 * bleed) / MM_PER_INCH**2
    if square_inches * dpi**2 <= _MOST_CARD_PIXELS:
        return []
    most = int(math.sqrt(_MOST_CARD_PIXELS / square_inches) - 1) // 10 * 10
    message = (
        f"At {dpi} DPI, a card of {size.width:g} x {size.height:g} mm is over the limit of "
        f"{_MOST_CARD_PIXELS // 10**6} megapixels. Use --dpi {most} or less, or set that "
        "as dpi under [print]."
    )
    return [error("card-too-large", message)]


def _sheet_size(game: Game, sheets: SheetPlan) -> Iterator[Problem]:
    longest = max((max(sheet.faces.grid.pixels) for sheet in sheets.sheets), default=0)
    if longest > LONGEST_SIDE:
        message = (
            f"A sheet is {longest} px long, and over {LONGEST_SIDE} px it does not load on every "
            "computer. Use a smaller grid or cell width."
        )
        yield warning("sheet-too-large", message, game.settings_file)


def _save_size(game: Game) -> Iterator[Problem]:
    entries = [entry for deck in game.decks for entry in deck.entries]
    if (copies := sum(entry.count for entry in entries)) > _MANY_COPIES:
        most = max(entries, key=lambda entry: entry.count)
        message = (
            f"With its {most.count:,}, the decks hold {copies:,} cards. A save has an object for "
            f"each, so it will be {copies * _BYTES_A_COPY // 10**6} MB or more, and slow to load. "
            "Lower the counts; for an endless supply of a card, use [[table.bags]] in game.toml."
        )
        yield most.card.blame(warning("many-copies", message))


def _printing(game: Game, sheets: SheetPlan) -> Iterator[Problem]:
    """A caller's overrides have not been through the checks that `game.toml` gets."""
    try:
        settings = msgspec.convert(msgspec.structs.asdict(game.settings.print), PrintSettings)
        parse_paper(settings.paper or "a4")
    except (msgspec.ValidationError, ValueError) as failure:
        yield at_key(game, error("bad-print-setting", f"[print]: {failure}"), "print", "paper")
        return
    yield from profile_problems(game)
    for size in dict.fromkeys(sheet.size for sheet in sheets.sheets):
        for problem in pixel_problems(size, settings.bleed, settings.dpi):
            yield at_key(game, problem, "print", "dpi")
