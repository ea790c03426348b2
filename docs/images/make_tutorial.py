"""Makes the tutorial's workbook and pictures: python docs/images/make_tutorial.py

Needs the `dev` extra and a Chromium.
"""

import io
import os
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from tts_tools import api

HERE = Path(__file__).resolve().parent
# By their folders, since a dependency installs a package of its own called `tests`.
sys.path += [str(HERE.parents[1] / "tests" / name) for name in ("readers", "workbench")]
WORKBOOK = HERE.parent / "sample" / "Wildwood.xlsx"
TABS = {
    "Heroes": [
        ("Name", "Count", "Type", "Cost", "Attack", "Health", "Text"),
        ("Red Fox", 3, "Beast", 2, 3, 1, "**Swift.** Attacks at once."),
        ("Old Owl", 2, "Bird", 3, 1, 4, "When played, draw a card."),
        ("Brown Bear", 2, "Beast", 5, 5, 6, "Pay {1}: heal 2 {heart}."),
        ("River Frog", 3, "Beast", 1, 1, 2, "Jumps over a Flood."),
        ("Black Swan", 2, "Bird", 4, 3, 3, "Your other Birds get +1 {sword}."),
        ("Oak Tree", 1, "Plant", 6, 0, 9, "Gain an Acorn each turn."),
    ],
    "Events": [
        ("Title", "Number", "Effect"),
        ("Storm", 2, "Every Bird goes back to its owner's hand."),
        ("Flood", 3, "Each player discards a card."),
        ("Full Moon", 1, "Beasts get +2 {sword} this turn."),
    ],
    "Tokens": [("Name", "Count"), ("Acorn", 8), ("Heart", 6)],
    "Notes": [("Try the bear at cost 4?",)],
}


def write_workbook() -> None:
    from books import xlsx

    WORKBOOK.parent.mkdir(exist_ok=True)
    WORKBOOK.write_bytes(xlsx(TABS))


def keep(picture: Image.Image, name: str) -> None:
    picture.thumbnail((1200, 900), Image.Resampling.LANCZOS)
    picture.convert("RGB").save(HERE / f"tutorial-{name}.webp", quality=80)


def shoot(page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(3000)
    keep(Image.open(io.BytesIO(page.screenshot())), name)


def follow_the_tutorial(page, url: str) -> None:
    page.goto(url)
    with page.expect_file_chooser() as chooser:
        page.click("text=Drop your workbook here")
    chooser.value.set_files(WORKBOOK)
    page.wait_for_selector(".question")
    shoot(page, "setup")
    page.click(".question >> button:has-text('Number')")
    page.wait_for_selector(".question", state="detached")
    page.click(".tab >> text=Tokens")
    page.wait_for_selector(".tab[aria-current]:has-text('2 tokens')")
    page.click(".tab >> text=Heroes")
    page.click(".styles >> text=Fantasy")
    page.click("nav >> text=Draw")
    page.wait_for_selector("#board img[src]")
    page.click("[data-layer=title] .pick")
    shoot(page, "draw")
    page.click("nav >> text=Ship")
    page.locator("#ship-print").get_by_label("Style").select_option("duplex")
    page.locator("#ship-print").get_by_label("Paper").select_option("a4")
    for task in ("install", "print"):
        page.click(f"#ship-{task} > .row > button")
        page.wait_for_selector(f"#ship-{task} .outcome.good", timeout=120_000)
    shoot(page, "ship")


def show_the_results(results: Path) -> None:
    keep(Image.open(results / "table.jpg"), "table")
    (pdf,) = results.glob("print/[Ww]ildwood*.pdf")
    pages = [page.render(45 / 72).to_pil() for page in pypdfium2.PdfDocument(pdf.read_bytes())]
    shown = [pages[0], pages[1], pages[-2]]
    sheet = Image.new("RGB", (sum(p.width + 12 for p in shown) + 12, pages[0].height + 24), "grey")
    for place, picture in enumerate(shown):
        sheet.paste(picture, (12 + place * (pages[0].width + 12), 12))
    keep(sheet, "print")


def main(folder: Path) -> None:
    from browser import chromium

    write_workbook()
    os.environ["TTS_TOOLS_CACHE"] = str(folder / "cache")
    os.environ["TTS_TOOLS_GAMES"] = str(folder / "games")
    (folder / "Tabletop Simulator").mkdir()
    os.environ["TTS_TOOLS_TTS_DIR"] = str(folder / "Tabletop Simulator")
    with chromium() as browser, api.edit(port=0) as url:
        follow_the_tutorial(browser.new_page(viewport={"width": 1200, "height": 760}), url)
    show_the_results(next((folder / "games" / "Wildwood" / "build").glob("[Ww]ildwood")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
