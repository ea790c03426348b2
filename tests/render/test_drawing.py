import pickle
import shutil
import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image, ImageStat

from tests.render.support import BLACK, BLUE, RED, WHITE, encoded, halves, sheet
from tts_tools.readers import load_game
from tts_tools.render import Renderer, draw, measure, print_problems

ROWS = [
    {"Name": f"Fire Imp {n}", "Type": kind, "Cost": n, "Attack": 3, "Luck": 7, "Rarity": "Rare"}
    | {"Text": "**Burn** {fire} 2.", "Flavor": "It tickles.", "Artist": "Kim", "Flying": "x"}
    for n, kind in enumerate(["Creature", "Spell", "Creature", "Creature"])
]


def test_layers_that_touch_the_edge_run_into_the_bleed_and_others_stay(look):
    layout = """background = "black"
        [layers.band]
        fill = "red"
        box = [0, 10, 20, 10]
        [layers.inside]
        fill = "blue"
        box = [1, 30, 20, 10]
        [layers.art]
        image = "a.png"
        box = [0, 60, 0, 0]
    """
    card = look(layout, {"a.png": encoded(halves())}, bleed=3)
    assert card.image.size == (330, 430)
    assert [card.at(-3, y) for y in (-3, 15, 35, 82.9)] == [BLACK, RED, BLACK, RED]
    assert (card.at(62.9, 82.9), card.at(20, 15), card.at(1, 35)) == (BLUE, BLACK, BLUE)


def test_a_border_on_the_edge_grows_outwards_in_the_bleed(look):
    card = look('[layers.a]\nborder = "red"\nborder_width = 2', bleed=3)
    assert [card.at(x, 40) for x in (-3, 1.9, 2)] == [RED, RED, WHITE]


def test_low_ink_turns_light_text_dark_and_obeys_each_layer(look):
    layout = """background = "navy"
        [layers.title]
        text = "HHH"
        box = [5, 5, 50, 20]
        fill = "black"
        color = "white"
        font_size = 40
        [layers.kept]
        fill = "red"
        box = [5, 40, 9, 9]
        low_ink = "keep"
        [layers.extra]
        fill = "blue"
        box = [20, 40, 9, 9]
        low_ink = "only"
        [layers.art]
        image = "a.png"
        box = [5, 55, 50, 20]
    """
    files = {"a.png": encoded(halves())}
    card = look(layout, files, low_ink=True)
    assert [card.at(*p) for p in [(1, 1), (50, 20), (9, 44), (24, 44), (9, 60)]] == [
        *(WHITE, WHITE, RED, BLUE, WHITE)
    ]
    assert BLACK in {color for _, color in card.image.crop((35, 35, 150, 100)).getcolors()}
    assert look(layout, files).at(24, 44) == (0, 0, 128)


def test_in_low_ink_a_number_on_an_icon_stays_readable_and_a_finished_face_stays(look):
    layout = (
        '[layers.a]\nicon = "heart"\nbox = [9, 9, 9, 9]\n[layers.b]\ntext = "1"\nbox = [9, 9, 9, 9]'
    )
    assert min(look(layout, low_ink=True).at(13.5, 14)) > 190
    files = {"a.png": encoded(halves())}
    assert look('[layers.a]\nimage = "a.png"', files, low_ink=True).at(5, 5) == RED


@pytest.mark.parametrize("link", ["https://example.com/h/1", "https://example.com/é?" + "x" * 150])
def test_a_qr_code_has_whole_pixel_modules_and_scans_from_a_jpeg(look, link, tmp_path):
    card = look('background = "navy"\n[layers.a]\nqr = "{{ url }}"\nbox = [9, 9, 37, 37]', url=link)
    picture = draw(card.scene, (585, 819))
    assert len(picture.getcolors()) == 3
    picture.save(tmp_path / "cell.jpg", quality=60)
    with Image.open(tmp_path / "cell.jpg") as cell:
        assert [code.text for code in zxingcpp.read_barcodes(cell)] == [link]


def test_a_qr_code_that_cannot_work_is_reported(look):
    layout = '[layers.a]\nqr = "{{ url }}"\nbox = [9, 9, 12, 12]'
    assert look(layout, url="x" * 200).codes == ["qr-too-small"]
    assert look(layout, url="x" * 4000).codes == ["qr-too-long"]


