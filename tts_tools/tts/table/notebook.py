"""The notebook: the game's rules, a word on the table, and a private tab for each player."""

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile import Compiled
from tts_tools.compile.table.plan import Plan
from tts_tools.compile.table.seats import SEAT_COLORS
from tts_tools.game.model import Game
from tts_tools.tts.objects import JsonObject

_EVERYONE = "Grey"


def notebook(compiled: Compiled) -> JsonObject:
    game, plan = compiled.game, compiled.table.plan
    tabs = [("This table", _guide(game, plan), _EVERYONE)]
    if rules := compiled.rules_text:
        from tts_tools.tts.table.markdown import to_bbcode

        tabs.insert(0, ("Rules", to_bbcode(rules), _EVERYONE))
    tabs += [(color, "", color) for color in plan.seats]
    return {
        str(number): {
            "title": title,
            "body": body,
            "color": color,
            "visibleColor": dict(zip("rgb", SEAT_COLORS.get(color, (0.5,) * 3), strict=True)),
            "id": number,
        }
        for number, (title, body, color) in enumerate(tabs)
    }


def _guide(game: Game, plan: Plan) -> str:
    parts = [f"[b]{bbcode_safe(game.title)}[/b]", bbcode_safe(game.settings.description)]
    parts.append(f"[b]Seats[/b]\n{', '.join(plan.seats)}, each to the left of the one before.")
    if plan.choices:
        parts.append(
            "[b]Decks[/b]\nEach deck is in an endless bag, so several players can choose the same."
        )
    if plan.builds_decks:
        check = " Put the deck on the checker to see whether it is legal." * game.settings.has_rules
        parts.append(
            '[b]Deck building[/b]\nTake a set from the bag "All cards" and search it, or paste a '
            f"deck list into the loader.{check}"
        )
    return "\n\n".join(part for part in parts if part)
