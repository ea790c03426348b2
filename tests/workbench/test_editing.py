"""What the editor's requests do to a game's files."""

import random
import re
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.this_computer import link
from tests.workbench.editing import Client
from tests.workbench.running import running
from tts_tools import api
from tts_tools.base.picture_files import PICTURE_SUFFIXES
from tts_tools.base.progress import no_progress
from tts_tools.base.resources import TEMPLATES
from tts_tools.playtest import Table
from tts_tools.readers.formats.spreadsheet import SUFFIXES
from tts_tools.render import built_in_layouts
from tts_tools.render.fonts import FONT_SUFFIXES, font_file
from tts_tools.workbench.editing.routes import MAX_UPLOAD
from tts_tools.workbench.editing.shipping import ShippingOrder, ship
from tts_tools.workbench.editing.toml_document import TomlDocument

CARDS = "Name,Cost,Text,Notes\nImp,1,Bites.,weak\nOgre,4,Stomps.,strong\n"
LAYOUT = """# My face.
size = [60, 90]

[values]
gap = 4

# The name.
[layers.title]  # big
text = "{{ name }}"
box = [5, 10, 40, 8]   # by eye

# The cost.
[layers.badge]
anchor = "bottom-right"
box = ["{{ gap }}", "10%", "0.5in", "{{ 8 if cost > 3 else 9 }}"]
padding = 1

[layers.badge.layers.number]
text = "{{ cost }}"
box = [1, 1, -1, -1]

[layers.rules]
text = "{{ text }}"
anchor = "center"
box = [0, 0, -10, 20]
"""
FACE = "layouts/face.toml"


@pytest.fixture
def edit(write, tmp_path, monkeypatch):
    monkeypatch.setenv("TTS_TOOLS_GAMES", str(tmp_path / "home"))

    def start(files=None, source=None):
        folder = source or write(
            {"cards.csv": CARDS} | ({FACE: LAYOUT} if files is None else files)
        )
        return Client(stack.enter_context(api.edit(folder, port=0))), folder

    with ExitStack() as stack:
        yield start


def changed_lines(before, after):
    return [
        new for old, new in zip(before.split("\n"), after.split("\n"), strict=True) if old != new
    ]


def test_a_move_changes_one_line_and_keeps_each_length_as_it_was_written(edit):
    page, game = edit()
    page.draw("move", "title", by=[1.5, -2, 0, 0])
    assert changed_lines(LAYOUT, (game / FACE).read_text()) == ["box = [6.5, 8, 40, 8]   # by eye"]
    for _ in range(2):
        page.draw("move", "badge", by=[-2.27, -5.5, 1.27, 1])
    assert changed_lines(LAYOUT, (game / FACE).read_text())[1:] == [
        'box = ["{{ gap + 2 }}", "20%", "0.6in", "{{ (8 if cost > 3 else 9) + 2 }}"]'
    ]


@pytest.mark.parametrize(
    "layout",
    [
        LAYOUT,
        'units = "px"\norigin = "bleed"\n[layers.a]\nfill = "red"\nbox = [100, 90, -100, "9mm"]\n',
        'units = "in"\nextends = "trading"\nsize = "tarot"\n',
        '[styles.s]\nbox = [9, 9, 20, 20]\n[layers.a]\nstyle = "s"\nfill = "red"\n',
    ],
    ids=["anchors", "pixels", "extended", "styled"],
)
def test_a_layer_goes_where_it_is_dragged(edit, layout):
    page, _ = edit({FACE: layout})
    chance = random.Random(1)
    for name in chance.choices([name for name in page.boxes() if "stats" not in name], k=6):
        before, by = page.boxes()[name], [round(chance.uniform(-1.5, 3), 1) for _ in range(4)]
        page.draw("move", name, by=by)
        wanted = [length + change for length, change in zip(before, by, strict=True)]
        assert page.boxes()[name] == pytest.approx(wanted, abs=0.04)


