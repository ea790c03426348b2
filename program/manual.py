"""The manual as web pages: the program's users have no clone, and nothing that shows Markdown."""

import re
from html import escape
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from program.contents import ROOT

_DOCS = ROOT / "docs"
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title} · tts-tools</title>
<style>
:root {{ color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }}
body {{ max-width: 52em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100% }}
pre {{ padding: 0.8em; overflow: auto; background: #8882 }}
table {{ border-collapse: collapse }}
td, th {{ padding: 0.3em 0.6em; border: 1px solid #8886; text-align: left; vertical-align: top }}
</style>
<nav><a href="{up}index.html">The manual</a></nav>
{body}"""


def write(folder: Path) -> None:
    """It starts at `index.html`."""
    for file in _DOCS.rglob("*.*"):
        if file.suffix not in (".py", ".pyc"):
            copy = folder / _renamed(file.relative_to(_DOCS).as_posix())
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(_page(file).encode() if file.suffix == ".md" else file.read_bytes())


def _renamed(link: str) -> str:
    return re.sub(r"\.md(?=#|$)", ".html", link.replace("README.md", "index.md"))


def _page(file: Path) -> str:
    parser = MarkdownIt("commonmark").enable("table")
    tokens, headings = parser.parse(file.read_text("utf-8")), []
    for opening, inner in pairwise(tokens):
        _relink(inner.children or [], file)
        if opening.type == "heading_open":
            headings.append(inner.content)
            # As GitHub names them, which the links go by.
            opening.attrSet("id", re.sub(r"[^\w -]", "", inner.content).lower().replace(" ", "-"))
    up = "../" * (len(file.relative_to(_DOCS).parts) - 1)
    body = parser.renderer.render(tokens, parser.options, {})
    return _PAGE.format(title=escape(headings[0]), up=up, body=body)


def _relink(tokens: list[Token], file: Path) -> None:
    """A link to the source code becomes plain text."""
    for link in (token for token in tokens if token.type == "link_open"):
        target = str(link.attrs["href"])
        if not urlsplit(target).scheme:
            is_carried = (file.parent / urlsplit(target).path).resolve().is_relative_to(_DOCS)
            link.attrs = {"href": _renamed(target)} if is_carried else {}
