"""The built checker says what `validate` says, word for word, on decks near every limit."""

import random
from collections import Counter

import pytest

from tests.rules.decks import example
from tests.rules.tiles import alone, heard, pile, spot
from tts_tools.compile.rules import Referee
from tts_tools.game.model import Deck, DeckEntry
from tts_tools.readers import load_game

DECKS_A_GAME = 200
DECKS_A_TABLE = 25


def near(game, limit, target, chance):
    """One of the game's decks, changed until the limit counts `target`, as (section, card)."""
    start = chance.choice(game.decks)
    cards = [(section, card) for section in start.sections for card in start.cards(section)]
    section = chance.choice(limit.sections or start.sections)
    counted = [game.cards[index] for index in limit.cards or limit.values]
    counted = [card for card in counted if card in game.cards_in_play]
    if limit.kind == "copies":
        counted = [chance.choice(counted)]
    looked_at = limit.sections or (*start.sections, section)
    inside = [each for each in cards if each[0] in looked_at and each[1] in counted]
    others = [each for each in cards if each not in inside]
    inside = chance.sample(inside, min(target, len(inside)))
    inside += [(section, card) for card in chance.choices(counted, k=target - len(inside))]
    strays = [(section, chance.choice(game.cards_in_play))] * (chance.random() < 0.2)
    return others + inside + strays


def targets(limit):
    if limit.kind in ("sum", "distinct"):
        return range(7)
    bounds = set(limit.cards.values()) if limit.kind == "copies" else {limit.least, limit.most}
    around = {bound + step for bound in bounds - {None} for step in (-1, 0, 1)}
    return sorted(count for count in around | ({0, 1} if limit.or_none else set()) if count >= 0)


def agree(game, built, format=None):
    referee, chance = Referee(game), random.Random(5)
    limits = [limit for limit in referee.rule_set(format).limits if limit.kind != "same_size"]
    cases = [(limit, target) for limit in limits for target in targets(limit)]
    seen = set()
    for number in range(DECKS_A_GAME):
        if number % DECKS_A_TABLE == 0:
            table, checker = alone(built, "checker", seed=number // DECKS_A_TABLE)
            count = len(referee.sections)
            spots = {name: spot(checker, i, count) for i, name in enumerate(referee.sections)}
        cards = near(game, *cases[number % len(cases)], chance) or [("main", game.cards_in_play[0])]
        deck = Deck("", tuple(DeckEntry(c, n, s) for (s, c), n in Counter(cards).items()))
        verdict = referee.judge(deck, format)
        piles = [
            table.spawn(pile([game.identity(card) for card in deck.cards(name)]), spots[name])
            for name in deck.sections
        ]
        label = f"Check: {format}" if format else "Check"
        heading, *said = heard(table, lambda: checker.click(label))  # noqa: B023
        assert said == [problem.message for problem in verdict.problems]
        assert heading.startswith("Legal" if verdict.legal else "Not legal")
        seen |= {(index, row.met) for index, row in enumerate(verdict.rows)}
        for each in piles:
            each.delete()
    assert len(seen) == 2 * len(limits), "some rule was never met, or never broken"


@pytest.mark.parametrize("name", ["ko-inc", "kort", "elementals", "nftcg"])
def test_the_examples(built, name):
    agree(example(name), built(name))


@pytest.mark.parametrize("format", ["Open", "Strict"])
def test_sums_distinct_values_and_formats(odd, format):
    agree(*odd, format)


def test_rows_that_are_out_of_play_change_no_verdict(cli, write):
    rows = "Ghost,0,Grey\nIMP,0,Pink\nElf,1,Green\nWisp,0,Red\nImp,1,Red\nOgre,1,Blue\n"
    rules = 'rules = [{ copies = 2 }, { distinct = "color", max = 2 }]\n'
    folder = write({"cards.csv": f"name,count,color\n{rows}", "game.toml": rules})
    built = cli.json("build", folder, "--jobs", 1, "--cell-width", 64)["games"][0]
    agree(load_game(folder), built)
