"""A program written against the release keeps working. Anything may be added."""

import shutil

import pytest

import tts_tools
from tests.released import observing
from tests.workbench.running import running
from tts_tools import playtest
from tts_tools.cli import main


def missing(recorded, present):
    lost = {key: sorted(set(was) - set(present.get(key, ()))) for key, was in recorded.items()}
    return {key: names for key, names in lost.items() if names}


def test_every_flag_is_still_taken(facts):
    present = observing.flags(main)
    assert not missing(facts["flags"], present)
    for command, flags in facts["flags"].items():
        for flag, now in present[command].items():
            was = flags.get(flag, {"required": False})
            assert now["required"] <= was["required"], (command, flag)
            kept = {key: value for key, value in was.items() if key != "required"}
            assert kept.items() <= now.items(), (command, flag)


def test_every_json_key_is_still_given(cli, home, facts):
    assert not missing(facts["json"], observing.json_shapes(cli, home / "tiny"))


def test_the_preview_answers_every_route(home, facts):
    with running("preview", home / "tiny", "--port", 0, "--no-open") as command:
        assert not missing(facts["routes"], observing.preview_routes(command.result()["url"]))


def test_python_names_take_the_same_arguments(cli, home, facts):
    objects = observing.python_objects(home / "tiny")
    for owner, members in facts["python"].items():
        for name, recorded in members.items():
            member = getattr(objects[owner], name)
            if recorded is not None:
                assert_takes(observing.parameters(member), recorded, f"{owner}.{name}")


def assert_takes(present, recorded, function):
    def positional(parameters):
        return [name for name, kind, _ in parameters if kind.startswith("POSITIONAL")]

    assert positional(present)[: len(positional(recorded))] == positional(recorded), function
    was, now = (
        {name: default for name, kind, default in parameters if not kind.startswith("VAR")}
        for parameters in (recorded, present)
    )
    assert was.keys() <= now.keys(), function
    for name, default in now.items():
        if name not in was or was[name] == "...":
            assert default is not None, f"{function} demands {name}"
        elif was[name] is not None:
            assert default == was[name], f"{function} has another default for {name}"


def test_python_keywords_and_errors_mean_the_same(cli, home, write):
    sheet = write({"cards.csv": "x\ntitle;n;Red\nImp;2;1\n"}) / "cards.csv"
    game = tts_tools.load(
        sheet,
        tab=None,
        encoding="utf-8",
        delimiter=";",
        header_row=2,
        name_column="title",
        count_column="n",
        deck_columns=["Red"],
        date_columns=[],
        offline=True,
    )
    assert [(card.name, card.count, card.line) for card in game.cards] == [("Imp", 2, 3)]
    assert [deck.name for deck in game.decks] == ["Red"]
    with pytest.raises(AttributeError):
        game.name = "another"

    (home / "tiny/decks/Imps.txt").write_text("1 Imp\n")
    [problem] = tts_tools.validate(tts_tools.load(home / "tiny"))
    assert isinstance(problem, tts_tools.Problem)
    assert (problem.level, problem.file) == ("error", home / "tiny/decks/Imps.txt")
    assert problem.code and problem.message and hasattr(problem, "line")
    with pytest.raises(tts_tools.ProblemError) as raised:
        tts_tools.load(home / "absent.csv")
    assert raised.value.problems

    table = playtest.Table.empty(
        "function onLoad() nothing() end",
        seed=1,
        seated=["White"],
        strict=False,
        quirks={"hands_lag": False},
    )
    assert len(table.errors) == 1


def test_a_game_finds_every_lua_module_and_function(cli, home, facts):
    assert not missing(facts["lua"], observing.lua_exports(cli, home / "starter", facts["lua"]))


def test_a_games_copies_of_the_script_wrappers_still_work(cli, home):
    shutil.copytree(home / "wrappers", home / "ko-inc/templates/scripts")
    built = cli.json("build", observing.lend_art(home / "ko-inc"), *observing.SMALL)["games"][0]
    for tool in built["tools"]:
        assert playtest.Table.load(tool).objects[0].buttons, tool
    table = playtest.Table.load(built["save"])
    for color in ("White", "Green"):
        table.click("Deck: Start-up", by=color)
    table.click("Set up", by="White")
    assert len(table.hand("White")) == 5
