"""Parses a game's rules, so that the notebook and the printed rulebook read them alike."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_FRONT_MATTER = re.compile(r"\A---\r?\n(?:[\w-]+:[^\n]*\n)+---\r?\n")


def parse_markdown(markdown: str) -> SyntaxTreeNode:
    """Without front matter. Extreme nesting raises `RecursionError`, here or in a walk of it."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return SyntaxTreeNode(parser.parse(_FRONT_MATTER.sub("", markdown)))


def html_text(source: str) -> str:
    """Comments vanish and <br> breaks the line; the rest may be a rule's own <placeholder>."""
    text = re.sub(r"<!--.*?(?:-->|\Z)", "", source, flags=re.DOTALL)
    return re.sub(r"<br ?/?>", "\n", text, flags=re.IGNORECASE)
