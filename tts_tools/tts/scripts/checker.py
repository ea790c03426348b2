"""The tile that checks a deck at the table, and the rules as data for `lua/deck_limits.lua`."""

from typing import TYPE_CHECKING

from tts_tools.base.escaping import bbcode_safe
from tts_tools.game.model import Game
from tts_tools.rules import Referee
from tts_tools.rules.limits import Limit
from tts_tools.tts.objects import JsonObject, Pose
from tts_tools.tts.scripts.tool_tile import ToolTile

if TYPE_CHECKING:
    from tts_tools.tts.kit import Kit

_DESCRIPTION = "Put each part of a deck on its place and click Check. Only you see the answer."


def rule_book(game: Game) -> dict[str, object]:
    """The cards and every format's limits. Cards are numbered from 1, in row order."""
    referee = Referee(game)
    return {
        "game": bbcode_safe(game.name),
        "names": [bbcode_safe(name) for name in referee.names],
        "numbers": {game.identity(card): number for number, card in enumerate(game.cards, 1)},
        "originals": {i + 1: first + 1 for i, first in enumerate(referee.originals) if first != i},
        "formats": [
            {
                "name": bbcode_safe(rules.name),
                "sections": rules.sections,
                "limits": [_limit_data(limit, len(game.cards)) for limit in rules.limits],
            }
            for rules in referee.formats
        ],
    }


def checker_size(kit: "Kit") -> tuple[float, float] | None:
    """Width and depth in table units, or None for a game with no rules to check."""
    return _tile(kit).size if kit.game.settings.has_rules else None


def checker_object(kit: "Kit", pose: Pose) -> JsonObject:
    return _tile(kit).make(pose, _DESCRIPTION, {"rule_book": rule_book(kit.game)})


def checker_saved_objects(kit: "Kit") -> list[JsonObject]:
    """The checker for any table, or nothing for a game with no rules."""
    if not kit.game.settings.has_rules:
        return []
    return [checker_object(kit, Pose()) | {"Locked": False}]


def _tile(kit: "Kit") -> ToolTile:
    referee = Referee(kit.game)
    buttons = [f"Check: {rules.name}" if rules.name else "Check" for rules in referee.formats]
    return ToolTile(kit, "checker", referee.sections, tuple(buttons))


def _limit_data(limit: Limit, card_count: int) -> dict[str, object]:
    amounts = set(limit.cards.values())
    each = min(amounts) if len(amounts) == 1 and len(limit.cards) == card_count else None
    return {
        "name": bbcode_safe(limit.name),
        "kind": limit.kind,
        "sections": None if limit.sections is None else dict.fromkeys(limit.sections, True),
        "each": each,
        "cards": {card + 1: n for card, n in limit.cards.items()} if each is None else None,
        "values": {card + 1: [v + 1 for v in values] for card, values in limit.values.items()},
        "labels": [bbcode_safe(label) for label in limit.labels],
        "least": limit.least,
        "most": limit.most,
        "allowed": limit.allowed,
        "or_none": limit.or_none,
        "selective": limit.selective,
    }
