"""No English is left in a fully translated example, and one bot plays every edition."""

import csv
import json
import re
import shutil
from xml.etree import ElementTree

import pytest

from tts_tools import api
from tts_tools.base.resources import example_games
from tts_tools.compile.checks.translation import check_translation
from tts_tools.game.editions import in_language
from tts_tools.luatools.bundle import game_modules
from tts_tools.playtest import Table, play
from tts_tools.publish.changes.notes import first_notes
from tts_tools.publish.changes.snapshots import snapshot
from tts_tools.publish.package import texts
from tts_tools.publish.shown_cells import shown_cells
from tts_tools.render import Renderer
from tts_tools.render.scene import Text
from tts_tools.tts.objects import walk

CODE = re.compile(r"(\{\{.*?\}\}|\{%.*?%\}|\{[^{}]*\}|<[^<>]*>)", re.DOTALL)
CHOICE = re.compile(r"((?:\{\{|\belse|\bor|~)\s*')([^']*)")
CYRILLIC = {start + n: 0x430 + n for start in (ord("a"), ord("A")) for n in range(26)}
NOT_WORDS = re.compile(r"\[/?\w+\]|tts-tools|https?://\S+")


def pseudo(text):
    parts = CODE.split(text)
    parts[::2] = [part.translate(CYRILLIC) for part in parts[::2]]
    parts[1::2] = [CHOICE.sub(lambda c: c[1] + pseudo(c[2]), part) for part in parts[1::2]]
    return "".join(parts)


def translated(name, tmp_path):
    folder = shutil.copytree(example_games()[name], tmp_path / name)
    file = api.translate(api.load(folder), "qps", csv=True).file
    with file.open(encoding="utf-8-sig", newline="") as stream:
        head, *rows = csv.reader(stream)
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([head, *([*row[:3], pseudo(row[2])] for row in rows)])
    (folder / "rules.qps.md").write_text("# правила", encoding="utf-8")
    return api.load(folder, lang="qps").with_settings("sheets", {"cell_width": 32})


def on_cards_and_mats(compiled):
    renderer = compiled.renderer
    for card in compiled.game.cards_in_play:
        for side in renderer.sides(card):
            contents = (layer.content for layer in renderer.scene(card, side).layers)
            yield from ("".join(s.text for s in c.spans) for c in contents if isinstance(c, Text))
    table = compiled.table
    for mat in (*(laid.mat for laid in table.arrangement.mats), *(t.mat for t in table.tools)):
        yield from (mat.title, *(panel.area.label for panel in mat.panels))


def in_files(built):
    for file in (built.save, *built.objects, *built.tools):
        root = json.loads(file.read_bytes())
        yield from (root["SaveName"], file.stem.removesuffix("(qps)"))
        yield from (tab[key] for tab in root["TabStates"].values() for key in ("title", "body"))
        for item in walk(root["ObjectStates"]):
            yield from (item["Nickname"], item["Description"])
            yield from (str(side["Value"]) for side in item.get("RotationValues", ()))
        for element in ElementTree.fromstring(f"<all>{root['XmlUI']}</all>").iter():
            yield from (element.get("text", ""), element.get("tooltip", ""))


def at_the_table(built):
    [outcome] = play(built.save, built.compiled, log=True).outcomes
    assert outcome.finished and not outcome.faults
    yield from (re.sub(r"^\(to \w+\)", "", line) for line in outcome.chat)
    table = Table.load(built.save)
    for act in (lambda: table.click("Set up"), *[lambda: table.monkey(40)] * 4):
        act()
        yield from (*table.ui.texts("White"), *table.hotkeys)
        yield from (label for thing in table.find_all() for label in (*thing.buttons, *thing.menu))


def on_the_workshop(built):
    game, renderer = built.game, built.compiled.renderer
    now = snapshot(game, renderer, shown_cells(renderer))
    yield from (texts.description(built, []), first_notes(game, now).as_bbcode())


@pytest.mark.parametrize("name", example_games())
def test_no_english_is_left(name, tmp_path):
    built = api.build(translated(name, tmp_path), tmp_path / "build")
    assert [p.message for p in built.problems if "transl" in p.code] == []
    seen = {*on_cards_and_mats(built.compiled), *in_files(built), *at_the_table(built)}
    seen |= {*on_the_workshop(built)}
    assert len(seen) > 100
    assert sorted(t for t in seen if re.search("[A-Za-z]{2}", NOT_WORDS.sub("", t))) == []


def test_ko_inc_is_whole_and_a_bot_that_reads_english_plays_the_same_game_in_korean(
    built, tmp_path
):
    english = api.load("ko-inc")
    assert english.languages == ("en", "de", "ko")
    for code in ("de", "ko"):
        edition = in_language(english, code)
        assert check_translation(Renderer(edition), game_modules(edition.folder)) == []
    korean = api.load("ko-inc", lang="ko").with_settings("sheets", {"cell_width": 32})
    [theirs] = play(api.build(korean, tmp_path).save, korean).outcomes
    [ours] = play(built("ko-inc")["save"], english).outcomes
    assert theirs.finished and "승리" in "".join(theirs.chat)
    assert (theirs.winner, theirs.moves, theirs.decks) == (ours.winner, ours.moves, ours.decks)