@pytest.mark.parametrize("name", ["trading", "landscape", "party", "prototype"])
def test_every_built_in_look_shows_every_column_and_is_safe_to_print(write, name):
    folder = write({"cards.csv": sheet(*ROWS), "game.toml": f'[look]\nface = "{name}"'})
    game = load_game(folder)
    renderer = Renderer(game)
    assert renderer.check() == []
    for side in ("hidden", "back", "face"):
        scene = renderer.scene(game.cards[1], side)
        assert print_problems(scene, 3.175) == []
    spans = (span for layer in scene.layers for span in getattr(layer.content, "spans", ()))
    shown = "".join(span.text for span in spans).lower()
    for words in (
        "fire imp 1",
        "spell",
        "attack",
        "luck",
        "7",
        "rare",
        "burn",
        "tickles",
        "flying",
    ):
        assert words in shown
    thrifty = draw(Renderer(game, low_ink=True).scene(game.cards[1]), (250, 350))
    assert ImageStat.Stat(thrifty.convert("L")).mean[0] > 232


def test_the_default_look_suits_the_columns(write):
    def kinds(text):
        game = load_game(write({"cards.csv": text}) / "cards.csv")
        return {box.kind for box in measure(Renderer(game).scene(game.cards[0])).boxes}

    assert "scenery" in kinds(sheet(*ROWS))
    assert "scenery" not in kinds("Text\nWhat is the worst thing to say at a wedding?\n")


def test_frames_differ_by_type_and_pictures_by_name(write):
    game = load_game(write({"cards.csv": sheet(*ROWS)}) / "cards.csv")
    pictures = [draw(Renderer(game).scene(card), (127, 178)) for card in game.cards]
    frames = [picture.getpixel((2, 2)) for picture in pictures]
    assert frames[0] == frames[2] != frames[1]
    assert len({picture.crop((20, 30, 100, 80)).tobytes() for picture in pictures}) == 4


def test_sorting_the_spreadsheet_changes_no_card(write):
    def keys(rows):
        game = load_game(write({"cards.csv": sheet(*rows)}) / "cards.csv")
        return {card.name: Renderer(game).scene(card).key for card in game.cards}

    assert keys(ROWS) == keys([*ROWS[1:], ROWS[0]])


def test_a_cell_gives_a_card_its_own_back(write):
    rows = [{"name": "A", "back": "b.png"}, {"name": "B", "back": ""}, {"name": "C", "back": ""}]
    game = load_game(write({"cards.csv": sheet(*rows), "b.png": encoded(halves())}) / "cards.csv")
    own, usual, same = (Renderer(game).scene(card, "back") for card in game.cards)
    assert own.key != usual.key == same.key
    assert draw(own, (50, 70)).getpixel((1, 1)) == RED


def test_a_key_follows_content_and_not_where_it_lies(look, tmp_path):
    layout = '[layers.a]\nimage = "{{ art }}"\n[layers.b]\ntext = "{{ name }}"'
    card = look(layout, {"a.png": encoded(halves())}, art="a.png", notes="one")
    moved = load_game(shutil.copytree(card.folder, tmp_path / "moved"))
    assert Renderer(moved).scene(moved.cards[0]).key == card.scene.key
    assert (
        look(layout, {"b.png": encoded(halves())}, art="b.png", notes="2").scene.key
        == card.scene.key
    )
    assert look(layout, {"a.png": encoded(halves((8, 4)))}, art="a.png").scene.key != card.scene.key


def test_a_fresh_process_draws_the_same_pixels_as_one_with_warm_caches(write, tmp_path):
    game = load_game(write({"cards.csv": sheet(*ROWS)}) / "cards.csv")
    scenes = [Renderer(game).scene(card) for card in game.cards]
    warm = [draw(scene, (293, 410), 1).tobytes() for scene in scenes * 3][-1]
    script = (
        "import pickle, sys; from tts_tools.render import draw;"
        "sys.stdout.buffer.write(draw(pickle.load(sys.stdin.buffer), (293, 410), 1).tobytes())"
    )
    command = [sys.executable, "-c", script]
    cold = subprocess.run(command, input=pickle.dumps(scenes[-1]), capture_output=True, check=True)
    assert cold.stdout == warm


def test_other_peoples_spreadsheets_fit_the_default_look(reference):
    files = [f for f in (reference / "real").iterdir() if f.suffix not in (".md", ".json")]
    codes = {problem.code for file in files for problem in Renderer(load_game(file)).check()}
    assert codes - {"missing-glyph"} == {"missing-art"}
