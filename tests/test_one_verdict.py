"""Whatever is wrong with a game, every command says the same of it and makes the same cards."""

import json
import random
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image

from tts_tools.cli import main

HOST = "https://example.com/game/"
COMMANDS = {
    "validate": (),
    "build": ("--jobs", "1", "--base-url", HOST),
    "print": ("--jobs", "1"),
    "export": ("--jobs", "1", "--for", "png"),
    "package": ("--jobs", "1", "--base-url", HOST, "--allow-missing-pictures"),
}
# The one difference: a designer may try out and print a deck that is not legal yet.
REFUSE_ILLEGAL_DECKS = ("validate", "package")
WAY_OUT = " (--allow-illegal packages it anyway.)"
# Each card is one flat colour, by which it is known in a sheet, a PDF or a picture.
COLORS = {
    "Imp": (220, 40, 40),
    "Elf": (40, 180, 40),
    "Ogre": (40, 40, 220),
    "Wisp": (220, 40, 220),
    "Ghost": (40, 200, 200),
}
SETTINGS = """description = "A duel."
sheets = { cell_width = 64 }
print = { paper = "a5" }
columns = { "Mana Cost" = { type = "integer", min = 0 } }
rules = [
  { name = "Size", min = 3 },
  # rules
]
[behaviours]
counters = [{ name = "Life", start = 1, lose_at = 0 }]
actions = [{ name = "Lose", steps = [{ do = "add", counter = "Life", amount = -1 }] }]
# behaviours
[table]
seats = 2
# table
"""
FACE = """size = [25, 35]
background = "{{ tint }}"
[layers.words]
text = "{{ words }}"
box = [8, 3, 9, 4]
"""
BOT = """local bot = {}
function bot.move(seat) if seat.can("Lose") then seat.click("Lose") end end
return bot
"""


class Draft:
    """A sound game, for faults to be planted in."""

    def __init__(self, chance):
        self.chance = chance
        self.rows = {
            name: {"name": name, "count": chance.randint(1, 2), "Mana Cost": 1}
            | {"tint": "#{:02x}{:02x}{:02x}".format(*color), "foil": "", "words": "", "art": ""}
            for name, color in COLORS.items()
        }
        self.rows["Wisp"]["count"] = self.rows["Ghost"]["count"] = 0
        self.made = {"Imp", "Elf", "Ogre"}
        self.files = {
            "game.toml": SETTINGS,
            "layouts/face.toml": FACE,
            "layouts/back.toml": 'size = [25, 35]\nbackground = "black"\n',
            "decks/Main.txt": "1 Imp\n1 Elf\n1 Ogre\n",
            "bot.lua": BOT,
        }

    def cell(self, column, text):
        self.rows[self.chance.choice(["Imp", "Elf", "Ogre"])][column] = text

    def add(self, file, text):
        self.files[file] = self.files.get(file, "") + text + "\n"

    def setting(self, place, text):
        mark = f"# {place}\n"
        self.files["game.toml"] = self.files["game.toml"].replace(mark, f"{text}\n{mark}")

    def as_files(self):
        lines = [self.rows["Imp"], *(row.values() for row in self.rows.values())]
        return self.files | {"cards.csv": "".join(",".join(map(str, c)) + "\n" for c in lines)}


def deep_table(draft):
    for row in range(1, 10):
        place = f'name = "Row {row}"\nrow = {row}\nslots = 10\nlines = 10'
        draft.setting("table", f"[[table.places]]\n{place}")


def listed_with_count_0(draft):
    draft.add("decks/Main.txt", "1 Wisp")
    draft.made.add("Wisp")


def header_with_a_space(draft):
    draft.setting("rules", '{ name = "Mana", sum = "Mana Cost", max = 99 },')
    draft.setting("behaviours", 'values = { mana = "Mana Cost" }')


def false_cell(draft):
    draft.cell("foil", "false")
    draft.setting("rules", '{ name = "Both", where = "foil and foil == false", max = 0 },')


