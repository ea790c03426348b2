"""Part of a game, as a product of its own."""

import json
from pathlib import Path

import pytest

from tts_tools import api
from tts_tools.base.problems import ProblemError
from tts_tools.compile import compile_game
from tts_tools.game.selection import select_part, selection_name

GAME = {
    "cards.csv": "name,count,set\nAnt,2,base\nBee,1,base\nYeti,3,frost\nWolf,0,frost\n",
    "decks/bugs.txt": "2 Ant\n1 Bee\n",
    "decks/mixed.txt": "1 Ant\n2 Wolf\n",
    "rules.md": "# Base rules\n",
    "bot.lua": "error('needs the Ant')\n",
    "layouts/plain.toml": '[layers.name]\ntext = "{{ name }}"\nbox = [2, 2, 16, 8]\n',
    "game.toml": """name = "Bugs"
[look]
size = [20, 30]
face = "plain"
back = "plain"
[sheets]
cell_width = 64
[[rules]]
min = 3
[[table.places]]
name = "Nest"
deck = "mixed"
[[selections]]
name = "Frost"
where = "set == 'frost'"
[[selections]]
name = "Base"
where = "set == 'base'"
playable = true
""",
}


def identities(file):
    def walk(objects):
        for item in objects:
            yield from [item["GMNotes"]] if item["Name"].startswith("Card") else ()
            yield from walk(item.get("ContainedObjects", ()))

    return sorted(walk(json.loads(Path(file).read_bytes())["ObjectStates"]))


def test_an_expansion_is_built_and_installed_beside_the_whole_game(cli, write, tmp_path):
    game, tts = write(GAME), tmp_path / "tts"
    (tts / "Saves").mkdir(parents=True)
    (whole,) = cli.json("build", game, "--tts-dir", tts)["games"]
    before = {file: Path(file).read_bytes() for file in [whole["save"], *whole["installed"]]}
    result = cli.json("build", game, "--selection", "frost", "--tts-dir", tts)
    (part,) = result["games"]
    assert (part["name"], result["problems"]) == ("Bugs (Frost)", [])
    assert identities(*part["objects"]) == ["Bugs/Wolf"] * 2 + ["Bugs/Yeti"] * 3
    assert set(identities(part["save"])) == {"Bugs/Wolf", "Bugs/Yeti"}
    assert before == {file: Path(file).read_bytes() for file in before}
    assert Path(part["installed"][0]).name == "Bugs (Frost).json"


def test_an_expansion_is_packaged_without_the_games_bot_and_rulebook(cli, write):
    files = [Path(f) for f in cli.json("package", write(GAME), "--selection", "Frost")["files"]]
    assert files[0].name.endswith("-part-frost-workshop.zip")
    assert len([file for file in files if file.suffix == ".pdf"]) == 1
    steps = next(file for file in files if file.name == "HOW-TO-UPLOAD.txt").read_text("utf-8")
    assert 'package GAME --selection "Frost"\n' in steps


def test_a_playable_selection_keeps_the_table_and_only_whole_decks(write):
    game = api.load(write(GAME))
    whole, base = compile_game(game), compile_game(select_part(game, "Base"))
    assert [deck.name for deck in base.game.decks] == ["bugs"]
    assert [p.code for p in base.problems if p not in whole.problems] == ["place-left-empty"]
    assert base.scripts.config["cards"] == whole.scripts.config["cards"]
    assert base.rules_text == whole.rules_text


def test_a_chosen_card_looks_as_it_does_in_the_whole_game():
    game = api.load("kort")
    card = game.cards_in_play[-1]
    part = compile_game(select_part(game, where=f"name == {card.name!r}"))
    assert part.game.cards_in_play == (card,)
    assert part.renderer.scene(card).key == compile_game(game).renderer.scene(card).key
    assert not part.problems


def test_no_print_replaces_another(cli, write):
    choices = [[], ["--card", "Ant"], ["--card", "Bee"], ["--deck", "bugs"]]
    choices += [["--where", "count > 1"], ["--where", "count < 2"], ["--selection", "Frost"]]
    game = write(GAME | {"rules.md": ""})
    assert len({cli.json("print", game, *c)["files"][0] for c in choices}) == len(choices)
    names = [["a", "b"], ["a+b"], ["a b"], ["a?b"], ["x" * 50], ["x" * 51]]
    assert len({selection_name(deck=chosen) for chosen in names}) == len(names)


@pytest.mark.parametrize(
    ("choice", "said"),
    [
        ({"selection": "Frots"}, 'Did you mean "Frost"'),
        ({"components": ["Coins"]}, 'no component "Coins"'),
        ({"where": "sett == 'x'"}, 'no column "sett"'),
        ({"where": "set == 'x'"}, "No row"),
        ({"selection": "Frost", "where": "set == 'base'"}, "No row"),
    ],
)
def test_a_faulty_choice_is_explained(write, tmp_path, choice, said):
    with pytest.raises(ProblemError) as failure:
        api.build(api.load(write(GAME)), tmp_path / "out", **choice)
    assert said in failure.value.problems[-1].message