def test_layers_are_reordered_grouped_and_copied_with_their_comments(edit):
    page, game = edit()
    boxes = page.boxes()
    page.draw("reorder", "title", position=2)
    assert list(page.boxes()) == ["badge", "badge.number", "rules", "title"]
    assert "# The name.\n[layers.title]  # big\n" in (game / FACE).read_text()
    page.draw("group", "title", "badge")
    assert "# The name.\n[layers.group.layers.title]  # big\n" in (game / FACE).read_text()
    assert page.boxes()["group.badge.number"] == boxes["badge.number"]
    page.draw("move", "group", by=[2, 3, 0, 0])
    page.draw("ungroup", "group")
    assert page.boxes()["title"] == [7, 13, 40, 8]
    assert page.draw("copy", "badge")["selected"] == [["badge_2"]]
    page.draw("rename", "badge_2", name="my twin")
    page.draw("remove", "rules", "badge")
    assert list(page.boxes()) == ["my_twin", "my_twin.number", "title"]
    for _ in range(7):
        page.post("undo")
    assert (game / FACE).read_text() == LAYOUT
    page.post("redo")
    assert list(page.boxes())[-1] == "title"


def test_a_built_in_look_gets_a_small_layout_and_any_order(edit):
    page, game = edit({"game.toml": '[look]\nface = "trading"  # for now\n'})
    page.draw("set", "title", keys={"font_size": 11})
    assert (game / FACE).read_text() == 'extends = "trading"\n\n[layers.title]\nfont_size = 11\n'
    assert (game / "game.toml").read_text() == '[look]\nface = "face"  # for now\n'
    order = [layer["path"][0] for layer in page.draw("add", "dot", keys={"fill": "red"})["tree"]]
    chance = random.Random(2)
    for _ in range(8):
        name, position = chance.choice(order), chance.randrange(len(order))
        order.remove(name)
        order.insert(position, name)
        assert [
            x["path"][0] for x in page.draw("reorder", name, position=position)["tree"]
        ] == order


def test_a_drag_is_one_step_to_undo(edit):
    page, game = edit({"game.toml": '[look]\nface = "trading"\n'})
    left = page.boxes()["title"][0]
    for distance in (1, 2, 3):
        page.draw("move", "title", by=[distance, 0, 0, 0], gesture="one")
    assert page.boxes()["title"][0] == pytest.approx(left + 3)
    assert page.post("undo") == {"undo": False, "redo": True}
    assert not (game / FACE).exists()


def test_a_file_that_was_changed_outside_is_never_overwritten(edit):
    page, game = edit()
    seal = page.draw("move", "title", by=[1, 0, 0, 0])["seal"]
    (game / FACE).write_text(by_hand := f"{LAYOUT}# By hand.\n")
    move = {"action": "move", "layers": [["title"]], "by": [1, 0, 0, 0], "seal": seal}
    assert "changed outside" in page.post("layout", move, 422, card=0)
    assert "changed outside" in page.post("undo", status=422)
    assert (game / FACE).read_text() == by_hand


def test_a_change_that_spoils_every_card_is_taken_back(edit):
    page, game = edit()
    assert "gren" in page.draw("set", "title", keys={"color": "gren"}, status=422)
    assert "no card size" in page.say("component", "size", "huge", "cards", status=422)
    assert (game / FACE).read_text() == LAYOUT
    assert not (game / "game.toml").exists()


def test_notepads_line_ends_and_mark_are_kept(edit):
    saved = f"\ufeff{LAYOUT}".replace("\n", "\r\n").encode()
    page, game = edit({FACE: saved})
    page.draw("move", "title", by=[1, 0, 0, 0])
    assert (game / FACE).read_bytes() == saved.replace(b"[5, 10", b"[6, 10")


