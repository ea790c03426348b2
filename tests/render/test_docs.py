"""Builds every example of the pages on layouts."""

import re
from pathlib import Path

import pytest

from tests.render.support import encoded, halves
from tts_tools.render.auto.values import AUTO_NAMES

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ("layout-tutorial", "reference/layouts", "looks", "card-text", "pictures", "own-design")


def games_on(page):
    """The page's files, each time before an example replaces one, and at its end."""
    text = (DOCS / f"{page}.md").read_text("utf-8")
    files = {"game.toml": ""}
    for block in re.findall(r"```(?:toml|csv)\n(.*?)```", text, re.DOTALL):
        name, continued, body = re.match(r"# ([\w/.]+)(, continued)?\n(.*)", block, re.S).groups()
        if files.get(name) and not continued:
            yield dict(files)
        files[name] = files[name] + body if continued else body
    yield files


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_build_without_a_warning(cli, write, page):
    for number, files in enumerate(games_on(page)):
        named = re.findall(r"\b(?:imp|back|frame)\.png", "".join(files.values()))
        pictures = {f"art/{name}": encoded(halves((50, 70))) for name in named}
        built = cli.json("build", write(files | pictures, f"game{number}"), "--jobs", 1)
        assert built["problems"] == []
        assert built["games"][0]["images"]


def test_every_auto_value_is_documented():
    page = (DOCS / "reference/layouts.md").read_text("utf-8")
    assert set(re.findall(r"auto_\w+", page)) > AUTO_NAMES
