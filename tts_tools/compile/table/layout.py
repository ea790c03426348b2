"""The table as it will lie: every mat, and every thing on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tts_tools.base.problems import ProblemError, error
from tts_tools.compile.rules import Referee
from tts_tools.compile.sheets import SheetPlan
from tts_tools.compile.table import contents
from tts_tools.compile.table.arrange import Arrangement, MatContents, arrange, table_top
from tts_tools.compile.table.contents import Spot
from tts_tools.compile.table.mats import Area
from tts_tools.compile.table.piece_spots import PieceSpots
from tts_tools.compile.table.pieces import spread
from tts_tools.compile.table.plan import Plan
from tts_tools.compile.table.things import (
    RULEBOOK_ROOM,
    EndlessBag,
    Rulebook,
    SparePieces,
    Thing,
    ToolTile,
)
from tts_tools.compile.table.tools import console_spots, tile_spot, tool_tiles
from tts_tools.game.model import Card, Game
from tts_tools.render import Renderer

MAX_TABLE_SIDE = 240


@dataclass(frozen=True, slots=True)
class Placed:
    """A thing, and the point of the surface that it stands on."""

    thing: Thing
    x: float
    y: float
    z: float
    rot: int


@dataclass(frozen=True, slots=True)
class TableLayout:
    plan: Plan
    arrangement: Arrangement
    decks: Mapping[str, list[tuple[str, EndlessBag]]]
    """For each deck to choose from, the section and the bag of each pile."""
    card_bags: Mapping[Card, EndlessBag]
    library: tuple[EndlessBag, ...]
    tools: tuple[ToolTile, ...]

    def standing(self) -> Iterator[Placed]:
        for mat in self.arrangement.surfaces:
            for spot, panel in mat.panels():
                for thing, slot in zip(spot.things, panel.slots, strict=False):
                    for part, right, nearer in spread(thing):
                        x, z = mat.frame.world((slot.centre[0] + right, slot.centre[1] + nearer))
                        yield Placed(part, x, mat.top, z, mat.frame.rot)


def lay_out_table(
    renderer: Renderer, plan: Plan, sheets: SheetPlan, referee: Referee, has_rules_text: bool
) -> TableLayout:
    """Raises `ProblemError` for a table that is too large, or a place that misses its board."""
    game, spots = renderer.game, PieceSpots(renderer, sheets, plan)
    on_mats = [place for place in plan.places if not place.boards]
    own = [place for place in on_mats if not place.settings.shared]
    in_middle = [spots.place(place, None) for place in on_mats if place.settings.shared]
    supply = [s for s in in_middle if s.place and s.place.index is None and s.place.for_pieces]
    shared = [spot for spot in in_middle if all(spot is not each for each in supply)]
    decks = {
        deck.name: contents.deck_bags(game.tr, sheets, deck, n)
        for n, deck in enumerate(plan.choices)
    }
    card_bags = {row: contents.card_bag(game, row) for row in plan.bags if not game.is_piece(row)}
    library, tools = contents.library_bags(game, sheets), tool_tiles(game, plan, sheets, referee)
    supply += [contents.deck_spot(game.tr(name), bags) for name, bags in decks.items()]
    supply += [contents.bags_spot(bag.pile.name, [bag]) for bag in card_bags.values()]
    supply += [spots.endless_bag(row) for row in plan.bags if game.is_piece(row)]
    boards = spots.boards(None)
    free_room = spots.free_room(bool(boards))
    middle = shared or supply
    aside = supply if boards or free_room else middle
    has_pieces = any(place.pieces for place in plan.places) and game.settings.behaviours.panel
    spares: list[Thing] = [SparePieces()] if has_pieces else []
    samples, workshop = contents.sample_spots(game, sheets, plan), []
    if plan.builds_decks:
        workshop = [contents.bags_spot(game.tr("All cards"), library)] if library else []
        workshop += [*samples, *map(tile_spot, tools)]
    else:
        spares = [*library, *spares]
    aside += [contents.bags_spot(game.tr("Spares"), spares)] if spares else []
    aside += [] if plan.builds_decks else samples
    if has_rules_text and game.settings.table.rulebook:
        aside.append(Spot(Area(game.tr("Rules"), RULEBOOK_ROOM, "none"), (Rulebook(),)))
    middle += console_spots(renderer, None)
    seats = {
        color: [spots.place(place, color) for place in own]
        + spots.boards(color)
        + console_spots(renderer, color)
        for color in plan.seats
    }
    arrangement = arrange(
        MatContents(
            game.title, seats, shared, supply, workshop, game.tr("Deck building"), boards, free_room
        )
    )
    _check_size(game, arrangement)
    return TableLayout(plan, arrangement, decks, card_bags, library, tuple(tools))


def _check_size(game: Game, arrangement: Arrangement) -> None:
    top = table_top(arrangement)
    if max(top.width, top.depth) > MAX_TABLE_SIDE:
        message = (
            f"The table would be {top.width:.0f} by {top.depth:.0f} inches; the limit is "
            f"{MAX_TABLE_SIDE} a side. Use fewer seats, slots, boards or deck lists, or share the "
            "places out more evenly with `row` and `lines`."
        )
        raise ProblemError(error("table-too-large", message, game.settings_file))
