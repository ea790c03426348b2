"""Writes `fixtures/`. It was run once, with release 0.1.0 installed, and shows how they were made.

    python tests/released/record.py

Never run it to make a test pass: the fixtures are what that release wrote, and users still have.
"""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import openpyxl

import tts_tools

# After the release is imported, so that only the tests come from this checkout.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.conftest import Cli
from tests.released import observing
from tests.released.observing import EXAMPLES, FIXTURES, GAMES, HOST, SMALL
from tests.workbench.running import running
from tts_tools import playtest
from tts_tools.cli import main

RELEASE = Path(tts_tools.__file__).parents[1]
TINY = {
    "cards.csv": "name,count,power\nImp,6,1\nGiant,6,3\nÉlan,2,2\nGhost,0,0\n",
    "decks/Imps.txt": "6 Imp\n2 Élan\n",
    "decks/Giants.txt": "6 Giant\n2 Élan\n",
    "layouts/face.toml": (
        'size = [25, 35]\n[layers.name]\ntext = "{{ name }} {{ power }}"\nbox = [2, 2, -2, 12]\n'
    ),
    "layouts/back.toml": 'size = [25, 35]\nbackground = "navy"\n',
    "game.toml": """name = "Tiny"
version = "1.0"
description = "A duel."
[print]
paper = "a4"
[[rules]]
name = "Deck size"
exactly = 8
[behaviours]
counters = [{ name = "Life", start = 9, lose_at = 0 }]
setup = { steps = [{ do = "draw", count = 2 }] }
turns = { end = [{ do = "draw" }] }
[[behaviours.actions]]
name = "Strike"
on = "hand"
to = "play"
steps = [{ do = "add", who = "others", counter = "Life", amount = "-power" }]
""",
    "bot.lua": """local bot = {}
function bot.move(seat)
  if not seat.sees(seat.color .. "'s turn") then return end
  seat.count_turn()
  local field = seat.places.play
  seat.move(seat.hand()[1], field.slots[#seat.at(field) % #field.slots + 1])
  seat.click("End turn")
end
return bot
""",
    "lua/main.lua": """local counters, turns = require("counters"), require("turns")
local weather = require("state").slice("weather", function() return { storms = 0 } end)
require("events").on("turn_end", function() weather.storms = weather.storms + 1 end)
function standing()
  return string.format("%s, round %d, %d storms, life %d to %d", turns.seat(), turns.round(),
    weather.storms, counters.get("White", "Life"), counters.get("Green", "Life"))
end
""",
}
PYTHON_NAMES = {
    "tts_tools": "load validate build print_cards Game Card Deck Problem ProblemError",
    "api": "load validate build print_cards",
    "playtest": "Table Thing ScriptError ImpossibleActionError",
    "lint": "lint_folder",
    "Game": "name folder columns cards decks problems",
    "Card": "name count fields file line",
    "Deck": "name file sections cards",
    "built": "save objects tools images table_picture cards problems",
    "printed": "files pages copies problems",
    "Table": """load empty errors objects find find_all at hand slot chat chat_for leaks turn state
        hotkeys menu dialog external_messages card_counts fingerprint ui click enter hotkey numpad
        choose answer say end_turn spawn sit stand change_seat advance settle rig_dice monkey save
        reload autosave rewind save_and_play run send_message""",
    "Table.ui": "text attribute texts buttons",
    "Thing": """name notes description memo tags type guid locked alive hand position rotation spin
        face_down value quantity cards buttons menu inputs ui state json click choose type_in
        type_number enter move pick_up drop to_hand take draw flip turn shuffle roll delete edit""",
}
PICTURED = {
    "elementals": ["Ember Imp", "Riptide"],
    "ko-inc": ["Loan Shark", "Red Tape"],
    "kort": ["Ashmane Lion", "Blood Moon", "Oaken Shield"],
    "nftcg": ["Lucky Duck", "King Croak"],
}
# These work only in an object's script, where the stored wrappers require them.
NOT_FOR_GLOBAL = ("deck_checker", "deck_loader", "tool_tile")
cli = Cli()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def make_games(home):
    for name in EXAMPLES:
        shutil.copytree(RELEASE / "cards" / name, home / name)
    shutil.copytree(RELEASE / "templates/scripts", home / "wrappers")
    cli("new", home / "starter")
    book = openpyxl.Workbook()
    book.active.title = "Cards"
    for row in (
        ["Fjord Traders"],
        [],
        ["Card Name", "Qty", "Type", "Mana Cost", "Rules Text"],
        ["Skáld", 2, "Crew", 1, "Draw a card."],
        ["Longship", 3, "Ship", 4.5, "Carries **two**."],
        ["Longship", 1, "Ship", 5, "The same name twice."],
        [1066, 1, "Event", 0, None],
        ["Kraken", 0, "Event", 9, "Cut for now."],
    ):
        book.active.append(row)
    book.save("Fjord Traders.xlsx")
    cli("new", home / "workbook", "--from", "Fjord Traders.xlsx")
    for name, text in TINY.items():
        write(home / "tiny" / name, text)
    for name in (*GAMES, "tiny"):
        first = cli.json("cards", home / name)["cards"][0]["name"]
        write(home / "short" / name / "Short.txt", f"1 {first}\n")
    write(home / "short/workbook/Short.txt", "1 Skáld\n1 No Such Card\n")