def missing_art(draft):
    draft.cell("art", "nowhere.png")
    draft.add("layouts/face.toml", '[layers.art]\nimage = "{{ art }}"\nbox = [3, 28, 4, 4]')


def too_many_pixels(draft):
    for file, text in draft.files.items():
        large = text.replace("size = [25, 35]", "size = [300, 300]")
        draft.files[file] = large.replace('paper = "a5"', 'paper = "a5", dpi = 1200')


class Fault(NamedTuple):
    plant: Callable[[Draft], None]
    level: str | None
    """What `validate` makes of it. None: it only looks like a fault."""
    sign: str = ""
    """In the problem's file or message."""


FAULTS = {
    "io.open": Fault(
        lambda d: d.add("lua/main.lua", 'function never() return io.open("x") end'), "error", "io"
    ),
    "!=": Fault(lambda d: d.add("lua/main.lua", "function odd(a) return a != 2 end"), None),
    "missing module": Fault(
        lambda d: d.add("lua/main.lua", 'require("absent")'), "error", "absent"
    ),
    "broken bot": Fault(lambda d: d.add("bot.lua", "end end"), "error", "bot.lua"),
    "deep table": Fault(deep_table, "error", "inches"),
    "cell against [columns]": Fault(lambda d: d.cell("Mana Cost", "lots"), "error", "lots"),
    "unknown card": Fault(lambda d: d.add("decks/Main.txt", "1 Nobody"), "error", "Nobody"),
    "unknown column in a rule": Fault(
        lambda d: d.setting("rules", '{ where = "speeed > 1", max = 9 },'), "error", "speeed"
    ),
    "unknown column in a behaviour": Fault(
        lambda d: d.setting("behaviours", 'card_counters = [{ name = "A", start = "atttack" }]'),
        "error",
        "atttack",
    ),
    "unknown column in a layout": Fault(
        lambda d: d.add("layouts/back.toml", '[layers.x]\ntext = "{{ mottto }}"'), "error", "mottto"
    ),
    "missing art": Fault(missing_art, "warning", "nowhere.png"),
    "too much text": Fault(lambda d: d.cell("words", "far too much " * 30), "warning", "words"),
    "too many pixels": Fault(too_many_pixels, "error", "megapixels"),
    "illegal deck": Fault(lambda d: d.add("decks/Short.txt", "1 Imp"), "error", "Short.txt"),
    "count 0 in a deck": Fault(listed_with_count_0, None),
    "header with a space": Fault(header_with_a_space, None),
    "false cell": Fault(false_cell, None),
}


def run(command, folder):
    result = CliRunner().invoke(
        main, [command, str(folder), *COMMANDS[command], "--json"], catch_exceptions=False
    )
    reply = json.loads(result.stdout)
    has_errors = any(problem["level"] == "error" for problem in reply["problems"])
    assert (result.exit_code, reply["ok"]) == (int(has_errors), not has_errors), command
    return reply


def verdict(problems, *, lenient=False):
    def level(problem):
        excused = lenient and str(problem["file"]).endswith("Short.txt")
        return "warning" if excused else problem["level"]

    return sorted(
        (level(p), p["code"], str(p["file"]), str(p["line"]), p["message"].removesuffix(WAY_OUT))
        for p in problems
    )


def tells(problem, sign):
    text = f"{Path(problem['file'] or '').name} {problem['message']}"
    return re.search(rf"(?<!\w){re.escape(sign)}(?!\w)", text)


def cards_in(picture):
    """The cards whose colour fills a good part of the picture."""
    small = picture.convert("RGB").resize((60, 60), Image.Resampling.NEAREST)
    return {
        name
        for name, color in COLORS.items()
        if sum(n for n, seen in small.getcolors(3600) if is_near(seen, color)) > 20
    }


def is_near(seen, color):
    return all(abs(a - b) < 12 for a, b in zip(seen, color, strict=True))


def cards_in_pdf(source):
    with pypdfium2.PdfDocument(source) as pdf:
        return set().union(*(cards_in(page.render(scale=0.5).to_pil()) for page in pdf))


