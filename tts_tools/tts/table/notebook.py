"""The notebook: the game's rules, a word on the table, and a private tab for each player."""

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile import Compiled
from tts_tools.compile.table.plan import Plan
from tts_tools.game.model import Game
from tts_tools.game.seats import SEAT_COLORS
from tts_tools.tts.objects import JsonObject, rgb
from tts_tools.tts.table.rules_bbcode import to_bbcode

_EVERYONE = "Grey"


def notebook(compiled: Compiled) -> JsonObject:
    game, plan = compiled.game, compiled.table.plan
    tabs = [(game.tr("This table"), _guide(game, plan), _EVERYONE)]
    if rules := compiled.rulebook:
        tabs.insert(0, (game.tr("Rules"), to_bbcode(rules.blocks), _EVERYONE))
    tabs += [(game.tr(color), "", color) for color in plan.seats]
    return {
        str(number): {
            "title": title,
            "body": body,
            "color": color,
            "visibleColor": rgb(SEAT_COLORS.get(color, (0.5, 0.5, 0.5))),
            "id": number,
        }
        for number, (title, body, color) in enumerate(tabs)
    }


def _guide(game: Game, plan: Plan) -> str:
    tr, seats = game.tr, ", ".join(map(game.tr, plan.seats))
    parts = [(tr("Seats"), tr("{seats}, each to the left of the one before.", seats=seats))]
    if plan.choices:
        choice = tr("Each deck is in an endless bag, so several players can choose the same.")
        parts.append((tr("Decks"), choice))
    if plan.builds_decks:
        how = tr(
            'Take a set from the bag "{bag}" and search it, or paste a deck list into the loader.',
            bag=tr("All cards"),
        )
        check = " " + tr("Put the deck on the checker to see whether it is legal.")
        parts.append((tr("Deck building"), how + check * game.settings.has_rules))
    texts = [f"[b]{bbcode_safe(game.title)}[/b]", bbcode_safe(game.description)]
    texts += (f"[b]{bbcode_safe(heading)}[/b]\n{bbcode_safe(text)}" for heading, text in parts)
    return "\n\n".join(filter(None, texts))
