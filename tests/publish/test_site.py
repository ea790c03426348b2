"""`export --for site`."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

from tests.conftest import Cli
from tests.workbench.browser import chromium, chromium_path

URL = "https://example.com/my game/"
HOSTILE = '<script>alert(1)</script> & "so" on'
CARDS = f"""Name,Type,Text,Supplier,_notes
Élan Imp,Beast,Deal 1 {{fire}} **twice**.,hush1,hush2
index,Spell,"{HOSTILE.replace('"', '""')}",hush3,hush4
Orc #1?,Beast,Roar.,hush5,hush6
Bolt,Spell,Zap.,hush7,hush8
"""
LAYOUT = """size = [45, 60]
[layers.all]
text = "{{ name }} {{ type }} {{ text }}"
box = [5, 5, 35, 50]
font_size = 7
"""
GAME = {
    "game.toml": 'name = "Tiny <b>"\nversion = "2"',
    "cards.csv": CARDS,
    "layouts/face.toml": LAYOUT,
    "layouts/back.toml": '[layers.all]\nfill = "navy"',
    "decks/Wild.txt": "3 Élan Imp\n1 Bolt",
    "rules.md": "# Rules\n\nCast [[Bolt]] <i onclick=x> [now](javascript:x).\n\n[[Bolt]]",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The second export of a game, in which one card has changed."""
    home = tmp_path_factory.mktemp("site")
    for cards in (CARDS.replace("Zap.", "Fizz."), CARDS):
        for name, text in (GAME | {"cards.csv": cards}).items():
            (home / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            (home / "game" / name).write_text(text, "utf-8")
        flags = ("--for", "site", "--site-url", URL, "-o", home / "build", "--jobs", 1)
        result = Cli().json("export", home / "game", *flags)
    assert result["problems"] == []
    files = list(map(Path, result["files"]))
    assert files[0].name == "index.html"
    assert set(files) == {file for file in files[0].parent.rglob("*") if file.is_file()}
    return files[0].parent


def read(file):
    return file.read_text("utf-8")


def test_every_link_is_relative_and_leads_to_a_file(site):
    pages = list(site.rglob("*.html"))
    assert len(pages) == 5 + 4
    for page in pages:
        for address in re.findall(r'(?:href=|src=|url\()"([^"#]+)', read(page)):
            assert not re.match(r"/|\w+:", address)
            assert (page.parent / unquote(unescape(address))).is_file(), address


def test_a_cards_link_names_its_picture(site):
    tags = dict(re.findall(r'"og:(\w+)" content="(.*?)"', read(site / "cards/elan-imp.html")))
    assert (tags["title"], tags["description"][-18:]) == ("Élan Imp", "Deal 1 fire twice.")
    host, _, path = tags["image"].partition("my%20game/")
    assert host == "https://example.com/"
    with Image.open(site / path) as picture:
        assert picture.size == (780, 1040)


def test_only_what_cards_show_goes_out(site):
    files = [file for file in site.parents[1].rglob("*") if file.is_file()]
    assert [f.name for f in files if re.search(b"hush|Supplier", f.read_bytes())] == []


def test_the_changes_have_words_and_both_faces(site):
    page = read(site / "changes.html")
    assert "<b>Bolt</b>: Text Fizz. → Zap." in page
    assert len(set(re.findall(r'<figure><img[^>]*src="(.*?)"', page))) == 2


@pytest.mark.skipif(not chromium_path(), reason="no Chromium")
def test_on_a_phone_from_a_disk(site):
    with chromium() as browser:
        page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))

        def names():
            return page.locator("#cards li:visible span").all_text_contents()

        page.goto((site / "index.html").as_uri())
        page.fill("[name=q]", "TWICE elan")
        assert names() == ["Élan Imp"]
        page.fill("[name=q]", "")
        page.get_by_label("Type").select_option("Spell")
        assert names() == ["index", "Bolt"]
        page.get_by_label("Deck").select_option("Wild")
        page.reload()
        assert names() == ["Bolt"]
        for name, words in (("cards/index.html", HOSTILE), ("rules.html", "<i onclick=x>")):
            page.goto((site / name).as_uri())
            assert words in page.inner_text("main")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert faults == []


def test_a_part_in_another_language_has_a_site_of_its_own(cli, write):
    cards = "Name,Name (de),Type,Text,Text (de)\nImp,Wicht,A,Go.,Geh.\nOrc,Ork,B,Stay.,Bleib.\n"
    game = write({k: v for k, v in GAME.items() if "/W" not in k and k != "rules.md"})
    write({"cards.csv": cards})
    flags = ("--for", "site", "--lang", "de", "--where", "type == 'A'", "--jobs", 1)
    result = cli.json("export", game, *flags)
    index = Path(result["files"][0])
    assert "no-site-url" in [problem["code"] for problem in result["problems"]]
    assert "lang-de" in index.parts
    assert [page.name for page in index.parent.glob("cards/*")] == ["wicht.html"]
    assert all(words in read(index) for words in ('lang="de"', "Suchen", "Geh."))
    assert not any(words in read(index) for words in ("Search", "Go.", "Bleib"))


@pytest.mark.parametrize("address", ["me:hush@example.com/", ":hush@example.com/", "", "a.b/?hush"])
def test_an_address_that_is_no_plain_folder_is_neither_published_nor_shown(cli, write, address):
    game = write({"cards.csv": "name\nImp\n"})
    for command, code in (("export --for site --site-url", "site"), ("build --base-url", "base")):
        [problem] = cli.json(*command.split(), f"https://{address}", game, status=1)["problems"]
        assert (problem["code"], "hush" in problem["message"]) == (f"bad-{code}-url", False)
