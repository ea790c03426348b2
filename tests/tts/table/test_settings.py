"""Faults in `[table]`, and the rules in the notebook."""

import pytest

from tests.tts.table.survey import Survey
from tts_tools import api
from tts_tools.compile import compile_game
from tts_tools.tts.table.rules_bbcode import to_bbcode

CARDS = "name,kind,count\nA,x,1\nB,x,1\nC,x,1\nD,token,0\n"
FAULTY = """[table]
color = "gren"
rules = "rulez.md"
[[table.places]]
name = "Market"
slots = 2
starts_with = "kind == 'x'"
[[table.places]]
name = "market "
size = "taro"
deck = "nope"
[[table.places]]
name = "Side"
section = "sidebord"
starts_with = "knd == 'x'"
[[table.bags]]
where = "kind == 'token'"
"""


def test_every_fault_is_named_at_once_with_its_line(cli, write):
    problems = cli.json("validate", write({"cards.csv": CARDS, "game.toml": FAULTY}), status=1)
    found = {p["line"]: (p["level"], p["message"]) for p in problems["problems"]}
    expected = {
        2: ("error", 'Did you mean "green"?'),
        3: ("error", '"rulez.md" is not a file'),
        6: ("error", "Set slots = 3"),
        9: ("error", "Two places are called"),
        10: ("error", 'Did you mean "tarot"?'),
        11: ("error", 'There is no deck "nope"'),
        14: ("warning", 'No deck list has a section "sidebord"'),
        15: ("error", 'Did you mean "kind"?'),
        17: ("warning", "only cards whose count is 0"),
    }
    for line, (level, words) in expected.items():
        assert found[line][0] == level
        assert words in found[line][1]


def test_rules_from_outside_the_folder_are_not_published(cli, write):
    write({"diary.md": "private"}, folder=".")
    game = write({"cards.csv": CARDS, "game.toml": '[table]\nrules = "../diary.md"'})
    (problem,) = cli.json("build", game, status=1)["problems"]
    assert "outside the game's folder" in problem["message"]


@pytest.mark.parametrize("command", ["validate", "build"])
def test_a_table_past_the_limit_is_refused(cli, write, command):
    places = "".join(f'[[table.places]]\nname = "P{n}"\nslots = 10\n' for n in range(3))
    game = write({"cards.csv": CARDS, "game.toml": f"[table]\nseats = 10\n{places}"})
    (problem,) = cli.json(command, game, status=1)["problems"]
    assert problem["line"] == 6
    assert "over 60 cards wide" in problem["message"]


def test_the_rules_are_in_the_notebook_for_everyone(cli, write):
    rules = "# Règles\n\nRoll **two** dice.".encode("cp1252")
    game = write({"cards.csv": CARDS, "game.toml": "", "Rules.md": rules})
    tab = Survey(cli.json("build", game)["games"][0]).save["TabStates"]["0"]
    assert (tab["title"], tab["color"]) == ("Rules", "Grey")
    assert tab["body"] == "[u][b]Règles[/b][/u]\n\nRoll [b]two[/b] dice."


@pytest.mark.parametrize(
    ("markdown", "bbcode"),
    [
        ("### Turn\none\ntwo *it* ~~no~~ `x`", "[b]Turn[/b]\n\none two [i]it[/i] [s]no[/s] x"),
        ("- a\n  - b\n- c\n\n3. d\n4. e", "• a\n    • b\n• c\n\n3. d\n4. e"),
        ("| A | B |\n|---|---|\n| 1 | 2 |", "[b]A  |  B[/b]\n1  |  2"),
        ("[site](https://example.com) [up](#top)", "site (https://example.com) up"),
        ("Pay [Coins], not [b] or [facade] or \\[-\\]", "Pay [Coins], not (b) or (facade) or (-)"),
        ("[`b`] &#91;i&#93; \ufdd0u\ufdd1", "(b) (i) u"),
        ("<!-- to do -->\n\nPay <cost><br>now", "Pay <cost>\nnow"),
        ("---\ntitle: Rules\n---\nPlay.", "Play."),
        pytest.param(
            "*" * 5000 + "x[b]x" + "*" * 5000, "*" * 5000 + "x(b)x" + "*" * 5000, id="deep"
        ),
        ("> 2 * 3 * 4\n\n    [u]\n", "    2 * 3 * 4\n\n    (u)"),
    ],
)
def test_markdown_becomes_bbcode_and_text_stays_text(write, markdown, bbcode):
    game = api.load(write({"cards.csv": CARDS, "game.toml": "", "rules.md": markdown}))
    assert to_bbcode(compile_game(game).rulebook.blocks) == bbcode


def test_a_table_of_huge_cards_is_refused_when_it_is_built(cli, write):
    settings = '[table]\nseats = 10\nplaces = [{ name = "P", slots = 9, size = [300, 300] }]'
    game = write({"cards.csv": CARDS, "game.toml": settings})
    (problem,) = cli.json("build", game, status=1)["problems"]
    assert problem["code"] == "table-too-large"
