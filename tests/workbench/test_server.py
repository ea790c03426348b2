"""The preview's server: whom it answers, and with what."""

import http.client
import io
import json
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from PIL import Image

from tests.workbench.running import running
from tts_tools.readers import ReadOptions
from tts_tools.render.fonts import font_file
from tts_tools.workbench.server import serving


def get(url, path, method="GET", **headers):
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        reply = connection.getresponse()
        return reply.status, reply.read()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "cards.csv").write_text("name,count\nImp,2\n", "utf-8")
    with serving([folder], ReadOptions(), 0) as address:
        yield address


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com:{port}"},
        {"Host": ""},
        {"Origin": "https://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(url, headers):
    headers = {name: value.format(port=urlsplit(url).port) for name, value in headers.items()}
    assert get(url, "/state", **headers)[0] == 403
    assert get(url, "/refresh", "POST", **headers)[0] == 403


def test_its_own_page_is_answered_under_either_name(url):
    host = f"localhost:{urlsplit(url).port}"
    assert urlsplit(url).hostname == "127.0.0.1"
    assert get(url, "/refresh", "POST", Host=host, Origin=f"http://{host}")[0] == 200


@pytest.mark.parametrize(
    "path",
    [
        "/cards.csv",
        "/../layouts/back.toml",
        "/%2e%2e/layouts/back.toml",
        "/card.jpg?key=cards.csv&width=100",
        "/looks?version={version}&cards=1",
        "/looks?version={version}&cards=-1",
        "/looks?version={version}&cards=0&side=edge",
        "/looks?version=older&cards=0",
        "/page.jpg?version={version}&page=7",
        "/state?game=1",
    ],
)
def test_nothing_else_is_served(url, path):
    version = json.loads(get(url, "/state")[1])["version"]
    assert get(url, f"/looks?version={version}&cards=0")[0] == 200
    assert get(url, path.format(version=version))[0] == 404


def test_the_table_is_drawn(url):
    version = json.loads(get(url, "/state")[1])["version"]
    status, data = get(url, f"/table.jpg?version={version}")
    assert status == 200
    assert min(Image.open(io.BytesIO(data)).size) > 600


def test_the_command_serves_a_game_that_starts_out_broken(write):
    game = write({"cards.csv": ""})
    with running("preview", game, "--port", 0, "--no-open") as command:
        url = command.result()["url"]
        state = json.loads(get(url, "/state")[1])
        assert (state["game"], len(state["broken"])) == (None, 1)
        (game / "cards.csv").write_text("name\nImp\n", "utf-8")
        state = json.loads(get(url, f"/state?after={state['revision']}")[1])
        assert (state["game"]["cards"][0]["name"], state["broken"]) == ("Imp", [])


def test_a_missing_game_or_a_taken_port_is_explained(cli, write):
    assert cli.json("preview", "none.csv", status=1)["problems"][0]["code"] == "missing-file"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = "--no-open", "--port", taken.getsockname()[1]
        result = cli.json("preview", write({"cards.csv": "name\nImp\n"}), *flags, status=1)
    assert result["problems"][0]["code"] == "port-in-use"


def test_a_font_saved_over_another_changes_the_picture(write):
    def picture():
        state = json.loads(get(url, "/state")[1])
        while state["version"] in seen:
            state = json.loads(get(url, f"/state?after={state['revision']}")[1])
        seen.add(state["version"])
        (look,) = json.loads(get(url, f"/looks?version={state['version']}&cards=0")[1])
        return get(url, f"/card.jpg?key={look['key']}&width=100")[1]

    layout = '[layers.title]\ntext = "{{ name }}"\nfont = "Own"\nfont_size = 40\n'
    font = font_file("Cinzel").read_bytes()
    game = write({"cards.csv": "name\nImp\n", "layouts/face.toml": layout, "fonts/Own.ttf": font})
    seen = set()
    with serving([game], ReadOptions(), 0) as url:
        before = picture()
        write({"fonts/Own.ttf": font_file("Barlow Condensed").read_bytes()})
        after = picture()
    assert before != after
    assert Image.open(io.BytesIO(after)).size == (100, 140)
