"""The page, driven in Chromium."""

import http.server
import io
import math
import re
import threading
from contextlib import ExitStack

import pytest
from PIL import Image

from tests.workbench.browser import NAMES, chromium, chromium_path
from tts_tools.readers import ReadOptions
from tts_tools.workbench.server import serving

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.skipif(not chromium_path(), reason=f"none of {NAMES} is installed")
expect.set_options(timeout=30_000)

HOSTILE = "<img src=x onerror=window.hacked=1>"
CARDS = f"""name,count,type,cost,paint
Imp,4,Beast,1,red
Ogre,2,Beast,10,green
Zap,3,Spell,2,blue
{HOSTILE},1,<b>Trap</b>,2,gray
"""
LAYOUT = """size = [60, 90]
background = "{{ paint }}"
[layers.title]
text = "{{ name }}"
box = [5, 10, 50, 8]
"""
FILES = {
    "cards.csv": CARDS,
    "layouts/face.toml": LAYOUT,
    "layouts/back.toml": 'background = "black"\n',
}
CENTRE = """image => {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(image, image.naturalWidth / 2, image.naturalHeight / 2, 1, 1, 0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3).map(v => +(v > 100)).join("");
}"""
RED, BLUE, YELLOW, BLACK = "100", "001", "110", "000"


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page(viewport={"width": 1100, "height": 700}, reduced_motion="reduce")


@pytest.fixture
def show(tab):
    """Opens games in the browser. A script error fails the test."""
    errors = []

    def note(error):
        errors.append(error)

    def open_page(*games):
        tab.goto(stack.enter_context(serving(games, ReadOptions(), 0)))
        return tab

    tab.on("pageerror", note)
    with ExitStack() as stack:
        yield open_page
        tab.goto("about:blank")
    tab.remove_listener("pageerror", note)
    assert errors == []


def tile(page, name):
    return page.locator(".tile", has_text=name)


def await_colour(locator, colour):
    image = locator.element_handle()
    check = f"image => image.naturalWidth && ({CENTRE})(image) == '{colour}'"
    for _ in range(600):
        if image.evaluate(check):
            return
        locator.page.wait_for_timeout(50)
    pytest.fail(f"the picture is {image.evaluate(CENTRE)}, not {colour}")


def png(colour):
    data = io.BytesIO()
    Image.new("RGB", (20, 30), colour).save(data, "PNG")
    return data.getvalue()


def test_search_filter_sort_deck_and_backs(show, write):
    cards = CARDS.replace("Beast,10", 'Beast,"1,000"')
    page = show(write(FILES | {"cards.csv": cards, "decks/Rush.txt": "7 Imp\n1 Zap\n"}))
    names = page.locator(".tile .name")
    page.select_option("#sort", "cost")
    expect(names).to_have_text(["Imp", "Zap", HOSTILE, "Ogre"])
    page.click("#filters .chip:has-text('Beast')")
    expect(names).to_have_text(["Imp", "Ogre"])
    page.fill("#search", "GREEN")
    expect(names).to_have_text(["Ogre"])
    page.fill("#search", "nothing like it")
    page.click("#clear-all")
    page.select_option("#deck", "Rush")
    expect(page.locator(".tile .caption")).to_have_text(["Imp×7", "Zap"])
    await_colour(tile(page, "Zap").locator("img"), BLUE)
    page.click("#sides [value=back]")
    await_colour(tile(page, "Zap").locator("img"), BLACK)