def keep_outputs(home):
    """A build folder that has seen every command, less its large files, and a lock file."""
    one = (home / "tiny", "--jobs", 1, "-o", home / "stored")
    cli("print", *one)
    cli("export", *one, "--for", "png")
    package = Path(cli.json("package", *one, "--base-url", HOST)["files"][0])
    save = cli.json("build", *one, "--base-url", HOST)["games"][0]["save"]
    cli("adopt", *one[:3], observing.upload_all(save, Path("uploaded.json")))
    (home / "tiny/images.lock").rename(home / "images.lock")
    with zipfile.ZipFile(package) as whole, zipfile.ZipFile(home / "package.zip", "w") as part:
        for entry in whole.infolist():
            if entry.file_size < 4000 and "licences" not in entry.filename:
                part.writestr(entry, whole.read(entry))
    shutil.rmtree(home / "stored/tiny/workshop/licences")
    for file in list((home / "stored").rglob("*.*")):
        if file.is_file() and file.stat().st_size > 16_000:
            file.unlink()


def play(home, name, turns):
    """Saves a game in progress, and the first deck as a saved object."""
    built = cli.json("build", home / name, *SMALL, "--base-url", HOST)["games"][0]
    table = playtest.Table.load(built["save"])
    decks = [label for label in table.ui.buttons("White") if label.startswith("Deck: ")]
    for color, deck in zip(("White", "Green"), decks, strict=False):
        table.click(deck, by=color)
    table.click("Set up", by="White")
    turns(table)
    write(home / "played" / f"{name}.json", json.dumps(table.save()))
    shutil.copy(built["objects"][0], home / "played" / f"{name} deck.json")
    return table


def three_strikes(table):
    for number in range(3):
        color = table.run("return standing()").split(",")[0]
        table.hand(color)[0].move(table.slot(color, "Play", number + 1), by=color)
        table.click("End turn", by=color)


def one_hit(table):
    card = table.hand("White")[0]
    card.move(table.slot("White", "Row", 1), by="White")
    card.flip(by="White")
    card.click("Hit", by="White")


def store(home):
    with zipfile.ZipFile(FIXTURES / "stored.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(home.rglob("*")):
            name = file.relative_to(home)
            if file.is_file() and "art" not in name.parts:
                assert home.parent.name.encode() not in file.read_bytes(), name
                entry = zipfile.ZipInfo(name.as_posix())
                archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)


def observe(home):
    facts = {"flags": observing.flags(main), "games": {}, "pictures": PICTURED}
    for name in GAMES:
        built = cli.json("build", home / name, *SMALL)["games"][0]
        facts["games"][name] = observing.cards_and_verdicts(cli, home / name)
        facts["games"][name]["built"] = observing.built_decks(built)
    for name, cards in PICTURED.items():
        for number, picture in enumerate(observing.thumbnails(cli, home / name, cards)):
            picture.save(
                FIXTURES / f"{name}-{number}.jpg", quality=88, subsampling=0, optimize=True
            )
    with running("preview", home / "tiny", "--port", 0, "--no-open") as command:
        started = command.result()
        facts["routes"] = observing.preview_routes(started["url"])
    facts["python"] = {}
    for owner, value in observing.python_objects(home / "tiny").items():
        members = {name: getattr(value, name) for name in PYTHON_NAMES[owner].split()}
        facts["python"][owner] = {
            name: observing.parameters(m) if callable(m) and not isinstance(m, type) else None
            for name, m in members.items()
        }
    facts["json"] = observing.json_shapes(cli, home / "tiny")
    modules = sorted(file.stem for file in (RELEASE / "lua").glob("*.lua"))
    loadable = [name for name in (*modules, "config") if name not in NOT_FOR_GLOBAL]
    facts["lua"] = observing.lua_exports(cli, home / "starter", loadable)
    return facts


def record(home):
    make_games(home)
    keep_outputs(home)
    standing = play(home, "tiny", three_strikes).run("return standing()")
    play(home, "ko-inc", one_hit)
    store(home)
    facts = observe(home) | {"standing": standing}
    write(FIXTURES / "facts.json", json.dumps(facts, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(TTS_TOOLS_CACHE=f"{scratch}/cache", TTS_TOOLS_DEBUG="1")
        os.chdir(scratch)
        record(Path(scratch, "home"))
        os.chdir(RELEASE)
