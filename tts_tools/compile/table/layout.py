"""The table as it will lie: every mat, and every thing on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from tts_tools.base.problems import ProblemError, error
from tts_tools.compile.rules import Referee
from tts_tools.compile.sheets import SheetPlan
from tts_tools.compile.table import contents
from tts_tools.compile.table.arrange import Arrangement, MatContents, arrange, table_top
from tts_tools.compile.table.plan import Plan
from tts_tools.compile.table.things import EndlessBag, ToolTile
from tts_tools.compile.table.tools import console_spots, tile_spot, tool_tiles
from tts_tools.game.model import Game

MAX_TABLE_SIDE = 240


@dataclass(frozen=True, slots=True)
class TableLayout:
    plan: Plan
    arrangement: Arrangement
    decks: Mapping[str, list[tuple[str, EndlessBag]]]
    """For each deck to choose from, the section and the bag of each pile."""
    card_bags: tuple[EndlessBag, ...]
    library: tuple[EndlessBag, ...]
    tools: tuple[ToolTile, ...]


def lay_out_table(game: Game, plan: Plan, sheets: SheetPlan, referee: Referee) -> TableLayout:
    """Raises `ProblemError` for a table that is too large."""
    places = [(p.settings.shared, contents.place_spot(game, sheets, p)) for p in plan.places]
    own = [spot for is_shared, spot in places if not is_shared]
    shared = [spot for is_shared, spot in places if is_shared]
    decks = {deck.name: contents.deck_bags(sheets, deck, n) for n, deck in enumerate(plan.choices)}
    card_bags = tuple(contents.card_bag(game, card) for card in plan.bags)
    library, tools = contents.library_bags(game, sheets), tool_tiles(game, plan, sheets, referee)
    supply = [contents.deck_spot(name, bags) for name, bags in decks.items()]
    supply += [contents.bags_spot(bag.pile.name, [bag]) for bag in card_bags]
    workshop = [contents.bags_spot("All cards", library)]
    workshop += [*contents.sample_spots(game, sheets, plan), *map(tile_spot, tools)]
    middle = shared or supply
    if not plan.builds_decks:
        middle += workshop
        workshop = []
    middle += console_spots(game, None)
    seats = {color: own + console_spots(game, color) for color in plan.seats}
    arrangement = arrange(MatContents(game.title, seats, shared, supply, workshop))
    _check_size(game, arrangement)
    return TableLayout(plan, arrangement, decks, card_bags, library, tuple(tools))


def _check_size(game: Game, arrangement: Arrangement) -> None:
    top = table_top(arrangement)
    if max(top.width, top.depth) > MAX_TABLE_SIDE:
        message = (
            f"The table would be {top.width:.0f} by {top.depth:.0f} inches; the limit is "
            f"{MAX_TABLE_SIDE} a side. Use fewer seats, slots or deck lists, or share the "
            "places out more evenly with `row` and `lines`."
        )
        raise ProblemError(error("table-too-large", message, game.settings_file))
