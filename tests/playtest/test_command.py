"""`tts-tools playtest`, on the game and the bot that the manual shows."""

import re

import pytest
from PIL import Image

from tests.playtest.manual import files_in
from tts_tools.playtest.results import Rate

BLANK = {"layouts/face.toml": 'background = "white"', "layouts/back.toml": 'background = "red"'}
ENDLESS_LABEL = "seat.click(setmetatable({}, {__tostring = function() while true do end end}))"


@pytest.fixture
def game(write):
    def with_files(**changes):
        files = {f"{name.replace('__', '/')}.lua": text for name, text in changes.items()}
        return write(BLANK | files_in("playtesting.md") | files)

    return with_files


def bot(body):
    return f"return {{ move = function(seat)\n{body}\nend }}"


def test_bots_finish_their_games_and_the_stronger_deck_wins(cli, game):
    result = cli.json("playtest", game(), "--games", 6, "--jobs", 1)
    assert (result["games"], result["finished"], result["errors"]) == (6, 6, 0)
    assert result["problems"] == []
    (details,) = result["playtests"]
    assert [(rate["label"], rate["wins"], rate["games"]) for rate in details["by_deck"]] == [
        ("Giants", 6, 6),
        ("Imps", 0, 6),
    ]
    starters = sum(each["winner"] == each["first"] for each in details["results"])
    assert [rate["wins"] for rate in details["by_order"]] == [starters, 6 - starters]
    assert details["turns"]["least"] == 5  # three giants of power 3 take 9 life
    with Image.open(details["chart"]) as chart:
        assert chart.width == 1400

    again = cli.json("playtest", game(), "--games", 1, "--seed", 3)["playtests"][0]
    assert again["results"] == details["results"][3:4]


def test_moves_set_how_long_the_monkey_plays(cli, game):
    (details,) = cli.json("playtest", game(), "--moves", 7, "--games", 1)["playtests"]
    assert (details["player"], details["results"][0]["moves"]) == ("monkey", 7)


def test_the_report_gives_rates_lengths_the_log_and_its_limits(cli, game):
    output = cli("playtest", game(), "--games", 3, "--log").stdout
    for words in ("finished 3 of 3 games", "95 % interval", "Free-text effects", " goes first."):
        assert words in output
    assert re.search(r"took \d+ to \d+ turns", output)


def test_a_script_error_gives_its_file_line_and_a_seed_that_repeats_it(cli, game):
    main = (
        'require("events").on("setup", function()\n  assert(math.random(3) > 1, "bad luck")\nend)'
    )
    folder = game(lua__main=main)
    result = cli.json("playtest", folder, "--games", 6, status=1)
    (problem,) = result["problems"]
    assert (problem["file"], problem["line"]) == (str(folder / "lua" / "main.lua"), 2)
    assert 0 < result["errors"] == 6 - result["finished"] < 6
    flags = problem["message"].split("Repeat it with ")[1].split()
    assert cli.json("playtest", folder, *flags, status=1)["errors"] == 1


def test_the_monkeys_error_is_repeated_with_as_many_moves(cli, game):
    folder = game(lua__main='require("events").on("onLoad", function() error("late") end)')
    first = cli.json("playtest", folder, "--moves", 3, "--games", 1, status=1)
    flags = first["problems"][0]["message"].split("Repeat it with ")[1].split()
    (details,) = cli.json("playtest", folder, *flags, status=1)["playtests"]
    assert (details["player"], details["results"][0]["moves"]) == ("monkey", 3)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"bot": bot('seat.click("Win")')}, 'no button that White can use called "Win"'),
        ({"bot": bot("getObjects()")}, "getObjects"),
        ({"bot": bot('local opened = _ENV["io"].open("x")')}, "nil value"),
        ({"bot": bot("for id = 1, 200 do seat.flip({id = 200 - id}) end")}, "gone|another player"),
        ({"bot": bot(ENDLESS_LABEL)}, "runs too long"),
        ({"bot": "return 1"}, "must return a table"),
        ({"bot": "return {"}, "could not load"),
        ({"lua__main": "a += 1"}, "could not load"),
        (
            {
                "lua__main": 'require("events").on("card_moved", function(card)\n'
                'if card.place == "play" then getObjectFromGUID(card.guid).clone({}) end end)'
            },
            'number of cards ".*" went from',
        ),
        (
            {
                "lua__main": 'local hint; require("panel").hint(function() return hint end)\n'
                'require("events").on("setup", function() hint = "Go" end)'
            },
            "saving and loading changed the screen",
        ),
        ({"lua__main": "local unused = function() return io.open(5) end"}, "io.open"),
    ],
)
def test_what_goes_wrong_is_an_error(cli, game, changes, words):
    (problem,) = cli.json("playtest", game(**changes), "--games", 1, status=1)["problems"]
    assert re.search(words, problem["message"])


def test_the_games_own_syntax_runs_in_a_module_and_in_a_bot(cli, game):
    dialect = r'local größe = |x| x != "\u{e9}" assert(not größe("é")) '
    folder = game(lua__main=dialect, bot=dialect + bot(""))
    problems = cli.json("playtest", folder, "--games", 1)["problems"]
    assert [problem["code"] for problem in problems] == ["game-unfinished"]


def test_a_bot_sees_no_hidden_card_and_a_stuck_game_is_a_warning(cli, game):
    looking = """
        for _, thing in ipairs(seat.things()) do
          assert(thing.type ~= "Deck" or not (thing.name or thing.card or thing.cards))
          assert(thing.type ~= "Card" or thing.name == "Sample")
        end
        assert(#seat.hand() == 2 and seat.hand()[1].card.power > 0)"""
    result = cli.json("playtest", game(bot=bot(looking)), "--games", 1)
    assert [problem["code"] for problem in result["problems"]] == ["game-unfinished"]
    assert (result["finished"], result["errors"]) == (0, 0)


def test_too_many_players_are_refused(cli, game):
    (problem,) = cli.json("playtest", game(), "--players", 3, status=1)["problems"]
    assert problem["code"] == "too-many-players"


def test_each_language_is_played_and_named(cli, write):
    cards = "name,name (de),count\nImp,Kobold,9\n"
    folder = write(BLANK | {"game.toml": 'language = "en"', "cards.csv": cards})
    result = cli.json("playtest", folder, "--lang", "all", "--games", 1, "--moves", 3)
    assert [each["language"] for each in result["playtests"]] == ["en", "de"]
    assert (result["games"], result["finished"], result["errors"]) == (2, 2, 0)


def test_a_bare_spreadsheet_gets_the_monkey(cli, write):
    folder = write({"cards.csv": "name,count\nImp,9\n", "bot.lua": "error('not this game')"})
    result = cli.json("playtest", folder / "cards.csv", "--games", 1)
    assert (result["finished"], result["playtests"][0]["player"]) == (1, "monkey")


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(5, 10, (0.2366, 0.7634)), (0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662))],
)
def test_intervals_are_wilsons(wins, games, interval):
    assert Rate("", wins, games).interval == pytest.approx(interval, abs=1e-4)
