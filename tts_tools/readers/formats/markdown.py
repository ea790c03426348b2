"""Parses a game's rules: Markdown, with `{icons}`, `[[names]]` and pictures as people type them."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from tts_tools.game.styled import ICON_NAME

_FRONT_MATTER = re.compile(r"\A---\r?\n(?:[\w-]+:[^\n]*\n)+---\r?\n")
_ADDITIONS = {
    "name": re.compile(r"!?\[\[(?P<name>[^\[\]\n]{1,200})\]\](?!\()"),
    "icon": re.compile(rf"(?<!\{{)\{{(?P<name>{ICON_NAME})\}}(?!\}})"),
    # Markdown itself allows no space in a path, and takes a backslash for an escape.
    "picture": re.compile(
        r"!\[(?P<caption>[^\[\]\n]{0,300})\]\((?=[^)\"\n]{0,300}?(?:\\| [^\s\")]))"
        r"(?P<name>(?:[^()<>\"\n]|\(\w{1,9}\)){1,300}?)(?: \"(?P<width>[^\"\n]{0,60})\")?\)"
    ),
}
_IMG = re.compile(r"(<img\s[^<>]{1,2000}>)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_WRAPPER = re.compile(r"</?(?:p|div|center|figure|figcaption|a)(?:\s[^<>]{0,500})?>", re.IGNORECASE)


def parse_markdown(markdown: str) -> SyntaxTreeNode:
    """Without front matter. Extreme nesting raises `RecursionError`, here or in a walk of it."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "additions", _addition)
    blanked = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), markdown)
    return SyntaxTreeNode(parser.parse(blanked))


def _addition(state: StateInline, silent: bool) -> bool:
    for kind, pattern in _ADDITIONS.items():
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content, token.meta = found[0], found.groupdict("")
            state.pos = found.end()
            return True
    return False


def without_comments(html: str) -> str:
    return re.sub(r"<!--.*?(?:-->|\Z)", "", html, flags=re.DOTALL)


def html_parts(source: str) -> list[str | dict[str, str]]:
    """Text, and the attributes of each <img>.

    Comments vanish and <br> breaks the line; the rest may be a rule's own <placeholder>.
    """
    text = re.sub(r"<br ?/?>", "\n", without_comments(source), flags=re.IGNORECASE)
    parts = _IMG.split(_WRAPPER.sub("", text) if _IMG.search(text) else text)
    return [
        {key.lower(): "".join(value) for key, *value in _ATTRIBUTE.findall(part)} if n % 2 else part
        for n, part in enumerate(parts)
    ]