def test_every_layout_that_we_ship_is_held_as_it_was_typed():
    examples = Path(__file__).parents[2].glob("cards/**/*.toml")
    awkward = 'a = """\n[no]\n# x"""\n[[b]]\nc = [\n[1],\n]\n[b.d]\n[[b]] # e\n# f'
    for text in (
        awkward,
        *(f.read_text("utf-8") for f in (*examples, *built_in_layouts().values())),
    ):
        assert TomlDocument(text).text == text
    document = TomlDocument(awkward)
    document.set(("b", 1, "g"), 'say "hi"\n')
    assert tomllib.loads(document.text)["b"] == [{"c": [[1]], "d": {}}, {"g": 'say "hi"\n'}]


def test_roles_and_tabs_are_written_to_the_settings(edit, write):
    files = {"Heroes.csv": CARDS, "Coins.csv": "Name,Count\nGold,3\n", "game.toml": "# Mine.\n"}
    page, game = edit(source=write(files))
    page.say("component", "type", "token", "Coins")
    page.say("role", "Notes", "text", "Heroes")
    page.say("role", "Cost", "hidden", "Heroes")
    coins, heroes = api.load(game).components
    assert (coins.type, heroes.type) == ("token", "card")
    assert (heroes.roles.text, heroes.roles.other) == ("Notes", ("Text",))
    assert (heroes.roles.cost, heroes.roles.stats) == (None, ())
    assert [each["name"] for each in page.say("read", "Coins", False)["left_out"]] == ["Coins"]
    assert "at least one" in page.say("read", "Heroes", False, status=422)
    assert len(page.say("read", "Coins", True)["components"]) == 2
    assert (game / "game.toml").read_text().startswith("# Mine.\n")


@pytest.mark.parametrize("answer", [0, 1])
def test_either_answer_settles_a_doubtful_tab(edit, write, answer):
    icons = "Name,Icon\nAttack,sword\nDefence,shield\nHealth,heart\n"
    page, _ = edit(source=write({"Heroes.csv": CARDS, "Bits.csv": icons}))
    [asked] = page.get("settings")["questions"]
    label, value = asked["answers"][answer]
    after = page.say("answer", asked["key"], value, asked["component"])
    assert (after["questions"], len(after["components"])) == ([], 1 + label.startswith("Yes"))


def test_a_spreadsheet_stays_where_it_is_and_gets_the_same_folder_again(edit, write, monkeypatch):
    sheet = write({"Imps.csv": CARDS}, "desk") / "Imps.csv"
    page, _ = edit(source=sheet)
    page.draw("add", "dot", keys={"fill": "red"})
    folder = Path(page.get("settings")["folder"])
    assert (list(sheet.parent.iterdir()), sheet.read_text()) == ([sheet], CARDS)
    assert api.load(folder).cards[0].file == sheet
    monkeypatch.chdir(sheet.parent)
    assert page.post("start", CARDS.encode(), name="Imps.csv") == {"game": 0}
    assert page.post("start", b"Name\nElf\n", name="Imps.csv") == {"game": 1}
    assert (folder.with_name("Imps 2") / "Imps.csv").read_text() == "Name\nElf\n"
    assert "not a spreadsheet" in page.post("start", b"", 422, name="rules.docx")


def test_a_tab_of_tokens_is_taken_and_counted_as_on_the_command_line(edit, cli, tmp_path):
    workbook = Path(__file__).parents[2] / "docs" / "sample" / "Wildwood.xlsx"
    page, _ = edit(source=workbook)
    cli("new", "typed", "--from", workbook)
    games = api.load(page.get("settings")["folder"]), api.load(tmp_path / "typed")
    for game in games:
        kinds = [(each.name, each.type) for each in game.components]
        assert kinds == [("Heroes", "card"), ("Events", "card"), ("Tokens", "token")]
    what = ship(games[0], ShippingOrder("print"), no_progress).summary.partition(" on ")[0]
    assert what.endswith(" cards and 14 pieces")
    assert f"Put {what} on" in cli("print", "typed", "--jobs", 1).output


