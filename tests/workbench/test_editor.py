"""Two whole jobs, done in Chromium with nothing but the editor's page."""

import io
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.readers.books import xlsx
from tests.workbench.browser import NAMES, chromium, chromium_path
from tts_tools import api
from tts_tools.render import Renderer, draw
from tts_tools.render.scene import Fill, Shape, Text

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.skipif(not chromium_path(), reason=f"none of {NAMES} is installed")
expect.set_options(timeout=60_000)

EXAMPLE = Path(__file__).parents[2] / "cards" / "ko-inc"
PIXELS = (500, 700)
TABS = {
    "Heroes": [
        ("Name", "Cost", "Text", "Hint"),
        ("Imp", 1, "Bites.", "a"),
        ("Elf", 2, "Hides.", "b"),
    ],
    "Events": [
        ("Title", "Number", "Effect"),
        ("Storm", 2, "Go."),
        ("Fair", 3, "Do."),
        ("Fog", 1, ""),
    ],
    "Coins": [("Name", "Count"), ("Gold", 4)],
    "Ideas": [("Name", "Cost", "Text"), ("Dragon", 9, "Too strong.")],
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def page(browser, tmp_path, monkeypatch):
    """A script error fails the test."""
    monkeypatch.setenv("TTS_TOOLS_GAMES", str(tmp_path / "games"))
    monkeypatch.setenv("TTS_TOOLS_TTS_DIR", str(tmp_path / "tts"))
    errors = []
    with browser.new_context(
        viewport={"width": 1100, "height": 640}, reduced_motion="reduce"
    ) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert errors == []


def saved(page, action, *arguments):
    """Does something that changes a file, and waits until it has."""
    with page.expect_response(lambda reply: reply.request.method == "POST") as answer:
        action(*arguments)
    assert answer.value.ok, answer.value.text()


def ship(page, task):
    page.click("nav >> text=Ship")
    page.click(f"#ship-{task} > .row > button")
    expect(page.locator(f"#ship-{task} .outcome")).to_have_class("outcome good")


def results(*folders):
    files = (file for folder in folders for file in folder.rglob("*") if file.is_file())
    return {file: file.read_bytes() for file in files if ".tts-tools" not in file.parts}


def assert_the_commands_give_the_same(cli, monkeypatch, game, folders, *commands):
    from_the_page = results(*folders)
    for folder in folders:
        shutil.rmtree(folder)
    monkeypatch.chdir(game)
    for command in commands:
        cli(*command.split(), "--jobs", 1)
    again = results(*folders)
    assert [
        file for file in {*again, *from_the_page} if again.get(file) != from_the_page.get(file)
    ] == []


def test_a_workbook_of_several_tabs_becomes_an_installed_mod_and_a_pdf(
    page, cli, tmp_path, monkeypatch
):
    workbook, untouched = tmp_path / "Wildwood.xlsx", xlsx(TABS)
    workbook.write_bytes(untouched)

    with api.edit(port=0) as url:
        page.goto(url)
        with page.expect_file_chooser() as chooser:
            page.click("text=Drop your workbook here")
        chooser.value.set_files(workbook)
        page.click(".question:has-text('copies') >> button:has-text('Number')")
        expect(page.locator(".question")).to_have_count(0)
        page.get_by_label("Use Ideas").uncheck()
        saved(page, page.get_by_label("Role of Hint").select_option, "flavor")
        saved(page, page.get_by_label("Size", exact=True).select_option, "mini")
        page.click(".tab >> text=Coins")
        page.get_by_label("Type", exact=True).select_option("token")
        expect(page.locator(".tab[aria-current]")).to_contain_text("1 token")
        expect(page.locator("#live img")).to_have_css("clip-path", "ellipse(50% 50%)")
        ship(page, "install")
        ship(page, "print")
        link = page.locator("#ship-print a").first.evaluate("link => link.href")
        assert page.request.get(link).body().startswith(b"%PDF")

    game = tmp_path / "games" / "Wildwood"
    cards = cli.json("cards", game)["cards"]
    assert {card["name"]: card["count"] for card in cards} == {
        "Imp": 1, "Elf": 1, "Storm": 2, "Fair": 3, "Fog": 1, "Gold": 4,
    }  # fmt: skip
    assert (api.load(game).cards[0].file, workbook.read_bytes()) == (workbook, untouched)
    assert (tmp_path / "tts" / "Saves" / "Wildwood.json").is_file()
    folders = game / "build", tmp_path / "tts"
    assert_the_commands_give_the_same(cli, monkeypatch, game, folders, "build --install", "print")


def frame_of(scene):
    """The face as an artist hands it over: no cell's text, and see-through where the art goes."""

    def over(colour):
        layers = []
        for layer in scene.layers:
            if layer.name == "art" and not isinstance(layer.content, Shape):
                plain = Shape(layer.content.outline, Fill.plain(colour))
                layers.append(type(layer)(layer.name, layer.box, plain))
            elif not isinstance(layer.content, Text) or layer.name.endswith("label"):
                layers.append(layer)
        return draw(replace(scene, layers=tuple(layers), key=f"{colour}"), PIXELS)

    frame, on_white = over((0, 0, 0, 255)), over((255, 255, 255, 255))
    alpha = ImageChops.invert(ImageChops.difference(frame, on_white).convert("L"))
    frame = Image.merge("RGBa", (*frame.split(), alpha)).convert("RGBA")
    frame.save(data := io.BytesIO(), "PNG", compress_level=1)
    return {"name": "frame.png", "mimeType": "image/png", "buffer": data.getvalue()}


def field(page, label):
    return page.locator("#panel").get_by_label(label, exact=True)


def type_in(page, label, text):
    field(page, label).fill(text)
    saved(page, field(page, label).press, "Enter")


def add(page, menu, entry, name):
    page.get_by_label(f"Add {menu}").click()
    page.click(f"#add-menu >> text='{entry}'")
    expect(field(page, "Layer name")).to_have_value(name)


def drag_corners_to(page, box):
    """From the middle of the card, the far corner first. Alt keeps them from snapping."""
    board, (left, top, width, height) = page.locator("#board").bounding_box(), box
    scale = board["width"] / 63.5
    across = [("w", left), ("e", left + width)][:: 1 if left + width / 2 < 31.75 else -1]
    down = [("n", top), ("s", top + height)][:: 1 if top + height / 2 < 44.45 else -1]
    page.keyboard.down("Alt")
    for (side, x), (end, y) in zip(across, down, strict=True):
        page.hover(f"[data-grip={end}{side}]")
        page.mouse.down()
        saved(page, page.mouse.move, board["x"] + x * scale, board["y"] + y * scale)
        page.mouse.up()
        expect(page.locator(".safe-line")).to_have_count(0)
    page.keyboard.up("Alt")


# Each column's layer in the example, and what is set on it once it is in its place.
TEXTS = {
    "name": ("name", {"Capitals": True, "right": True}),
    "spd": ("spd.value", {"Size": "20", "Colour": "#1b1230"}),
    "atk": ("atk.value", {"Size": "20"}),
    "race": ("race", {"Size": "7.5", "Colour": "#1b1230", "Capitals": True, "right": True}),
    "effect_type": ("effect_type", {"Size": "7", "Capitals": True}),
    "rarity": ("rarity", {"Size": "5", "Capitals": True}),
    "def": ("def", {"Size": "15", "Repeat": "def | split('/')", "Text": "{{ item }}"}),
    "effect": ("effect", {"Colour": "#1b1230", "center": True, "middle": True}),
}


def text_boxes(scene):
    """Of a repeated layer, the first copy's."""
    return {x.name: x.box for x in reversed(scene.layers) if isinstance(x.content, Text)}


def build_the_face(page, original):
    boxes = text_boxes(original)
    page.click("nav >> text=Draw")
    page.click("text=Start from a blank card")
    expect(page.locator("#tree > *")).to_have_count(0)
    saved(page, field(page, "Font").select_option, "Lilita One")
    type_in(page, "Colour", "white")
    page.click("summary >> text=Everything else")
    add(page, "picture", "Each card’s own art", "art")
    drag_corners_to(page, (2.6, 2.6, 58.3, 83.7))
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Add picture").click()
        page.click("text=A frame, from a file")
    chooser.value.set_files(frame_of(original))
    expect(field(page, "Layer name")).to_have_value("frame")
    for column, (layer, keys) in TEXTS.items():
        add(page, "text", column, column)
        drag_corners_to(page, boxes[layer])
        for label, value in keys.items():
            if value is True:
                saved(page, field(page, label).click)
            else:
                field(page, label).fill(value)
                saved(page, field(page, label).blur)
    saved(page, field(page, "Font").select_option, "Barlow Condensed")
    saved(page, field(page, "Shown").select_option, "effect")
    page.click("#tree >> text='def'")
    type_in(page, "Step: Across", "5.9")


def test_the_examples_face_is_built_from_its_frame_and_a_blank_layout(
    page, cli, write, monkeypatch
):
    example = api.load(EXAMPLE)
    first, art = example.cards[0], example.cards[0].fields["art"]
    original = Renderer(example).scene(first)
    rows = (EXAMPLE / "cards.csv").read_text("utf-8").splitlines()[:2]
    game = write({"cards.csv": "\n".join([*rows, ""]), art: (EXAMPLE / art).read_bytes()})

    with api.edit(game, port=0) as url:
        page.goto(f"{url}#draw")
        build_the_face(page, original)
        ship(page, "export")

    def unlikeness(picture):
        """As seen from across a table."""
        difference = ImageChops.difference(picture.reduce(10), wanted.reduce(10))
        return max(ImageStat.Stat(difference).mean)

    [exported] = (game / "build").rglob(f"*{first.name}*.png")
    built = Image.open(exported).convert("RGB").resize(PIXELS)
    wanted = draw(original, PIXELS)
    wordless = tuple(layer for layer in original.layers if not isinstance(layer.content, Text))
    assert unlikeness(built) < unlikeness(draw(replace(original, layers=wordless), PIXELS)) / 2
    made = api.load(game)
    ours, theirs = text_boxes(Renderer(made).scene(made.cards[0])), text_boxes(original)
    for column, (layer, _) in TEXTS.items():
        assert ours[column] == pytest.approx(theirs[layer], abs=0.3)
    assert_the_commands_give_the_same(cli, monkeypatch, game, [game / "build"], "export --for png")
