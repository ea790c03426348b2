"""The deck rules as data for `lua/deck_limits.lua`."""

from tts_tools.base.escaping import bbcode_safe
from tts_tools.compile.rules import Referee
from tts_tools.compile.rules.limits import Limit


def card_numbers(referee: Referee) -> dict[int, int]:
    """Lua's number for each index in `game.cards`: from 1, in row order.

    Players can read scripts, so a row that is out of play has none, unless it gives its name to
    a later row that is in play.
    """
    in_play = {card.id for card in referee.game.playing_cards}
    rows = {row for row, card in enumerate(referee.game.cards) if card.id in in_play}
    rows |= {referee.originals[row] for row in rows}
    return {row: number for number, row in enumerate(sorted(rows), 1)}


def rule_book(referee: Referee) -> dict[str, object]:
    """The cards in play, and every format's limits."""
    game, numbers = referee.game, card_numbers(referee)
    in_play = {card.id for card in game.playing_cards}
    playing = {row: n for row, n in numbers.items() if game.cards[row].id in in_play}
    by_id = {game.cards[row].id: n for row, n in playing.items()}
    known = game.cards_by_identity().items()
    return {
        "game": bbcode_safe(game.title),
        "names": [bbcode_safe(referee.names[row]) for row in numbers],
        "numbers": {game.identity(game.cards[row]): n for row, n in playing.items()},
        "former_numbers": {
            identity: by_id[card.id]
            for identity, card in known
            if card.id in by_id and identity != game.identity(card)
        },
        "originals": {
            n: numbers[first]
            for row, n in playing.items()
            if (first := referee.originals[row]) != row
        },
        "formats": [
            {
                "name": bbcode_safe(game.tr(rules.name)),
                "sections": rules.sections,
                "limits": [_limit_data(limit, playing) for limit in rules.limits],
            }
            for rules in referee.formats
        ],
    }


def _limit_data(limit: Limit, numbers: dict[int, int]) -> dict[str, object]:
    cards = {n: limit.cards[row] for row, n in numbers.items() if row in limit.cards}
    amounts = set(cards.values())
    each = min(amounts) if len(amounts) == 1 and len(cards) == len(numbers) else None
    values = {n: limit.values[row] for row, n in numbers.items() if row in limit.values}
    used = sorted({value for some in values.values() for value in some})
    labels = {value: number for number, value in enumerate(used, 1)}
    return {
        "name": bbcode_safe(limit.name),
        "kind": limit.kind,
        "sections": None if limit.sections is None else dict.fromkeys(limit.sections, True),
        "each": each,
        "cards": cards if each is None else None,
        "values": {card: [labels[value] for value in some] for card, some in values.items()},
        "labels": [bbcode_safe(limit.labels[value]) for value in labels],
        "least": limit.least,
        "most": limit.most,
        "allowed": limit.allowed,
        "or_none": limit.or_none,
        "selective": limit.selective,
    }
