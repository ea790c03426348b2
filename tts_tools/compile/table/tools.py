"""The scripted things on the table: button plates, dice, the deck loader and the deck checker."""

import math
from collections.abc import Sequence
from typing import Literal

from tts_tools.base.batches import batches
from tts_tools.compile.behaviours.dice import dice_sets
from tts_tools.compile.rules import Referee
from tts_tools.compile.sheets import SheetPlan
from tts_tools.compile.table.contents import Spot, largest_card
from tts_tools.compile.table.geometry import Size, in_units
from tts_tools.compile.table.mats import Area, lay_out
from tts_tools.compile.table.plan import Plan
from tts_tools.compile.table.things import (
    DIE_ROOM,
    PLATE_SIZE,
    ButtonPlate,
    Die,
    PictureDie,
    Thing,
    ToolTile,
)
from tts_tools.game.model import MAIN_SECTION, Game
from tts_tools.game.words import Words
from tts_tools.render import Renderer

_SLOT_PLAY = 0.3
_BUTTON = (3.6, 0.8)
_BUTTONS_ACROSS = 3
_PLACES_ACROSS = 4


def console_spots(renderer: Renderer, color: str | None) -> list[Spot]:
    """What lies in front of one seat or, for None, in the middle; from left to right."""
    game = renderer.game
    given, owner = game.settings.behaviours, color or "shared"
    spots = []

    def add_plate(name: str, notes: str) -> None:
        if given.panel:
            spots.append(_spot(ButtonPlate(name, notes), PLATE_SIZE))

    if color is None:
        add_plate(game.tr("Set up"), "tts-tools:setup")
    for number, counter in enumerate(given.counters, 1):
        if counter.shared == (color is None):
            add_plate(game.tr(counter.name), f"tts-tools:counter:{owner}:{number}")
    for number, each in enumerate(dice_sets(game), 1):
        dice = each.dice
        if dice.each_seat == (color is not None):
            if dice.button:
                add_plate(
                    game.tr("Roll {dice}", dice=game.tr(dice.label)),
                    f"tts-tools:roll:{owner}:{number}",
                )
            die: Thing = Die(dice, f"tts-tools:die:{owner}:{number}")
            room = DIE_ROOM
            if each.component:
                die = PictureDie(each.component, size := renderer.size(each.component.faces[0]))
                room = max(room, 1.5 * in_units(size)[0])
            spots.append(_spot(die, (room, room), game.tr(dice.name), dice.count))
    if given.coin and color is None:
        add_plate(game.tr("Toss a coin"), "tts-tools:coin")
    return spots


def tool_tiles(game: Game, plan: Plan, sheets: SheetPlan, referee: Referee) -> list[ToolTile]:
    """The loader, if players build decks, and the checker, if there are rules."""
    tiles, card = [], largest_card(sheets, game.playing_cards)
    tr = game.tr
    formats = [tr(rules.name) for rules in referee.formats]
    if plan.builds_decks:
        listed = (section for deck in game.decks for section in deck.sections)
        sections = tuple(dict.fromkeys((*referee.sections, *listed)))
        buttons = [tr("Paste: {format}", format=f) if f else tr("Paste a list") for f in formats]
        tiles.append(_tile(tr, "loader", sections, buttons, card))
    if game.settings.has_rules:
        buttons = [tr("Check: {format}", format=f) if f else tr("Check") for f in formats]
        tiles.append(_tile(tr, "checker", referee.sections, buttons, card))
    return tiles


def tile_spot(tile: ToolTile) -> Spot:
    return _spot(tile, (tile.mat.width, tile.mat.depth))


def _tile(
    tr: Words,
    kind: Literal["checker", "loader"],
    sections: tuple[str, ...],
    buttons: Sequence[str],
    card: Size,
) -> ToolTile:
    slot = card[0] + _SLOT_PLAY, card[1] + _SLOT_PLAY
    places = [Area(tr("Deck" if name == MAIN_SECTION else name), slot, "deck") for name in sections]
    rows = batches(places, _PLACES_ACROSS)
    lines = math.ceil(len(buttons) / _BUTTONS_ACROSS)
    title = tr("Deck checker") if kind == "checker" else tr("Deck loader")
    mat = lay_out([*rows, [Area("", _BUTTON, "none", len(buttons), lines)]], title)
    return ToolTile(kind, sections, tuple(buttons), mat)


def _spot(thing: Thing, room: Size, label: str = "", count: int = 1) -> Spot:
    """Equal things, such as a set of dice, share one area."""
    width = max(room[0], min(0.22 * len(label), 3.0) / count)
    area = Area(label, (width, room[1]), "none" if label else "bare", count, math.ceil(count / 5))
    return Spot(area, (thing,) * count)
