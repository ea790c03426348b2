"""Each deck rule of each rulebook, just inside and just outside its limit."""

import pytest

from tests.rules.decks import example, names, take
from tests.this_computer import needs_cjk
from tts_tools import api
from tts_tools.compile.rules import Referee
from tts_tools.readers.deck_files import read_deck_files


@pytest.fixture
def broken(write):
    def messages(game, lines):
        path = write({"list.txt": "\n".join(lines)}) / "list.txt"
        [deck] = read_deck_files([path], example(game), ())
        verdict = Referee(example(game)).judge(deck)
        assert verdict.legal == (not verdict.problems)
        return [problem.message.split(" Counted:")[0] for problem in verdict.problems]

    return messages


@pytest.mark.parametrize(
    "game", [pytest.param("ko-inc", marks=needs_cjk), "kort", "elementals", "nftcg"]
)
def test_the_examples_pass_their_own_checks(game):
    assert api.validate(example(game)) == []
    assert all(Referee(example(game)).judge(deck).legal for deck in example(game).decks)


@pytest.mark.parametrize(
    ("size", "copies", "expected"),
    [
        (4, 1, ["Deck size: 4, exactly 5. Add 1."]),
        (5, 1, []),
        (5, 5, []),
        (6, 1, ["Deck size: 6, exactly 5. Remove 1."]),
    ],
)
def test_ko_inc_has_five_cards_and_no_limit_on_copies(broken, size, copies, expected):
    assert broken("ko-inc", take(names("ko-inc"), size, copies)) == expected


def kort(creatures=12, others=28, rares=0, legendaries=0):
    """Legendaries are creatures; the rares are 7 spells and attaches, and then creatures."""

    def pick(kind, rarity, count):
        return take(names("kort", kind=kind, rarity=rarity), count)

    rare_others = min(rares, 7)
    rare_creatures = rares - rare_others
    return [
        *pick("creature", "legendary", legendaries),
        *pick("creature", "rare|super rare", rare_creatures),
        *pick("creature", "common", creatures - legendaries - rare_creatures),
        *pick("spell|attach", "rare|super rare", rare_others),
        *pick("spell|attach", "common", others - rare_others),
    ]


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        ({}, []),
        ({"others": 27}, ["Deck size: 39, exactly 40. Add 1."]),
        ({"others": 29}, ["Deck size: 41, exactly 40. Remove 1."]),
        ({"creatures": 15, "others": 25}, []),
        ({"creatures": 1, "others": 39, "rares": 7}, []),
        (
            {"creatures": 16, "others": 24, "rares": 8},
            [
                "Creatures: 16, at most 15. Remove 1.",
                "Spells and attaches: 24, at least 25. Add 1.",
            ],
        ),
        ({"rares": 10}, []),
        ({"rares": 9, "legendaries": 1}, []),
        (
            {"rares": 11},
            ["Commons: 29, at least 30. Add 1.", "Rare or better: 11, at most 10. Remove 1."],
        ),
        (
            {"rares": 10, "legendaries": 1},
            ["Commons: 29, at least 30. Add 1.", "Rare or better: 11, at most 10. Remove 1."],
        ),
        ({"legendaries": 2}, ["Legendaries: 2, at most 1. Remove 1."]),
    ],
    ids=str,
)
def test_kort(broken, deck, expected):
    assert broken("kort", kort(**deck)) == expected


def test_kort_allows_no_duplicates(broken):
    lines = kort(others=27)
    assert broken("kort", [*lines, lines[0]]) == [f"Copies: 2 of {lines[0]}, at most 1. Remove 1."]


def test_kort_tokens_stay_outside_and_do_not_count_towards_the_size(broken):
    token = names("kort", kind="token")[0]
    refusal = f"Tokens: 1 card not allowed. Remove {token}."
    assert broken("kort", [*kort(), token]) == [refusal]
    assert broken("kort", [*kort(others=27), token]) == [
        "Deck size: 39, exactly 40. Add 1.",
        refusal,
    ]


def elementals(main=50, sideboard=0, aura=0):
    return [
        *take(names("elementals", kind="creature"), main, copies=4),
        "Sideboard:",
        *take(names("elementals", kind="spell"), sideboard, copies=4),
        "[aura]",
        *take(names("elementals", kind="channeler"), aura, copies=4),
    ]


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        ({}, []),
        ({"main": 96}, []),
        ({"main": 49}, ["Main deck: 49, at least 50. Add 1."]),
        ({"main": 49, "sideboard": 10, "aura": 5}, ["Main deck: 49, at least 50. Add 1."]),
        ({"sideboard": 1}, ["Sideboard: 1, none or exactly 10. Add 9, or remove all."]),
        ({"sideboard": 9}, ["Sideboard: 9, none or exactly 10. Add 1, or remove all."]),
        ({"sideboard": 10}, []),
        ({"sideboard": 11}, ["Sideboard: 11, none or exactly 10. Remove 1."]),
        ({"aura": 4}, ["Aura deck: 4, none or 5 to 10. Add 1, or remove all."]),
        ({"aura": 5}, []),
        ({"aura": 10}, []),
        ({"aura": 11}, ["Aura deck: 11, none or 5 to 10. Remove 1."]),
    ],
    ids=str,
)
def test_elementals(broken, deck, expected):
    assert broken("elementals", elementals(**deck)) == expected


def test_elementals_counts_copies_over_all_sections(broken):
    first = elementals()[0]
    expected = [f"Copies: 5 of {first}, at most 4. Remove 1."]
    assert broken("elementals", [first, *elementals()]) == expected
    assert broken("elementals", [*elementals(sideboard=9), "Sideboard:", first]) == expected


def test_elementals_aura_deck_holds_only_channelers(broken):
    spell = names("elementals", kind="spell")[0]
    assert broken("elementals", [*elementals(aura=4), spell]) == [
        f"Only channelers in the aura deck: 1 card not allowed. Remove {spell}."
    ]


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (11, ["Deck size: 11, 12 to 24. Add 1."]),
        (12, []),
        (24, []),
        (25, ["Deck size: 25, 12 to 24. Remove 1."]),
    ],
)
def test_nftcg_size(broken, size, expected):
    assert broken("nftcg", take(names("nftcg"), size)) == expected


def test_nftcg_allows_one_copy(broken):
    lines = take(names("nftcg"), 12)
    assert broken("nftcg", [*lines, lines[3]]) == [f"Copies: 2 of {lines[3]}, at most 1. Remove 1."]


@pytest.mark.parametrize(
    ("size", "expected"), [(12, []), (13, ['Equal decks: 13, but "a" has 12. Remove 1.'])]
)
def test_nftcg_decks_in_a_match_are_the_same_size(cli, write, size, expected):
    lists = {f"{n}.txt": "\n".join(take(names("nftcg"), s)) for n, s in (("a", 12), ("b", size))}
    folder = write(lists)
    assert cli.json("validate", "nftcg", folder)["ok"]
    result = cli.json("validate", "nftcg", folder, "--match", status=len(expected))
    assert [problem["message"] for problem in result["decks"][1]["problems"]] == expected