def test_a_card_opens_by_keyboard_with_its_row_and_guides(show, write):
    page = show(write(FILES))
    expect(page.locator(".tile")).to_have_count(4)
    for key in ("/", "ArrowDown", "ArrowRight", "Enter", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#row dd")).to_have_text(["Zap", "3", "Spell", "2", "blue"])
    expect(page.locator("#detail-place")).to_have_text("cards.csv, row 4")
    await_colour(page.locator("#large"), BLUE)
    page.keyboard.press("g")
    expect(page.locator("#guides :is(.bleed, .cut, .safe)")).to_have_count(3)

    box = page.locator("#canvas").bounding_box()
    scale = box["width"] / (60 + 2 * 3.175)
    page.mouse.move(box["x"] + 23.175 * scale, box["y"] + 15.175 * scale)
    near = r"x (19\.9|20\.[01])\s+y (11\.9|12\.[01]) mm title\s+\[5, 10, 50, 8\]"
    expect(page.locator("#pointer")).to_have_text(re.compile(near))
    page.keyboard.press("Shift+ArrowDown")
    expect(page.locator("#pointer")).to_contain_text("y 13.0 mm")
    page.keyboard.press("Escape")
    expect(tile(page, "Zap")).to_be_focused()


def test_a_save_redraws_only_that_card_and_keeps_the_scroll(show, write):
    rows = "name,paint\n" + "".join(f"No {number}.,red\n" for number in range(400))
    game = write(FILES | {"cards.csv": rows})
    page = show(game)
    last = tile(page, "No 399.")
    tile(page, "No 119.").scroll_into_view_if_needed()
    tile(page, "No 120.").press("End")
    await_colour(last.locator("img"), RED)
    assert page.locator(".tile img[src]").count() < 100
    scrolled, neighbour = page.evaluate("scrollY"), tile(page, "No 398.").locator("img")
    await_colour(neighbour, RED)
    source = neighbour.get_attribute("src")

    (game / "cards.csv").write_text(rows.replace("399.,red", "399.,yellow"), "utf-8")
    await_colour(last.locator("img"), YELLOW)
    assert page.evaluate("scrollY") == scrolled > 0
    assert neighbour.get_attribute("src") == source


def test_a_missing_picture_stands_on_its_card_until_it_comes(show, write):
    layout = '[layers.art]\nimage = "art/{{ name }}.png"\n'
    files = {"cards.csv": "name\nImp\nZap\n", "art/Imp.png": png("red")}
    game = write(files | {"layouts/face.toml": layout})
    page = show(game)
    expect(tile(page, "Zap").first.locator(".flag")).to_contain_text("was not found")
    expect(page.locator(".flag:visible")).to_have_count(1)
    for colour, seen in (("blue", BLUE), ("yellow", YELLOW)):
        (game / "art/Zap.png").write_bytes(png(colour))
        await_colour(page.locator(".tile img").nth(1), seen)
    expect(page.locator(".flag:visible")).to_have_count(0)


def test_a_broken_file_shows_over_the_last_good_cards_and_recovers(show, write):
    game = write(FILES)
    page = show(game)
    imp = tile(page, "Imp").locator("img")
    await_colour(imp, RED)
    cut_off = [("cards.csv", text) for text in ("", CARDS[:54], f'{CARDS[:52]}"Bea')]
    for file, spoilt in (("layouts/face.toml", LAYOUT[:-4]), *cut_off):
        (game / file).write_text(spoilt, "utf-8")
        expect(page.locator("#broken")).to_contain_text(file)
        expect(page.locator(".tile")).to_have_count(4)
        await_colour(imp, RED)
        (game / file).write_text(FILES[file], "utf-8")
        expect(page.locator("#broken")).to_be_hidden()
    (game / "cards.csv").write_text(CARDS.replace(",red", ",yellow"), "utf-8")
    await_colour(imp, YELLOW)


def test_filters_focus_and_the_open_card_outlive_a_save_and_a_reload(show, write):
    def rows(first):
        costs = [first, 5, 5, *range(6, 19)]
        return "name,cost,paint\n" + "".join(f"No {n}.,{c},red\n" for n, c in enumerate(costs))

    game = write(FILES | {"cards.csv": rows(5)})
    page = show(game)
    names, chip = page.locator(".tile .name"), page.locator("#filters .chip[name='5']")
    chip.click()
    # One more value than a column of ticks may have.
    (game / "cards.csv").write_text(rows(40), "utf-8")
    expect(names).to_have_text(["No 1.", "No 2."])
    expect(chip).to_be_focused()
    tile(page, "No 2.").click()
    page.reload()
    expect(page.locator("#detail-name")).to_have_text("No 2.")
    page.go_back()
    expect(page.locator("#detail")).to_be_hidden()
    expect(names).to_have_text(["No 1.", "No 2."])
    page.click("nav >> text=Decks")
    page.click("text=Show them")
    expect(names).to_have_count(16)


def test_words_lists_groups_and_a_stopped_server(tab, write):
    text = "It can’t be blocked by any wall at all."
    cards = f'name,type,text\nImp,"Beast, Spirit",{text}\nOx,Beast,\nZap,Spell,\n'
    group = "[layers.g]\nbox = [9, 9, 30, 30]\n"
    group += '[layers.g.layers.n]\ntext = "1"\nbox = [1, 2, -1, 8]\npadding = 2\n'
    game = write({"cards.csv": cards, "layouts/face.toml": group})
    with serving([game], ReadOptions(), 0) as url:
        tab.goto(f"{url}#decks")
        tab.select_option("#odds-value", "beast")
        expect(tab.locator("#odds-note")).to_contain_text("3 cards that holds 2 of them")
        tab.click("nav >> text=Cards")
        tab.get_by_label("Filter by text").fill("wall can't")
        expect(tab.locator(".tile .name")).to_have_text(["Imp"])
        tab.click(".tile")
        boxes = tab.locator("#layers code")
        expect(boxes).to_have_text(["all of it", "9, 9, 30, 30", "1, 2, -1, 8"])
    expect(tab.locator("#broken:popover-open")).to_contain_text("has stopped")
    tab.goto("about:blank")


def test_the_language_is_switched(show, write):
    page = show(write(FILES | {"cards.csv": "name,name (de),paint\nRed,Rot,red\n"}))
    expect(page.locator(".tile .name")).to_have_text(["Red"])
    page.select_option("#language", "de")
    expect(page.locator(".tile .name")).to_have_text(["Rot"])


def test_cells_stay_text_in_every_view(show, write):
    page = show(write(FILES | {"decks/Odd.txt": f"1 {HOSTILE}\n1 {HOSTILE} too\n"}))
    tile(page, HOSTILE).click()
    expect(page.locator("#detail-name")).to_have_text(HOSTILE)
    expect(page.locator("#row")).to_contain_text("<b>Trap</b>")
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    expect(page.locator("#charts")).to_contain_text("<b>Trap</b>")
    page.keyboard.press("5")
    expect(page.locator("#problems-view")).to_contain_text(HOSTILE)
    assert page.locator("[onerror]").count() == 0
    assert page.evaluate("window.hacked") is None


def test_verdicts_charts_odds_and_print_pages(show, write):
    rules = '[[rules]]\nname = "Size"\nmin = 5\n'
    decks = {"decks/Big.txt": "4 Imp\n16 Zap\n", "decks/Small.txt": "1 Imp\n"}
    page = show(write(FILES | decks | {"game.toml": rules}))
    page.click("nav >> text=Decks")
    expect(page.locator(".verdict")).to_have_text(["Legal", "Not legal"])
    expect(page.locator("#charts .columns b")).to_have_text([*"4400000002"])
    page.select_option("#chart-deck", "Big")
    page.select_option("#odds-value", "beast")
    page.fill("#odds-least", "2")
    odds = [
        sum(math.comb(4, k) * math.comb(16, drawn - k) for k in (2, 3, 4)) / math.comb(20, drawn)
        for drawn in range(5, 16)
    ]
    expect(page.locator("#odds-chart b")).to_have_text([f"{chance:.0%}" for chance in odds])

    page.click("nav >> text=Problems")
    expect(page.locator("#problems-view .problem.error")).to_contain_text("Size: 1, at least 5")

    page.click("nav >> text=Print")
    expect(page.locator("[name=paper] option")).to_have_count(1 + 6)
    page.select_option("[name=paper]", "a4")
    page.select_option("[name=deck]", "Big")
    expect(page.locator("#print-summary")).to_have_text("20 cards on 3 pages of A4, fronts only")
    await_colour(page.locator("#pages img").first, BLUE)


def test_a_linked_sheet_is_read_again_by_its_button(show, cli, write):
    served = [CARDS]

    class Sheet(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(served[0].encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Sheet) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        page = show(write(FILES), f"http://127.0.0.1:{server.server_port}/cards.csv")
        expect(page.locator(".tile")).to_have_count(4)
        expect(page.locator("#refresh")).to_be_hidden()
        page.select_option("#game", "1")
        expect(page.locator("#refresh")).to_be_visible()
        served[0] = "name\nOnly one\n"
        page.click("#refresh")
        expect(page.locator(".tile .name")).to_have_text(["Only one"])
        server.shutdown()
