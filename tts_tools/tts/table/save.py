"""Puts the whole save together."""

from collections.abc import Iterator

from tts_tools.compile.table.arrange import LaidMat, table_top
from tts_tools.compile.table.geometry import MAT_TOP
from tts_tools.compile.table.layout import MAX_TABLE_SIDE
from tts_tools.tts.card_objects import CardObjects
from tts_tools.tts.mat_objects import standing_object
from tts_tools.tts.objects import JsonObject, saved_object, snap_point
from tts_tools.tts.table.furniture import furniture
from tts_tools.tts.table.notebook import notebook


def build_table(cards: CardObjects) -> JsonObject:
    game, compiled = cards.game, cards.compiled
    plan, arrangement = compiled.table.plan, compiled.table.arrangement
    things = [standing_object(cards, each) for each in compiled.table.standing()]
    return saved_object(furniture(cards, arrangement) + things) | {
        "SaveName": game.title,
        "GameMode": game.title,
        "GameType": "Game",
        "Tags": ["Card Games" if game.playing_cards == game.rows_in_play else "Board Games"],
        "PlayerCounts": [min(2, len(plan.seats)), len(plan.seats)],
        "PlayArea": 1.0 if table_top(arrangement).width > MAX_TABLE_SIDE / 2 else 0.5,
        "Table": "Table_None",
        "Sky": "Sky_Museum",
        "TabStates": notebook(compiled),
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "Turns": _turns(),
        "SnapPoints": [point for mat in arrangement.mats for point in _snap_points(mat)],
        "LuaScript": compiled.scripts.table,
        "XmlUI": compiled.scripts.panel,
    }


def _snap_points(mat: LaidMat) -> Iterator[JsonObject]:
    for item, panel in mat.panels():
        if item.place is None:
            continue
        for slot in panel.slots:
            x, z = mat.frame.world(slot.centre)
            yield snap_point(
                x, MAT_TOP, z, None if item.turn is None else mat.frame.rot + item.turn
            )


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
