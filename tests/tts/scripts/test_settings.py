"""Mistakes in `[behaviours]` and in a game's own Lua."""

import pytest

from tts_tools.playtest import Table

CARDS = "name,cost,def\nImp,2,9/7\n"


def problems(cli, write, behaviours, files=None, status=1):
    game = write({"cards.csv": CARDS, "game.toml": f"[behaviours]\n{behaviours}"} | (files or {}))
    return cli.json("validate", game, status=status)["problems"]


def test_every_mistake_is_named_at_once_with_its_line(cli, write):
    lines = {
        'hp_rotation = { column = "deff" }': 'no column "deff". Did you mean "def"?',
        'dice = [{ color = "rde" }]': '"rde" is not a colour',
        'counters = [{ name = "Coins" }, { name = "coins" }]': 'Two are called "coins"',
        'card_counters = [{ name = "A", start = "cots" }]': 'Did you mean "cost"?',
        'setup.steps = [{ do = "shuffle", place = "Dek" }]': 'Did you mean "deck"?',
        'setup.first = "script"': "lua/main.lua, but there is none",
        'turns.start = [{ do = "add", counter = "Coins" }]': 'The step "add" needs `amount`',
        'turns.end = [{ do = "draw", amount = 2 }]': "has no use for `amount`",
        'actions = [{ name = "A", pay = { Coins = "cost" } }]': "no card here to read",
        'ending = { most = "Coins" }': "Say when the game ends",
    }
    found = {p["line"]: p["message"] for p in problems(cli, write, "\n".join(lines))}
    assert sorted(found) == list(range(2, len(lines) + 2))
    for line, expected in enumerate(lines.values(), 2):
        assert expected in found[line]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('steps = [{ do = "flip" }]', '"flip" turns over the card of an action that is `on`'),
        ("face_down = true", "`face_down` is for a card's action"),
        ('on = "hand", to = "play", face_down = true', "A card in hand has no side up"),
    ],
)
def test_only_a_card_on_the_table_has_sides(cli, write, keys, expected):
    (problem,) = problems(cli, write, f'actions = [{{ name = "A", {keys} }}]')
    assert expected in problem["message"]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("2005-09-07", "made a date of it"), ("9/8/7/6/5", "4 values at most"), ("9/x", "9/7/5")],
)
def test_hp_values_that_cannot_be_read_are_blamed_on_their_row(cli, write, cell, expected):
    cards = {"cards.csv": f"{CARDS}Spell,1,\nOgre,3,{cell}\n"}
    found = problems(cli, write, 'hp_rotation = { column = "DEF" }', cards)
    (problem,) = [each for each in found if each["code"] == "hp-values"]
    assert problem["line"] == 4
    assert expected in problem["message"]


@pytest.mark.parametrize(
    ("files", "code", "line"),
    [
        ({"main": '\nrequire("pile")'}, "lua-missing-module", 2),
        ({"main": 'require("a")', "a": '\n\nrequire("main")'}, "lua-require-loop", 3),
        ({"main": "", "dice": ""}, "lua-name", None),
        ({"main": '\nfunction onSave() return "" end'}, "lua-on-save", 2),
    ],
)
def test_faults_in_a_games_own_lua(cli, write, files, code, line):
    found = problems(cli, write, "", {f"lua/{name}.lua": text for name, text in files.items()})
    assert (code, line) in [(problem["code"], problem["line"]) for problem in found]


def test_a_games_own_template_replaces_the_built_in_one(cli, write):
    files = {"cards.csv": CARDS, "game.toml": '[behaviours]\nhp_rotation = { column = "def" }'}
    template = "templates/scripts/hp_rotation.lua.j2"
    game = write(files | {template: "\n{{ card.name | lua"})
    (problem,) = cli.json("validate", game, status=1)["problems"]
    assert (problem["code"], problem["line"]) == ("script-template", 2)
    write({template: "print({{ card.name | lua }})"})
    saved = cli.json("build", game, "--jobs", 1)["games"][0]["objects"][0]
    assert Table.load(saved).chat == ["Imp"]


def test_lua_that_would_never_run_gets_a_warning(cli, write):
    (problem,) = problems(cli, write, "", {"lua/game.lua": "return 1"}, status=0)
    assert problem["code"] == "lua-unused"


def test_one_of_three_players_is_put_out_with_no_reason_given(cli, write):
    main = 'require("events").on("setup", function() require("match").eliminate("Red") end)'
    settings = "[sheets]\ncell_width = 40\n[table]\nseats = 3"
    game = write({"cards.csv": CARDS, "game.toml": settings, "lua/main.lua": main})
    table = Table.load(cli.json("build", game)["games"][0]["save"])
    table.click("Set up")
    assert "Red is out." in table.chat
