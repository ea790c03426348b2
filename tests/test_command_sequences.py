"""In whatever order commands are run, none spoils what another has made."""

import json
import random
from pathlib import Path

import pytest

from tests.swatches import local_path

HOST = "https://example.com/game/"
GAME = {
    "cards.csv": "name,count,power\nImp,2,1\nElf,2,2\nOgre,1,3\n",
    "decks/Small.txt": "2 Imp\n2 Elf\n",
    "decks/Big.txt": "2 Elf\n1 Ogre\n",
    "layouts/face.toml": (
        'size = [25, 35]\n[layers.title]\ntext = "{{ name }} {{ power }}"\nbox = [4, 4, -4, 12]\n'
    ),
    "layouts/back.toml": 'size = [25, 35]\nbackground = "navy"\n',
    "game.toml": """description = "A duel."
sheets = { cell_width = 64 }
print = { paper = "a5" }
[behaviours]
counters = [{ name = "Life", start = 1, lose_at = 0 }]
actions = [{ name = "Lose", steps = [{ do = "add", counter = "Life", amount = -1 }] }]
""",
    "bot.lua": (
        'return { move = function(seat) if seat.can("Lose") then seat.click("Lose") end end }'
    ),
}
# Each call, with its job. A call may replace only what the same job made.
CALLS = {
    "build": "build",
    f"build --base-url {HOST}": "build",
    "build --image-format png --grid 2x2": "build",
    "build --install --tts-dir tabletop": "build",
    f"upload --folder site --base-url {HOST}": "build",
    "print": "print",
    "print --style duplex": "print duplex",
    "print --deck Big": "print a deck",
    "print --card Imp": "print a card",
    "print --changed": "print changes",
    "export --for png": "export",
    "export --for png --card Elf": "export a card",
    "export --for png --deck Big": "export a deck",
    "package": "package",
    "package --base-url https://example.org/other/": "package",
    "playtest --games 1": "playtest",
    "validate": "validate",
}
SEEDS, EDIT_EVERY = 3, 4


def contents(files):
    return {Path(file): Path(file).read_bytes() for file in files}


def files_in(folder):
    return [file for file in Path(folder).absolute().rglob("*") if file.is_file()]


def named_files(value):
    """Every file that a command's JSON names, its problems apart."""
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in ("problems", "decks")]
    if isinstance(value, list):
        return [file for item in value for file in named_files(item)]
    is_file = isinstance(value, str) and Path(value).is_absolute() and Path(value).is_file()
    return [Path(value)] if is_file else []


def local_pictures(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from local_pictures(item)
    elif isinstance(value, str) and value.startswith("file:"):
        yield local_path(value)


def results_of(call, reply):
    """What the call made, by job. What is installed or uploaded has a life of its own."""
    installed = files_in("tabletop")
    made = {CALLS[call]: [file for file in named_files(reply) if file not in installed]}
    if "--install" in call:
        made["install"] = installed
    if call.startswith("upload"):
        made[f"upload of {len(files_in('site'))}"] = files_in("site")
    return {job: contents(files) for job, files in made.items()}


def assert_whole(files, story):
    for file, data in files.items():
        assert file.is_file(), f"{file.name} is gone after {story}"
        assert file.read_bytes() == data, f"{file.name} is changed after {story}"
        if file.suffix == ".json":
            for picture in local_pictures(json.loads(data)):
                assert picture.is_file(), f"{file.name} has lost {picture.name} after {story}"


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_command_spoils_the_output_of_another(cli, write, seed):
    chance, folder = random.Random(seed), write(GAME)
    Path("tabletop/Saves").mkdir(parents=True)
    kept, story = {"the game": contents(files_in(folder))}, []
    for call in chance.sample(list(CALLS), len(CALLS)):
        if chance.randrange(EDIT_EVERY) == 0:
            story.append("an edit")
            write({"cards.csv": GAME["cards.csv"].replace("Elf,2,2", f"Elf,2,{len(story) + 2}")})
            kept["the game"] = contents(files_in(folder))
        story.append(call)
        command, *flags = call.split()
        jobs = () if command == "validate" else ("--jobs", 1)
        made = results_of(call, cli.json(command, folder, *flags, *jobs))
        kept |= made
        for files in kept.values():
            assert_whole(files, story)


def test_renaming_a_layer_leaves_nothing_to_reprint(cli, write):
    folder = write(GAME)
    assert cli.json("print", folder, "--jobs", 1)["files"]
    write({"layouts/face.toml": GAME["layouts/face.toml"].replace("title", "heading")})
    assert not cli.json("print", folder, "--jobs", 1, "--changed")["files"]
    write({"cards.csv": GAME["cards.csv"].replace("Elf,2,2", "Elf,2,9")})
    assert cli.json("print", folder, "--jobs", 1, "--changed")["files"]


def test_each_choice_of_cards_is_exported_to_its_own_folder(cli, write):
    folder = write(GAME | {"cards.csv": GAME["cards.csv"] + "Elf+Imp,1,1\nA/B,1,1\nA:B,1,1\n"})

    def exported(*cards):
        flags = [word for card in cards for word in ("--card", card)]
        reply = cli.json("export", folder, "--for", "png", "--jobs", 1, *flags)
        return Path(reply["files"][0]).parent.name

    whole, elf, both = exported(), exported("Elf"), exported("Imp", "Elf")
    assert (whole, elf[:8], both[:12]) == ("png", "png-elf-", "png-elf-imp-")
    assert exported("elf", "imp") == both
    assert len({exported("Elf+Imp"), exported("A/B"), exported("A:B"), elf, both}) == 5