def cards_in_pictures(files):
    found = set()
    for file in files:
        with Image.open(file) as picture:
            found |= cards_in(picture)
    return found


def cards_made(command, reply):
    """One set of names for each place in which the command shows the cards."""
    if command == "build":
        return [cards_in_pictures(f for f in reply["games"][0]["images"] if "-faces-" in f)]
    if command == "print":
        return [cards_in_pdf(reply["files"][0])]
    if command == "export":
        return [cards_in_pictures(reply["files"])]
    with zipfile.ZipFile(reply["files"][0]) as package:
        names = package.namelist()
        return [
            cards_in_pictures(package.open(name) for name in names if "-faces-" in name),
            *(cards_in_pdf(package.read(name)) for name in names if name.endswith(".pdf")),
        ]


def assert_one_verdict(write, names, chance):
    draft = Draft(chance)
    for name in names:
        FAULTS[name].plant(draft)
    folder = write(draft.as_files())
    replies = {command: run(command, folder) for command in COMMANDS}

    found = replies["validate"]["problems"]
    for name in names:
        _, level, sign = FAULTS[name]
        told = {p["level"] for p in found if tells(p, sign)}
        assert level is None or level in told, f"validate misses {name} among {names}"
    if not any(FAULTS[name].level == "error" for name in names):
        assert replies["validate"]["ok"], found

    for command in list(COMMANDS)[1:]:
        reply = replies[command]
        expected = verdict(found, lenient=command not in REFUSE_ILLEGAL_DECKS)
        assert verdict(reply["problems"]) == expected, f"{command} on {names}"
        if reply["ok"]:
            for cards in cards_made(command, reply):
                assert cards == draft.made, f"{command} on {names}"
        else:
            assert not reply.get("files") and not reply.get("games"), f"{command} on {names}"


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize("name", [name for name in FAULTS if FAULTS[name].level == "error"])
def test_each_error_stops_every_command_alike(write, name):
    assert_one_verdict(write, [name], random.Random(name))


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_faults_gets_one_verdict(write, seed):
    chance = random.Random(seed)
    assert_one_verdict(write, chance.sample(list(FAULTS), chance.randint(2, 4)), chance)


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize("seed", range(3))
def test_a_game_with_no_error_gives_the_same_cards_everywhere(write, seed):
    chance = random.Random(seed)
    harmless = [name for name in FAULTS if FAULTS[name].level != "error"]
    assert_one_verdict(write, chance.sample(harmless, [0, 2, len(harmless)][seed]), chance)


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize("other", ["io.open", "deep table"])
def test_a_missing_module_hides_no_other_error(write, other):
    assert_one_verdict(write, ["missing module", other], random.Random(0))


@pytest.mark.parametrize(("count", "warned"), [(9_999, False), (10_000, True)])
def test_a_save_of_very_many_copies_is_warned_of(cli, write, count, warned):
    folder = write({"cards.csv": f"name,count\nElf,1\nImp,{count}\n"})
    found = [p for p in cli.json("validate", folder)["problems"] if p["code"] == "many-copies"]
    assert [(p["level"], p["line"]) for p in found] == [("warning", 3)] * warned
    assert all("10,001 cards" in p["message"] and "18 MB" in p["message"] for p in found)


@pytest.mark.usefixtures("cli")
def test_a_package_holds_nothing_of_a_row_that_is_out_of_play(write):
    draft = Draft(random.Random(0))
    draft.rows = {"Ghost": draft.rows["Ghost"]} | draft.rows
    draft.rows["Ghost"]["foil"], draft.rows["Elf"]["foil"] = "spectral", "golden"
    draft.setting("rules", '{ name = "Foils", distinct = "foil", max = 1 },')
    listed_with_count_0(draft)
    with zipfile.ZipFile(run("package", write(draft.as_files()))["files"][0]) as package:
        texts = [name for name in package.namelist() if name.endswith((".json", ".txt", ".md"))]
        text = b"".join(map(package.read, texts)).lower()
    assert b"wisp" in text and b"golden" in text
    assert b"ghost" not in text and b"spectral" not in text
