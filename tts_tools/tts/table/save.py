"""Puts the whole save together."""

from collections.abc import Iterator
from functools import partial

from tts_tools.game.model import Game
from tts_tools.problems import Problem, ProblemError, error, has_errors
from tts_tools.readers.rules_text import read_rules
from tts_tools.tts.kit import Kit
from tts_tools.tts.objects import JsonObject, Pose, saved_object
from tts_tools.tts.scripts import Piece, global_script, seat_objects
from tts_tools.tts.scripts.checker import checker_object, checker_size
from tts_tools.tts.scripts.loader import loader_object, loader_size
from tts_tools.tts.table import stock
from tts_tools.tts.table.arrange import Arrangement, Contents, LaidMat, arrange
from tts_tools.tts.table.data import table_data
from tts_tools.tts.table.furniture import furniture, table_top
from tts_tools.tts.table.geometry import MAT_TOP
from tts_tools.tts.table.notebook import notebook
from tts_tools.tts.table.plan import Plan, plan_table

MAX_TABLE_SIDE = 240


def check_table(game: Game) -> list[Problem]:
    """Faults in `[table]` and in the rules for the notebook."""
    problems = list(plan_table(game).problems)
    try:
        read_rules(game)
    except ProblemError as failure:
        problems += failure.problems
    return problems


def build_table(kit: Kit) -> JsonObject:
    """The save. Raises `ProblemError` for a table that cannot be laid out."""
    game = kit.game
    plan = plan_table(game)
    if has_errors(plan.problems):
        raise ProblemError(*plan.problems)
    arrangement = arrange(_contents(kit, plan))
    _check_size(game, arrangement)
    things = [item for mat in arrangement.mats for item in _things(mat)]
    lua, xml = global_script(game, table_data(kit, plan, arrangement))
    return saved_object(furniture(kit, arrangement) + things) | {
        "SaveName": game.name,
        "GameMode": game.name,
        "GameType": "Game",
        "Tags": ["Card Games"],
        "PlayerCounts": [min(2, len(plan.seats)), len(plan.seats)],
        "PlayArea": 1.0 if table_top(arrangement).width > MAX_TABLE_SIDE / 2 else 0.5,
        "Table": "Table_None",
        "Sky": "Sky_Museum",
        "TabStates": notebook(game, plan),
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "Turns": _turns(),
        "SnapPoints": [point for mat in arrangement.mats for point in _snap_points(mat)],
        "LuaScript": lua,
        "XmlUI": xml,
    }


def _contents(kit: Kit, plan: Plan) -> Contents:
    def pieces(color: str | None) -> list[stock.Stock]:
        return stock.piece_stock(seat_objects(kit, color))

    own = [stock.place_stock(kit, place) for place in plan.places if not place.settings.shared]
    shared = [stock.place_stock(kit, place) for place in plan.places if place.settings.shared]
    supply = [stock.choice_stock(kit, deck, number) for number, deck in enumerate(plan.choices)]
    supply += [stock.bag_stock(kit, card) for card in plan.bags]
    workshop = [stock.library_stock(kit), *stock.sample_stock(kit, plan), *_tools(kit)]
    middle = shared or supply
    if not plan.builds_decks:
        middle += workshop
        workshop = []
    middle += pieces(None)
    seats = {color: own + pieces(color) for color in plan.seats}
    return Contents(kit.game.name, seats, shared, supply, workshop)


def _tools(kit: Kit) -> list[stock.Stock]:
    tools = (loader_size(kit), loader_object), (checker_size(kit), checker_object)
    return stock.piece_stock(Piece(*size, partial(make, kit)) for size, make in tools if size)


def _check_size(game: Game, arrangement: Arrangement) -> None:
    top = table_top(arrangement)
    if max(top.width, top.depth) > MAX_TABLE_SIDE:
        message = (
            f"The table would be {top.width:.0f} by {top.depth:.0f} inches; the limit is "
            f"{MAX_TABLE_SIDE} a side. Use fewer seats, slots or deck lists, or share the "
            "places out more evenly with `row` and `lines`."
        )
        raise ProblemError(error("table-too-large", message, game.settings_file))


def _things(mat: LaidMat) -> Iterator[JsonObject]:
    for item, panel in mat.panels():
        for make, slot in zip(item.makers, panel.slots, strict=False):
            x, z = mat.frame.world(slot.centre)
            yield make(Pose(x, MAT_TOP, z, mat.frame.rot))


def _snap_points(mat: LaidMat) -> Iterator[JsonObject]:
    for item, panel in mat.panels():
        if item.place is None:
            continue
        for slot in panel.slots:
            x, z = mat.frame.world(slot.centre)
            point = {"Position": {"x": x, "y": MAT_TOP, "z": z}}
            if item.turn is not None:
                point["Rotation"] = {"x": 0.0, "y": (mat.frame.rot + item.turn) % 360.0, "z": 0.0}
            yield point


def _turns() -> JsonObject:
    """The automatic order: a custom one limits hot-seat play to its colours, even when off."""
    return {
        "Enable": False,
        "Type": 0,
        "TurnOrder": [],
        "Reverse": False,
        "SkipEmpty": False,
        "DisableInteractions": False,
        "PassTurns": True,
        "TurnColor": "",
    }
