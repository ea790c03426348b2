"""A script can do all that the commands do, through `tts_tools.api`."""

import socket
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import tts_tools
from tests.publish.conftest import CARDS, SMALL_SHEETS
from tts_tools import api
from tts_tools.cli import COMMANDS

MANUAL = (Path(__file__).resolve().parents[1] / "docs/reference/python.md").read_text("utf-8")


def test_each_command_has_a_documented_function():
    assert {name.replace("-", "_") for name in COMMANDS} - set(api.__all__) == {"print"}
    for name in api.__all__:
        assert getattr(api, name).__doc__
        assert f"| `{name}(" in MANUAL
    assert tts_tools.print_cards is api.print_cards


def test_from_a_spreadsheet_to_a_hosted_mod(cli, write, capsys):
    source = write({"game.toml": SMALL_SHEETS, "cards.csv": CARDS})
    game = api.load(api.new("mine", source).folder)
    assert api.cards(game).copies == 12
    Path("deck.txt").write_text("1 Card 1\n1 Nobody", "utf-8")
    [verdict] = api.validate_decks(game, ["deck.txt"]).verdicts
    assert (verdict.legal, verdict.problems[0].line) == (False, 2)
    assert len(api.export(game, cards=["Card 1"]).files) == 1
    with pytest.raises(tts_tools.ProblemError, match='Did you mean "mpc"'):
        api.export(game, target="mcp")

    hosted = api.upload(game, folder="site", base_url="https://example.com/mine/")
    assert {image.name for image in hosted.uploaded} == {f.name for f in Path("site").iterdir()}
    save = api.install(hosted.built, "tts").copy.save
    assert api.check(save)[save].problems == ()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        assert not api.push(hosted.built, game_port=port, reply_port=port).sent
    assert capsys.readouterr() == ("", "")


def test_the_preview_is_served_inside_the_block(write):
    game, direct = write({"cards.csv": CARDS}), build_opener(ProxyHandler({}))
    with api.preview(game, port=0) as url, direct.open(url) as page:
        assert page.headers.get_content_type() == "text/html"