def test_uploads_are_added_inside_the_folder_and_have_a_limit(edit):
    page, game = edit({"art/a.svg": "<svg/>"})
    assert page.post("upload", b"<svg />", name="../../a.svg")["path"] == "art/a-2.svg"
    assert (game / "art/a.svg").read_text() == "<svg/>"
    assert page.post("upload", font_file("Cinzel").read_bytes(), name="f.ttf")["font"] == "Cinzel"
    assert "not a font" in page.post("upload", b"words", 422, name="g.ttf")
    assert "neither" in page.post("upload", b"", 422, name="game.toml")
    assert [file.name for file in (game / "fonts").iterdir()] == ["f.ttf"]
    too_long = {"Content-Length": str(MAX_UPLOAD + 1)}
    status, answer = page.request("POST", "upload", None, too_long, name="b.png")
    assert (status, "50 MB" in answer["problems"][0]["message"]) == (422, True)


def test_nothing_is_written_through_a_link(edit, write):
    game, elsewhere = write({"cards.csv": CARDS}), write({"keep.txt": ""}, "elsewhere")
    for name in ("art", "layouts", "build"):
        link(game / name, elsewhere)
    page, _ = edit(source=game)
    assert "link" in page.post("upload", b"<svg/>", 422, name="a.svg")
    assert "link" in page.draw("add", "dot", keys={"fill": "red"}, status=422)
    assert "link" in page.post("jobs", {"task": "print"}, 422)
    assert [file.name for file in elsewhere.iterdir()] == ["keep.txt"]


def test_a_game_that_starts_with_faults_shows_each_step_of_its_mending(edit):
    page, _ = edit({"cards.csv": "Name,Count,Cost\nImp,many,1\nOgre,2,4\n"})
    assert page.say("role", "Cost", "stat", "cards")["components"][0]["roles"]["Cost"] == "stat"


def test_the_push_button_reaches_the_running_game(write, tts):
    ports = f"[push]\ngame_port = {tts.port}\nreply_port = {tts.reply_port}\n"
    settings = f'name = "Pushed"\n[sheets]\ncell_width = 64\n{ports}'
    files = {"cards.csv": CARDS, FACE: LAYOUT, "game.toml": settings}
    game = write(files)
    installed = ship(api.load(game), ShippingOrder("install"), no_progress)
    tts.table = Table.load(installed.files[0])
    write({FACE: LAYOUT.replace("[5, 10", "[9, 10")})
    game = game.rename(game.with_name("moved"))
    pushed = ship(api.load(game), ShippingOrder("push"), no_progress)
    assert pushed.summary.startswith("Replaced")
    assert [problem.code for problem in pushed.problems] == ["taken-over"]


def test_only_the_page_with_the_secret_can_write(write):
    game = write({"cards.csv": CARDS})
    with running("edit", game, "--port", 0, "--no-open") as command:
        page = Client(command.result()["url"])
        assert page.request("POST", "undo")[0] == 200
        assert page.request("POST", "undo", secret="")[0] == 403
        assert page.request("GET", "start", secret="é")[0] == 403
        assert page.request("POST", "undo", None, {"Origin": "https://example.com"})[0] == 403
    with api.preview(game, port=0) as url:
        assert Client(url).request("POST", "undo")[0] == 404
    assert [file.name for file in game.iterdir()] == ["cards.csv"]


def test_the_page_takes_every_kind_of_file_that_the_tool_reads():
    script = (TEMPLATES / "workbench" / "edit" / "files.js").read_text("utf-8")
    lists = re.findall(r'const ([A-Z]+) =\s+"(.*)"', script)
    assert {name: tuple(text.split(",")) for name, text in lists} == {
        "SPREADSHEETS": SUFFIXES,
        "PICTURES": PICTURE_SUFFIXES,
        "FONTS": FONT_SUFFIXES,
    }
