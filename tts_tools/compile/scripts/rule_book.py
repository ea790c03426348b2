"""The deck rules as data for `lua/deck_limits.lua`."""

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile.rules import Referee
from tts_tools.compile.rules.limits import Limit


def rule_book(referee: Referee) -> dict[str, object]:
    """The cards and every format's limits. Cards are numbered from 1, in row order."""
    game = referee.game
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
