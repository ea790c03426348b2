"""Google Sheets and other links, against a local server that answers as Google does."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.readers.books import xlsx
from tts_tools.base import web

GOOGLE = "https://docs.google.com/spreadsheets"
BEASTS, SPELLS = [("Épée", 3)], [("Zap", 2)]
TABS = {"0": "Name,Count\r\nÉpée,3", "771": "Name,Count\r\nZap,2"}
BOOK = xlsx({"Beasts": [["Name", "Count"], *BEASTS], "Spells": [["Name", "Count"], *SPELLS]})


class Google(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = {key: values[0] for key, values in parse_qs(address.query).items()}
        self.server.requests.append(self.path)
        if self.server.faults:
            self.fail(self.server.faults.pop(0))
        elif address.path in ("/d/SHEET/export", "/d/e/2PACX-1/pub"):
            self.answer(307, headers={"Location": f"/content?{address.query}"})
        elif address.path == "/d/PRIVATE/export":
            self.answer(302, headers={"Location": "/sign-in"})
        elif address.path == "/sign-in":
            self.answer(
                200, b"\n<!DOCTYPE html><html>Sign in,please", {"Content-Type": "text/html"}
            )
        elif address.path != "/content":
            self.answer(404)
        elif "xlsx" in query.values():
            self.attach(BOOK, "Caf%C3%A9%20Wars.xlsx")
        elif query["gid"] in TABS:
            self.attach(TABS[query["gid"]].encode(), "Caf%C3%A9%20Wars%20-%20Tab.csv")
        else:
            self.answer(400)

    def fail(self, fault):
        if fault == "silent":
            self.server.finished.wait(5)
        elif fault == "cut":
            self.answer(200, b"Name,Count\r\nHalf", {"Content-Length": "500"})
        elif fault == "huge":
            self.answer(200, b"", {"Content-Length": "60000000"})
        else:
            self.answer(fault)

    def attach(self, body, name):
        disposition = f"attachment; filename=\"CafWars\"; filename*=UTF-8''{name}"
        self.answer(200, body, {"Content-Disposition": disposition})

    def answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Google) as server:
        server.requests, server.faults, server.finished = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("TTS_TOOLS_SHEETS_URL", f"{server.url}/d")
        monkeypatch.setenv("TTS_TOOLS_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(web, "RETRY_BACKOFF", 0)
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (f"{GOOGLE}/d/SHEET/edit#gid=771", SPELLS),
        (f"{GOOGLE}/d/SHEET/edit?gid=771#gid=771&range=A1", SPELLS),
        (f"{GOOGLE}/u/1/d/SHEET/edit?gid=0", BEASTS),
        (f"{GOOGLE}/d/SHEET/edit?usp=sharing", BEASTS + SPELLS),
        (f" <{GOOGLE}/d/SHEET> ", BEASTS + SPELLS),
        (f"{GOOGLE}/d/SHEET/export?format=csv&gid=771", SPELLS),
        (f"{GOOGLE}/d/SHEET/gviz/tq?tqx=out:csv&sheet=Spells", SPELLS),
        (f"{GOOGLE}/d/e/2PACX-1/pubhtml?gid=771&single=true", SPELLS),
        (f"{GOOGLE}/d/e/2PACX-1/pub?output=csv", BEASTS + SPELLS),
        ("docs.google.com/spreadsheets/d/SHEET/htmlview#gid=771", SPELLS),
        ("https://docs.google.com/a/example.com/spreadsheets/d/SHEET/edit", BEASTS + SPELLS),
        ("https://drive.google.com/open?id=SHEET", BEASTS + SPELLS),
    ],
)
def test_every_form_of_link(cards, link, expected):
    assert cards(link).counts == expected


def test_a_named_tab_goes_before_the_links_own(cards):
    assert cards(f"{GOOGLE}/d/SHEET/edit#gid=0", "--tab", "Spells").counts == SPELLS
    assert cards(f"{GOOGLE}/d/SHEET", "--tab", "Nope", status=1).codes == [("missing-tab", None)]


@pytest.mark.parametrize(("ending", "cards"), [("", "2 cards, 5"), ("#gid=0", "1 card, 3")])
def test_the_game_is_named_after_the_sheet(cli, ending, cards):
    assert f"Café Wars: {cards}" in cli("cards", f"{GOOGLE}/d/SHEET/edit{ending}").output


def test_a_link_in_a_game_folder(cards, write):
    settings = f'[spreadsheet]\nfile = "{GOOGLE}/d/SHEET/edit#gid=771"'
    assert cards(write({"game.toml": settings})).counts == SPELLS


def test_a_drive_shortcut_file(read):
    assert read('{"doc_id": "SHEET"}', name="Cards.gsheet").counts == BEASTS + SPELLS


@pytest.mark.parametrize(
    ("sheet", "faults", "advice"),
    [
        ("d/PRIVATE", [], "Anyone with the link"),
        ("d/SHEET", [401], "Anyone with the link"),
        ("d/SHEET", [403], "Anyone with the link"),
        ("d/UNKNOWN", [], "no such sheet"),
        ("d/SHEET#gid=5", [], "no such tab"),
        ("u/0/", [], "not a link to a sheet"),
        ("d/SHEET", [503] * 3, "Try again later"),
        ("d/SHEET", ["cut"] * 3, "connection failed"),
        ("d/SHEET", ["huge"], "limit of 50 MB"),
    ],
)
def test_failures_say_what_to_do(cards, server, sheet, faults, advice):
    server.faults += faults
    result = cards(f"{GOOGLE}/{sheet}", status=1)
    assert advice in result.said
    assert (result.counts, result["problems"][0]["file"]) == ([], f"{GOOGLE}/{sheet}")


def test_passing_failures_are_tried_again(cards, server, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 0.5)
    server.faults += [429, "silent"]
    result = cards(f"{GOOGLE}/d/SHEET#gid=0")
    assert (result.counts, result.codes) == (BEASTS, [])


def test_the_saved_copy_serves_offline_but_not_for_a_private_sheet(cards, server):
    link = f"{GOOGLE}/d/SHEET#gid=0"
    assert "no saved copy" in cards(link, "--offline", status=1).said
    cards(link)
    server.requests.clear()
    assert (cards(link, "--offline").counts, server.requests) == (BEASTS, [])
    server.faults += [503] * 3
    stale = cards(link)
    assert (stale.counts, stale.codes) == (BEASTS, [("saved-copy", None)])
    server.faults += [403]
    assert cards(link, status=1).codes == [("private-sheet", None)]


def test_a_link_to_any_file(cards, server):
    assert cards(f"{server.url}/content?gid=771").counts == SPELLS
    assert "web page" in cards(f"{server.url}/sign-in", status=1).said


def test_a_download_of_unknown_length_stops_at_the_limit(server):
    with pytest.raises(web.FetchError, match="over the limit"):
        web.fetch(f"{server.url}/content?format=xlsx", max_bytes=100)


def test_a_picture_is_fetched_once_and_outlives_its_host(server):
    url = f"{server.url}/content?format=xlsx"
    assert web.fetch_cached(url) == web.fetch_cached(url)
    assert len(server.requests) == 1
    server.faults += [503] * 3
    assert web.fetch_cached(url, max_age=0).read_bytes() == BOOK
    with pytest.raises(web.FetchError, match="web page"):
        web.fetch_cached(f"{server.url}/sign-in")
